/// Finds repeats among an object's keys. It allocates only for many keys, or ones beyond ASCII.
///
/// Keys that Swift's `String` holds equal count as repeats, since a dictionary would merge them.
@usableFromInline
struct JSONKeySet {
  /// One bit for each key's hash. Only a clash makes it read the earlier keys again.
  @usableFromInline var filter: UInt64 = 0
  @usableFromInline var count = 0
  @usableFromInline var all: Set<String>?

  @inlinable init() {}

  @usableFromInline
  mutating func insert(_ key: JSONString, in scanner: JSONScanner, objectAt start: Int)
    throws(DecodeError)
  {
    count += 1
    if all == nil, count <= 24, !key.hasEscapes, key.spelling.allSatisfy({ $0 < 0x80 }) {
      let hash = key.spelling.reduce(UInt64(0)) { ($0 &+ UInt64($1)) &* 0x9E37_79B9_7F4A_7C15 }
      let bit: UInt64 = 1 << (hash >> 58)
      defer { filter |= bit }
      guard filter & bit != 0 else { return }
      var isRepeat = false
      try scanner.forEachKey(inObjectAt: start, before: key.offset) { earlier in
        if earlier.equals(key.spelling) { isRepeat = true }
      }
      if isRepeat { throw .duplicate(key) }
      return
    }
    if all == nil {
      var earlier: Set<String> = []
      try scanner.forEachKey(inObjectAt: start, before: key.offset) { earlier.insert($0.string) }
      all = earlier
    }
    if all?.insert(key.string).inserted == false { throw .duplicate(key) }
  }
}

extension JSONScanner {
  fileprivate func forEachKey(inObjectAt start: Int, before end: Int, _ body: (JSONString) -> Void)
    throws(DecodeError)
  {
    var again = self
    again.position = start + 1
    var isFirst = true
    while try again.hasMore(before: .ascii("}"), isFirst: isFirst), again.position < end {
      isFirst = false
      body(try again.key())
      try again.skipValue()
    }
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
