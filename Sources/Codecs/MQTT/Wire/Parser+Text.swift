import WirejigCore

extension MQTT.Parser {
  /// Reads a string: well-formed UTF-8 without U+0000.
  @inlinable @inline(__always)
  mutating func text() throws(DecodeError) -> WireText {
    let utf8 = try input.prefixedBytes()
    if _slowPath(!utf8.isPlainASCII(allowingWildcards: true)) {
      try utf8.checkText(at: input.offset &- utf8.count, wildcardRule: nil, version)
    }
    return WireText(checked: utf8)
  }

  /// Reads a string that breaks `wildcardRule` if it holds `+` or `#`. It may be empty.
  @inlinable @inline(__always)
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
    @inline(__always)
    func marks(_ word: UInt64) -> UInt64 {
      // `#` and `+` differ in one bit, so one test finds both.
      let wildcards = (word | .repeating(0x08)).marksBytes(equalTo: .ascii("+"))
      return word.marksNonASCIIBytes | word.marksBytes(below: 1)
        | (allowingWildcards ? 0 : wildcards)
    }
    let input = ByteReader(self)
    guard let last = input.peekWord(at: count &- 8) else {
      return marks(reduce(.repeating(.ascii("a"))) { $0 &<< 8 | UInt64($1) }) == 0
    }
    var found = marks(last)
    var offset = 0
    while let word = input.peekWord(at: offset) {
      found |= marks(word)
      offset &+= 8
    }
    return found == 0
  }

  /// Throws the first fault in a string that starts at `offset` of its packet.
  @usableFromInline @inline(never)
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
