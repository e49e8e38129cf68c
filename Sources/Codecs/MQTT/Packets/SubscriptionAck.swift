import WirejigCore

extension MQTT {
  /// SUBACK or UNSUBACK: a server's verdict on each filter of a request.
  public struct SubscriptionAck: Sendable, Hashable {
    /// The packet identifier, which ties an answer to its request. Never 0.
    public var packetID: UInt16
    /// One code for each filter, in order. An UNSUBACK before 5.0 has none.
    public var reasons: [ReasonCode]
    /// The properties, in order and with repeats. Empty before 5.0.
    public var properties: [Property]

    /// Takes the fields as they are. Encoding checks them.
    public init(packetID: UInt16, reasons: [ReasonCode] = [], properties: [Property] = []) {
      self.packetID = packetID
      self.reasons = reasons
      self.properties = properties
    }

    /// Copies a view, so that the value can outlive the bytes.
    public init(_ view: View) {
      self.init(
        packetID: view.packetID, reasons: Array(view.reasons), properties: view.properties.copied)
    }

    func write(to output: inout ByteWriter, type: PacketType, version: Version) throws(EncodeError)
    {
      guard reasons.isEmpty || type == .subscribeAck || version == .v5 else {
        throw .notInVersion(version).within("reasons")
      }
      output.integer(packetID, .big)
      try output.properties(properties, version: version)
      for reason in reasons { output.byte(reason.rawValue) }
    }
  }
}

extension MQTT.SubscriptionAck {
  /// The same fields inside a packet's bytes. It is valid only while those bytes are.
  public struct View {
    @usableFromInline let propertyBytes: UnsafeRawBufferPointer
    @usableFromInline let reasonBytes: UnsafeRawBufferPointer
    /// The packet identifier, which ties an answer to its request. Never 0.
    public let packetID: UInt16

    /// One code for each filter, in order. An UNSUBACK before 5.0 has none.
    @inlinable
    public var reasons: MQTT.ViewList<MQTT.ReasonCode> {
      .init(reasonBytes) { input throws(DecodeError) in .init(rawValue: try input.byte()) }
    }

    /// The properties, in order and with repeats. Empty before 5.0.
    @inlinable
    public var properties: MQTT.ViewList<MQTT.Property.View> { .init(properties: propertyBytes) }

    init(parsing body: inout MQTT.Parser, type: MQTT.PacketType) throws(DecodeError) {
      packetID = try body.packetID()
      propertyBytes = try body.properties(in: MQTT.PropertyBlocks(type)).bytes
      guard type == .subscribeAck || body.version == .v5 else {
        reasonBytes = .noBytes
        return
      }
      let rule: MQTT.Rule = type == .subscribeAck ? .someReason : .someUnsubscribeReason
      reasonBytes = try body.list("reasons", rule) { body throws(DecodeError) in
        let code = try body.input.byte()
        let isDefined =
          body.version == .v5
          ? MQTT.ReasonCode(rawValue: code).isDefined(for: type)
          : code <= 2 || code == 0x80 && body.version == .v3_1_1
        guard isDefined else {
          throw .undefinedReason(code, for: type, at: body.input.offset - 1, body.version)
        }
      }
    }
  }
}
