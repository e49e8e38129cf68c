/// A decimal number of any length: `digits` × 10^`exponent`. This is the slow, general form.
package struct DecimalDigits: Sendable {
  package var isNegative = false
  /// Values 0 to 9, with no zero at either end. Zero has none.
  package var digits: [UInt8] = []
  package var exponent = 0

  /// Exponents saturate here, far beyond any float and within a 32-bit `Int`.
  @inlinable static var largestExponent: Int { 100_000_000 }

  /// Reads a literal that is known to follow JSON's syntax.
  package init(_ literal: UnsafeRawBufferPointer) {
    let marker = literal.firstIndex { $0 | 0x20 == .ascii("e") } ?? literal.count
    var isFraction = false
    for byte in literal[..<marker] {
      if byte == .ascii("-") { isNegative = true }
      if byte == .ascii(".") { isFraction = true }
      guard byte.isDigit else { continue }
      if isFraction { exponent -= 1 }
      if byte != .ascii("0") || !digits.isEmpty { digits.append(byte - .ascii("0")) }
    }
    let stated = literal[marker...].lazy.filter({ $0.isDigit }).reduce(0) { sum, digit in
      min(sum * 10 + Int(digit - .ascii("0")), Self.largestExponent)
    }
    exponent += literal[marker...].contains(.ascii("-")) ? -stated : stated
    while digits.last == 0 {
      digits.removeLast()
      exponent += 1
    }
    if digits.isEmpty { exponent = 0 }
  }

  package var withUnsignedZero: Self {
    var copy = self
    if digits.isEmpty { copy.isNegative = false }
    return copy
  }

  package var isWhole: Bool { exponent >= 0 }

  /// The magnitude, if it is whole and fits 64 bits.
  package var wholeMagnitude: UInt64? {
    guard isWhole, digits.count + exponent <= 20 else { return nil }
    return (BigUnsigned(digits: digits) * .powerOfTen(exponent)).uint64
  }

  /// The nearest float, ties to even.
  package func rounded<Value: BinaryFloatingPoint>(to type: Value.Type) -> Value {
    let magnitude = roundedMagnitude(to: type)
    return isNegative ? -magnitude : magnitude
  }

  private func roundedMagnitude<Value: BinaryFloatingPoint>(to type: Value.Type) -> Value {
    let leadingPower = digits.count + exponent
    if digits.isEmpty || leadingPower < -330 { return 0 }
    if leadingPower > 310 { return .infinity }
    // A midpoint between two doubles has at most 768 significant digits. Past those, all that
    // counts is that something follows, and the last digit is never zero.
    let kept = digits.count > 800 ? digits.prefix(800) + [1] : digits[...]
    let power = leadingPower - kept.count
    let significand = BigUnsigned(digits: kept)
    return power >= 0
      ? Value(numerator: significand * .powerOfTen(power), denominator: BigUnsigned(1))
      : Value(numerator: significand, denominator: .powerOfTen(-power))
  }
}

extension FixedWidthInteger {
  /// Joins a sign and a magnitude; nil if the type cannot hold the result.
  @inlinable @inline(__always)
  package init?(magnitude: UInt64, isNegative: Bool) {
    guard isNegative else {
      self.init(exactly: magnitude)
      return
    }
    guard magnitude <= 1 &<< 63 else { return nil }
    self.init(exactly: Int64(truncatingIfNeeded: 0 &- magnitude))
  }
}
