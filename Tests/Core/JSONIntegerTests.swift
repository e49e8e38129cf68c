import Testing
import WirejigCore
import WirejigTestSupport

struct JSONIntegerTests {
  private func read<Value: FixedWidthInteger>(_ text: String, as type: Value.Type) throws -> Value {
    try scanning(text.utf8) { try $0.integer(type) }
  }

  @Test func sixtyFourBitsAreExactBothWays() throws {
    var random = SeededGenerator(seed: 1)
    var edges: [UInt64] = [.max, 1 << 63, UInt64(Int64.max), 9_007_199_254_740_993]
    for power in sequence(first: UInt64(1), next: { $0 < .max / 10 ? $0 * 10 : nil }) {
      edges += [power - 1, power, power + 1]
    }
    for bits in edges + (0..<2000).map({ random.next() >> ($0 % 64) }) {
      let signed = Int64(bitPattern: bits)
      #expect(try read(String(bits), as: UInt64.self) == bits)
      #expect(try read(String(signed), as: Int64.self) == signed)
      #expect(try read("\(bits).000e0", as: UInt64.self) == bits)
      #expect(written { $0.decimal(bits) } == String(bits))
      #expect(written { $0.decimal(signed) } == String(signed))
    }
  }

  @Test(arguments: [
    ("-0", 0), ("1.0", 1), ("1e3", 1000), ("1500E-2", 15), ("0.0001e+4", 1), ("0e999999999999", 0),
    ("1e00000000002", 100), ("1e19", 10_000_000_000_000_000_000),
    ("1.8446744073709551615e19", UInt64.max),
  ])
  func otherSpellingsOfAWholeNumberAreIntegers(text: String, value: UInt64) throws {
    #expect(try read(text, as: UInt64.self) == value)
    #expect(JSONNumber(literal: text)?.exactly(UInt64.self) == value)
  }

  @Test func nothingWrapsOrClamps() {
    for text in [
      "18446744073709551616", "36893488147419103233", "2e19", "1e20", "1e99999999999", "-1",
    ] {
      #expect(fault { try read(text, as: UInt64.self) }?.code == .outOfRange)
    }
    for text in ["9223372036854775808", "-9223372036854775809"] {
      #expect(fault { try read(text, as: Int64.self) }?.code == .outOfRange)
    }
    #expect(fault { try read("-129", as: Int8.self) }?.expected == "-128...127")
  }

  @Test(arguments: ["1.5", "1e-1", "1.0000000000000000000001", "1e-99999999999", "true", #""1""#])
  func whatIsNotWholeIsAnotherType(_ text: String) {
    #expect(fault { try read(text, as: Int.self) }?.code == .wrongType)
  }

  @Test(arguments: ["", " 1", "1 ", "+1", "1.", ".5", "0x1", "01", "1e", "-"])
  func aLiteralMustBeANumberAndNothingElse(_ text: String) {
    #expect(JSONNumber(literal: text) == nil)
  }
}
