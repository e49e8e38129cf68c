import WirejigCore

extension MQTT {
  /// A valid topic filter. It matches byte for byte, with no Unicode normalisation.
  ///
  /// ```swift
  /// let filter = try MQTT.TopicFilter("plant/+/temperature")
  /// filter.matches("plant/7/temperature")  // true
  /// ```
  public struct TopicFilter: Sendable, Hashable, CustomStringConvertible {
    private let utf8: [UInt8]
    /// Where the part to match starts, which is after `$share/NAME/` in a shared subscription.
    private let patternStart: Int

    /// Checks a filter. Only 5.0 gives `$share/` a meaning.
    public init(_ text: String, version: Version = .v5) throws(DecodeError) {
      try self.init(utf8: text.utf8, version: version)
    }

    /// Checks a filter's bytes. Only 5.0 gives `$share/` a meaning.
    public init(utf8: some Collection<UInt8>, version: Version = .v5) throws(DecodeError) {
      self.utf8 = Array(utf8)
      patternStart = try self.utf8.withRawBytes { bytes throws(DecodeError) in
        guard bytes.count <= 0xFFFF else {
          throw Rule.shortField.error(at: 0, found: "\(bytes.count)", version: version)
        }
        try bytes.checkText(at: 0, wildcardRule: nil, version)
        return try Self.check(bytes, at: 0, version)
      }
    }

    /// The filter as it was given.
    public var description: String { String(decoding: utf8, as: UTF8.self) }

    /// The `NAME` of `$share/NAME/FILTER`, or nil if the subscription is not shared.
    public var shareName: String? {
      guard patternStart > 0 else { return nil }
      return String(decoding: utf8[Self.sharePrefix.count..<patternStart - 1], as: UTF8.self)
    }

    /// Whether a subscriber to this filter gets messages that are published on `topic`.
    public func matches(_ topic: String) -> Bool {
      var topic = topic
      return topic.withUTF8 { matches(bytes: UnsafeRawBufferPointer($0)) }
    }

    /// The same for the topic of a view, without a copy.
    public func matches(_ topic: WireText) -> Bool { matches(bytes: topic.utf8) }

    /// The same for a topic's bytes.
    @inlinable
    public func matches(utf8 topic: some Collection<UInt8>) -> Bool {
      topic.withRawBytes { matches(bytes: $0) }
    }

    @usableFromInline
    func matches(bytes: UnsafeRawBufferPointer) -> Bool {
      let topic = ByteReader(bytes)
      guard let first = topic.peek(at: 0) else { return false }
      var offset = 0
      for index in patternStart..<utf8.count {
        let byte = utf8[index]
        if byte == .ascii("#") || byte == .ascii("+") {
          // Topics that open with `$` belong to the server, and no leading wildcard reaches them.
          if index == patternStart && first == .ascii("$") { return false }
          if byte == .ascii("#") { return true }
          while let next = topic.peek(at: offset), next != .ascii("/") { offset += 1 }
        } else if topic.peek(at: offset) == byte {
          offset += 1
        } else {
          // `a/#` also matches its parent, `a`.
          return offset == bytes.count && index == utf8.count - 2 && utf8.last == .ascii("#")
        }
      }
      return offset == bytes.count
    }
  }
}
