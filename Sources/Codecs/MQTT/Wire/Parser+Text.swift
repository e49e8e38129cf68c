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
    // Both wildcards lie at or below `+`.
    ByteWindow(self).isFewBlocksOfASCII(above: allowingWildcards ? 0 : 0x2B)
      || isAnyPlainASCII(allowingWildcards: allowingWildcards)
  }

  @usableFromInline @inline(never)
  func isAnyPlainASCII(allowingWildcards: Bool) -> Bool {
    marks { $0.marksNonASCIIBytes | $0.marksNull | (allowingWildcards ? 0 : $0.marksWildcards) }
      == 0
  }

  /// Whether the bytes are text that is not empty and has no wildcard.
  @usableFromInline var isTopicName: Bool {
    guard !isAnyPlainASCII(allowingWildcards: false) else { return !isEmpty }
    return marks { $0.marksNull | $0.marksWildcards } == 0 && UTF8Check.firstFault(in: self) == nil
  }

  /// Joins the marks of words that cover the bytes. Fewer than eight are filled up with letters.
  @inline(__always)
  func marks(_ marksOfWord: (UInt64) -> UInt64) -> UInt64 {
    let input = ByteWindow(self)
    guard let last = input.peekWord(at: count &- 8) else {
      return marksOfWord(input.paddedWord(at: 0) | .repeating(.ascii("a")) & ~.lowBytes(count))
    }
    var (marks, offset) = (marksOfWord(last), 0)
    while let word = input.peekWord(at: offset) {
      (marks, offset) = (marks | marksOfWord(word), offset &+ 8)
    }
    return marks
  }

  /// Throws the first fault in a string that starts at `offset` of its packet.
  @inline(never)
  func checkText(at offset: Int, wildcardRule: MQTT.Rule?, _ version: MQTT.Version)
    throws(DecodeError)
  {
    let malformed = UTF8Check.firstFault(in: self)
    let forbidden = marks { $0.marksNull | (wildcardRule == nil ? 0 : $0.marksWildcards) }
    guard malformed != nil || forbidden != 0 else { return }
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

extension UInt64 {
  @inline(__always)
  fileprivate var marksNull: UInt64 { marksBytes(below: 1) }

  /// `#` and `+` differ in one bit.
  @inline(__always)
  var marksWildcards: UInt64 { (self | .repeating(0x08)).marksBytes(equalTo: .ascii("+")) }
}
