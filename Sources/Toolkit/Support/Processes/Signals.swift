#if canImport(Glibc)
  import Glibc
#else
  import Darwin
#endif

// A signal handler may touch nothing but a variable such as this.
nonisolated(unsafe) private var interruption: sig_atomic_t = 0

package enum Signals {
  package static var wasInterrupted: Bool { interruption != 0 }

  /// Someone pressed Ctrl-C, as opposed to a supervisor ending the program.
  package static var wasInterruptedByUser: Bool { interruption == SIGINT }

  /// A write to a closed pipe then fails, and the command can end with its own status.
  package static func ignoreClosedPipes() { signal(SIGPIPE, SIG_IGN) }

  /// The first Ctrl-C only asks to stop. A second one ends the program at once.
  package static func deferInterruption() {
    // Some launchers, such as Foundation's Process, hand their thread's blocked signals down.
    var signals = sigset_t()
    sigemptyset(&signals)
    defer { sigprocmask(SIG_UNBLOCK, &signals, nil) }
    for number in [SIGINT, SIGTERM] {
      sigaddset(&signals, number)
      signal(number) { number in
        interruption = number
        signal(number, SIG_DFL)
      }
    }
  }
}
