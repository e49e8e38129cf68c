/// The bytes after a key's opening quote, which generated code compares with its own keys.
@_documentation(visibility: internal)
public struct JSONKeyAhead {
  /// The longest key that can be told this way, in bytes. Its closing quote and a colon follow it.
  package static var longest: Int { 22 }

  @usableFromInline let words: (UInt64, UInt64, UInt64)
  /// One bit for each declared key that was met.
  @usableFromInline var seen: UInt64
  /// Where the words start; once a key is taken, where its value does.
  @usableFromInline var offset: Int

  @inlinable @inline(__always)
  init?(in input: ByteWindow, at offset: Int, seen: UInt64) {
    guard let (first, second) = input.peekTwoWords(at: offset) else { return nil }
    words = (first, second, input.peekWord(at: offset &+ 16) ?? 0)
    (self.offset, self.seen) = (offset, seen)
  }

  /// Takes the key as the one at `index`, below 64, if it is no repeat and its `count` bytes up to
  /// the colon are these, in words of eight with the first byte lowest.
  @inlinable @inline(__always)
  public mutating func take(
    _ index: Int, spelled first: UInt64, _ second: UInt64 = 0, _ third: UInt64 = 0, count: Int
  ) -> Bool {
    let bit: UInt64 = 1 &<< UInt64(truncatingIfNeeded: index)
    guard words.0 & .lowBytes(count) == first, words.1 & .lowBytes(count &- 8) == second,
      words.2 & .lowBytes(count &- 16) == third, _fastPath(seen & bit == 0)
    else { return false }
    seen |= bit
    let last = count < 8 ? words.0 : count < 16 ? words.1 : count < 24 ? words.2 : 0
    offset &+= count
    // The hint keeps this a branch, which unlike a sum leaves the next member nothing to wait for.
    if _slowPath(last &>> UInt64(truncatingIfNeeded: 8 &* count) & 0xFF == 0x20) { offset &+= 1 }
    return true
  }
}

@_documentation(visibility: internal)
extension JSONScanner {
  /// The same as ``nextKey(in:_:)``, but faster for the keys that `spot` knows.
  /// - Parameter spot: Gives the index in `keys`, below 64, of the key that it took; or -1.
  @_transparent  // The optimiser finds it too large to heed `@inline(__always)`.
  public mutating func nextKey(
    in keys: @autoclosure () -> JSONKeys, spot: (inout JSONKeyAhead) -> Int,
    _ cursor: inout JSONObjectCursor
  ) throws(DecodeError) -> Int? {
    let (next, offset) = startOfMember(cursor)
    if _fastPath(next == .ascii("\"")) {
      if var ahead = JSONKeyAhead(in: input, at: offset &+ 1, seen: cursor.seen),
        case let index = spot(&ahead), _fastPath(index >= 0)
      {
        (position, cursor.seen, cursor.keyOffset) = (ahead.offset, ahead.seen, offset)
        return index
      }
    } else if _fastPath(next == .ascii("}")) {
      (position, depth) = (offset &+ 1, depth &- 1)
      return nil
    }
    // Only a copy is lent out, so that the cursor can stay in registers.
    var copy = cursor
    defer { cursor = copy }
    return try nextKey(in: keys(), &copy)
  }

  /// The next key's opening quote or the closing brace, with its offset, if the right punctuation
  /// leads to one. Otherwise it is some other byte.
  @inlinable @inline(__always)
  func startOfMember(_ cursor: JSONObjectCursor) -> (byte: UInt8, offset: Int) {
    let isFirst = isAtFirstMember(cursor)
    guard let word = input.peekWord(at: position) else {
      return input.startOfSpacedMember(at: position, isFirst: isFirst)
    }
    // A comma and a quote, with the first lowest.
    if word & 0xFFFF == 0x222C, _fastPath(!isFirst) { return (.ascii("\""), position &+ 1) }
    var (next, offset) = (UInt8(truncatingIfNeeded: word), position)
    let hasComma = next == .ascii(",")
    if case let rest = hasComma ? word &>> 8 : word, rest & 0xFF == 0x0A {
      offset &+= (hasComma ? 2 : 1) &+ (rest &>> 8 ^ .repeating(0x20)).bytesBeforeMark
      next = byte(at: offset)
    }
    if next == .ascii("}") ? !hasComma : next == .ascii("\"") && hasComma != isFirst {
      return (next, offset)
    }
    return input.startOfSpacedMember(at: position, isFirst: isFirst)
  }

  @inlinable @inline(__always)
  func isAtFirstMember(_ cursor: JSONObjectCursor) -> Bool { position == cursor.start &+ 1 }
}

extension ByteWindow {
  @usableFromInline @inline(never)
  func startOfSpacedMember(at start: Int, isFirst: Bool) -> (byte: UInt8, offset: Int) {
    let hasComma = peek(at: start) == .ascii(",")
    let next = pastSpace(from: start &+ (hasComma ? 1 : 0))
    return (next.byte == .ascii("}") ? !hasComma : hasComma != isFirst) ? next : (0, start)
  }
}
