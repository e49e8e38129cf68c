import WirejigCore

extension MQTT.Property {
  /// The number of a property on the wire. Each ``Key`` has one.
  public struct ID: RawRepresentable, Hashable, Sendable, CustomStringConvertible {
    /// The number on the wire.
    public let rawValue: UInt8

    /// Takes any number, known or not.
    @inlinable
    public init(rawValue: UInt8) { self.rawValue = rawValue }

    /// The name of the key, or the number in hex if there is none.
    public var description: String {
      switch rawValue {
      case 0x01: "payloadFormat"
      case 0x02: "messageExpiryInterval"
      case 0x03: "contentType"
      case 0x08: "responseTopic"
      case 0x09: "correlationData"
      case 0x0B: "subscriptionID"
      case 0x11: "sessionExpiryInterval"
      case 0x12: "assignedClientID"
      case 0x13: "serverKeepAlive"
      case 0x15: "authenticationMethod"
      case 0x16: "authenticationData"
      case 0x17: "requestProblemInformation"
      case 0x18: "willDelayInterval"
      case 0x19: "requestResponseInformation"
      case 0x1A: "responseInformation"
      case 0x1C: "serverReference"
      case 0x1F: "reasonString"
      case 0x21: "receiveMaximum"
      case 0x22: "topicAliasMaximum"
      case 0x23: "topicAlias"
      case 0x24: "maximumQoS"
      case 0x25: "retainAvailable"
      case 0x26: "userProperty"
      case 0x27: "maximumPacketSize"
      case 0x28: "wildcardSubscriptionAvailable"
      case 0x29: "subscriptionIDAvailable"
      case 0x2A: "sharedSubscriptionAvailable"
      default: Wording.hex(rawValue)
      }
    }

    /// The type of the value and the blocks that may hold it, or nil for an unknown property.
    @inlinable @inline(__always)
    var definition: (type: DataType, blocks: MQTT.PropertyBlocks)? {
      switch rawValue {
      case 0x01: (.byte, .publish | .will)
      case 0x02: (.fourBytes, .publish | .will)
      case 0x03: (.text, .publish | .will)
      case 0x08: (.text, .publish | .will)
      case 0x09: (.binary, .publish | .will)
      case 0x0B: (.variable, .publish | .subscribe)
      case 0x11: (.fourBytes, .connect | .connectAck | .disconnect)
      case 0x12: (.text, .connectAck)
      case 0x13: (.twoBytes, .connectAck)
      case 0x15: (.text, .connect | .connectAck | .auth)
      case 0x16: (.binary, .connect | .connectAck | .auth)
      case 0x17: (.flag, .connect)
      case 0x18: (.fourBytes, .will)
      case 0x19: (.flag, .connect)
      case 0x1A: (.text, .connectAck)
      case 0x1C: (.text, .connectAck | .disconnect)
      case 0x1F: (.text, .connectAck | .acks | .disconnect | .auth)
      case 0x21: (.twoBytes, .connect | .connectAck)
      case 0x22: (.twoBytes, .connect | .connectAck)
      case 0x23: (.twoBytes, .publish)
      case 0x24: (.flag, .connectAck)
      case 0x25: (.flag, .connectAck)
      case 0x26: (.pair, .all)
      case 0x27: (.fourBytes, .connect | .connectAck)
      case 0x28: (.flag, .connectAck)
      case 0x29: (.flag, .connectAck)
      case 0x2A: (.flag, .connectAck)
      default: nil
      }
    }

    @inlinable static var userProperty: Self { Self(rawValue: 0x26) }
  }

  /// How a property's value is written.
  @usableFromInline
  enum DataType {
    case flag, byte, twoBytes, fourBytes, variable, text, binary, pair
  }
}
