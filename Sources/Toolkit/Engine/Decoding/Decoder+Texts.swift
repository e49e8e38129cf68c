import WirejigCompiler
import WirejigCore

/// JSON, forms and envelopes as whole texts. The last two are read by way of JSON, so what is noted
/// must be moved back to where it stands.
extension Decoder {
  /// Reads a whole message.
  mutating func message(_ type: JSONType, _ syntax: TextSyntax, in bytes: UnsafeRawBufferPointer)
    throws(DecodeError) -> JSONValue
  {
    recovers = true
    let before = enter(bytes, syntax, at: 0)
    defer { leave(bytes, syntax, at: 0, since: before) }
    let value = try syntax.read(bytes, keepsValues: detail != .problems) {
      input throws(DecodeError) in try read(type, from: &input)
    }
    weighSyntax(of: bytes, syntax)
    return value
  }

  /// Reads a text that fills a binary field.
  mutating func embedded(_ type: JSONType, _ syntax: TextSyntax, from input: inout ByteReader)
    throws(DecodeError) -> JSONValue
  {
    let start = input.offset
    let bytes = input.bytes(from: start, to: start + input.remaining)
    var (quiet, ahead) = (Decoder(detail: .sketch), input)
    let before = enter(bytes, syntax, at: start)
    defer { leave(bytes, syntax, at: start, since: before) }
    let value = try syntax.read(from: &input) { input throws(DecodeError) in
      try read(type, from: &input)
    }
    weighSyntax(of: bytes, syntax)
    // Printing makes no value, but the conditions of the struct around it may ask for one.
    quiet.inspection = inspection
    return printer == nil ? value : try quiet.embedded(type, syntax, from: &ahead)
  }

  private mutating func enter(_ bytes: UnsafeRawBufferPointer, _ syntax: TextSyntax, at start: Int)
    -> Checkpoint
  {
    survey?.text = TextPlaces(bytes, syntax, at: start)
    return checkpoint
  }

  private mutating func leave(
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
    trace?.evidence.add(Double(min(32, 6 * text.count)))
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

  /// A transcript knows only where each entry starts, so any part of one stands for its value.
  func source(of bytes: Range<Int>) -> Range<Int> {
    let first = source(of: bytes.lowerBound)
    guard let entry = entries.lastOfSorted(where: { start + $0.start <= first }),
      start + entry.start == first
    else { return first..<max(first, source(of: bytes.upperBound)) }
    return start + entry.value.lowerBound..<start + entry.value.upperBound
  }
}
