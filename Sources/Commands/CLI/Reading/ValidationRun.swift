import WirejigCapture
import WirejigProcesses
import WirejigReport
import WirejigValidator

/// Takes inputs through the validator into a report, for both `validate` and `decode`.
struct ValidationRun {
  private let validator: Validator
  private let report: any Report
  private let counter: CoverageCounter?
  private let console: Console
  private let progress = ProgressLine()

  init(
    _ catalog: Catalog, _ options: ValidationOptions, report: any Report, console: Console,
    countsCoverage: Bool = false
  )
    throws(UsageError)
  {
    counter = countsCoverage ? CoverageCounter(catalog, options: options, before: report) : nil
    validator = try Validator(catalog, options: options, into: counter ?? report)
    (self.report, self.console) = (report, console)
    console.output.willWrite = progress.hide
    console.errors.willWrite = progress.hide
  }

  private var shouldGoOn: Bool { !Signals.wasInterrupted && !console.output.isClosed }

  func read(_ inputs: [Input]) -> RunResult {
    Signals.deferInterruption()
    var run = RunResult()
    for input in inputs where shouldGoOn {
      report.begin(input: input.name)
      let result = read(input)
      if let failure = result.failure { console.complain("cannot read \(input.name): \(failure)") }
      report.end(result)
      run.add(result)
    }
    progress.hide()
    run.inputsLeft = inputs.count - run.inputs
    run.wasInterrupted = Signals.wasInterrupted
    run.coverage = counter?.coverage(with: run.tally)
    report.finish(run)
    return run
  }

  private func read(_ input: Input) -> InputResult {
    validator.onProgress = { state in
      // The next read from a pipe may wait for long, so what is known must be out before it.
      if state.totalBytes == nil || console.output.isTerminal { console.flush() }
      progress.show(state, of: input.name)
      return shouldGoOn
    }
    do throws(SourceError) {
      let source = try input.open()
      if case .file(let path) = input, (source as? FileSource)?.changesBytes == true {
        throw SourceError("the terminal would change its bytes; first run stty raw -echo < \(path)")
      }
      var result = InputResult(name: input.name, validator.validate(source))
      // Ctrl-C is how a live capture ends.
      if result.capture?.ending == .stopped, source.size != nil || !Signals.wasInterruptedByUser {
        result.stop =
          Signals.wasInterrupted ? "the program was interrupted" : "the output was closed"
      }
      if case .member = input, [.raw, .zip].contains(result.capture?.format),
        result.tally.checked == 0
      {
        result.failure = nil
      }
      return result
    } catch {
      return InputResult(name: input.name, failure: error.description)
    }
  }
}
