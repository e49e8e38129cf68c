/// Numbers with commas or spaces between them: `0x16, 72, (byte) -8`.
struct ByteList {
  let reading: Reading

  /// Nil unless the text opens with a number.
  init?(_ text: Text, isDecimal: Bool = false) {
    // Two digits each, with a letter or a leading zero among them, can only be hex.
    if !isDecimal, Self.isBareHex(text), let hex = HexText.read(text) {
      reading = hex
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
      if let value = isDecimal ? Int(word.string) : Self.value(of: word),
        (-128...255).contains(value)
      {
        bytes.append(UInt8(truncatingIfNeeded: value))
      } else if bytes.isEmpty && !word.hasEllipsis {
        return nil
      } else {
        fault = word.hasEllipsis ? .elided : .unreadable("item \(bytes.count + 1) is not a byte")
      }
    }
    reading = fault ?? .bytes(bytes)
  }

  /// Whether nothing says in which base these are: `10 20`.
  static func isInEitherBase(_ text: Text) -> Bool {
    let words = text.split { $0.isJSONSpace || $0 == .ascii(",") }
    return !words.isEmpty && words.allSatisfy { $0.count == 2 && $0.number() ?? 0 >= 10 }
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
