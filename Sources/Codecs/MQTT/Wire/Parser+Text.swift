import WirejigCore

extension MQTT.Parser {
  /// Reads a string: well-formed UTF-8 without U+0000.
  @inline(__always)
  mutating func text() throws(DecodeError) -> WireText {
    let utf8 = try input.prefixedBytes()
    if _slowPath(!utf8.isPlainASCII(allowingWildcards: true)) {
      try utf8.checkText(at: input.offset &- utf8.count, wildcardRule: nil, version)
    }
    return WireText(checked: utf8)
  }

  /// Reads a string that breaks `wildcardRule` if it holds `+` or `#`. It may be empty.
  @inline(__always)
  mutating func topicName(_ wildcardRule: MQTT.Rule) throws(DecodeError) -> WireText {
    let utf8 = try input.prefixedBytes()
    if _slowPath(!utf8.isPlainASCII(allowingWildcards: false)) {
      try utf8.checkText(at: input.offset &- utf8.count, wildcardRule: wildcardRule, version)
    }
    return WireText(checked: utf8)
  }

  /// Reads a topic filter, and tells whether it names a shared subscription.
  mutating func filter() throws(DecodeError) -> Bool {
    let utf8 = try text().utf8
    return try MQTT.TopicFilter.check(utf8, at: input.offset - utf8.count, version) > 0
  }
}

extension UnsafeRawBufferPointer {
  /// Whether the bytes are ASCII without U+0000, which settles nearly every string.
  @inlinable @inline(__always)
  func isPlainASCII(allowingWildcards: Bool) -> Bool {
    guard count >= 16 else { return isShortAndPlainASCII(allowingWildcards: allowingWildcards) }
    let marks =
      _fastPath(count <= 64)
      ? marksOfFourBlocks(allowingWildcards: allowingWildcards)
      : marksOfAllBlocks(allowingWildcards: allowingWildcards)
    let words = unsafeBitCast(marks, to: SIMD2<UInt64>.self)
    return (words.x | words.y).marksNonASCIIBytes == 0
  }

  /// Sets a top bit for each of 16 to 64 bytes that is not plain. The blocks may overlap, which
  /// leaves most strings no loop whose end could be mispredicted.
  @inlinable @inline(__always)
  func marksOfFourBlocks(allowingWildcards: Bool) -> SIMD16<UInt8> {
    @inline(__always)
    func marks(at offset: Int) -> SIMD16<UInt8> {
      let block = ByteReader(self).peek(SIMD16<UInt8>.self, at: offset) ?? .zero
      // `#` and `+` differ in one bit, so both become 0. Of the bytes beyond ASCII, the first term
      // misses only 0x80, which the second marks.
      return (block &- 1) | (allowingWildcards ? block : ((block | 0x08) ^ UInt8.ascii("+")) &- 1)
    }
    let inset = count > 32 ? 16 : 0
    return marks(at: 0) | marks(at: inset) | marks(at: count &- 16 &- inset)
      | marks(at: count &- 16)
  }

  @usableFromInline
  func marksOfAllBlocks(allowingWildcards: Bool) -> SIMD16<UInt8> {
    stride(from: 64, to: count + 64, by: 64).reduce(.zero) { marks, limit in
      let end = Swift.min(limit, count)
      return marks
        | Self(rebasing: self[end - 64..<end]).marksOfFourBlocks(
          allowingWildcards: allowingWildcards)
    }
  }

  @usableFromInline
  func isShortAndPlainASCII(allowingWildcards: Bool) -> Bool {
    @inline(__always)
    func marks(_ word: UInt64) -> UInt64 {
      let wildcards = (word | .repeating(0x08)).marksBytes(equalTo: .ascii("+"))
      return word.marksNonASCIIBytes | word.marksBytes(below: 1)
        | (allowingWildcards ? 0 : wildcards)
    }
    let input = ByteReader(self)
    guard let first = input.peekWord(at: 0), let last = input.peekWord(at: count &- 8) else {
      return marks(reduce(.repeating(.ascii("a"))) { $0 &<< 8 | UInt64($1) }) == 0
    }
    return marks(first) | marks(last) == 0
  }

  /// Throws the first fault in a string that starts at `offset` of its packet.
  @inline(never)
  func checkText(at offset: Int, wildcardRule: MQTT.Rule?, _ version: MQTT.Version)
    throws(DecodeError)
  {
    let malformed = UTF8Check.firstFault(in: self)
    for (index, byte) in enumerated() {
      if index == malformed {
        throw .invalidUTF8(byte, at: offset + index).citing(.wellFormedText, version)
      } else if byte == 0 {
        throw .broken(.noNull, "", found: "U+0000", at: offset + index, version)
      } else if byte | 0x08 == .ascii("+"), let wildcardRule {
        throw .broken(
          wildcardRule, "", found: byte == .ascii("+") ? "+" : "#", at: offset + index, version)
      }
    }
  }
}
