/// Bytes as lower-case hex digits, and back.
package enum Hex {
  package static func digit(_ nibble: UInt8, upperCase: Bool = false) -> UInt8 {
    nibble < 10 ? .ascii("0") + nibble : (upperCase ? .ascii("A") : .ascii("a")) + nibble - 10
  }

  package static func value(ofDigit byte: UInt8) -> UInt8? {
    switch byte {
    case .ascii("0")...UInt8.ascii("9"): byte - .ascii("0")
    case .ascii("a")...UInt8.ascii("f"): byte - .ascii("a") + 10
    case .ascii("A")...UInt8.ascii("F"): byte - .ascii("A") + 10
    default: nil
    }
  }

  package static func string(_ bytes: some Sequence<UInt8>, separator: String = "") -> String {
    var text: [UInt8] = []
    text.reserveCapacity(bytes.underestimatedCount * (2 + separator.utf8.count))
    for byte in bytes {
      if !text.isEmpty && !separator.isEmpty { text += separator.utf8 }
      text.append(digit(byte >> 4))
      text.append(digit(byte & 0x0F))
    }
    return String(decoding: text, as: UTF8.self)
  }

  /// Reads pairs of digits, with any white space between the pairs.
  package static func bytes(_ text: some StringProtocol) -> [UInt8]? { bytes(utf8: text.utf8) }

  /// The same as Bluetooth tools and debuggers show them.
  static func pastedBytes(_ utf8: UnsafeRawBufferPointer) throws(DecodeError) -> [UInt8] {
    var (bytes, offset, text) = ([UInt8](), 0, ByteWindow(utf8))
    while let first = text.peek(at: offset) {
      let second = text.peek(at: offset + 1) ?? 0
      if first.isJSONSpace || ":-,".utf8.contains(first) {
        offset += 1
        continue
      }
      if let high = value(ofDigit: first), let low = value(ofDigit: second) {
        bytes.append(high << 4 | low)
      } else if first != .ascii("0") || second | 0x20 != .ascii("x") {
        throw DecodeError(
          .invalidFormat, at: offset, expected: "a pair of hex digits", found: "other text")
      }
      offset += 2
    }
    return bytes
  }

  package static func bytes(utf8: some Sequence<UInt8>) -> [UInt8]? {
    var bytes: [UInt8] = []
    var digits = utf8.makeIterator()
    while let first = digits.next() {
      if first.isJSONSpace { continue }
      guard let high = value(ofDigit: first), let low = digits.next().flatMap(value(ofDigit:))
      else { return nil }
      bytes.append(high << 4 | low)
    }
    return bytes
  }
}
