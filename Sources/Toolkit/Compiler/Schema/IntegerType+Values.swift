import WirejigCore

/// Between raw integers and values as JSON.
extension IntegerType {
  /// The exact value of a raw integer, or null for the one that means "missing".
  package func value(of raw: WideInteger) -> JSONValue {
    if raw == missing { return .null }
    return scale.map { .number(number(of: raw, $0)) } ?? raw.json
  }

  /// A step such as 1/3 has no exact decimal. It gets a `Double`'s digits if those tell the steps
  /// apart, and otherwise is rounded to the first power of ten below a hundredth of a step.
  private func number(of raw: WideInteger, _ scale: LinearMap) -> JSONNumber {
    let exact = scale.apply(Rational(raw))
    guard exact.decimal == nil, case .steps = presentValueType else { return exact.number }
    var unit: Rational = 1
    while unit * 100 > scale.factor.magnitude { unit = unit / 10 }
    return ((exact / unit).rounded * unit).number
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
    // Swift code holds the nearest Double, so any spelling of that counts as hitting the step.
    if let nearest = scale.map({ self.number(of: raw, $0) }), nearest != number,
      presentValueType != .float64 || nearest.double != number.double
    {
      throw .inexact(number.abridged, nearest: nearest.description)
    }
    return raw
  }
}
