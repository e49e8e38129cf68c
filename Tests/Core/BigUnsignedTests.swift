import Testing
import WirejigCore
import WirejigTestSupport

struct BigUnsignedTests {
  private func number(_ text: String) -> BigUnsigned {
    BigUnsigned(digits: text.utf8.map { $0 - 0x30 })
  }

  /// The expected values are those of Python's integers.
  @Test func arithmeticMatchesASeparateCalculation() {
    let large = BigUnsigned(1) << 200
    let small = number("147808829414345923316083210206383297601")
    #expect(large.description == "1606938044258990275541962092341162602522202993782792835301376")
    #expect(large.bitCount == 201)
    #expect(
      (large * small).description
        == "23751963126329975301047706963094461142626948784892"
        + "6061392059630274586317713115529977894461532798976")
    #expect(
      large - small == number("1606938044258990275541814283511748256598886910572586452003775"))
    let (quotient, remainder) = large.quotientAndRemainder(dividingBy: small)
    #expect(quotient == number("10871732430505435257719"))
    #expect(remainder == number("23475774836784534757900150934325869257"))
  }

  @Test func productsMatchTheProcessors() {
    var random = SeededGenerator(seed: 1)
    for round in 0..<500 {
      let (left, right) = (
        round == 0 ? .max : random.next() >> (round % 64), round < 2 ? .max : random.next()
      )
      let (high, low) = left.multipliedFullWidth(by: right)
      #expect(BigUnsigned(left) * BigUnsigned(right) == BigUnsigned(high) << 64 + BigUnsigned(low))
    }
  }

  @Test func divisionUndoesMultiplicationAndSubtractionUndoesAddition() {
    var random = SeededGenerator(seed: 2)
    func any() -> BigUnsigned {
      BigUnsigned(digits: random.bytes(count: .random(in: 0...50, using: &random)).map { $0 % 10 })
    }
    for _ in 0..<200 {
      let (factor, rest) = (any(), any())
      let divisor = rest + any() + BigUnsigned(1)
      let (quotient, remainder) = (factor * divisor + rest).quotientAndRemainder(
        dividingBy: divisor)
      #expect(quotient == factor && remainder == rest)
      #expect(factor + rest - rest == factor && rest < divisor)
      #expect(number(factor.description) == factor)
    }
  }

  @Test func zeroAndTheEdgeOf64BitsHaveOneForm() {
    let edge = BigUnsigned(.max) + BigUnsigned(1)
    #expect(edge.uint64 == nil && (edge - BigUnsigned(1)).uint64 == .max)
    #expect([number("000"), BigUnsigned(0) << 70, edge - edge].allSatisfy { $0 == BigUnsigned(0) })
    #expect(BigUnsigned(0).isZero && BigUnsigned(0).bitCount == 0)
    #expect(BigUnsigned.powerOfTen(40).description == "1" + String(repeating: "0", count: 40))
  }
}
