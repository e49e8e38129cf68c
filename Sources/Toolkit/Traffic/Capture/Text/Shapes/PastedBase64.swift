/// Base64 as people have it: unlike Core's, in either alphabet and with or without padding.
enum PastedBase64 {
  static func bytes(_ text: Text) -> [UInt8]? {
    let digits = text.dropping(suffix: "=").dropping(suffix: "=")
    var bytes: [UInt8] = []
    var (bits, count) = (0, 0)
    for digit in digits where !digit.isJSONSpace {
      guard let value = value(of: digit) else { return nil }
      (bits, count) = ((bits << 6 | Int(value)) & 0xFFFF, count + 6)
      guard count >= 8 else { continue }
      count -= 8
      bytes.append(UInt8(truncatingIfNeeded: bits >> count))
    }
    return count == 6 ? nil : bytes
  }

  /// Most words are valid base64, so this asks for what a title or a topic would not have.
  static func isLikely(_ text: Text) -> Bool {
    guard text.count % 4 == 0 || text.count > 40,
      text.dropping(suffix: "=").dropping(suffix: "=").allSatisfy({ value(of: $0) != nil }),
      text.contains(where: { $0.isLetter || $0.isDigit })
    else { return false }
    if text.ends("=") { return true }
    // Hex that has lost or mistyped a digit. In base64, two characters of three are no hex digits.
    if text.count >= 9, text.count(where: { !$0.isHexDigit }) <= 1,
      text.count(where: \.isDigit) * 4 >= text.count
    {
      return false
    }
    let capitals = text.dropFirst().count { $0.isLetter && $0 < 0x60 }
    let isMixed = text.contains { $0.isLetter && $0 > 0x60 } || text.contains { !$0.isLetter }
    return capitals * 5 >= text.count && (isMixed || text.has("AA"))
  }

  private static func value(of digit: UInt8) -> UInt8? {
    switch digit {
    case .ascii("A")...UInt8.ascii("Z"): digit - .ascii("A")
    case .ascii("a")...UInt8.ascii("z"): digit - .ascii("a") + 26
    case .ascii("0")...UInt8.ascii("9"): digit - .ascii("0") + 52
    case .ascii("+"), .ascii("-"): 62
    case .ascii("/"), .ascii("_"): 63
    default: nil
    }
  }
}
