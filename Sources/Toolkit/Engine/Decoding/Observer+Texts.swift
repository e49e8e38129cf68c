import WirejigCompiler
import WirejigCore

/// JSON and the other syntaxes as whole texts. Those are read by way of JSON, so what is noted
/// must be moved back to where it stands.
extension Observer {
  /// Has `body` read a text that starts at an offset of the message.
  @inline(__always)
  func reading(
    _ bytes: UnsafeRawBufferPointer, as syntax: TextSyntax, at start: Int, _ body: () throws -> Void
  ) throws {
    guard !stopsAtWarnings, survey?.quotation == nil else { return try body() }
    if survey != nil { survey?.text = TextPlaces(bytes, syntax, at: start) }
    let before = checkpoint
    defer { leave(bytes, syntax, at: start, since: before) }
    try body()
    weighSyntax(of: bytes, syntax)
  }

  /// Has `body` read the JSON inside the string ahead. All that is noted stands at the string.
  func readingQuotation(
    at scanner: JSONScanner, value: @autoclosure () -> JSONValue, _ body: () throws -> Void
  )
    throws
  {
    var ahead = scanner
    let (start, before, recovered) = (ahead.startOfValue(), checkpoint, recovers)
    let isOutermost = survey != nil && survey?.quotation == nil
    if isOutermost {
      try? ahead.skipValue()
      survey?.quotation = Quotation(bytes: start..<ahead.offset)
    }
    var isRead = false
    recovers = false
    defer {
      recovers = recovered
      move(since: before) { _ in start }
      if isOutermost, let quotation = survey?.quotation {
        survey?.quotation = nil
        // What the spec only tolerates may be a secret under the wrong key.
        if isRead {
          note(value(), at: quotation.bytes, content: quotation.holdsUnknown ? .unknown : .typed)
        }
        if quotation.holdsSecret {
          mark(.secret, at: quotation.bytes, isNeeded: before != checkpoint)
        }
      }
    }
    try body()
    isRead = true
  }

  private func leave(
    _ bytes: UnsafeRawBufferPointer, _ syntax: TextSyntax, at start: Int, since before: Checkpoint
  ) {
    if result.errors.count > before.errors || result.warnings.count > before.warnings {
      move(since: before, (survey?.text ?? TextPlaces(bytes, syntax, at: start)).source(of:))
    }
    survey?.text = nil
    result.endOfFields = max(result.endOfFields, start + bytes.count)
    mark(.text(syntax), at: start..<start + bytes.count)
  }

  /// Nearly any text is a form, and any digits are JSON. Little else is well-formed by chance.
  private func weighSyntax(of text: UnsafeRawBufferPointer, _ syntax: TextSyntax) {
    if case .form = syntax.kind { return }
    trace?.evidence.add(Double(syntax.hasItems ? min(8, text.count) : min(32, 6 * text.count)))
  }
}

/// The way from offsets in the JSON that is being read to those in the message.
final class TextPlaces {
  private let start: Int
  private let transcript: Transcript?
  private let entries: [TextEntries.Entry]

  init(_ bytes: UnsafeRawBufferPointer, _ syntax: TextSyntax, at start: Int) {
    self.start = start
    transcript = try? syntax.transcript(of: bytes).map(\.withoutJSON)
    entries = transcript == nil ? [] : TextEntries(bytes[...], syntax).entries
  }

  func source(of offset: Int) -> Int { start + (transcript?.source(of: offset) ?? offset) }

  /// A transcript of text knows only where each entry starts, so any part of one stands for its value.
  func source(of bytes: Range<Int>) -> Range<Int> {
    if let item = transcript?.item(at: bytes.lowerBound) {
      return start + item.lowerBound..<start + item.upperBound
    }
    let first = source(of: bytes.lowerBound)
    guard let entry = entries.lastOfSorted(where: { start + $0.start <= first }),
      start + entry.start == first
    else { return first..<max(first, source(of: bytes.upperBound)) }
    return start + entry.value.lowerBound..<start + entry.value.upperBound
  }
}
