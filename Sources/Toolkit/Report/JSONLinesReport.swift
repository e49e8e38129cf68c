import WirejigCapture
import WirejigCore
import WirejigInterpreter
import WirejigValidator

/// One record a line and nothing else. Remarks go to standard error.
package final class JSONLinesReport: Report {
  package let detail = Interpreter.Detail.value
  private let output: Output
  private let remarks: Output
  private var file = ""

  package init(to output: Output, remarks: Output) {
    (self.output, self.remarks) = (output, remarks)
  }

  package func begin(input name: String) { file = name }

  package func receive(_ record: Record) {
    output.line(JSONValue.object(record.json(file: file)).description)
  }

  package func note(_ text: String, at place: Place) {
    remarks.line("\(file): \(place.phrase): note: \(text)")
  }

  package func end(_ input: InputResult) {
    if let emptiness = input.emptiness { remarks.line(emptiness) }
  }

  package func finish(_ run: RunResult) {
    for note in run.tally.notes { remarks.line("note: \(note)") }
  }
}
