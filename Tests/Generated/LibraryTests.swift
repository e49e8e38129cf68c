import Foundation
import Testing
import WirejigAPNs
import WirejigBLE
import WirejigCedalo
import WirejigParse
import WirejigTestSupport
import WirejigWearable

/// The generated libraries as an app calls them. docs/library.md quotes from here.
@Suite struct LibraryTests {
  @Test func oneTypeSpansAllVersions() throws {
    let data = Data([2])
    let command = try Wearable.Command(decoding: data, version: .v1)  // .readTemp
    let bytes = try command.encoded(version: .v2)  // [3]
    #expect(command == .readTemp)
    #expect(bytes == [3])
    #expect(throws: EncodeError.notInVersion(Wearable.Version.v1).within("shutdown")) {
      try Wearable.Command.shutdown.encoded(version: .v1)
    }
  }

  @Test func aViewReadsInPlaceAndEncodingFillsTheCallersBuffer() throws {
    let data = Data(hex("16 48 33 03 20 03"))
    let longest = try BLE.HeartRateMeasurement.withView(of: data) { view in
      view.rrIntervals?.max()
    }
    #expect(longest == 819.0 / 1024)

    let measurement = try BLE.HeartRateMeasurement(decoding: data)
    var buffer = [UInt8](repeating: 0, count: 20)
    let count = try buffer.withUnsafeMutableBytes { try measurement.encode(into: $0) }
    #expect(Data(buffer.prefix(count)) == data)
    #expect(measurement.rawRrIntervals == [819, 800])
    #expect(try measurement.encodedSize() == 6)
    let error = #expect(throws: EncodeError.self) {
      try buffer[..<5].withUnsafeMutableBytes { try measurement.encode(into: $0) }
    }
    #expect(error?.code == .bufferTooSmall)
  }

  @Test(arguments: 0..<9)
  func aSliceReadsAsACopyDoesAtAnyAlignment(skipped: Int) throws {
    let slice = Data([UInt8](repeating: 0x1B, count: skipped) + hex("01 10 27 00 00 00 04"))
      .dropFirst(skipped)
    let measurement = try BLE.CSCMeasurement(decoding: slice)
    #expect(measurement == BLE.CSCMeasurement(wheelRevolutions: 10000, wheelEventTime: 1))
    #expect(measurement.rawWheelEventTime == 1024)
    let error = #expect(throws: DecodeError.self) {
      try BLE.CSCMeasurement(decoding: slice.dropLast())
    }
    #expect(error?.offset == 5)
    #expect(error?.needsMoreBytes == true)
  }

  @Test func encodingNeverRoundsWrapsOrDrops() {
    func fault(_ measurement: BLE.CSCMeasurement) -> String? {
      #expect(throws: EncodeError.self) { try measurement.encoded() }.map {
        "\($0.path) \($0.code)"
      }
    }
    #expect(
      fault(.init(wheelRevolutions: 1, wheelEventTime: 0.1)) == "wheelEventTime inexact-value")
    #expect(fault(.init(wheelRevolutions: 1, wheelEventTime: 64)) == "wheelEventTime out-of-range")
    #expect(
      fault(.init(wheelRevolutions: 1, wheelEventTime: .nan)) == "wheelEventTime out-of-range")
    #expect(fault(.init(wheelRevolutions: 1)) == "wheelEventTime missing-field")
    #expect(fault(.init(wheelEventTime: 1)) == "wheelRevolutions missing-field")
  }

  @Test func aComputedValueIsRoundedOnlyOnRequest() throws {
    let time = BLE.CSCMeasurement.wheelEventTimeScale.rounding(0.1)
    #expect(
      try BLE.CSCMeasurement(wheelRevolutions: 0, wheelEventTime: time).encoded()
        == hex("01 00000000 6600"))
    let measurement = BLE.CSCMeasurement(wheelRevolutions: 0, wheelEventTime: 0.1)
    let bytes = try measurement.encoded(rounding: true)
    #expect(bytes == hex("01 00000000 6600"))
  }

  @Test func aValueIsReadByItsCharacteristic() throws {
    let data = Data(hex("00 48"))
    let uuid = try #require(WireUUID.bluetooth("2A37"))
    let value = try BLE.CharacteristicValue(decoding: data, from: uuid)
    #expect(value == .heartRateMeasurement(try BLE.HeartRateMeasurement(decoding: data)))
    #expect(BLE.HeartRateMeasurement.characteristic == uuid)
  }

  @Test func jsonDecodesIntoTheOwnedType() throws {
    let json = Data(
      #"{"Battery": 82, "GPS": {"Latitude": 51.9, "Longitude": 4.5, "Altitude": 3}}"#.utf8)
    switch try Cedalo.Message(decoding: json, version: .r5) {
    case .sensorValues(let values): #expect(values.gps?.latitude == 51.9)
    default: Issue.record("another case")
    }
    let error = #expect(throws: DecodeError.self) {
      try Cedalo.Message.validate(#"{"Battery":"full"}"#.utf8, version: .r5)
    }
    #expect(
      error?.description
        == #"Battery at offset 11: expected an integer, found the string "full" [wrong-type]"#)
  }

  @Test func theSizeLimitCountsUTF8Bytes() throws {
    func payload(_ text: String) throws -> APNs.Payload {
      try APNs.Payload(decoding: #"{"aps":{"alert":"\#(text)"}}"#.utf8)
    }
    var largest = try payload(String(repeating: "€", count: 1358) + "ab")
    #expect(try largest.encoded().count == 4096)
    #expect(
      #expect(throws: DecodeError.self) { try payload(String(repeating: "€", count: 1359)) }?.code
        == .tooLarge)
    largest.aps.badge = 1
    #expect(#expect(throws: EncodeError.self) { try largest.encoded() }?.code == .tooLarge)
  }

  /// `JSONSerialization` gives the same classes as iOS does.
  private func userInfo(_ json: String) throws -> [AnyHashable: Any] {
    try #require(try JSONSerialization.jsonObject(with: Data(json.utf8)) as? [String: Any])
  }

  @Test func aPushIsMineAnotherKindOrInvalid() throws {
    func handle(_ userInfo: [AnyHashable: Any]) throws(DecodeError) -> UInt32? {
      guard let command = try Wearable.RemoteCommand(push: userInfo, version: .v2) else {
        return nil  // Another kind of push.
      }
      return command.delay
    }
    #expect(try handle(userInfo(#"{"aps":{"content-available":1},"command":1,"delay":1}"#)) == 1)
    #expect(try handle(["aps": ["content-available": 1], "command": 2, "delay": 15.0]) == 15)
    #expect(try handle(userInfo(#"{"aps":{"alert":"Hello"}}"#)) == nil)
    for invalid in [
      try userInfo(#"{"aps":{"content-available":1},"command":1,"delay":true}"#),
      ["aps": ["content-available": 1], "command": 1, "delay": true],
    ] {
      let error = #expect(throws: DecodeError.self) { try handle(invalid) }
      #expect(error?.code == .wrongType)
      #expect(error?.path == "delay")
    }
    #expect(try Anydevice.EventPush(push: userInfo(#"{"action":"com.example.OTHER"}"#)) == nil)
    #expect(throws: DecodeError.self) {
      try Anydevice.EventPush(push: userInfo(#"{"action":"com.parse.anydevice.EVENT"}"#))
    }
  }

  @Test func aPushKeepsBooleansNumbersAndNullApart() throws {
    let json =
      #"{"aps":{"alert":"Done","sound":null},"own":[true,1,0,false,0.1,-5,18446744073709551615,null,"1"]}"#
    let payload = try #require(try APNs.Payload(push: userInfo(json)))
    #expect(payload.aps.sound == nil)
    #expect(
      payload.unknownKeys["own"]?.description
        == #"[true,1,0,false,0.1,-5,18446744073709551615,null,"1"]"#)
    #expect(
      #expect(throws: DecodeError.self) { try APNs.Payload(push: ["aps": [:], "own": [Date()]]) }?
        .path == "own[0]")
  }
}
