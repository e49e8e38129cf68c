extension ByteWriter {
  /// Writes an integer in decimal digits.
  @inlinable
  public mutating func decimal(_ value: some FixedWidthInteger) {
    guard value.bitWidth <= 64 else { return text(String(value)) }
    if value < 0 { byte(.ascii("-")) }
    digits(UInt64(truncatingIfNeeded: value.magnitude), atLeast: 1)
  }

  /// Writes the fewest digits that read back as `value`, which must be finite.
  @inlinable
  mutating func shortest(_ value: Double) {
    // Decimals of up to 15 digits map to distinct doubles, so one that reads back is the shortest.
    guard value.magnitude < 1e9, case let millionths = Int64(nearest: value.magnitude * 1e6),
      Double(millionths) / 1e6 == value.magnitude
    else {
      return tidied(value.description)
    }
    if value.sign == .minus { byte(.ascii("-")) }
    var (whole, fraction) = UInt64(millionths).quotientAndRemainder(dividingBy: 1_000_000)
    digits(whole, atLeast: 1)
    guard fraction != 0 else { return }
    var places = 6
    while fraction % 10 == 0 {
      fraction /= 10
      places &-= 1
    }
    byte(.ascii("."))
    digits(fraction, atLeast: places)
  }

  @inlinable
  mutating func shortest(_ value: Float) { tidied(value.description) }

  /// Writes Swift's shortest spelling without its padding: `1.0` as `1`, `1e+07` as `1e7`.
  @usableFromInline
  mutating func tidied(_ description: String) {
    let text = description.utf8
    let significand = text.prefix { $0 != .ascii("e") }
    let isWhole = significand.suffix(2).elementsEqual(".0".utf8)
    for character in significand.dropLast(isWhole ? 2 : 0) { byte(character) }
    let exponent = text[significand.endIndex...]
    guard !exponent.isEmpty else { return }
    byte(.ascii("e"))
    if exponent.contains(.ascii("-")) { byte(.ascii("-")) }
    for character in exponent.drop(while: { !$0.isDigit || $0 == .ascii("0") }) { byte(character) }
  }

  @inlinable
  mutating func digits(_ value: UInt64, atLeast places: Int) {
    // Up to eight digits gather in one word, the first digit lowest.
    var rest = value
    var places = places
    if value >= 100_000_000 {
      digits(value / 100_000_000, atLeast: 1)
      (rest, places) = (value % 100_000_000, 8)
    }
    var word: UInt64 = 0
    var count = 0
    while rest != 0 || count < places {
      word = word &<< 8 | (0x30 &+ rest % 10)
      rest /= 10
      count &+= 1
    }
    for _ in 0..<count {
      byte(UInt8(truncatingIfNeeded: word))
      word &>>= 8
    }
  }
}
