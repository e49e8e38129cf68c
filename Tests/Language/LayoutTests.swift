import Testing
import WirejigCompiler
import WirejigEngine

@Suite struct LayoutTests {
  @Test(arguments: [
    ("if a { x: u16 } else { x: u8 }", 1), ("x: u16 if a, y: u8, z: u32 if !a", 3),
    ("x: u16 if a, y: u8 if b", 0), ("if a && b { x: u16 } else { y: u32 }", 2),
    ("if a { x: u32 } else if b { x: u16 } else { x: u24 }", 2),
    ("if a { x: u32 } else if b { x: u16 }", 0),
    ("if a { x: u8 } else { x: u8 }, if b { y: u16 } else { y: u32 }", 3),
    ("y: u8, if a { x: u8 } else { x: u16 }, _: bytes @align(4)", 4),
  ])
  func oneBranchAlwaysCountsTowardsTheLeastSize(members: String, least: Int) throws {
    let spec = try Compilation("binary struct M(a: bool, b: bool) { \(members) }").interpreter()
    #expect(spec.reference.layout.extent.minimum == least)
  }

  @Test func aSignedIntegersMissingValueMayBeGivenByItsBits() {
    let compilation = Compilation(
      """
      binary struct M { a: i16 @missing(0x8000), b: i8 @missing(0xFF), c: i8 @missing(0x7F) }
      test M hex("00 80 FF 7F") == {"a": null, "b": null, "c": null}
      test M hex("FF FF 80 FF") == {"a": -1, "b": -128, "c": -1}
      """)
    #expect(compilation.diagnostics == [])
    #expect(Compilation("binary alias M = i8 @missing(255)").codes == [.badValue])
    #expect(Compilation("binary alias M = i8 @missing(0x180)").codes == [.badValue])
  }

  @Test func aByteOrderAtAUseReplacesThatOfItsAlias() {
    let compilation = Compilation(
      """
      binary alias Word = u16 @bigEndian
      binary struct M { a: Word, b: Word @littleEndian }
      test M hex("00 01 01 00") == {"a": 1, "b": 1}
      """)
    #expect(compilation.diagnostics == [])
  }
}
