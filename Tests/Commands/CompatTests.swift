import Foundation
import Testing
import WirejigCore
import WirejigTestSupport

struct CompatTests {
  private static func spec(_ body: String) -> String {
    "protocol P { byteOrder little }\n\(body)\n"
  }

  private func compare(_ old: String, _ new: String, _ flags: String...) throws -> Program.Run {
    try Program.run(
      ["compat", "old.wire", "new.wire"] + flags,
      files: ["old.wire": Self.spec(old), "new.wire": Self.spec(new)])
  }

  private func compareFiles(_ old: String, _ new: String, _ words: String...) throws -> Program.Run
  {
    try Program.run(["compat"] + words, files: ["old.wire": old, "new.wire": new])
  }

  @Test func aChangeToAnOlderVersionCounts() throws {
    func text(_ type: String) -> String {
      "protocol P { versions v1, v2, v3 }\nbinary struct M { a: \(type) @removed(v2), b: u8 @since(v2) }"
    }
    let (old, new) = (text("u8"), text("u8 @range(0...9)"))
    let run = try compareFiles(old, new, "old.wire", "new.wire")
    #expect(run.status == 1 && run.output.hasPrefix("P: breaking, with the changes to v1\n"))
    let json = try compareFiles(old, new, "old.wire", "new.wire", "--format", "json").records[0]
    #expect(
      ["verdict", "backward", "forward"].map(json.text) == ["breaking", "breaking", "compatible"])
    #expect(json["findings"]?.elements.map { $0.text("version") } == ["v1"])
    #expect(
      try compareFiles(old, new, "old.wire", "new.wire", "--format", "junit").output.contains(
        "<failure"))
    #expect(try compareFiles(old, new, "old.wire", "new.wire", "--require", "forward").status == 0)
    #expect(try compareFiles(old, new, "old.wire@v3", "new.wire@v3").status == 0)
  }

  @Test(arguments: [
    ("v1, v2", "v2", 1), ("v1, v2", "v1, v2, v3", 0), ("v1", "v2", 0), ("v1, v2", "v1", 0),
  ])
  func anOlderVersionMayNotVanish(old: String, new: String, status: Int32) throws {
    let texts = [old, new].map { "protocol P { versions \($0) }\nbinary struct M { a: u8 }" }
    #expect(try compareFiles(texts[0], texts[1], "old.wire", "new.wire").status == status)
  }

  @Test func theExitStatusFollowsWhatIsRequired() throws {
    let (old, grown, renamed) = (
      "binary union M: u8 { a }", "binary union M: u8 { a, b }", "binary union M: u8 { b }"
    )
    #expect(try compare(old, old).status == 0)
    #expect(try compare(old, grown).status == 1)
    #expect(try compare(old, grown, "--require", "forward").status == 1)
    #expect(try compare(old, renamed).status == 3)
    let run = try compare(old, grown, "--require", "backward", "--format", "json")
    #expect(run.status == 0)
    #expect(
      try ["verdict", "backward", "forward"].map(run.records[0].text) == [
        "compatible", "compatible", "breaking",
      ])
  }

  @Test func jsonHasTheShapeOfTheDesign() throws {
    let findings = try Program.run("compat", "Wearable@v1", "Wearable@v2", "--format", "json")
      .records[0]["findings"]?.elements
    let finding = try #require(findings?.first { $0["path"] == "readTemp" })
    #expect(
      ["rule", "kind", "direction", "message"].map(finding.text) == [
        "tag-changed", "misread", "backward", "Wearable.Command",
      ])
    #expect(
      finding["witness"] == ["hex": "02", "written": ["readTemp": [:]], "read": ["reset": [:]]])
    #expect(finding["text"] == "02 is readTemp to v1 and reset to v2")
  }

  @Test func aWitnessNamesTheUnitsWhereOnlyTheyDiffer() throws {
    let run = try compare(
      #"binary struct M { t: u8 @unit("°C") }"#, #"binary struct M { t: u8 @unit("°F") }"#,
      "--format", "json")
    #expect(
      try run.records[0]["findings"]?.elements.first?["witness"]?["units"] == [
        "written": "°C", "read": "°F",
      ])
  }

  @Test func buildServersGetThePlaceAndNoMarkup() throws {
    let (old, new) = (
      #"json struct M { a: u8 @key("<a>,%") }"#, #"json struct M { a: u8 @key("b\n::c") }"#
    )
    let lines = try compare(old, new, "--format", "github", "--require", "backward").output.split(
      separator: "\n")
    #expect(
      lines.map { $0.prefix { $0 != "," } } == [
        "::error file=new.wire", "::notice file=new.wire", "wirejig compat: breaking",
      ])
    #expect(
      lines[0].contains(",line=2,col=17,title=P old.wire to new.wire%3A rejected%2C backward")
        && lines[0].contains("<a>,%25"))
    let xml = try compare(old, new, "--format", "junit").output
    #expect(
      xml.contains(#"<testsuites name="wirejig" tests="2" failures="2" errors="0">"#))
    #expect(xml.contains("&lt;a&gt;") && !xml.contains("<a>"))
  }

  @Test func aCaptureIsCountedByBreak() throws {
    let run = try Program.run(
      [
        "compat", "Wearable@v1", "Wearable@v2", "--capture", "writes.txt", "--as",
        "Wearable.Command@v1", "--format", "json",
      ],
      files: ["writes.txt": "00\n02\n02\n03 25\n02\n"])
    let findings = try run.records[0]["findings"]?.elements ?? []
    #expect(
      findings.map { "\($0.text("path")) \($0.text("packets"))" }.prefix(3) == [
        "reset 0", "readTemp 3", "writeTemp 1",
      ])
    #expect(findings.dropFirst(3).allSatisfy { $0["packets"] == 0 })
    #expect(try run.records[0]["capture"] == ["messages": 5, "broken": 4])
  }

  @Test func aCaptureCountsATypeWhereverItStands() throws {
    func text(_ type: String) -> String {
      Self.spec("json struct N { v: \(type), next: [N] }\njson struct M { a: N?, b: N? }")
    }
    let lines = [
      #"{"a":{"v":1,"next":[]}}"#, #"{"b":{"v":300,"next":[]}}"#,
      #"{"b":{"v":1,"next":[{"v":300,"next":[]}]}}"#,
    ]
    let run = try Program.run(
      ["compat", "a.wire", "b.wire", "--capture", "m.jsonl", "--as", "P.M", "--format", "json"],
      files: [
        "a.wire": text("u16"), "b.wire": text("u8"), "m.jsonl": lines.joined(separator: "\n"),
      ])
    #expect(try run.records[0]["findings"]?.elements.map { $0["packets"] } == [2])
  }

  @Test(arguments: [
    ("Wearable@v1 Wearable@v3", "Wearable has no version 'v3'"),
    ("Wearabl", "did you mean 'Wearable'?"),
    ("Wearable@v1", "name a second side"), ("a.wire b.wire", "cannot read a.wire"),
    ("Wearable.Command@v1 Wearable.Command@v2", "write Wearable@v1"),
    ("Wearable@v1 Wearable@v2 --upgrade watch", "there is no peer"),
    ("BLE --upgrade app --require full", "cannot go with"),
    ("Wearable@v1 Wearable@v2 --capture none.pcap", "cannot read none.pcap"),
    ("Cedalo --as Cedalo.Message", "needs --capture"),
    ("--against HEAD", "name the specs"),
  ])
  func wrongUsageNamesTheCause(arguments: String, cause: String) throws {
    let run = try Program.run(["compat"] + arguments.split(separator: " ").map(String.init))
    #expect(run.status == 2 && run.errors.contains(cause) && run.output.isEmpty, "\(run.errors)")
  }

  @Test func aSpecWithAFaultGetsItsDiagnostic() throws {
    let run = try compare("binary struct M { a: u8 }", "binary struct M { a: u9x }")
    #expect(
      run.status == 1 && run.errors.hasPrefix("new.wire:2:22: error: no type named 'u9x'"),
      "\(run.errors)")
  }
}
