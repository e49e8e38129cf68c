/// A single-pass cursor over JSON text. It accepts exactly RFC 8259 in well-formed UTF-8.
///
/// A `\u` escape for half a surrogate pair is refused, as no Swift string can hold it.
@_documentation(visibility: internal)
public struct JSONScanner {
  /// How deep arrays and objects may nest, for reading and writing alike.
  @inlinable package static var maximumDepth: Int { 128 }

  @usableFromInline let input: ByteWindow
  @usableFromInline var position = 0

  /// When false, everything is checked but strings and collections come back empty, so that
  /// nothing is allocated.
  @usableFromInline package var keepsValues: Bool
  @usableFromInline var source = Source.json
  // Beside `position`, the compiler would update the two as one vector, which stalls the processor.
  @usableFromInline var depth = 0

  @inlinable
  package init(_ bytes: UnsafeRawBufferPointer, keepsValues: Bool = true) {
    input = ByteWindow(bytes)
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

  /// What has been read since an offset, under the input's own indices.
  package func text(from start: Int) -> Slice<UnsafeRawBufferPointer> {
    input.bytes(from: 0, to: position)[start...]
  }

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
    while let count = input.countSpace(at: position) {
      position &+= count
      if count < 16 { return byte(at: position) }
    }
    while byte(at: position).isJSONSpace { position &+= 1 }
    return byte(at: position)
  }

  /// Skips white space and returns the offset at which the next value starts.
  @inlinable @inline(__always)
  public mutating func startOfValue() -> Int {
    _ = peek()
    return position
  }

  /// The JSON type of the next value, told by its first byte.
  @inline(__always)
  package mutating func peekKind() throws(DecodeError) -> JSONKind {
    switch peek() {
    case .ascii("{"): return .object
    case .ascii("["): return .array
    case .ascii("\""): return .string
    case .ascii("t"), .ascii("f"): return .bool
    case .ascii("n"): return .null
    case .ascii("-"), 0x30...0x39: return .number
    default:
      if packedFloat != nil { return .number }
      guard isAtItem else { throw syntaxError(expected: "a JSON value", at: position) }
      return isAt(item: ItemSpelling.floatKey) ? .number : .object
    }
  }

  /// Reads a `null` if that is what comes next.
  @inlinable @inline(__always)
  public mutating func skipNull() throws(DecodeError) -> Bool {
    let next = byte(at: position)
    return _slowPath(next <= 0x20 || next == .ascii("n")) ? try skipAnyNull() : false
  }

  @usableFromInline @inline(never)
  mutating func skipAnyNull() throws(DecodeError) -> Bool {
    guard peek() == .ascii("n") else { return false }
    try literal("null")
    return true
  }

  /// Reads `true` or `false`.
  @inlinable @inline(__always)
  public mutating func bool() throws(DecodeError) -> Bool {
    // "true" and "false", with the first letter lowest.
    if let word = input.peekWord(at: position), word & .lowBytes(5) == 0x65_736C_6166 {
      position &+= 5
      return false
    }
    if _fastPath(input.peek(UInt32.self, at: position) == UInt32(0x6575_7274).littleEndian) {
      position &+= 4
      return true
    }
    return try anyBool()
  }

  @usableFromInline @inline(never)
  mutating func anyBool() throws(DecodeError) -> Bool {
    let first = peek()
    guard first == .ascii("t") || first == .ascii("f") else {
      throw wrongType(expected: "true or false")
    }
    try literal(first == .ascii("t") ? "true" : "false")
    return first == .ascii("t")
  }

  /// Throws unless only white space is left.
  @inlinable
  package mutating func expectEnd() throws(DecodeError) {
    guard position == input.count || startOfValue() == input.count else {
      throw syntaxError(expected: "nothing after the JSON value", at: position)
    }
  }

  /// Throws if the value read since `start` is larger than `limit` bytes. A whole message counts
  /// with the white space around it.
  @inlinable
  public func expectSize(atMost limit: Int, since start: Int) throws(DecodeError) {
    let size = depth == 0 ? input.count : position - start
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
  @inlinable @inline(__always)
  mutating func open(_ bracket: UInt8) throws(DecodeError) {
    guard _fastPath(byte(at: position) == bracket && depth < Self.maximumDepth) else {
      return try openPastSpace(bracket)
    }
    (position, depth) = (position &+ 1, depth &+ 1)
  }

  @usableFromInline @inline(never)
  mutating func openPastSpace(_ bracket: UInt8) throws(DecodeError) {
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
@_documentation(visibility: internal)
public enum JSONKind: Sendable, CaseIterable {
  case null, bool, number, string, array, object
}

extension ByteWindow {
  /// The first byte from `start` on that is no white space, and where it stands. Indentation
  /// repeats, so these branches are predicted, and what follows has nothing to wait for.
  @inline(__always)
  func pastSpace(from start: Int) -> (byte: UInt8, offset: Int) {
    var offset = start
    if peek(at: offset) == 0x0A {
      offset &+= 1
      while peek(UInt16.self, at: offset) == 0x2020 { offset &+= 2 }
    }
    while let next = peek(at: offset) {
      guard _slowPath(next.isJSONSpace) else { return (next, offset) }
      offset &+= 1
    }
    return (0, offset)
  }
}
