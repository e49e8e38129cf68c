/// An IEEE 11073 number, as Bluetooth health devices send it: mantissa × 10^exponent, or one of
/// five special values. It keeps its precision, so 80 and 80.0 differ.
public enum MedicalFloat: Hashable, Sendable, CustomStringConvertible {
  /// mantissa × 10^exponent.
  case number(mantissa: Int32, exponent: Int8)
  /// Too large to state.
  case infinity
  /// Too far below zero to state.
  case negativeInfinity
  /// NaN: there is no valid result.
  case notANumber
  /// NRes: the value cannot be stated with this range and precision.
  case notAtThisResolution
  /// The value that the standard keeps for later use.
  case reserved

  /// The nearest `Double`. It is NaN for the special values other than the infinities.
  public var double: Double {
    switch self {
    case .number: description.utf8.withRawBytes(DecimalDigits.init).rounded(to: Double.self)
    case .infinity: .infinity
    case .negativeInfinity: -.infinity
    case .notANumber, .notAtThisResolution, .reserved: .nan
    }
  }

  /// The number in JSON's syntax with all its places, or the special value's name.
  public var description: String {
    switch self {
    case .infinity: return "Infinity"
    case .negativeInfinity: return "-Infinity"
    case .notANumber: return "NaN"
    case .notAtThisResolution: return "NRes"
    case .reserved: return "reserved"
    case .number(let mantissa, 0): return "\(mantissa)"
    case .number(let mantissa, let exponent):
      guard (-8..<0).contains(exponent) else { return "\(mantissa)e\(exponent)" }
      let places = Int(-exponent)
      let digits = Array("\(mantissa.magnitude)".utf8)
      var text =
        Array(repeating: UInt8.ascii("0"), count: max(0, places + 1 - digits.count)) + digits
      text.insert(.ascii("."), at: text.count - places)
      return (mantissa < 0 ? "-" : "") + String(decoding: text, as: UTF8.self)
    }
  }

  /// Reads an SFLOAT from a `UInt16` or a FLOAT from a `UInt32`.
  @inlinable
  public init<Bits: FixedWidthInteger & UnsignedInteger>(bits: Bits) {
    let width = Bits.bitWidth * 3 / 4
    // The special values surround the point where the mantissa's sign flips, at exponent 0.
    switch Int64(truncatingIfNeeded: bits) - 1 << (width - 1) {
    case -2: self = .infinity
    case -1: self = .notANumber
    case 0: self = .notAtThisResolution
    case 1: self = .reserved
    case 2: self = .negativeInfinity
    default:
      self = .number(
        mantissa: UInt64(bits).bitField(Int32.self, shift: 0, width: width),
        exponent: UInt64(bits).bitField(Int8.self, shift: width, width: width / 3))
    }
  }

  /// The SFLOAT as a `UInt16` or the FLOAT as a `UInt32`. It throws if the parts do not fit.
  @inlinable
  public func bits<Bits: FixedWidthInteger & UnsignedInteger>(as type: Bits.Type)
    throws(EncodeError) -> Bits
  {
    let width = Bits.bitWidth * 3 / 4
    let middle: Bits = 1 << (width - 1)
    switch self {
    case .infinity: return middle - 2
    case .notANumber: return middle - 1
    case .notAtThisResolution: return middle
    case .reserved: return middle + 1
    case .negativeInfinity: return middle + 2
    case .number(let mantissa, let exponent):
      var word: UInt64 = 0
      word.setBitField(mantissa, shift: 0, width: width)
      word.setBitField(exponent, shift: width, width: width / 3)
      guard Self(bits: Bits(word)) == self else {
        throw .outOfRange(self, allowed: "a number that fits a \(Bits.bitWidth)-bit medical float")
      }
      return Bits(word)
    }
  }
}
