import Foundation
import Testing
import WirejigCore
import WirejigTestSupport

struct SpecCommandTests {
  private let faulty = ["a.wire": "protocol A {}\nbinary struct M { a: u9x }\n"]

  @Test func checkReportsFaultsAndFailedTests() throws {
    var files = faulty
    files["b.wire"] = "protocol B {}\nbinary struct M { a: u8 }\ntest M hex(\"01\") == {\"a\": 2}\n"
    let run = try Program.run(["check", "a.wire", "b.wire"], files: files)
    #expect(run.status == 1 && run.output.hasPrefix("a.wire:2:22: error: "))
    let report = try Program.run(["check", "--format=json", "."], files: files).records.first
    #expect(report?["diagnostics"]?.elements.map { $0["code"] } == ["unknown-type", "failed-test"])
  }

  @Test(arguments: ["list --spec a.wire", "generate swift a.wire --output out"])
  func aFaultySpecStopsOtherCommands(line: String) throws {
    let run = try Program.run(line.split(separator: " ").map(String.init), files: faulty)
    #expect(run.status == 1 && run.output.isEmpty && run.errors.hasPrefix("a.wire:2:22"))
  }

  @Test func aSpecCanComeFromStandardInput() throws {
    let run = try Program.shell("cat Tests/Samples/lamp.wire | wirejig check -")
    #expect(run.output == "Lamp: 2 types, 3 tests passed\n")
  }

  @Test func generateWritesOnlyWhatChanged() throws {
    try Inputs.withScratchFolder { folder in
      let line = "wirejig generate swift '\(Program.lamp)' APNs --output a/b"
      let first = try Program.shell(line, in: folder).output
      #expect(first == "wrote a/b/Lamp.wire.swift\nwrote a/b/APNs.wire.swift\n")
      let second = try Program.shell("echo x >> a/b/APNs.wire.swift; \(line)", in: folder).output
      #expect(second == "a/b/Lamp.wire.swift is up to date\nwrote a/b/APNs.wire.swift\n")
    }
  }

  @Test func encodePrintsHexOrText() throws {
    let command = try Program.run("encode", "--as", "Wearable.Command@v2", #"{"readTemp": {}}"#)
    #expect(command.output == "03\n" && command.errors.isEmpty)
    let values = "\u{FEFF}{\"level\": 1,\r\n \"on\": true}\r\n{\"on\": true, \"level\": 101}\r\n"
    let run = try Program.run(
      "encode", "--spec", Program.lamp, "--as=Lamp.State", "-", input: values.utf8)
    #expect(run.output == #"{"on":true,"level":1}"# + "\n")
    #expect(run.status == 1 && run.errors.contains("line 3") && run.errors.contains("taken as v2"))
  }

  @Test(arguments: [
    "MQTT.Packet@v5", "MQTT.Packet@v3_1_1", "BLE.ATT", "Cedalo.Message@r5", "APNs.Payload",
  ])
  func samplesAreValidAndFollowTheirSeed(type: String) throws {
    let samples = try Program.run("sample", "--as", type, "--count=30", "--seed=5").output
    #expect(try Program.run("sample", "--as", type, "--count=30", "--seed=5").output == samples)
    #expect(try Program.run("sample", "--as", type, "--count=30", "--seed=6").output != samples)
    let records = try Program.records(of: samples.utf8, "--as", type)
    #expect(records.map { $0.text("status") } == Array(repeating: "valid", count: 30))
  }

  @Test func listShowsUsersSpecsBesideTheBuiltInOnes() throws {
    let listed = try Program.run("list", "--spec", Program.lamp, "--format=json").records.first
    let names = Set(listed?.elements.map { $0.text("protocol") } ?? [])
    #expect(names.isSuperset(of: ["Lamp", "MQTT", "BLE", "Wearable", "APNs", "Cedalo"]))
  }

  @Test func aSpecMayComeFromAPipe() throws {
    let run = try Program.shell(
      "cat \(Program.lamp) | wirejig compat /dev/stdin@v2 \(Program.lamp)@v2")
    #expect(run.status == 0 && run.output.contains("compatible"), "\(run)")
  }
}
