import Testing
import WirejigCompiler
import WirejigCore
import WirejigFuzzTargets
import WirejigHarness
import WirejigSwiftBackend

/// What a reviewer of generated Swift would see.
struct GeneratedTextTests {
  private func lines(_ types: String) throws -> [Substring] {
    let text = "protocol T { versions v1, v2, v3\n byteOrder little }\n\(types)"
    let library = SpecLibrary(files: [SourceFile(path: "t.wire", text: text)])
    let schema = try #require(library.schema(named: "T"), "\(library.diagnostics)")
    return SwiftGenerator.file(for: schema).text.split(separator: "\n")
  }

  @Test(arguments: GeneratedSpec.fixtures)
  func noLineIsLongerThan120(spec: GeneratedSpec) {
    let lines = SwiftGenerator.file(for: spec.schema).text.split(separator: "\n")
    #expect(lines.filter { $0.count > 120 } == [])
  }

  @Test func longTextIsBrokenAndKept() throws {
    let words = (0..<60).map { "word\($0)" }
    let lines = try lines(
      """
      ///     \(words.joined(separator: " "))
      json struct A { a: string = "\(words.joined())" }
      """)
    #expect(lines.filter { $0.count > 120 } == [])
    let comment = lines.filter { $0.hasPrefix("  ///     word") }
    #expect(comment.flatMap { $0.split(separator: " ").dropFirst() }.map(String.init) == words)
  }

  @Test(arguments: [
    (
      "binary struct A { a: u32, b: u8 @since(v2), c: u64, d: u8 @since(v3) }",
      "input.integer(UInt64"
    ),
    (
      "binary struct A { a: u32, b: u8 @since(v2), c: u64, d: u8 @since(v3) }",
      "output.integer(self.c"
    ),
    ("json struct A { a: date, b: u8 @since(v2), c: bool @removed(v3) }", "input.date()"),
    ("json struct A { a: date, b: u8 @since(v2), c: bool @removed(v3) }", "output.jsonDate("),
    ("json struct A { a: date, b: bool @default(true) @since(v2) }", "output.jsonDate("),
    ("binary union A: u8 { a: u32, b @since(v2) }", "input.integer(UInt32"),
  ])
  func whatVersionsShareIsStatedOnce(spec: String, call: String) throws {
    #expect(try lines(spec).count { $0.contains(call) } == 1)
  }

  @Test func whatAFlagHasSettledIsNotCheckedAgain() throws {
    let lines = try lines(
      """
      binary struct A {
        bits u8 @lsbFirst { isWide: bool, hasEnergy: bool, _: u6 }
        if isWide { rate: u16 } else { rate: u8 }
        energy: u16 if hasEnergy
      }
      """)
    #expect(lines.filter { $0.contains("guard ") } == [])
  }

  @Test func aRefusedNumberIsShownAsItIsScaled() {
    let error = #expect(throws: DecodeError.self) {
      try Numbers.Doubled(decoding: [1, 0, 0, 0, 0, 0, 0, 0x80], version: .v1)
    }
    // Twice 2^63 + 1.
    #expect(error.flatMap { Double($0.found) } == 0x1p64)
  }
}
