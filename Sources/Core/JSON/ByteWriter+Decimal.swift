@_documentation(visibility: internal)
extension ByteWriter {
  /// Writes an integer in decimal digits.
  @inlinable
  public mutating func decimal(_ value: some FixedWidthInteger) {
    guard value.bitWidth <= 64 else { return text(String(value)) }
    if value < 0 { byte(.ascii("-")) }
    digits(UInt64(truncatingIfNeeded: value.magnitude), atLeast: 1)
  }

  /// Writes the fewest digits that read back as `value`, which must be finite.
  @inline(__always)
  mutating func shortest(_ value: Double) {
    guard value.magnitude < 1e9 else { return tidied(value) }
    let whole = Int64(value.magnitude)
    var fraction: Int64 = 0
    if Double(whole) != value.magnitude {
      // Decimals of up to 15 digits map to distinct doubles, so one that reads back is the shortest.
      let millionths = Int64(nearest: value.magnitude * 1e6)
      guard Double(millionths) / 1e6 == value.magnitude else { return tidied(value) }
      fraction = millionths &- whole &* 1_000_000
    }
    if whole < 1000 {
      let (text, count) = Self.fewDigits(
        UInt32(truncatingIfNeeded: whole), sign: Int(value.bitPattern &>> 63))
      lowBytes(of: UInt64(text), count: count)
    } else {
      if value.sign == .minus { byte(.ascii("-")) }
      digits(UInt64(truncatingIfNeeded: whole), atLeast: 1)
    }
    guard fraction != 0 else { return }
    // Of the two spare digits, one is dropped and one becomes the point.
    let places = UInt64(truncatingIfNeeded: fraction).eightDigits &>> 8
    let zeros = UInt64.repeating(.ascii("0")) &<< 8 | UInt64(UInt8.ascii("."))
    lowBytes(of: places | zeros, count: 8 &- places.leadingZeroBitCount &>> 3)
  }

  /// Writes a whole number between -1000 and 1000, if that takes one store; or else returns false.
  @inline(__always)
  mutating func smallWhole(_ value: Double) -> Bool {
    guard value.magnitude < 1000, case let whole = Int32(value.magnitude),
      Double(whole) == value.magnitude
    else { return false }
    let (text, count) = Self.fewDigits(
      UInt32(truncatingIfNeeded: whole), sign: Int(value.bitPattern &>> 63))
    return wholeWord(UInt64(text), keeping: count)
  }

  mutating func shortest(_ value: Float) { tidied(value) }

  /// Writes Swift's shortest spelling without its padding: `1.0` as `1`, `1e+07` as `1e7`.
  @inline(never)
  private mutating func tidied(_ value: some TextOutputStreamable) {
    let text = FloatSpelling(value)
    let significand = text.prefix { $0 != .ascii("e") }
    let isWhole = significand.suffix(2).elementsEqual(".0".utf8)
    for character in significand.dropLast(isWhole ? 2 : 0) { byte(character) }
    let exponent = text[significand.endIndex...]
    guard !exponent.isEmpty else { return }
    byte(.ascii("e"))
    if exponent.contains(.ascii("-")) { byte(.ascii("-")) }
    for character in exponent.drop(while: { !$0.isDigit || $0 == .ascii("0") }) { byte(character) }
  }

  /// Spells a value below 1000, after a minus if `sign` is 1. A branch on that is hard to predict.
  @inline(__always)
  private static func fewDigits(_ value: UInt32, sign: Int) -> (text: UInt32, count: Int) {
    // The factors divide by 100 and by 10, exactly for such values.
    let (hundreds, tens) = ((value &* 41) &>> 12, (value &* 205) &>> 11)
    let word = (value &<< 16) &- tens &* (10 << 16 - 1 << 8) &- hundreds &* (10 << 8 - 1)
    let zeros = (word | 1 << 16).trailingZeroBitCount & 0x18
    let digits = (word | 0x30_3030) &>> zeros
    return (sign == 1 ? digits &<< 8 | 0x2D : digits, 3 &- zeros &>> 3 &+ sign)
  }

  /// - Parameter places: From 1 to 8.
  @usableFromInline
  mutating func digits(_ value: UInt64, atLeast places: Int) {
    guard value < 100_000_000 else {
      digits(value / 100_000_000, atLeast: 1)
      return digits(value % 100_000_000, atLeast: 8)
    }
    let word = value.eightDigits
    let count = max(8 &- word.bytesBeforeMark, places)
    let text = word | .repeating(.ascii("0"))
    lowBytes(of: text &>> UInt64(truncatingIfNeeded: 64 &- 8 &* count), count: count)
  }
}

/// A float's `description`, held in place because a long `String` would allocate.
private struct FloatSpelling: TextOutputStream, RandomAccessCollection {
  private var characters = SIMD32<UInt8>()
  let startIndex = 0
  private(set) var endIndex = 0

  init(_ value: some TextOutputStreamable) { value.write(to: &self) }

  subscript(index: Int) -> UInt8 { characters[index] }

  mutating func write(_ text: String) { append(text.utf8) }

  // swift-format-ignore: NoLeadingUnderscores
  /// Floats call this, which spares them making the string.
  mutating func _writeASCII(_ text: UnsafeBufferPointer<UInt8>) { append(text) }

  private mutating func append(_ text: some Sequence<UInt8>) {
    for character in text {
      characters[endIndex] = character
      endIndex += 1
    }
  }
}
