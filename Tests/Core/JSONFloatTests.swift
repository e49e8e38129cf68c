import Testing
import WirejigCore
import WirejigTestSupport

/// The reference is the standard library's `Double(String)` and `Float(String)`.
struct JSONFloatTests {
  private func expectNearest(_ text: String) {
    // An overflow is an error here, and infinite in the reference.
    let double = Double(text).flatMap { $0.isFinite ? $0.bitPattern : nil }
    let float = Float(text).flatMap { $0.isFinite ? $0.bitPattern : nil }
    #expect((try? scanning(text.utf8) { try $0.double() })?.bitPattern == double, "\(text)")
    #expect((try? scanning(text.utf8) { try $0.float() })?.bitPattern == float, "\(text)")
  }

  @Test(arguments: [
    "0", "-0", "-0.0e5", "0.1", "1e22", "1e23", "9007199254740993", "9007199254740992e22",
    "9999999999999999999e27", "9999999999999999999e-27", "1e28", "1e-28", "18446744073709551616",
    "2.2250738585072011e-308", "2.2250738585072014e-308", "4.9e-324", "2.4703282292062327e-324",
    "2.4703282292062328e-324", "1.7976931348623158e308", "1.7976931348623159e308", "16777217",
    "3.4028235677973366e38", "3.4028235677973367e38", "7.0064923216240853e-46",
    "7.0064923216240854e-46", "1.00000005960464477539062500001", "7.038531e-26", "1e309", "-1e-400",
    "1e99999999999999999999", "1e-99999999999999999999", "0e99999999999999999999", "1e000000000001",
    "0." + String(repeating: "0", count: 12_000) + "1e12001",
    "1" + String(repeating: "0", count: 12_000) + "e-12000",
    "0." + String(repeating: "9", count: 900),
  ])
  func hardCasesAreCorrectlyRounded(_ text: String) { expectNearest(text) }

  @Test(arguments: [(1...19, -30...30, 20_000), (1...30, -350...310, 500)])
  func seededNumbersAreCorrectlyRounded(
    digits: ClosedRange<Int>, powers: ClosedRange<Int>, count: Int
  ) {
    var random = SeededGenerator(seed: 1)
    for _ in 0..<count {
      let rest = (1..<Int.random(in: digits, using: &random)).map { _ in "\(random.next() % 10)" }
      let lead = Int.random(in: -9...9, using: &random)
      let point = !rest.isEmpty && (lead == 0 || Bool.random(using: &random)) ? "." : ""
      expectNearest("\(lead)\(point)\(rest.joined())e\(Int.random(in: powers, using: &random))")
    }
  }

  /// Tries `odd` × 2^`power` exactly, and then just above and just below it.
  private func expectNearest(around odd: UInt64, power: Int, padding: Int) {
    // Schoolbook arithmetic, lowest digit first: 2^-n is 5^n × 10^-n.
    var digits = String(odd).utf8.reversed().map { Int($0 - 0x30) }
    for done in stride(from: 0, to: abs(power), by: 20) {
      let factor = (0..<min(20, abs(power) - done)).reduce(1) { sum, _ in sum * (power < 0 ? 5 : 2)
      }
      var carry = 0
      for index in digits.indices {
        (carry, digits[index]) = (digits[index] * factor + carry).quotientAndRemainder(
          dividingBy: 10)
      }
      if carry > 0 { digits += String(carry).utf8.reversed().map { Int($0 - 0x30) } }
    }
    func spelled() -> String { digits.reversed().map(String.init).joined() }
    let exponent = min(power, 0)
    expectNearest("\(spelled())e\(exponent)")
    expectNearest("\(spelled()).\(String(repeating: "0", count: padding))1e\(exponent)")
    guard digits[0] > 0 else { return }
    digits[0] -= 1
    expectNearest("\(spelled()).\(String(repeating: "9", count: padding + 1))e\(exponent)")
  }

  @Test func halfwayPointsGoToEvenAndTheirNeighboursDoNot() {
    var random = SeededGenerator(seed: 2)
    for round in 0..<600 {
      let (double, float) = (random.next() >> 11 | 1 << 53 | 1, random.next() >> 40 | 1 << 24 | 1)
      expectNearest(around: double, power: .random(in: -4...9, using: &random), padding: 0)
      expectNearest(around: float, power: .random(in: -16...38, using: &random), padding: 2)
      guard round < 20 else { continue }
      expectNearest(around: double, power: .random(in: -1075...970, using: &random), padding: 850)
      expectNearest(around: float, power: .random(in: -150...103, using: &random), padding: 30)
      expectNearest(around: double >> (round * 3) | 1, power: -1075, padding: 100)
      expectNearest(around: float >> (round + 5) | 1, power: -150, padding: 0)
    }
    expectNearest(around: 1 << 54 - 1, power: 970, padding: 0)
    expectNearest(around: 1 << 53 - 1, power: -1075, padding: 0)
  }

  @Test(arguments: [
    (0.0, "0"), (-0.0, "-0"), (1, "1"), (0.1, "0.1"), (-48.1374, "-48.1374"), (1e-6, "0.000001"),
    (0.1 + 0.2, "0.30000000000000004"), (1e-7, "1e-7"), (1e9, "1000000000"), (1e100, "1e100"),
    (.leastNonzeroMagnitude, "5e-324"), (.greatestFiniteMagnitude, "1.7976931348623157e308"),
  ])
  func doublesAreWrittenWithoutPadding(value: Double, text: String) throws {
    #expect(try written { try $0.jsonNumber(value) } == text)
  }

  @Test func whatIsWrittenReadsBackAndHasTheFewestDigits() throws {
    func digits(_ text: String) -> [Character] {
      let all = text.prefix { $0 != "e" }.filter(\.isNumber)
      return Array(all.drop { $0 == "0" }.reversed().drop { $0 == "0" })
    }
    var random = SeededGenerator(seed: 3)
    for round in 0..<6000 {
      let decimal = try #require(Double("\(random.next() >> (round % 60))e-\(random.next() % 9)"))
      let value = round % 4 == 0 ? Double(bitPattern: random.next()) : decimal
      guard value.isFinite else { continue }
      let text = try written { try $0.jsonNumber(value) }
      #expect(Double(text) == value && JSONNumber(literal: text) != nil)
      #expect(digits(text) == digits(value.description))
      guard let short = JSONNumber(Float(value))?.description else { continue }
      #expect(Float(short) == Float(value) && digits(short) == digits(Float(value).description))
    }
  }

  @Test(arguments: [Double.nan, .infinity, -.infinity])
  func whatJSONLacksIsNotWritten(_ value: Double) {
    #expect(throws: EncodeError.self) { try written { try $0.jsonNumber(value) } }
    #expect(throws: EncodeError.self) { try written { try $0.jsonNumber(Float(value)) } }
    #expect(JSONNumber(value) == nil)
  }
}
