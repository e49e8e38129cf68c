/// An integer for arithmetic on input. Where plain arithmetic would trap, it has no value.
@_documentation(visibility: internal)
public struct CheckedInteger: ExpressibleByIntegerLiteral, Sendable {
  /// Nil after an overflow, a division by zero or an absent operand.
  public let value: Int64?

  /// A constant.
  @inlinable
  public init(integerLiteral value: Int64) { self.value = value }

  /// Has no value if `value` is nil or beyond `Int64`.
  @inlinable @inline(__always)
  public init(_ value: (some BinaryInteger)?) { self.value = value.flatMap { Int64(exactly: $0) } }

  @inlinable @inline(__always)
  init(_ left: Self, _ right: Self, _ combine: (Int64, Int64) -> (Int64, Bool)) {
    guard let left = left.value, let right = right.value,
      case (let result, false) = combine(left, right)
    else {
      value = nil
      return
    }
    value = result
  }

  /// The sum.
  @inlinable public static func + (left: Self, right: Self) -> Self {
    Self(left, right) { $0.addingReportingOverflow($1) }
  }

  /// The difference.
  @inlinable public static func - (left: Self, right: Self) -> Self {
    Self(left, right) { $0.subtractingReportingOverflow($1) }
  }

  /// The product.
  @inlinable public static func * (left: Self, right: Self) -> Self {
    Self(left, right) { $0.multipliedReportingOverflow(by: $1) }
  }

  /// Rounds toward zero.
  @inlinable public static func / (left: Self, right: Self) -> Self {
    Self(left, right) { $0.dividedReportingOverflow(by: $1) }
  }

  /// The remainder, with the sign of `left`.
  @inlinable public static func % (left: Self, right: Self) -> Self {
    Self(left, right) { $0.remainderReportingOverflow(dividingBy: $1) }
  }

  /// The bits that both have.
  @inlinable public static func & (left: Self, right: Self) -> Self {
    Self(left, right) { ($0 & $1, false) }
  }

  @inlinable
  func exactlyDivided(by divisor: Int64) -> Self {
    (self % Self(divisor)).value == 0 ? self / Self(divisor) : Self(Int64?.none)
  }

  @inlinable var length: Int? { value.flatMap { $0 < 0 ? nil : Int(exactly: $0) } }

  /// The value as the size or count of what starts at `offset`.
  @inlinable
  public func length(at offset: Int) throws(DecodeError) -> Int {
    guard let length else {
      throw DecodeError(
        .lengthMismatch, at: offset, expected: "a length", found: value.map { "\($0)" } ?? "none",
        message: "the fields before it give no possible length")
    }
    return length
  }

  /// The value as the size or count that a field must have.
  @inlinable
  public func requiredLength() throws(EncodeError) -> Int {
    do { return try length(at: 0) } catch { throw EncodeError(error) }
  }
}
