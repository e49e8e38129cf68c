import Foundation
import Testing
import WirejigMQTT
import WirejigTestSupport

/// Kinds of fault that have been reported against other MQTT software.
struct FieldCaseTests {
  private func expectBothWays(_ packet: MQTT.Packet, _ bytes: [UInt8], _ version: MQTT.Version)
    throws
  {
    #expect(try MQTT.Packet(decoding: bytes, version: version) == packet)
    #expect(try packet.encoded(version: version) == bytes)
  }

  @Test func aPropertyLengthOfTwoBytesLeavesThePayloadAlone() throws {
    let type = MQTT.Property(.contentType, String(repeating: "a", count: 125))
    try expectBothWays(
      .publish(.init(topic: "t", payload: [0x68, 0x69], properties: [type])),
      hex("30 8701 000174 8001 03007d") + Array(repeating: 0x61, count: 125) + hex("6869"), .v5)
  }

  @Test func theVersionDecidesWhatTheSameBytesMean() throws {
    let bytes = hex("30 06 000174 020101")
    try expectBothWays(.publish(.init(topic: "t", payload: [2, 1, 1])), bytes, .v3_1_1)
    try expectBothWays(
      .publish(.init(topic: "t", properties: [.init(.payloadFormat, 1)])), bytes, .v5)
  }

  @Test func shortAcknowledgementsKeepTheirImpliedReason() throws {
    try expectBothWays(.publishAck(.init(packetID: 7)), hex("40 02 0007"), .v5)
    try expectBothWays(
      .publishAck(.init(packetID: 7, reason: .noMatchingSubscribers)), hex("40 03 0007 10"), .v5)
    #expect(
      try MQTT.Packet(decoding: hex("40 04 0007 00 00"), version: .v5)
        == .publishAck(.init(packetID: 7)))
  }

  @Test func userPropertiesKeepOrderRepeatsAndEmptyValues() throws {
    try expectBothWays(
      .publish(.init(topic: "t", properties: [.user("k", ""), .user("j", "1"), .user("k", "2")])),
      hex("30 18 000174 14 2600016b0000 2600016a000131 2600016b000132"), .v5)
  }

  @Test func aSubscriptionIdentifierTakesTheFewestBytes() throws {
    func subscribe(_ id: UInt32) -> MQTT.Packet {
      .subscribe(
        .init(
          packetID: 1, subscriptions: [.init(filter: "t", qos: .atLeastOnce)],
          properties: [.init(.subscriptionID, id)]))
    }
    try expectBothWays(subscribe(300), hex("82 0a 0001 03 0bac02 000174 01"), .v5)
    try expectBothWays(subscribe(268_435_455), hex("82 0c 0001 05 0bffffff7f 000174 01"), .v5)
    for id: UInt32 in [0, 268_435_456] {
      let error = #expect(throws: EncodeError.self) { try subscribe(id).encoded(version: .v5) }
      #expect(error?.code == .outOfRange)
      #expect(error?.path == "subscribe.properties[0]")
    }
  }

  @Test func lengthsCountBytesAndNotCharacters() throws {
    try expectBothWays(
      .publish(.init(topic: "t/°C", payload: [0x31])), hex("30 08 0005742fc2b043 31"), .v3_1_1)
  }

  @Test(arguments: [MQTT.Version.v3_1_1, .v5])
  func fixedHeaderBitsAreChecked(_ version: MQTT.Version) throws {
    try expectBothWays(.publishRelease(.init(packetID: 5)), hex("62 02 0005"), version)
    let error = try #require(fault(in: hex("60 02 0005"), version))
    #expect(error.offset == 0)
    #expect(error.message == "expected 2 in the low four bits, found 0")
  }

  @Test(arguments: 0..<9)
  func aSliceOfDataReadsLikeAFreshCopy(startingAt start: Int) throws {
    func slice(_ text: String) -> Data {
      Data(Array(repeating: 0xEE, count: start) + hex(text)).dropFirst(start)
    }
    #expect(
      try MQTT.Packet(decoding: slice("30 09 000174 05 0200002710"), version: .v5)
        == .publish(.init(topic: "t", properties: [.init(.messageExpiryInterval, 10_000)])))
    let error = #expect(throws: DecodeError.self) {
      try MQTT.Packet(decoding: slice("30 04 00027423"), version: .v3_1_1)
    }
    #expect(error?.offset == 5)
  }
}
