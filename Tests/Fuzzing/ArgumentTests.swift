import Testing
import WirejigCompiler
import WirejigCore
import WirejigEngine
import WirejigFuzzing

struct ArgumentTests {
  @Test func aMessageWithParametersIsReadAfterItsArguments() throws {
    let text = """
      protocol Probe { versions v1, v2, peers device, byteOrder little }
      enum Mode: u2 { short, long }
      binary struct Frame(size: u16, mode: Mode, strict: bool) @from(device) @since(v2) {
        data: bytes @size(size)
        extra: u16 if mode == long && strict
      }
      binary struct Taken(size: u8) @from(device) { data: bytes @size(size) }
      binary struct TakenWithArguments { a: u8 }
      """
    let library = SpecLibrary([SourceFile(path: "a.wire", text: text)])
    let original = try #require(library.compileAll().first, "\(library.diagnostics)")
    let (schema, leftOut) = original.readingArguments()
    let type = try #require(schema.type(named: "FrameWithArguments"))
    #expect(leftOut == ["Probe.Taken"] && type.versions == [1])
    let value = Interpreter(TypeReference(type, version: 1)).decode([0, 1, 1, 1, 0xAA, 2, 0]).value
    #expect(value?["wrappedMessage"] == ["data": "aa", "extra": 2])
  }
}
