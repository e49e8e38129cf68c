import Testing
import WirejigCore
import WirejigTestSupport

/// The packets are written out from the layouts in the MQTT 3.1.1 and 5.0 standards.
struct ConnectionRuleTests {
  private typealias Turn = Conversation.Turn

  private let connect = Turn.client(hex: "10 0d 0004 4d515454 04 02 003c 0001 61")
  private let accept = Turn.server(hex: "20 02 00 00")
  private let connect5 = Turn.client(hex: "10 0e 0004 4d515454 05 02 003c 00 0001 61")
  /// With a Topic Alias Maximum of 2.
  private let accept5 = Turn.server(hex: "20 06 00 00 03 22 0002")
  private let ack = Turn.server(hex: "40 02 0007")
  private let atLeastOnce = Turn.client(hex: "32 05 0001 74 0007")

  /// The clause of each error.
  private func broken(hasHandshake: Bool = true, _ turns: Turn...) throws -> [String] {
    let records = try Program.records(of: Conversation(hasHandshake: hasHandshake, turns).bytes)
    #expect(records.count == turns.count)
    return records.flatMap(\.problems).filter { $0["severity"] == "error" }.map { $0.text("rule") }
  }

  @Test func connectAndItsAnswerComeFirstAndOnce() throws {
    #expect(try broken(atLeastOnce, ack) == ["MQTT-3.1.0-1"])
    #expect(try broken(connect, accept, connect) == ["MQTT-3.1.0-2"])
    #expect(try broken(connect, .server(publish("t", "1"))) == ["MQTT-3.2.0-1"])
    let withMethod = Turn.client(hex: "10 12 0004 4d515454 05 02 003c 04 15 0001 6d 0001 61")
    #expect(
      try broken(
        withMethod, .server(hex: "f0 06 18 04 15 0001 6d"),
        .server(hex: "20 07 00 00 04 15 0001 6d")
      ).isEmpty)
  }

  @Test func anAcknowledgementAnswersTheOtherSide() throws {
    #expect(try broken(connect, accept, atLeastOnce, ack).isEmpty)
    #expect(try broken(connect, accept, atLeastOnce, ack, ack) == ["MQTT-2.3.1-6"])
    #expect(
      try broken(connect, accept, atLeastOnce, .client(hex: "40 02 0007")) == ["MQTT-2.3.1-6"])
    #expect(try broken(connect5, accept5, ack) == ["MQTT-2.2.1-5"])
  }

  @Test func aRepeatMayBeAnsweredAgain() throws {
    #expect(
      try broken(connect, accept, atLeastOnce, .client(hex: "3a 05 0001 74 0007"), ack, ack).isEmpty
    )
    let (release, complete) = (Turn.client(hex: "62 02 0007"), Turn.server(hex: "70 02 0007"))
    let (sent, received) = (Turn.client(hex: "34 05 0001 74 0007"), Turn.server(hex: "50 02 0007"))
    #expect(
      try broken(connect, accept, sent, received, release, release, complete, complete).isEmpty)
  }

  @Test func aResumedSessionMayAnswerAnEarlierConnection() throws {
    let resume = Turn.client(hex: "10 0d 0004 4d515454 04 00 003c 0001 61")
    #expect(try broken(resume, .server(hex: "20 02 01 00"), ack).isEmpty)
    #expect(try broken(resume, accept, ack) == ["MQTT-2.3.1-6"])
  }

  @Test func subscriptionsGetOneCodeEach() throws {
    let two = Turn.client(hex: "82 0a 0001 0001 61 00 0001 62 00")
    #expect(try broken(connect, accept, two, .server(hex: "90 04 0001 00 00")).isEmpty)
    #expect(try broken(connect, accept, two, .server(hex: "90 03 0001 00")) == ["MQTT-3.8.4-5"])
    let subscribe = Turn.client(hex: "82 07 0001 00 0001 61 00")
    #expect(
      try broken(connect5, accept5, subscribe, .server(hex: "90 05 0001 00 00 00"))
        == ["MQTT-3.8.4-6"])
    let unsubscribe = Turn.client(hex: "a2 06 0001 00 0001 61")
    #expect(
      try broken(connect5, accept5, unsubscribe, .server(hex: "b0 05 0001 00 00 00"))
        == ["MQTT-3.11.3-2"])
  }

  @Test func aServerRefusesAVersionInOneOfItsOwn() throws {
    #expect(try broken(connect5, .server(hex: "20 02 00 01")).isEmpty)
    #expect(try broken(connect, .server(hex: "20 03 00 84 00")).isEmpty)
    #expect(try broken(connect5, accept).count == 1)
    #expect(try broken(connect, .server(hex: "20 03 00 00 00")).count == 1)
    let pasted = "100e00044d5154540502003c00000161\n20020001\n"
    let records = try Program.records(of: pasted.utf8, "--as=MQTT.Packet")
    #expect(records.map { $0["version"] } == ["v5", "v3_1_1"])
    #expect(records.filter(\.isInvalid).isEmpty)
  }

  @Test func aClientIdentifierIsRemarkedOnOnlyIfItIsRefused() throws {
    let dashed = Turn.client(hex: "10 0f 0004 4d515454 04 02 003c 0003 612d62")
    func rules(_ turns: Turn...) throws -> [String] {
      try Program.records(of: Conversation(turns).bytes).flatMap(\.problems)
        .map { "\($0.text("severity")) \($0.text("rule"))" }
    }
    #expect(try rules(dashed, accept).isEmpty)
    #expect(try rules(dashed, .server(hex: "20 02 00 02")) == ["warning MQTT-3.1.3-5"])
    #expect(try rules(connect, .server(hex: "20 02 00 02")).isEmpty)
  }

  @Test func aReleaseMayComeAgainLate() throws {
    let (release, complete) = (Turn.client(hex: "62 02 0007"), Turn.server(hex: "70 02 0007"))
    let (sent, received) = (Turn.client(hex: "34 05 0001 74 0007"), Turn.server(hex: "50 02 0007"))
    #expect(
      try broken(connect, accept, sent, received, release, complete, release, complete).isEmpty)
    let resume = Turn.client(hex: "10 0d 0004 4d515454 04 00 003c 0001 61")
    #expect(try broken(resume, accept, release, complete).isEmpty)
    #expect(try broken(connect, accept, release) == ["MQTT-2.3.1-6"])
    #expect(try broken(connect, accept, complete) == ["MQTT-4.3.3-2"])
  }

  @Test func aliasesPastTheBufferLimitAreALossAndNoFault() throws {
    let wide = Turn.server(hex: "20 06 00 00 03 22 ffff")
    func aliased(_ topic: String, _ alias: UInt8) -> Turn {
      .client(publish(topic, "1", properties: [0x23, 0, alias]))
    }
    // The last setting of alias 1 does not fit, so its earlier topic must not stand in.
    let settings = (1...40).map { aliased("t\($0)", $0) }
    let long = aliased(String(repeating: "t", count: 115), 1)
    let turns =
      [connect5, wide] + settings + [long, aliased("", 2), aliased("", 1), aliased("", 40)]
    let records = try Program.records(
      of: Conversation(turns).bytes, "--max-buffered=1000", "--strict")
    #expect(records.filter(\.isInvalid).isEmpty)
    #expect(records.filter { $0["status"] == "incomplete" }.count == 1)
    #expect(records.suffix(3).map { $0["topic"] } == ["t2", nil, nil])
    #expect(records.last?.problems.map { $0["code"] } == ["over-limit"])
    let roomy = try Program.records(of: Conversation(turns).bytes)
    #expect(roomy.last?["topic"] == "t40" && roomy.count == turns.count)
  }

  @Test func acknowledgementsPastTheBufferLimitAreNoLongerFollowed() throws {
    let sent = (1...40).map { Turn.client(hex("32 05 0001 74 00") + [$0]) }
    let answers = (1...40).map { Turn.server(hex("40 02 00") + [$0]) }
    let capture = Conversation([connect, accept] + sent + answers).bytes
    let records = try Program.records(of: capture, "--max-buffered=1000")
    #expect(records.filter(\.isInvalid).isEmpty)
    #expect(records.flatMap(\.problems).map { $0["code"] } == ["over-limit"])
  }

  @Test func disconnectCannotStartASessionExpiry() throws {
    #expect(
      try broken(connect5, accept5, .client(hex: "e0 07 00 05 11 0000000a")) == ["§3.14.2.2.2"])
  }

  @Test func aliasesKeepToTheMaximumAndMustBeSet() throws {
    func aliased(_ topic: String, _ alias: UInt8) -> [UInt8] {
      publish(topic, "1", properties: [0x23, 0, alias])
    }
    #expect(try broken(connect5, accept5, .client(aliased("t", 3))) == ["MQTT-3.3.2-9"])
    #expect(try broken(connect5, accept5, .server(aliased("t", 1))) == ["MQTT-3.3.2-11"])
    #expect(try broken(connect5, accept5, .client(aliased("", 1))) == ["§3.3.4"])
    #expect(try broken(hasHandshake: false, connect5, .client(aliased("", 1))).isEmpty)
  }

  @Test func rulesNeedTheWholeConnection() throws {
    #expect(try broken(hasHandshake: false, atLeastOnce, ack, ack).isEmpty)
    #expect(try broken(hasHandshake: false, connect, accept, ack) == ["MQTT-2.3.1-6"])
    // Only the client's direction is in view.
    #expect(try broken(hasHandshake: false, connect, .client(hex: "40 02 0007")).isEmpty)
  }

  @Test func anAliasPicksTheBinding() throws {
    let turns: [Turn] = [
      connect5, accept5,
      .client(publish("lamps/1/state", #"{"on":true,"level":1}"#, properties: [0x23, 0, 1])),
      .client(publish("", #"{"on":1,"level":1}"#, properties: [0x23, 0, 1])),
    ]
    let last = try Program.records(of: Conversation(turns).bytes, "--spec", Program.lamp).last
    #expect(last?["topic"] == "lamps/1/state" && last?["status"] == "valid")
    #expect(last?["payload"]?.problems.first?["path"] == "on")
  }

  @Test func clearingATopicIsNoFault() throws {
    let topic = "lamps/1/state"
    let turns: [Turn] = [
      connect, accept, .client(publish(topic, "", retain: true)), .server(publish(topic, "")),
      .client(publish(topic, "")),
    ]
    let records = try Program.records(of: Conversation(turns).bytes, "--spec", Program.lamp)
    #expect(records.map(\.isInvalid) == [false, false, false, false, true])
  }

  @Test func oneBadPacketHidesNoOther() throws {
    let turns = [connect, accept, .client(hex: "60 02 0005"), .client(publish("cedalo/x", "["))]
    let records = try Program.records(of: Conversation(turns).bytes)
    #expect(records.map(\.isInvalid) == [false, false, true, true])
    #expect(records[2].problems.first?["rule"] == "MQTT-2.2.2-1")
  }

  @Test func aUsersSpecReplacesTheCodec() throws {
    let spec =
      "protocol MQTT { versions v3_1_1, v5 }\nbinary struct Packet { first: u8 = 0x10, rest: bytes }"
    let records = try Program.records(
      of: Conversation([connect, accept]).bytes, "--spec", "m.wire", files: ["m.wire": spec])
    #expect(records.map { $0["status"] } == ["valid", "invalid"])
    #expect(records.first?["version"] == "v3_1_1")
  }
}
