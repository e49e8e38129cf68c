import WirejigCompiler
import WirejigCore

/// A stretch of bytes in a binary layout: a field, a bit group, or a length or tag before a field.
struct WirePart {
  /// A row of the layout's table. A bit group has one for each field.
  struct Entry {
    var name: String
    var bits: Range<Int>?
    var type: String
    var notes: String
    var identities: [String] = []

    /// A name in brackets is ours, not the spec's.
    var reference: String { name.hasPrefix("(") ? Markdown.text(name) : Markdown.code(name) }
  }

  var entries: [Entry]
  /// Nil if it varies.
  var size: Int?
  /// What the table says of a size that varies.
  var sizeWords = "varies"
  var isConditional = false
  /// Set for a bit group.
  var order: ByteOrder?
}

extension Description {
  /// Adds the diagrams and the table for parts that follow one another.
  mutating func lay(out parts: [WirePart]) {
    headers = ["Offset", "Size", "Field", "Type", "Notes"]
    var offset: Int? = 0
    var boxes: [Diagram.Box] = []
    for part in parts {
      let position = offset.map(String.init) ?? ""
      var name = part.entries.first?.name ?? ""
      if let order = part.order, let size = part.size {
        name = "bits \(Self.letters(diagrams.count))"
        let title = size == 1 ? "one byte" : "a \(order.words) integer of \(size) bytes"
        diagrams.append(
          "\(name): \(title), highest bit on the left\n\(Self.draw(bits: part.entries))")
      }
      let detail = part.size.map { Wording.count($0, "byte") } ?? part.sizeWords
      let border: Diagram.Box.Border =
        part.isConditional ? .conditional : part.size == nil ? .variable : .fixed
      boxes.append(Diagram.Box(position: position, name: name, detail: detail, border: border))
      rows += part.entries.map { entry in
        var (place, size) = (position, part.size.map(String.init) ?? part.sizeWords)
        if let bits = entry.bits, let order = part.order, let count = part.size {
          place = [position, "(\(Self.letters(diagrams.count - 1)))"].paragraph
          size = bits.words + (count == 1 ? "" : " of u\(8 * count) \(order.sign)")
        }
        return Row(
          name: entry.reference, cells: [place, size, entry.reference, entry.type, entry.notes],
          identities: entry.identities)
      }
      offset = offset.flatMap { start in part.isConditional ? nil : part.size.map { start + $0 } }
    }
    if !boxes.isEmpty { diagrams = [([Diagram.draw(boxes)] + diagrams).joined(separator: "\n\n")] }
  }

  private static func draw(bits entries: [WirePart.Entry]) -> String {
    let placed = entries.compactMap { entry in entry.bits.map { (bits: $0, name: entry.name) } }
    return Diagram.draw(
      placed.sorted { $0.bits.lowerBound > $1.bits.lowerBound }.map { bits, name in
        Diagram.Box(position: bits.span, name: name, detail: Wording.count(bits.count, "bit"))
      })
  }

  /// A to Z, then AA.
  private static func letters(_ index: Int) -> String {
    (index < 26 ? "" : letters(index / 26 - 1)) + String(Unicode.Scalar(UInt8(65 + index % 26)))
  }
}

extension Range<Int> {
  /// Bits from the highest to the lowest: `7-4`, or `3`.
  var span: String { count == 1 ? "\(lowerBound)" : "\(upperBound - 1)-\(lowerBound)" }

  var words: String { "\(count == 1 ? "bit" : "bits") \(span)" }
}
