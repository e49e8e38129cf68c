import Foundation
import Testing
import WirejigCore
import WirejigTestSupport

/// The value types with a text or bit format of their own, against Foundation and the standards.
@Suite struct FormatTests {
  @Test func datesAgreeWithFoundation() throws {
    var random = SeededGenerator(seed: 3)
    // Foundation turns to the Julian calendar before 1582, so the comparison starts after that.
    let moments = (0..<500).map { _ in
      Int64.random(in: -11_000_000_000..<253_402_300_800, using: &random)
    }
    for seconds in moments + [-1, 0, 951_782_400, 4_107_542_400, 253_402_300_799] {
      let text = Date(timeIntervalSince1970: Double(seconds)).ISO8601Format()
      let date = try #require(WireDate(text))
      #expect(date.seconds == seconds)
      #expect(date.description == text.dropLast() + ".000Z")
    }
  }

  @Test(
    arguments: [
      ("2024-03-01t00:30:00.5+01:00", "2024-02-29T23:30:00.500Z"),
      ("1970-01-01T00:00:00.000001z", "1970-01-01T00:00:00.000001Z"),
      ("1969-12-31T23:59:59.012345678-00:30", "1970-01-01T00:29:59.012345678Z"),
      ("0000-01-01T00:00:00Z", "0000-01-01T00:00:00.000Z"),
      ("2023-02-29T00:00:00Z", nil), ("2100-02-29T00:00:00Z", nil), ("2024-04-31T00:00:00Z", nil),
      ("2024-01-01T24:00:00Z", nil),
      ("2024-01-01T00:00:00", nil), ("2024-01-01", nil), ("2024-01-01T00:00:00.Z", nil),
      ("2024-01-01T00:00:00.0123456789Z", nil),
      ("0000-01-01T00:00:00+00:01", nil), ("2024-01-01T00:00:00Z ", nil),
    ] as [(String, String?)])
  func aDateIsReadInAnyOffsetAndWrittenInUTC(text: String, expected: String?) {
    #expect(WireDate(text)?.description == expected)
  }

  @Test func base64AgreesWithFoundation() throws {
    var random = SeededGenerator(seed: 4)
    for count in 0..<70 {
      let bytes = random.bytes(count: count)
      let text = Array("\"\(Data(bytes).base64EncodedString())\"".utf8)
      #expect(ByteWriter.collect { $0.jsonBase64(bytes) } == text)
      #expect(try read(text) { try $0.base64() } == bytes)
    }
    #expect(try read(Array(#""\/\/8=""#.utf8)) { try $0.base64() } == [0xFF, 0xFF])
  }

  @Test(arguments: ["AQ", "AQ=", "A===", "====", "AQ==AQ==", "A Q=", #"AQID\nAQID"#, "-_8=", "é=="])
  func damagedBase64IsRefused(text: String) {
    #expect(
      #expect(throws: DecodeError.self) { try read(Array("\"\(text)\"".utf8)) { try $0.base64() } }?
        .code == .invalidFormat)
  }

  @Test(
    arguments: [
      ("data:image/jpeg;base64,AQ==", "image/jpeg"),
      ("DATA:text/plain;charset=utf-8;BASE64,AQ==", "text/plain;charset=utf-8"),
      ("data:;base64,AQ==", ""), ("data:image/jpeg;base64", nil), ("data:image/jpeg,AQ==", nil),
      ("data:jpeg;base64,AQ==", nil), ("AQ==", nil),
    ] as [(String, String?)])
  func aDataURINeedsItsSchemeAndBase64(text: String, mediaType: String?) {
    #expect(
      (try? read(Array("\"\(text)\"".utf8)) { try $0.dataURI() })
        == mediaType.map { DataURI(mediaType: $0, data: [1]) })
  }

  @Test func uuidsAgreeWithFoundation() throws {
    let text = "ABC00001-A0B1-FFFF-1234-1A2B3DD11002"
    let (own, reference) = (try #require(WireUUID(text)), try #require(UUID(uuidString: text)))
    #expect(
      ByteWriter.collect { $0.uuid(own, .big) } == withUnsafeBytes(of: reference.uuid) { Array($0) }
    )
    #expect(own.description == text.lowercased())
    #expect(
      [text + "0", text.replacingOccurrences(of: "-", with: "0"), text.dropLast() + "G"].compactMap(
        WireUUID.init) == [])
    #expect(DeviceAddress("00:11:22:AA:bb:cc")?.bits == 0x0011_22AA_BBCC)
    #expect(
      ["00-11-22-aa-bb-cc", "00:11:22:aa:bb", "00:11:22:aa:bb::c"].compactMap(DeviceAddress.init)
        == [])
  }

  @Test func everySFLOATSurvivesARoundTrip() {
    #expect(
      (UInt16.min ... .max).allSatisfy { (try? MedicalFloat(bits: $0).bits(as: UInt16.self)) == $0 }
    )
    #expect(
      [0x07FE, 0x07FF, 0x0800, 0x0801, 0x0802, 0xF7FF, 0xDFFB, 0x2008].map {
        MedicalFloat(bits: $0 as UInt16).description
      }
        == ["Infinity", "NaN", "NRes", "reserved", "-Infinity", "204.7", "-0.005", "8e2"])
    #expect(MedicalFloat(bits: 0xFF00_016E as UInt32).double == 36.6)
    for number in [
      MedicalFloat.number(mantissa: 2047, exponent: 0), .number(mantissa: 2048, exponent: -1),
      .number(mantissa: 1, exponent: 8),
    ] {
      #expect(throws: EncodeError.self) { try number.bits(as: UInt16.self) }
    }
  }

  @Test func varintsSurviveARoundTripAtEveryWidth() throws {
    for bits in 2...64 {
      for order in [ByteOrder.little, .big] {
        let (format, top) = (Varint(bits: bits, order, minimal: true), UInt64.max >> (64 - bits))
        let bytes = ByteWriter.collect { $0.integer(top, format) }
        #expect(bytes.count == (bits + 6) / 7)
        #expect(
          try ByteReader.readWhole(bytes) { input throws(DecodeError) in
            try input.integer(UInt64.self, format)
          } == top)
        #expect(throws: DecodeError.self) {
          try ByteReader.readWhole(bytes) { input throws(DecodeError) in
            try input.integer(UInt64.self, Varint(bits: bits - 1, order))
          }
        }
      }
    }
  }

  private func read<Value>(_ json: [UInt8], _ body: (inout JSONScanner) throws -> Value) throws
    -> Value
  {
    try json.withUnsafeBytes { bytes in
      var input = JSONScanner(bytes)
      return try body(&input)
    }
  }
}
