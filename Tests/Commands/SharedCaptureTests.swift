import Testing
import WirejigCore
import WirejigTestSupport

/// The captures beside the repository, against the tables that tshark made of them.
@Suite(.enabled(if: Inputs.usesShared))
struct SharedCaptureTests {
  private static let tables = ["mqtt", "ble", "recorded"].flatMap { folder in
    ((try? Inputs.sharedFiles(in: "data/\(folder)")) ?? [])
      .filter { $0.hasSuffix(".expected.tsv") }.map { "data/\(folder)/\($0)" }
  }

  private func validate(_ path: String, _ flags: String...) throws -> Program.Run {
    try Program.run(
      ["validate", "--format", "jsonl", "--show-secrets", Inputs.sharedPath(path)] + flags)
  }

  @Test func tablesArePresent() { #expect(Self.tables.count > 50) }

  @Test(arguments: tables)
  func everyCaptureGivesItsRowsWithNoFlags(table: String) throws {
    let suffix = [".adv.expected.tsv", ".att.expected.tsv", ".expected.tsv"].first(
      where: table.hasSuffix)
    let capture = String(table.dropLast(suffix?.count ?? 0))
    let (rows, records) = (try Inputs.sharedTable(table), try validate(capture).records)
    func found(_ message: String) -> [JSONValue] {
      records.filter { $0.text("message") == message && $0["status"] != "incomplete" }
    }
    if table.hasSuffix(".adv.expected.tsv") {
      let frames = found("BLE.AdvertisingData").filter { $0["hex"] != "" }.map { $0.text("frame") }
      #expect(Set(frames) == Set(rows.compactMap { $0["frame"] }))
    } else if rows.first?["pdu"] != nil {
      #expect(
        found("BLE.ATT").map { [$0.text("frame"), $0.text("hex")] }
          == rows.map { [$0["frame"], $0["pdu"]] })
    } else {
      // tshark passes over a frame that the snap length cut, even if whole packets are left in it.
      let frames = Set(rows.map { $0["frame"] })
      let packets = found("MQTT.Packet").filter {
        !capture.contains("snaplen") || frames.contains($0.text("frame"))
      }
      let columns = ["frame", "src_port", "packet_id", "payload_length"]
      #expect(packets.map(Self.cells) == rows.map { row in columns.map { row[$0] ?? "" } })
    }
    if !capture.contains("android-scan") {
      #expect(!records.contains { $0["status"] == "invalid" })
    }
  }

  private static func cells(of record: JSONValue) -> [String] {
    guard case .object(let value) = record["value"], let packet = value.members.first?.value else {
      return []
    }
    let length = record["value"]?["publish"].map { String($0.text("payload").utf8.count / 2) }
    let port = record.text("source").split(separator: ":").last ?? ""
    return [record.text("frame"), String(port), packet.text("packetID"), length ?? ""]
  }

  @Test func phoneAppHasJustItsBadPayloads() throws {
    let run = try validate("data/recorded/mqtt-phone-app.pcap")
    let rows = try Inputs.sharedTable("data/recorded/mqtt-phone-app.messages.tsv")
    let bad = rows.filter { $0["verdict"] != "valid" }.flatMap {
      [$0["frame"], $0["forwarded_frame"]]
    }
    #expect(run.status == 1)
    #expect(try run.records.filter(\.isInvalid).map { $0.text("frame") } == bad)
    #expect(try run.records.filter { $0["payload"] != nil }.count == 2 * rows.count)
  }

  @Test func wearableHasOneShortNotification() throws {
    let run = try validate("data/recorded/ble-wearable.btsnoop", "--assume", "Wearable@v1")
    #expect(run.status == 1)
    #expect(try run.records.filter(\.isInvalid).map { $0["frame"] } == [176])
    let rates = try run.records.compactMap { $0["payload"]?["value"]?["rate"] }
    #expect(rates == [72, 75, 260, 80])
  }

  @Test func scanHasThreeShortManufacturerData() throws {
    let records = try validate("data/ble/android-scan.btsnoop").records
    #expect(records.filter(\.isInvalid).map { $0["frame"] } == [21, 34, 36])
  }

  @Test(arguments: ["cut-off", "lost-segment", "snaplen-128"])
  func lossIsAWarningEvenWhenStrict(name: String) throws {
    let path = "data/recorded/mqtt-\(name).pcap"
    #expect(try validate(path).status == 0)
    let lost = try validate(path, "--strict").records.filter { $0["status"] == "incomplete" }
    #expect(!lost.isEmpty && lost.flatMap(\.problems).allSatisfy { $0["severity"] == "warning" })
  }

  @Test func tlsIsNamedOnceAndLeavesNothingToCheck() throws {
    let run = try Program.run("validate", Inputs.sharedPath("data/recorded/mqtt-tls.pcap"))
    #expect(run.status == 3)
    #expect(run.output.split(separator: "\n").filter { $0.contains("encrypted") }.count == 1)
    #expect(run.output.contains("2 TLS connections"))
  }

  @Test func missingConnectIsSaid() throws {
    let run = try validate("data/recorded/mqtt-starts-mid-connection.pcap")
    #expect(run.errors.contains("MQTT was taken as v3_1_1, inferred"))
  }

  @Test func conformanceRowsGetTheirVerdicts() throws {
    let rows = try Inputs.sharedTable("data/mqtt/conformance.tsv")
    #expect(rows.count == 1357)
    for (key, group) in Dictionary(grouping: rows, by: { [$0["version"], $0["direction"]] }) {
      let type = key[0] == "3.1.1" ? "MQTT.Packet@v3_1_1" : "MQTT.Packet@v5"
      let sender = key[1]?.hasPrefix("client") == true ? "client" : "server"
      let lines = group.compactMap { $0["hex"] }.joined(separator: "\n")
      let records = try Program.records(of: lines.utf8, "--as", type, "--from", sender)
      let expected = group.map { $0["verdict"] == "valid" ? "valid" : "invalid" }
      #expect(records.map { $0.text("status") } == expected, "\(key)")
    }
  }

  @Test func tourPassesAsItStands() throws {
    #expect(try Program.run("check", Inputs.sharedPath("design/tour.wire")).status == 0)
  }
}
