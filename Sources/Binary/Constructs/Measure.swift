/// How a length field states a size or count: it holds (length × multiplier + addend) / divisor.
@_documentation(visibility: internal)
public struct Measure: Equatable, Sendable {
  @usableFromInline package let multiplier: Int64
  @usableFromInline package let addend: Int64
  @usableFromInline package let divisor: Int64

  /// - Precondition: `multiplier` is not zero, and `divisor` is positive.
  @inlinable
  public init(multiplier: Int64 = 1, addend: Int64 = 0, divisor: Int64 = 1) {
    self.multiplier = multiplier
    self.addend = addend
    self.divisor = divisor
  }

  /// The length that a field states.
  /// - Parameter offset: Where the field stands, for the error if no length gives `stored`.
  @inlinable @inline(__always)
  public func length(statedBy stored: some FixedWidthInteger, at offset: Int) throws(DecodeError)
    -> Int
  {
    let scaled = CheckedInteger(stored) * CheckedInteger(divisor) - CheckedInteger(addend)
    guard let length = scaled.exactlyDivided(by: multiplier).length else {
      throw DecodeError(
        .lengthMismatch, at: offset, expected: "a possible length", found: "\(stored)",
        message: "no length can be stated as \(stored)")
    }
    return length
  }

  /// What a field holds for a length.
  @inlinable @inline(__always)
  public func stating(_ length: Int) throws(EncodeError) -> Int64 {
    let scaled = CheckedInteger(length) * CheckedInteger(multiplier) + CheckedInteger(addend)
    guard let stored = scaled.exactlyDivided(by: divisor).value else {
      throw EncodeError(
        .lengthMismatch, expected: "a length that the field can state", found: "\(length)")
    }
    return stored
  }
}
