import Testing
import WirejigCompiler
import WirejigCore
import WirejigEngine
import WirejigTestSupport

/// Kinds of fault that people have reported against other codecs.
@Suite struct FieldCaseTests {
  private func value(_ type: String, _ digits: String) throws -> JSONValue {
    try BuiltIn.interpreter(type).roundTrip(hex(digits))
  }

  @Test func aPropertyLengthOfTwoBytesLeavesThePayloadWhole() throws {
    let spec = try BuiltIn.interpreter("MQTT.Packet@v5")
    let bytes =
      hex("30 87 01 00 01 74 80 01 03 00 7D") + repeatElement(0x61, count: 125) + hex("6869")
    let value = try spec.roundTrip(bytes)
    let type = JSONValue.string(String(repeating: "a", count: 125))
    #expect(value["publish"]?["properties"] == [["contentType": type]])
    #expect(value["publish"]?["payload"] == "6869")
    #expect(try spec.encode(value) == bytes)
  }

  @Test func theVersionDecidesWhereAPayloadStarts() throws {
    let digits = "30 06 00 01 74 02 01 01"
    #expect(try value("MQTT.Packet@v3_1_1", digits)["publish"]?["payload"] == "020101")
    let publish = try value("MQTT.Packet@v5", digits)["publish"]
    #expect(publish?["properties"] == [["payloadFormat": 1]])
    #expect(publish?["payload"] == "")
  }

  @Test func shortAcknowledgementsAreValid() throws {
    #expect(
      try value("MQTT.Packet@v5", "40 02 00 07") == [
        "publishAck": ["packetID": 7, "reason": "success"]
      ])
    #expect(
      try value("MQTT.Packet@v5", "40 03 00 07 10")
        == ["publishAck": ["packetID": 7, "reason": "noMatchingSubscribers"]])
    #expect(
      try value("MQTT.Packet@v5", "40 04 00 07 00 00")
        == ["publishAck": ["packetID": 7, "reason": "success", "properties": []]])
  }

  @Test func userPropertiesKeepTheirOrderAndRepeats() throws {
    let spec = try BuiltIn.interpreter("MQTT.Packet@v5")
    let bytes = hex("30 18 000174 14 26 00016B 0000 26 00016A 000131 26 00016B 000132")
    let value = try spec.roundTrip(bytes)
    let pairs: [(JSONValue, JSONValue)] = [("k", ""), ("j", "1"), ("k", "2")]
    #expect(
      value["publish"]?["properties"]
        == .array(pairs.map { ["userProperty": ["name": $0.0, "value": $0.1]] }))
    #expect(try spec.encode(value) == bytes)
  }

  @Test func aSubscriptionIdentifierIsAVariableIntegerWithLimits() throws {
    let spec = try BuiltIn.interpreter("MQTT.Packet@v5")
    func subscribe(_ identifier: Int) throws -> JSONValue {
      try json(
        """
        {"subscribe": {"packetID": 1, "properties": [{"subscriptionID": \(identifier)}],
          "subscriptions": [{"filter": "t", "qos": 1, "noLocal": false,
            "retainAsPublished": false, "retainHandling": "always"}]}}
        """)
    }
    #expect(try spec.encode(subscribe(300)) == hex("82 0A 00 01 03 0B AC 02 00 01 74 01"))
    for identifier in [0, 268_435_456] {
      let error = #expect(throws: EncodeError.self) { try spec.encode(subscribe(identifier)) }
      #expect(error?.code == .outOfRange)
    }
  }

  @Test func aTopicsLengthCountsBytes() throws {
    let bytes = try BuiltIn.interpreter("MQTT.Packet@v3_1_1").encode([
      "publish": ["duplicate": false, "qos": 0, "retain": false, "topic": "t/°C", "payload": "31"]
    ])
    #expect(bytes == hex("30 08 00 05 74 2F C2 B0 43 31"))
  }

  @Test(arguments: ["MQTT.Packet@v3_1_1", "MQTT.Packet@v5"])
  func fixedHeaderFlagsAreChecked(type: String) throws {
    let fields: JSONValue =
      type.hasSuffix("v5") ? ["packetID": 5, "reason": "success"] : ["packetID": 5]
    #expect(try value(type, "62 02 00 05") == ["publishRelease": fields])
    #expect(try BuiltIn.interpreter(type).decode(hex("60 02 00 05")).errors.map(\.offset) == [0])
  }

  @Test func aTrailingListIsReadFromWhereItStartsToTheEnd() throws {
    let type = "BLE.HeartRateMeasurement"
    #expect(try value(type, "10 3C 00 04")["rrIntervals"] == [1])
    let measurement = try value(type, "18 3C 0A 00 00 04 E0 03")
    #expect(measurement["energy"] == 10)
    #expect(measurement["rrIntervals"] == [1, 0.96875])
    #expect(try BuiltIn.interpreter(type).decode(hex("10 3C 00 04 01")).errors.map(\.offset) == [4])
  }

  @Test func specialMedicalFloatsNeedAnExponentOfZero() throws {
    #expect(
      try value("BLE.BloodPressureMeasurement", "04 FE 07 02 08 00 08 FF 07") == [
        "unit": "mmHg", "systolic": "Infinity", "diastolic": "-Infinity", "mean": "NRes",
        "pulse": "NaN",
      ])
    #expect(
      try value("BLE.BloodPressureMeasurement", "00 FF F7 50 00 5D 00")
        == ["unit": "mmHg", "systolic": 204.7, "diastolic": 80, "mean": 93])
  }

  @Test(arguments: [("EB 80", -20.5), ("FF C0", -0.25)] as [(String, JSONValue)])
  func fixedPointIsSigned(digits: String, temperature: JSONValue) throws {
    #expect(
      try value("BLE.Eddystone", "20 00 0B 54 \(digits) 00 00 00 02 00 00 00 14")
        == ["tlm": ["battery": 2900, "temperature": temperature, "frameCount": 2, "uptime": 2]])
  }

  @Test func paddingHidesNoScanResponse() throws {
    let padded = try value("BLE.AdvertisingData", "02 01 06 00 00 00 03 09 4F 4B 00 00")
    let flags: JSONValue = [
      "limitedDiscoverable": false, "generalDiscoverable": true, "classicNotSupported": true,
      "simultaneousClassic": false, "simultaneousClassicHost": false,
    ]
    #expect(padded == ["structures": [["flags": flags], ["name": "OK"]]])
  }

  @Test func aSliceIsReadFromItsOwnStart() throws {
    let spec = try BuiltIn.interpreter("BLE.CSCMeasurement")
    let slice = hex("1B 52 00 01 10 27 00 00 00 04").dropFirst(3)
    #expect(spec.decode(slice).value == ["wheelRevolutions": 10000, "wheelEventTime": 1])
    #expect(spec.decode(slice.dropLast()).errors.map(\.offset) == [5])
  }

  @Test func boolsAndNumbersAreNotMistakenForEachOther() throws {
    let errors = try BuiltIn.interpreter("Cedalo.Message")
      .decode(#"{"Timestamp":true,"Proximity":1}"#.utf8).errors
    #expect(errors.map(\.code) == [.wrongType, .wrongType])
    #expect(errors.map(\.path) == ["Timestamp", "Proximity"])
  }

  @Test func aSystemKeyBesideAPSIsOffAndGetsAWarning() throws {
    let decoding = try BuiltIn.interpreter("APNs.Payload")
      .decode(#"{"aps":{"alert":"Door open"},"mutable-content":1}"#.utf8)
    #expect(decoding.value?["aps"] == ["alert": ["text": "Door open"]])
    #expect(decoding.warnings.map(\.code) == [.misplacedKey])
    #expect(decoding.warnings.first?.message.hasSuffix(#"it belongs inside "aps""#) == true)
  }

  @Test func theSizeLimitCountsUnescapedBytes() throws {
    let spec = try BuiltIn.interpreter("APNs.Payload")
    let euros = String(repeating: "€", count: 1358)
    func payload(_ text: String) -> JSONValue { ["aps": ["alert": ["text": .string(text)]]] }
    let fitting = try spec.encode(payload(euros + "ab"))
    #expect(fitting.count == 4096)
    #expect(spec.decode(fitting).errors == [])
    let error = #expect(throws: EncodeError.self) { try spec.encode(payload(euros + "€")) }
    #expect(error?.code == .tooLarge)
    #expect(spec.decode(#"{"aps":{"alert":"\#(euros)€"}}"#.utf8).errors.map(\.code) == [.tooLarge])
  }

  @Test func nullForAnOptionalKeyLosesNoMessage() throws {
    let decoding = try BuiltIn.interpreter("APNs.Payload")
      .decode(#"{"aps":{"alert":"Done","sound":null}}"#.utf8)
    #expect(decoding.value == ["aps": ["alert": ["text": "Done"]]])
    #expect(decoding.warnings.map(\.code) == [.nullValue])
  }
}
