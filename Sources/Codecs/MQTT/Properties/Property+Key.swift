extension MQTT.Property {
  /// Names a property together with the type of its value.
  public struct Key<Value>: Sendable {
    /// The property's number on the wire.
    public let id: ID

    @inlinable
    init(_ number: UInt8) { id = ID(rawValue: number) }
  }
}

extension MQTT.Property.Key where Value == Bool {
  /// Whether the client wants reason strings and user properties on failures.
  @inlinable public static var requestProblemInformation: Self { Self(0x17) }
  /// Whether the client wants response information.
  @inlinable public static var requestResponseInformation: Self { Self(0x19) }
  /// Whether the server keeps retained messages.
  @inlinable public static var retainAvailable: Self { Self(0x25) }
  /// Whether the server allows wildcards in filters.
  @inlinable public static var wildcardSubscriptionAvailable: Self { Self(0x28) }
  /// Whether the server has subscription identifiers.
  @inlinable public static var subscriptionIDAvailable: Self { Self(0x29) }
  /// Whether the server has shared subscriptions.
  @inlinable public static var sharedSubscriptionAvailable: Self { Self(0x2A) }
}

extension MQTT.Property.Key where Value == UInt8 {
  /// 0 for bytes, 1 for UTF-8 text.
  @inlinable public static var payloadFormat: Self { Self(0x01) }
  /// The highest QoS that the server accepts, 0 or 1. Absent means 2.
  @inlinable public static var maximumQoS: Self { Self(0x24) }
}

extension MQTT.Property.Key where Value == UInt16 {
  /// The keep-alive interval, in seconds, that replaces the client's.
  @inlinable public static var serverKeepAlive: Self { Self(0x13) }
  /// How many messages may be unacknowledged at once. Not 0.
  @inlinable public static var receiveMaximum: Self { Self(0x21) }
  /// The highest topic alias that the sender accepts.
  @inlinable public static var topicAliasMaximum: Self { Self(0x22) }
  /// A number that stands for the topic on this connection. Not 0.
  @inlinable public static var topicAlias: Self { Self(0x23) }
}

extension MQTT.Property.Key where Value == UInt32 {
  /// How many seconds the message is worth delivering.
  @inlinable public static var messageExpiryInterval: Self { Self(0x02) }
  /// Names a subscription, from 1 to 268,435,455. A server's PUBLISH may carry several.
  @inlinable public static var subscriptionID: Self { Self(0x0B) }
  /// How many seconds the session outlives the connection.
  @inlinable public static var sessionExpiryInterval: Self { Self(0x11) }
  /// How many seconds the server waits before it publishes the will.
  @inlinable public static var willDelayInterval: Self { Self(0x18) }
  /// The largest packet, in bytes, that the sender accepts. Not 0.
  @inlinable public static var maximumPacketSize: Self { Self(0x27) }
}

extension MQTT.Property.Key where Value == String {
  /// What the payload is, such as a media type.
  @inlinable public static var contentType: Self { Self(0x03) }
  /// The topic on which to answer.
  @inlinable public static var responseTopic: Self { Self(0x08) }
  /// The identifier that the server chose for a client that gave none.
  @inlinable public static var assignedClientID: Self { Self(0x12) }
  /// The name of the method of extended authentication.
  @inlinable public static var authenticationMethod: Self { Self(0x15) }
  /// What the client should build response topics from.
  @inlinable public static var responseInformation: Self { Self(0x1A) }
  /// Another server to use.
  @inlinable public static var serverReference: Self { Self(0x1C) }
  /// The reason in words, for people.
  @inlinable public static var reasonString: Self { Self(0x1F) }
}

extension MQTT.Property.Key where Value == [UInt8] {
  /// Ties an answer to its request.
  @inlinable public static var correlationData: Self { Self(0x09) }
  /// Data whose meaning the authentication method sets.
  @inlinable public static var authenticationData: Self { Self(0x16) }
}
