/// A cursor over borrowed bytes that checks every read. The bytes may have any alignment.
///
/// ```swift
/// var input = ByteReader(buffer)
/// let length = try input.integer(UInt16.self, .big)
/// let name = try input.bytes(count: Int(length))
/// try input.expectEnd()
/// ```
///
/// The reader, and all that it returns, is valid only while the buffer is.
public struct ByteReader {
  /// How far a reader may go. `widen(to:)` restores it.
  @_documentation(visibility: internal)
  public struct Limit {
    @usableFromInline var end: Int
    /// A length field set the end, so more input cannot mend a read that crosses it.
    @usableFromInline var isMeasured: Bool

    @inlinable
    init(end: Int, isMeasured: Bool) {
      self.end = end
      self.isMeasured = isMeasured
    }
  }

  // Every member keeps 0 <= position <= limit.end <= the buffer's count.
  @usableFromInline let base: UnsafeRawPointer?
  @usableFromInline var position: Int
  @usableFromInline var limit: Limit
  /// How many levels of a type that contains itself are open.
  @usableFromInline var depth: UInt8 = 0
  /// What the last element of the list at hand has left.
  @_documentation(visibility: internal)
  public var carried = Carried()

  /// Starts at the first byte.
  @inlinable
  public init(_ bytes: UnsafeRawBufferPointer) {
    base = bytes.baseAddress
    position = 0
    limit = Limit(end: bytes.count, isMeasured: false)
  }

  @inlinable @inline(__always)
  init(base: UnsafeRawPointer?, limit: Limit) {
    (self.base, position, self.limit) = (base, 0, limit)
  }

  /// A reader of what is left before the limit, whose offsets start at 0.
  @inlinable @inline(__always)
  package var ahead: ByteReader {
    ByteReader(
      base: base.map { $0 + position }, limit: Limit(end: remaining, isMeasured: limit.isMeasured))
  }

  /// How many bytes have been read.
  @inlinable public var offset: Int { position }
  /// How many bytes are left before the current limit.
  @inlinable public var remaining: Int { limit.end &- position }
  /// Whether no bytes are left before the current limit.
  @inlinable public var isAtEnd: Bool { position == limit.end }

  /// The byte at an offset from the start, or nil past the limit.
  @inlinable @inline(__always)
  package func peek(at offset: Int) -> UInt8? {
    guard _fastPath(UInt(bitPattern: offset) < UInt(bitPattern: limit.end)) else { return nil }
    return base.unsafelyUnwrapped.load(fromByteOffset: offset, as: UInt8.self)
  }

  /// Eight bytes at an offset from the start, the first one lowest, or nil if fewer are left.
  @inlinable @inline(__always)
  package func peekWord(at offset: Int) -> UInt64? {
    peek(UInt64.self, at: offset).map(UInt64.init(littleEndian:))
  }

  /// The same for two words in a row.
  @inlinable @inline(__always)
  package func peekTwoWords(at offset: Int) -> (UInt64, UInt64)? {
    peek((UInt64, UInt64).self, at: offset).map {
      (UInt64(littleEndian: $0), UInt64(littleEndian: $1))
    }
  }

  /// Four blocks of 16 that cover all the bytes up to the limit, if those are 16 to 64. They may
  /// overlap, which leaves no loop whose end could be mispredicted.
  @inlinable @inline(__always)
  package func peekFourBlocks() -> (SIMD16<UInt8>, SIMD16<UInt8>, SIMD16<UInt8>, SIMD16<UInt8>)? {
    let last = limit.end &- 16
    guard _fastPath(UInt(bitPattern: last) <= 48) else { return nil }
    @inline(__always)
    func block(at offset: Int) -> SIMD16<UInt8> {
      base.unsafelyUnwrapped.loadUnaligned(fromByteOffset: offset, as: SIMD16<UInt8>.self)
    }
    let inset = min(last, 16)
    return (block(at: 0), block(at: inset), block(at: last &- inset), block(at: last))
  }

  /// The bytes at an offset from the start as they lie in memory, or nil if too few are left.
  @inlinable @inline(__always)
  package func peek<Value: BitwiseCopyable>(_ type: Value.Type, at offset: Int) -> Value? {
    guard _fastPath(offset >= 0), _fastPath(offset <= limit.end &- MemoryLayout<Value>.size) else {
      return nil
    }
    return base.unsafelyUnwrapped.loadUnaligned(fromByteOffset: offset, as: Value.self)
  }

  /// The bytes between two offsets from the start, or nil unless they all lie within the limit.
  @inlinable @inline(__always)
  package func peekBytes(from start: Int, to end: Int) -> UnsafeRawBufferPointer? {
    guard start >= 0, start <= end, end <= limit.end, let base else { return nil }
    return UnsafeRawBufferPointer(start: base + start, count: end &- start)
  }

  /// Eight bytes at an offset from the start, with zeros for the bytes past the limit.
  @inlinable @inline(__always)
  package func paddedWord(at offset: Int) -> UInt64 {
    if let word = peekWord(at: offset) { return word }
    guard peek(at: offset) != nil else { return 0 }
    if let last = peekWord(at: limit.end &- 8) {
      return last &>> UInt64(truncatingIfNeeded: 8 &* (offset &+ 8 &- limit.end))
    }
    // The parts may overlap.
    let count = limit.end &- offset
    func part<Part: FixedWidthInteger & BitwiseCopyable>(_: Part.Type, at index: Int) -> UInt64 {
      UInt64(Part(littleEndian: peek(Part.self, at: offset &+ index) ?? 0)) &<< (8 &* index)
    }
    guard count < 4 else { return part(UInt32.self, at: 0) | part(UInt32.self, at: count &- 4) }
    return part(UInt8.self, at: 0) | part(UInt8.self, at: count &>> 1)
      | part(UInt8.self, at: count &- 1)
  }

  /// The bytes between two offsets from the start, as far as they lie within the limit.
  @_documentation(visibility: internal)
  @inlinable @inline(__always)
  public func bytes(from start: Int, to end: Int) -> UnsafeRawBufferPointer {
    let end = max(0, min(end, limit.end))
    let start = max(0, min(start, end))
    return UnsafeRawBufferPointer(start: base.map { $0 + start }, count: end &- start)
  }

  /// Reads `count` bytes without copying them.
  @inlinable @inline(__always)
  public mutating func bytes(count: Int) throws(DecodeError) -> UnsafeRawBufferPointer {
    try require(count)
    defer { position &+= count }
    return UnsafeRawBufferPointer(start: base.map { $0 + position }, count: count)
  }

  /// Reads all that is left before the limit.
  @inlinable @inline(__always)
  public mutating func rest() -> UnsafeRawBufferPointer {
    defer { position = limit.end }
    return UnsafeRawBufferPointer(start: base.map { $0 + position }, count: remaining)
  }

  /// Passes over `count` bytes.
  @inlinable @inline(__always)
  public mutating func skip(_ count: Int) throws(DecodeError) {
    try require(count)
    position &+= count
  }

  /// Reads one byte.
  @inlinable @inline(__always)
  public mutating func byte() throws(DecodeError) -> UInt8 { try integer(UInt8.self, .little) }

  /// Reads an integer as wide as its type.
  @inlinable @inline(__always)
  public mutating func integer<Value: FixedWidthInteger & BitwiseCopyable>(
    _ type: Value.Type, _ order: ByteOrder
  ) throws(DecodeError) -> Value {
    try require(MemoryLayout<Value>.size)
    let stored = base.unsafelyUnwrapped.loadUnaligned(fromByteOffset: position, as: Value.self)
    position &+= MemoryLayout<Value>.size
    return order == .little ? Value(littleEndian: stored) : Value(bigEndian: stored)
  }

  /// Confines reading to the next `count` bytes, which a length field has announced.
  /// - Returns: The limit to hand to ``widen(to:)`` afterwards.
  @_documentation(visibility: internal)
  @inlinable @inline(__always)
  public mutating func narrow(toCount count: Int) throws(DecodeError) -> Limit {
    try require(count)
    defer { limit = Limit(end: position &+ count, isMeasured: true) }
    return limit
  }

  /// Confines reading to all but the last `count` bytes, which belong to a trailer.
  /// - Returns: The limit to hand to ``widen(to:)`` afterwards.
  @_documentation(visibility: internal)
  @inlinable @inline(__always)
  public mutating func narrow(leaving count: Int) throws(DecodeError) -> Limit {
    try require(count)
    defer { limit.end &-= count }
    return limit
  }

  /// Checks that the confined bytes are used up, and lifts the confinement.
  ///
  /// - Precondition: `outer` came from this reader's latest `narrow`.
  @_documentation(visibility: internal)
  @inlinable @inline(__always)
  public mutating func widen(to outer: Limit) throws(DecodeError) {
    try expectEnd()
    precondition(outer.end >= position, "the limit belongs to another reader")
    limit = outer
  }

  /// Throws unless all bytes before the limit have been read.
  @inlinable @inline(__always)
  public func expectEnd() throws(DecodeError) {
    guard isAtEnd else {
      throw .leftOver(remaining, at: position, isMeasured: limit.isMeasured)
    }
  }

  @inlinable @inline(__always)
  func require(_ count: Int) throws(DecodeError) {
    guard _fastPath(UInt(bitPattern: count) <= UInt(bitPattern: remaining)) else {
      throw .shortage(needs: count, has: remaining, at: position, isMeasured: limit.isMeasured)
    }
  }
}

extension DecodeError {
  @usableFromInline @inline(never)
  static func shortage(needs count: Int, has remaining: Int, at offset: Int, isMeasured: Bool)
    -> Self
  {
    let needed = Wording.count(count, "byte")
    let left = "\(remaining) \(remaining == 1 ? "remains" : "remain")"
    return Self(
      isMeasured ? .lengthMismatch : .truncated, at: offset, expected: needed,
      found: Wording.count(remaining, "byte"),
      message: "needs \(needed), \(left)\(isMeasured ? " within the stated length" : "")")
  }

  @usableFromInline @inline(never)
  static func leftOver(_ count: Int, at offset: Int, isMeasured: Bool) -> Self {
    let extra = Wording.count(count, "byte")
    return Self(
      isMeasured ? .lengthMismatch : .trailingBytes, at: offset, expected: "no more bytes",
      found: extra,
      message: "\(extra) left over \(isMeasured ? "within the stated length" : "after the end")")
  }
}
