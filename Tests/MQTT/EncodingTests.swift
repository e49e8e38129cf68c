import Testing
import WirejigMQTT
import WirejigTestSupport

struct EncodingTests {
  typealias Refusal = (packet: MQTT.Packet, version: MQTT.Version, path: String)

  private static func subscribe(_ subscription: MQTT.Subscription) -> MQTT.Packet {
    .subscribe(.init(packetID: 1, subscriptions: [subscription]))
  }

  static let lacking: [Refusal] = [
    (.auth(.init()), .v3_1_1, "auth"),
    (.publish(.init(topic: "t", properties: [.user("k", "v")])), .v3_1_1, "publish.properties"),
    (.publishAck(.init(packetID: 1, reason: .quotaExceeded)), .v3_1_1, "publishAck.reason"),
    (.disconnect(.init(reason: .disconnectWithWill)), .v3_1_1, "disconnect.reason"),
    (.disconnect(.init(properties: [.user("k", "v")])), .v3_1, "disconnect.properties"),
    (.connectAck(.init(reason: .banned)), .v3_1_1, "connectAck.reason"),
    (.connectAck(.init(reason: .grantedQoS1)), .v3_1_1, "connectAck.reason"),
    (.connectAck(.init(isSessionPresent: true)), .v3_1, "connectAck.isSessionPresent"),
    (.connect(.init(clientID: "c", isBridge: true)), .v5, "connect.isBridge"),
    (
      .connect(.init(clientID: "c", will: .init(topic: "t", properties: [.user("k", "v")]))),
      .v3_1_1, "connect.will.properties"
    ),
    (.unsubscribeAck(.init(packetID: 1, reasons: [.success])), .v3_1_1, "unsubscribeAck.reasons"),
    (subscribe(.init(filter: "t", isNoLocal: true)), .v3_1, "subscribe.subscriptions[0].isNoLocal"),
    (
      subscribe(.init(filter: "t", isRetainAsPublished: true)), .v3_1_1,
      "subscribe.subscriptions[0].isRetainAsPublished"
    ),
    (
      subscribe(.init(filter: "t", retainHandling: .never)), .v3_1_1,
      "subscribe.subscriptions[0].retainHandling"
    ),
  ]

  @Test(arguments: lacking)
  func whatTheVersionLacksIsRefusedAndNotDropped(_ refusal: Refusal) {
    let error = #expect(throws: EncodeError.self) {
      try refusal.packet.encoded(version: refusal.version)
    }
    #expect(error?.code == .notInVersion)
    #expect(error?.path == refusal.path)
  }

  @Test func whatDecodingWouldRefuseIsRefusedWithItsRule() {
    let cases: [(MQTT.Packet, String, String)] = [
      (.publish(.init(topic: "a/#")), "publish.topic", "MQTT-3.3.2-2"),
      (.publish(.init(topic: "a\0")), "publish.topic", "MQTT-1.5.3-2"),
      (.publish(.init(topic: "t", qos: .atLeastOnce)), "publish.packetID", "MQTT-2.3.1-1"),
      (.publish(.init(topic: "t", packetID: 1)), "publish.packetID", "MQTT-2.3.1-5"),
      (.publish(.init(topic: "t", isDuplicate: true)), "publish.isDuplicate", "MQTT-3.3.1-2"),
      (.publish(.init(topic: String(repeating: "é", count: 32_768))), "publish.topic", "§1.5.3"),
      (.connect(.init(clientID: "c", password: [])), "connect.password", "MQTT-3.1.2-22"),
      (.unsubscribe(.init(packetID: 1, filters: [])), "unsubscribe.filters", "MQTT-3.10.3-2"),
    ]
    for (packet, path, rule) in cases {
      let error = #expect(throws: EncodeError.self) { try packet.encoded(version: .v3_1_1) }
      #expect(error?.path == path)
      #expect(error?.rule == rule)
    }
  }

  @Test func aSenderMayNotEncodeTheOtherSidesPackets() throws {
    #expect(try MQTT.Packet.pingRequest.encoded(version: .v5, from: .client) == [0xC0, 0])
    let error = #expect(throws: EncodeError.self) {
      try MQTT.Packet.pingRequest.encoded(version: .v5, from: .server)
    }
    #expect(error?.code == .wrongSender)
  }

  @Test func aValueThatDoesNotSuitItsPropertyIsRefused() {
    let cases: [(UInt8, MQTT.Property.Value, ErrorCode)] = [
      (0x04, .integer(1), .unknownValue), (0x03, .integer(1), .wrongType),
      (0x01, .integer(256), .outOfRange), (0x23, .integer(65_537), .outOfRange),
    ]
    for (id, value, code) in cases {
      let property = MQTT.Property(id: .init(rawValue: id), value: value)
      let error = #expect(throws: EncodeError.self) {
        try MQTT.Packet.publish(.init(topic: "t", properties: [property])).encoded(version: .v5)
      }
      #expect(error?.code == code)
    }
  }

  /// The bounds are those of the table in §2.2.3 of 3.1.1.
  @Test(arguments: [
    (127, "7f"), (128, "8001"), (16_383, "ff7f"), (16_384, "808001"), (2_097_151, "ffff7f"),
    (2_097_152, "80808001"),
  ])
  func theRemainingLengthTakesTheFewestBytes(length: Int, spelling: String) throws {
    let payload = [UInt8](repeating: 7, count: length - 6)
    let packet = MQTT.Packet.publish(
      .init(topic: "t", payload: payload, qos: .atLeastOnce, packetID: 9))
    let bytes = try packet.encoded(version: .v5)
    #expect(bytes == hex("32 \(spelling) 000174 0009 00") + payload)
    #expect(try MQTT.Packet(decoding: bytes, version: .v5) == packet)
  }

  @Test func aBufferOfTheExactSizeIsEnoughAndNoSmallerOneIs() throws {
    var maker = PacketMaker(seed: 5, version: .v5)
    for _ in 0..<200 {
      let packet = maker.packet()
      let expected = try packet.encoded(version: .v5)
      var buffer = [UInt8](repeating: 0xAA, count: try packet.encodedSize(version: .v5))
      let count = try buffer.withUnsafeMutableBytes { try packet.encode(into: $0, version: .v5) }
      #expect(count == expected.count && buffer == expected)
      buffer.removeLast()
      let error = #expect(throws: EncodeError.self) {
        try buffer.withUnsafeMutableBytes { try packet.encode(into: $0, version: .v5) }
      }
      #expect(error?.code == .bufferTooSmall)
    }
  }
}
