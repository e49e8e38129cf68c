/// A row of a hex dump: an offset, groups of digits, and perhaps the same bytes as text.
struct DumpRow {
  private static let longest = 1024

  var offset: Text
  var bytes: [UInt8]
  /// Plain `hexdump` prints 16-bit words, which swaps each pair on a little-endian machine.
  var isSwapped: Bool
  /// The text column shows that each group is a little-endian word, as from `xxd -e`.
  var hasReversedGroups: Bool
  /// Whether the row cannot be mistaken for bare hex.
  var canOpenDump: Bool

  init?(_ line: Text) {
    guard line.count <= Self.longest else { return nil }
    var rest = line.trimmed
    _ = rest.take("0x")
    offset = rest.take(while: \.isHexDigit)
    let hasColon = rest.take(":")
    let gap = rest.take(while: \.isBlank)
    let width = rest.prefix(while: \.isHexDigit).count
    guard (4...16).contains(offset.count), !gap.isEmpty, let columns = Self.columns(rest) else {
      return nil
    }
    isSwapped = offset.count == 7 && width == 4 && !hasColon
    hasReversedGroups = hasColon && !columns.hasText && Self.rendersReversed(rest)
    bytes = columns.bytes
    if isSwapped {
      for index in stride(from: 1, to: bytes.count, by: 2) { bytes.swapAt(index - 1, index) }
    }
    let isZero = offset.allSatisfy { $0 == .ascii("0") }
    let isSetOff = width == 2 && (gap.count > 1 || isZero && (bytes.count > 1 || columns.hasText))
    // A time or a counter may stand where an offset does, but is seldom round.
    let isOffset = columns.hasText || offset.begins("0") && offset.ends("0")
    canOpenDump = isOffset && (hasColon || isSwapped || isSetOff || offset.count == 7 && width == 2)
  }

  /// Reads the groups, and leaves out a text column even if it looks like more of them.
  static func columns(_ text: Text) -> (bytes: [UInt8], hasText: Bool)? {
    var rest = text.trimmed
    var bytes: [UInt8] = []
    let width = rest.prefix(while: \.isHexDigit).count
    while true {
      let digits = rest.prefix(while: \.isHexDigit)
      let after = rest.dropFirst(digits.count)
      guard !digits.isEmpty, digits.count % 2 == 0, digits.count <= width,
        after.first.map({ $0.isBlank || $0 == .ascii("-") && width == 2 }) ?? true
      else { break }
      bytes += HexText.pairs(digits)
      rest = after.dropFirst().drop(while: \.isBlank)
      let gap = after.first == 0x09 ? 3 : after.count - rest.count
      if rest.isEmpty { return (bytes, false) }
      // Pasting may squeeze the gaps, and then only the content tells.
      let isAllHex = rest.allSatisfy { $0.isHexDigit || $0.isBlank }
      if (gap > 1 || !isAllHex) && renders(bytes, as: rest) { return (bytes, true) }
      let isMiddleGap = gap == 2 && width == 2 && bytes.count % 4 == 0
      if gap > 1 && !isMiddleGap { break }
    }
    return bytes.isEmpty ? nil : (bytes, false)
  }

  private static func rendersReversed(_ text: Text) -> Bool {
    var (rest, bytes) = (text, [UInt8]())
    while true {
      let digits = rest.take(while: \.isHexDigit)
      guard !digits.isEmpty, !rest.take(while: \.isBlank).isEmpty else { return false }
      bytes += HexText.pairs(digits).reversed()
      if renders(bytes, as: rest) { return text.prefix(while: \.isHexDigit).count > 2 }
    }
  }

  private static func renders(_ bytes: [UInt8], as column: Text) -> Bool {
    let shown = bytes.lazy.filter { $0 != 0x20 }.map {
      (0x20..<0x7F).contains($0) ? $0 : .ascii(".")
    }
    let inside = column.first?.isOne(of: "|>") == true ? column.dropFirst() : column
    let closed = inside.last?.isOne(of: "|<") == true ? inside.dropLast() : inside
    return [column, inside, closed].contains { shown.elementsEqual($0.lazy.filter { $0 != 0x20 }) }
  }
}
