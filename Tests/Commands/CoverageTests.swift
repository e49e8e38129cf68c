import Testing
import WirejigCore

struct CoverageTests {
  private static let spec = """
    protocol P { versions v1, v2, peers app, byteOrder big }
    enum Mode: u8 @open { slow, fast }
    enum Tint: string { red, blue }
    binary union Command: u8 @from(app) {
      stop
      go { mode: Mode, delay: u8? }
      turn @since(v2) { angle: u8 }
    }
    json struct Named @from(app) { name: string, tint: Tint?, size: u8 @default(1) }
    json union Event @tagKey("type") @from(app) { named: Named, gone }
    bind mqtt("command") { publish: Command@v1 }
    bind mqtt("event") { publish: Event@v1 }
    """
  private static let capture = Conversation(
    hasHandshake: false,
    [
      publish("command", "\u{1}\u{1}"), publish("command", "\u{1}\u{7}"),
      publish("command", "\u{1}\0\u{5}\u{5}"),
      publish("event", #"{"type":"named","name":"a","tint":"red"}"#),
    ].map { .client($0) }
  ).bytes

  private func run(_ flags: String...) throws -> Program.Run {
    try Program.run(
      ["validate", "--coverage", "--spec=p.wire", "--assume=MQTT@v3_1_1", "-"] + flags,
      input: Self.capture, files: ["p.wire": Self.spec])
  }

  /// The third command is invalid, so its `slow` and its `delay` do not count. Nor does a default.
  @Test func jsonListsAllThatNoValidMessageExercised() throws {
    let all = try JSONValue(decoding: run("--format=json").output.utf8)["coverage"]?.elements ?? []
    #expect(all.map { "\($0.text("protocol")) \($0.text("version"))" } == ["MQTT v3_1_1", "P v1"])
    #expect(all.last?["messages"] == ["total": 3, "exercised": 3, "missing": []])
    #expect(
      all.last?["cases"]?["missing"] == [
        "P.Command.stop", "P.Mode.slow", "P.Tint.blue", "P.Event.gone",
      ])
    #expect(
      all.last?["fields"]?["missing"] == [
        "P.Command.go.delay", "P.Named.size", "P.Event.named.size",
      ])
    let fields = all.first?["fields"]?["missing"]?.elements ?? []
    #expect(
      fields.contains("MQTT.Packet.publish.packetID")
        && !fields.contains("MQTT.Packet.publish.topic"))
  }

  @Test func everyFormatTellsItAndNoneChangesItsVerdict() throws {
    for format in ["text", "html", "jsonl", "junit"] {
      let run = try run("--format=\(format)")
      let shown = format == "text" || format == "html" ? run.output : run.errors
      #expect(run.status == 1 && shown.contains("Coverage of P v1") && shown.contains("delay"))
      #expect(!shown.contains("angle") && !shown.contains("keepAlive"), "\(format)")
    }
  }

  @Test func aSpecThatWasNeverSeenIsListed() throws {
    let capture = Program.sample("phone-app-clean.pcap")
    let run = try Program.run("validate", "--coverage", "--spec", Program.lamp, capture)
    #expect(run.status == 0 && run.output.contains("Coverage of Lamp v2: 0 of 2 messages"))
    #expect(run.output.contains("Coverage of Cedalo r5") && !run.output.contains("Coverage of BLE"))
    #expect(try !Program.run("validate", capture).output.contains("Coverage"))
  }

  @Test func enoughSamplesCoverAType() throws {
    let type = "--spec Tests/Samples/lamp.wire --as Lamp.Command@v2"
    let run = try Program.shell("wirejig sample \(type) | wirejig validate --coverage \(type) -")
    #expect(run.output.contains("1 of 2 messages, 3 of 3 cases and 2 of 4 fields"))
  }
}
