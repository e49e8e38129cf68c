import WirejigCore

extension MQTT.Packet {
  /// A checked packet that points into its bytes. It is valid only while those bytes are.
  ///
  /// ```swift
  /// let view = try MQTT.Packet.View(decoding: buffer, version: .v3_1_1)
  /// if case .publish(let message) = view, message.topic == "plant/7" { use(message.payload) }
  /// ```
  public enum View: WireView {
    /// CONNECT, a client's first packet.
    case connect(MQTT.Connect.View)
    /// CONNACK, which answers CONNECT.
    case connectAck(MQTT.ConnectAck.View)
    /// PUBLISH, an application's message.
    case publish(MQTT.Publish.View)
    /// PUBACK, which answers a PUBLISH of QoS 1.
    case publishAck(MQTT.PublishAck.View)
    /// PUBREC, which answers a PUBLISH of QoS 2.
    case publishReceived(MQTT.PublishAck.View)
    /// PUBREL, which answers PUBREC.
    case publishRelease(MQTT.PublishAck.View)
    /// PUBCOMP, which answers PUBREL.
    case publishComplete(MQTT.PublishAck.View)
    /// SUBSCRIBE, which asks for messages.
    case subscribe(MQTT.Subscribe.View)
    /// SUBACK, which answers SUBSCRIBE.
    case subscribeAck(MQTT.SubscriptionAck.View)
    /// UNSUBSCRIBE, which ends subscriptions.
    case unsubscribe(MQTT.Unsubscribe.View)
    /// UNSUBACK, which answers UNSUBSCRIBE.
    case unsubscribeAck(MQTT.SubscriptionAck.View)
    /// PINGREQ, which keeps a silent connection alive.
    case pingRequest
    /// PINGRESP, which answers PINGREQ.
    case pingResponse
    /// DISCONNECT, the last packet from its side.
    case disconnect(MQTT.Status.View)
    /// AUTH, a step of extended authentication, in 5.0 only.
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
