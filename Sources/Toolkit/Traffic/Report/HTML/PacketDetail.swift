import WirejigCore
import WirejigValidator

/// What the page shows of one record beside its table: bytes and fields, layer by layer.
struct PacketDetail {
  private static let (mostBytes, mostFields) = (4096, 400)

  private let layers: [Explanation]

  init(_ layers: [Explanation]) { self.layers = layers }

  /// A few words on the innermost layer: `temperature, timestamp: 1700000123 s`.
  var summary: String {
    guard var layer = layers.last else { return "" }
    layer.spans = Array(layer.spans.prefix(32))
    let rows = FieldTable(layer).rows.filter {
      !$0.isMinor && $0.severity == nil && $0.bits.isEmpty && $0.name != "tag"
        && !$0.name.hasSuffix(".tag")
    }
    let values = rows.prefix(4).map { $0.name.isEmpty ? $0.text : "\($0.name): \($0.text)" }
    return ((layer.caseName.map { [$0] } ?? []) + values).joined(separator: ", ").abridged(to: 120)
  }

  /// - Parameter word: Gives what stands in the page for a text that may well repeat.
  func json(word: (String) -> JSONValue) -> JSONValue {
    let outer = window(of: layers.filter { $0.offset != nil } + layers.prefix(1), in: layers[0])
    return .array(
      layers.enumerated().map { index, layer in
        let shown =
          layer.offset.map { outer.lowerBound - $0..<outer.upperBound - $0 }
          ?? (index == 0 ? outer : window(of: [layer], in: layer))
        let rows = FieldTable(layer).rows
        var room = Self.mostFields
        let kept = rows.filter { row in
          guard row.severity == nil else { return true }
          guard room > 0,
            row.bytes.overlaps(shown) || shown.contains(row.bytes.lowerBound)
              || row.bytes.lowerBound == layer.bytes.count
          else { return false }
          room -= 1
          return true
        }
        var notes = layer.verdict.notes
        let leftOut = rows.count - kept.count + layer.spansLeftOut
        if leftOut > 0 { notes.append("\(Wording.count(leftOut, "more field")) left out") }
        var object: JSONObject = [
          "title": word(layer.verdict.type.title), "state": word(layer.verdict.state),
          "size": .integer(layer.bytes.count), "rows": .array(kept.map { $0.json(word: word) }),
        ]
        if !notes.isEmpty { object["notes"] = .array(notes.map(word)) }
        if let offset = layer.offset {
          object["offset"] = .integer(offset)
        } else {
          object["from"] = .integer(shown.lowerBound)
          object["hex"] = .string(layer.hex(shown, mask: "--"))
        }
        return .object(object)
      })
  }

  /// Of a large message, the part around the first fault.
  private func window(of parts: [Explanation], in whole: Explanation) -> Range<Int> {
    let fault = parts.lazy.compactMap { part in
      part.verdict.problems.first?.offset.map { $0 + (part.offset ?? 0) }
    }.first
    let start = fault.map { $0 < Self.mostBytes - 64 ? 0 : ($0 - Self.mostBytes / 2) & ~15 } ?? 0
    return (start..<start + Self.mostBytes).clamped(to: whole.bytes.indices)
  }
}

extension FieldTable.Row {
  fileprivate func json(word: (String) -> JSONValue) -> JSONValue {
    [
      offset.map { .integer($0) } ?? .null, .integer(bytes.lowerBound), .integer(bytes.count),
      word(name), .string(text.printable), word(severity?.rawValue ?? (isMinor ? "minor" : "")),
      word(bits), word(marks.joined(separator: ", ")),
    ]
  }
}
