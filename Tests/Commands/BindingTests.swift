import Testing
import WirejigCore
import WirejigTestSupport

struct BindingTests {
  private let files = [
    "t.wire": """
    protocol T { versions v1, v2 }
    json alias A = any
    json alias B = any
    json alias C = any
    json alias D = any
    binary struct Raw { data: bytes }
    bind mqtt("#") { publish: A }
    bind mqtt("x/+/state") { publish: C@v1 }
    bind mqtt("x/+/#") { publish: B }
    bind gatt("FFE2") { notify: Raw }
    bind http("POST", ".../things/{id}") { request: A, response: A, error: D }
    bind http("POST", ".../things/KEY:{id}") { request: B }
    bind http("POST", ".../things/{id}", "application/vnd.T+json") { request: C, response: C }
    """
  ]

  private func types(_ records: [JSONValue]) -> [String] { records.map { $0.text("message") } }

  @Test func theMostSpecificFilterWinsAndMayPinAVersion() throws {
    let log = "x/1/state {}\nx/1/other {}\ncedalo/x {}\n"
    let records = try Program.records(of: log.utf8, "--spec", "t.wire", files: files)
    #expect(types(records) == ["T.C", "T.B", "T.A"])
    #expect(records.map { $0["version"] } == ["v1", "v2", "v2"])
  }

  @Test func aTopicsBindingSettlesWhetherDigitsAreHex() throws {
    let records = try Program.records(
      of: "a/b 21\na/b 7b7d\nraw/b 21\n".utf8, "--spec", "t.wire", "--bind", "raw/#=T.Raw",
      files: files)
    #expect(records.map { $0.text("hex") } == ["3231", "7b7d", "21"])
  }

  @Test func aFlagThatMatchesNothingIsNamed() throws {
    let flags = ["--spec", "t.wire", "--bind", "a/#=T.A", "--bind", "b/#=T.A"]
    let run = try Program.run(
      ["validate", "1.log", "2.log"] + flags + ["--bind", "c/#=T.A"],
      files: files.merging(["1.log": "a/1 {}\n", "2.log": "c/1 {}\n"]) { $1 })
    let notes = run.output.split(separator: "\n").filter { $0.contains("--bind") }
    #expect(notes == ["unchecked: --bind 'b/#=T.A' matched no message"] && run.status == 3)
  }

  @Test func manufacturerDataIsBoundByItsCompany() throws {
    let records = try Program.records(
      of: "05ff99040102\n".utf8, "--spec", "t.wire", "--as=BLE.AdvertisingData", "--bind",
      "company:0x0499=T.Raw", files: files)
    #expect(records.map { $0["payload"]?["value"] } == [["data": "0102"]])
  }

  @Test func aWrongCompanyShowsTheOneThatWasSeen() throws {
    let run = try Program.run(
      "validate", "--as=BLE.AdvertisingData", "--bind=company:0x9904=BLE.BatteryLevel", "-",
      input: "04ff990401\n".utf8)
    #expect(run.output.contains("add --bind 'company:0x0499=Protocol.Type'"))
  }

  @Test func aTypeThatTheAssumedVersionLacksIsNamed() throws {
    let spec = """
      protocol T { versions v1, v2 }
      json struct Late @since(v2) { a: u8 }
      bind mqtt("a") { publish: Late }
      """
    let run = try Program.run(
      ["validate", "--spec", "t.wire", "--assume", "T@v1", "a.log"],
      files: ["t.wire": spec, "a.log": "a {}\n"])
    #expect(run.output.contains("the assumed version has no T.Late"))
    #expect(!run.output.contains("add --bind"))
  }

  @Test func theFlagWinsOverSpecs() throws {
    let records = try Program.records(
      of: "x/1/state {}\n".utf8, "--spec", "t.wire", "--bind", "#=T.D", files: files)
    #expect(types(records) == ["T.D"])
  }

  @Test func httpMatchesMethodPathAndTheRequestsMediaType() throws {
    func exchange(_ line: String, _ type: String, _ status: Int) -> [Conversation.Turn] {
      let rest = "Content-Length: 2\r\n\r\n{}"
      return [
        .client(Array("\(line) HTTP/1.1\r\nContent-Type: \(type)\r\n\(rest)".utf8)),
        .server(Array("HTTP/1.1 \(status) X\r\nContent-Type: application/json\r\n\(rest)".utf8)),
      ]
    }
    let turns = [
      exchange("POST /api/things/7?a=/b", "application/json", 201),
      exchange("POST /things/KEY%3A7", "application/json", 404),
      exchange("POST /things/7", "Application/VND.t+json; charset=utf-8", 200),
      exchange("POST /things/7/8", "application/json", 200),
      exchange("PUT /things/7", "application/json", 200),
    ]
    let capture = Conversation(port: 80, turns.flatMap { $0 }).bytes
    let records = try Program.records(of: capture, "--spec", "t.wire", files: files)
    #expect(
      types(records) == ["T.A", "T.A", "T.B", "T.D", "T.C", "T.C"]
        + repeatElement("unknown", count: 4))
  }

  @Test func harResponsesMatchByTheirRequest() throws {
    let har = """
      {"log": {"version": "1.2", "entries": [{
        "request": {"method": "POST", "url": "https://example.com/things/7", "headers": [],
          "postData": {"mimeType": "application/vnd.T+json", "text": "{}"}},
        "response": {"status": 200, "headers": [], "content": {"size": 1, "text": "{"}}}]}}
      """
    let records = try Program.records(of: har.utf8, "--spec", "t.wire", files: files)
    #expect(types(records) == ["T.C", "T.C"] && records.map(\.isInvalid) == [false, true])
  }

  @Test func aRecordedHTTPExchangeIsChecked() throws {
    let capture = Inputs.repository.path + "/Tests/Fixtures/Captures/http-loopback.pcap"
    let flags = [
      "--spec", "t.wire", "--bind", "POST /classes/{name}:response=T.A", "--format=jsonl",
    ]
    let records = try Program.run(["validate", capture] + flags, files: files).records
    #expect(records.filter { $0["message"] == "T.A" }.map { $0["status"] } == ["valid"])
  }

  @Test func missingDiscoveryShowsTheFlagThatMendsIt() throws {
    let log = "Notification handle = 0x0012 value: 16 48 33 03 20 03\n"
    let bare = try Program.run("validate", "-", input: log.utf8)
    #expect(bare.status == 3 && bare.output.contains("--bind '0x0012=Protocol.Type'"))
    for handle in ["0x0012", "0x12", "18", "0x12:notify"] {
      let records = try Program.records(
        of: log.utf8, "--bind", "\(handle)=BLE.HeartRateMeasurement")
      #expect(records.first?["value"]?["rate"] == 72)
    }
  }

  @Test func twoTypesShareAHandleByDirection() throws {
    let flags = ["--bind", "0x10=Wearable.Response", "--bind", "0x10=Wearable.Command"]
    let pdus = "12 1000 00\n1b 1000 02 0af15365 24\n"
    let run = try Program.run(["decode", "--as=BLE.ATT", "--format=json", pdus] + flags)
    #expect(
      try types(run.records.compactMap { $0["payload"] }) == [
        "Wearable.Command", "Wearable.Response",
      ])
  }

  @Test func notifyServesIndications() throws {
    let log =
      "I\t10:15:02.345\tIndication received from 0000ffe2-0000-1000-8000-00805f9b34fb, value: (0x) 01"
    #expect(try types(Program.records(of: log.utf8, "--spec", "t.wire", files: files)) == ["T.Raw"])
  }

  @Test func theChosenTypeIsNotBlamedForOtherCharacteristics() throws {
    let base = "-0000-1000-8000-00805f9b34fb, value: (0x)"
    let log = """
      I\t10:15:01.110\tData written to descr. 00002902\(base) 01-00
      I\t10:15:02.345\tNotification received from 00002a37\(base) 16-48-33-03-20-03
      I\t10:15:03.500\tData written to 00002a39\(base) 01
      """
    for records in [
      try Program.records(of: log.utf8),
      try Program.records(of: log.utf8, "--as", "BLE.HeartRateMeasurement"),
    ] {
      #expect(records.map { $0["status"] } == ["skipped", "valid", "skipped"])
    }
  }

  @Test func anAdvertisementCanHoldSeveralPayloads() throws {
    let eddystone = "11 16 aafe 20 00 0b54 eb80 00000002 00000014"
    let record = try Program.records(
      of: "05 ff 4c00 0215 \(eddystone)".utf8, "--as", "BLE.AdvertisingData"
    ).first
    #expect(record?["status"] == "valid" && record?["payload"]?["status"] == "invalid")
    #expect(record?["morePayloads"]?.elements.map { $0["status"] } == ["valid"])
  }
}
