import WirejigCore

extension MQTT {
  /// One control packet, of any version, that owns its contents. The fifteen cases take up all
  /// type numbers, so there will be no more.
  ///
  /// ```swift
  /// let packet = try MQTT.Packet(decoding: data, version: .v5, from: .server)
  /// if case .publish(let message) = packet { print(message.topic) }
  /// ```
  public enum Packet: BinaryMessage, Hashable {
    /// The versions of MQTT.
    public typealias Version = MQTT.Version

    // Boxed, as it is sent once and would triple the size of every packet.
    /// CONNECT, a client's first packet.
    indirect case connect(Connect)
    /// CONNACK, which answers CONNECT.
    case connectAck(ConnectAck)
    /// PUBLISH, an application's message.
    case publish(Publish)
    /// PUBACK, which answers a PUBLISH of QoS 1.
    case publishAck(PublishAck)
    /// PUBREC, which answers a PUBLISH of QoS 2.
    case publishReceived(PublishAck)
    /// PUBREL, which answers PUBREC.
    case publishRelease(PublishAck)
    /// PUBCOMP, which answers PUBREL.
    case publishComplete(PublishAck)
    /// SUBSCRIBE, which asks for messages.
    case subscribe(Subscribe)
    /// SUBACK, which answers SUBSCRIBE.
    case subscribeAck(SubscriptionAck)
    /// UNSUBSCRIBE, which ends subscriptions.
    case unsubscribe(Unsubscribe)
    /// UNSUBACK, which answers UNSUBSCRIBE.
    case unsubscribeAck(SubscriptionAck)
    /// PINGREQ, which keeps a silent connection alive.
    case pingRequest
    /// PINGRESP, which answers PINGREQ.
    case pingResponse
    /// DISCONNECT, the last packet from its side.
    case disconnect(Status)
    /// A step of extended authentication, in 5.0 only.
    case auth(Status)

    /// Copies a view, so that the value can outlive the bytes.
    public init(_ view: View) {
      switch view {
      case .connect(let view): self = .connect(Connect(view))
      case .connectAck(let view): self = .connectAck(ConnectAck(view))
      case .publish(let view): self = .publish(Publish(view))
      case .publishAck(let view): self = .publishAck(PublishAck(view))
      case .publishReceived(let view): self = .publishReceived(PublishAck(view))
      case .publishRelease(let view): self = .publishRelease(PublishAck(view))
      case .publishComplete(let view): self = .publishComplete(PublishAck(view))
      case .subscribe(let view): self = .subscribe(Subscribe(view))
      case .subscribeAck(let view): self = .subscribeAck(SubscriptionAck(view))
      case .unsubscribe(let view): self = .unsubscribe(Unsubscribe(view))
      case .unsubscribeAck(let view): self = .unsubscribeAck(SubscriptionAck(view))
      case .pingRequest: self = .pingRequest
      case .pingResponse: self = .pingResponse
      case .disconnect(let view): self = .disconnect(Status(view))
      case .auth(let view): self = .auth(Status(view))
      }
    }

    /// Reads one whole packet, and also applies the rules for what `sender` may send.
    @inlinable
    public init(decoding bytes: some Collection<UInt8>, version: Version, from sender: Sender?)
      throws(DecodeError)
    {
      self = try bytes.withRawBytes { buffer throws(DecodeError) in
        Self(try View(decoding: buffer, version: version, from: sender))
      }
    }

    /// The kind of packet.
    @inlinable
    public var type: PacketType {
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
  }
}
