/// Correctly rounded conversions to `Double` and `Float`, with no C library and so no locale.
extension BinaryFloatingPoint {
  /// The float nearest to `significand` × 10^`power`, if 128-bit arithmetic can settle it.
  @inlinable @inline(__always)
  package static func nearest(significand: UInt64, power: Int) -> Self? {
    // Both operands are exact, so the one rounding is the right one. 5^22 < 2^53 and 5^10 < 2^24.
    let largestExactPower = significandBitCount >= 52 ? 22 : 10
    if significand >> (significandBitCount + 1) == 0, power.magnitude <= largestExactPower {
      let whole = Self(Int64(truncatingIfNeeded: significand))
      if power == 0 { return whole }
      let factor = Self(exactPowerOfTen(Int(truncatingIfNeeded: power.magnitude)))
      return power < 0 ? whole / factor : whole * factor
    }
    return nearestThroughFullWidth(significand: significand, power: power)
  }

  @inlinable @inline(never)
  static func nearestThroughFullWidth(significand: UInt64, power: Int) -> Self? {
    if significand == 0 { return 0 }
    // 10^n is 5^n × 2^n, and 5^27 is the last power that fits 63 bits.
    guard power.magnitude <= 27 else { return nil }
    var five: UInt64 = 1
    for _ in 0..<power.magnitude { five &*= 5 }
    let top = significand &<< UInt64(significand.leadingZeroBitCount)
    let factor = five &<< UInt64(five.leadingZeroBitCount)
    let exponent = power - significand.leadingZeroBitCount
    if power >= 0 {
      let (high, low) = top.multipliedFullWidth(by: factor)
      return Self(
        bits: high, exponent: exponent - five.leadingZeroBitCount + 64, hasMore: low != 0)
    }
    let (quotient, remainder) = factor.dividingFullWidth((top &>> 1, top &<< 63))
    return Self(
      bits: quotient, exponent: exponent + five.leadingZeroBitCount - 63, hasMore: remainder != 0)
  }

  /// The float nearest to a fraction.
  package init(numerator: BigUnsigned, denominator: BigUnsigned) {
    let shift = 63 - (numerator.bitCount - denominator.bitCount)
    let (quotient, remainder) = (numerator << max(shift, 0))
      .quotientAndRemainder(dividingBy: denominator << max(-shift, 0))
    self.init(bits: quotient.uint64 ?? 0, exponent: -shift, hasMore: !remainder.isZero)
  }

  /// Rounds `bits` × 2^`exponent`, ties to even. `bits` is zero or fills at least 62 places, and
  /// `hasMore` says that the true value lies a little above.
  @inlinable
  init(bits: UInt64, exponent: Int, hasMore: Bool) {
    let lowestPlace = Int(Self.leastNormalMagnitude.exponent) - Self.significandBitCount
    let excess = 63 - bits.leadingZeroBitCount - Self.significandBitCount
    let dropped = Swift.max(excess, lowestPlace - exponent)
    guard bits != 0, dropped <= 64 else {
      self = 0
      return
    }
    var kept = bits >> dropped
    let rest = bits &- (kept << dropped)
    let half: UInt64 = 1 << (dropped - 1)
    if rest > half || (rest == half && (hasMore || kept & 1 == 1)) { kept += 1 }
    self.init(sign: .plus, exponent: Exponent(exponent + dropped), significand: Self(kept))
  }
}

/// 10^`power` for 0 through 22, all of which a `Double` holds exactly.
@inlinable @inline(__always)
package func exactPowerOfTen(_ power: Int) -> Double {
  let low: Double =
    switch power & 7 {
    case 0: 1
    case 1: 1e1
    case 2: 1e2
    case 3: 1e3
    case 4: 1e4
    case 5: 1e5
    case 6: 1e6
    default: 1e7
    }
  return power < 8 ? low : low * (power < 16 ? 1e8 : 1e16)
}

extension Int64 {
  /// Rounds a value below 2^53. `Double.rounded()` would need the C library's math.
  @inlinable @inline(__always)
  package init(nearest value: Double) { self.init(value < 0 ? value - 0.5 : value + 0.5) }
}
