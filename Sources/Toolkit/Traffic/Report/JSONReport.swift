import WirejigCapture
import WirejigCore
import WirejigValidator

/// One document: the records as they come, then the inputs and the summary.
package final class JSONReport: Report {
  private let output: Output
  private let writer: RecordWriter
  private var file = ""
  private var hasRecords = false
  private var notes: [JSONValue] = []
  private var inputs: [JSONValue] = []

  package init(to output: Output, explainer: Explainer) {
    (self.output, writer) = (output, RecordWriter(output: output, explainer: explainer))
  }

  package func begin(input name: String) { (file, notes) = (name, []) }

  package func receive(_ record: Record) {
    output.write(verbatim: (hasRecords ? ",\n" : "{\"records\":[\n").utf8)
    writer.write(record, file: file)
    hasRecords = true
  }

  package func note(_ text: String, at place: InputPlace) {
    notes.append(.string("\(place.phrase): \(text)"))
  }

  package func end(_ input: InputResult) {
    var object: JSONObject = ["file": .string(input.name)]
    object.add("description", input.capture?.description)
    object.add("error", input.failure)
    object["checked"] = .integer(input.tally.checked)
    object["invalid"] = .integer(input.tally.invalid)
    let passedOver = (input.capture?.passedOver ?? [:]).sorted(by: <)
    object["passedOver"] = .object(
      JSONObject(passedOver.map { .init(key: $0, value: .integer($1)) }))
    object["notes"] = .array(notes)
    inputs.append(.object(object))
  }

  package func finish(_ run: RunResult) {
    let tally = run.tally
    let messages: [JSONValue] = tally.rows.map { row in
      [
        "message": .string(row.type.name),
        "version": row.type.version.map(JSONValue.string) ?? .null,
        "valid": .integer(row.valid), "invalid": .integer(row.invalid),
        "withWarnings": .integer(row.warned),
      ]
    }
    let summary: JSONValue = [
      "checked": .integer(tally.checked), "invalid": .integer(tally.invalid),
      "incomplete": .integer(tally.incomplete), "skipped": .integer(tally.skipped),
      "interrupted": .bool(run.wasInterrupted), "messages": .array(messages),
      "requests": tally.requestsJSON,
      "notes": .array((run.notes + run.gaps).map(JSONValue.string)),
      "unchecked": .array(run.gaps.map(JSONValue.string)),
    ]
    output.line(hasRecords ? "" : "{\"records\":[")
    let coverage = run.coverage.map { ",\"coverage\":\(JSONValue.array($0.map(\.json)))" } ?? ""
    output.line("],\"files\":\(JSONValue.array(inputs)),\"summary\":\(summary)\(coverage)}")
  }
}
