import Testing
import WirejigCore
import WirejigEngine
import WirejigTestSupport

/// What the interpreter tells of a message besides its value.
@Suite struct DecodingReportTests {
  private func summary(_ problems: [DecodeError]) -> [String] {
    problems.map { "\($0.code) \($0.path) \($0.offset)" }
  }

  private func spans(_ decoding: Decoding) -> [String] {
    decoding.spans.map { span in
      "\(span.bytes)\(span.bits.map { " bits \($0)" } ?? "") \(span.kind) \(span.path) \(span.value)"
    }
  }

  @Test func whatABinarySpecToleratesIsAWarning() throws {
    let spec = try Compilation(
      """
      enum E: u8 @open { a }
      binary union U: u8 @open @bodySize(u8) { a }
      binary struct M @open { e: E, list: [1 of U] }
      """
    ).interpreter()
    let decoding = spec.decode(hex("07 09 01 AA BB"))
    #expect(
      decoding.value == ["e": ["$unknown": 7], "list": [["$unknown": ["tag": 9, "bytes": "aa"]]]])
    #expect(
      summary(decoding.warnings)
        == ["unknown-value e 0", "unknown-value list[0] 1", "trailing-bytes  4"])
  }

  @Test func whatAJSONSpecToleratesIsAWarning() throws {
    let spec = try Compilation(
      """
      enum E: string @open { a }
      json struct Quiet @open(quiet) { depth: u8? }
      json struct M { name: string?, e: E, inner: Quiet }
      """
    ).interpreter()
    let decoding = spec.decode(#"{"nane":1,"name":null,"e":"b","depth":2,"inner":{"own":3}}"#.utf8)
    #expect(decoding.value == ["e": ["$unknown": "b"], "inner": ["$unknown": ["own": 3]]])
    #expect(
      summary(decoding.warnings) == [
        "undeclared-key nane 1", "null-value name 17", "unknown-value e 26",
        "misplaced-key depth 30",
      ])
    #expect(decoding.warnings.first?.message.hasSuffix(#"did you mean "name"?"#) == true)
  }

  @Test(arguments: [Interpreter.Detail.problems, .value, .spans])
  func oneJSONErrorHidesNoOther(detail: Interpreter.Detail) throws {
    let spec = try Compilation("json struct M @closed { a: u8, b: [bool], c: u8 = 1, d: u8 }")
      .interpreter()
    let decoding = spec.decode(#"{"a":256,"b":[true,1,"x"],"c":2,"e":0}"#.utf8, detail: detail)
    #expect(decoding.value == nil)
    #expect(
      summary(decoding.errors) == [
        "out-of-range a 5", "wrong-type b[1] 19", "wrong-type b[2] 21", "wrong-constant c 30",
        "undeclared-key e 32", "missing-field d 0",
      ])
  }

  @Test func brokenSyntaxEndsTheReading() throws {
    let spec = try Compilation("json struct M { a: u8, b: u8, c: u8 }").interpreter()
    #expect(
      spec.decode(#"{"a":true,"b":1,}"#.utf8).errors.map(\.code) == [.wrongType, .invalidJSON])
  }

  @Test func theNumberOfProblemsIsBounded() throws {
    let spec = try Compilation("json alias M = [bool]").interpreter()
    let text = "[" + Array(repeating: "0", count: 500).joined(separator: ",") + "]"
    #expect(spec.decode(text.utf8).errors.count <= 101)
  }

  @Test func binarySpansAccountForEveryByte() throws {
    let spec = try Compilation(
      """
      binary union U: u8 @bodySize(u8) { level = 2 { value: u8 @unit("%") @convention } }
      binary struct M {
        bits u8 @lsbFirst { hasName: bool, mode: u3, _: u4 }
        name: string @sizePrefix(u8) if hasName
        body: U
        check: u8 = xor(body)
      }
      """
    ).interpreter()
    let decoding = spec.decode(hex("05 02 6F 6B 02 01 40 43"), detail: .spans)
    #expect(
      spans(decoding) == [
        "0..<1 bits 0..<1 derived hasName true", "0..<1 bits 1..<4 value mode 2",
        "0..<1 bits 4..<8 ignored (reserved) null", "1..<2 derived name.(size) 2",
        #"2..<4 value name "ok""#, #"4..<5 tag body.tag "level""#,
        "5..<6 derived body.level.(size) 1", "6..<7 value body.level.value 64",
        "7..<8 derived check 67",
      ])
    #expect(decoding.spans.filter { $0.unit == "%" && $0.isConvention }.map(\.bytes) == [6..<7])
  }

  @Test func spansGoUpToAnError() throws {
    let spec = try Compilation("binary struct M { a: u8, b: u32 }").interpreter()
    let decoding = spec.decode(hex("01 02 03"), detail: .spans)
    #expect(spans(decoding) == ["0..<1 value a 1"])
    #expect(summary(decoding.errors) == ["truncated b 1"])
  }

  @Test func spansAndErrorsInEmbeddedJSONCountFromTheWholeMessage() throws {
    let spec = try Compilation(
      """
      json struct J { list: [u8] @key("L") }
      binary struct M { a: u16, body: J }
      """
    ).interpreter()
    let decoding = spec.decode([1, 0] + #"{"L":[7, 300]}"#.utf8, detail: .spans)
    #expect(spans(decoding) == ["0..<2 value a 1", "8..<9 value body.L[0] 7"])
    #expect(summary(decoding.errors) == ["out-of-range body.L[1] 11"])
  }

  @Test func spansInAFormOrAnEnvelopeLieOnTheirValues() throws {
    let form = try Compilation("form struct M { a: string, b: [u8] }").interpreter()
    #expect(
      spans(form.decode("b=1&a=x%20y&b=22".utf8, detail: .spans)) == [
        #"6..<11 value a "x y""#, "2..<3 value b[0] 1", "14..<16 value b[1] 22",
      ])
    let envelope = try Compilation(
      "envelope struct M { line: string @firstLine, id: u8, body: [u8] @body }"
    ).interpreter()
    let decoding = envelope.decode("GET\r\nID: 17\r\n\r\n[5]".utf8, detail: .spans)
    #expect(decoding.spans.map(\.bytes) == [0..<3, 9..<11, 16..<17])
  }

  @Test func anErrorInAFormPointsAtItsPair() throws {
    let spec = try Compilation("form struct M { a: string, b: u8 }").interpreter()
    #expect(spec.decode("a=x%20y&b=256".utf8).errors.map(\.offset) == [8])
  }
}
