import Testing
import WirejigCompiler
import WirejigCore
import WirejigEngine
import WirejigHarness
import WirejigTestSupport

/// The bytes are worked out from the encoding guide of Protocol Buffers.
@Suite struct ProtobufTests {
  private static let spec = """
    protobuf struct M @open(quiet) {
      a: i32? @key(1)
      text: string? @key(2)
      inner: M? @key(3)
      list: [u32] @key(4)
      map: [u8: string] @key(5)
      choice: Choice?
    }
    protobuf union Choice { number = 6: u32, message = 7: M }
    """
  private let reader: Interpreter

  init() throws { reader = try Compilation(Self.spec).interpreter() }

  @Test(arguments: [
    "0801120161", "1a04080112003007", "2001200222020304", "3a0522030102034801", "30013a00",
    "08014d0102030451",
    "08ffffffffffffffffff01", "1a021a0022004202abcd",
  ])
  func theShortcutGivesTheSameJSONWhateverIsChanged(_ message: String) throws {
    let (bytes, syntax) = (hex(message), reader.reference.layout.syntax)
    for index in bytes.indices {
      for byte in UInt8.min...UInt8.max {
        var changed = bytes
        changed[index] = byte
        try changed.withUnsafeBytes(syntax.checkTranscription)
      }
    }
  }

  /// Without the lists and maps that are empty.
  private func value(_ bytes: String) -> String? {
    reader.decode(hex(bytes)).value.map {
      $0.description.replacing(#""list":[],"#, with: "").replacing(#","map":{}"#, with: "")
        .replacing(#""map":{},"#, with: "")
        .replacing(#""map":{}"#, with: "")
    }
  }

  @Test(
    arguments: [
      ("i32", "-2", "08feffffffffffffffff01"),
      ("i64", "-9223372036854775808", "0880808080808080808001"),
      ("u32", "150", "089601"), ("u64", "18446744073709551615", "08ffffffffffffffffff01"),
      ("i32 @zigzag", "-2147483648", "08ffffffff0f"), ("i64 @zigzag", "2", "0804"),
      ("u32 @fixed", "1", "0d01000000"), ("u64 @fixed", "258", "090201000000000000"),
      ("i32 @fixed", "-1", "0dffffffff"), ("i64 @fixed", "-2", "09feffffffffffffff"),
      ("f32", "0.1", "0dcdcccc3d"), ("f32", #""-Infinity""#, "0d000080ff"),
      ("f64", "-0.0", "090000000000000080"),
      ("bool", "true", "0801"), ("string", #""testing""#, "0a0774657374696e67"),
      ("bytes", #""00ff""#, "0a0200ff"),
      ("[u32]", "[3,270,86942]", "0a06038e029ea705"), ("[u32] @unpacked", "[1,0]", "08010800"),
      ("[bool: u32]", #"{"false":0}"#, "0a0408001000"), ("u32?", "0", "0800"),
      ("u32", "0", ""), ("f64", "0", ""), ("string", #""""#, ""), ("bytes", #""""#, ""),
      ("[u32]", "[]", ""),
    ] as [(String, String, String)])
  func eachTypeGoesBothWays(type: String, json: String, bytes: String) throws {
    let codec = try Compilation("protobuf struct M { a: \(type) @key(1) }").interpreter()
    let value: JSONValue = ["a": try JSONValue(decoding: json.utf8)]
    #expect(codec.decode(hex(bytes)).value == value)
    #expect(try codec.encode(value) == hex(bytes))
  }

  @Test(
    arguments: [
      ("0801 0802", #"{"a":2}"#), ("08ffffffff0f", #"{"a":-1}"#), ("08 818000", #"{"a":1}"#),
      ("2001 22020203 2004", #"{"list":[1,2,3,4]}"#),
      ("1a020801 0805 1a03120161", #"{"a":5,"inner":{"a":1,"text":"a"}}"#),
      ("2a05 0801 120161 2a00 2a05 120162 0801", #"{"map":{"0":"","1":"b"}}"#),
      ("3a020801 3001 3a03120161 3a020802", #"{"choice":{"message":{"a":2,"text":"a"}}}"#),
      ("3a020801 3000", #"{"choice":{"number":0}}"#),
      ("43 0801 4b4c 44 0807 4001", ##"{"a":7,"$unknown":{"#8":"4308014b4c444001"}}"##),
    ] as [(String, String)])
  func whatRepeatsIsReplacedJoinedOrMerged(bytes: String, json: String) {
    #expect(value(bytes) == json)
  }

  @Test(
    arguments: [
      ("08", "truncated  1"), ("1205 61", "truncated  2"), ("43 0801", "truncated  3"),
      ("00", "invalid-format  0"),
      ("0f", "invalid-format  0"), ("44", "invalid-format  0"), ("43 4c", "invalid-format  1"),
      ("1a02 1205 0801 0801 4000", "length-mismatch inner 4"),
      ("2201 80", "length-mismatch list[0] 3"),
      ("08 ffffffffffffffffff02", "out-of-range  1"), ("1200 08 8080808010", "out-of-range a 2"),
      ("1a05 0d00000000", "wrong-type inner.a 2"), ("0801 1201ff", "invalid-utf8 text 2"),
      ("0801 3200", "wrong-type choice.number 2"), ("2a03 088002", "invalid-format map.256 2"),
    ] as [(String, String)])
  func aFaultHasItsCodePathAndOffset(bytes: String, fault: String) {
    #expect(
      reader.decode(hex(bytes)).errors.first.map { "\($0.code) \($0.path) \($0.offset)" } == fault)
  }

  @Test func fieldsPointAtTheirRecords() {
    let spans = reader.decode(hex("3a020801 22020203 0805"), detail: .spans).spans
    #expect(spans.map(\.path) == ["a", "list[0]", "list[1]", "choice.message.a"])
    #expect(spans.map(\.bytes) == [8..<10, 6..<7, 7..<8, 2..<4])
  }

  @Test(
    arguments: [
      ["#6": "3001"], ["#1": "0801"], ["#9": "5001"], ["#9": "48"], ["#9": ""], ["x": "4801"],
    ] as [JSONValue])
  func aKeptFieldMustBeWhatItsKeySays(kept: JSONValue) {
    #expect(throws: EncodeError.self) { try reader.encode(["$unknown": kept]) }
  }

  @Test func depthIsLimited() {
    func nested(_ depth: Int) -> [UInt8] {
      (0..<depth).reduce([]) { inner, _ in
        [0x1A, UInt8(inner.count & 0x7F | 0x80), UInt8(inner.count >> 7)] + inner
      }
    }
    #expect(reader.decode(nested(20)).errors == [])
    #expect(reader.decode(nested(2000)).errors.map(\.code) == [.tooDeep])
    #expect(reader.decode(repeatElement(0x43, count: 100_000)).errors.map(\.code) == [.tooDeep])
  }
}
