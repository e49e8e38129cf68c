import Foundation
import Testing
import WirejigCore
import WirejigTestSupport

struct ReportTests {
  private let phoneApp = Program.sample("phone-app.pcap")
  private let lampState = ["validate", "--spec", Program.lamp, "--as", "Lamp.State@v2"]

  @Test func aRecordHasTheAgreedShape() throws {
    let records = try Program.run("validate", "--format", "jsonl", phoneApp).records
    let record = try #require(records.first { $0["frame"] == 64 })
    let outer = ["file", "message", "version", "status", "topic", "problems"].map(record.text)
    #expect(outer == [phoneApp, "MQTT.Packet", "v3_1_1", "valid", "cedalo/iPhone", "[]"])
    #expect(["time", "source", "destination", "hex"].allSatisfy { record[$0] != nil })
    let payload = try #require(record["payload"])
    #expect(
      ["message", "version", "status"].map(payload.text) == ["Cedalo.Message", "r5", "invalid"])
    #expect(payload["hex"] == record["value"]?["publish"]?["payload"])
    let problem: JSONValue = [
      "code": "wrong-type", "severity": "error", "path": "Battery", "offset": 57,
      "text": #"expected an integer, found the string "full""#,
    ]
    #expect(payload.problems == [problem])
  }

  @Test func jsonIsOneDocumentEvenWithNoRecords() throws {
    let full = try JSONValue(
      decoding: Program.run("validate", "--format=json", phoneApp).output.utf8)
    #expect(full["summary"]?["invalid"] == 6)
    #expect(full["records"]?.elements.filter(\.isInvalid).count == 6)
    let none = try JSONValue(
      decoding: Program.run("validate", "--format=json", "no.pcap").output.utf8)
    #expect(none["records"] == [] && none["files"]?.elements.first?["error"] != nil)
  }

  @Test func junitCountsItsCases() throws {
    let run = try Program.run("validate", "--format=junit", phoneApp, "no.pcap")
    #expect(run.output.contains(#"name="wirejig" tests="9" failures="6" errors="1">"#))
    #expect(run.output.components(separatedBy: "<testcase ").count == 10)
  }

  @Test(arguments: ["text", "json", "jsonl", "junit"])
  func controlCharactersAreNeverRaw(format: String) throws {
    let evil = "\u{1B}[2J\u{9B}\u{7F}\u{202E}<&\"]]>\u{FFFF}"
    let packet = publish("cedalo/\(evil)", #"{"Battery":"\u001b\u009b<","\u0007":1}"#)
    let capture = Conversation(hasHandshake: false, [.client(publish("t", "1")), .client(packet)])
      .bytes
    let run = try Program.run("validate", "--format", format, "-", input: capture)
    #expect(run.status == 1)
    let decoded = try Program.run("decode", "--as=MQTT.Packet@v3_1_1", Hex.string(packet))
    let scalars = (run.output + run.errors + decoded.output).unicodeScalars.filter { $0 != "\n" }
    #expect(!scalars.contains { $0.properties.generalCategory == .control || $0 == "\u{202E}" })
    if format == "jsonl" { #expect(try run.records.last?["topic"] == .string("cedalo/\(evil)")) }
    if format == "junit" { #expect(run.output.contains(#"&lt;&amp;&quot;]]&gt;\uffff"#)) }
  }

  @Test func strictMakesWarningsErrors() throws {
    let input = #"{"on":true,"level":1,"hue":3}"#.utf8
    #expect(try Program.run(lampState + ["-"], input: input).status == 0)
    #expect(try Program.run(lampState + ["--strict", "-"], input: input).status == 1)
  }

  @Test func warningsAreCountedSoonerThanErrors() throws {
    let pair = #"{"on":true,"level":1,"hue":3}"# + "\n" + #"{"on":0,"level":1}"# + "\n"
    let run = try Program.run(lampState + ["-"], input: String(repeating: pair, count: 10).utf8)
    #expect(run.output.components(separatedBy: "  error: ").count == 11)
    #expect(
      run.output.contains("7 more warnings in Lamp.State v2, hue [undeclared-key], up to line 19"))
  }

  @Test func aFolderIsItsFiles() throws {
    let files = [
      "in/a.json": "{\n  \"on\": true,\n  \"level\": 1\n}\n", "in/deep/b.json": "\n{\"on\":true}",
      "in/.hidden": "{}",
    ]
    let run = try Program.run(lampState + ["in"], files: files)
    #expect(
      run.status == 1 && run.output.hasPrefix("in/deep/b.json: line 2: Lamp.State v2: invalid"))
    #expect(run.output.hasSuffix("2 messages checked in 2 files, 1 invalid\n"))
  }

  @Test(arguments: ["", "just some words\n", "{\"a\": 1}\n", "01 02\n"])
  func nothingToCheckSaysWhatWasThere(text: String) throws {
    let run = try Program.run("validate", "-", input: text.utf8)
    #expect(run.status == 3 && run.output.contains("nothing to check in -: it is "))
  }

  @Test func anUnreadableFileDoesNotHideTheNext() throws {
    let run = try Program.run("validate", "no.pcap", phoneApp)
    #expect(run.status == 2 && run.errors.contains("no.pcap") && run.output.contains("6 invalid"))
  }

  @Test func aLimitCanBeChanged() throws {
    let run = try Program.run("validate", "--max-record", "100", phoneApp)
    #expect((run.output + run.errors).contains("limit"))
  }
}
