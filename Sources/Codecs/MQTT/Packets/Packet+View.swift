import WirejigCore

extension MQTT.Packet {
  /// A checked packet that points into its bytes. It is valid only while those bytes are.
  ///
  /// ```swift
  /// let view = try MQTT.Packet.View(decoding: buffer, version: .v3_1_1)
  /// if case .publish(let message) = view, message.topic == "plant/7" { use(message.payload) }
  /// ```
  public enum View: WireView {
    case connect(MQTT.Connect.View)
    case connectAck(MQTT.ConnectAck.View)
    case publish(MQTT.Publish.View)
    case publishAck(MQTT.PublishAck.View)
    case publishReceived(MQTT.PublishAck.View)
    case publishRelease(MQTT.PublishAck.View)
    case publishComplete(MQTT.PublishAck.View)
    case subscribe(MQTT.Subscribe.View)
    case subscribeAck(MQTT.SubscriptionAck.View)
    case unsubscribe(MQTT.Unsubscribe.View)
    case unsubscribeAck(MQTT.SubscriptionAck.View)
    case pingRequest
    case pingResponse
    case disconnect(MQTT.Status.View)
    case auth(MQTT.Status.View)

    /// Reads and checks the packet at the cursor, and leaves the cursor after it.
    @inlinable @inline(__always)
    public init(parsing input: inout ByteReader, version: MQTT.Version) throws(DecodeError) {
      try self.init(parsing: &input, version: version, from: nil)
    }

    /// Checks one whole packet, and also applies the rules for what `sender` may send.
    @inlinable @inline(__always)
    public init(
      decoding bytes: UnsafeRawBufferPointer, version: MQTT.Version, from sender: MQTT.Sender?
    ) throws(DecodeError) {
      var input = ByteReader(bytes)
      try self.init(parsing: &input, version: version, from: sender)
      try input.expectEnd()
    }

    /// The kind of packet.
    @inlinable
    public var type: MQTT.PacketType {
      switch self {
      case .connect: .connect
      case .connectAck: .connectAck
      case .publish: .publish
      case .publishAck: .publishAck
      case .publishReceived: .publishReceived
      case .publishRelease: .publishRelease
      case .publishComplete: .publishComplete
      case .subscribe: .subscribe
      case .subscribeAck: .subscribeAck
      case .unsubscribe: .unsubscribe
      case .unsubscribeAck: .unsubscribeAck
      case .pingRequest: .pingRequest
      case .pingResponse: .pingResponse
      case .disconnect: .disconnect
      case .auth: .auth
      }
    }

    /// The packet identifier, if this packet has one.
    @inlinable
    public var packetID: UInt16? {
      switch self {
      case .publish(let view): view.packetID
      case .publishAck(let view), .publishReceived(let view), .publishRelease(let view),
        .publishComplete(let view):
        view.packetID
      case .subscribe(let view): view.packetID
      case .unsubscribe(let view): view.packetID
      case .subscribeAck(let view), .unsubscribeAck(let view): view.packetID
      case .connect, .connectAck, .pingRequest, .pingResponse, .disconnect, .auth: nil
      }
    }
  }
}
