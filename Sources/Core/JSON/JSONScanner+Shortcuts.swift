/// The commonest spellings, read with no call and few branches. At anything else, faults included,
/// a shortcut gives no value and does not move, and leaves the matter to the general code.
extension JSONScanner {
  /// Reads the comma, a short declared key that is no repeat, and the colon; or the closing brace.
  /// - Returns: What `nextKey` would.
  @inline(__always)
  mutating func plainKey(in keys: JSONKeys, _ cursor: inout JSONObjectCursor) -> Int?? {
    let (next, offset) = startOfMember(cursor)
    if next == .ascii("}") {
      (position, depth) = (offset &+ 1, depth &- 1)
      return .some(nil)
    }
    guard next == .ascii("\""), let words = input.peekTwoWords(at: offset &+ 1),
      let (index, length) = keys.match(words, trying: cursor.expected), index < 64,
      byte(at: offset &+ 1 &+ length) == .ascii(":"),
      cursor.seen &>> index & 1 == 0
    else { return nil }
    (cursor.keyOffset, cursor.expected) = (offset, index &+ 1)
    cursor.seen |= 1 &<< index
    position = offset &+ 2 &+ length
    if _slowPath(byte(at: position) == 0x20) { position &+= 1 }
    return index
  }

  /// The offset after a string that is all ASCII and has no escapes.
  @inline(__always)
  func endOfPlainString(at start: Int) -> Int? {
    guard byte(at: start) == .ascii("\"") else { return nil }
    var offset = start &+ 1
    while let count = input.countPlainText(at: offset) {
      guard count == 16 else {
        return byte(at: offset &+ count) == .ascii("\"") ? offset &+ count &+ 1 : nil
      }
      offset &+= 16
    }
    return nil
  }

  @inline(__always)
  mutating func skipPlainString() -> Bool {
    guard let end = endOfPlainString(at: position) else { return false }
    position = end
    return true
  }

  /// The plain string under a key of the object ahead, if only plain keys come before it.
  @inline(__always)
  func peekPlainTag(under key: JSONKeys.Pattern) -> UnsafeRawBufferPointer? {
    guard byte(at: position) == .ascii("{"), depth < Self.maximumDepth else { return nil }
    var end = position
    repeat {
      let start = input.pastSpace(from: end &+ 1).offset
      guard let colon = endOfPlainString(at: start), byte(at: colon) == .ascii(":") else { break }
      let value = input.pastSpace(from: colon &+ 1).offset
      guard let words = input.peekTwoWords(at: start &+ 1) else { break }
      let endOfString = endOfPlainString(at: value)
      if key.matches(words) {
        return endOfString.flatMap { input.peekBytes(from: value &+ 1, to: $0 &- 1) }
      }
      guard let next = endOfString ?? endOfMemberValue(at: value) else { break }
      end = next
    } while byte(at: end) == .ascii(",")
    return nil
  }

  @inline(never)
  private func endOfMemberValue(at start: Int) -> Int? {
    var ahead = self
    (ahead.position, ahead.depth) = (start, depth &+ 1)
    return (try? ahead.skipValue()).map { ahead.position }
  }

  /// Reads a packed float, or a number with no exponent, up to four characters before any point and
  /// seven after it.
  /// Sign and length are hard to predict, so neither branches.
  /// - Returns: NaN in place of nil, which keeps the call cheap.
  @usableFromInline @inline(never)
  mutating func shortDouble() -> Double {
    guard let word = input.peekWord(at: position) else { return .nan }
    let text = UInt32(truncatingIfNeeded: word) ^ 0x3030_3030
    // A minus counts as a leading zero, and its bit becomes that of the sign.
    let minus: UInt32 = text & 0xFF == 0x1D ? 0x1D : 0
    let marks = ((text ^ minus) &+ 0x7676_7676 | text) & 0x8080_8080
    let bits = (UInt64(marks) | 1 << 39).trailingZeroBitCount &- 7
    let next = UInt8(truncatingIfNeeded: word &>> bits)
    // There must be a digit, and none after a leading zero.
    let unsigned = minus == 0 ? text : text &>> 8
    guard _fastPath(UInt8(truncatingIfNeeded: unsigned) < 10), _fastPath(unsigned & 0xF0FF != 0)
    else { return packedDouble() }
    let pairs = (((text ^ minus) &<< (0 &- bits)) &* (10 << 8 + 1)) &>> 8 & 0x00FF_00FF
    let whole = Int64((pairs &* (100 << 16 + 1)) &>> 16)
    let (end, sign) = (position &+ bits &>> 3, UInt64(minus) &<< 63)
    guard next != .ascii(".") else { return plainFraction(at: end &+ 1, of: whole, sign: sign) }
    guard next.endsNumber else { return .nan }
    position = end
    return Double(bitPattern: Double(whole).bitPattern | sign)
  }

  /// Reads a number with no exponent and up to seven digits on each side of the point.
  @inline(__always)
  mutating func plainDouble() -> Double? {
    guard let (digits, isNegative, end, next) = shortWhole() else { return nil }
    let sign: UInt64 = isNegative ? 1 << 63 : 0
    guard next != .ascii(".") else {
      let value = plainFraction(at: end &+ 1, of: digits, sign: sign)
      return value.isNaN ? nil : value
    }
    guard next.endsNumber else { return nil }
    position = end
    return Double(bitPattern: Double(digits).bitPattern | sign)
  }

  @inline(never)
  private mutating func plainFraction(at start: Int, of whole: Int64, sign: UInt64) -> Double {
    let word = input.paddedWord(at: start)
    let marks = word.marksNonDigits
    let end = start &+ marks.bytesBeforeMark
    guard marks != 0, end > start, byte(at: end) | 0x20 != .ascii("e") else { return .nan }
    let fraction = (word & marks.maskBeforeMark & .repeating(0x0F)).valueOfEightDigits
    // Both operands are exact, so the one rounding is the right one.
    let magnitude = Double(whole &* 100_000_000 &+ Int64(truncatingIfNeeded: fraction)) / 1e8
    position = end
    return Double(bitPattern: magnitude.bitPattern | sign)
  }

  /// Reads an integer of up to 18 digits, with no point and no exponent.
  @inline(__always)
  mutating func plainInteger() -> (magnitude: UInt64, isNegative: Bool)? {
    guard case (var digits, let isNegative, var end, var next)? = shortWhole() else { return nil }
    if next == 0 {
      while case let digit = byte(at: end) &- 0x30, digit < 10 {
        (digits, end) = (digits &* 10 &+ Int64(digit), end &+ 1)
      }
      next = byte(at: end)
    }
    guard next.endsNumber, end &- position <= 18 else { return nil }
    position = end
    return (UInt64(truncatingIfNeeded: digits), isNegative)
  }

  /// The sign and digits that the next eight bytes start with, where they end, and the byte there,
  /// which is zero if they fill all eight. Sign and length are hard to predict, so neither branches.
  @inline(__always)
  private func shortWhole() -> (digits: Int64, isNegative: Bool, end: Int, next: UInt8)? {
    let signed = input.paddedWord(at: position)
    let isNegative = signed & 0xFF == 0x2D
    let sign = isNegative ? 1 : 0
    let word = signed &>> (8 &* sign)
    let (count, digits) = word.leadingDigits
    // No digit may follow a leading zero.
    guard count > 0, word & 0xF0FF != 0x3030 else { return nil }
    let next = UInt8(truncatingIfNeeded: (word &>> 8) &>> (8 &* count &- 8))
    return (Int64(truncatingIfNeeded: digits), isNegative, position &+ sign &+ count, next)
  }
}

extension UInt8 {
  /// Whether it is punctuation or white space that may follow a number.
  @inline(__always)
  fileprivate var endsNumber: Bool {
    _fastPath(self == .ascii(",")) || self | 0x20 == .ascii("}") || self &- 1 < 0x20
  }
}
