import WirejigCompiler
import WirejigCore
import WirejigEngine
import WirejigValidator

/// The rows that explain one layer: each field or fault, with its bytes.
struct FieldTable {
  struct Row {
    /// Nil for a fault of no one byte.
    var offset: Int?
    var bytes = 0..<0
    /// `.... 01..`, for a field that is part of its bytes.
    var bits = ""
    var name: String
    var text: String
    /// `bits 3-2`, `convention`.
    var marks: [String] = []
    /// Set for a fault.
    var severity: Problem.Severity?
    /// It is no part of the value: a length, a constant, padding.
    var isMinor = false
  }

  private static let longestValue = 160

  private let layer: Explanation
  /// In text, a value is its own bytes.
  let isText: Bool

  init(_ layer: Explanation) {
    self.layer = layer
    isText = layer.verdict.type.interpreter?.isText == true
  }

  var rows: [Row] {
    let fields = layer.spans.filter { $0.kind != .ignored || !isText && $0.content != .separator }.map(row)
    var rows = fields + layer.verdict.problems.map(row)
    var end = (rows.map(\.bytes) + layer.spans.map(\.bytes)).map(\.upperBound).max() ?? 0
    if layer.spansLeftOut > 0 { end = max(end, layer.endOfFields) }
    if !isText, layer.verdict.status == .invalid, end < layer.bytes.count {
      let count = Wording.count(layer.bytes.count - end, "byte")
      rows.append(
        Row(
          offset: end, bytes: end..<layer.bytes.count, name: "(unread)", text: count, isMinor: true)
      )
    }
    // A message with no fields, such as `{}`, is still something.
    if rows.isEmpty, isText, layer.verdict.status == .valid {
      let text = self.text(of: layer.bytes.indices)
      return [Row(offset: 0, bytes: layer.bytes.indices, name: "", text: text)]
    }
    if isText, let name = layer.caseName {
      rows.insert(Row(offset: 0, name: "(case)", text: name, isMinor: true), at: 0)
    }
    return rows.sorted { $0.offset ?? .max < $1.offset ?? .max }
  }

  /// Some bytes as text, with one mask for each run of masked ones.
  func text(of range: Range<Int>) -> String {
    let bytes = layer.bytes[range.clamped(to: layer.bytes.indices)].prefix(4 * Self.longestValue)
    let utf8 = bytes.indices.flatMap { index -> [UInt8] in
      if let byte = bytes[index] { return [byte] }
      return index > bytes.startIndex && bytes[index - 1] == nil ? [] : Array(Explanation.mask.utf8)
    }
    return String(decoding: utf8, as: UTF8.self).abridged(to: Self.longestValue)
  }

  private func row(for span: FieldSpan) -> Row {
    var row = Row(
      offset: span.bytes.lowerBound, bytes: span.bytes, name: name(span.path), text: text(of: span),
      isMinor: span.kind == .derived || span.kind == .ignored)
    if let bits = span.bits {
      row.marks = [
        bits.count == 1
          ? "bit \(bits.lowerBound)" : "bits \(bits.upperBound - 1)-\(bits.lowerBound)"
      ]
      if !span.isSecret { row.bits = Self.pattern(of: bits, in: span.word, size: span.wordSize) }
    }
    if span.isConvention { row.marks.append("convention") }
    return row
  }

  private func text(of span: FieldSpan) -> String {
    guard span.kind != .ignored else { return "" }
    let bytes = layer.bytes[span.bytes.clamped(to: layer.bytes.indices)]
    guard !span.isSecret else {
      if bytes.allSatisfy({ $0 == nil }) { return Explanation.mask }
      return isText ? text(of: span.bytes) : "\(Wording.count(bytes.count, "byte")), partly masked"
    }
    // The span of so long a value holds only a sketch of it.
    if bytes.count > 4096, isText || span.content != .typed {
      return isText ? text(of: span.bytes) : Wording.count(bytes.count, "byte")
    }
    var text = span.value.description.abridged(to: Self.longestValue)
    if span.isShownInHex, let number = WideInteger(span.value) {
      let digits = String(number.magnitude, radix: 16)
      let zeros = String(repeating: "0", count: max(span.hexDigits - digits.count, 0))
      text = (number.isNegative ? "-0x" : "0x") + zeros + digits
    }
    if !isText, let word = span.value.string {
      // Names of cases, hex and UUIDs go without quotes. Text from the wire keeps them.
      let utf8 = word.utf8.map(Optional.some)
      let isVerbatim = bytes.starts(with: utf8) || bytes.reversed().starts(with: utf8.reversed())
      if span.kind == .tag || !isVerbatim && !word.contains(" ") {
        text = word.abridged(to: Self.longestValue)
      }
      if span.content != .typed, span.kind == .value, bytes.count > 32 {
        text = Wording.count(bytes.count, "byte")
      }
    }
    if let unit = span.unit, span.value != .null { text += " \(unit)" }
    return text
  }

  private func row(for problem: Problem) -> Row {
    var row = Row(
      offset: problem.offset, name: name(problem.path), text: problem.cause,
      severity: problem.severity)
    guard let offset = problem.offset, layer.bytes.indices.contains(offset) else { return row }
    let known = (layer.faults + layer.spans.map(\.bytes)).filter { $0.contains(offset) }
    let isRead = layer.spans.contains { $0.bytes.upperBound > offset }
    // Where reading stopped for want of bytes, or for too many, those that are left are at fault.
    let rest = offset..<(isRead || isText ? offset + 1 : layer.bytes.count)
    let own = known.filter { !isText || $0.lowerBound == offset }
    row.bytes = own.min { $0.count < $1.count } ?? rest
    if row.bytes.lowerBound < offset {
      (row.offset, row.marks) = (row.bytes.lowerBound, ["at offset \(offset)"])
    }
    return row
  }

  /// A binary message's tag names its case, so the other paths need not.
  private func name(_ path: String) -> String {
    guard !isText, let caseName = layer.caseName, path.hasPrefix(caseName + ".") else {
      return path
    }
    return String(path.dropFirst(caseName.count + 1))
  }

  /// The highest bit first, in fours. A group of more than four bytes would not fit a line.
  private static func pattern(of bits: Range<Int>, in word: UInt64, size: Int) -> String {
    guard size <= 4 else { return "" }
    return (0..<8 * size).reversed().map { bit in
      (bits.contains(bit) ? String(word >> bit & 1) : ".") + (bit % 4 == 0 && bit > 0 ? " " : "")
    }.joined()
  }
}

extension Explanation {
  /// Two characters a byte, which are `mask` for a masked one.
  func hex(_ range: Range<Int>, mask: String = ValuePrinter.byteMask, separator: String = "")
    -> String
  {
    Hex.string(bytes[range.clamped(to: bytes.indices)], mask: mask, separator: separator)
  }
}
