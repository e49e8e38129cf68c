import WirejigVectors

/// Borrowed bytes that are looked at by offset, with every look checked. It fits in two registers.
@usableFromInline
package struct ByteWindow {
  @usableFromInline let base: UnsafeRawPointer
  @usableFromInline package let count: Int

  @inlinable @inline(__always)
  package init(_ bytes: UnsafeRawBufferPointer) {
    // With no address there are no bytes, so any will do.
    self.init(base: bytes.baseAddress ?? .init(bitPattern: 1).unsafelyUnwrapped, count: bytes.count)
  }

  @inlinable @inline(__always)
  init(base: UnsafeRawPointer, count: Int) { (self.base, self.count) = (base, count) }

  /// The byte at an offset, or nil past the end.
  @inlinable @inline(__always)
  package func peek(at offset: Int) -> UInt8? {
    guard _fastPath(UInt(bitPattern: offset) < UInt(bitPattern: count)) else { return nil }
    return base.load(fromByteOffset: offset, as: UInt8.self)
  }

  /// Eight bytes at an offset, the first one lowest, or nil if fewer are left.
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

  /// The bytes at an offset as they lie in memory, or nil if too few are left.
  @inlinable @inline(__always)
  package func peek<Value: BitwiseCopyable>(_ type: Value.Type, at offset: Int) -> Value? {
    guard _fastPath(offset >= 0), _fastPath(offset <= count &- MemoryLayout<Value>.size) else {
      return nil
    }
    return base.loadUnaligned(fromByteOffset: offset, as: Value.self)
  }

  /// The bytes between two offsets, or nil unless they all lie inside.
  @inlinable @inline(__always)
  package func peekBytes(from start: Int, to end: Int) -> UnsafeRawBufferPointer? {
    guard start >= 0, start <= end, end <= count else { return nil }
    return UnsafeRawBufferPointer(start: base + start, count: end &- start)
  }

  /// Eight bytes at an offset, with zeros for the bytes past the end.
  @inlinable @inline(__always)
  package func paddedWord(at offset: Int) -> UInt64 {
    if let word = peekWord(at: offset) { return word }
    guard peek(at: offset) != nil else { return 0 }
    if let last = peekWord(at: count &- 8) {
      return last &>> UInt64(truncatingIfNeeded: 8 &* (offset &+ 8 &- count))
    }
    // The parts may overlap.
    let left = count &- offset
    func part<Part: FixedWidthInteger & BitwiseCopyable>(_: Part.Type, at index: Int) -> UInt64 {
      UInt64(Part(littleEndian: peek(Part.self, at: offset &+ index) ?? 0)) &<< (8 &* index)
    }
    guard left < 4 else { return part(UInt32.self, at: 0) | part(UInt32.self, at: left &- 4) }
    return part(UInt8.self, at: 0) | part(UInt8.self, at: left &>> 1)
      | part(UInt8.self, at: left &- 1)
  }

  /// The bytes between two offsets, as far as they lie inside.
  @inlinable @inline(__always)
  package func bytes(from start: Int, to end: Int) -> UnsafeRawBufferPointer {
    let end = max(0, min(end, count))
    let start = max(0, min(start, end))
    return UnsafeRawBufferPointer(start: base + start, count: end &- start)
  }

  /// How many of the 16 bytes at an offset are plain text in a JSON string; nil if fewer are left.
  @inlinable @inline(__always)
  package func countPlainText(at offset: Int) -> Int? {
    peek(SIMD16<UInt8>.self, at: offset).map {
      Int(truncatingIfNeeded: wirejig_count_plain_text($0))
    }
  }

  /// The same for JSON's white space.
  @inlinable @inline(__always)
  package func countSpace(at offset: Int) -> Int? {
    peek(SIMD16<UInt8>.self, at: offset).map { Int(truncatingIfNeeded: wirejig_count_space($0)) }
  }

  /// Whether the bytes between two offsets are ASCII above a bound. It is false also where the
  /// window lacks whole blocks of 16 that cover them.
  @inlinable @inline(__always)
  package func isASCII(above bound: Int8, from start: Int, to end: Int) -> Bool {
    var offset = start
    while let block = peek(SIMD16<UInt8>.self, at: offset) {
      let count = Int(truncatingIfNeeded: wirejig_count_ascii_above(bound, block))
      if count >= end &- offset { return true }
      guard count == 16 else { break }
      offset &+= 16
    }
    return false
  }

  /// Whether there are 16 to 64 bytes, all ASCII above a bound. The blocks that cover them may
  /// overlap, which leaves no loop whose end could be mispredicted.
  @inlinable @inline(__always)
  package func isFewBlocksOfASCII(above bound: Int8) -> Bool {
    let last = count &- 16
    guard _fastPath(UInt(bitPattern: last) <= 48) else { return false }
    @inline(__always)
    func block(at offset: Int) -> SIMD16<UInt8> {
      base.loadUnaligned(fromByteOffset: offset, as: SIMD16<UInt8>.self)
    }
    let inset = min(last, 16)
    return wirejig_is_ascii_above(
      bound, block(at: 0), block(at: inset), block(at: last &- inset), block(at: last))
  }
}
