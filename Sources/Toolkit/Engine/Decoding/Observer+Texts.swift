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
    guard !stopsAtWarnings else { return try body() }
    guard survey?.quotation == nil else {
      return try readingInQuotation(through: TextPlaces(bytes, syntax, at: start).source(of:), body)
    }
    if survey != nil { survey?.text = TextPlaces(bytes, syntax, at: start) }
    let before = checkpoint
    defer { leave(bytes, syntax, at: start, since: before) }
    try body()
    weighSyntax(of: bytes, syntax)
  }

  /// Has `body` read the JSON or the message inside the string ahead. All problems stand at the string.
  /// - Parameter spelling: That of the message's bytes; nil for JSON.
  func readingQuotation(
    at scanner: JSONScanner, of spelling: BytesSpelling? = nil, value: @autoclosure () -> JSONValue,
    _ body: () throws -> Void
  ) throws {
    var ahead = scanner
    let (start, before, recovered, outer) = (ahead.startOfValue(), checkpoint, recovers, survey)
    if let outer {
      try? ahead.skipValue()
      let bytes = start..<ahead.offset
      let place = outer.quotation.map { $0.locate?(bytes) } ?? outer.place(of: bytes)
      survey?.quotation = outer.quotation ?? Quotation(bytes: bytes)
      survey?.quotation?.locate = place.flatMap {
        spelling?.places(in: ahead.text(from: start), at: $0, isItem: scanner.isInItems)
      }
    }
    var isRead = false
    recovers = false
    defer {
      recovers = recovered
      move(since: before) { _ in start }
      if let outer {
        leaveQuotation(
          start..<ahead.offset, within: outer.quotation, since: before,
          value: isRead ? value() : nil, hasParts: spelling != nil)
      }
    }
    try body()
    isRead = true
  }

  /// Has `body` read a text or a coding inside a string's bytes.
  /// - Parameter source: Turns its offsets into those of the reader at hand.
  func readingInQuotation(
    through source: @escaping (Range<Int>) -> Range<Int>, _ body: () throws -> Void
  ) throws {
    let outer = survey?.quotation?.locate
    survey?.quotation?.locate = outer.map { locate in { locate(source($0)) } }
    defer { survey?.quotation?.locate = outer }
    try body()
  }

  /// - Parameter value: Nil if it could not be read.
  private func leaveQuotation(
    _ bytes: Range<Int>, within outer: Quotation?, since before: Checkpoint, value: JSONValue?,
    hasParts: Bool
  ) {
    guard let quotation = survey?.quotation else { return }
    if let outer { survey?.quotation?.locate = outer.locate } else { survey?.quotation = nil }
    // What the spec only tolerates may be a secret under the wrong key.
    let content: FieldSpan.Content = quotation.holdsUnknown ? .unknown : .typed
    if let value, !hasParts {
      note(value, at: bytes, content: content)
    } else if value != nil || hasParts && content == .unknown, outer == nil, printer == nil,
      let survey
    {
      var span = FieldSpan(path: "", bytes: survey.place(of: bytes))
      (span.content, span.isSecret) = (content, isInSecret)
      survey.watcher?.meet(span, isInText: true)
    }
    if quotation.holdsSecret, outer == nil {
      mark(.secret, at: bytes, isNeeded: before != checkpoint)
    }
  }

  private func leave(
    _ bytes: UnsafeRawBufferPointer, _ syntax: TextSyntax, at start: Int, since before: Checkpoint
  ) {
    if result.errors.count > before.errors || result.warnings.count > before.warnings {
      move(since: before, (survey?.text ?? TextPlaces(bytes, syntax, at: start)).source(of:))
    }
    survey?.text = nil
    let end = start + bytes.count
    result.endOfFields = max(result.endOfFields, survey?.place(of: start..<end).upperBound ?? end)
    mark(.text(syntax), at: start..<start + bytes.count)
  }

  /// Nearly any text is a form, and any digits are JSON. Little else is well-formed by chance.
  private func weighSyntax(of text: UnsafeRawBufferPointer, _ syntax: TextSyntax) {
    if case .form = syntax.kind { return }
    if case .word = syntax.kind { return }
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

extension BytesSpelling {
  /// The way from the bytes that a JSON value holds to their digits, or to themselves, in the message.
  /// Escapes and chunks shift these a little.
  /// - Parameter whole: Where the value stands.
  fileprivate func places(
    in json: Slice<UnsafeRawBufferPointer>, at whole: Range<Int>, isItem: Bool
  ) -> (Range<Int>) -> Range<Int> {
    let digits = json.reversed().drop { $0 != .ascii("\"") }.dropFirst().prefix {
      $0 != .ascii("\"")
    }.count
    // How many thirds of a byte on the wire each byte takes.
    let thirds = self == .byteString ? 3 : self == .base64 ? 4 : 6
    let start =
      isItem ? whole.upperBound - (self == .byteString ? digits / 2 : digits) : whole.lowerBound + 1
    return {
      (start + $0.lowerBound * thirds / 3..<start + ($0.upperBound * thirds + 2) / 3).clamped(
        to: whole)
    }
  }
}
