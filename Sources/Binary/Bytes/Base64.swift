/// Base64 by section 4 of RFC 4648: the standard alphabet, with padding and no line breaks.
package enum Base64 {
  /// The value of each character. Those outside the alphabet have all bits set.
  private static let values: [Int8] = (0..<64).reduce(into: Array(repeating: -1, count: 256)) {
    $0[Int(digit($1))] = Int8($1)
  }

  /// How many bytes `text` holds, if it is valid.
  package static func byteCount(of text: UnsafeRawBufferPointer) -> Int {
    max(0, text.count / 4 * 3 - padding(of: text))
  }

  /// Checks `text`, and if asked to, puts its bytes into `bytes`.
  /// - Returns: What is wrong with the text, or nil.
  package static func decode(_ text: UnsafeRawBufferPointer, into bytes: inout [UInt8], keeps: Bool)
    -> String?
  {
    let digits = ByteWindow(text).bytes(from: 0, to: text.count - padding(of: text))
    var isValid = text.count % 4 == 0
    if isValid, keeps {
      bytes = Array(unsafeUninitializedCapacity: byteCount(of: text)) { buffer, count in
        var written = 0
        _ = ByteWriter.fill(.init(buffer), exactly: byteCount(of: text)) { output in
          isValid = forEachGroup(in: digits) { output.lowBytes(of: $0, count: $1) }
          written = output.offset
        }
        count = written
      }
    } else if isValid {
      isValid = forEachGroup(in: digits) { _, _ in }
    }
    guard !isValid else { return nil }
    guard let character = digits.first(where: { values[Int($0)] < 0 }) else {
      return "\(text.count) characters, which is no multiple of 4"
    }
    return character < 0x80
      ? "the character \(Wording.quote(String(Unicode.Scalar(character))))" : "text beyond ASCII"
  }

  /// Hands over the bytes of each eight digits, the first byte lowest, and how many they are.
  /// - Returns: Whether all digits are in the alphabet.
  @inline(__always)
  private static func forEachGroup(in digits: UnsafeRawBufferPointer, _ body: (UInt64, Int) -> Void)
    -> Bool
  {
    values.withUnsafeBufferPointer { forEachGroup(in: digits, values: $0, body) }
  }

  @inline(__always)
  private static func forEachGroup(
    in digits: UnsafeRawBufferPointer, values: UnsafeBufferPointer<Int8>,
    _ body: (UInt64, Int) -> Void
  ) -> Bool {
    let input = ByteWindow(digits)
    guard values.count == 256 else { return false }
    var faults: Int64 = 0
    @inline(__always)
    func bytes(of group: UInt64) -> UInt64 {
      var bits: Int64 = 0
      for index in 0..<8 {
        bits = bits &<< 6 | Int64(values[Int(truncatingIfNeeded: group &>> (8 &* index) & 0xFF)])
      }
      faults |= bits
      return UInt64(truncatingIfNeeded: bits &<< 16).byteSwapped
    }
    var offset = 0
    while let group = input.peekWord(at: offset) {
      body(bytes(of: group), 6)
      offset &+= 8
    }
    if case let rest = digits.count - offset, rest >= 2 {
      // "A" stands for zero bits.
      let filler = UInt64.repeating(.ascii("A")) & ~.lowBytes(rest)
      body(bytes(of: input.paddedWord(at: offset) | filler), rest * 3 / 4)
    }
    return faults >= 0
  }

  static func value(ofDigit byte: UInt8) -> UInt8? { UInt8(exactly: values[Int(byte)]) }

  package static func encode(_ bytes: UnsafeRawBufferPointer, to output: inout ByteWriter) {
    for start in stride(from: 0, to: bytes.count, by: 3) {
      let count = min(3, bytes.count - start)
      var bits: UInt32 = 0
      for index in 0..<count { bits |= UInt32(bytes[start + index]) << (16 - 8 * index) }
      for index in 0..<4 {
        output.byte(index > count ? .ascii("=") : digit(UInt8(bits >> (18 - 6 * index) & 63)))
      }
    }
  }

  static func padding(of text: UnsafeRawBufferPointer) -> Int {
    text.suffix(2).reversed().prefix { $0 == .ascii("=") }.count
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
