import WirejigCapture
import WirejigCore
import WirejigInterpreter
import WirejigValidator

/// Shows each message field by field, beside its bytes.
package final class ExplainingReport: Report {
  package let detail = Interpreter.Detail.spans
  private let output: Output
  private var count = 0
  private var notes: [String] = []

  package init(to output: Output) { self.output = output }

  package func begin(input name: String) {}

  package func receive(_ record: Record) {
    guard !record.isUnbound || record.channel != nil else { return }
    count += 1
    if count > 1 { output.line() }
    let isAlone = count == 1 && record.channel == nil && record.route == nil
    let isPastedPacket = count == 1 && record.route == nil && record.verdict.type.carriesOthers
    if !isAlone && !isPastedPacket { output.line(record.whereabouts) }
    explain(record.verdict, title: record.verdict.headline, indent: "")
    for payload in record.payloads {
      explain(payload, title: "payload \(payload.headline)", indent: "  ")
    }
  }

  package func note(_ text: String, at place: Place) { add(note: text) }

  package func end(_ input: InputResult) {}

  package func finish(_ run: RunResult) {
    for note in notes { output.line("note: \(note)") }
  }

  private func explain(_ verdict: Verdict, title: String, indent: String) {
    output.line(indent + title)
    output.table(FieldTable(verdict).rows, indent: indent + "  ", rightAligned: [0])
    for note in verdict.notes { output.line("\(indent)  note: \(note)") }
    if let assumption = verdict.type.assumption {
      add(note: "\(assumption); choose with --assume \(verdict.type.protocolName)@VERSION")
    }
  }

  private func add(note: String) { if !notes.contains(note) { notes.append(note) } }
}
