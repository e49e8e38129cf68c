import Testing
import WirejigCore
import WirejigTestSupport

/// A made-up protocol with one rule of each kind. What each input should give follows from docs/conversations.md.
struct ConversationRuleTests {
  private typealias Turn = Conversation.Turn

  private static let spec = """
    protocol Pump { peers app, device, byteOrder big }
    binary union Ask: u8 @from(app) {
      hello = 1 { token: u8 }
      read { id: u8, count: u8 }
      start { seconds: u8 }
      stop { token: u8 }
    }
    binary union Tell: u8 @from(device) {
      welcome = 0x81
      values { id: u8, values: [u8] @sizePrefix(u8) }
      sample { number: u8 @range(1...3) }
    }
    json struct Order @from(app) { amount: u8 }
    json struct Receipt @from(device) { amount: u8 }
    bind tcp(7000) { client: Ask, server: Tell }
    bind gatt("FFE1") { write: Ask, notify: Tell }
    bind mqtt("pumps/{pump}/order") { publish: Order }
    bind mqtt("pumps/{pump}/receipt") { publish: Receipt }

    conversation Link {
      Ask.hello expects Tell.welcome within 2 s
      Ask.read expects Tell.values within 2 s {
        match id
        require count(reply.values) == request.count
      }
      Ask.read at most every 1 s
      Tell.sample counts number

      state fresh { on Ask.hello -> idle { remember token } }
      state idle { on Ask.start -> running { remember seconds } }
      state running {
        Tell.sample at least every last.seconds s
        on Ask.stop -> idle { require token == last.token }
      }
    }

    conversation Orders per pump {
      Order expects Receipt within 2 s { require reply.amount == request.amount }
      Order at most every 1 s
    }
    """

  private static let healthy: [Turn] = [
    .client(hex: "01 07"), .wait(1), .server(hex: "81"), .client(hex: "02 01 02"), .wait(1),
    .client(hex: "02 02 01"),
    .server(hex: "82 02 01 09"), .wait(1), .server(hex: "82 01 02 09 09"), .client(hex: "03 02"),
    .wait(2), .server(hex: "83 02"),
    .wait(2), .server(hex: "83 03"), .wait(2), .server(hex: "83 01"), .client(hex: "04 07"),
    .wait(9), .client(hex: "03 01"),
    .wait(1), .server(hex: "83 02"), .client(hex: "04 07"), .close,
  ]

  private func validate(_ input: some Collection<UInt8>, _ flags: String...) throws -> Program.Run {
    try Program.run(
      ["validate", "--spec", "pump.wire", "-"] + flags, input: input,
      files: ["pump.wire": Self.spec])
  }

  private func findings(_ input: some Collection<UInt8>) throws -> [String] {
    try validate(input, "--format=jsonl").records.flatMap { record in
      (record.problems + (record["payload"]?.problems ?? [])).filter { $0["rule"] != nil }
        .map { "\(record.text("frame")) \($0.text("severity")): \($0.text("text"))" }
    }
  }

  private func findings(_ turns: Turn..., hasHandshake: Bool = true) throws -> [String] {
    try findings(Conversation(port: 7000, hasHandshake: hasHandshake, turns).bytes)
  }

  private func log(_ turns: [Turn], hasTimes: Bool = true) -> [String] {
    var seconds = 0
    return turns.compactMap { turn in
      let time =
        hasTimes
        ? "23:\((59 + (50 + seconds) / 60) % 60 == 59 ? "59" : "00"):\(String(100 + (50 + seconds) % 60).dropFirst()).000 "
        : ""
      let stamp = seconds < 10 ? time : time.replacing("23:", with: "00:", maxReplacements: 1)
      switch turn {
      case .client(let bytes):
        return "\(stamp)Data written to characteristic FFE1, value: (0x) \(Hex.string(bytes))\n"
      case .server(let bytes):
        return
          "\(stamp)Notification received from characteristic FFE1, value: (0x) \(Hex.string(bytes))\n"
      case .wait(let more): seconds += more
      case .close: return "\(stamp)Disconnected\n"
      }
      return nil
    }
  }

  private func findings(logOf turns: Turn...) throws -> [String] {
    try findings(log(turns).joined().utf8)
  }

  @Test func aHealthyConversationIsQuietAndSummedUp() throws {
    for input in [
      Conversation(port: 7000, Self.healthy).bytes, Array(log(Self.healthy).joined().utf8),
    ] {
      let run = try validate(input, "--strict", "--coverage")
      let lines = run.output.split(separator: "\n").map {
        $0.split(separator: " ").joined(separator: " ")
      }
      #expect(
        run.status == 0 && lines.contains("Pump read 2 0 0 ms 2 s")
          && lines.contains("Pump hello 1 0 1 s 1 s"), "\(run)")
      #expect(
        run.output.contains("3 of 3 transitions") && !run.output.contains("not judged"), "\(run)")
    }
  }

  @Test func aReplyComesInTimeAndFitsItsRequest() throws {
    #expect(
      try findings(.client(hex: "02 01 02"), .server(hex: "82 01 03 090909")) == [
        "4 error: values does not fit read in frame 3, where values has 3 elements and request.count is 2"
      ])
    #expect(
      try findings(.client(hex: "01 07"), .wait(3), .server(hex: "81")) == [
        "4 warning: welcome came 3 s after hello in frame 3, not within 2 s"
      ])
    #expect(
      try findings(.client(hex: "02 01 01"), .wait(3), .server(hex: "82 02 01 09")) == [
        "4 warning: no values within 2 s of read in frame 3, where id is 1"
      ])
  }

  @Test func timeIsJudgedUpToTheEndOfTheConnection() throws {
    let start: [Turn] = [
      .client(hex: "01 07"), .server(hex: "81"), .client(hex: "03 02"), .server(hex: "83 01"),
    ]
    #expect(
      try findings(Conversation(port: 7000, start + [.wait(3), .close]).bytes) == [
        "8 warning: no sample for 3 s after sample in frame 6, where the limit is 2 s"
      ])
    #expect(try findings(Conversation(port: 7000, start).bytes) == [])
    #expect(
      try findings(.client(hex: "02 01 01"), .client(hex: "02 02 01")) == [
        "4 warning: read came 0 ms after read in frame 3, sooner than 1 s"
      ])
  }

  @Test func orderHoldsFromTheStartOrFromWhatIsInView() throws {
    #expect(
      try findings(.client(hex: "03 02")) == [
        "3 error: start may not come in the state fresh, at the start"
      ])
    #expect(try findings(.client(hex: "03 02"), hasHandshake: false) == [])
    #expect(
      try findings(.client(hex: "03 02"), .client(hex: "01 07"), hasHandshake: false) == [
        "2 error: hello may not come in the state running, after start in frame 1"
      ])
    #expect(
      try findings(.client(hex: "01 07"), .client(hex: "03 00"), .client(hex: "04 08")) == [
        "5 error: stop does not fit hello in frame 3, where token is 8 and last.token is 7"
      ])
  }

  @Test func whatOneMissingLineExplainsIsAWarning() throws {
    #expect(
      try findings(logOf: .client(hex: "03 00"), .client(hex: "03 00")) == [
        "2 warning: start may not come in the state running, after start in line 1, unless the input lacks one stop"
      ])
    #expect(
      try findings(logOf: .client(hex: "03 00"), .client(hex: "01 07")) == [
        "2 error: hello may not come in the state running, after start in line 1"
      ])
    #expect(try findings(logOf: .client(hex: "03 00"), .close, .client(hex: "01 07")) == [])
  }

  @Test func aCounterWrapsWithinItsRange() throws {
    #expect(
      try findings(.server(hex: "83 03"), .server(hex: "83 01"), .server(hex: "83 01")) == [
        "5 error: number stays the same after sample in frame 4"
      ])
  }

  @Test func theSummarySaysWhatCouldNotBeJudged() throws {
    let ask = Turn.client(hex: "01 07")
    func note(_ turns: [Turn], hasTimes: Bool = true) throws -> String {
      let run = try validate(log(turns, hasTimes: hasTimes).joined().utf8, "--strict")
      #expect(run.status == 0, "\(run)")
      return run.output
    }
    let rule = ": Pump.Link: Ask.hello expects Tell.welcome within 2 s"
    #expect(
      try note([ask], hasTimes: false).contains("not judged where the input has no times" + rule))
    #expect(
      try note([ask, .wait(5), .client(hex: "03 00")]).contains(
        "not judged where no such answers are in view" + rule))
    #expect(try note([ask]).contains("ends too soon" + rule))
  }

  @Test func aCaptureThatLacksItsStartItsEndOrAnyOnePacketGetsNoError() throws {
    let (capture, lines) = (
      Conversation(port: 7000, Self.healthy), log(Self.healthy).map { Array($0.utf8) }
    )
    var files: [[UInt8]] = []
    for (head, parts) in [(Conversation.header, capture.frames), ([], lines)] {
      for index in parts.indices {
        files += [
          parts.dropFirst(index), parts.prefix(index + 1), parts[..<index] + parts[(index + 1)...],
        ].map { head + $0.joined() }
      }
    }
    #expect(
      try Program.errors(inEachOf: files, "--spec", "pump.wire", beside: ["pump.wire": Self.spec])
        == [])
  }

  @Test func topicsPairByTheirSegments() throws {
    let lines = [
      ("00", "a/order", 1), ("00", "b/order", 2), ("01", "b/receipt", 2), ("01", "a/receipt", 3),
      ("02", "c/order", 1), ("05", "a/order", 1),
    ]
    .map { #"2026-01-01T10:00:\#($0)Z pumps/\#($1) {"amount":\#($2)}"# + "\n" }
    #expect(
      try findings(lines.joined().utf8) == [
        "4 error: Receipt does not fit Order in line 1, where amount is 3 and request.amount is 1",
        #"6 warning: no Receipt within 2 s of Order in line 5, where pump is "c""#,
      ])
  }

  @Test func whatABrokerPassesOnOrHasRetainedIsNoNewMessage() throws {
    let order = publish("pumps/a/order", #"{"amount":1}"#)
    let other = publish("pumps/b/order", #"{"amount":1}"#)
    let old = publish("pumps/a/order", #"{"amount":2}"#, retain: true)
    #expect(
      try findings(
        Conversation(
          hasHandshake: false,
          [
            .client(order), .server(order), .server(old), .client(other), .wait(5), .server(other),
            .server(order),
          ]
        ).bytes)
        == [])
    #expect(
      try findings(
        Conversation(hasHandshake: false, [.client(order), .server(order), .client(order)]).bytes
      ).count == 1)
  }

  @Test func openConversationsKeepToTheLimit() throws {
    let run = try validate(
      (0..<200).map { #"pumps/\#($0)/order {"amount":1}"# + "\n" }.joined().utf8,
      "--max-buffered=20000")
    #expect(
      run.status == 3 && run.output.contains("the open conversations are past the limit"), "\(run)")
  }

  @Test func thePageDrawsEachFaultOnItsLadder() throws {
    let turns =
      Self.healthy.prefix(3) + (0..<60).map { Turn.server([0x83, UInt8($0 % 3 + 1)]) } + [
        .client(hex: "04 07")
      ]
    let page = try validate(Conversation(port: 7000, Array(turns)).bytes, "--format=html").output
    #expect(
      page.contains(#"<li class="error client"><span>frame 65 "#)
        && page.contains("<p>stop</p><div><em>stop may not come"))
    #expect(
      page.contains("<p>29 more</p>")
        && page.contains(#"<li class="neutral server"><span>frame 64 "#))
  }

  @Test func theReferenceDrawsTheRules() throws {
    let page = try Program.shell(
      "d=$(mktemp -d) && cat > $d/p.wire <<'E'\n\(Self.spec)\nE\nwirejig generate markdown $d/p.wire --output $d > /dev/null && cat $d/Pump.md; rm -r $d"
    ).output
    for line in [
      "```mermaid\nsequenceDiagram", "p1-->>p0: welcome, within 2 s", "[*] --> s0",
      "s2 --> s1: stop", "for each `pump`",
    ] {
      #expect(page.contains(line), "\(line)")
    }
  }

  @Test func theExamplesPairTheirReplies() throws {
    // The frames of the Modbus application protocol's examples for functions 1 and 3, on unit 17.
    let turns: [Turn] = [
      .client(hex: "11 01 0013 0013 8e92"), .server(hex: "11 01 03 cd6b05 4012"),
      .client(hex: "11 03 006b 0003 7687"), .server(hex: "11 03 04 8000 4366 7328"),
    ]
    let examples = Inputs.repository.path + "/Specs/Examples/"
    let records = try Program.records(
      of: Conversation(port: 502, turns).bytes, "--spec=\(examples)Modbus.wire",
      "--bind=tcp:502=Modbus.Request", "--bind=tcp:502=Modbus.Response")
    #expect(records[1]["value"]?["body"]?["coils"]?["values"]?.elements.count == 19)
    #expect(records.map { $0.problems.map { $0.text("code") } } == [[], [], [], ["wrong-reply"]])
    let echo =
      "0A000010 0000 8B 00 A1 6164 6C48656C6C6F20776F726C6421\n0B000010 0000 8B 00 A1 6172 6C48656C6C6F20776F726C6421\n"
    let run = try Program.run(
      "validate", "--spec=\(examples)SMP.wire", "--as=SMP.Frame", "-", input: echo.utf8)
    #expect(
      run.status == 0
        && run.output.split(separator: "\n").contains {
          $0.split(separator: " ") == ["SMP", "write", "Frame", "1", "0", "-", "-"]
        }, "\(run)")
  }

  @Test(arguments: [
    ("10:00:00.000 ", "10:00:11.000 "), ("2026-01-01 10:00:00 ", "2026-01-01 10:00:12 "),
    ("[  5.250000] ", "[ 16.250000] "),
    ("I (8120) ble: ", "I (19120) ble: "), ("1767261600.500 ", "1767261611.500 "),
    ("12:59:55.000 PM ", "1:00:06.000 PM "), ("2026-01-01 10:00:00 ", "2026-01-02 10:00:01 "),
    ("23:00:00 ", "00:30:00 "),
  ])
  func aLogsClockIsRead(first: String, second: String) throws {
    let ping = "Notification received from abc00001-a0b1-ffff-1234-1a2b3dd11002, value: (0x) 81\n"
    let records = try Program.records(of: (first + ping + first + ping + second + ping).utf8)
    #expect(
      records.map { $0.problems.map { $0.text("code") } } == [[], [], ["silence"]]
        && records.allSatisfy { $0["time"] == nil })
  }
}
