import WirejigCore

extension MQTT {
  /// PUBACK, PUBREC, PUBREL or PUBCOMP: a step in the delivery of a message.
  public struct PublishAck: Sendable, Hashable {
    /// The packet identifier, which ties an answer to its request. Never 0.
    public var packetID: UInt16
    /// Always `success` before 5.0.
    public var reason: ReasonCode
    /// The properties, in order and with repeats. Empty before 5.0.
    public var properties: [Property]

    /// Takes the fields as they are. Encoding checks them.
    public init(packetID: UInt16, reason: ReasonCode = .success, properties: [Property] = []) {
      self.packetID = packetID
      self.reason = reason
      self.properties = properties
    }

    /// Copies a view, so that the value can outlive the bytes.
    public init(_ view: View) {
      self.init(packetID: view.packetID, reason: view.reason, properties: view.properties.copied)
    }

    /// Whether the packet is its identifier alone, and valid in every version.
    var isPlainlyValid: Bool { packetID != 0 && reason == .success && properties.isEmpty }

    func write(to output: inout ByteWriter, version: Version) throws(EncodeError) {
      output.integer(packetID, .big)
      try Status(reason: reason, properties: properties).write(to: &output, version: version)
    }
  }
}

extension MQTT.PublishAck {
  /// The same fields inside a packet's bytes. It is valid only while those bytes are.
  public struct View {
    @usableFromInline let status: MQTT.Status.View
    /// The packet identifier, which ties an answer to its request. Never 0.
    public let packetID: UInt16

    /// Always `success` before 5.0.
    @inlinable public var reason: MQTT.ReasonCode { status.reason }
    /// The properties, in order and with repeats. Empty before 5.0.
    @inlinable public var properties: MQTT.ViewList<MQTT.Property.View> { status.properties }

    @inlinable
    init(packetID: UInt16) { (self.packetID, status) = (packetID, .implied) }

    init(parsing body: inout MQTT.Parser, type: MQTT.PacketType) throws(DecodeError) {
      packetID = try body.packetID()
      status = try MQTT.Status.View(parsing: &body, type: type)
    }
  }
}
