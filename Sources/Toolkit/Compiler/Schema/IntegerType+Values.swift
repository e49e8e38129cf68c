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
    if let decimal = exact.decimal { return decimal }
    guard case .steps = presentValueType else { return exact.number }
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

extension IntegerType {
  /// The bits that stand for a raw integer. Those above its width mean nothing.
  package func bits(of raw: WideInteger) -> UInt64 {
    switch code {
    case .plain: raw.bitPattern
    case .bcd: BCD.bits(of: raw.magnitude)
    case .signMagnitude: SignMagnitude.bits(of: Int64(bitPattern: raw.bitPattern), width: kind.bits)
    }
  }

  /// Nil if the code has no such bits.
  package func raw(ofBits bits: UInt64) -> WideInteger? {
    let (unsigned, signed) = (
      bits.bitField(UInt64.self, shift: 0, width: kind.bits),
      bits.bitField(Int64.self, shift: 0, width: kind.bits)
    )
    return switch code {
    case .plain: kind.isSigned ? WideInteger(signed) : WideInteger(unsigned)
    case .bcd: (try? BCD.value(of: unsigned, at: 0)).map { WideInteger($0) }
    case .signMagnitude: WideInteger(SignMagnitude.value(of: signed, width: kind.bits))
    }
  }
}
