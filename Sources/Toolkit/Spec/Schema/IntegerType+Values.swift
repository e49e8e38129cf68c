import WirejigCore

/// Between raw integers and values as JSON.
extension IntegerType {
  /// The exact value of a raw integer, or null for the one that means "missing".
  package func value(of raw: WideInteger) -> JSONValue {
    if raw == missing { return .null }
    return scale.map { .number($0.apply(Rational(raw)).number) } ?? raw.json
  }

  /// Throws unless a raw integer that stands at `offset` is a value or means "missing".
  package func check(_ raw: WideInteger, at offset: Int) throws(DecodeError) {
    guard allowed.contains(raw) || raw == missing else {
      throw .outOfRange(value(of: raw), allowed: expectation, at: offset)
    }
  }

  /// The raw integer for a value. Nothing is rounded.
  package func raw(for value: JSONValue) throws(EncodeError) -> WideInteger {
    if value == .null, let missing { return missing }
    guard case .number(let number) = value, scale != nil || number.decimal.isWhole else {
      throw EncodeError(
        .wrongType, expected: scale == nil ? "an integer" : "a number", found: value.phrase)
    }
    var raw = WideInteger(value)
    if let scale { raw = Rational(number).flatMap { scale.invert($0).rounded.integer } }
    guard let raw, allowed.contains(raw) else {
      throw .outOfRange(number.abridged, allowed: expectation)
    }
    // A step such as 1/3 has no exact decimal, so the nearest Double counts as hitting it.
    if let exact = scale?.apply(Rational(raw)), exact.number != number,
      presentValueType != .float64 || exact.double != number.double
    {
      throw .inexact(number.abridged, nearest: exact.description)
    }
    return raw
  }
}
