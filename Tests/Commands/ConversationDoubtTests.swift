import Testing
import WirejigCore
import WirejigTestSupport

/// Inputs that are healthy though they may not look it, and what findings may show.
struct ConversationDoubtTests {
  /// - Parameter messages: Hex, after `>` from the client and `<` from the server.
  private func findings(
    _ rules: String, _ messages: [String], isWhole: Bool = false, isLog: Bool = false
  ) throws -> [String] {
    let spec = """
      protocol P { byteOrder big }
      binary union M: u8 { ask = 1 { n: u16 }, tell { n: u16 }, login { token: u8 }, ping, use, unlock { pin: u8 @secret } }
      bind tcp(7000) { client: M, server: M }
      bind gatt("FFE1") { write: M, notify: M }
      conversation C { \(rules) }
      """
    let turns = messages.map {
      $0.first == ">"
        ? Conversation.Turn.client(hex: String($0.dropFirst()))
        : .server(hex: String($0.dropFirst()))
    }
    let lines = messages.map {
      "\($0.first == ">" ? "write" : "notify") characteristic FFE1 value: \($0.dropFirst())\n"
    }
    let input =
      isLog
      ? Array(lines.joined().utf8) : Conversation(port: 7000, hasHandshake: isWhole, turns).bytes
    let run = try Program.run(
      ["validate", "--spec=p.wire", "--format=jsonl", "-"], input: input, files: ["p.wire": spec])
    let records = try run.records
    try #require(records.count >= messages.count, "\(run)")
    return records.flatMap(\.problems).map { "\($0.text("severity")): \($0.text("text"))" }
  }

  private let echo = "M.ask expects M.tell { require reply.n == request.n }"

  @Test(arguments: [false, true]) func repliesToRequestsFromBeforeTheStartAreDoubtedUntilOneFits(
    isLog: Bool
  ) throws {
    let late = [">01 00 03", "<02 00 01", ">01 00 04", "<02 00 02", "<02 00 03", "<02 00 04"]
    let found = try findings(echo, late + [">01 00 05", "<02 00 09"], isLog: isLog)
    #expect(found.map { $0.prefix(5) } == ["warni", "warni", "error"], "\(found)")
  }

  @Test(arguments: [
    ("05.000", #","SessionObject":{"a":1}"#, 0), ("05.400", #","SessionObject":{"a":1}"#, 0),
    ("05.600", #","SessionObject":{"a":1}"#, 1), ("05.100", #","SessionObject":{"a":3}"#, 1),
    ("05.100", "", 1),
  ])
  func aMessageMayCrossWhatTheOtherSideHasJustSaid(time: String, session: String, faults: Int)
    throws
  {
    let log = """
      10:00:00.000 cedalo/iPhone {"DialogMessage":{},"SessionObject":{"a":1}}
      10:00:00.100 cedalo/iPhone {"Battery":1}
      10:00:05.000 cedalo/iPhone {"DialogMessage":{},"SessionObject":{"a":2}}
      10:00:\(time) cedalo/iPhone {"Battery":1\(session)}
      """
    let records = try Program.run(["validate", "--format=jsonl", "-"], input: Array(log.utf8))
      .records
    #expect(
      records.prefix(4).map { $0.problems.count { $0.text("code") == "broken-rule" } } == [
        0, 0, 0, faults,
      ])
  }

  @Test func moreRequestsThanAreKeptShiftNoPair() throws {
    let numbers = (0..<260).map { Hex.string([UInt8($0 >> 8), UInt8($0 & 255)]) }
    #expect(
      try findings(echo, numbers.map { ">01 " + $0 } + numbers.map { "<02 " + $0 }, isWhole: true)
        == [])
  }

  @Test(arguments: [
    (
      "state s { on M.login { remember token }, on M.ping, on M.use if has(last.token) }",
      [">04", ">05"]
    ),
    (
      "on M.login { remember token }, M.ask expects M.tell { require has(last.token) }",
      [">01 00 01", "<02 00 01"]
    ),
  ])
  func whatWasRememberedBeforeTheStartIsUnknown(rules: String, messages: [String]) throws {
    #expect(try findings(rules, messages).allSatisfy { $0.hasPrefix("warning") })
    #expect(try findings(rules, messages, isWhole: true).map { $0.prefix(5) } == ["error"])
  }

  @Test func aCounterMayRepeatAndStartsAnewWithItsState() throws {
    let rules = "on M.ping -> sending, state idle, state sending { M.ask counts n or repeats }"
    let run = [">04", ">01 00 00", ">01 00 01", ">01 00 01", ">01 00 02"]
    #expect(try findings(rules, run + run, isWhole: true) == [])
    #expect(
      try findings(rules, run + [">01 00 00"], isWhole: true) == [
        "error: n goes back by 2 after ask in frame 7"
      ])
  }

  @Test func noFindingShowsASecret() throws {
    let rules =
      "M.unlock counts pin, on M.unlock { remember pin }, on M.login { require token == last.pin }"
    #expect(
      try findings(rules, [">06 11", ">06 33", ">03 01"], isWhole: true) == [
        "error: pin is not the next after unlock in frame 3",
        "error: login does not fit unlock in frame 4, where token is 1",
      ])
  }
}
