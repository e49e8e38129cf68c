/// The keys that a JSON struct declares, laid out so that most are matched in two comparisons.
@_documentation(visibility: internal)
public final class JSONKeys: Sendable {
  /// The first 16 bytes of a key and its closing quote, the first byte lowest.
  typealias Words = (low: UInt64, high: UInt64)

  /// A short key as it stands in the input. The pattern of no key matches nothing.
  struct Pattern: Sendable {
    var words: Words = (1, 0)
    var masks: Words = (0, 0)
    /// With the closing quote, or 0 for no key.
    var length = 0
    /// The index of the key that this one spells: its own, unless it is an alias.
    var target = -1

    init() {}

    /// A key that is too long, or that needs escapes, is left to the general path.
    init(_ name: String, target: Int) {
      let needsEscapes = name.utf8.contains {
        $0 < 0x20 || $0 == .ascii("\"") || $0 == .ascii("\\")
      }
      guard name.utf8.count <= JSONKeys.longestPattern, !needsEscapes else { return }
      (self.target, length, words) = (target, name.utf8.count + 1, (0, 0))
      for (index, byte) in (name + "\"").utf8.enumerated() {
        if index < 8 {
          words.low |= UInt64(byte) << (8 * index)
          masks.low |= 0xFF << (8 * index)
        } else {
          words.high |= UInt64(byte) << (8 * index - 64)
          masks.high |= 0xFF << (8 * index - 64)
        }
      }
    }

    @inline(__always)
    func matches(_ input: Words) -> Bool {
      input.low & masks.low == words.low && input.high & masks.high == words.high
    }
  }

  static var longestPattern: Int { 15 }

  package let names: [String]
  private let list: NameList
  /// In the order of `names`.
  private let patterns: [Pattern]
  /// A hash table that is at most half full. It hashes the bytes that the shortest pattern covers,
  /// as those are known to belong to a key before its end is found.
  private let slots: [Pattern]
  private let hashed: Words

  /// - Parameter aliases: Other spellings, each with the index of the key that it stands for.
  public init(_ names: [String], aliases: [(String, Int)] = []) {
    let all = names.enumerated().map { ($0.element, $0.offset) } + aliases
    self.names = all.map { $0.0 }
    list = all.reduce(into: NameList()) { $0.append($1.0, for: $1.1) }
    patterns = all.map(Pattern.init)
    let short = patterns.filter { $0.length > 0 }
    hashed = short.min { $0.length < $1.length }?.masks ?? (0, 0)
    var size = 1
    while size < 2 * short.count { size *= 2 }
    var slots = [Pattern](repeating: Pattern(), count: size)
    for pattern in short {
      var slot = Self.hash(pattern.words, hashed) & (size - 1)
      while slots[slot].length > 0 { slot = (slot + 1) & (size - 1) }
      slots[slot] = pattern
    }
    self.slots = slots
  }

  /// The key at an index, for error paths.
  public subscript(index: Int) -> String { names[index] }

  /// Finds the short key that starts with these words, trying the one at `expected` first.
  @inline(__always)
  func match(_ input: Words, trying expected: Int) -> (target: Int, length: Int)? {
    // A few keys are tried in turn, which unlike a hash leaves the processor nothing to wait for.
    guard patterns.count > 4 else {
      for pattern in patterns where pattern.matches(input) {
        return (pattern.target, pattern.length)
      }
      return nil
    }
    if UInt(bitPattern: expected) < UInt(bitPattern: patterns.count),
      patterns[expected].matches(input)
    {
      return (patterns[expected].target, patterns[expected].length)
    }
    var slot = Self.hash(input, hashed)
    while true {
      let pattern = slots[slot & (slots.count &- 1)]
      if pattern.matches(input) { return (pattern.target, pattern.length) }
      if pattern.length == 0 { return nil }
      slot &+= 1
    }
  }

  /// Finds a key that `match` did not.
  func index(ofUnmatched key: JSONString) -> Int? {
    guard key.hasEscapes || key.spelling.count > Self.longestPattern else { return nil }
    return key.withUTF8 { list.target(of: $0) }
  }

  @inline(__always)
  private static func hash(_ words: Words, _ masks: Words) -> Int {
    let mixed = (words.low & masks.low) &+ (words.high & masks.high) &* 5
    return Int(truncatingIfNeeded: (mixed &* 0x9E37_79B9_7F4A_7C15).byteSwapped)
  }
}
