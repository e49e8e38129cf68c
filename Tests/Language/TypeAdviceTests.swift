import Testing
import WirejigCompiler

/// The meanings are those of C, Linux, Node's Buffer, Kaitai Struct, Construct and Protocol Buffers.
struct TypeAdviceTests {
  private func diagnostics(_ type: String) -> [Diagnostic] {
    let text =
      "protocol P { byteOrder little }\nbinary struct Reading { a: u8 }\nbinary struct M { a: \(type) }"
    let library = SpecLibrary([SourceFile(path: "p.wire", text: text)])
    _ = library.compileAll()
    return library.diagnostics
  }

  @Test(arguments: [
    ("u16be be16 __be16 uint16_be UInt16BE uint16be_t u2be Int16ub u16_big", "u16 @bigEndian"),
    ("u32le le32 __le32 u4le Int32ul UInt32LE fixed32", "u32 @littleEndian"),
    ("i16be s16be int16be Int16BE s2be Int16sb", "i16 @bigEndian"),
    ("u24be be24", "u24 @bigEndian"),
    ("f32be FloatBE f4be Float32b", "f32 @bigEndian"), ("DoubleLE f8le", "f64 @littleEndian"),
    ("uint16_t uint16 UInt16 __u16 U16  ushort", "u16"),
    ("int16 int16_t sint16 s16 short", "i16"),
    ("float float32 f4", "f32"), ("uint dword", "u32"), ("cstring", "string @terminator(0)"),
    ("strng String", "string"), ("Readng", "Reading"),
  ])
  func theAdviceKeepsTheMeaningAndCompiles(names: String, advice: String) {
    for name in names.split(separator: " ") {
      #expect(
        diagnostics(String(name)).map(\.suggestion) == ["did you mean '\(advice)'?"], "\(name)")
    }
    #expect(diagnostics(advice).isEmpty)
  }

  @Test(arguments: [
    "u65", "u166", "u8be", "u16x", "f24", "bf16", "long", "wstring", "string16", "bool32",
  ])
  func noTypeOfAnotherMeaningIsOffered(name: String) {
    #expect(diagnostics(name).map { $0.suggestion.hasPrefix("declare it") } == [true])
  }
}
