/// A JSON number of any size and precision, kept as it was spelled. It compares by value.
public struct JSONNumber: Hashable, Sendable, CustomStringConvertible {
  /// The number in JSON's syntax.
  public let description: String

  package init(checkedLiteral: String) { description = checkedLiteral }

  /// An integer, exactly.
  public init(_ value: some BinaryInteger) { description = String(value) }

  /// The shortest spelling that reads back as `value`; nil for NaN and the infinities.
  public init?(_ value: Double) {
    guard value.isFinite else { return nil }
    description = String(decoding: ByteWriter.collect { $0.shortest(value) }, as: UTF8.self)
  }

  /// The shortest spelling that reads back as the same `Float`; nil for NaN and the infinities.
  public init?(_ value: Float) {
    guard value.isFinite else { return nil }
    description = String(decoding: ByteWriter.collect { $0.shortest(value) }, as: UTF8.self)
  }

  /// Reads a number in JSON's syntax; nil for anything else.
  public init?(literal: String) {
    let isNumber = literal.utf8.withRawBytes { bytes in
      var input = JSONScanner(bytes)
      return (try? input.numberToken())?.bytes.count == bytes.count
    }
    guard isNumber else { return nil }
    description = literal
  }

  /// The value as an integer; nil if it has a fraction or does not fit.
  public func exactly<Value: FixedWidthInteger>(_ type: Value.Type) -> Value? {
    let decimal = self.decimal
    return decimal.wholeMagnitude.flatMap { Value(magnitude: $0, isNegative: decimal.isNegative) }
  }

  /// The nearest `Double`, which is infinite if the number is beyond its range.
  public var double: Double {
    description.utf8.withRawBytes { bytes in
      var input = JSONScanner(bytes)
      return (try? input.double()) ?? decimal.rounded(to: Double.self)
    }
  }

  package var decimal: DecimalDigits { description.utf8.withRawBytes(DecimalDigits.init) }

  package var abridged: String {
    description.utf8.count > 40 ? "\(description.prefix(40))…" : description
  }

  /// Compares by value, so that `1.0` equals `1`.
  @inline(never)
  public static func == (left: Self, right: Self) -> Bool {
    left.description.utf8.elementsEqual(right.description.utf8)
      || left.decimal.withUnsignedZero == right.decimal.withUnsignedZero
  }

  /// Hashes the value, not its spelling.
  @inline(never)
  public func hash(into hasher: inout Hasher) { hasher.combine(decimal.withUnsignedZero) }
}

extension JSONNumber: ExpressibleByIntegerLiteral, ExpressibleByFloatLiteral {
  /// An integer, exactly.
  public init(integerLiteral value: Int64) { self.init(value) }

  /// - Precondition: The literal does not overflow `Double`, which the compiler warns of.
  public init(floatLiteral value: Double) {
    guard let number = JSONNumber(value) else { preconditionFailure("JSON has no infinity") }
    self = number
  }
}
