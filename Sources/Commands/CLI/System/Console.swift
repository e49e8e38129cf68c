import WirejigReport

#if canImport(Glibc)
  import Glibc
#else
  import Darwin
#endif

/// Standard output for results, and standard error for everything else.
struct Console {
  let output = Output(descriptor: STDOUT_FILENO)
  let errors = Output(descriptor: STDERR_FILENO)

  func complain(_ text: String) {
    errors.line("wirejig: \(text)")
    flush()
  }

  func flush() {
    output.flush()
    errors.flush()
  }

  func exit(with status: ExitStatus) -> Never {
    flush()
    guard let failure = output.failure else { leave(status) }
    complain("cannot write the output: \(failure)")
    leave(.usage)
  }
}

private func leave(_ status: ExitStatus) -> Never { exit(status.rawValue) }
