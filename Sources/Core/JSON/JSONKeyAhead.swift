/// The bytes after a key's opening quote, which generated code compares with constants.
public struct JSONKeyAhead {
  /// The longest key that can be told this way. Its closing quote and a colon follow it.
  package static var longest: Int { 22 }

  @usableFromInline let words: (UInt64, UInt64, UInt64)
  /// How many bytes the last comparison covered.
  @usableFromInline var length = 0

  @inlinable @inline(__always)
  init?(in input: ByteReader, at offset: Int) {
    guard let (first, second) = input.peekTwoWords(at: offset) else { return nil }
    words = (first, second, input.peekWord(at: offset &+ 16) ?? 0)
  }

  /// Whether the first `count` bytes are these, in words of eight with the first byte lowest.
  @inlinable @inline(__always)
  public mutating func starts(
    with first: UInt64, _ second: UInt64 = 0, _ third: UInt64 = 0, count: Int
  ) -> Bool {
    length = count
    return words.0 & Self.mask(count) == first && words.1 & Self.mask(count &- 8) == second
      && words.2 & Self.mask(count &- 16) == third
  }

  @inlinable @inline(__always)
  static func mask(_ count: Int) -> UInt64 {
    count <= 0 ? 0 : count >= 8 ? .max : (1 &<< UInt64(truncatingIfNeeded: 8 &* count)) &- 1
  }
}

extension JSONScanner {
  /// The same as ``nextKey(in:_:)``, but faster for the keys that `spot` knows.
  /// - Parameter spot: Gives the index in `keys`, below 64, of the key that it last compared; or -1.
  @inlinable @inline(__always)
  public mutating func nextKey(
    in keys: @autoclosure () -> JSONKeys, spot: (inout JSONKeyAhead) -> Int,
    _ cursor: inout JSONObjectCursor
  ) throws(DecodeError) -> Int? {
    let hasComma = byte(at: position) == .ascii(",")
    let (next, offset) = pastIndentation(from: hasComma ? position &+ 1 : position)
    if next == .ascii("\""), hasComma != cursor.isFirst,
      var ahead = JSONKeyAhead(in: input, at: offset &+ 1)
    {
      let index = spot(&ahead)
      if index >= 0, take(key: index, from: offset, to: offset &+ 1 &+ ahead.length, &cursor) {
        return index
      }
    } else if next == .ascii("}"), !hasComma {
      (position, depth) = (offset &+ 1, depth &- 1)
      return nil
    }
    return try nextKey(in: keys(), &cursor)
  }

  /// Moves past a declared key and its colon, unless it is a repeat. The index is below 64.
  @inlinable @inline(__always)
  mutating func take(key index: Int, from start: Int, to end: Int, _ cursor: inout JSONObjectCursor)
    -> Bool
  {
    let bit: UInt64 = 1 &<< UInt64(truncatingIfNeeded: index)
    guard cursor.seen & bit == 0 else { return false }
    cursor.seen |= bit
    (cursor.isFirst, cursor.keyOffset) = (false, start)
    position = end
    if byte(at: end) == 0x20 { position = end &+ 1 }
    return true
  }
}
