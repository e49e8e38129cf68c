import Foundation
import WirejigCompiler
import WirejigReport
import WirejigTestSupport
import WirejigValidator

/// The reports, run in this process, where the specs are compiled only once.
struct Reports {
  let library = SpecLibrary.builtIn()

  /// What text, JUnit, HTML and `decode` in both its forms make of some messages.
  /// - Parameter type: Without it, `decode` guesses.
  func text(of messages: [[UInt8]], as type: String?, showsSecrets: Bool = false) throws -> String {
    let catalog = Catalog(SpecLibrary([], parent: library))
    var options = ValidationOptions(type: try type.map { try catalog.choose($0) })
    (options.capture.input, options.showsSecrets) = (.raw, showsSecrets)
    let explainer = Explainer(catalog, showsSecrets: showsSecrets)
    return try Inputs.withScratchFolder { folder in
      let file = folder.appendingPathComponent("out")
      try Data().write(to: file)
      let handle = try FileHandle(forWritingTo: file)
      defer { try? handle.close() }
      let output = Output(descriptor: handle.fileDescriptor)
      let reports: [any Report] = [
        TextReport(to: output, explainer: explainer, namesInputs: false),
        JUnitReport(to: output, explainer: explainer),
        HTMLReport(to: output, explainer: explainer, names: []),
        GuessingReport(Guesser(catalog, options: options), to: output, explainer: explainer),
        GuessingReport(
          Guesser(catalog, options: options), asJSONTo: output, remarks: output,
          explainer: explainer),
      ]
      for report in reports {
        let validator = try Validator(catalog, options: options, into: report)
        for message in messages {
          report.end(InputResult(name: "-", validator.validate(bytes: message)))
        }
        report.finish(RunResult())
      }
      output.flush()
      return String(decoding: try Data(contentsOf: file), as: UTF8.self)
    }
  }
}
