/// IEEE 754 binary16. `Float16` is missing on some platforms.
package enum HalfFloat {
  package static func value(of bits: UInt16) -> Float {
    let (exponent, fraction) = (Int(bits >> 10 & 0x1F), Float(bits & 0x3FF))
    let magnitude: Float =
      switch exponent {
      case 0: fraction * 0x1p-24
      case 31: fraction == 0 ? .infinity : .nan
      default: (1024 + fraction) * Float(1 << exponent) * 0x1p-25
      }
    return bits >> 15 == 1 ? -magnitude : magnitude
  }

  /// The nearest, with ties to even; nil for a finite value that is too large.
  package static func bits(of value: Float) -> UInt16? {
    let sign: UInt16 = value.sign == .minus ? 0x8000 : 0
    guard value.isFinite else { return value.isNaN ? 0x7E00 : sign | 0x7C00 }
    let exponent = Int(value.exponentBitPattern) - 112
    let shift = UInt32(min(14 - min(exponent, 1), 25))
    let significand = value.significandBitPattern | 1 << 23
    let rounded = (significand + (1 << (shift - 1)) - 1 + (significand >> shift & 1)) >> shift
    // A carry out of the fraction raises the exponent.
    let bits = max(exponent - 1, 0) << 10 + Int(rounded)
    return bits < 0x7C00 ? sign | UInt16(bits) : nil
  }
}
