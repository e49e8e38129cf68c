import WirejigCapture
import WirejigCore
import WirejigValidator

/// Shows each message field by field, beside its bytes.
package final class ExplainingReport: Report {
  private static let bytesShown = 8

  private let output: Output
  private let explainer: Explainer
  private var count = 0
  private var notes: [String] = []

  private let showsOnlyFields: Bool

  package init(to output: Output, explainer: Explainer, showsOnlyFields: Bool = false) {
    (self.output, self.explainer, self.showsOnlyFields) = (output, explainer, showsOnlyFields)
  }

  package func begin(input name: String) {}

  package func receive(_ record: Record) {
    guard !record.isUnbound || record.channel != nil else { return }
    guard !showsOnlyFields else { return write(explainer.explain(record)[0], indent: "    ") }
    introduce(record)
    explain(record)
  }

  package func note(_ text: String, at place: InputPlace) { add(note: text) }

  package func end(_ input: InputResult) {}

  package func finish(_ run: RunResult) {
    for note in notes { output.line([("note: \(note)", .faint)]) }
    for gap in run.gaps { output.line([("unchecked", .warning), (": \(gap)", nil)]) }
  }

  /// Says where a message lies, unless it is all that was given.
  func introduce(_ record: Record) {
    count += 1
    if count > 1 { output.line() }
    let isAlone = count == 1 && record.channel == nil && record.route == nil
    let isPastedPacket = count == 1 && record.route == nil && record.verdict.type.carriesOthers
    if !isAlone && !isPastedPacket { output.line(record.whereabouts) }
  }

  func explain(_ record: Record, rivals: [Guess]? = nil) {
    for (index, layer) in explainer.explain(record, rivals: rivals).enumerated() {
      let (verdict, indent) = (layer.verdict, index == 0 ? "" : "  ")
      output.line([(index == 0 ? "" : "  payload ", nil)] + verdict.phrases)
      write(layer, indent: indent + "  ")
      if layer.spansLeftOut > 0 {
        let count = Wording.count(layer.spansLeftOut, "more field")
        output.line([("\(indent)  \(count) left out; --format json has the whole value", .faint)])
      }
      for note in verdict.notes { output.line([("\(indent)  note: \(note)", .faint)]) }
      if layer.isMasked {
        add(note: "what is secret, or may be, is masked; --show-secrets shows it")
      }
      // A guess comes with the list of its versions.
      if let assumption = verdict.type.assumption, rivals == nil || index > 0 {
        add(note: "\(assumption); choose with --assume \(verdict.type.protocolName)@VERSION")
      }
    }
  }

  private func write(_ layer: Explanation, indent: String) {
    let table = FieldTable(layer)
    let rows = table.rows
    let fields = Set(rows.filter { $0.severity == nil }.map(\.bytes))
    let cells = rows.map { row -> [Output.Phrase] in
      var hex = layer.hex(row.bytes.prefix(Self.bytesShown), separator: " ")
      if row.bytes.count > Self.bytesShown { hex += " …" }
      if table.isText || row.severity != nil && fields.contains(row.bytes) { hex = "" }
      let label = row.severity == .warning || row.severity != nil && table.isText
      var text = (label ? "\(row.severity?.rawValue ?? ""): " : "") + row.text
      if !row.marks.isEmpty {
        text += "\(text.isEmpty ? "" : "  ")(\(row.marks.joined(separator: ", ")))"
      }
      let tone = row.severity?.tone ?? (row.isMinor ? .faint : nil)
      return [
        (row.offset.map(String.init) ?? "", .faint), (hex, row.severity?.tone), (row.bits, nil),
        (row.name, tone ?? .name), (text, tone),
      ]
    }
    output.table(cells, indent: indent, rightAligned: [0])
    let fault = layer.verdict.problems.first {
      $0.severity == .error && $0.code != .missingField && $0.code != .brokenRule
    }
    if table.isText, let offset = fault?.offset {
      point(at: offset, in: layer, table, indent: indent)
    }
  }

  /// Text has no column of bytes, so its first fault is shown in its line.
  private func point(at offset: Int, in layer: Explanation, _ table: FieldTable, indent: String) {
    let offset = min(offset, layer.bytes.count)
    let before = layer.bytes[..<offset].suffix(40).reversed().prefix { $0 != .ascii("\n") }.count
    let after = layer.bytes[offset...].prefix(30).prefix {
      $0 != .ascii("\n") && $0 != .ascii("\r")
    }
    let lead = ((before == 40 ? "…" : "") + table.text(of: offset - before..<offset)).printable
    let rest = table.text(of: after.indices) + (after.count == 30 ? "…" : "")
    guard !lead.isEmpty || !rest.isEmpty else { return }
    output.line(indent + lead + rest)
    output.line([(indent + String(repeating: " ", count: lead.count), nil), ("^", .error)])
  }

  private func add(note: String) { if !notes.contains(note) { notes.append(note) } }
}
