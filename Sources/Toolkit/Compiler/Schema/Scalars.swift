import WirejigCore

/// `u1` to `u64`, or `i2` to `i64`.
package struct IntegerKind: Equatable, Sendable, CustomStringConvertible {
  package let bits: Int
  package let isSigned: Bool

  package init(bits: Int, isSigned: Bool) {
    self.bits = bits
    self.isSigned = isSigned
  }

  init?(name: String) {
    guard name.first == "u" || name.first == "i", let bits = Int(name.dropFirst()),
      name.dropFirst() == String(bits), (name.first == "u" ? 1...64 : 2...64).contains(bits)
    else { return nil }
    self.init(bits: bits, isSigned: name.first == "i")
  }

  /// The smallest of Swift's integer types that holds a range.
  package init?(holding range: ClosedRange<WideInteger>) {
    let kinds = [8, 16, 32, 64].map { Self(bits: $0, isSigned: range.lowerBound.isNegative) }
    guard
      let kind = kinds.first(where: {
        $0.range.clamped(to: range) == range && $0.range.overlaps(range)
      })
    else { return nil }
    self = kind
  }

  package var range: ClosedRange<WideInteger> {
    guard isSigned else { return 0...WideInteger(UInt64.max >> (64 - bits)) }
    return WideInteger(Int64.min >> (64 - bits))...WideInteger(Int64.max >> (64 - bits))
  }

  package var description: String { "\(isSigned ? "i" : "u")\(bits)" }
}

/// What an integer on the wire means, in any format.
package struct IntegerType: Equatable, Sendable {
  package enum Code: Sendable { case plain, bcd, signMagnitude }

  package let kind: IntegerKind
  package var code = Code.plain
  /// The raw integers that are values.
  package var allowed: IntegerSet
  /// The raw integer that stands for null.
  package var missing: WideInteger?
  /// From the raw integer to the value.
  package var scale: LinearMap?

  package init(_ kind: IntegerKind) {
    self.kind = kind
    allowed = IntegerSet([kind.range])
  }

  /// The scale in 64-bit arithmetic, if that is exact for every allowed raw integer.
  package var machineScale: Scale? {
    guard let (multiplier, addend, divisor) = scale?.terms, let bounds = allowed.bounds else {
      return nil
    }
    let largest = Rational(
      WideInteger(max(bounds.lowerBound.magnitude, bounds.upperBound.magnitude)))
    let reach =
      largest * Rational(WideInteger(multiplier.magnitude))
      + Rational(WideInteger(addend.magnitude))
    // Below 2^50, the few roundings on the way back from a Double add up to less than half a step.
    guard reach <= Rational(WideInteger(Int64(1) << (divisor == 1 ? 62 : 50))), divisor <= 1 << 50
    else { return nil }
    return Scale(multiplier: multiplier, addend: addend, divisor: divisor)
  }

  package var valueType: ValueType {
    missing == nil ? presentValueType : .nullable(presentValueType)
  }

  package var presentValueType: ValueType {
    guard let scale else { return .integer(kind.range) }
    guard let machineScale, let bounds = allowed.bounds else { return .steps(kind, scale) }
    guard machineScale.divisor == 1 else { return .float64 }
    let ends = [bounds.lowerBound, bounds.upperBound].compactMap {
      scale.apply(Rational($0)).integer
    }
    return .integer((ends.min() ?? 0)...(ends.max() ?? 0))
  }

  /// The allowed values, as errors word them.
  package var expectation: String {
    guard let scale else { return allowed.description }
    return allowed.describe { scale.apply(Rational($0)).description }
  }
}

/// A value that one integer on the wire stands for.
package enum Scalar: Sendable {
  case bool
  case integer(IntegerType)
  /// An enum, and which raw integers this field allows.
  case enumeration(TypeReference, IntegerType)

  /// The raw integer. A bool's is one bit.
  package var integer: IntegerType {
    switch self {
    case .bool: IntegerType(IntegerKind(bits: 1, isSigned: false))
    case .integer(let integer), .enumeration(_, let integer): integer
    }
  }

  package var valueType: ValueType {
    switch self {
    case .bool: .bool
    case .integer(let integer): integer.valueType
    case .enumeration(let reference, _): .named(reference)
    }
  }
}

/// An IEEE 754 number.
package struct FloatType: Sendable {
  package let bits: Int
  /// Nil allows everything, NaN included. Bounds are exact in the float's own precision.
  package var allowed: [ClosedRange<Double>]?
  package var expectation = ""
  /// It stands in CBOR or protobuf, which unlike JSON have NaN and the infinities.
  package var isItem = false

  package init(bits: Int) { self.bits = bits }

  package var valueType: ValueType { bits == 32 ? .float32 : .float64 }

  package func allows(_ value: Double) -> Bool { allowed?.contains { $0.contains(value) } ?? true }
}

package struct TextType: Sendable {
  /// In UTF-8 bytes.
  package var length: ClosedRange<Int>
  package var pattern: TextPattern?

  package init(length: ClosedRange<Int> = anyLength, pattern: TextPattern? = nil) {
    self.length = length
    self.pattern = pattern
  }
}

package let anyLength = 0...Int.max
