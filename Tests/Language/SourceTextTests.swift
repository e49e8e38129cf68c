import Testing
import WirejigCompiler
import WirejigEngine
import WirejigTestSupport

@Suite struct SourceTextTests {
  /// The text as editors on several systems save it.
  private func spellings(of text: String) -> [[UInt8]] {
    let windows = text.replacing("\n", with: "\r\n")
    let texts = [windows, "\u{FEFF}" + windows, text.replacing("\n", with: "\r")]
    return texts.flatMap { (text: String) -> [[UInt8]] in
      let pairs = text.utf16.map { (unit: UInt16) in [UInt8(unit & 0xFF), UInt8(unit >> 8)] }
      return [Array(text.utf8), pairs.flatMap { $0 }, pairs.flatMap { $0.reversed() }]
    }
  }

  @Test func theEncodingAndLineEndsChangeNothing() {
    let text = "protocol P\n/// 🌱\nbinary struct M {\n  a: u8 @unit(\"°C\")\n}\n"
    for bytes in spellings(of: text) {
      let type = Compilation(file: SourceFile(path: "a.wire", bytes: bytes)).schema?.types.first
      #expect(type?.notes.documentation == "🌱")
      #expect(type?.shape.fields.first?.notes.unit == "°C")
    }
  }

  @Test func aPlaceCountsLinesAndCharactersInAnyEncoding() {
    for bytes in spellings(of: "protocol P\njson struct M { a: u8 @unit(\"°C\"), b: x }\n") {
      let diagnostics = Compilation(file: SourceFile(path: "a.wire", bytes: bytes)).diagnostics
      #expect(diagnostics.map(\.place.description) == ["a.wire:2:39"])
    }
  }

  @Test(arguments: [
    "binary struct M\n  @from(app) { a: u8 }", "binary union M: u8\n  @from(app)\n{ a }",
    "json alias M = string\n  @from(app)", "enum M: u8\n  @from(app) { a }",
  ])
  func aTypesAttributesMayContinueOnAnIndentedLine(text: String) {
    #expect(Compilation(text).schema?.types.first?.senders == ["app"])
  }

  @Test(.enabled(if: Inputs.usesShared))
  func bothSidesOfEveryCompatibilityCaseCompile() throws {
    let text = String(decoding: try Inputs.sharedBytes("design/compat-cases.txt"), as: UTF8.self)
    let cases = text.split(separator: "\n= ").dropFirst()
    #expect(cases.count == 26)
    for lines in cases.map({ $0.split(separator: "\n") }) {
      for sign in ["-", "+"] {
        let side = lines.filter { $0.hasPrefix(sign) }.map { $0.dropFirst() }
        let compilation = Compilation(
          (["protocol P { byteOrder little }"] + side).joined(separator: "\n"))
        #expect(compilation.diagnostics == [])
        #expect(compilation.schema?.type(named: "M") != nil)
      }
    }
  }
}
