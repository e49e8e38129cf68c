import Testing
import WirejigCompiler
import WirejigCore
import WirejigEngine
import WirejigTestSupport

/// Where the fields and faults of coded, packed and computed values are said to be.
@Suite struct SpellingReportTests {
  @Test(arguments: [
    ("@stuffing(slip) @terminator(0xC0)", "dbdc 01dbdd 07 c0", [0..<2, 2..<5, 5..<6]),
    ("@stuffing(cobs)", "01 04 01 02 07", [1..<2, 2..<4, 4..<5]),
    (#"@hex @prefix(":")"#, "3a 3031 30323033 3034", [1..<3, 3..<7, 7..<9]),
    ("@trimZeros", "01 02", [0..<1, 1..<2, 2..<2]),
    (#"@shuffle("CDAB")"#, "01 02 03 04", [2..<3, 0..<4, 1..<2]),
  ])
  func fieldsLieOnTheWire(coding: String, wire: String, places: [Range<Int>]) throws {
    let spec = try Compilation(
      "binary struct B { a: u8, b: u16, c: u8 }\nbinary alias M = B \(coding)"
    ).interpreter()
    let spans = spec.decode(hex(wire), detail: .spans).spans
    #expect(spans.filter { $0.kind == .value }.map(\.bytes) == places)
  }

  @Test(arguments: [
    ("a: bytes @stuffing(slip)", "01 db 01", "invalid-format a 2"),
    ("a: bytes @stuffing(cobs)", "02 01 05 01", "invalid-format a 2"),
    ("a: [u8 @range(0...9)] @hex", "3031 3041", "out-of-range a[1] 2"),
    ("a: [3 of u12 @range(0...9)] @msbFirst", "001 001 fff 0", "out-of-range a[2] 3"),
    (#"_: u8 = 1, a: u8 @digits("0")"#, "01 32 35 36", "out-of-range a 1"),
    ("_: u8, w: u8, t: u8, let a: u16 = w * 10 + t", "00 01 0a", "out-of-range a 1"),
    ("a: u8, b: u8 = ~a", "01 01", "wrong-constant b 1"),
  ])
  func aFaultHasItsPlace(members: String, wire: String, fault: String) throws {
    let spec = try Compilation("binary struct M { \(members) }").interpreter()
    #expect(spec.decode(hex(wire)).errors.map { "\($0.code) \($0.path) \($0.offset)" } == [fault])
  }

  @Test(arguments: [
    ("a: [u3]", Diagnostic.Code.badBits), ("a: [string] @lsbFirst", .misplacedAttribute),
    ("a: bytes @trimZeros", .misplacedAttribute), (#"a: u32 @shuffle("ABB")"#, .badArgument),
    ("a: bytes @stuffing(escape: 1, bytes: [1, 2], as: [3, 3])", .notInvertible),
    ("a: u8, b: u8, let c: u16 = a + b", .notInvertible),
    ("a: u8, b: u8, let c: u16 = a * b", .notInvertible),
    ("a: u16, let c: u16 = a / 10", .notInvertible),
    ("a: u16, let c: u16 = a / 10, let d: u16 = a % 100", .notInvertible),
    (#"a: i8 @digits("XX")"#, .badArgument), ("a: u16 @sticky", .misplacedAttribute),
    ("a: u8, next: M", .cycle),
  ])
  func whatCouldNotRunBothWaysIsRefused(members: String, code: Diagnostic.Code) {
    #expect(Compilation("binary struct M { \(members) }").codes == [code])
  }
}
