extension MQTT {
  /// The kind of a packet, by the number in its first four bits. All fifteen numbers are taken.
  public enum PacketType: UInt8, Sendable, CaseIterable, CustomStringConvertible {
    /// CONNECT, a client's first packet.
    case connect = 1
    /// CONNACK, which answers CONNECT.
    case connectAck
    /// PUBLISH, an application's message.
    case publish
    /// PUBACK, which answers a PUBLISH of QoS 1.
    case publishAck
    /// PUBREC, which answers a PUBLISH of QoS 2.
    case publishReceived
    /// PUBREL, which answers PUBREC.
    case publishRelease
    /// PUBCOMP, which answers PUBREL.
    case publishComplete
    /// SUBSCRIBE, which asks for messages.
    case subscribe
    /// SUBACK, which answers SUBSCRIBE.
    case subscribeAck
    /// UNSUBSCRIBE, which ends subscriptions.
    case unsubscribe
    /// UNSUBACK, which answers UNSUBSCRIBE.
    case unsubscribeAck
    /// PINGREQ, which keeps a silent connection alive.
    case pingRequest
    /// PINGRESP, which answers PINGREQ.
    case pingResponse
    /// DISCONNECT, the last packet from its side.
    case disconnect
    /// AUTH, a step of extended authentication, in 5.0 only.
    case auth

    /// The type in a packet's first byte, or nil for the forbidden 0.
    package init?(firstByte: UInt8) { self.init(rawValue: firstByte &>> 4) }

    /// With the flags that the type always has.
    @inlinable @inline(__always)
    var firstByte: UInt8 { rawValue &<< 4 | fixedFlags }

    /// The standard's name, such as `PUBREL`.
    public var description: String { names.standard }

    /// The name of the case, which opens the path of an error.
    package var name: String { names.swift }

    private var names: (swift: String, standard: String) {
      switch self {
      case .connect: ("connect", "CONNECT")
      case .connectAck: ("connectAck", "CONNACK")
      case .publish: ("publish", "PUBLISH")
      case .publishAck: ("publishAck", "PUBACK")
      case .publishReceived: ("publishReceived", "PUBREC")
      case .publishRelease: ("publishRelease", "PUBREL")
      case .publishComplete: ("publishComplete", "PUBCOMP")
      case .subscribe: ("subscribe", "SUBSCRIBE")
      case .subscribeAck: ("subscribeAck", "SUBACK")
      case .unsubscribe: ("unsubscribe", "UNSUBSCRIBE")
      case .unsubscribeAck: ("unsubscribeAck", "UNSUBACK")
      case .pingRequest: ("pingRequest", "PINGREQ")
      case .pingResponse: ("pingResponse", "PINGRESP")
      case .disconnect: ("disconnect", "DISCONNECT")
      case .auth: ("auth", "AUTH")
      }
    }

    /// The low four bits of the first byte, for every type but PUBLISH.
    @inlinable @inline(__always)
    var fixedFlags: UInt8 {
      switch self {
      case .publishRelease, .subscribe, .unsubscribe: 2
      default: 0
      }
    }

    /// The one side that may send this type, or nil if both may.
    @inlinable @inline(__always)
    package func onlySender(in version: Version) -> Sender? {
      switch self {
      case .connect, .subscribe, .unsubscribe, .pingRequest: .client
      case .connectAck, .subscribeAck, .unsubscribeAck, .pingResponse: .server
      case .disconnect: version == .v5 ? nil : .client
      default: nil
      }
    }
  }
}
