/// An unsigned integer of any size, for the rare numbers that 128 bits cannot settle.
package struct BigUnsigned: Sendable {
  /// Lowest first, with no zero at the top.
  package private(set) var limbs: [UInt32]

  private init(limbs: [UInt32]) {
    self.limbs = limbs
    while self.limbs.last == 0 { self.limbs.removeLast() }
  }

  package init(_ value: UInt64) {
    self.init(limbs: [UInt32(truncatingIfNeeded: value), UInt32(value >> 32)])
  }

  /// Reads decimal digits with the values 0 to 9, highest first.
  package init(digits: some Sequence<UInt8>) {
    limbs = []
    for digit in digits { multiply(by: 10, adding: UInt32(digit)) }
  }

  package static func powerOfTen(_ power: Int) -> Self {
    var result = Self(1)
    for _ in 0..<power { result.multiply(by: 10, adding: 0) }
    return result
  }

  package var isZero: Bool { limbs.isEmpty }

  package var bitCount: Int { 32 * limbs.count - (limbs.last?.leadingZeroBitCount ?? 0) }

  package var uint64: UInt64? { limbs.count <= 2 ? limb(0) | limb(1) << 32 : nil }

  package var description: String {
    if let uint64 { return String(uint64) }
    let (high, low) = quotientAndRemainder(dividingBy: .powerOfTen(19))
    let digits = low.description
    return high.description + String(repeating: "0", count: 19 - digits.utf8.count) + digits
  }

  package static func < (left: Self, right: Self) -> Bool {
    left.limbs.count == right.limbs.count
      ? left.limbs.reversed().lexicographicallyPrecedes(right.limbs.reversed())
      : left.limbs.count < right.limbs.count
  }

  package static func + (left: Self, right: Self) -> Self {
    var sum: UInt64 = 0
    return Self(
      limbs: (0...max(left.limbs.count, right.limbs.count)).map { index in
        sum = sum >> 32 + left.limb(index) + right.limb(index)
        return UInt32(truncatingIfNeeded: sum)
      })
  }

  /// - Precondition: `left >= right`.
  package static func - (left: Self, right: Self) -> Self {
    var difference: Int64 = 0
    return Self(
      limbs: left.limbs.indices.map { index in
        difference = difference >> 32 + Int64(left.limb(index)) - Int64(right.limb(index))
        return UInt32(truncatingIfNeeded: difference)
      })
  }

  package static func * (left: Self, right: Self) -> Self {
    var product = [UInt32](repeating: 0, count: left.limbs.count + right.limbs.count)
    for row in left.limbs.indices {
      var sum: UInt64 = 0
      for column in 0...right.limbs.count {
        sum = sum >> 32 + UInt64(product[row + column]) + left.limb(row) * right.limb(column)
        product[row + column] = UInt32(truncatingIfNeeded: sum)
      }
    }
    return Self(limbs: product)
  }

  package static func << (value: Self, shift: Int) -> Self {
    var result = Self(limbs: [UInt32](repeating: 0, count: shift / 32) + value.limbs)
    result.multiply(by: 1 << UInt32(shift % 32), adding: 0)
    return result
  }

  /// Long division, one bit of the quotient at a time.
  package func quotientAndRemainder(dividingBy divisor: Self) -> (quotient: Self, remainder: Self) {
    if let dividend = uint64, let divisor = divisor.uint64 {
      return (Self(dividend / divisor), Self(dividend % divisor))
    }
    var quotient = Self(0)
    var remainder = self
    for shift in stride(from: bitCount - divisor.bitCount, through: 0, by: -1) {
      let part = divisor << shift
      let fits = !(remainder < part)
      if fits { remainder = remainder - part }
      quotient.multiply(by: 2, adding: fits ? 1 : 0)
    }
    return (quotient, remainder)
  }

  private func limb(_ index: Int) -> UInt64 { index < limbs.count ? UInt64(limbs[index]) : 0 }

  private mutating func multiply(by factor: UInt32, adding addend: UInt32) {
    var carry = UInt64(addend)
    for index in limbs.indices {
      carry += UInt64(limbs[index]) * UInt64(factor)
      limbs[index] = UInt32(truncatingIfNeeded: carry)
      carry >>= 32
    }
    if carry != 0 { limbs.append(UInt32(carry)) }
  }
}
