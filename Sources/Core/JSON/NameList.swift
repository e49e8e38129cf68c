/// Names that each stand for an index. They lie end to end in one array, so a search retains nothing.
struct NameList: Sendable {
  private var text: [UInt8] = []
  /// `ends` is the first eight bytes and the last, which settle most comparisons.
  private var entries: [(ends: (UInt64, UInt64), start: Int, count: Int, target: Int)] = []

  mutating func append(_ name: String, for target: Int) {
    entries.append((name.utf8.withRawBytes(Self.ends), text.count, name.utf8.count, target))
    text += name.utf8
  }

  /// The index that the first equal name stands for.
  @inline(__always)
  func target(of name: UnsafeRawBufferPointer, ignoringCase: Bool = false) -> Int? {
    guard name.count <= 16, !ignoringCase else { return search(name, ignoringCase: ignoringCase) }
    let ends = Self.ends(of: name)
    for entry in entries where entry.ends == ends && entry.count == name.count {
      return entry.target
    }
    return nil
  }

  @inline(never)
  private func search(_ name: UnsafeRawBufferPointer, ignoringCase: Bool) -> Int? {
    entries.first { entry in
      guard entry.count == name.count else { return false }
      let own = text[entry.start..<entry.start + entry.count]
      return ignoringCase ? name.equalsIgnoringCase(own) : name.elementsEqual(own)
    }?.target
  }

  @inline(__always)
  private static func ends(of name: UnsafeRawBufferPointer) -> (UInt64, UInt64) {
    let input = ByteWindow(name)
    return (input.paddedWord(at: 0), input.peekWord(at: name.count &- 8) ?? 0)
  }
}
