import WirejigCapture
import WirejigValidator

/// One record a line and nothing else. Remarks go to standard error.
package final class JSONLinesReport: Report {
  let writer: RecordWriter
  private let remarks: Output
  private(set) var file = ""

  package init(to output: Output, remarks: Output, explainer: Explainer) {
    (writer, self.remarks) = (RecordWriter(output: output, explainer: explainer), remarks)
  }

  package func begin(input name: String) { file = name }

  package func receive(_ record: Record) {
    writer.write(record, file: file)
    writer.output.line()
  }

  package func note(_ text: String, at place: InputPlace) {
    remarks.line("\(file): \(place.phrase): note: \(text)")
  }

  package func end(_ input: InputResult) {
    if let emptiness = input.emptiness { remarks.line(emptiness) }
  }

  package func finish(_ run: RunResult) {
    for note in run.notes { remarks.line("note: \(note)") }
    for gap in run.gaps { remarks.line("unchecked: \(gap)") }
  }
}
