/// Base64 by section 4 of RFC 4648: the standard alphabet, with padding and no line breaks.
enum Base64 {
  /// Checks `text` and hands over each byte that it holds.
  /// - Returns: What is wrong with the text, or nil.
  static func decode(_ text: UnsafeRawBufferPointer, _ emit: (UInt8) -> Void) -> String? {
    let padding = text.suffix(2).reversed().prefix { $0 == .ascii("=") }.count
    var bits: UInt32 = 0
    var bitCount: UInt32 = 0
    for character in text.dropLast(padding) {
      guard let value = value(of: character) else {
        return character < 0x80
          ? "the character \(Wording.quote(String(Unicode.Scalar(character))))"
          : "text beyond ASCII"
      }
      bits = bits &<< 6 | UInt32(value)
      bitCount &+= 6
      if bitCount >= 8 {
        bitCount &-= 8
        emit(UInt8(truncatingIfNeeded: bits &>> bitCount))
      }
    }
    return text.count % 4 == 0 ? nil : "\(text.count) characters, which is no multiple of 4"
  }

  static func string(_ bytes: [UInt8]) -> String {
    String(decoding: ByteWriter.collect { encode(bytes, to: &$0) }, as: UTF8.self)
  }

  static func encode(_ bytes: [UInt8], to output: inout ByteWriter) {
    for start in stride(from: 0, to: bytes.count, by: 3) {
      let count = min(3, bytes.count - start)
      var bits: UInt32 = 0
      for index in 0..<count { bits |= UInt32(bytes[start + index]) << (16 - 8 * index) }
      for index in 0..<4 {
        output.byte(index > count ? .ascii("=") : digit(UInt8(bits >> (18 - 6 * index) & 63)))
      }
    }
  }

  @inline(__always)
  private static func value(of character: UInt8) -> UInt8? {
    if character.isLetter { return character & 0x1F &- 1 &+ (character >= 0x61 ? 26 : 0) }
    if character.isDigit { return character &+ 4 }
    return character == .ascii("+") ? 62 : character == .ascii("/") ? 63 : nil
  }

  private static func digit(_ value: UInt8) -> UInt8 {
    switch value {
    case 0..<26: .ascii("A") + value
    case 26..<52: .ascii("a") + value - 26
    case 52..<62: value - 4
    default: value == 62 ? .ascii("+") : .ascii("/")
    }
  }
}
