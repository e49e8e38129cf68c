import Testing
import WirejigMQTT
import WirejigTestSupport

struct DecodingTests {
  @Test func aConnectGivesEveryField() throws {
    let bytes = framed(
      "10 N ee 000a 03210014 000163 05180000003c 000177 000201ff 000175 000100", .v5)
    let will = MQTT.Will(
      topic: "w", payload: [1, 255], qos: .atLeastOnce, isRetained: true,
      properties: [.init(.willDelayInterval, 60)])
    let packet = MQTT.Packet.connect(
      .init(
        clientID: "c", keepAlive: 10, will: will, userName: "u", password: [0],
        properties: [.init(.receiveMaximum, 20)]))
    #expect(try MQTT.Packet(decoding: bytes, version: .v5) == packet)
    #expect(try packet.encoded(version: .v5) == bytes)
  }

  @Test func subscriptionOptionsLieInTheirBits() throws {
    let subscriptions: [MQTT.Subscription] = [
      .init(filter: "a", qos: .exactlyOnce, isNoLocal: true, retainHandling: .never),
      .init(filter: "b", isRetainAsPublished: true, retainHandling: .ifSubscriptionIsNew),
    ]
    #expect(
      try MQTT.Packet(decoding: framed("82 0001 P 000161 26 000162 18", .v5), version: .v5)
        == .subscribe(.init(packetID: 1, subscriptions: subscriptions)))
  }

  @Test func aViewPointsIntoItsInput() throws {
    try framed("3d 000174 0102 04 03000178 6869", .v5).withUnsafeBytes { bytes in
      guard case .publish(let view) = try MQTT.Packet.View(decoding: bytes, version: .v5) else {
        Issue.record("not a PUBLISH")
        return
      }
      let start = try #require(bytes.baseAddress)
      #expect(view.topic.utf8.baseAddress == start + 4)
      #expect(view.properties[.contentType]?.utf8.baseAddress == start + 11)
      #expect(view.payload.baseAddress == start + 12)
      #expect(view.qos == .exactlyOnce && view.packetID == 258)
      #expect(view.isDuplicate && view.isRetained)
    }
  }

  @Test func keysFindTypedValuesInViewsAndCopies() throws {
    let bytes = framed("20 0000 15 2501 13003c 12000163 1600020102 2600016b000176", .v5)
    try bytes.withUnsafeBytes { bytes in
      guard case .connectAck(let view) = try MQTT.Packet.View(decoding: bytes, version: .v5) else {
        Issue.record("not a CONNACK")
        return
      }
      let copies = MQTT.ConnectAck(view).properties
      #expect(view.properties[.retainAvailable] == true && copies[.retainAvailable] == true)
      #expect(view.properties[.serverKeepAlive] == 60 && copies[.serverKeepAlive] == 60)
      #expect(view.properties[.assignedClientID]?.description == "c")
      #expect(copies[.assignedClientID] == "c")
      #expect(view.properties[.authenticationData].map { Array($0) } == [1, 2])
      #expect(copies[.authenticationData] == [1, 2])
      #expect(view.properties[.maximumQoS] == nil && copies[.maximumQoS] == nil)
      #expect(copies.userProperties.map { [$0.name, $0.value] } == [["k", "v"]])
    }
  }

  @Test func aByteOrderMarkIsKept() throws {
    let bytes = framed("30 0004 efbbbf74", .v3_1_1)
    #expect(try MQTT.Packet(decoding: bytes, version: .v3_1_1).encoded(version: .v3_1_1) == bytes)
  }

  @Test func everyByteOfATopicIsCheckedWhereverItStands() {
    for count in 1...26 {
      for index in 0..<count {
        for byte: UInt8 in [0x00, 0x01, 0x22, 0x23, 0x24, 0x2A, 0x2B, 0x2C, 0x7F, 0x80, 0xFF] {
          var topic = [UInt8](repeating: 0x61, count: count)
          topic[index] = byte
          let isBad = byte == 0 || byte == 0x23 || byte == 0x2B || byte >= 0x80
          let error = fault(in: [0x30, UInt8(count + 3), 0, UInt8(count)] + topic + [0], .v3_1_1)
          #expect(error?.offset == (isBad ? 4 + index : nil))
        }
      }
    }
  }

  @Test func eachTypeHasJustTheReasonCodesOfItsTable() {
    let tables = [
      "20 00 %@ 00": "00 80 81 82 83 84 85 86 87 88 89 8a 8c 90 95 97 99 9a 9b 9c 9d 9f",
      "40 0001 %@": "00 10 80 83 87 90 91 97 99", "50 0001 %@": "00 10 80 83 87 90 91 97 99",
      "62 0001 %@": "00 92", "70 0001 %@": "00 92", "f0 %@ 03 150000": "00 18 19",
      "90 0001 00 %@": "00 01 02 80 83 87 8f 91 97 9e a1 a2",
      "b0 0001 00 %@": "00 11 80 83 87 8f 91",
      "e0 %@": "00 04 80818283 87 89 8b8c8d8e8f90 93949596979899 9a9b9c9d9e9fa0a1a2",
    ]
    for (template, codes) in tables {
      let accepted = (0...UInt8.max).filter { code in
        let text = template.replacingOccurrences(of: "%@", with: Hex.string([code]))
        return fault(in: framed(text, .v5), .v5) == nil
      }
      #expect(accepted == hex(codes), "\(template)")
    }
  }

  @Test(arguments: [MQTT.Version.v3_1, .v3_1_1])
  func returnCodesReadAsTheReasonOfTheSameMeaning(_ version: MQTT.Version) throws {
    let reasons: [MQTT.ReasonCode] = [
      .success, .unsupportedProtocolVersion, .invalidClientID, .serverUnavailable,
      .badUserNameOrPassword, .notAuthorized,
    ]
    for (code, reason) in reasons.enumerated() {
      let bytes = [0x20, 2, 0, UInt8(code)]
      #expect(
        try MQTT.Packet(decoding: bytes, version: version) == .connectAck(.init(reason: reason)))
      #expect(try MQTT.Packet.connectAck(.init(reason: reason)).encoded(version: version) == bytes)
    }
  }

  @Test(arguments: [
    "6a 0001", "8a 0001 000174 00", "ab 0001 000174", "cf", "20 ff 00", "10 N c2 003c 000161",
    "10 N 03 003c 000161", "10 N 2a 003c 000161",
  ])
  func version31ToleratesWhatItsSuccessorRefuses(_ text: String) {
    #expect(fault(in: framed(text, .v3_1), .v3_1) == nil)
    #expect(fault(in: framed(text, .v3_1_1), .v3_1_1) != nil)
  }

  @Test(arguments: ["90 0001 80", "10 N 02 003c 0000"])
  func version31RefusesWhatItsSuccessorAdded(_ text: String) throws {
    #expect(try #require(fault(in: framed(text, .v3_1), .v3_1)).rule == nil)
    #expect(fault(in: framed(text, .v3_1_1), .v3_1_1) == nil)
  }

  @Test(arguments: [
    "30 0000 03 230001", "10 N 40 003c P 0000 0000", "30 000174 04 0b01 0b02", "f0",
  ])
  func version5LiftsSomeRules(_ text: String) { #expect(fault(in: framed(text, .v5), .v5) == nil) }

  @Test func onlyVersion5DemandsTheShortestRemainingLength() {
    #expect(fault(in: hex("c0 8000"), .v3_1_1) == nil)
    #expect(fault(in: hex("c0 8000"), .v5)?.rule == "MQTT-1.5.5-1")
    #expect(fault(in: hex("c0 80808080 00"), .v3_1_1)?.path == "pingRequest.remainingLength")
  }

  @Test func bytesAfterThePacketAreRefused() {
    #expect(fault(in: hex("c000 c0"), .v5)?.code == .trailingBytes)
  }
}
