import WirejigCore

extension MQTT {
  /// When a server sends the retained messages that match a new subscription.
  #if hasAttribute(nonexhaustive)
    @nonexhaustive
  #endif
  public enum RetainHandling: UInt8, Sendable, CaseIterable {
    /// On every SUBSCRIBE.
    case always = 0
    /// Only if the client did not have the subscription yet.
    case ifSubscriptionIsNew = 1
    /// Not at all.
    case never = 2
  }

  /// One filter of a SUBSCRIBE, with its options. All but `qos` need 5.0 to leave their default.
  public struct Subscription: Sendable, Hashable {
    /// The topic filter, which may have wildcards.
    public var filter: String
    /// The highest QoS at which the client wants messages.
    public var qos: QoS
    /// Whether the server holds back the client's own messages.
    public var isNoLocal: Bool
    /// Whether forwarded messages keep their retain flag.
    public var isRetainAsPublished: Bool
    /// When the server sends the retained messages that match.
    public var retainHandling: RetainHandling

    /// Takes the fields as they are. Encoding checks them.
    public init(
      filter: String, qos: QoS = .atMostOnce, isNoLocal: Bool = false,
      isRetainAsPublished: Bool = false, retainHandling: RetainHandling = .always
    ) {
      self.filter = filter
      self.qos = qos
      self.isNoLocal = isNoLocal
      self.isRetainAsPublished = isRetainAsPublished
      self.retainHandling = retainHandling
    }

    /// Copies a view, so that the value can outlive the bytes.
    public init(_ view: View) {
      self.init(
        filter: String(view.filter), qos: view.qos, isNoLocal: view.isNoLocal,
        isRetainAsPublished: view.isRetainAsPublished, retainHandling: view.retainHandling)
    }

    func write(to output: inout ByteWriter, version: Version) throws(EncodeError) {
      if version != .v5 {
        if isNoLocal { throw .notInVersion(version).within("isNoLocal") }
        if isRetainAsPublished { throw .notInVersion(version).within("isRetainAsPublished") }
        if retainHandling != .always { throw .notInVersion(version).within("retainHandling") }
      }
      try output.prefixed(filter, "filter", version: version)
      let flags: UInt8 = (isNoLocal ? 0x04 : 0) | (isRetainAsPublished ? 0x08 : 0)
      output.byte(qos.rawValue | flags | retainHandling.rawValue << 4)
    }
  }
}

extension MQTT.Subscription {
  /// The same fields inside a packet's bytes. It is valid only while those bytes are.
  public struct View {
    /// The topic filter, which may have wildcards.
    public let filter: WireText
    @usableFromInline let options: UInt8

    /// The highest QoS at which the client wants messages.
    @inlinable public var qos: MQTT.QoS { MQTT.QoS(checked: options) }
    /// Whether the server holds back the client's own messages.
    @inlinable public var isNoLocal: Bool { options & 0x04 != 0 }
    /// Whether forwarded messages keep their retain flag.
    @inlinable public var isRetainAsPublished: Bool { options & 0x08 != 0 }
    /// When the server sends the retained messages that match.
    @inlinable public var retainHandling: MQTT.RetainHandling {
      MQTT.RetainHandling(rawValue: options >> 4) ?? .always
    }

    @inlinable
    init(checked input: inout ByteReader) throws(DecodeError) {
      filter = try input.checkedText()
      options = try input.byte()
    }

    static func check(_ body: inout MQTT.Parser) throws(DecodeError) {
      let isShared: Bool
      do { isShared = try body.filter() } catch { throw error.within("filter") }
      let start = body.input.offset
      let options = try body.byte("options")
      guard options & (body.version == .v5 ? 0xC0 : 0xFC) == 0 else {
        throw MQTT.Rule.optionsReserved.error(
          at: start, path: "options", found: Wording.hex(options), version: body.version)
      }
      if options & 0x03 == 0x03 { throw body.broken(.requestedQoS, "qos", found: "3", at: start) }
      if options & 0x30 == 0x30 {
        throw body.broken(.retainHandling, "retainHandling", found: "3", at: start)
      }
      if options & 0x04 != 0 && isShared {
        throw body.broken(.sharedNoLocal, "isNoLocal", found: "it set", at: start)
      }
    }
  }
}
