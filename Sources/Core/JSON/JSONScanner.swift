/// A single-pass cursor over JSON text. It accepts exactly RFC 8259 in well-formed UTF-8.
///
/// A `\u` escape for half a surrogate pair is refused, as no Swift string can hold it.
public struct JSONScanner {
  /// How deep arrays and objects may nest, for reading and writing alike.
  @inlinable public static var maximumDepth: Int { 128 }

  @usableFromInline let input: ByteReader
  @usableFromInline var position = 0

  /// When false, everything is checked but strings and collections come back empty, so that
  /// nothing is allocated.
  @usableFromInline package var keepsValues: Bool
  // Beside `position`, the compiler would update the two as one vector, which stalls the processor.
  @usableFromInline var depth = 0

  @inlinable
  package init(_ bytes: UnsafeRawBufferPointer, keepsValues: Bool = true) {
    input = ByteReader(bytes)
    self.keepsValues = keepsValues
  }

  /// Has `body` read one value, and throws if more than white space follows.
  @inlinable @inline(__always)
  package static func readWhole<Value>(
    _ bytes: UnsafeRawBufferPointer, keepsValues: Bool = true,
    _ body: (inout JSONScanner) throws(DecodeError) -> Value
  ) throws(DecodeError) -> Value {
    var input = JSONScanner(bytes, keepsValues: keepsValues)
    let value = try body(&input)
    try input.expectEnd()
    return value
  }

  /// How many bytes have been read.
  @inlinable public var offset: Int { position }

  /// The byte at an offset. Zero, which JSON allows nowhere, stands for the end.
  @inlinable @inline(__always)
  func byte(at offset: Int) -> UInt8 { input.peek(at: offset) ?? 0 }

  /// Skips white space and returns the next byte without reading it.
  @inlinable @inline(__always)
  mutating func peek() -> UInt8 {
    let next = byte(at: position)
    return _fastPath(next > 0x20) ? next : peekPastSpace()
  }

  @usableFromInline @inline(never)
  mutating func peekPastSpace() -> UInt8 {
    var (next, offset) = pastIndentation(from: position)
    while next.isJSONSpace { (next, offset) = pastIndentation(from: offset &+ 1) }
    position = offset
    return next
  }

  /// The first byte that is neither a space nor a line feed, and where it stands.
  @inlinable @inline(__always)
  func pastIndentation(from start: Int) -> (byte: UInt8, offset: Int) {
    var (next, offset) = (byte(at: start), start)
    while next <= 0x20, next == 0x0A || next == 0x20 {
      offset &+= 1 &+ ((input.peekWord(at: offset &+ 1) ?? 0) ^ .repeating(0x20)).bytesBeforeMark
      next = byte(at: offset)
    }
    return (next, offset)
  }

  /// Skips white space and returns the offset at which the next value starts.
  @inlinable @inline(__always)
  public mutating func startOfValue() -> Int {
    _ = peek()
    return position
  }

  /// The JSON type of the next value, told by its first byte.
  @inline(__always)
  public mutating func peekKind() throws(DecodeError) -> JSONKind {
    switch peek() {
    case .ascii("{"): return .object
    case .ascii("["): return .array
    case .ascii("\""): return .string
    case .ascii("t"), .ascii("f"): return .bool
    case .ascii("n"): return .null
    case .ascii("-"), 0x30...0x39: return .number
    default: throw syntaxError(expected: "a JSON value", at: position)
    }
  }

  /// Reads a `null` if that is what comes next.
  @inlinable @inline(__always)
  public mutating func skipNull() throws(DecodeError) -> Bool {
    guard peek() == .ascii("n") else { return false }
    try literal("null")
    return true
  }

  public mutating func bool() throws(DecodeError) -> Bool {
    let first = peek()
    let word = input.paddedWord(at: position)
    // "true" and "false", with the first letter lowest.
    let (isTrue, isFalse) = (
      word & 0xFFFF_FFFF == 0x6575_7274, word & 0xFF_FFFF_FFFF == 0x65_736C_6166
    )
    if isTrue != isFalse {
      position &+= isTrue ? 4 : 5
      return isTrue
    }
    guard first == .ascii("t") || first == .ascii("f") else {
      throw wrongType(expected: "true or false")
    }
    try literal(first == .ascii("t") ? "true" : "false")
    return first == .ascii("t")
  }

  /// Throws unless only white space is left.
  @inlinable
  package mutating func expectEnd() throws(DecodeError) {
    guard startOfValue() == input.remaining else {
      throw syntaxError(expected: "nothing after the JSON value", at: position)
    }
  }

  /// Throws if the value read since `start` is larger than `limit` bytes. A whole message counts
  /// with the white space around it.
  @inlinable
  public func expectSize(atMost limit: Int, since start: Int) throws(DecodeError) {
    let size = depth == 0 ? input.remaining : position - start
    guard size <= limit else { throw .tooLarge(size, limit: limit, at: start) }
  }

  @usableFromInline @inline(never)
  mutating func literal(_ word: StaticString) throws(DecodeError) {
    let letters = UnsafeBufferPointer(start: word.utf8Start, count: word.utf8CodeUnitCount)
    for (index, letter) in letters.enumerated() where byte(at: position &+ index) != letter {
      throw syntaxError(expected: "\(word)", at: position + index)
    }
    position &+= letters.count
  }

  /// Reads the bracket that opens an array or object.
  @usableFromInline
  mutating func open(_ bracket: UInt8) throws(DecodeError) {
    guard peek() == bracket else { throw missingOpening(bracket) }
    guard depth < Self.maximumDepth else { throw .tooDeep(at: position) }
    depth &+= 1
    position &+= 1
  }

  /// Moves to the next element or member, or past the closing bracket, and says which.
  @inlinable @inline(__always)
  mutating func hasMore(before bracket: UInt8, isFirst: Bool) throws(DecodeError) -> Bool {
    let next = peek()
    if next == bracket {
      depth &-= 1
      position &+= 1
      return false
    }
    if isFirst { return true }
    guard next == .ascii(",") else { throw missingComma(before: bracket) }
    let comma = position
    position &+= 1
    guard peek() != bracket else { throw trailingComma(at: comma, before: bracket) }
    return true
  }
}

/// The six types of JSON value.
public enum JSONKind: Sendable, CaseIterable {
  case null, bool, number, string, array, object
}
