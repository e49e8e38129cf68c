import Testing
import WirejigCompiler
import WirejigCore
import WirejigEngine
import WirejigTestSupport

/// The vectors are those of RFC 8949, appendices A and F.
@Suite struct CBORTests {
  private let any: Interpreter

  init() throws { any = try Compilation("cbor alias M = any").interpreter() }

  private static let oneTo25 = (1...25).map(String.init).joined(separator: ",")
  private static let bytesTo25 = "0102030405060708090a0b0c0d0e0f101112131415161718181819"

  @Test(
    arguments: [
      ("00", "0"), ("01", "1"), ("0a", "10"), ("17", "23"), ("1818", "24"), ("1819", "25"),
      ("1864", "100"),
      ("1903e8", "1000"), ("1a000f4240", "1000000"), ("1b000000e8d4a51000", "1000000000000"),
      ("1bffffffffffffffff", "18446744073709551615"),
      ("c249010000000000000000", #"{"$tag":2,"value":{"$bytes":"010000000000000000"}}"#),
      ("3bffffffffffffffff", "-18446744073709551616"),
      ("c349010000000000000000", #"{"$tag":3,"value":{"$bytes":"010000000000000000"}}"#),
      ("20", "-1"), ("29", "-10"), ("3863", "-100"), ("3903e7", "-1000"), ("f90000", "0.0"),
      ("f98000", "-0.0"),
      ("f93c00", "1.0"), ("fb3ff199999999999a", "1.1"), ("f93e00", "1.5"), ("f97bff", "65504.0"),
      ("fa47c35000", "100000.0"), ("fa7f7fffff", "3.4028234663852886e+38"),
      ("fb7e37e43c8800759c", "1.0e+300"),
      // Not from the RFC: 2^60, and a whole double whose shortest digits are those of another integer.
      ("fa5d800000", "1152921504606846976.0"), ("fb436861726163999a", "54900346633112784.0"),
      ("f90001", "5.960464477539063e-8"), ("f90400", "0.00006103515625"), ("f9c400", "-4.0"),
      ("fbc010666666666666", "-4.1"), ("f97c00", #"{"$float":"Infinity"}"#),
      ("f97e00", #"{"$float":"NaN"}"#),
      ("f9fc00", #"{"$float":"-Infinity"}"#), ("f4", "false"), ("f5", "true"), ("f6", "null"),
      ("f7", #"{"$simple":23}"#), ("f0", #"{"$simple":16}"#), ("f8ff", #"{"$simple":255}"#),
      (
        "c074323031332d30332d32315432303a30343a30305a",
        #"{"$tag":0,"value":"2013-03-21T20:04:00Z"}"#
      ),
      ("c11a514b67b0", #"{"$tag":1,"value":1363896240}"#),
      ("c1fb41d452d9ec200000", #"{"$tag":1,"value":1363896240.5}"#),
      ("d74401020304", #"{"$tag":23,"value":{"$bytes":"01020304"}}"#),
      ("d818456449455446", #"{"$tag":24,"value":{"$bytes":"6449455446"}}"#),
      (
        "d82076687474703a2f2f7777772e6578616d706c652e636f6d",
        #"{"$tag":32,"value":"http://www.example.com"}"#
      ),
      ("40", #"{"$bytes":""}"#), ("4401020304", #"{"$bytes":"01020304"}"#), ("60", #""""#),
      ("6161", #""a""#),
      ("6449455446", #""IETF""#), ("62225c", #""\"\\""#), ("62c3bc", #""\u00fc""#),
      ("63e6b0b4", #""\u6c34""#),
      ("64f0908591", #""\ud800\udd51""#), ("80", "[]"), ("83010203", "[1,2,3]"),
      ("8301820203820405", "[1,[2,3],[4,5]]"), ("9819" + bytesTo25, "[\(oneTo25)]"), ("a0", "{}"),
      ("a201020304", ##"{"#1":2,"#3":4}"##), ("a26161016162820203", #"{"a":1,"b":[2,3]}"#),
      ("826161a161626163", #"["a",{"b":"c"}]"#),
      ("a56161614161626142616361436164614461656145", #"{"a":"A","b":"B","c":"C","d":"D","e":"E"}"#),
    ] as [(String, String)])
  func aPreferredFormGoesBothWays(bytes: String, json: String) throws {
    let value = try JSONValue(decoding: json.utf8)
    let read = try #require(any.decode(hex(bytes)).value)
    #expect(read == value)
    #expect(try any.encode(value) == hex(bytes))
    #expect(try any.encode(read) == hex(bytes))
  }

  @Test(
    arguments: [
      ("fa7f800000", "f97c00"), ("fa7fc00000", "f97e00"), ("faff800000", "f9fc00"),
      ("fb7ff0000000000000", "f97c00"), ("fb7ff8000000000000", "f97e00"),
      ("fbfff0000000000000", "f9fc00"),
      ("5f42010243030405ff", "450102030405"),
      ("7f657374726561646d696e67ff", "6973747265616d696e67"), ("9fff", "80"),
      ("9f018202039f0405ffff", "8301820203820405"), ("9f01820203820405ff", "8301820203820405"),
      ("83018202039f0405ff", "8301820203820405"), ("83019f0203ff820405", "8301820203820405"),
      ("9f" + bytesTo25 + "ff", "9819" + bytesTo25),
      ("bf61610161629f0203ffff", "a26161016162820203"),
      ("826161bf61626163ff", "826161a161626163"),
      ("bf6346756ef563416d7421ff", "a26346756ef563416d7421"),
    ] as [(String, String)])
  func anotherFormIsWrittenInThePreferredOne(bytes: String, preferred: String) throws {
    #expect(try any.encode(#require(any.decode(hex(bytes)).value)) == hex(preferred))
  }

  /// 2^63 has the shortest digits 9223372036854776e3. 1 + 2^-24 lies midway between two floats,
  /// and 1.0000000596046448 above that.
  @Test(arguments: [
    ("u64", "fb43e0000000000000", "9223372036854775808"), ("f32", "fb3ff0000010000000", "1"),
  ])
  func aDoubleCountsAsItsExactValue(type: String, item: String, value: String) throws {
    let interpreter = try Compilation("cbor alias M = \(type)").interpreter()
    #expect(interpreter.decode(hex(item)).value == (try JSONValue(decoding: value.utf8)))
  }

  @Test func anElementTooManyIsReportedWhereItWouldStart() throws {
    let interpreter = try Compilation("cbor struct M @array { a: u8 }").interpreter()
    #expect(interpreter.decode(hex("82 01")).errors.first?.offset == 2)
  }

  @Test func everyHalfFloatComesBack() throws {
    let halves = try Compilation("cbor alias M = [f64]").interpreter()
    let numbers = stride(from: 0, through: 0xFFFF, by: Effort.rounds(13, thorough: 1)).filter {
      $0 & 0x7FFF <= 0x7C00
    }
    let bytes =
      [0x99, numbers.count >> 8, numbers.count] + numbers.flatMap { [0xF9, $0 >> 8, $0] }
    let message = bytes.map(UInt8.init(truncatingIfNeeded:))
    #expect(try halves.encode(#require(halves.decode(message).value)) == message)
  }

  @Test(arguments: [
    "", "18", "1901", "1b01020304050607", "38", "58", "78", "98", "9a01ff00", "b8", "d8", "f8",
    "f900", "fa0000",
    "41", "61", "5affffffff00", "5bffffffffffffffff010203", "7b7fffffffffffffff010203", "81",
    "818181818181818181",
    "8200", "a1", "a20102", "a100", "c0", "5f4100", "7f6100", "9f", "9f0102", "bf", "bf01020102",
    "819f", "9f8000",
  ])
  func anItemThatEndsEarlyIsTruncated(bytes: String) {
    #expect(any.decode(hex(bytes)).errors.map(\.code) == [.truncated])
  }

  @Test(arguments: [
    "1c", "1d", "1e", "3c", "5d", "7e", "9c", "bd", "de", "fc", "f800", "f818", "f81f", "5f00ff",
    "5f21ff", "5f6100ff",
    "5f80ff", "5fc000ff", "7f4100ff", "5f5f4100ffff", "ff", "81ff", "8200ff", "a1ff", "a100ff",
    "9f81ff", "bf00ff",
    "1f", "3f", "df",
  ])
  func whatIsNotWellFormedIsRefused(bytes: String) {
    #expect(any.decode(hex(bytes)).errors.map(\.code) == [.invalidFormat])
  }

  @Test func textMustBeUTF8InEachChunk() {
    for bytes in ["61ff", "7f61c361bcff", "a161ff00"] {
      #expect(any.decode(hex(bytes)).errors.map(\.code) == [.invalidUTF8], "\(bytes)")
    }
  }

  @Test func aTextKeyIsNeverTakenForAnotherItem() throws {
    let bytes = hex("82 a1 66246279746573 623030 a2 622331 00 01 00")
    let value = try #require(any.decode(bytes).value)
    #expect(value == [["$$bytes": "00"], ["##1": 0, "#1": 0]])
    #expect(try any.encode(value) == bytes)
  }

  @Test(arguments: [
    ##"{"#x":1}"##, ##"{"#01":1}"##, #"{"$x":1}"#, #"{"$simple":20}"#, "18446744073709551616",
    "1e999", "0.10000000000000000001",
  ])
  func whatCBORCannotHoldIsNotWritten(json: String) throws {
    let value = try JSONValue(decoding: json.utf8)
    #expect(throws: EncodeError.self) { try any.encode(value) }
  }

  @Test func depthAndSizeAreLimited() {
    #expect(any.decode(repeatElement(0x81, count: 128) + [0]).errors == [])
    #expect(any.decode(repeatElement(0x81, count: 100_000) + [0]).errors.map(\.code) == [.tooDeep])
    #expect(any.decode(repeatElement(0xC1, count: 100_000) + [0]).errors.map(\.code) == [.tooDeep])
    #expect(any.decode([UInt8](repeating: 0, count: 1 << 24 + 1)).errors.map(\.code) == [.tooLarge])
  }

  @Test func faultsAndFieldsPointAtTheWire() throws {
    let reader = try Compilation(
      """
      cbor struct Inner { level: u8 @key(1) @range(0...9), name: string? }
      cbor struct Body { inner: [Inner] @key(2) }
      binary struct M { kind: u8, body: Body }
      """
    ).interpreter()
    let spans = reader.decode(hex("07 a1 02 81 bf 646e616d65 6161 01 1809 ff"), detail: .spans)
      .spans
    #expect(spans.map(\.path) == ["kind", "body.inner[0].name", "body.inner[0].level"])
    #expect(spans.map(\.bytes) == [0..<1, 10..<12, 13..<15])
    let faults = ["a1 01 0a", "a1 01 4100", "a1 01 c100", "a1 01 a0", "a0", "40"].compactMap {
      reader.decode(hex("07 a1 02 81" + $0)).errors.first?.description
    }
    #expect(
      faults == [
        "body.inner[0].level at offset 6: expected 0...9, found 10 [out-of-range]",
        "body.inner[0].level at offset 6: expected an integer, found bytes [wrong-type]",
        "body.inner[0].level at offset 6: expected an integer, found the tag 1 [wrong-type]",
        "body.inner[0].level at offset 6: expected an integer, found a map [wrong-type]",
        #"body.inner[0].level at offset 4: the required key "level" is missing [missing-field]"#,
        "body.inner[0] at offset 4: expected a map, found bytes [wrong-type]",
      ])
  }

  @Test func theFieldsBeforeAFaultOfSyntaxAreStillRead() throws {
    let reader = try Compilation("cbor struct M { a: u8, b: [string] }").interpreter()
    let decoding = reader.decode(hex("a2 6161 07 6162 82 6178 6379"), detail: .spans)
    #expect(decoding.spans.map(\.path) == ["a", "b[0]"])
    #expect(
      decoding.errors.map(\.description) == [
        "b[1] at offset 10: needs 3 bytes, 1 remains [truncated]"
      ])
  }

  @Test func theFieldsOfAMessageInBytesPointAtTheirPartOfThem() throws {
    let inner = "binary struct B { a: u8, b: u16 }\n"
    for (spec, message, places) in [
      ("cbor struct M @array { m: B }", hex("81 43 010200"), [2..<3, 3..<5]),
      (
        "cbor struct M @array { m: C }\nbinary alias C = B @hex", hex("81 46 303130323030"),
        [2..<4, 4..<8]
      ),
      ("json struct M @array { m: B }", Array(#"["AQIA"]"#.utf8), [2..<4, 3..<6]),
      (
        "json struct M @array { m: B @hex, require m.b == 2 }", Array(#"["010200"]"#.utf8),
        [2..<4, 4..<8]
      ),
    ] {
      let decoding = try Compilation(inner + spec).interpreter().decode(message, detail: .spans)
      #expect(decoding.value == ["m": ["a": 1, "b": 2]])
      #expect(
        decoding.spans.map(\.path) == ["m.a", "m.b"] && decoding.spans.map(\.bytes) == places)
    }
  }

  @Test func jsonHasNoSuchItems() throws {
    let reader = try Compilation("json alias M = any").interpreter()
    #expect(reader.decode([0x7F] + #"{"$bytes":"00"}"#.utf8).errors.map(\.code) == [.invalidJSON])
  }
}
