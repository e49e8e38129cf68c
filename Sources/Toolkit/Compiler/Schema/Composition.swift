/// How a computed value's raw integer is made of parts: as digits, each with a weight of its own.
/// No digit reaches the weight of the next, so the way back is to divide.
package struct Composition: Sendable {
  package struct Digit: Equatable, Sendable {
    /// The id of its part, of which it is `part / divisor % modulus`.
    package let field: Int
    package var divisor: Int64 = 1
    package var modulus: Int64?
    package var weight: Int64 = 1
    package var range: ClosedRange<Int64>
  }

  /// No part, product or addend is larger, which keeps all arithmetic within 64 bits.
  static let largest: Int64 = 1 << 61

  /// The heaviest first.
  package let digits: [Digit]
  /// The bool that makes the sum negative if it is `state`.
  package let sign: (field: Int, state: Bool)?
  /// It is added last.
  package let addend: Int64
  /// All that it can come to.
  package let range: ClosedRange<WideInteger>
  /// As the spec spells it.
  package let text: String

  package var parts: [Int] { Set(digits.map(\.field) + (sign.map { [$0.field] } ?? [])).sorted() }
}
