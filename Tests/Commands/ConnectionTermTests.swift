import Testing
import WirejigCore
import WirejigTestSupport

/// MQTT's rules of time, of flows and of what CONNECT and CONNACK settle. Packets and clauses are from the two standards.
struct ConnectionTermTests {
  private typealias Turn = Conversation.Turn

  private static func packet(_ first: UInt8, _ body: String) -> [UInt8] {
    let bytes = Hex.bytes(body) ?? []
    return [first, UInt8(bytes.count)] + bytes
  }

  private static func block(_ properties: String) -> String {
    Hex.string([UInt8(Hex.bytes(properties)?.count ?? 0)]) + properties
  }

  /// Both have a keep-alive of 10 s.
  private static let opening: [Turn] = [
    .client(packet(0x10, "0004 4d515454 04 02 000a 0001 61")), .server(hex: "20 02 00 00"),
  ]

  private static func opening(
    asking: String = "", granting: String = "", flags: String = "02", rest: String = "0001 61"
  ) -> [Turn] {
    [
      .client(packet(0x10, "0004 4d515454 05 \(flags) 000a \(block(asking)) \(rest)")),
      .server(packet(0x20, "00 00 \(block(granting))")),
    ]
  }

  private static func send(_ first: UInt8, _ id: Int, v5: Bool = false) -> [UInt8] {
    packet(first, "0001 74 000\(id)" + (v5 ? "00" : ""))
  }

  private static let (ping, pong) = (Turn.client(hex: "c0 00"), Turn.server(hex: "d0 00"))
  private static let subscribe: [Turn] = [
    .client(packet(0x82, "0001 0001 74 01")), .server(hex: "90 03 0001 01"),
  ]

  private static let cases: [(expected: String, opening: [Turn], turns: [Turn])] = [
    ("", opening, [.wait(15), ping, pong]),
    ("warning 3.1.2-23", opening, [.wait(16), ping, pong]),
    ("warning 3.1.2-23", opening, [.wait(15), .close]),
    ("", opening, [.client(hex: "e0 00"), .wait(60), .close]),
    ("", opening(granting: "13 003c"), [.wait(60), ping]),
    ("warning 3.1.2-20", opening(granting: "13 0002"), [.wait(5), ping]),
    ("warning 3.12.4-1", opening, [ping, .wait(9), ping, .wait(9), ping]),
    (
      "warning 3.3.4-1", opening,
      [.client(send(0x32, 1)), .wait(9), ping, pong, .wait(9), ping, pong]
    ),
    ("warning 3.8.4-1", opening, [subscribe[0], .wait(9), ping, pong, .wait(9), ping, pong]),
    ("error 2.3.1-2", opening, [.client(send(0x32, 1)), subscribe[0]]),
    (
      "error 2.3.1-2", opening,
      [.client(send(0x34, 1)), .server(hex: "50 02 0001"), .client(send(0x34, 1))]
    ),
    (
      "error 2.2.1-4", opening(),
      [.server(send(0x32, 1, v5: true)), .server(send(0x32, 1, v5: true))]
    ),
    (
      "", opening,
      [
        .client(send(0x32, 1)), .client(send(0x3A, 1)), .server(hex: "40 02 0001"),
        .client(send(0x32, 1)),
      ]
    ),
    (
      "", opening,
      [
        .client(send(0x32, 1)), .server(hex: "40 02 0001"), .client(send(0x3A, 1)),
        .client(send(0x32, 1)),
      ]
    ),
    (
      "warning 4.4.0-1", opening(),
      [.client(send(0x32, 1, v5: true)), .client(send(0x3A, 1, v5: true))]
    ),
    ("warning 4.3.2-1", opening, [.client(send(0x3A, 1))]),
    (
      "error 4.3.3-1", opening,
      [
        .client(send(0x34, 1)), .server(hex: "50 02 0001"), .client(hex: "62 02 0001"),
        .client(send(0x3C, 1)),
      ]
    ),
    (
      "warning 4.6.0-2", opening,
      [
        .server(send(0x32, 1)), .server(send(0x32, 2)), .client(hex: "40 02 0002"),
        .client(hex: "40 02 0001"),
      ]
    ),
    ("error 3.14.4-2", opening, [.client(hex: "e0 00"), ping]),
    ("", opening, [ping, .client(hex: "e0 00"), pong]),
    ("error 3.14.4-1", opening(), [.server(hex: "e0 01 8b"), pong]),
    ("error 3.2.2-5", [opening[0], .server(hex: "20 02 00 05")], [ping, pong]),
    ("error 3.2.2-2", [opening()[0], .server(hex: "20 03 01 00 00")], []),
    ("", opening, subscribe + [.server(send(0x32, 1))]),
    ("warning 3.8.4-6", opening, subscribe + [.server(send(0x34, 1))]),
    ("warning 3.3.2-3", opening, subscribe + [.server(publish("u", "1"))]),
    (
      "error 3.3.4-7", opening(granting: "21 0001"),
      [
        .client(send(0x34, 1, v5: true)), .server(hex: "50 02 0001"),
        .client(send(0x32, 2, v5: true)),
      ]
    ),
    (
      "", opening(granting: "21 0001"),
      [
        .client(send(0x34, 1, v5: true)), .server(hex: "50 03 0001 80"),
        .client(send(0x32, 2, v5: true)),
      ]
    ),
    (
      "warning 3.3.4-9", opening(asking: "21 0001"),
      (1...3).map { .server(send(0x32, $0, v5: true)) }
    ),
    (
      "", opening,
      [.client(send(0x34, 1)), .client(send(0x34, 2)), .server(hex: "50 02 0001 50 02 0002")]
        + [[Turn]](
          repeating: [
            .client(hex: "62 02 0001 62 02 0002"), .server(hex: "70 02 0001 70 02 0002"),
          ], count: 2
        ).joined()
    ),
    ("error 3.2.2-15", opening(granting: "27 00000007"), [.client(send(0x32, 1, v5: true))]),
    ("", opening(granting: "27 00000008"), [.client(send(0x32, 1, v5: true))]),
    ("error 3.1.2-24", opening(asking: "27 00000007"), [.server(send(0x32, 1, v5: true))]),
    ("error 3.2.2-14", opening(granting: "25 00"), [.client(send(0x33, 1, v5: true))]),
    ("", [opening()[0], ping, opening(granting: "24 00")[1]], [.client(send(0x32, 1, v5: true))]),
    (
      "error §3.2.2.3.11", opening(granting: "28 00"), [.client(packet(0x82, "0001 00 0001 23 00"))]
    ),
    (
      "error §3.2.2.3.12", opening(granting: "29 00"),
      [.client(packet(0x82, "0001 02 0b01 0001 74 00"))]
    ),
    (
      "error §3.2.2.3.13", opening(granting: "2a 00"),
      [.client(packet(0x82, "0001 00 000a 2473686172652f672f74 00"))]
    ),
    ("error 3.2.2-16", opening(rest: "0000"), []),
    ("error 3.1.2-28", opening(granting: "1a 0001 72"), []),
    (
      "error 3.1.2-29", opening(asking: "17 00"),
      [.client(send(0x32, 1, v5: true)), .server(packet(0x40, "0001 00 04 1f000178"))]
    ),
    (
      "error 3.2.2-12", opening(granting: "24 00", flags: "0e", rest: "0001 61 00 0001 77 0000"), []
    ),
    (
      "error 3.2.2-13", opening(granting: "25 00", flags: "26", rest: "0001 61 00 0001 77 0000"), []
    ),
    ("error 3.1.2-30", [opening(asking: "15 0001 6d")[0]], [ping]),
    ("error 4.12.0-5", opening(asking: "15 0001 6d"), []),
    ("error 4.12.0-6", [opening()[0]], [.server(hex: "f0 06 18 04 15 0001 6d")]),
    ("error 4.12.0-7", opening(), [.client(hex: "f0 06 19 04 15 0001 6d")]),
    (
      "error 4.12.1-1", opening(asking: "15 0001 6d", granting: "15 0001 6d"),
      [.client(hex: "f0 06 19 04 15 0001 6e")]
    ),
  ]

  @Test(arguments: cases.indices) func aConnectionBreaksJustItsRule(index: Int) throws {
    let (expected, opening, turns) = Self.cases[index]
    let found = try Program.records(of: Conversation(opening + turns).bytes).flatMap(\.problems)
      .map { "\($0.text("severity")) \($0.text("rule").replacing("MQTT-", with: ""))" }
    #expect(found.joined(separator: ", ") == expected)
  }

  @Test func theManualListsEachClause() throws {
    let page = try String(
      contentsOf: Inputs.repository.appendingPathComponent("docs/conversations.md"), encoding: .utf8
    )
    #expect(
      Self.cases.compactMap { $0.expected.split(separator: " ").last }.filter { !page.contains($0) }
        == [])
  }

  @Test func aRefusedLoginIsNamedAndNoFault() throws {
    let run = try Program.run(
      "validate", "--strict", "-",
      input: Conversation([Self.opening[0], .server(hex: "20 02 00 04")]).bytes)
    #expect(
      run.status == 0
        && run.output.contains("a broker refused 1 MQTT login: badUserNameOrPassword"), "\(run)")
  }

  @Test(arguments: 0..<2) func aSeededSessionThatLacksItsStartItsEndOrAnyOnePacketGetsNoError(
    seed: UInt64
  ) throws {
    var dice = SeededGenerator(seed: seed)
    var turns = Self.opening(asking: "21 0001", granting: "21 0001")
    for _ in 0..<10 {
      let (there, back): (([UInt8]) -> Turn, ([UInt8]) -> Turn) =
        Bool.random(using: &dice) ? (Turn.client, Turn.server) : (Turn.server, Turn.client)
      let id = UInt8.random(in: 1...2, using: &dice)
      turns +=
        Bool.random(using: &dice)
        ? [there(Self.send(0x32, Int(id), v5: true)), back([0x40, 2, 0, id])]
        : [
          there(Self.send(0x34, Int(id), v5: true)), back([0x50, 2, 0, id]),
          there([0x62, 2, 0, id]), back([0x70, 2, 0, id]),
        ]
      turns.append(.wait(.random(in: 0...10, using: &dice)))
    }
    let frames = Conversation(turns + [.client(hex: "e0 00"), .close]).frames
    let files = frames.indices.flatMap {
      [frames.dropFirst($0), frames.prefix($0 + 1), frames[..<$0] + frames[($0 + 1)...]]
    }
    #expect(
      try Program.errors(inEachOf: files.map { Conversation.header + $0.joined() }, "--strict")
        == [])
  }

  @Test func anOnboardingThatLacksAnyEntriesInARowGetsNoError() throws {
    let text = try String(
      contentsOf: Inputs.repository.appendingPathComponent(
        "Tests/Fixtures/Conversations/onboarding.har"), encoding: .utf8)
    let entries = try JSONValue(decoding: text.utf8)["log"]?["entries"]?.elements ?? []
    let files = entries.indices.flatMap { first in
      (first + 1...entries.count).map { entries[..<first] + entries[$0...] }
    }
    .map { Array((["log": ["entries": .array(Array($0))]] as JSONValue).description.utf8) }
    #expect(files.count == 21)
    #expect(try Program.errors(inEachOf: files, "--strict") == [])
  }
}
