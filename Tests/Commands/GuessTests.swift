import Testing
import WirejigCore

/// `decode` without `--as`.
struct GuessTests {
  private func names(_ key: String, in run: Program.Run) throws -> [String] {
    try run.records.first?[key]?.elements.map { $0.text("message") } ?? []
  }

  @Test(arguments: [
    ("02 7b f1 53 65 24", "Wearable.Response"), ("c0 00", "MQTT.Packet"),
    ("10 0d 0004 4d515454 04 02 003c 0001 61", "MQTT.Packet"),
    ("02 01 06 05 09 4c616d70", "BLE.AdvertisingData"), ("0a 12 00", "BLE.ATT"),
    (#"{"aps":{"alert":"Hi","badge":1}}"#, "APNs.Payload"),
    (#"{"aps":{"content-available":1},"command":1,"delay":15}"#, "Wearable.RemoteCommand"),
    ("200\r\nX-Kii-RequestID: 1\r\n\r\n{}", "ThingIF.MQTTResponse"),
    (
      #"{"installation_id":"3f2b8c10-6d4e-4a77-9b15-c0ffee000001","oauth_key":"k","v":"e1.0.0","last":null}"#,
      "Parse.ClientLine"
    ),
  ])
  func theTrueMessageComesFirst(bytes: String, name: String) throws {
    let run = try Program.run("decode", "--format=json", bytes)
    #expect(try run.status == 0 && names("candidates", in: run).first == name, "\(run.output)")
    #expect(try run.records.map { [$0.text("message"), $0.text("status")] } == [[name, "valid"]])
    let scores = try run.records[0]["candidates"]?.elements.compactMap { Int($0.text("evidence")) }
    #expect(scores == scores?.sorted(by: >))
  }

  @Test func aChecksumOutweighsAConstantAndThatACatchAll() throws {
    let spec = """
      protocol P { byteOrder big }
      binary struct Anything { data: bytes }
      binary struct Marked { _: u8 = 0x31, data: bytes }
      binary struct Summed { data: bytes, check: u16 = crc16Modbus(data) }
      binary struct Other { _: u8 = 0x32, data: bytes }
      """
    let run = try Program.run(
      ["decode", "--spec=p.wire", "--format=json", "313233343536373839 4b37"],
      files: ["p.wire": spec])
    #expect(
      try names("candidates", in: run).filter { $0.hasPrefix("P.") } == [
        "P.Summed", "P.Marked", "P.Anything",
      ])
  }

  @Test func versionsThatDifferAreListedApart() throws {
    func readings(_ words: String...) throws -> [String] {
      try Program.run(["decode", "--format=json"] + words).records[0]["candidates"]?.elements
        .filter { $0.text("message").hasPrefix("Wearable") }
        .map { "\($0.text("versions")) \($0.text("value"))" } ?? []
    }
    #expect(try readings("02") == [#"["v2"] {"reset":{}}"#, #"["v1"] {"readTemp":{}}"#])
    #expect(try readings("02", "--assume=Wearable@v1") == [#"["v1"] {"readTemp":{}}"#])
    #expect(try readings("81") == [#"["v1","v2"] {"ping":{}}"#])
  }

  @Test func aNearMissIsNamed() throws {
    let text = #"{"iPhoneName":"x","Battery":"full"}"#
    let run = try Program.run("decode", "--format=json", text)
    #expect(try names("nearMisses", in: run).first == "Cedalo.SensorValues")
    #expect(
      try Program.run("decode", text).output.contains("Cedalo.SensorValues@r5 would fit better"))
  }

  @Test func theBestIsExplainedWithItsPayload() throws {
    let packet = Hex.string(publish("lamps/1/state", #"{"on":true,"level":7}"#))
    let run = try Program.run("decode", "--spec", Program.lamp, packet)
    #expect(
      run.output.hasPrefix("The bytes fit ") && run.output.contains("payload Lamp.State v2: valid"))
  }

  @Test func bytesThatFitNothingAreAFinding() throws {
    let spec = "protocol BLE {}\nbinary struct M { _: u8 = 1 }"
    let run = try Program.run(["decode", "--spec=p.wire", "ff ff ff"], files: ["p.wire": spec])
    #expect(run.status == 1 && run.output.hasPrefix("The bytes fit no message."))
  }

  @Test func aBinaryFileIsOneMessage() throws {
    let run = try Program.run(["decode", "m.bin"], files: ["m.bin": "\u{2}\0\0\0\0\u{24}"])
    #expect(run.status == 0 && run.output.contains("Wearable.Response v2: valid"), "\(run)")
  }
}
