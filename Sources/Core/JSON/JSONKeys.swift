/// The keys that a JSON struct declares, laid out so that most are matched in two comparisons.
public final class JSONKeys: Sendable, ExpressibleByArrayLiteral {
  /// The first 16 bytes of a key and its closing quote, as two words and the bits that count.
  @usableFromInline
  struct Pattern: Sendable {
    @usableFromInline var words: (UInt64, UInt64) = (0, 0)
    @usableFromInline var masks: (UInt64, UInt64) = (0, 0)
    @usableFromInline var length: Int
    /// The index of the key that this one spells: its own, unless it is an alias.
    @usableFromInline var target: Int

    init(_ name: String, target: Int) {
      self.target = target
      length = name.utf8.count + 1
      let needsEscapes = name.utf8.contains {
        $0 < 0x20 || $0 == .ascii("\"") || $0 == .ascii("\\")
      }
      // A word outside its mask never matches, which leaves such a key to the general path.
      guard length <= 16, !needsEscapes else {
        words.0 = 1
        return
      }
      for (index, byte) in (name + "\"").utf8.enumerated() {
        if index < 8 {
          words.0 |= UInt64(byte) << (8 * index)
          masks.0 |= 0xFF << (8 * index)
        } else {
          words.1 |= UInt64(byte) << (8 * index - 64)
          masks.1 |= 0xFF << (8 * index - 64)
        }
      }
    }
  }

  @usableFromInline let patterns: [Pattern]
  package let names: [String]

  /// - Parameter aliases: Other spellings, each with the index of the key that it stands for.
  public init(_ names: [String], aliases: [(String, Int)] = []) {
    let all = names.enumerated().map { ($0.element, $0.offset) } + aliases
    self.names = all.map { $0.0 }
    patterns = all.map(Pattern.init)
  }

  public convenience init(arrayLiteral names: String...) { self.init(names) }

  @usableFromInline
  func index(of key: JSONString) -> Int? {
    key.withUTF8 { utf8 in
      for index in patterns.indices where patterns[index].length == utf8.count + 1 {
        if names[index].utf8.elementsEqual(utf8) { return patterns[index].target }
      }
      return nil
    }
  }

  /// The key at an index, for error paths.
  public subscript(index: Int) -> String { names[index] }
}
