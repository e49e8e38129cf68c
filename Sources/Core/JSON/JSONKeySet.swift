/// Finds repeats among an object's keys. It allocates only for many keys, or ones beyond ASCII.
///
/// Keys that Swift's `String` holds equal count as repeats, since a dictionary would merge them.
@usableFromInline
struct JSONKeySet {
  /// One bit for each key's hash. Only a clash makes it read the earlier keys again.
  @usableFromInline var filter: UInt64 = 0
  @usableFromInline var count = 0
  /// Once the filter is given up: where the next repeat stands, or `Int.max`. Holding this and
  /// not the keys leaves a cursor nothing to release.
  @usableFromInline var nextRepeat = 0

  @inlinable init() {}

  @usableFromInline
  mutating func insert(_ key: JSONString, in scanner: JSONScanner, objectAt start: Int)
    throws(DecodeError)
  {
    count += 1
    if nextRepeat == 0, count <= 24, !key.hasEscapes, key.spelling.allSatisfy({ $0 < 0x80 }) {
      let hash = key.spelling.reduce(UInt64(0)) { ($0 &+ UInt64($1)) &* 0x9E37_79B9_7F4A_7C15 }
      let bit: UInt64 = 1 << (hash >> 58)
      defer { filter |= bit }
      guard filter & bit != 0 else { return }
      var isRepeat = false
      scanner.forEachKey(inObjectAt: start) { other in
        isRepeat = other.offset < key.offset && other.equals(key.spelling)
        return other.offset < key.offset && !isRepeat
      }
      if isRepeat { throw .duplicate(key) }
      return
    }
    if nextRepeat < key.offset {
      nextRepeat = scanner.repeatedKey(inObjectAt: start, from: key.offset)
    }
    if nextRepeat == key.offset { throw .duplicate(key) }
  }
}

extension JSONScanner {
  /// Where the first key from `offset` on repeats an earlier one, or `Int.max`. The table holds
  /// offsets, as a set of strings would take many times the size of the object.
  fileprivate func repeatedKey(inObjectAt start: Int, from offset: Int) -> Int {
    var (count, found) = (0, Int.max)
    forEachKey(inObjectAt: start) { _ in
      count += 1
      return true
    }
    var table = [Int](repeating: -1, count: count + count / 2 + 1)
    forEachKey(inObjectAt: start) { key in
      let text = key.string
      var slot = Int(UInt(bitPattern: text.hashValue) % UInt(table.count))
      while table[slot] >= 0, (try? self.key(at: table[slot]))?.string != text {
        slot = (slot + 1) % table.count
      }
      if table[slot] >= 0, key.offset >= offset { found = key.offset }
      table[slot] = key.offset
      return found == .max
    }
    return found
  }

  /// Goes on while `body` returns true, and up to any fault of syntax, which is the reader's to meet.
  fileprivate func forEachKey(inObjectAt start: Int, _ body: (JSONString) -> Bool) {
    var again = self
    again.position = start + 1
    while (try? again.hasMore(before: .ascii("}"), isFirst: again.position == start + 1)) == true,
      let key = try? again.key(), body(key), (try? again.skipValue()) != nil
    {}
  }
}

extension DecodeError {
  @usableFromInline @inline(never)
  static func duplicate(_ key: JSONString) -> Self {
    Self(
      .duplicateKey, at: key.offset, expected: "each key once", found: "a repeat",
      message: "the key \(Wording.quote(key.string)) appears twice"
    ).within(key: key.string)
  }
}
