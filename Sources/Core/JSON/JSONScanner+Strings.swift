@_documentation(visibility: internal)
extension JSONScanner {
  /// Reads a string and copies it, unless the scanner only checks.
  @inline(never)
  public mutating func string() throws(DecodeError) -> String {
    let start = position &+ 1
    guard skipPlainString(), let ascii = input.peekBytes(from: start, to: position &- 1) else {
      return keep(try anyString())
    }
    return keepsValues ? String(ascii: ascii) : ""
  }

  /// Copies a string out of the input, unless the scanner only checks.
  @inlinable @inline(__always)
  public func keep(_ token: JSONString) -> String { keepsValues ? token.string : "" }

  /// Reads and checks a string without copying it.
  @inline(__always)
  public mutating func stringToken() throws(DecodeError) -> JSONString {
    let start = position
    guard skipPlainString(), let spelling = input.peekBytes(from: start &+ 1, to: position &- 1)
    else {
      return try anyString()
    }
    return JSONString(spelling: spelling, hasEscapes: false, offset: start)
  }

  @inline(never)
  private mutating func anyString() throws(DecodeError) -> JSONString {
    guard peek() == .ascii("\"") else { throw wrongType(expected: "a string") }
    let start = position
    var end = start &+ 1
    var hasEscapes = false
    while true {
      while input.countPlainText(at: end) == 16 { end &+= 16 }
      let word = input.paddedWord(at: end)
      let marks = word.marksEndOfPlainText
      guard marks != 0 else {
        end &+= 8
        continue
      }
      end &+= marks.bytesBeforeMark
      switch byte(at: end) {
      case .ascii("\""):
        position = end &+ 1
        return JSONString(
          spelling: input.bytes(from: start &+ 1, to: end), hasEscapes: hasEscapes, offset: start)
      case .ascii("\\"):
        hasEscapes = true
        end = try escape(at: end).end
      default:
        end = try endOfUnusualCharacter(at: end)
      }
    }
  }

  /// Reads a boolean that is spelled as one of two strings.
  public mutating func bool(true yes: String, false no: String) throws(DecodeError) -> Bool {
    var expected: String { "\(Wording.quote(yes)) or \(Wording.quote(no))" }
    guard peek() == .ascii("\"") else { throw wrongType(expected: expected) }
    let token = try stringToken()
    if token.equals(yes.utf8) { return true }
    if token.equals(no.utf8) { return false }
    throw .unknownValue(token, expected: expected)
  }

  /// Reads a string that holds JSON, and has `body` read the value in it. Faults inside are
  /// reported at the string.
  /// - Parameter allowsSpace: Whether white space may surround the value.
  @inlinable
  public mutating func quoted<Value>(
    allowsSpace: Bool, _ body: (inout JSONScanner) throws(DecodeError) -> Value
  ) throws(DecodeError) -> Value {
    let token = try stringToken()
    return try token.withUTF8 { bytes throws(DecodeError) in
      var inner = JSONScanner(bytes, keepsValues: keepsValues)
      inner.depth = depth + 1
      do throws(DecodeError) {
        guard depth < Self.maximumDepth else { throw .tooDeep(at: 0) }
        if !allowsSpace, let space = bytes.firstIndex(where: { $0.isJSONSpace }) {
          throw inner.syntaxError(expected: "no white space", at: space)
        }
        let value = try body(&inner)
        try inner.expectEnd()
        return value
      } catch {
        throw error.inside(token)
      }
    }
  }

  @usableFromInline
  func endOfUnusualCharacter(at offset: Int) throws(DecodeError) -> Int {
    guard let lead = input.peek(at: offset) else {
      throw syntaxError(expected: "a closing quote", at: input.count)
    }
    guard lead >= 0x80 else {
      throw DecodeError(
        .invalidJSON, at: offset, expected: "a closing quote or an escape",
        found: lead == 0x0A || lead == 0x0D
          ? "a line break" : "the control character \(Wording.hex(lead))")
    }
    guard let length = UTF8Check.sequenceLength(in: input, at: offset) else {
      throw .invalidUTF8(lead, at: offset)
    }
    return offset + length
  }

  /// Reads the escape whose backslash is at `start`.
  @usableFromInline
  func escape(at start: Int) throws(DecodeError) -> (scalar: Unicode.Scalar, end: Int) {
    let letter = byte(at: start + 1)
    switch letter {
    case .ascii("\""), .ascii("\\"), .ascii("/"): return (Unicode.Scalar(letter), start + 2)
    case .ascii("b"): return ("\u{8}", start + 2)
    case .ascii("f"): return ("\u{C}", start + 2)
    case .ascii("n"): return ("\n", start + 2)
    case .ascii("r"): return ("\r", start + 2)
    case .ascii("t"): return ("\t", start + 2)
    case .ascii("u"): break
    default: throw syntaxError(expected: #"one of "\/bfnrtu after a backslash"#, at: start + 1)
    }
    let high = try codeUnit(at: start + 2)
    if let scalar = Unicode.Scalar(high) { return (scalar, start + 6) }
    if high < 0xDC00 {
      for (offset, expected) in zip(start + 6..<start + 8, #"\u"#.utf8)
      where byte(at: offset) != expected {
        throw syntaxError(expected: "the second half of a surrogate pair", at: offset)
      }
      let low = try codeUnit(at: start + 8)
      if (0xDC00..<0xE000).contains(low),
        let scalar = Unicode.Scalar(0x10000 + (high - 0xD800) << 10 + (low - 0xDC00))
      {
        return (scalar, start + 12)
      }
    }
    throw DecodeError(
      .invalidJSON, at: start, expected: "a whole character", found: "half a surrogate pair")
  }

  private func codeUnit(at start: Int) throws(DecodeError) -> UInt32 {
    var unit: UInt32 = 0
    for offset in start..<start + 4 {
      guard let digit = Hex.value(ofDigit: byte(at: offset)) else {
        throw syntaxError(expected: "a hex digit", at: offset)
      }
      unit = unit << 4 | UInt32(digit)
    }
    return unit
  }
}

extension UInt64 {
  /// Marks what cannot stand in a JSON string as it is.
  @inlinable @inline(__always)
  var marksBytesToEscape: UInt64 {
    marksBytes(equalTo: .ascii("\"")) | marksBytes(equalTo: .ascii("\\")) | marksBytes(below: 0x20)
  }

  /// Marks those bytes and all beyond ASCII, in fewer steps.
  @inline(__always)
  var marksEndOfPlainText: UInt64 {
    // Flipping one bit puts the quote right after the control characters.
    let quotesAndControls = (self ^ .repeating(0x02)) &- .repeating(0x21)
    let backslashes = (self ^ .repeating(.ascii("\\"))) &- .repeating(1)
    return (quotesAndControls | backslashes | self).marksNonASCIIBytes
  }
}

extension DecodeError {
  /// The error as seen from outside the string that it lies in. That string is whole and is
  /// good JSON, whatever it holds.
  @usableFromInline @inline(never)
  func inside(_ string: JSONString) -> Self {
    Self(
      endsScanning && code != .tooDeep ? .invalidFormat : code, at: string.offset, path: path,
      expected: expected, found: found,
      message: "inside the string:  \(message)")
  }
}

extension String {
  /// For a short text this is much faster than `init(decoding:as:)`, which copies byte by byte.
  @inline(__always)
  fileprivate init(ascii: UnsafeRawBufferPointer) {
    self.init(unsafeUninitializedCapacity: ascii.count) { room in
      _ = ByteWriter.fill(.init(room), exactly: ascii.count) { $0.fewBytes(ascii) }
      return ascii.count
    }
  }
}
