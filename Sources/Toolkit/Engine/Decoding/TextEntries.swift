import WirejigCore

/// Where the pairs of a form, or the lines of an envelope, lie. It accepts any bytes.
package struct TextEntries {
  package struct Entry {
    package let start: Int
    /// Nil for a first line, and for an entry that is malformed. All of it is then the value.
    package let key: Range<Int>?
    package let value: Range<Int>
  }

  package private(set) var entries: [Entry] = []
  /// The part that is JSON.
  package private(set) var json: Range<Int>

  package init(_ text: Slice<UnsafeRawBufferPointer>, _ syntax: TextSyntax) {
    json = text.endIndex..<text.endIndex
    switch syntax.kind {
    case .json: json = text.indices
    case .word: entries = [Entry(start: text.startIndex, key: nil, value: text.indices)]
    case .cbor, .protobuf: break
    case .form:
      entries = text.split(separator: .ascii("&"), maxSplits: Transcript.mostEntries).map { pair in
        guard let equals = pair.firstIndex(of: .ascii("=")) else {
          return Entry(start: pair.startIndex, key: nil, value: pair.indices)
        }
        return Entry(
          start: pair.startIndex, key: pair.startIndex..<equals, value: equals + 1..<pair.endIndex)
      }
    case .envelope:
      let lines = text.split(
        separator: .ascii("\n"), maxSplits: Transcript.mostEntries + 1,
        omittingEmptySubsequences: false)
      for whole in lines {
        let line = whole.dropLast(whole.last == .ascii("\r") ? 1 : 0)
        guard !line.isEmpty || entries.isEmpty else {
          json = min(whole.endIndex + 1, text.endIndex)..<text.endIndex
          break
        }
        let name = line.prefix(while: EnvelopeSyntax.isNameCharacter)
        let rest = line[name.endIndex...]
        let isHeader = !entries.isEmpty && rest.first == .ascii(":")
        entries.append(
          Entry(
            start: line.startIndex, key: isHeader ? name.indices : nil,
            value: isHeader ? rest.dropFirst().drop(while: \.isJSONSpace).indices : line.indices))
      }
    }
  }
}
