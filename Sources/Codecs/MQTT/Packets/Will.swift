import WirejigCore

extension MQTT {
  /// The message that a server publishes for a client whose connection breaks.
  public struct Will: Sendable, Hashable {
    /// The topic name, which has no wildcards.
    public var topic: String
    /// The application's bytes.
    public var payload: [UInt8]
    /// How hard the two sides try to deliver the message.
    public var qos: QoS
    /// Whether the server keeps the message for later subscribers.
    public var isRetained: Bool
    /// The properties, in order and with repeats. Empty before 5.0.
    public var properties: [Property]

    /// Takes the fields as they are. Encoding checks them.
    public init(
      topic: String, payload: [UInt8] = [], qos: QoS = .atMostOnce, isRetained: Bool = false,
      properties: [Property] = []
    ) {
      self.topic = topic
      self.payload = payload
      self.qos = qos
      self.isRetained = isRetained
      self.properties = properties
    }

    /// Copies a view, so that the value can outlive the bytes.
    public init(_ view: View) {
      self.init(
        topic: String(view.topic), payload: Array(view.payload), qos: view.qos,
        isRetained: view.isRetained, properties: view.properties.copied)
    }

    var flags: ConnectFlags {
      ConnectFlags(rawValue: qos.rawValue << 3).union(isRetained ? [.will, .willRetain] : .will)
    }

    func write(to output: inout ByteWriter, version: Version) throws(EncodeError) {
      try output.properties(properties, version: version)
      try output.prefixed(topic, "topic", version: version)
      try output.prefixed(payload, "payload", version: version)
    }
  }
}

extension MQTT.Will {
  /// The same fields inside a packet's bytes. It is valid only while those bytes are.
  public struct View {
    /// The topic name, which has no wildcards.
    public let topic: WireText
    /// The application's bytes.
    public let payload: UnsafeRawBufferPointer
    @usableFromInline let propertyBytes: UnsafeRawBufferPointer
    /// How hard the two sides try to deliver the message.
    public let qos: MQTT.QoS
    /// Whether the server keeps the message for later subscribers.
    public let isRetained: Bool

    /// The properties, in order and with repeats. Empty before 5.0.
    @inlinable
    public var properties: MQTT.ViewList<MQTT.Property.View> { .init(properties: propertyBytes) }

    init(parsing body: inout MQTT.Parser, flags: MQTT.ConnectFlags) throws(DecodeError) {
      guard !body.input.isAtEnd else { throw body.broken(.willFields, found: "nothing") }
      qos = MQTT.QoS(checked: flags.willQoS)
      isRetained = flags.contains(.willRetain)
      propertyBytes = try body.properties(in: .will).bytes
      let start = body.input.offset
      do { topic = try body.topicName(.plainName) } catch { throw error.within("topic") }
      guard !topic.isEmpty else {
        throw body.broken(.nonEmptyTopic, "topic", found: "none", at: start)
      }
      do { payload = try body.input.prefixedBytes() } catch { throw error.within("payload") }
    }

    /// Reads again a will that has been checked.
    init(checked input: inout ByteReader, flags: MQTT.ConnectFlags, version: MQTT.Version)
      throws(DecodeError)
    {
      qos = MQTT.QoS(checked: flags.willQoS)
      isRetained = flags.contains(.willRetain)
      propertyBytes = try input.bytes(
        count: version == .v5 ? try input.variableInteger(version: version) : 0)
      topic = try input.checkedText()
      payload = try input.prefixedBytes()
    }
  }
}
