/// A number as the scanner met it: `significand` × 10^`power`, if it has few enough digits.
@usableFromInline
package struct JSONNumberToken {
  @usableFromInline var bytes = UnsafeRawBufferPointer(start: nil, count: 0)
  @usableFromInline var isNegative = false
  @usableFromInline var significand: UInt64 = 0
  @usableFromInline var power = 0
  /// False if `significand` overflowed, which leaves only `bytes` to go by.
  @usableFromInline var isShort = true

  @inlinable init() {}

  @usableFromInline var number: JSONNumber {
    JSONNumber(checkedLiteral: String(decoding: bytes, as: UTF8.self))
  }

  /// The magnitude of a number such as `1.0` or `1e3`, if it is whole and fits 64 bits.
  @usableFromInline var wholeMagnitude: UInt64? {
    guard isShort, power.magnitude < 20 else { return DecimalDigits(bytes).wholeMagnitude }
    let factor = UInt64(exactPowerOfTen(Int(power.magnitude)))
    if power < 0 { return significand % factor == 0 ? significand / factor : nil }
    let (product, overflow) = significand.multipliedReportingOverflow(by: factor)
    return overflow ? nil : product
  }

  @usableFromInline
  func roundedSlowly<Value: BinaryFloatingPoint>(to type: Value.Type) -> Value {
    DecimalDigits(bytes).rounded(to: type)
  }

  @usableFromInline @inline(never)
  func integerError(allowed: String, at offset: Int) -> DecodeError {
    DecimalDigits(bytes).isWhole
      ? DecodeError(.outOfRange, at: offset, expected: allowed, found: number.abridged)
      : DecodeError(
        .wrongType, at: offset, expected: "an integer", found: JSONValue.number(number).phrase)
  }

  @usableFromInline @inline(never)
  func overflowError(at offset: Int) -> DecodeError {
    DecodeError(
      .outOfRange, at: offset, expected: "a number that does not overflow its float",
      found: number.abridged)
  }
}

extension JSONScanner {
  /// Reads an integer exactly. Other spellings of a whole number, such as `1.0`, are fine.
  /// - Parameter allowed: How an error words the range, if the field's is narrower than the type's.
  @inlinable
  public mutating func integer<Value: FixedWidthInteger>(
    _ type: Value.Type, allowed: @autoclosure () -> String = "\(Value.min)...\(Value.max)"
  ) throws(DecodeError) -> Value {
    let start = startOfValue()
    let token = try numberToken(expected: "an integer")
    guard
      let magnitude = token.isShort && token.power == 0 ? token.significand : token.wholeMagnitude,
      let value = Value(magnitude: magnitude, isNegative: token.isNegative)
    else { throw token.integerError(allowed: allowed(), at: start) }
    return value
  }

  /// Reads the nearest `Double`. A number beyond its range is an error.
  public mutating func double() throws(DecodeError) -> Double { try floatingPoint() }

  /// Reads the nearest `Float`. A number beyond its range is an error.
  public mutating func float() throws(DecodeError) -> Float { try floatingPoint() }

  @inlinable @inline(__always)
  mutating func floatingPoint<Value: BinaryFloatingPoint>() throws(DecodeError) -> Value {
    let token = try numberToken()
    let value: Value
    if token.isShort, let near = Value.nearest(significand: token.significand, power: token.power) {
      value = token.isNegative ? -near : near
    } else {
      value = token.roundedSlowly(to: Value.self)
    }
    guard value.isFinite else { throw token.overflowError(at: position - token.bytes.count) }
    return value
  }

  @inlinable @inline(__always)
  mutating func numberToken(expected: StaticString = "a number") throws(DecodeError)
    -> JSONNumberToken
  {
    var token = JSONNumberToken()
    let first = peek()
    token.isNegative = first == .ascii("-")
    guard token.isNegative || first.isDigit else { throw wrongType(expected: "\(expected)") }
    let whole = token.isNegative ? position &+ 1 : position
    var end = try digits(from: whole, into: &token.significand)
    var digitCount = end &- whole
    guard digitCount == 1 || byte(at: whole) != .ascii("0") else {
      throw DecodeError(.invalidJSON, at: whole, expected: "a number", found: "a leading zero")
    }
    if byte(at: end) == .ascii(".") {
      let fraction = end &+ 1
      // A lone zero before the point adds no digit to the significand.
      if byte(at: whole) == .ascii("0") { digitCount = 0 }
      end = try digits(from: fraction, into: &token.significand)
      token.power = fraction &- end
      digitCount &+= end &- fraction
    }
    token.isShort = digitCount <= 19
    if byte(at: end) | 0x20 == .ascii("e") { end = try exponent(from: end &+ 1, into: &token) }
    token.bytes = input.bytes(from: position, to: end)
    position = end
    return token
  }

  /// Reads one or more digits onto the end of `value`, and returns the offset after them.
  @inlinable @inline(__always)
  func digits(from start: Int, into value: inout UInt64) throws(DecodeError) -> Int {
    var end = start
    while case let digit = byte(at: end) &- 0x30, digit < 10 {
      value = value &* 10 &+ UInt64(digit)
      end &+= 1
    }
    guard end != start else { throw syntaxError(expected: "a digit", at: start) }
    return end
  }

  @inlinable @inline(__always)
  func exponent(from sign: Int, into token: inout JSONNumberToken) throws(DecodeError) -> Int {
    let isNegative = byte(at: sign) == .ascii("-")
    let start = isNegative || byte(at: sign) == .ascii("+") ? sign &+ 1 : sign
    var stated: UInt64 = 0
    let end = try digits(from: start, into: &stated)
    if end &- start > 4 {
      token.isShort = false
    } else {
      token.power &+= isNegative ? -Int(stated) : Int(stated)
    }
    return end
  }
}
