extension MQTT {
  /// The outcome that a packet reports, by its number in 5.0.
  ///
  /// The CONNACK return codes of 3.1 and 3.1.1 read as the 5.0 code of the same meaning, so that
  /// one comparison serves all versions.
  public struct ReasonCode: RawRepresentable, Hashable, Sendable {
    /// The number on the wire.
    public let rawValue: UInt8

    /// Takes any number. Encoding refuses one that the packet may not carry.
    @inlinable
    public init(rawValue: UInt8) { self.rawValue = rawValue }

    /// Whether the code is 0x80 or above.
    @inlinable public var isFailure: Bool { rawValue >= 0x80 }

    /// All went well. In DISCONNECT it is a normal end, and in SUBACK it grants QoS 0.
    @inlinable public static var success: Self { Self(rawValue: 0x00) }
    /// The subscription stands, at up to QoS 1.
    @inlinable public static var grantedQoS1: Self { Self(rawValue: 0x01) }
    /// The subscription stands, at up to QoS 2.
    @inlinable public static var grantedQoS2: Self { Self(rawValue: 0x02) }
    /// The client leaves, and wants its will published.
    @inlinable public static var disconnectWithWill: Self { Self(rawValue: 0x04) }
    /// The message was accepted, but nobody subscribes to it.
    @inlinable public static var noMatchingSubscribers: Self { Self(rawValue: 0x10) }
    /// The client was not subscribed to this filter.
    @inlinable public static var noSubscriptionExisted: Self { Self(rawValue: 0x11) }
    /// Authentication needs another step.
    @inlinable public static var continueAuthentication: Self { Self(rawValue: 0x18) }
    /// The client starts to authenticate again.
    @inlinable public static var reauthenticate: Self { Self(rawValue: 0x19) }
    /// No cause is given. It is the one failure that a 3.1.1 SUBACK can report.
    @inlinable public static var unspecifiedError: Self { Self(rawValue: 0x80) }
    /// A packet could not be parsed.
    @inlinable public static var malformedPacket: Self { Self(rawValue: 0x81) }
    /// A packet broke a rule of the protocol.
    @inlinable public static var protocolError: Self { Self(rawValue: 0x82) }
    /// The packet is valid, but this receiver does not accept it.
    @inlinable public static var implementationSpecificError: Self { Self(rawValue: 0x83) }
    /// The server lacks this version. Return code 1 before 5.0.
    @inlinable public static var unsupportedProtocolVersion: Self { Self(rawValue: 0x84) }
    /// The server does not allow this client identifier. Return code 2 before 5.0.
    @inlinable public static var invalidClientID: Self { Self(rawValue: 0x85) }
    /// The login is wrong. Return code 4 before 5.0.
    @inlinable public static var badUserNameOrPassword: Self { Self(rawValue: 0x86) }
    /// The client may not do this. Return code 5 before 5.0.
    @inlinable public static var notAuthorized: Self { Self(rawValue: 0x87) }
    /// The server is not available. Return code 3 before 5.0.
    @inlinable public static var serverUnavailable: Self { Self(rawValue: 0x88) }
    /// The server is busy, so try again later.
    @inlinable public static var serverBusy: Self { Self(rawValue: 0x89) }
    /// The client is banned.
    @inlinable public static var banned: Self { Self(rawValue: 0x8A) }
    /// The server is shutting down.
    @inlinable public static var serverShuttingDown: Self { Self(rawValue: 0x8B) }
    /// The authentication method is unsupported, or not the one in use.
    @inlinable public static var badAuthenticationMethod: Self { Self(rawValue: 0x8C) }
    /// Nothing arrived for one and a half keep-alive intervals.
    @inlinable public static var keepAliveTimeout: Self { Self(rawValue: 0x8D) }
    /// Another connection has the same client identifier.
    @inlinable public static var sessionTakenOver: Self { Self(rawValue: 0x8E) }
    /// The filter is well formed, but not accepted.
    @inlinable public static var invalidTopicFilter: Self { Self(rawValue: 0x8F) }
    /// The topic is well formed, but not accepted.
    @inlinable public static var invalidTopicName: Self { Self(rawValue: 0x90) }
    /// The packet identifier is already in use.
    @inlinable public static var packetIDInUse: Self { Self(rawValue: 0x91) }
    /// No exchange has this packet identifier.
    @inlinable public static var packetIDNotFound: Self { Self(rawValue: 0x92) }
    /// Too many messages are unacknowledged.
    @inlinable public static var receiveMaximumExceeded: Self { Self(rawValue: 0x93) }
    /// The topic alias is 0 or above the maximum.
    @inlinable public static var invalidTopicAlias: Self { Self(rawValue: 0x94) }
    /// A packet is above the maximum size.
    @inlinable public static var packetTooLarge: Self { Self(rawValue: 0x95) }
    /// Messages arrive too fast.
    @inlinable public static var messageRateTooHigh: Self { Self(rawValue: 0x96) }
    /// A quota is used up.
    @inlinable public static var quotaExceeded: Self { Self(rawValue: 0x97) }
    /// An administrator closed the connection.
    @inlinable public static var administrativeAction: Self { Self(rawValue: 0x98) }
    /// The payload does not match its format indicator.
    @inlinable public static var invalidPayloadFormat: Self { Self(rawValue: 0x99) }
    /// The server keeps no retained messages.
    @inlinable public static var retainNotSupported: Self { Self(rawValue: 0x9A) }
    /// The QoS is above the server's maximum.
    @inlinable public static var qosNotSupported: Self { Self(rawValue: 0x9B) }
    /// The client should use another server for now.
    @inlinable public static var useAnotherServer: Self { Self(rawValue: 0x9C) }
    /// The client should use another server for good.
    @inlinable public static var serverMoved: Self { Self(rawValue: 0x9D) }
    /// The server has no shared subscriptions.
    @inlinable public static var sharedSubscriptionsNotSupported: Self { Self(rawValue: 0x9E) }
    /// Connections arrive too fast.
    @inlinable public static var connectionRateExceeded: Self { Self(rawValue: 0x9F) }
    /// The connection has lasted as long as it may.
    @inlinable public static var maximumConnectTime: Self { Self(rawValue: 0xA0) }
    /// The server has no subscription identifiers.
    @inlinable public static var subscriptionIDsNotSupported: Self { Self(rawValue: 0xA1) }
    /// The server allows no wildcards in filters.
    @inlinable public static var wildcardSubscriptionsNotSupported: Self { Self(rawValue: 0xA2) }
  }
}
