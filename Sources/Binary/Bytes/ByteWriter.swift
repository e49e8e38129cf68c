/// A cursor that appends bytes to a borrowed buffer.
///
/// Writing never fails. If the buffer fills up the writer carries on in memory of its own, so that
/// the caller learns the exact size that was needed.
///
/// ```swift
/// let bytes = ByteWriter.collect { output in
///   output.integer(UInt16(2), .big)
///   output.text("ok")
/// }
/// ```
public struct ByteWriter: ~Copyable {
  // Every member keeps 0 <= position <= capacity, and base is nil only if capacity is 0.
  @usableFromInline var base: UnsafeMutableRawPointer?
  @usableFromInline var capacity: Int
  @usableFromInline var position = 0
  @usableFromInline var hasSpilled = false
  /// Whether no caller sees the buffer past what was written.
  @usableFromInline var isScratch = false
  /// Whether the size was worked out beforehand, so that running out of room is a bug.
  @usableFromInline var isExact = false
  /// How many JSON containers are open.
  @usableFromInline package var depth = 0
  /// How many levels of a binary type that contains itself are.
  @usableFromInline var binaryDepth: UInt8 = 0
  /// Whether a scaled value between two steps is written as the nearer one, and not refused.
  public var roundsToSteps = false
  /// What the last element of the list at hand has left.
  @_documentation(visibility: internal)
  public var carried = Carried()

  @inlinable
  init(_ buffer: UnsafeMutableRawBufferPointer) {
    base = buffer.baseAddress
    capacity = buffer.count
  }

  @inlinable
  deinit { if hasSpilled { base?.deallocate() } }

  /// How many bytes have been written.
  @inlinable public var offset: Int { position }

  /// Runs `body` and returns what it wrote.
  @inlinable
  public static func collect<Failure: Error>(
    _ body: (inout ByteWriter) throws(Failure) -> Void
  ) throws(Failure) -> [UInt8] {
    try withScratch { output throws(Failure) in
      try body(&output)
      return [UInt8](output.bytes(from: 0, to: output.offset))
    }
  }

  /// The same for a part of what this writer writes.
  @inlinable
  package func collect(part body: (inout ByteWriter) throws(EncodeError) -> Void)
    throws(EncodeError)
    -> [UInt8]
  {
    try Self.collect { [roundsToSteps] inner throws(EncodeError) in
      inner.roundsToSteps = roundsToSteps
      try body(&inner)
    }
  }

  /// Runs `body` on the caller's buffer, without allocating if the message fits.
  /// - Returns: How many bytes were written. After an error the buffer's content is undefined.
  @inlinable @inline(__always)
  public static func fill(
    _ buffer: UnsafeMutableRawBufferPointer,
    _ body: (inout ByteWriter) throws(EncodeError) -> Void
  ) throws(EncodeError) -> Int {
    var output = ByteWriter(buffer)
    try body(&output)
    if output.hasSpilled { try output.moveBack(to: buffer) }
    return output.offset
  }

  /// A coding may have shrunk what once did not fit.
  @usableFromInline
  func moveBack(to buffer: UnsafeMutableRawBufferPointer) throws(EncodeError) {
    guard offset <= buffer.count else { throw .bufferTooSmall(buffer.count, needed: offset) }
    buffer.copyMemory(from: bytes(from: 0, to: offset))
  }

  /// Has `body` write `count` bytes at the start of `buffer`. With no call that could spill, the
  /// writer stays in registers.
  /// - Returns: False, with nothing written, if they do not fit.
  @inlinable @inline(__always)
  package static func fill(
    _ buffer: UnsafeMutableRawBufferPointer, exactly count: Int, _ body: (inout ByteWriter) -> Void
  ) -> Bool {
    guard count <= buffer.count else { return false }
    var output = ByteWriter(buffer)
    (output.capacity, output.isExact) = (max(count, 0), true)
    body(&output)
    return true
  }

  /// Has `body` append at most so many bytes. With no call that could spill, it stays in registers.
  /// - Returns: False, with nothing written, if there is no room for them all.
  @inlinable @inline(__always)
  package mutating func append(atMost count: Int, _ body: (inout ByteWriter) -> Void) -> Bool {
    guard _fastPath(count <= capacity &- position) else { return false }
    var output = ByteWriter(.init(start: nil, count: 0))
    (output.base, output.capacity, output.isExact) = (
      base.unsafelyUnwrapped + position, count, true
    )
    body(&output)
    position &+= output.position
    return true
  }

  /// Appends `count` bytes, which the caller must fill before the next write.
  @inlinable @inline(__always)
  package mutating func room(count: Int) -> UnsafeMutableRawBufferPointer {
    precondition(count > 0)
    return UnsafeMutableRawBufferPointer(start: claim(count), count: count)
  }

  /// Lends `body` a writer that starts out on the stack.
  @inlinable
  package static func withScratch<Value, Failure: Error>(
    _ body: (inout ByteWriter) throws(Failure) -> Value
  ) throws(Failure) -> Value {
    try withUnsafeTemporaryAllocation(byteCount: 1024, alignment: 8) { buffer in
      var output = ByteWriter(buffer)
      output.isScratch = true
      do throws(Failure) {
        return Result<Value, Failure>.success(try body(&output))
      } catch {
        return .failure(error)
      }
    }.get()
  }

  /// The bytes written between two offsets. They are valid until the next write.
  @_documentation(visibility: internal)
  @inlinable
  public func bytes(from start: Int, to end: Int) -> UnsafeRawBufferPointer {
    ByteReader(UnsafeRawBufferPointer(start: base, count: position)).bytes(from: start, to: end)
  }

  @inlinable @inline(__always)
  package var lastByte: UInt8? {
    position > 0 ? base.unsafelyUnwrapped.load(fromByteOffset: position &- 1, as: UInt8.self) : nil
  }

  /// Writes one byte.
  @inlinable @inline(__always)
  public mutating func byte(_ value: UInt8) { integer(value, .little) }

  /// Writes an integer as wide as its type.
  @inlinable @inline(__always)
  public mutating func integer<Value: FixedWidthInteger & BitwiseCopyable>(
    _ value: Value, _ order: ByteOrder
  ) {
    let stored = order == .little ? value.littleEndian : value.bigEndian
    claim(MemoryLayout<Value>.size).storeBytes(of: stored, as: Value.self)
  }

  /// Writes the low 1 to 8 bytes of an integer.
  @_documentation(visibility: internal)
  @inlinable @inline(__always)
  public mutating func integer(_ value: some FixedWidthInteger, byteCount: Int, _ order: ByteOrder)
  {
    let start = position
    zeros(count: byteCount)
    patch(UInt64(truncatingIfNeeded: value), at: start, byteCount: byteCount, order)
  }

  /// Writes the low 1 to 8 bytes of a word, the lowest first, in stores that may overlap.
  @inlinable @inline(__always)
  package mutating func lowBytes(of word: UInt64, count: Int) {
    if wholeWord(word, keeping: count) { return }
    precondition(count >= 1 && count <= 8)
    let start = claim(count)
    @inline(__always)
    func store<Part: FixedWidthInteger & BitwiseCopyable>(_: Part.Type, at offset: Int) {
      let part = Part(truncatingIfNeeded: word &>> UInt64(truncatingIfNeeded: 8 &* offset))
      start.storeBytes(of: part.littleEndian, toByteOffset: offset, as: Part.self)
    }
    if count > 4 {
      store(UInt32.self, at: 0)
      store(UInt32.self, at: count &- 4)
    } else {
      store(UInt8.self, at: 0)
      store(UInt8.self, at: (count &- 1) &>> 1)
      store(UInt8.self, at: count &>> 1)
      store(UInt8.self, at: count &- 1)
    }
  }

  /// Does the same in one store, which also fills the bytes after them.
  /// - Returns: False, with nothing written, unless those bytes are scratch memory.
  @inlinable @inline(__always)
  package mutating func wholeWord(_ word: UInt64, keeping count: Int) -> Bool {
    guard isScratch, _fastPath(capacity &- position >= 8), count >= 1, count <= 8 else {
      return false
    }
    (base.unsafelyUnwrapped + position).storeBytes(of: word.littleEndian, as: UInt64.self)
    position &+= count
    return true
  }

  /// Writes bytes that lie outside this writer's buffer.
  @inlinable @inline(__always)
  public mutating func bytes(_ bytes: UnsafeRawBufferPointer) {
    guard let source = bytes.baseAddress, !bytes.isEmpty else { return }
    claim(bytes.count).copyMemory(from: source, byteCount: bytes.count)
  }

  /// The same for bytes that are mostly few, and so not worth the call that copies many.
  @inlinable @inline(__always)
  package mutating func fewBytes(_ bytes: UnsafeRawBufferPointer) {
    let count = bytes.count
    guard count >= 4, count <= 64, let source = bytes.baseAddress else { return self.bytes(bytes) }
    let target = claim(count)
    @inline(__always)
    func copy<Part: BitwiseCopyable>(_: Part.Type, at offset: Int) {
      target.storeBytes(
        of: source.loadUnaligned(fromByteOffset: offset, as: Part.self), toByteOffset: offset,
        as: Part.self)
    }
    // The parts may overlap.
    if count >= 16 {
      let inset = count > 32 ? 16 : 0
      copy(SIMD16<UInt8>.self, at: 0)
      copy(SIMD16<UInt8>.self, at: inset)
      copy(SIMD16<UInt8>.self, at: count &- 16 &- inset)
      copy(SIMD16<UInt8>.self, at: count &- 16)
    } else if count >= 8 {
      copy(UInt64.self, at: 0)
      copy(UInt64.self, at: count &- 8)
    } else {
      copy(UInt32.self, at: 0)
      copy(UInt32.self, at: count &- 4)
    }
  }

  /// Writes an array's bytes.
  @inlinable @inline(__always)
  public mutating func bytes(_ bytes: [UInt8]) { bytes.withUnsafeBytes { self.bytes($0) } }

  /// Writes a string's UTF-8, with no length and no terminator.
  @inlinable @inline(__always)
  public mutating func text(_ text: String) {
    var text = text
    text.withUTF8 { bytes(UnsafeRawBufferPointer($0)) }
  }

  /// Writes zeros: reserved bytes, or room for a value that ``patch(_:at:byteCount:_:)`` fills in.
  @_documentation(visibility: internal)
  @inlinable @inline(__always)
  public mutating func zeros(count: Int) {
    guard count > 0 else { return }
    claim(count).initializeMemory(as: UInt8.self, repeating: 0, count: count)
  }

  /// Sets the bits of `value` in an integer of 1 to 8 bytes that was written earlier.
  @_documentation(visibility: internal)
  @inlinable @inline(__always)
  public mutating func patch(_ value: UInt64, at offset: Int, byteCount: Int, _ order: ByteOrder) {
    precondition(offset >= 0 && byteCount <= position - offset, "those bytes were not written")
    for index in 0..<byteCount {
      let shift = 8 &* (order == .little ? index : byteCount &- 1 &- index)
      let place = base.unsafelyUnwrapped + offset + index
      let bits = UInt8(truncatingIfNeeded: value &>> UInt64(truncatingIfNeeded: shift))
      place.storeBytes(of: place.load(as: UInt8.self) | bits, as: UInt8.self)
    }
  }

  /// Moves all that was written from `offset` on back by `count` bytes, and zeroes the gap.
  @inlinable
  package mutating func insertZeros(count: Int, at offset: Int) {
    precondition(offset >= 0 && offset <= position, "those bytes were not written")
    guard count > 0 else { return }
    let moved = position - offset
    _ = claim(count)
    let gap = base.unsafelyUnwrapped + offset
    (gap + count).copyMemory(from: gap, byteCount: moved)
    gap.initializeMemory(as: UInt8.self, repeating: 0, count: count)
  }

  /// Moves all that was written since `start` to an earlier offset, in place of `count` zeros.
  /// - Returns: How many bytes that inserted.
  @_documentation(visibility: internal)
  @inlinable @discardableResult
  public mutating func move(since start: Int, to offset: Int, replacing count: Int) -> Int {
    let size = position - start
    precondition(size >= count && offset + count <= start, "those bytes were not written")
    guard size > 0 else { return 0 }
    insertZeros(count: size - count, at: offset)
    position -= size
    (base.unsafelyUnwrapped + offset).copyMemory(
      from: base.unsafelyUnwrapped + position, byteCount: size)
    return size - count
  }

  /// Forgets all that was written.
  @inlinable package mutating func removeAll() { position = 0 }

  /// Takes out the byte at an offset.
  @_documentation(visibility: internal)
  @inlinable
  public mutating func removeByte(at offset: Int) {
    precondition(offset >= 0 && offset < position, "that byte was not written")
    position -= 1
    let gap = base.unsafelyUnwrapped + offset
    gap.copyMemory(from: gap + 1, byteCount: position - offset)
  }

  @inlinable @inline(__always)
  mutating func claim(_ count: Int) -> UnsafeMutableRawPointer {
    if _slowPath(count > capacity &- position) {
      precondition(!isExact, "more bytes than were stated")
      spill(making: count)
    }
    defer { position &+= count }
    return base.unsafelyUnwrapped + position
  }

  @usableFromInline @inline(never)
  mutating func spill(making room: Int) {
    capacity = max(2 * capacity, position + room, 64)
    let larger = UnsafeMutableRawPointer.allocate(byteCount: capacity, alignment: 8)
    if let base {
      larger.copyMemory(from: base, byteCount: position)
      if hasSpilled { base.deallocate() }
    }
    base = larger
    hasSpilled = true
  }
}

extension EncodeError {
  @usableFromInline @inline(never)
  static func bufferTooSmall(_ size: Int, needed: Int) -> Self {
    Self(
      .bufferTooSmall, expected: "a buffer of \(Wording.count(needed, "byte"))",
      found: "one of \(size)")
  }
}
