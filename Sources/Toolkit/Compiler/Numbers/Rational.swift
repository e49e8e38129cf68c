import WirejigCore

/// An exact fraction in lowest terms.
package struct Rational: Hashable, Comparable, Sendable, CustomStringConvertible,
  ExpressibleByIntegerLiteral
{
  package let isNegative: Bool
  package let numerator: BigUnsigned
  package let denominator: BigUnsigned

  /// - Precondition: `denominator` is not zero.
  package init(_ numerator: BigUnsigned, _ denominator: BigUnsigned, isNegative: Bool) {
    self.isNegative = isNegative && !numerator.isZero
    let common = Self.greatestCommonDivisor(numerator, denominator)
    (self.numerator, self.denominator) =
      common.uint64 == 1
      ? (numerator, denominator)
      : (
        numerator.quotientAndRemainder(dividingBy: common).quotient,
        denominator.quotientAndRemainder(dividingBy: common).quotient
      )
  }

  private static func greatestCommonDivisor(_ left: BigUnsigned, _ right: BigUnsigned)
    -> BigUnsigned
  {
    var (left, right) = (left, right)
    while !right.isZero {
      // Each step on long numbers allocates, and most numbers are short.
      if var common = left.uint64, var rest = right.uint64 {
        while rest != 0 { (common, rest) = (rest, common % rest) }
        return BigUnsigned(common)
      }
      (left, right) = (right, left.quotientAndRemainder(dividingBy: right).remainder)
    }
    return left
  }

  package init(_ value: WideInteger) {
    self.init(BigUnsigned(value.magnitude), BigUnsigned(1), isNegative: value.isNegative)
  }

  package init(integerLiteral value: Int64) { self.init(WideInteger(value)) }

  /// Fails for a number so long or so far from 1 that working with it would be slow.
  package init?(_ number: JSONNumber) {
    let decimal = number.decimal
    guard decimal.digits.count <= 200, abs(decimal.exponent) <= 400 else { return nil }
    self.init(
      BigUnsigned(digits: decimal.digits) * .powerOfTen(max(decimal.exponent, 0)),
      .powerOfTen(max(-decimal.exponent, 0)), isNegative: decimal.isNegative)
  }

  package var isWhole: Bool { denominator.uint64 == 1 }

  package var integer: WideInteger? {
    isWhole ? numerator.uint64.map { WideInteger(magnitude: $0, isNegative: isNegative) } : nil
  }

  package var int64: Int64? { integer?.exactly(Int64.self) }

  package var magnitude: Self { isNegative ? -self : self }

  package var floor: Self {
    let whole = numerator.quotientAndRemainder(dividingBy: denominator).quotient
    let carry = BigUnsigned(isNegative && !isWhole ? 1 : 0)
    return Self(whole + carry, BigUnsigned(1), isNegative: isNegative)
  }

  package var ceiling: Self { -(-self).floor }

  package var rounded: Self { (self + Self(1) / 2).floor }

  package var double: Double {
    (isNegative ? -1 : 1) * Double(numerator: numerator, denominator: denominator)
  }

  /// The exact decimal if there is one, and otherwise the shortest that gives the same `Double`.
  package var number: JSONNumber { decimal ?? JSONNumber(double) ?? 0 }

  /// The exact decimal, if there is one.
  var decimal: JSONNumber? {
    // No factor 2 or 5 comes more often than this.
    let places =
      denominator.uint64.map { max($0.trailingZeroBitCount, denominator.bitCount * 7 / 16) }
      ?? denominator.bitCount
    let (scaled, rest) = (numerator * .powerOfTen(places)).quotientAndRemainder(
      dividingBy: denominator)
    guard rest.isZero else { return nil }
    let digits = String(repeating: "0", count: places) + scaled.description
    let whole = digits.dropLast(places).drop { $0 == "0" }
    let fraction = String(digits.suffix(places).reversed().drop { $0 == "0" }.reversed())
    return JSONNumber(
      checkedLiteral: (isNegative ? "-" : "") + (whole.isEmpty ? "0" : whole)
        + (fraction.isEmpty ? "" : ".\(fraction)"))
  }

  package var description: String { number.description }

  package static prefix func - (value: Self) -> Self {
    Self(value.numerator, value.denominator, isNegative: !value.isNegative)
  }

  package static func + (left: Self, right: Self) -> Self {
    guard !right.numerator.isZero else { return left }
    let (first, second) = (left.numerator * right.denominator, right.numerator * left.denominator)
    let sum =
      left.isNegative == right.isNegative ? first + second : max(first, second) - min(first, second)
    return Self(
      sum, left.denominator * right.denominator,
      isNegative: first < second ? right.isNegative : left.isNegative)
  }

  package static func - (left: Self, right: Self) -> Self { left + -right }

  package static func * (left: Self, right: Self) -> Self {
    Self(
      left.numerator * right.numerator, left.denominator * right.denominator,
      isNegative: left.isNegative != right.isNegative)
  }

  /// - Precondition: `right` is not zero.
  package static func / (left: Self, right: Self) -> Self {
    left * Self(right.denominator, right.numerator, isNegative: right.isNegative)
  }

  package static func < (left: Self, right: Self) -> Bool { (left - right).isNegative }
}
