/// Up to eight decimal digits at once, as the bytes of a word with the first digit lowest.
extension UInt64 {
  /// The digits that the word starts with: how many, and their value if there is at least one.
  @inline(__always)
  var leadingDigits: (count: Int, value: UInt64) {
    let count = marksNonDigits.bytesBeforeMark
    let aligned = (self & .repeating(0x0F)) &<< UInt64(truncatingIfNeeded: 64 &- 8 &* count)
    return (count, aligned.valueOfEightDigits)
  }

  @inlinable @inline(__always)
  package var marksNonDigits: UInt64 {
    ((self ^ .repeating(.ascii("0"))) &+ .repeating(0x76) | self).marksNonASCIIBytes
  }

  /// The number that eight digits spell, each from 0 to 9.
  @inline(__always)
  var valueOfEightDigits: UInt64 {
    // Each step joins neighbours: digits to pairs, pairs to fours, fours to the whole.
    let pairs = (self &* (10 << 8 + 1)) &>> 8 & 0x00FF_00FF_00FF_00FF
    let fours = (pairs &* (100 << 16 + 1)) &>> 16 & 0x0000_FFFF_0000_FFFF
    return (fours &* (10_000 << 32 + 1)) &>> 32
  }

  /// The eight digits of a value below 10^8, each from 0 to 9.
  @inline(__always)
  var eightDigits: UInt64 {
    // The factors divide by 100 and by 10, exactly for numbers of four and of two digits.
    let fours = self / 10_000 | (self % 10_000) &<< 32
    let hundreds = (fours &* 10_486) &>> 20 & 0x0000_007F_0000_007F
    let pairs = hundreds | (fours &- 100 &* hundreds) &<< 16
    let tens = (pairs &* 103) &>> 10 & 0x000F_000F_000F_000F
    return tens | (pairs &- 10 &* tens) &<< 8
  }

  /// 10^`power` for 0 through 7.
  @inline(__always)
  static func powerOfTen(_ power: Int) -> UInt64 {
    // A `switch` here becomes a jump, which is hard to predict.
    UInt64(SIMD8<UInt32>(1, 10, 100, 1_000, 10_000, 100_000, 1_000_000, 10_000_000)[power & 7])
  }
}
