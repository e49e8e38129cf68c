/// How a raw integer stands for a value: (raw × multiplier + addend) / divisor.
///
/// The spec compiler uses it only where the arithmetic is exact for every allowed raw integer.
public struct Scale: Equatable, Sendable {
  @usableFromInline package let multiplier: Int64
  @usableFromInline package let addend: Int64
  @usableFromInline package let divisor: Int64

  /// - Precondition: `multiplier` is not zero, and `divisor` is positive.
  @_documentation(visibility: internal)
  @inlinable
  public init(multiplier: Int64 = 1, addend: Int64 = 0, divisor: Int64 = 1) {
    self.multiplier = multiplier
    self.addend = addend
    self.divisor = divisor
  }

  /// The `Double` nearest to the exact value.
  @inlinable @inline(__always)
  public func value(of raw: some FixedWidthInteger) -> Double {
    (Double(raw) * Double(multiplier) + Double(addend)) / Double(divisor)
  }

  /// The nearest value that lies on a step, for one that was measured or computed. It does not clamp.
  @inlinable
  public func rounding(_ value: Double) -> Double {
    nearestRaw(to: value).map { self.value(of: $0) } ?? value
  }

  /// The value that a reader will find.
  @_documentation(visibility: internal)
  @inlinable
  public func rounding(_ value: Double, if rounds: Bool) -> Double {
    rounds ? rounding(value) : value
  }

  /// The same, for a divisor of 1.
  @_documentation(visibility: internal)
  @inlinable
  public func rounding<Value: FixedWidthInteger>(_ value: Value, if rounds: Bool) -> Value {
    guard rounds, let raw = try? raw(for: value, rounding: true) else { return value }
    return Value(clamping: integer(of: raw))
  }

  @inlinable
  func nearestRaw(to value: Double) -> Int64? {
    let steps = (value * Double(divisor) - Double(addend)) / Double(multiplier)
    return steps.magnitude < 0x1p53 ? Int64(nearest: steps) : nil
  }

  /// The value, for a divisor of 1.
  @_documentation(visibility: internal)
  @inlinable @inline(__always)
  public func integer(of raw: some FixedWidthInteger) -> Int64 {
    Int64(truncatingIfNeeded: raw) &* multiplier &+ addend
  }

  /// The raw integer that gives exactly `value`, or with `rounding` the nearest.
  /// - Parameter allowed: How an error words the field's range.
  @_documentation(visibility: internal)
  @inlinable
  public func raw(for value: Double, rounding: Bool = false, allowed: String = "less")
    throws(EncodeError) -> Int64
  {
    guard let raw = nearestRaw(to: value) else { throw .outOfRange(value, allowed: allowed) }
    guard rounding || self.value(of: raw) == value else {
      throw .inexact("\(value)", nearest: "\(self.value(of: raw))")
    }
    return raw
  }

  /// The raw integer that gives exactly `value`, for a divisor of 1.
  @_documentation(visibility: internal)
  @inlinable
  public func raw(
    for value: some FixedWidthInteger, rounding: Bool = false, allowed: String = "less"
  ) throws(EncodeError)
    -> Int64
  {
    let shifted = CheckedInteger(value) - CheckedInteger(addend)
    guard let raw = (shifted / CheckedInteger(multiplier)).value else {
      throw .outOfRange(value, allowed: allowed)
    }
    if rounding, let rest = (shifted - CheckedInteger(raw) * CheckedInteger(multiplier)).value {
      return rest.magnitude < multiplier.magnitude - rest.magnitude
        ? raw : raw &+ rest.signum() &* multiplier.signum()
    }
    guard integer(of: raw) == value else {
      throw .inexact("\(value)", nearest: "\(integer(of: raw))")
    }
    return raw
  }

  /// The raw integer that gives exactly `value`; nil if there is none in `Raw`.
  @_documentation(visibility: internal)
  @inlinable
  public func raw<Raw: FixedWidthInteger>(_ type: Raw.Type, for value: Double?) -> Raw? {
    value.flatMap { try? raw(for: $0) }.flatMap { Raw(exactly: $0) }
  }

  /// The same, for a divisor of 1.
  @_documentation(visibility: internal)
  @inlinable
  public func raw<Raw: FixedWidthInteger>(_ type: Raw.Type, for value: (some FixedWidthInteger)?)
    -> Raw?
  {
    value.flatMap { try? raw(for: $0) }.flatMap { Raw(exactly: $0) }
  }
}

extension EncodeError {
  @usableFromInline @inline(never)
  package static func inexact(_ value: String, nearest: String) -> Self {
    Self(
      .inexactValue, expected: "a value that the field can hold exactly, such as \(nearest)",
      found: value)
  }
}
