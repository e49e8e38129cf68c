/// Names that each stand for an index. They lie end to end in one array, so a search retains nothing.
struct NameList: Sendable {
  private var text: [UInt8] = []
  /// `head` is the first eight bytes, which settle most comparisons.
  private var entries: [(head: UInt64, start: Int, count: Int, target: Int)] = []

  mutating func append(_ name: String, for target: Int) {
    let head = name.utf8.withRawBytes { ByteReader($0).paddedWord(at: 0) }
    entries.append((head, text.count, name.utf8.count, target))
    text += name.utf8
  }

  /// The index that the first equal name stands for.
  func target(of name: UnsafeRawBufferPointer, ignoringCase: Bool = false) -> Int? {
    let head = ByteReader(name).paddedWord(at: 0)
    for entry in entries where entry.count == name.count && (entry.head == head || ignoringCase) {
      let isEqual =
        ignoringCase
        ? name.equalsIgnoringCase(text[entry.start..<entry.start + entry.count])
        : name.indices.dropFirst(8).allSatisfy { name[$0] == text[entry.start &+ $0] }
      if isEqual { return entry.target }
    }
    return nil
  }
}
