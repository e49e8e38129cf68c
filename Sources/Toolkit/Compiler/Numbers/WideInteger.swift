import WirejigCore

/// Any value of `Int64` or `UInt64`.
package struct WideInteger: Hashable, Comparable, Sendable, CustomStringConvertible,
  ExpressibleByIntegerLiteral
{
  package let isNegative: Bool
  package let magnitude: UInt64

  package init(magnitude: UInt64, isNegative: Bool) {
    self.magnitude = magnitude
    self.isNegative = isNegative && magnitude != 0
  }

  package init(_ value: some FixedWidthInteger) {
    self.init(magnitude: UInt64(truncatingIfNeeded: value.magnitude), isNegative: value < 0)
  }

  // Other modules would run the generic one unspecialised, for every integer that they read.
  package init(_ value: UInt64) { self.init(magnitude: value, isNegative: false) }
  package init(_ value: Int64) { self.init(magnitude: value.magnitude, isNegative: value < 0) }
  package init(_ value: Int) { self.init(Int64(value)) }

  package init(integerLiteral value: Int64) { self.init(value) }

  package init?(_ value: JSONValue) {
    guard case .number(let number) = value else { return nil }
    if let signed = Int64(number.description) {
      self.init(signed)
    } else if let magnitude = number.decimal.wholeMagnitude {
      self.init(magnitude: magnitude, isNegative: number.decimal.isNegative)
    } else {
      return nil
    }
  }

  package func exactly<Value: FixedWidthInteger>(_ type: Value.Type) -> Value? {
    Value(magnitude: magnitude, isNegative: isNegative)
  }

  /// The low 64 bits in two's complement.
  package var bitPattern: UInt64 { isNegative ? 0 &- magnitude : magnitude }

  package var json: JSONValue { .number(JSONNumber(checkedLiteral: description)) }

  package var description: String { isNegative ? "-\(magnitude)" : "\(magnitude)" }

  /// - Precondition: It is below `UInt64.max`.
  package var next: Self {
    Self(magnitude: isNegative ? magnitude - 1 : magnitude + 1, isNegative: isNegative)
  }

  package var previous: Self {
    magnitude == 0 || isNegative
      ? Self(magnitude: magnitude + 1, isNegative: true) : Self(magnitude - 1)
  }

  package static func < (left: Self, right: Self) -> Bool {
    guard left.isNegative == right.isNegative else { return left.isNegative }
    return left.isNegative ? left.magnitude > right.magnitude : left.magnitude < right.magnitude
  }
}
