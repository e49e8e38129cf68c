/// The commonest spellings, read with no call and few branches. At anything else, faults included,
/// a shortcut returns nil without moving, and leaves the matter to the general code.
extension JSONScanner {
  /// Reads the comma, a short declared key that is no repeat, and the colon; or the closing brace.
  /// - Returns: What `nextKey` would.
  @inline(__always)
  mutating func plainKey(in keys: JSONKeys, _ cursor: inout JSONObjectCursor) -> Int?? {
    let hasComma = byte(at: position) == .ascii(",")
    let (next, offset) = pastIndentation(from: hasComma ? position &+ 1 : position)
    guard next == .ascii("\"") else {
      guard next == .ascii("}"), !hasComma else { return nil }
      (position, depth) = (offset &+ 1, depth &- 1)
      return .some(nil)
    }
    guard hasComma != cursor.isFirst, let words = input.peekTwoWords(at: offset &+ 1),
      let (index, length) = keys.match(words, trying: cursor.expected), index < 64,
      byte(at: offset &+ 1 &+ length) == .ascii(":"),
      take(key: index, from: offset, to: offset &+ 2 &+ length, &cursor)
    else { return nil }
    cursor.expected = index &+ 1
    return index
  }

  /// The offset after a string that is all ASCII and has no escapes.
  @inline(__always)
  func endOfPlainString() -> Int? {
    guard byte(at: position) == .ascii("\"") else { return nil }
    var offset = position &+ 1
    while let word = input.peekWord(at: offset) {
      let marks = word.marksBytesToEscape | word.marksNonASCIIBytes
      guard marks == 0 else {
        offset &+= marks.bytesBeforeMark
        return byte(at: offset) == .ascii("\"") ? offset &+ 1 : nil
      }
      offset &+= 8
    }
    return nil
  }

  @inline(__always)
  mutating func skipPlainString() -> Bool {
    guard let end = endOfPlainString() else { return false }
    position = end
    return true
  }

  /// Reads a number of up to 15 digits, with no exponent.
  @inline(__always)
  mutating func plainDouble() -> Double? {
    guard let whole = plainWhole() else { return nil }
    var (digits, end) = (whole.digits, whole.end)
    var magnitude = Double(digits)
    if byte(at: end) == .ascii(".") {
      let fraction = end &+ 1
      var scale: Int64 = 1
      end = fraction
      while case let digit = byte(at: end) &- 0x30, digit < 10 {
        (digits, scale, end) = (digits &* 10 &+ Int64(digit), scale &* 10, end &+ 1)
      }
      guard end > fraction else { return nil }
      // Both operands are exact, so the one rounding is the right one.
      magnitude = Double(digits) / Double(scale)
    }
    guard end &- position <= 15, byte(at: end) | 0x20 != .ascii("e") else { return nil }
    position = end
    return whole.isNegative ? -magnitude : magnitude
  }

  /// Reads an integer of up to 18 digits, with no point and no exponent.
  @inline(__always)
  mutating func plainInteger() -> (magnitude: UInt64, isNegative: Bool)? {
    guard let (digits, isNegative, end) = plainWhole(), end &- position <= 18,
      byte(at: end) != .ascii("."), byte(at: end) | 0x20 != .ascii("e")
    else { return nil }
    position = end
    return (UInt64(truncatingIfNeeded: digits), isNegative)
  }

  /// The sign and the digits before the point, which may have overflowed, and where they end.
  ///
  /// This goes byte by byte: with predicted branches, the processor can start on the next member
  /// before this one's length has been computed.
  @inline(__always)
  private func plainWhole() -> (digits: Int64, isNegative: Bool, end: Int)? {
    let isNegative = byte(at: position) == .ascii("-")
    var end = isNegative ? position &+ 1 : position
    let first = byte(at: end) &- 0x30
    guard first < 10 else { return nil }
    var digits = Int64(first)
    end &+= 1
    while case let digit = byte(at: end) &- 0x30, digit < 10 {
      guard first != 0 else { return nil }
      (digits, end) = (digits &* 10 &+ Int64(digit), end &+ 1)
    }
    return (digits, isNegative, end)
  }
}
