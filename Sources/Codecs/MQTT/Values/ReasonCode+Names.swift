import WirejigCore

extension MQTT.ReasonCode: CustomStringConvertible {
  /// The name of the static member, or the number in hex if there is none.
  public var description: String {
    switch self {
    case .success: "success"
    case .grantedQoS1: "grantedQoS1"
    case .grantedQoS2: "grantedQoS2"
    case .disconnectWithWill: "disconnectWithWill"
    case .noMatchingSubscribers: "noMatchingSubscribers"
    case .noSubscriptionExisted: "noSubscriptionExisted"
    case .continueAuthentication: "continueAuthentication"
    case .reauthenticate: "reauthenticate"
    case .unspecifiedError: "unspecifiedError"
    case .malformedPacket: "malformedPacket"
    case .protocolError: "protocolError"
    case .implementationSpecificError: "implementationSpecificError"
    case .unsupportedProtocolVersion: "unsupportedProtocolVersion"
    case .invalidClientID: "invalidClientID"
    case .badUserNameOrPassword: "badUserNameOrPassword"
    case .notAuthorized: "notAuthorized"
    case .serverUnavailable: "serverUnavailable"
    case .serverBusy: "serverBusy"
    case .banned: "banned"
    case .serverShuttingDown: "serverShuttingDown"
    case .badAuthenticationMethod: "badAuthenticationMethod"
    case .keepAliveTimeout: "keepAliveTimeout"
    case .sessionTakenOver: "sessionTakenOver"
    case .invalidTopicFilter: "invalidTopicFilter"
    case .invalidTopicName: "invalidTopicName"
    case .packetIDInUse: "packetIDInUse"
    case .packetIDNotFound: "packetIDNotFound"
    case .receiveMaximumExceeded: "receiveMaximumExceeded"
    case .invalidTopicAlias: "invalidTopicAlias"
    case .packetTooLarge: "packetTooLarge"
    case .messageRateTooHigh: "messageRateTooHigh"
    case .quotaExceeded: "quotaExceeded"
    case .administrativeAction: "administrativeAction"
    case .invalidPayloadFormat: "invalidPayloadFormat"
    case .retainNotSupported: "retainNotSupported"
    case .qosNotSupported: "qosNotSupported"
    case .useAnotherServer: "useAnotherServer"
    case .serverMoved: "serverMoved"
    case .sharedSubscriptionsNotSupported: "sharedSubscriptionsNotSupported"
    case .connectionRateExceeded: "connectionRateExceeded"
    case .maximumConnectTime: "maximumConnectTime"
    case .subscriptionIDsNotSupported: "subscriptionIDsNotSupported"
    case .wildcardSubscriptionsNotSupported: "wildcardSubscriptionsNotSupported"
    default: Wording.hex(rawValue)
    }
  }
}
