import Testing
import WirejigCore

struct DecodeTests {
  /// One heart rate measurement of 72 bpm, as people paste it.
  static let pastes = [
    "164833032003", "0x164833032003", "16 48 33 03 20 03", "16-48-33-03-20-03", "16:48:33:03:20:03",
    "{length = 6, bytes = 0x164833032003}", "<16483303 2003>", "Optional(<16483303 2003>)",
    "[22, 72, 51, 3, 32, 3]", "FkgzAyAD", #"b'\x16H3\x03 \x03'"#, #""\x16\x48\x33\x03\x20\x03""#,
    "static const uint8_t pkt1[6] = { 0x16, 72, /* rr 819 */ 0x33, 0x3, 0x20, 0x03, };",
    "00000000: 1648 3303 2003                           .H3. .",
    "00000000  16 48 33 03 20 03                                 |.H3. .|\n00000006",
    "0000000 4816 0333 0320\n0000006", "0000   16 48 33 03 20 03",
    "Updated Value of Characteristic 2A37 to 0x164833032003.",
    "Mar 01 10:15:02.345  ATT Receive  0x0040  00:00:00:00:00:00  Handle Value Notification"
      + " - Handle:0x0012 - Value: 1648 3303 2003  ",
    "Notification handle = 0x0012 value: 16 48 33 03 20 03 ", "dev/7/hr 164833032003",
    "\u{FEFF}Heart rate, Monday\r\n\r\n# strap\r\n\u{1B}[32m16 48 33 03 20 03\u{1B}[0m\r\n",
  ]

  @Test(arguments: pastes)
  func everyPastedShapeServesBothCommands(paste: String) throws {
    let type = "--as=BLE.HeartRateMeasurement"
    let decoded = try Program.run("decode", type, "--format=json", paste).records
    for records in [decoded, try Program.records(of: paste.utf8, type)] {
      #expect(records.map { $0["hex"] } == ["164833032003"])
      #expect(records.first?["value"]?["rate"] == 72)
    }
  }

  @Test(arguments: ["{length = 32, bytes = 0x00010203 ... 1c1d1e1f }", "6 bytes", "16 48 …", "zz"])
  func whatIsNotAWholeMessageIsRefused(paste: String) throws {
    #expect(try Program.run("decode", "--as", "BLE.HeartRateMeasurement", paste).status == 2)
  }

  @Test func aFaultFollowsWhatWasRead() throws {
    let run = try Program.run("decode", "--as", "Wearable.Response@v1", "02 50 f1 53")
    #expect(run.status == 1)
    #expect(
      run.output == """
        Wearable.Response v1: invalid
          0  02        tag        temperature  (convention)
          1  50 f1 53  timestamp  needs 4 bytes, 3 remain

        """)
  }

  @Test func aBitFieldShowsItsBits() throws {
    let spec = """
      protocol P { byteOrder little }
      binary struct M { bits u16 @lsbFirst { on: bool, level: u10 @unit("%"), _: u5 }, last: u8 @range(...9) }
      """
    let run = try Program.run(
      ["decode", "--spec=p.wire", "--as=P.M", "0b 04 0a ff"], files: ["p.wire": spec])
    #expect(
      run.output == """
        P.M v1: invalid
          0  0b 04  .... .... .... ...1  on          true  (bit 0)
          0  0b 04  .... .100 0000 101.  level       517 %  (bits 10-1)
          0  0b 04  0000 0... .... ....  (reserved)  (bits 15-11)
          2  0a                          last        expected 0...9, found 10
          3  ff                          (unread)    1 byte

        """)
  }

  @Test func aFaultInTextIsPointedAt() throws {
    let run = try Program.run(
      "decode", "--spec", Program.lamp, "--as", "Lamp.State@v2", #"{"on":true,"level":"é"}"#)
    #expect(
      run.output.hasSuffix(
        "  {\"on\":true,\"level\":\"é\"}\n  \(String(repeating: " ", count: 19))^\n"))
  }

  @Test func anAssumedVersionIsStatedWithItsRival() throws {
    let packet = "30 06 00 01 74 02 01 01"
    let guessed = try Program.run("decode", "--as", "MQTT.Packet", packet).output
    #expect(guessed.contains("MQTT was taken as v5") && guessed.contains("a payload of 3 bytes"))
    #expect(try !Program.run("decode", "--as", "MQTT.Packet@v5", packet).output.contains("note"))
    #expect(try Program.run("decode", "--as", "Wearable.Command", "02").output.contains("readTemp"))
  }

  @Test func aPastedConnectTellsTheVersion() throws {
    let lines = "10 0d 0004 4d515454 04 02 003c 0001 61\n20 02 00 00\n"
    let records = try Program.records(of: lines.utf8, "--as", "MQTT.Packet")
    #expect(
      records.map { [$0["version"], $0["status"]] } == [["v3_1_1", "valid"], ["v3_1_1", "valid"]])
  }

  @Test func aPayloadIsExplainedWithinItsPacket() throws {
    let packet = Hex.string(publish("lamps/1/state", #"{"on":true,"level":7}"#))
    let run = try Program.run(
      "decode", "--spec", Program.lamp, "--as", "MQTT.Packet@v3_1_1", packet)
    #expect(run.output.contains("  payload Lamp.State v2: valid\n     6  on     true\n"))
  }

  @Test func theSenderIsChecked() throws {
    for (type, bytes, right, wrong) in [
      ("Wearable.Command", "00", "app", "device"), ("MQTT.Packet", "c0 00", "client", "server"),
    ] {
      #expect(try Program.run("decode", "--as", type, "--from", right, bytes).status == 0)
      #expect(try Program.run("decode", "--as", type, "--from", wrong, bytes).status == 1)
    }
  }

  @Test func parametersComeFromFlags() throws {
    let spec = "protocol P { byteOrder big }\nbinary struct M(wide: bool) { a: u8, b: u8 if wide }"
    func status(_ words: String...) throws -> Int32 {
      try Program.run(["decode", "--spec=p.wire", "--as=P.M"] + words, files: ["p.wire": spec])
        .status
    }
    #expect(try status("--param", "wide=true", "01 02") == 0)
    #expect(try status("--param", "wide=false", "01 02") == 1)
    #expect(try status("--param", "wide=maybe", "01") == 2)
    #expect(try status("01") == 2)
  }

  @Test func messagesThatAreLinesKeepTheirEnds() throws {
    let records = try Program.records(of: "{}\r\n{}".utf8, "--as", "Parse.ServerLine")
    #expect(
      records.map { [$0["status"], $0["hex"]] } == [["valid", "7b7d0a"], ["valid", "7b7d0a"]])
  }

  @Test func anEnvelopeIsAWholeTextOrAPayload() throws {
    let (type, text) = ("--as=ThingIF.MQTTMessage", "GET\r\nAuthorization: Bearer x\r\n\r\n")
    #expect(try Program.records(of: text.utf8, type).map { $0["status"] } == ["valid"])
    let capture = Conversation(hasHandshake: false, [.client(publish("t", text))]).bytes
    #expect(try Program.records(of: capture, type).map { $0["payload"]?["status"] } == ["valid"])
  }

  @Test func lowerLayersCanBeSkippedAndBytesTakenRaw() throws {
    let type = "--as=BLE.BatteryLevel"
    #expect(try Program.records(of: "1b 1d 00 57".utf8, type, "--skip=3").first?["hex"] == "57")
    #expect(try Program.records(of: [0x57], type, "--input=raw").first?["hex"] == "57")
  }
}
