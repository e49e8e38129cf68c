/// Fixed sizes, padding and terminators. Each `narrow` is undone by a `widen`.
@_documentation(visibility: internal)
extension ByteReader {
  /// Confines reading to `count` bytes that began at an earlier offset, as a total length does.
  @inlinable @inline(__always)
  public mutating func narrow(toCount count: Int, from start: Int) throws(DecodeError) -> Limit {
    guard count >= offset - start else {
      throw DecodeError(
        .lengthMismatch, at: offset, expected: "a length of at least \(offset - start)",
        found: "\(count)")
    }
    return try narrow(toCount: count - (offset - start))
  }

  /// Confines reading to the bytes before the next `terminator`.
  /// - Parameter escape: A byte that hides the one after it.
  @inlinable
  public mutating func narrow(before terminator: some Collection<UInt8>, escape: UInt8? = nil)
    throws(DecodeError) -> Limit
  {
    guard let count = distance(to: terminator, escape: escape) else {
      throw .unterminated(Array(terminator), at: offset, isMeasured: limit.isMeasured)
    }
    return try narrow(toCount: count)
  }

  /// Confines reading to the bytes before the next `stop`, or to all if there is none.
  @inlinable
  public mutating func narrow(upTo stop: some Collection<UInt8>) throws(DecodeError) -> Limit {
    try narrow(toCount: distance(to: stop) ?? remaining)
  }

  /// Confines reading to text without its padding. Zero ends the text, as in C, whatever follows;
  /// any other byte is trimmed from the end.
  @inlinable
  public mutating func narrow(trimming pad: UInt8) throws(DecodeError) -> Limit {
    let all = bytes(from: offset, to: offset + remaining)
    return try narrow(
      toCount: pad == 0
        ? all.firstIndex(of: 0) ?? all.count : all.lastIndex { $0 != pad }.map { $0 + 1 } ?? 0)
  }

  /// Passes over padding until `size` bytes have been read since `start`.
  @inlinable
  public mutating func skipPadding(to size: Int, since start: Int) throws(DecodeError) {
    guard offset - start <= size else { throw .tooLarge(offset - start, limit: size, at: start) }
    try skip(size - (offset - start))
  }

  /// Passes over padding until a multiple of `unit` bytes have been read since `start`.
  @inlinable
  public mutating func skipPadding(toMultipleOf unit: Int, since start: Int) throws(DecodeError) {
    try skip((unit - (offset - start) % unit) % unit)
  }

  /// Throws unless as many bytes are left before the limit as a string or `bytes` may have.
  @inlinable
  public func expectRest(_ length: ClosedRange<Int>) throws(DecodeError) {
    guard length.contains(remaining) else {
      throw .wrongLength(remaining, "byte", length, at: offset)
    }
  }

  /// Throws if more than `limit` bytes were read since `start`.
  @inlinable
  public func expectSize(atMost limit: Int, since start: Int) throws(DecodeError) {
    guard offset - start <= limit else { throw .tooLarge(offset - start, limit: limit, at: start) }
  }

  @inlinable
  package func distance(to terminator: some Collection<UInt8>, escape: UInt8? = nil) -> Int? {
    var count = 0
    while count < remaining {
      if bytes(from: offset + count, to: limit.end).starts(with: terminator) { return count }
      count += peek(at: offset + count) == escape ? 2 : 1
    }
    return nil
  }
}

@_documentation(visibility: internal)
extension ByteWriter {
  /// Throws unless exactly `size` bytes were written since `start`.
  @inlinable
  public func expectSize(_ size: Int, since start: Int) throws(EncodeError) {
    guard offset - start == size else { throw .wrongLength(offset - start, "byte", size...size) }
  }

  /// Throws if more than `limit` bytes were written since `start`.
  @inlinable
  public func expectSize(atMost limit: Int, since start: Int) throws(EncodeError) {
    guard offset - start <= limit else { throw .tooLarge(offset - start, limit: limit) }
  }

  /// Pads what was written since `start` to `size` bytes.
  @inlinable
  public mutating func pad(to size: Int, since start: Int, with pad: UInt8) throws(EncodeError) {
    try expectSize(atMost: size, since: start)
    // The size can come from a field of the value, which must not be able to exhaust memory.
    guard size <= 1 << 24 else { throw .tooLarge(size, limit: 1 << 24) }
    while offset - start < size { byte(pad) }
  }

  /// Pads what was written since `start` to a multiple of `unit` bytes.
  @inlinable
  public mutating func pad(toMultipleOf unit: Int, since start: Int, with pad: UInt8) {
    while (offset - start) % unit != 0 { byte(pad) }
  }

  /// Throws if part of the text written since `start` would be taken for padding.
  @inlinable
  public func expectText(since start: Int, survivesPadding pad: UInt8) throws(EncodeError) {
    let text = bytes(from: start, to: offset)
    guard pad == 0 ? !text.contains(0) : text.last != pad else {
      throw .ambiguous("part of it would be taken for padding")
    }
  }

  /// Ends what was written since `start` with a terminator, which must not occur any earlier.
  @inlinable
  public mutating func terminate(
    with terminator: some Collection<UInt8>, escape: UInt8? = nil, since start: Int
  )
    throws(EncodeError)
  {
    let count = offset - start
    for part in terminator { byte(part) }
    guard
      ByteReader(bytes(from: start, to: offset)).distance(to: terminator, escape: escape) == count
    else { throw .ambiguous("it holds the bytes that end it") }
  }

  /// Throws if a reader would find `stop` before the end of what was written since `start`.
  @inlinable
  public mutating func expectNo(_ stop: some Collection<UInt8>, since start: Int)
    throws(EncodeError)
  {
    try terminate(with: stop, since: start)
    position -= stop.count
  }

  /// Throws if what was written since `start` begins with a byte that a reader would skip.
  @inlinable
  public func expectNo(filler: UInt8, since start: Int) throws(EncodeError) {
    guard bytes(from: start, to: offset).first ?? filler == filler else { return }
    throw .ambiguous("it is empty, or starts with the byte that a reader skips")
  }
}

extension DecodeError {
  @usableFromInline @inline(never)
  static func unterminated(_ terminator: [UInt8], at offset: Int, isMeasured: Bool) -> Self {
    Self(
      Fault(
        code: isMeasured ? .lengthMismatch : .truncated, offset: offset, path: "",
        expected: "the terminator \(Hex.string(terminator, separator: " "))", found: "none",
        message: nil, rule: nil, awaited: terminator))
  }
}
