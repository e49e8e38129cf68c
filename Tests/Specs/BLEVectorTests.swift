import Testing
import WirejigCore
import WirejigEngine
import WirejigTestSupport

@Suite struct BLEVectorTests {
  struct Vector: CustomTestStringConvertible {
    let type: String
    let bytes: [UInt8]
    /// Nil if the bytes are invalid.
    let value: String?

    init(_ type: String, _ digits: String, _ value: String?) {
      (self.type, bytes, self.value) = (type, hex(digits), value)
    }

    var testDescription: String { "\(type) \(Hex.string(bytes))" }
  }

  private static let uuid = "00112233445566778899AABBCCDDEEFF"
  private static let flags = """
    {"flags": {"limitedDiscoverable": false, "generalDiscoverable": true,
      "classicNotSupported": true, "simultaneousClassic": false,
      "simultaneousClassicHost": false}}
    """
  private static let leapDay =
    #""time": {"year": 2024, "month": 2, "day": 29, "hour": 13, "minute": 45, "second": 30}"#

  // swift-format-ignore
  static let vectors: [Vector] = [
    .init("ATT", "02 F7 00", #"{"exchangeMTURequest": {"mtu": 247}}"#),
    .init("ATT", "01 0A 2A 00 05",
      #"{"errorResponse": {"opcode": 10, "handle": 42, "error": "insufficientAuthentication"}}"#),
    .init("ATT", "11 06 01 00 07 00 00 18 10 00 15 00 0D 18", """
      {"readByGroupTypeResponse": {"entrySize": 6, "groups": [
        {"firstHandle": 1, "lastHandle": 7, "value": "0018"},
        {"firstHandle": 16, "lastHandle": 21, "value": "0d18"}]}}
      """),
    .init("ATT", "09 07 11 00 10 12 00 37 2A", """
      {"readByTypeResponse": {"entrySize": 7,
        "attributes": [{"handle": 17, "value": "101200372a"}]}}
      """),
    .init("ATT", "05 01 13 00 02 29",
      #"{"findInformationResponse": {"uuid16": [{"handle": 19, "type": \#(0x2902)}]}}"#),
    .init("ATT", "12 13 00 01 00", #"{"writeRequest": {"handle": 19, "value": "0100"}}"#),
    .init("ATT", "1B 12 00 06 48", #"{"notification": {"handle": 18, "value": "0648"}}"#),

    .init("AdvertisingData", "02 01 06 05 03 0D 18 0F 18 04 09 48 52 4D 02 0A F8", """
      {"structures": [\(flags), {"services16": [\(0x180D), \(0x180F)]}, {"name": "HRM"},
        {"txPower": -8}]}
      """),
    .init("AdvertisingData", "04 16 0F 18 5A 05 FF FF FF 01 02 00 00 00", """
      {"structures": [{"serviceData16": {"service": \(0x180F), "data": "5a"}},
        {"manufacturerData": {"company": 65535, "data": "0102"}}]}
      """),
    .init("AdvertisingData", "02 01 06 05 09 41 42", nil),
    .init("AdvertisingData", "02 01 06 1A FF 4C 00 02 15 \(uuid) 00 01 01 02 C5", """
      {"structures": [\(flags),
        {"manufacturerData": {"company": 76, "data": "0215\(uuid.lowercased())00010102c5"}}]}
      """),
    .init("iBeacon", "02 15 \(uuid) 00 01 01 02 C5",
      #"{"uuid": "00112233-4455-6677-8899-aabbccddeeff", "major": 1, "minor": 258, "power": -59}"#),
    .init("iBeaconManufacturerData", "4C 00 02 15 \(uuid) 12 34 00 00 B3", """
      {"beacon": {"uuid": "00112233-4455-6677-8899-aabbccddeeff", "major": 4660, "minor": 0,
        "power": -77}}
      """),

    .init("Eddystone", "00 EE 0102030405060708090A A1A2A3A4A5A6 00 00",
      #"{"uid": {"power": -18, "namespace": "0102030405060708090a", "instance": "a1a2a3a4a5a6"}}"#),
    .init("Eddystone", "00 04 0102030405060708090A 000000000001",
      #"{"uid": {"power": 4, "namespace": "0102030405060708090a", "instance": "000000000001"}}"#),
    .init("Eddystone", "10 EB 03 65 78 61 6D 70 6C 65 07",
      #"{"url": {"power": -21, "scheme": "https", "address": "example\u0007"}}"#),
    .init("Eddystone", "10 00 00 65 78 61 6D 70 6C 65 01 61",
      #"{"url": {"power": 0, "scheme": "httpWWW", "address": "example\u0001a"}}"#),
    .init("Eddystone", "20 00 0B B8 17 80 00 00 03 E8 00 00 8C A0",
      #"{"tlm": {"battery": 3000, "temperature": 23.5, "frameCount": 1000, "uptime": 3600}}"#),
    .init("Eddystone", "20 00 00 00 80 00 00 00 00 01 00 00 00 0A",
      #"{"tlm": {"battery": null, "temperature": null, "frameCount": 1, "uptime": 1}}"#),

    .init("BatteryLevel", "64", #"{"level": 100}"#),
    .init("BatteryLevel", "00", #"{"level": 0}"#),
    .init("BatteryLevel", "65", nil),

    .init("HeartRateMeasurement", "06 48",
      #"{"contactSupported": true, "contactDetected": true, "rate": 72}"#),
    .init("HeartRateMeasurement", "16 48 33 03 20 03", """
      {"contactSupported": true, "contactDetected": true, "rate": 72,
        "rrIntervals": [0.7998046875, 0.78125]}
      """),
    .init("HeartRateMeasurement", "19 2C 01 E8 03 00 04 00 02", """
      {"contactSupported": false, "contactDetected": false, "rate": 300, "energy": 1000,
        "rrIntervals": [1, 0.5]}
      """),

    .init("TemperatureMeasurement", "00 6E 01 00 FF",
      #"{"unit": "celsius", "temperature": 36.6}"#),
    .init("TemperatureMeasurement", "07 DA 03 00 FF E8 07 02 1D 0D 2D 1E 06",
      #"{"unit": "fahrenheit", "temperature": 98.6, \#(leapDay), "site": "mouth"}"#),
    .init("TemperatureMeasurement", "00 FF FF 7F 00",
      #"{"unit": "celsius", "temperature": "NaN"}"#),

    .init("BloodPressureMeasurement", "00 78 00 50 00 5D 00",
      #"{"unit": "mmHg", "systolic": 120, "diastolic": 80, "mean": 93}"#),
    .init("BloodPressureMeasurement", "01 A0 F0 6B F0 7C F0",
      #"{"unit": "kPa", "systolic": 16.0, "diastolic": 10.7, "mean": 12.4}"#),
    .init("BloodPressureMeasurement",
      "1E B5 F4 20 F3 FF 07 E8 07 02 1D 0D 2D 1E 48 00 FF 14 00", """
      {"unit": "mmHg", "systolic": 120.5, "diastolic": 80.0, "mean": "NaN", \(leapDay),
        "pulse": 72, "user": null, "status": {"bodyMoved": false, "cuffLoose": false,
        "irregularPulse": true, "pulseRange": "below", "wrongPosition": false}}
      """),

    .init("CurrentTime", "E8 07 02 1D 0D 2D 1E 04 80 01", """
      {\(leapDay), "weekday": "thursday", "fraction": 0.5, "setByHand": true,
        "externalReference": false, "timeZoneChanged": false, "daylightSavingChanged": false}
      """),
    .init("CurrentTime", "E9 07 03 1E 03 00 00 07 00 0A", """
      {"time": {"year": 2025, "month": 3, "day": 30, "hour": 3, "minute": 0, "second": 0},
        "weekday": "sunday", "fraction": 0, "setByHand": false,
        "externalReference": true, "timeZoneChanged": false, "daylightSavingChanged": true}
      """),
    .init("CurrentTime", "00 00 00 00 08 05 00 00 00 00", """
      {"time": {"year": null, "month": null, "day": null, "hour": 8, "minute": 5, "second": 0},
        "weekday": "unknown", "fraction": 0, "setByHand": false,
        "externalReference": false, "timeZoneChanged": false, "daylightSavingChanged": false}
      """),

    .init("CSCMeasurement", "03 A0 86 01 00 00 08 F4 01 00 06", """
      {"wheelRevolutions": 100000, "wheelEventTime": 2,
        "crankRevolutions": 500, "crankEventTime": 1.5}
      """),
    .init("CSCMeasurement", "02 FF FF 00 FE",
      #"{"crankRevolutions": 65535, "crankEventTime": 63.5}"#),
    .init("CSCMeasurement", "02 00 00 00 01", #"{"crankRevolutions": 0, "crankEventTime": 0.25}"#),
  ]

  @Test(arguments: vectors)
  func aVectorGetsItsStatedResult(_ vector: Vector) throws {
    let interpreter = try BuiltIn.interpreter("BLE." + vector.type)
    guard let expected = try vector.value.map(json) else {
      #expect(interpreter.decode(vector.bytes).errors.count == 1)
      return
    }
    #expect(try interpreter.roundTrip(vector.bytes) == expected)
  }

  @Test func theShortFormOfAUIDFrameIsWrittenWhole() throws {
    let interpreter = try BuiltIn.interpreter("BLE.Eddystone")
    let short = hex("00 04 0102030405060708090A 000000000001")
    #expect(try interpreter.encode(interpreter.roundTrip(short)) == short + [0, 0])
  }

  @Test(.enabled(if: Inputs.usesShared))
  func everyVectorOfTheFactSheetIsHere() throws {
    let sheet = String(decoding: try Inputs.sharedBytes("protocols/ble.md"), as: UTF8.self)
    let rows = sheet.split(separator: "\n").filter { $0.hasPrefix("| `") }
    #expect(rows.count == 36)
    for row in rows {
      let bytes = hex(String(row.split(separator: "`")[1]))
      #expect(Self.vectors.contains { $0.bytes == bytes }, "\(row)")
    }
  }
}
