/// An integer written out in decimal or hex digits. With places, it counts steps of the last one.
@_documentation(visibility: internal)
public struct Digits: Equatable, Sendable {
  @usableFromInline package let radix: UInt64
  @usableFromInline package let isUpperCase: Bool
  @usableFromInline package let isSignWritten: Bool
  /// The fewest digits that are written before the point.
  @usableFromInline package let whole: Int
  /// The fewest that are written after it, and the most that count.
  @usableFromInline package let places: ClosedRange<Int>
  /// The bytes that it always takes. Without one it ends at the first that is no digit.
  @usableFromInline package let size: Int?

  /// - Precondition: A hex number has no places, and a decimal one at most 18.
  @inlinable
  public init(
    radix: UInt64 = 10, upperCase: Bool = false, plus: Bool = false, whole: Int,
    places: ClosedRange<Int> = 0...0, size: Int? = nil
  ) {
    (self.radix, isUpperCase, isSignWritten) = (radix, upperCase, plus)
    (self.whole, self.places, self.size) = (whole, places, size)
  }

  package func value(ofDigit byte: UInt8?) -> UInt64? {
    byte.flatMap(Hex.value(ofDigit:)).flatMap { $0 < radix ? UInt64($0) : nil }
  }

  /// Takes any number of leading zeros, and of zeros past the last place.
  @usableFromInline
  func read(from input: inout ByteReader) throws(DecodeError) -> (
    magnitude: UInt64?, isNegative: Bool
  ) {
    let outer = try size.map { size throws(DecodeError) in try input.narrow(toCount: size) }
    let start = input.offset
    func take(_ sign: Unicode.Scalar) -> Bool {
      guard input.peek(at: input.offset) == .ascii(sign) else { return false }
      input.position += 1
      return true
    }
    let isNegative = radix == 10 && !take("+") && take("-")
    var (magnitude, hasDigit, missing) = (UInt64?(0), false, places.upperBound)
    func append(_ digit: UInt64) {
      guard let (high, low) = magnitude?.multipliedFullWidth(by: radix) else { return }
      magnitude = high == 0 && low <= .max - digit ? low + digit : nil
    }
    var isPastPoint = false
    while true {
      if !isPastPoint, missing > 0 { isPastPoint = take(".") }
      guard let digit = value(ofDigit: input.peek(at: input.offset)) else { break }
      (hasDigit, input.position) = (true, input.position + 1)
      if !isPastPoint || missing > 0 {
        append(digit)
        if isPastPoint { missing -= 1 }
      } else if digit != 0 {
        throw DecodeError(
          .inexactValue, at: start,
          expected: "at most \(Wording.count(places.upperBound, "place"))",
          found: "more")
      }
    }
    if !hasDigit, !input.limit.isMeasured { try input.require(1) }
    guard hasDigit, outer == nil || input.isAtEnd else {
      let found = input.bytes(from: start, to: min(input.offset + 1, start + 32))
      throw DecodeError(
        .invalidFormat, at: start, expected: radix == 10 ? "a number" : "hex digits",
        found: found.isEmpty ? "nothing" : Wording.quote(String(decoding: found, as: UTF8.self)))
    }
    if let outer { try input.widen(to: outer) }
    for _ in 0..<missing { append(0) }
    return (magnitude, isNegative)
  }

  @usableFromInline
  package func write(_ magnitude: UInt64, isNegative: Bool, to output: inout ByteWriter) {
    var (rest, shown) = (magnitude, places.upperBound)
    while shown > places.lowerBound, rest % 10 == 0 { (rest, shown) = (rest / 10, shown - 1) }
    let hasSign = isNegative || isSignWritten
    if hasSign { output.byte(.ascii(isNegative ? "-" : "+")) }
    let least = size.map { $0 - (hasSign ? 1 : 0) - (shown > 0 ? 1 : 0) } ?? whole + shown
    let start = output.offset
    var count = 0
    // Each digit goes in front of those before it.
    func put(_ byte: UInt8) {
      output.insertZeros(count: 1, at: start)
      output.patch(UInt64(byte), at: start, byteCount: 1, .little)
    }
    while rest > 0 || count < least {
      if count == shown, shown > 0 { put(.ascii(".")) }
      put(Hex.digit(UInt8(rest % radix), upperCase: isUpperCase))
      (rest, count) = (rest / radix, count + 1)
    }
  }
}

@_documentation(visibility: internal)
extension ByteReader {
  /// Reads a number in digits, and throws if the type cannot hold it.
  /// - Parameter allowed: How an error words the field's range.
  @inlinable
  public mutating func integer<Value: FixedWidthInteger>(
    _ type: Value.Type, _ digits: Digits, allowed: @autoclosure () -> String
  ) throws(DecodeError) -> Value {
    let start = offset
    let (magnitude, isNegative) = try digits.read(from: &self)
    guard let value = magnitude.flatMap({ Value(magnitude: $0, isNegative: isNegative) }) else {
      let text = bytes(from: start, to: min(offset, start + 40))
      throw .outOfRange(String(decoding: text, as: UTF8.self), allowed: allowed(), at: start)
    }
    return value
  }
}

@_documentation(visibility: internal)
extension ByteWriter {
  /// Writes a number in digits.
  @inlinable
  public mutating func integer(_ value: some FixedWidthInteger, _ digits: Digits) {
    digits.write(UInt64(value.magnitude), isNegative: value < 0, to: &self)
  }
}
