/// The count of the levels of a binary type that contains itself.
@_documentation(visibility: internal)
extension ByteReader {
  /// It keeps the stack safe, and a value's JSON within the depth that JSON may have.
  @inlinable package static var maximumDepth: UInt8 { 32 }

  /// Enters a level, and throws past the limit.
  @inlinable
  public mutating func nest() throws(DecodeError) {
    guard depth < Self.maximumDepth else { throw .nestsTooDeep(at: offset) }
    depth += 1
  }

  /// Leaves the level.
  @inlinable public mutating func unnest() { depth &-= 1 }
}

@_documentation(visibility: internal)
extension ByteWriter {
  /// Enters a level, and throws past the limit.
  @inlinable
  public mutating func nest() throws(EncodeError) {
    guard binaryDepth < ByteReader.maximumDepth else { throw EncodeError(.nestsTooDeep(at: 0)) }
    binaryDepth += 1
  }

  /// Leaves the level.
  @inlinable public mutating func unnest() { binaryDepth &-= 1 }
}

extension DecodeError {
  @usableFromInline @inline(never)
  static func nestsTooDeep(at offset: Int) -> Self {
    Self(
      .tooDeep, at: offset, expected: "at most \(ByteReader.maximumDepth) levels of nesting",
      found: "more")
  }
}
