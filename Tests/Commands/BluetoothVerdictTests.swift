import Testing
import WirejigCore
import WirejigTestSupport

/// What real devices send passes, and real faults do not. The bytes follow the Assigned Numbers,
/// the Core Specification Supplement and google/eddystone.
struct BluetoothVerdictTests {
  private static let beacon = "4c00 0215 00112233445566778899aabbccddeeff 0102 0304 c5"
  private static let telemetry = "20 00 0b54 eb80 00000002 00000014"

  private func structure(_ text: String) -> String {
    Hex.string([UInt8(hex(text).count)] + hex(text))
  }

  private func records(_ lines: [String], as type: String = "AdvertisingData", strict: Bool = false)
    throws -> [JSONValue]
  {
    let flags = ["validate", "--format=jsonl", "--input=hex", "--as=BLE.\(type)", "-"]
    let text = lines.map { Hex.string(hex($0)) }.joined(separator: "\n")
    let records = try Program.run(flags + (strict ? ["--strict"] : []), input: text.utf8).records
    try #require(records.count == lines.count)
    return records
  }

  private func severities(_ record: JSONValue) -> [String] {
    (record.problems + (record["payload"]?.problems ?? [])).map { $0.text("severity") }
  }

  @Test func everyAssignedTypePassesWhenStrict() throws {
    let (long, device) = (String(repeating: "ab", count: 16), "554433221100")
    let bodies =
      ["02", "03", "04", "05", "06", "07", "0e", "0f", "10", "14", "15", "16", "1d", "1e", "1f"]
      .map { $0 + long } + ["20", "21", "22", "23", "2c", "2d", "31", "ff"].map { $0 + long } + [
        "01", "01 06", "01 1a", "08 41", "09 41c3a9", "0a f8", "0d 0c025a",
        "10 0100 4c00 0100 0100",
        "11 01", "12 0600 ffff", "17 \(device)", "18 \(device) \(device)", "19 4103", "1a a000",
        "1b \(device) 01", "1c 02", "24 17 2f2f612e62", "25", "25 01", "26 01 02 00", "27 01",
        "28 ffffffff1f 0100", "29 00000001 00 03", "2a 0102", "2b 00", "2e \(device)", "2f 000001",
        "2f 00000001", "30 4c6f626279", "32 11223344 02 10 04 08", "34 0100", "3d 00 64",
        "16 aafe 20 01 0102030405060708090a0b0c 1234 abcd", "16 aafe 41 \(long) 01020304 07",
        "16 aafe 00 ee \(long) 00",
      ]
    for (body, record) in zip(bodies, try records(bodies.map(structure), strict: true)) {
      #expect(!record.isInvalid && severities(record).isEmpty, "\(body): \(record)")
    }
  }

  @Test func anOddStructureCostsOnlyItself() throws {
    let odd = [
      ("09 4c616dc3", "warning"), ("08 a102", "warning"), ("30 ff", "warning"),
      ("0a f8 00", "warning"), ("19 4103 00", "warning"), ("01 06 01", "warning"),
      ("0b 01", "warning"), ("ff 4c", "error"), ("03 0d18 0f", "error"), ("16 aa", "error"),
      ("0a", "error"),
    ]
    let lines = odd.map { "03030f18" + structure($0.0) + structure("ff" + Self.beacon) }
    for ((body, severity), record) in zip(odd, try records(lines)) {
      let structures = record["value"]?["structures"]?.elements ?? []
      #expect(severities(record) == [severity], "\(body)")
      #expect(record["status"] == (severity == "error" ? "invalid" : "valid"), "\(body)")
      #expect(structures.first?["services16"] == [0x180F], "\(body)")
      #expect(structures.last?["manufacturerData"]?["company"] == 0x4C, "\(body)")
      #expect(record["payload"]?["value"]?["iBeacon"]?["major"] == 0x0102, "\(body)")
    }
  }

  @Test func aLengthPastTheEndIsAnErrorAndLeavesTheEarlierStructures() throws {
    let record = try records(["03030f18 05094142"])[0]
    #expect(record["status"] == "invalid")
    #expect(record["value"] == ["structures": [["services16": [0x180F]]]])
  }

  @Test func whatFollowsALengthOfZeroInAReportIsAtMostAWarning() throws {
    let header = "a1b2c3d4 0002 0004 00000000 00000000 0000ffff 000000bb 00000000 00000000"
    let report = "00000016 00000016 04 3e 13 02 01 00 00 554433221100 07 020106 00 7f0102 c0"
    let record = try #require(try Program.records(of: hex(header + report)).first)
    #expect(record["status"] == "valid" && severities(record) == ["warning"])
    #expect(record["value"]?["structures"]?.elements.count == 1)
  }

  @Test func aBeaconMayAddBytesButNotLackThem() throws {
    let frames = ["ff" + Self.beacon, "16 aafe" + Self.telemetry, "16 aafe 30 ee 0102030405060708"]
    for record in try records(frames.map { structure($0 + "5b") }) {
      #expect(!record.isInvalid && severities(record) == ["warning"], "\(record)")
    }
    #expect(try records(frames.map { structure(String($0.dropLast(2))) }).allSatisfy(\.isInvalid))
  }

  @Test func onlyTheMTUMayCutAValueOfAMultipleRead() throws {
    let filler = String(repeating: "4e", count: 17)
    let pdus = [
      "21 0100 64 1e00" + filler, "21 1300 0102 \(filler) 05", "21 0500 01", "01 12 0300 80",
    ]
    let found = try records(pdus, as: "ATT", strict: true)
    #expect(found.map(\.isInvalid) == [false, false, true, false])
    #expect(found[0]["value"] == ["readMultipleVariableResponse": ["values": ["64"]]])
  }
}
