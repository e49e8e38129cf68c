import WirejigCore

extension MQTT {
  /// PUBLISH: an application's message.
  public struct Publish: Sendable, Hashable {
    /// It may be empty only in 5.0, beside a topic alias.
    public var topic: String
    /// The application's bytes.
    public var payload: [UInt8]
    /// How hard the two sides try to deliver the message.
    public var qos: QoS
    /// Present exactly when `qos` is above 0, and never 0.
    public var packetID: UInt16?
    /// Whether the server keeps the message for later subscribers, or had kept it.
    public var isRetained: Bool
    /// Whether the packet may have been sent before.
    public var isDuplicate: Bool
    /// The properties, in order and with repeats. Empty before 5.0.
    public var properties: [Property]

    /// Takes the fields as they are. Encoding checks them.
    public init(
      topic: String, payload: [UInt8] = [], qos: QoS = .atMostOnce, packetID: UInt16? = nil,
      isRetained: Bool = false, isDuplicate: Bool = false, properties: [Property] = []
    ) {
      self.topic = topic
      self.payload = payload
      self.qos = qos
      self.packetID = packetID
      self.isRetained = isRetained
      self.isDuplicate = isDuplicate
      self.properties = properties
    }

    /// Copies a view, so that the value can outlive the bytes.
    public init(_ view: View) {
      self.init(
        topic: String(view.topic), payload: Array(view.payload), qos: view.qos,
        packetID: view.packetID, isRetained: view.isRetained, isDuplicate: view.isDuplicate,
        properties: view.properties.copied)
    }

    private var firstByte: UInt8 {
      PacketType.publish.firstByte | (isDuplicate ? 0x08 : 0) | qos.rawValue &<< 1
        | (isRetained ? 0x01 : 0)
    }

    @inline(never)
    func write(to output: inout ByteWriter, version: Version) throws(EncodeError) {
      guard (packetID == nil) == (qos == .atMostOnce) else { throw packetIDError(version) }
      output.byte(firstByte)
      let length = try output.openLength(atLeast: 2 &+ topic.utf8.count &+ payload.count)
      try output.prefixed(topic, "topic", version: version)
      if let packetID { output.integer(packetID, .big) }
      try output.properties(properties, version: version)
      output.bytes(payload)
      try output.close(length)
    }

    /// Writes a packet that is sure to be valid and is below 16 KiB, as most are.
    /// - Parameter room: Gives the buffer for a packet of some size.
    /// - Returns: The size; or nil, with nothing written, for any other packet or too little room.
    @inline(__always)
    func writeIfPlain(version: Version, room: (Int) -> UnsafeMutableRawBufferPointer) -> Int? {
      let id = packetID ?? 0
      guard properties.isEmpty, qos == .atMostOnce ? packetID == nil && !isDuplicate : id != 0
      else { return nil }
      return topic.utf8.withContiguousStorageIfAvailable { utf8 -> Int? in
        let topic = UnsafeRawBufferPointer(utf8)
        let length =
          2 &+ topic.count &+ (id == 0 ? 0 : 2) &+ (version == .v5 ? 1 : 0) &+ payload.count
        guard !topic.isEmpty, (0..<0x4000).contains(length),
          topic.isPlainASCII(allowingWildcards: false)
        else { return nil }
        let size = length &+ (length < 0x80 ? 2 : 3)
        let fits = ByteWriter.fill(room(size), exactly: size) { output in
          output.byte(firstByte)
          if length < 0x80 {
            output.byte(UInt8(truncatingIfNeeded: length))
          } else {
            output.byte(UInt8(truncatingIfNeeded: length | 0x80))
            output.byte(UInt8(truncatingIfNeeded: length &>> 7))
          }
          output.integer(UInt16(truncatingIfNeeded: topic.count), .big)
          output.fewBytes(topic)
          if id != 0 { output.integer(id, .big) }
          if version == .v5 { output.byte(0) }
          output.bytes(payload)
        }
        return fits ? size : nil
      } ?? nil
    }

    @inline(never)
    private func packetIDError(_ version: Version) -> EncodeError {
      guard let packetID else {
        return EncodeError(
          .missingField, path: "packetID", expected: "a packet identifier above QoS 0",
          found: "none", rule: Rule.packetID.citation(in: version))
      }
      return EncodeError(
        Rule.noPacketID.error(at: 0, path: "packetID", found: "\(packetID)", version: version))
    }
  }
}

extension MQTT.Publish {
  /// The same fields inside a packet's bytes. It is valid only while those bytes are.
  public struct View {
    /// It may be empty only in 5.0, beside a topic alias.
    public let topic: WireText
    /// The application's bytes.
    public let payload: UnsafeRawBufferPointer
    @usableFromInline let propertyBytes: UnsafeRawBufferPointer
    @usableFromInline let packetIDOrZero: UInt16
    @usableFromInline let flags: UInt8

    /// How hard the two sides try to deliver the message.
    @inlinable public var qos: MQTT.QoS { MQTT.QoS(checked: flags &>> 1) }
    /// Present exactly when `qos` is above 0, and never 0.
    @inlinable public var packetID: UInt16? { packetIDOrZero == 0 ? nil : packetIDOrZero }
    /// Whether the server keeps the message for later subscribers, or had kept it.
    @inlinable public var isRetained: Bool { flags & 0x01 != 0 }
    /// Whether the packet may have been sent before.
    @inlinable public var isDuplicate: Bool { flags & 0x08 != 0 }

    /// The properties, in order and with repeats. Empty before 5.0.
    @inlinable
    public var properties: MQTT.ViewList<MQTT.Property.View> { .init(properties: propertyBytes) }

    @inlinable
    init(
      topic: WireText, payload: UnsafeRawBufferPointer, propertyBytes: UnsafeRawBufferPointer,
      packetIDOrZero: UInt16, flags: UInt8
    ) {
      (self.topic, self.payload, self.propertyBytes) = (topic, payload, propertyBytes)
      (self.packetIDOrZero, self.flags) = (packetIDOrZero, flags)
    }

    init(parsing body: inout MQTT.Parser, flags: UInt8) throws(DecodeError) {
      let start = body.input.offset
      self.flags = flags
      do { topic = try body.topicName(.plainTopic) } catch { throw error.within("topic") }
      packetIDOrZero = flags & 0x06 == 0 ? 0 : try body.packetID()
      let properties = try body.properties(in: .publish)
      guard !topic.isEmpty || properties.present.contains(.topicAlias) else {
        throw body.broken(.nonEmptyTopic, "topic", found: "none", at: start)
      }
      propertyBytes = properties.bytes
      payload = body.input.rest()
    }
  }
}
