/// A number as the scanner met it: `significand` × 10^`power`, if it has few enough digits.
struct JSONNumberToken {
  var bytes = UnsafeRawBufferPointer(start: nil, count: 0)
  var isNegative = false
  var significand: UInt64 = 0
  var power = 0
  /// False if `significand` overflowed, which leaves only `bytes` to go by.
  var isShort = true

  var number: JSONNumber {
    JSONNumber(checkedLiteral: String(decoding: bytes, as: UTF8.self))
  }

  /// The magnitude of a number such as `1.0` or `1e3`, if it is whole and fits 64 bits.
  var wholeMagnitude: UInt64? {
    guard isShort, power.magnitude < 20 else { return DecimalDigits(bytes).wholeMagnitude }
    let factor = UInt64(exactPowerOfTen(Int(power.magnitude)))
    if power < 0 { return significand % factor == 0 ? significand / factor : nil }
    let (product, overflow) = significand.multipliedReportingOverflow(by: factor)
    return overflow ? nil : product
  }

  @inline(never)
  func roundedSlowly<Value: BinaryFloatingPoint>(to type: Value.Type) -> Value {
    DecimalDigits(bytes).rounded(to: type)
  }

  @inline(never)
  func integerError(allowed: String, at offset: Int) -> DecodeError {
    DecimalDigits(bytes).isWhole
      ? DecodeError(.outOfRange, at: offset, expected: allowed, found: number.abridged)
      : DecodeError(
        .wrongType, at: offset, expected: "an integer", found: JSONValue.number(number).phrase)
  }

  @inline(never)
  func overflowError(at offset: Int) -> DecodeError {
    DecodeError(
      .outOfRange, at: offset, expected: "a number that does not overflow its float",
      found: number.abridged)
  }
}

@_documentation(visibility: internal)
extension JSONScanner {
  /// Reads an integer exactly. Other spellings of a whole number, such as `1.0`, are fine.
  /// - Parameter allowed: How an error words the range, if the field's is narrower than the type's.
  @inlinable
  public mutating func integer<Value: FixedWidthInteger>(
    _ type: Value.Type, allowed: @autoclosure () -> String = "\(Value.min)...\(Value.max)"
  ) throws(DecodeError) -> Value {
    let start = startOfValue()
    guard let whole = try wholeNumber(),
      let value = Value(magnitude: whole.magnitude, isNegative: whole.isNegative)
    else { throw integerError(allowed: allowed(), at: start) }
    return value
  }

  /// Reads a number, and returns nil unless it is whole and its magnitude fits 64 bits.
  @usableFromInline
  mutating func wholeNumber() throws(DecodeError) -> (magnitude: UInt64, isNegative: Bool)? {
    if let whole = plainInteger() { return whole }
    return try anyWholeNumber()
  }

  @inline(never)
  private mutating func anyWholeNumber() throws(DecodeError) -> (
    magnitude: UInt64, isNegative: Bool
  )? {
    if let float = packedFloat {
      return try spellingOut(float) { input throws(DecodeError) in try input.anyWholeNumber() }
    }
    let token = try numberToken(expected: "an integer")
    let magnitude = token.isShort && token.power == 0 ? token.significand : token.wholeMagnitude
    return magnitude.map { ($0, token.isNegative) }
  }

  /// The error for the number that was read from `start` on.
  @usableFromInline @inline(never)
  func integerError(allowed: String, at start: Int) -> DecodeError {
    var again = self
    again.position = start
    let digits =
      again.packedFloat.flatMap(ItemSpelling.digits).map { Array($0.utf8) }
      ?? Array(input.bytes(from: start, to: position))
    return digits.withUnsafeBytes {
      JSONNumberToken(bytes: $0).integerError(allowed: allowed, at: start)
    }
  }

  /// Reads the nearest `Double`. A number beyond its range is an error.
  @inlinable @inline(__always)
  public mutating func double() throws(DecodeError) -> Double {
    let value = shortDouble()
    return _fastPath(!value.isNaN) ? value : try longerDouble()
  }

  @usableFromInline @inline(never)
  mutating func longerDouble() throws(DecodeError) -> Double {
    if let value = plainDouble() { return value }
    return try floatingPoint()
  }

  /// Reads the nearest `Float`. A number beyond its range is an error.
  public mutating func float() throws(DecodeError) -> Float { try floatingPoint() }

  @inline(never)
  private mutating func floatingPoint<Value: BinaryFloatingPoint>() throws(DecodeError) -> Value {
    if let float = packedFloat {
      guard Value(float).isFinite else {
        return try spellingOut(float) { input throws(DecodeError) in try input.floatingPoint() }
      }
      skipPackedFloat()
      return Value(float)
    }
    if isAtItem, let special = try specialFloat() { return Value(special) }
    let token = try numberToken()
    let value: Value
    if source != .json, !token.bytes.allSatisfy({ $0.isDigit || $0 == .ascii("-") }) {
      // The digits stand for a Double, and may lie on the other side of a tie between two Floats.
      value = Value(token.roundedSlowly(to: Double.self))
    } else if token.isShort,
      let near = Value.nearest(significand: token.significand, power: token.power)
    {
      value = token.isNegative ? -near : near
    } else {
      value = token.roundedSlowly(to: Value.self)
    }
    guard value.isFinite else { throw token.overflowError(at: position - token.bytes.count) }
    return value
  }

  @inline(__always)
  mutating func numberToken(expected: StaticString = "a number") throws(DecodeError)
    -> JSONNumberToken
  {
    var token = JSONNumberToken()
    let first = peek()
    token.isNegative = first == .ascii("-")
    let whole = position &+ (token.isNegative ? 1 : 0)
    guard var end = digits(from: whole, into: &token.significand) else {
      throw token.isNegative ? missingDigit(at: whole) : wrongType(expected: "\(expected)")
    }
    var digitCount = end &- whole
    let startsWithZero = byte(at: whole) == .ascii("0")
    guard digitCount == 1 || !startsWithZero else {
      throw DecodeError(.invalidJSON, at: whole, expected: "a number", found: "a leading zero")
    }
    if byte(at: end) == .ascii(".") {
      let fraction = end &+ 1
      // A lone zero before the point adds no digit to the significand.
      if startsWithZero { digitCount = 0 }
      guard let last = digits(from: fraction, into: &token.significand) else {
        throw missingDigit(at: fraction)
      }
      end = last
      token.power = fraction &- end
      digitCount &+= end &- fraction
    }
    token.isShort = digitCount <= 19
    if byte(at: end) | 0x20 == .ascii("e") { end = try exponent(from: end &+ 1, into: &token) }
    token.bytes = input.bytes(from: position, to: end)
    position = end
    return token
  }

  /// Reads digits onto the end of `value`, and returns the offset after them; nil if there are none.
  @inline(__always)
  func digits(from start: Int, into value: inout UInt64) -> Int? {
    var end = start
    while case let run = input.paddedWord(at: end).leadingDigits, run.count > 0 {
      value = value &* (run.count == 8 ? 100_000_000 : .powerOfTen(run.count)) &+ run.value
      end &+= run.count
      if run.count < 8 { break }
    }
    return end == start ? nil : end
  }

  @inline(never)
  private func missingDigit(at offset: Int) -> DecodeError {
    syntaxError(expected: "a digit", at: offset)
  }

  @inline(__always)
  func exponent(from sign: Int, into token: inout JSONNumberToken) throws(DecodeError) -> Int {
    let isNegative = byte(at: sign) == .ascii("-")
    let start = isNegative || byte(at: sign) == .ascii("+") ? sign &+ 1 : sign
    var stated: UInt64 = 0
    guard let end = digits(from: start, into: &stated) else { throw missingDigit(at: start) }
    if end &- start > 4 {
      token.isShort = false
    } else {
      token.power &+= isNegative ? -Int(stated) : Int(stated)
    }
    return end
  }
}
