import Testing
import WirejigMQTT
import WirejigTestSupport

/// A packet, spelled for `framed`, that breaks one rule, with its clause in 3.1.1 and in 5.0.
struct Breach: CustomTestStringConvertible {
  let text: String
  let path: String
  let code: ErrorCode
  let rules: [MQTT.Version: String]
  let sender: MQTT.Sender?

  init(
    _ text: String, _ path: String, _ code: ErrorCode, _ old: String?, _ new: String?,
    from sender: MQTT.Sender? = nil
  ) {
    self.text = text
    self.path = path
    self.code = code
    self.sender = sender
    rules = [.v3_1_1: old, .v5: new].compactMapValues { clause in
      clause.map { $0.hasPrefix("§") ? $0 : "MQTT-\($0)" }
    }
  }

  var testDescription: String { text }
}

struct RuleTests {
  static let header: [Breach] = [
    .init("00", "type", .unknownValue, "§2.2.1", "§2.1.2"),
    .init("f0", "auth", .notInVersion, "§2.2.1", nil),
    .init("c1", "pingRequest.flags", .wrongConstant, "2.2.2-1", "2.1.3-1"),
    .init("c0 00", "pingRequest", .lengthMismatch, "§2.2.3", "§2.1.4"),
    .init("c0", "pingRequest", .wrongSender, "§2.2.1", "§2.1.2", from: .server),
    .init("d0", "pingResponse", .wrongSender, "§2.2.1", "§2.1.2", from: .client),
    .init("e0", "disconnect", .wrongSender, "§2.2.1", nil, from: .server),
    .init("e0 00", "disconnect", .lengthMismatch, "§2.2.3", nil),
    .init("40 0000", "publishAck.packetID", .outOfRange, "2.3.1-1", "2.2.1-3"),
    .init("40 0001 00", "publishAck", .lengthMismatch, "§2.2.3", nil),
    .init("40 0001 00 00 00", "publishAck", .lengthMismatch, "§2.2.3", "§2.1.4"),
    .init("50 00", "publishReceived.packetID", .lengthMismatch, "§2.2.3", "§2.1.4"),
  ]

  static let connect: [Breach] = [
    .init("10 000158 05", "connect.protocolName", .wrongConstant, "3.1.2-1", "3.1.2-1"),
    .init("10 00044d515454 06", "connect.protocolLevel", .wrongConstant, "3.1.2-2", "3.1.2-2"),
    .init("10 00044d515454 85", "connect.protocolLevel", .wrongConstant, "3.1.2-2", "3.1.2-2"),
    .init("10 N 03 003c P 000161", "connect.flags", .wrongConstant, "3.1.2-3", "3.1.2-3"),
    .init("10 N 06 003c P 000161", "connect.will", .lengthMismatch, "3.1.2-9", "3.1.2-9"),
    .init("10 N 0a 003c P 000161", "connect.flags", .conflictingFields, "3.1.2-13", "3.1.2-11"),
    .init("10 N 22 003c P 000161", "connect.flags", .conflictingFields, "3.1.2-15", "3.1.2-13"),
    .init("10 N 1e 003c P 000161", "connect.will.qos", .outOfRange, "3.1.2-14", "3.1.2-12"),
    .init("10 N 02 003c P 000161 0000", "connect", .lengthMismatch, "3.1.2-18", "3.1.2-16"),
    .init("10 N 82 003c P 000161", "connect.userName", .lengthMismatch, "3.1.2-19", "3.1.2-17"),
    .init("10 N 82 003c P 0000 0000 0000", "connect", .lengthMismatch, "3.1.2-20", "3.1.2-18"),
    .init("10 N c2 003c P 0000 0000", "connect.password", .lengthMismatch, "3.1.2-21", "3.1.2-19"),
    .init("10 N 42 003c P 0000 0000", "connect.password", .conflictingFields, "3.1.2-22", nil),
    .init("10 N 02 003c P", "connect.clientID", .lengthMismatch, "3.1.3-3", "3.1.3-3"),
    .init("10 N 00 003c P 0000", "connect.clientID", .conflictingFields, "3.1.3-7", nil),
    .init(
      "10 N 06 003c P 0000 P 000123 0000", "connect.will.topic", .invalidTopic, "4.7.1-1", "4.7.0-1"
    ),
    .init(
      "10 N 06 003c P 0000 P 0000 0000", "connect.will.topic", .invalidTopic, "4.7.3-1", "4.7.3-1"),
    .init("20 02 00 P", "connectAck.flags", .wrongConstant, "§3.2.2.1", "3.2.2-1"),
    .init("20 01 05", "connectAck.isSessionPresent", .conflictingFields, "3.2.2-4", nil),
    .init("20 01 87 00", "connectAck.isSessionPresent", .conflictingFields, nil, "3.2.2-6"),
    .init("20 00 06 P", "connectAck.reason", .unknownValue, "§3.2.2.3", "3.2.2-8"),
  ]

  static let publish: [Breach] = [
    .init("36 000174 0001 P", "publish.qos", .outOfRange, "3.3.1-4", "3.3.1-4"),
    .init("38 000174 P", "publish.isDuplicate", .conflictingFields, "3.3.1-2", "3.3.1-2"),
    .init("30 00012b P", "publish.topic", .invalidTopic, "3.3.2-2", "3.3.2-2"),
    .init("30 0000 P", "publish.topic", .invalidTopic, "4.7.3-1", "4.7.3-1"),
    .init("30 0002c080 P", "publish.topic", .invalidUTF8, "1.5.3-1", "1.5.4-1"),
    .init("30 0003eda080 P", "publish.topic", .invalidUTF8, "1.5.3-1", "1.5.4-1"),
    .init("30 000100 P", "publish.topic", .invalidFormat, "1.5.3-2", "1.5.4-2"),
    .init("32 000174 0000 P", "publish.packetID", .outOfRange, "2.3.1-1", "2.2.1-4", from: .server),
    .init("40 0001 01", "publishAck.reason", .unknownValue, nil, "3.4.2-1"),
    .init("50 0001 92", "publishReceived.reason", .unknownValue, nil, "3.5.2-1"),
    .init("62 0001 80", "publishRelease.reason", .unknownValue, nil, "3.6.2-1"),
    .init("70 0001 10", "publishComplete.reason", .unknownValue, nil, "3.7.2-1"),
    .init("e0 01", "disconnect.reason", .unknownValue, nil, "3.14.2-1"),
    .init("f0 80 04 15000161", "auth.reason", .unknownValue, nil, "3.15.2-1"),
  ]

  static let first = "subscribe.subscriptions[0]"
  static let subscribe: [Breach] = [
    .init("82 0001 P", "subscribe.subscriptions", .missingField, "3.8.3-3", "3.8.3-2"),
    .init("82 0001 P 000174 40", "\(first).options", .wrongConstant, "3-8.3-4", "3.8.3-5"),
    .init("82 0001 P 000174 04", "\(first).options", .wrongConstant, "3-8.3-4", nil),
    .init("82 0001 P 000174 03", "\(first).qos", .outOfRange, "3-8.3-4", "§3.8.3.1"),
    .init("82 0001 P 000174 30", "\(first).retainHandling", .outOfRange, nil, "§3.8.3.1"),
    .init("82 0001 P 0000 00", "\(first).filter", .invalidTopic, "4.7.3-1", "4.7.3-1"),
    .init("82 0001 P 0002232f 00", "\(first).filter", .invalidTopic, "4.7.1-2", "4.7.1-1"),
    .init(
      "82 0001 P 000a 2473686172652f 672f74 04", "\(first).isNoLocal", .conflictingFields, nil,
      "3.8.3-4"),
    .init("a2 0001 P", "unsubscribe.filters", .missingField, "3.10.3-2", "3.10.3-2"),
    .init(
      "a2 0001 P 000174 0002742b", "unsubscribe.filters[1]", .invalidTopic, "4.7.1-3", "4.7.1-2"),
    .init("90 0001 P", "subscribeAck.reasons", .missingField, "§3.9.3", "§3.9.3"),
    .init("90 0001 P 00 03", "subscribeAck.reasons[1]", .unknownValue, "3.9.3-2", "3.9.3-2"),
    .init("b0 0001 P", "unsubscribeAck.reasons", .missingField, nil, "§3.11.3"),
    .init("b0 0001 P 01", "unsubscribeAck.reasons[0]", .unknownValue, nil, "3.11.3-2"),
  ]

  static let properties: [Breach] = [
    .init("30 000174", "publish.properties", .lengthMismatch, nil, "2.2.2-1"),
    .init("30 000174 8000", "publish.properties", .invalidFormat, nil, "1.5.5-1"),
    .init("30 000174 02 0400", "publish.properties[0]", .unknownValue, nil, "§2.2.2.2"),
    .init("30 000174 02 2400", "publish.properties[0]", .forbiddenKey, nil, "§2.2.2.2"),
    .init("30 000174 02 2300 01", "publish.properties[0]", .lengthMismatch, nil, "§2.2.2.2"),
    .init("30 000174 06 230001 230002", "publish.properties[1]", .duplicateKey, nil, "§3.3.2.3"),
    .init("30 000174 03 230000", "publish.properties[0]", .outOfRange, nil, "3.3.2-8"),
    .init("30 000174 04 08000123", "publish.properties[0]", .invalidTopic, nil, "3.3.2-14"),
    .init(
      "30 000174 02 0b01", "publish.properties[0]", .wrongSender, nil, "3.3.4-6", from: .client),
    .init("82 0001 02 0b00 000174 00", "subscribe.properties[0]", .outOfRange, nil, "§3.8.2.1"),
    .init("82 0001 04 0b01 0b02", "subscribe.properties[1]", .duplicateKey, nil, "§3.8.2.1"),
    .init("20 0000 02 2402", "connectAck.properties[0]", .outOfRange, nil, "§3.2.2.3"),
    .init("20 0000 03 210000", "connectAck.properties[0]", .outOfRange, nil, "§3.2.2.3"),
    .init("10 N 02 003c 05 2700000000", "connect.properties[0]", .outOfRange, nil, "§3.1.2.11"),
    .init("10 N 02 003c 03 160000 0000", "connect.properties", .missingField, nil, "§3.1.2.11"),
    .init(
      "10 N 06 003c 00 0000 04 0100 0100", "connect.will.properties[1]", .duplicateKey, nil,
      "§3.1.3.2"),
    .init(
      "e0 00 05 1100000001", "disconnect.properties[0]", .wrongSender, nil, "3.14.2-2",
      from: .server),
    .init("f0 18 00", "auth.properties", .missingField, nil, "§3.15.2.2"),
  ]

  @Test(arguments: header + connect + publish + subscribe + properties)
  func aBrokenRuleIsCitedForItsVersion(_ breach: Breach) throws {
    for (version, rule) in breach.rules {
      let bytes = framed(breach.text, version)
      let error = try #require(throws: DecodeError.self) {
        try MQTT.Packet(decoding: bytes, version: version, from: breach.sender)
      }
      #expect(error.rule == rule)
      #expect(error.path == breach.path)
      #expect(error.code == breach.code)
      if breach.code == .wrongSender { try MQTT.Packet.validate(bytes, version: version) }
    }
  }
}
