/// Binary-coded decimal: one digit in each four bits.
@_documentation(visibility: internal)
public enum BCD {
  /// - Parameter offset: Where the bits stand, for the error if a digit is above 9.
  @inlinable
  public static func value<Value: FixedWidthInteger>(of bits: Value, at offset: Int)
    throws(DecodeError) -> Value
  {
    var value: Value = 0
    for shift in stride(from: Value.bitWidth - 4, through: 0, by: -4) {
      let digit = bits >> shift & 0x0F
      guard digit <= 9 else { throw notDecimal(UInt64(bits), at: offset) }
      value = value &* 10 &+ digit
    }
    return value
  }

  /// The bits for a value of at most 16 digits that is not negative.
  @inlinable
  public static func bits(of value: some FixedWidthInteger) -> UInt64 {
    var rest = UInt64(truncatingIfNeeded: value)
    var bits: UInt64 = 0
    for shift in stride(from: 0, to: 64, by: 4) {
      bits |= (rest % 10) << shift
      rest /= 10
    }
    return bits
  }

  @usableFromInline @inline(never)
  static func notDecimal(_ bits: UInt64, at offset: Int) -> DecodeError {
    DecodeError(.invalidFormat, at: offset, expected: "BCD digits", found: Wording.hex(bits))
  }
}

/// A signed integer as a sign bit above its magnitude. Minus zero reads as zero.
@_documentation(visibility: internal)
public enum SignMagnitude {
  /// - Parameter bits: The `width` bits, read as if they were two's complement.
  @inlinable
  public static func value<Value: FixedWidthInteger>(of bits: Value, width: Int) -> Value {
    bits < 0 ? 0 &- (bits & ~(~0 << (width - 1))) : bits
  }

  /// The `width` bits for a value whose magnitude fits below the sign.
  @inlinable
  public static func bits(of value: some FixedWidthInteger, width: Int) -> UInt64 {
    UInt64(truncatingIfNeeded: value.magnitude) | (value < 0 ? 1 << (width - 1) : 0)
  }
}
