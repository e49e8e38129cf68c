import WirejigCore

extension MQTT {
  /// Something that the standards ask of a single packet.
  @usableFromInline
  enum Rule {
    case knownType, fixedFlags, direction, remainingLength, shortInteger, minimalInteger
    case wellFormedText, noNull, shortField, packetID, serverPacketID, noPacketID
    case propertyLength, knownProperty
    case protocolName, protocolLevel, connectReserved, willFields, idleWillQoS, idleWillRetain
    case willQoS, noUserName, userName, noPassword, password, passwordNeedsUserName
    case clientID, emptyClientID, namedClient
    case connectAckReserved, noSessionOnFailure
    case publishQoS, duplicateNeedsQoS, plainTopic, plainName, plainResponseTopic, nonEmptyTopic
    case someSubscription, someFilter, someReason, someUnsubscribeReason
    case optionsReserved, requestedQoS, retainHandling
    case multiLevelWildcard, singleLevelWildcard, shareName, shareForm, sharedNoLocal
  }
}

extension MQTT.Rule {
  /// The error's code, what the rule expects, and its clause in 3.1.1 and in 5.0.
  private var row: (code: ErrorCode, expected: String, old: String?, new: String?) {
    switch self {
    case .knownType: (.unknownValue, "a packet type of this version", "§2.2.1", "§2.1.2")
    case .fixedFlags: (.wrongConstant, "the flags of its type", "2.2.2-1", "2.1.3-1")
    case .direction: (.wrongSender, "a packet that this side may send", "§2.2.1", "§2.1.2")
    case .remainingLength: (.lengthMismatch, "fields that fill the packet", "§2.2.3", "§2.1.4")
    case .shortInteger: (.outOfRange, "a variable integer of at most 4 bytes", "§2.2.3", "§1.5.5")
    case .minimalInteger: (.invalidFormat, "an integer in the fewest bytes", "§2.2.3", "1.5.5-1")
    case .wellFormedText: (.invalidUTF8, "UTF-8 text", "1.5.3-1", "1.5.4-1")
    case .noNull: (.invalidFormat, "text without U+0000", "1.5.3-2", "1.5.4-2")
    case .shortField: (.outOfRange, "at most 65535 bytes", "§1.5.3", "§1.5.4")
    case .packetID: (.outOfRange, "a packet identifier of 1 or more", "2.3.1-1", "2.2.1-3")
    case .serverPacketID: (.outOfRange, "a packet identifier of 1 or more", "2.3.1-1", "2.2.1-4")
    case .noPacketID: (.conflictingFields, "no packet identifier at QoS 0", "2.3.1-5", "2.2.1-2")
    case .propertyLength: (.lengthMismatch, "a property length", nil, "2.2.2-1")
    case .knownProperty: (.lengthMismatch, "properties that fill their block", nil, "§2.2.2.2")

    case .protocolName: (.wrongConstant, "the name of this version", "3.1.2-1", "3.1.2-1")
    case .protocolLevel: (.wrongConstant, "the level of this version", "3.1.2-2", "3.1.2-2")
    case .connectReserved: (.wrongConstant, "0 in the reserved flag", "3.1.2-3", "3.1.2-3")
    case .willFields: (.lengthMismatch, "a will", "3.1.2-9", "3.1.2-9")
    case .idleWillQoS: (.conflictingFields, "will QoS 0 without a will", "3.1.2-13", "3.1.2-11")
    case .idleWillRetain: (.conflictingFields, "no retain without a will", "3.1.2-15", "3.1.2-13")
    case .willQoS: (.outOfRange, "QoS 0, 1 or 2", "3.1.2-14", "3.1.2-12")
    case .noUserName: (.lengthMismatch, "no user name", "3.1.2-18", "3.1.2-16")
    case .userName: (.lengthMismatch, "a user name", "3.1.2-19", "3.1.2-17")
    case .noPassword: (.lengthMismatch, "no password", "3.1.2-20", "3.1.2-18")
    case .password: (.lengthMismatch, "a password", "3.1.2-21", "3.1.2-19")
    case .passwordNeedsUserName: (.conflictingFields, "a user name with it", "3.1.2-22", nil)
    case .clientID: (.lengthMismatch, "a client identifier", "3.1.3-3", "3.1.3-3")
    case .emptyClientID: (.conflictingFields, "an identifier or a clean start", "3.1.3-7", nil)
    case .namedClient: (.outOfRange, "a client identifier", nil, nil)

    case .connectAckReserved: (.wrongConstant, "0 in flag bits 1 to 7", "§3.2.2.1", "3.2.2-1")
    case .noSessionOnFailure: (.conflictingFields, "no session on failure", "3.2.2-4", "3.2.2-6")

    case .publishQoS: (.outOfRange, "QoS 0, 1 or 2", "3.3.1-4", "3.3.1-4")
    case .duplicateNeedsQoS: (.conflictingFields, "no DUP flag at QoS 0", "3.3.1-2", "3.3.1-2")
    case .plainTopic: (.invalidTopic, "a topic without wildcards", "3.3.2-2", "3.3.2-2")
    case .plainName: (.invalidTopic, "a topic without wildcards", "4.7.1-1", "4.7.0-1")
    case .plainResponseTopic: (.invalidTopic, "a topic without wildcards", nil, "3.3.2-14")
    case .nonEmptyTopic: (.invalidTopic, "at least one character", "4.7.3-1", "4.7.3-1")

    case .someSubscription: (.missingField, "at least one subscription", "3.8.3-3", "3.8.3-2")
    case .someFilter: (.missingField, "at least one filter", "3.10.3-2", "3.10.3-2")
    case .someReason: (.missingField, "at least one reason code", "§3.9.3", "§3.9.3")
    case .someUnsubscribeReason: (.missingField, "at least one reason code", nil, "§3.11.3")
    case .optionsReserved: (.wrongConstant, "0 in the reserved bits", "3-8.3-4", "3.8.3-5")
    case .requestedQoS: (.outOfRange, "QoS 0, 1 or 2", "3-8.3-4", "§3.8.3.1")
    case .retainHandling: (.outOfRange, "retain handling 0, 1 or 2", nil, "§3.8.3.1")
    case .multiLevelWildcard: (.invalidTopic, "# as the whole last level", "4.7.1-2", "4.7.1-1")
    case .singleLevelWildcard: (.invalidTopic, "+ as a whole level", "4.7.1-3", "4.7.1-2")
    case .shareName: (.invalidTopic, "a name after $share/", nil, "4.8.2-1")
    case .shareForm: (.invalidTopic, "$share/NAME/FILTER", nil, "4.8.2-2")
    case .sharedNoLocal: (.conflictingFields, "no No Local when shared", nil, "3.8.3-4")
    }
  }

  func citation(in version: MQTT.Version) -> String? { version.cite(row.old, row.new) }

  func error(
    at offset: Int, path: String = "", expected: String? = nil, found: String,
    version: MQTT.Version
  ) -> DecodeError {
    DecodeError(
      row.code, at: offset, path: path, expected: expected ?? row.expected, found: found,
      rule: citation(in: version))
  }
}

extension MQTT.Version {
  /// Picks between a clause of 3.1.1 and one of 5.0. MQTT 3.1 numbers no rules.
  func cite(_ old: String?, _ new: String?) -> String? {
    guard self != .v3_1, let clause = self == .v5 ? new : old else { return nil }
    return clause.unicodeScalars.first == "§" ? clause : "MQTT-\(clause)"
  }
}
