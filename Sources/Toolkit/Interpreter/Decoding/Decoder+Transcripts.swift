import WirejigCore

/// A form or an envelope is read by way of JSON, so what is noted must be moved back to its text.
extension Decoder {
  mutating func moveToSource(
    of bytes: UnsafeRawBufferPointer, in syntax: TextSyntax, since before: Checkpoint
  ) {
    if checkpoint != before, let transcript = try? syntax.transcript(of: bytes) {
      move(since: before, transcript.source)
      if detail == .spans { widen(to: TextEntries(bytes[...], syntax), of: bytes, since: before) }
    }
    mark(.text(syntax), at: 0..<bytes.count)
  }

  /// A transcript knows only where each entry starts, and of a list only where its first does.
  private mutating func widen(
    to text: TextEntries, of bytes: UnsafeRawBufferPointer, since before: Checkpoint
  ) {
    let entries = text.entries
    var next = Dictionary(entries.indices.map { (entries[$0].start, $0) }) { first, _ in first }
    for index in result.stretches.indices.dropFirst(before.stretches) {
      let range = result.stretches[index].bytes
      guard range.isEmpty, let entry = next[range.lowerBound] else { continue }
      result.stretches[index].bytes = entries[entry].value
    }
    for index in result.spans.indices.dropFirst(before.spans) {
      let range = result.spans[index].bytes
      guard range.isEmpty, let entry = next[range.lowerBound] else { continue }
      result.spans[index].bytes = entries[entry].value
      guard result.spans[index].path.hasSuffix("]"), let key = entries[entry].key else { continue }
      next[range.lowerBound] = entries[(entry + 1)...].firstIndex {
        $0.key.map { bytes[$0].elementsEqual(bytes[key]) } ?? false
      }
    }
  }
}
