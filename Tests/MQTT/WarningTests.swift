import Testing
import WirejigMQTT
import WirejigTestSupport

struct WarningTests {
  typealias Choice = (text: String, path: String, offset: Int, rule: String)

  static let choices: [Choice] = [
    ("30 0003 c2b01f P", "publish.topic", 6, "§1.5.4"),
    ("30 0009 61616161616161617f P", "publish.topic", 12, "§1.5.4"),
    ("30 000a 611f6161616161616161 P", "publish.topic", 5, "§1.5.4"),
    ("30 000a 616161c29f6161616161 P", "publish.topic", 7, "§1.5.4"),
    ("30 0002 c29f P", "publish.topic", 4, "§1.5.4"),
    ("82 0001 P 000174 00 0003 efbfbe 00", "subscribe.subscriptions[1].filter", 11, "§1.5.4"),
    ("a2 0001 P 0003 efb790", "unsubscribe.filters[0]", 7, "§1.5.4"),
    ("90 0001 06 26 0000 00017f 00", "subscribeAck.properties[0]", 10, "§1.5.4"),
    ("10 N 82 003c P 0000 000109", "connect.userName", 17, "§1.5.4"),
    ("10 N 06 003c P 0000 02 0101 000174 0001ff", "connect.will.payload", 23, "§3.1.3.2"),
    ("30 000174 02 0102", "publish.properties[0]", 7, "§3.3.2.3"),
    ("30 000174 02 0101 61ff", "publish.payload", 9, "§3.3.2.3"),
    ("30 000174 04 0100 0100", "publish.properties[1]", 8, "§3.3.2.3"),
    ("30 000174 0a 0200000001 0200000002", "publish.properties[1]", 11, "§3.3.2.3"),
    ("30 000174 03 080000", "publish.properties[0]", 7, "MQTT-4.7.3-1"),
    ("20 0000 03 160000", "connectAck.properties", 4, "§3.2.2.3"),
    ("f0", "auth.properties", 2, "§3.15.2.2"),
    ("f0 18", "auth.properties", 3, "§3.15.2.2"),
  ]

  @Test(arguments: choices)
  func whatTheStandardLeavesOpenIsAcceptedWithAWarning(_ choice: Choice) throws {
    let found = try warnings(in: framed(choice.text, .v5), .v5)
    #expect(found.map(\.path) == [choice.path])
    #expect(found.map(\.offset) == [choice.offset])
    #expect(found.map(\.rule) == [choice.rule])
  }

  @Test(arguments: [("40 0001 10", MQTT.Sender.server), ("e0 04", .client), ("e0 8e", .server)])
  func aReasonFromTheUnlistedSideIsAWarning(text: String, listed: MQTT.Sender) throws {
    let bytes = framed(text, .v5)
    #expect(try warnings(in: bytes, .v5).isEmpty)
    #expect(try warnings(in: bytes, .v5, from: listed).isEmpty)
    let found = try warnings(in: bytes, .v5, from: listed == .client ? .server : .client)
    #expect(found.map(\.code) == [.wrongSender])
    #expect(found.map(\.offset) == [bytes.count - 1])
  }

  @Test func aPaddedRemainingLengthIsAWarningBeforeVersion5() throws {
    #expect(
      try warnings(in: hex("c0 8000"), .v3_1_1).map(\.path) == ["pingRequest.remainingLength"])
  }

  @Test func theBridgeBitIsKeptWithAWarning() throws {
    let bytes = framed("10 00044d515454 84 02 003c 000161", .v3_1_1)
    #expect(
      try MQTT.Packet(decoding: bytes, version: .v3_1_1)
        == .connect(.init(clientID: "a", isBridge: true)))
    #expect(try warnings(in: bytes, .v3_1_1).map(\.offset) == [8])
  }

  @Test(arguments: [
    "10 N 02 003c P 000161", "30 0002c2b0 06 0101 0b01 0b02 c2b0", "40 0001", "e0", "e0 8c",
    "10 N 02 003c P 00012d", "10 N 02 003c P 0018" + String(repeating: "61", count: 24),
  ])
  func anOrdinaryPacketHasNoWarnings(_ text: String) throws {
    #expect(try warnings(in: framed(text, .v5), .v5).isEmpty)
  }
}
