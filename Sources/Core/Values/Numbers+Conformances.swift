// The linker keeps all that a conformance leads to, so these stay out of the smaller library.

extension BigUnsigned: Hashable, Comparable, CustomStringConvertible {
  package static func == (left: Self, right: Self) -> Bool { left.limbs == right.limbs }

  package func hash(into hasher: inout Hasher) { hasher.combine(limbs) }
}

extension DecimalDigits: Hashable {
  package static func == (left: Self, right: Self) -> Bool {
    (left.isNegative, left.exponent, left.digits) == (
      right.isNegative, right.exponent, right.digits
    )
  }

  package func hash(into hasher: inout Hasher) {
    hasher.combine(digits)
    hasher.combine(exponent)
  }
}
