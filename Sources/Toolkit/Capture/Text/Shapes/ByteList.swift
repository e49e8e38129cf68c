/// Numbers with commas or spaces between them: `0x16, 72, (byte) -8`.
struct ByteList {
  let reading: Reading
  /// Every number is in decimal, which nothing in the text marks.
  let isDecimal: Bool

  /// Nil unless the text opens with a number.
  init?(_ text: Text) {
    // Two digits each, with a letter or a leading zero among them, can only be hex.
    if Self.isBareHex(text), let hex = HexText.read(text) {
      (reading, isDecimal) = (hex, false)
      return
    }
    var rest = text
    var bytes: [UInt8] = []
    var fault: Reading?
    while fault == nil {
      _ = rest.take { $0.isJSONSpace || $0 == .ascii(",") }
      if rest.isEmpty { break }
      if rest.take("(byte)") || rest.take("(uint8_t)") { continue }
      let word = rest.take { !$0.isJSONSpace && $0 != .ascii(",") }
      if let value = Self.value(of: word), (-128...255).contains(value) {
        bytes.append(UInt8(truncatingIfNeeded: value))
      } else if bytes.isEmpty && !word.hasEllipsis {
        return nil
      } else {
        fault = word.hasEllipsis ? .elided : .unreadable("item \(bytes.count + 1) is not a byte")
      }
    }
    (reading, isDecimal) = (fault ?? .bytes(bytes), !text.has("0x") && !text.has("0X"))
  }

  private static func isBareHex(_ text: Text) -> Bool {
    var rest = text.trimmed
    var isMarked = false
    while !rest.isEmpty {
      let word = rest.take(while: \.isHexDigit)
      guard word.count == 2 else { return false }
      isMarked = isMarked || word.first == .ascii("0") || word.contains(where: \.isLetter)
      _ = rest.take { $0.isBlank || $0 == .ascii(",") }
    }
    return isMarked
  }

  private static func value(of word: Text) -> Int? {
    var rest = word.dropping(suffix: ".toByte()").dropping(suffix: "u").dropping(suffix: "U")
    if rest.count == 3, rest.begins("'"), rest.ends("'") {
      return rest.dropFirst().first.map(Int.init)
    }
    let sign = rest.take("-") ? -1 : 1
    let radix =
      rest.take("0x") || rest.take("0X") ? 16 : rest.take("0b") ? 2 : rest.begins("0") ? 8 : 10
    return rest.number(radix: radix).map { sign * $0 }
  }
}
