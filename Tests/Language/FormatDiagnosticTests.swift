import Testing
import WirejigCompiler

@Suite struct FormatDiagnosticTests {
  @Test(
    arguments: [
      ("protobuf struct M { a: u8 }", .badValue),
      ("protobuf struct M { a: u8 @key(0) }", .badValue),
      (#"protobuf struct M { a: u8 @key("a") }"#, .badArgument),
      ("protobuf union M { a: u8 }", .badValue),
      ("protobuf struct M { a: u8 @key(1), b: u8 @key(1) }", .duplicateValue),
      (
        "protobuf struct M { a: u8 @key(1), u: U? }\nprotobuf union U { b = 1: u8 }",
        .duplicateValue
      ),
      ("protobuf struct M { a: u8 @key(1) @zigzag }", .misplacedAttribute),
      ("protobuf struct M { a: [string] @key(1) @unpacked }", .misplacedAttribute),
      ("protobuf struct M { a: [[u8]] @key(1) }", .badType),
      ("protobuf struct M { a: [u8]? @key(1) }", .badType),
      ("protobuf struct M { a: any @key(1) }", .badType),
      ("protobuf union M { a = 1: [u8] }", .badType),
      ("protobuf union M @open { a = 1 }", .misplacedAttribute),
      ("protobuf alias M = u8", .badType),
      ("protobuf struct M { a: M @key(1) }", .cycle),
      ("cbor struct M @maxSize(9) {}", .misplacedAttribute),
      ("cbor struct M { a: J }\njson struct J {}", .badType),
      ("cbor struct M { a: [bool: u8] }", .badType),
      ("cbor struct M { a: u8 @fixed }", .misplacedAttribute),
      ("json struct M { a: [u8: u8] }", .badType),
      ("json struct M { a: u8 @key(1) }", .badArgument),
      ("json struct M @array { a: u8?, b: u8 }", .ambiguous),
      (#"json struct M @array { a: u8 @key("a") }"#, .misplacedAttribute),
      ("json struct M { a: u8 @otherKeys }", .badType),
      ("json struct M @open { a: [string: u8] @otherKeys }", .misplacedAttribute),
      ("json struct M { a: [string: u8] @otherKeys, require count(a) > 0 }", .unknownField),
      (#"json union M @tagKey("a", "a") { b }"#, .duplicateValue),
      ("json struct M { a: B }\nbinary alias B = u16", .badType),
      ("json struct M { a: B }\nbinary struct B(n: u8) { a: u8 }", .badType),
      ("cbor struct M { a: B? }\nbinary struct B { m: M }", .cycle),
    ] as [(String, Diagnostic.Code)])
  func aFaultySpecGetsOneDiagnostic(text: String, code: Diagnostic.Code) {
    #expect(Compilation(text).codes == [code])
  }

  @Test func theNewWordsStillServeAsNames() {
    let text =
      "json struct cbor { protobuf: u8, array: [string: u8] }\nbinary union protobuf: u8 { cbor, fixed }"
    #expect(Compilation(text).diagnostics == [])
  }
}
