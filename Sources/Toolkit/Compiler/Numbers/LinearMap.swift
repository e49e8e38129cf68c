import WirejigCore

/// The map x ↦ x × factor + offset, for scales and for lengths with arithmetic.
package struct LinearMap: Equatable, Sendable {
  package var factor: Rational
  package var offset: Rational

  package init(factor: Rational, offset: Rational) { (self.factor, self.offset) = (factor, offset) }

  package func apply(_ value: Rational) -> Rational { value * factor + offset }

  /// - Precondition: `factor` is not zero.
  package func invert(_ value: Rational) -> Rational { (value - offset) / factor }

  /// The same map over a common divisor, if the three numbers fit 64 bits.
  package var terms: (multiplier: Int64, addend: Int64, divisor: Int64)? {
    let first = Rational(factor.denominator, BigUnsigned(1), isNegative: false)
    let common = first * Rational((offset * first).denominator, BigUnsigned(1), isNegative: false)
    guard let multiplier = (factor * common).int64, let addend = (offset * common).int64,
      let divisor = common.int64
    else { return nil }
    return (multiplier, addend, divisor)
  }
}
