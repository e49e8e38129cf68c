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
    @usableFromInline package var isMeasured: Bool

    @inlinable
    init(end: Int, isMeasured: Bool) {
      self.end = end
      self.isMeasured = isMeasured
    }
  }

  // Every member keeps 0 <= position <= limit.end <= the buffer's count.
  @usableFromInline let base: UnsafeRawPointer
  @usableFromInline var position: Int
  @usableFromInline package var limit: Limit
  /// How many levels of a type that contains itself are open.
  @usableFromInline var depth: UInt8 = 0
  /// What the last element of the list at hand has left.
  @_documentation(visibility: internal)
  public var carried = Carried()

  /// Starts at the first byte.
  @inlinable @inline(__always)
  public init(_ bytes: UnsafeRawBufferPointer) {
    base = ByteWindow(bytes).base
    position = 0
    limit = Limit(end: bytes.count, isMeasured: false)
  }

  /// A reader's place without the rest of its state, which is passed in registers.
  @usableFromInline package typealias Place = (base: UnsafeRawPointer, position: Int, limit: Limit)

  @inlinable @inline(__always)
  package var place: Place { (base, position, limit) }

  @inlinable @inline(__always)
  package init(at place: Place) { (base, position, limit) = place }

  /// What is left before the limit.
  @inlinable @inline(__always)
  package var ahead: ByteWindow { ByteWindow(base: base + position, count: remaining) }

  /// How many bytes have been read.
  @inlinable public var offset: Int { position }
  /// How many bytes are left before the current limit.
  @inlinable public var remaining: Int { limit.end &- position }
  /// Whether no bytes are left before the current limit.
  @inlinable public var isAtEnd: Bool { position == limit.end }

  /// The byte at an offset from the start, or nil past the limit.
  @inlinable @inline(__always)
  package func peek(at offset: Int) -> UInt8? {
    ByteWindow(base: base, count: limit.end).peek(at: offset)
  }

  /// The bytes between two offsets from the start, as far as they lie within the limit.
  @_documentation(visibility: internal)
  @inlinable @inline(__always)
  public func bytes(from start: Int, to end: Int) -> UnsafeRawBufferPointer {
    ByteWindow(base: base, count: limit.end).bytes(from: start, to: end)
  }

  /// Reads `count` bytes without copying them.
  @inlinable @inline(__always)
  public mutating func bytes(count: Int) throws(DecodeError) -> UnsafeRawBufferPointer {
    try require(count)
    defer { position &+= count }
    return UnsafeRawBufferPointer(start: base + position, count: count)
  }

  /// Reads all that is left before the limit.
  @inlinable @inline(__always)
  public mutating func rest() -> UnsafeRawBufferPointer {
    defer { position = limit.end }
    return UnsafeRawBufferPointer(start: base + position, count: remaining)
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
    let stored = base.loadUnaligned(fromByteOffset: position, as: Value.self)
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
