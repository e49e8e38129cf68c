import WirejigCompiler
import WirejigCore

/// Is shown every span and stretch of a message as it is read, when its path is not yet known.
package protocol DecodingWatcher: AnyObject {
  func meet(_ span: FieldSpan, isInText: Bool)
  func meet(_ stretch: Stretch)
}

/// Notes where the fields lie, and hands their values to any printer.
extension Decoder {
  struct Survey {
    let mostSpans: Int
    var focus = 0..<0
    var watcher: (any DecodingWatcher)?
    /// The text being read.
    var text: TextPlaces?
    /// The string being read whose content is JSON. It is one span, whatever it holds.
    var quotation: Quotation?

    /// Turns offsets of the reader at hand into those of the message.
    func place(of bytes: Range<Int>) -> Range<Int> {
      let bytes = quotation?.bytes ?? bytes
      return text?.source(of: bytes) ?? bytes
    }
  }

  struct Quotation {
    let bytes: Range<Int>
    var holdsSecret = false
    var holdsUnknown = false
  }

  /// Notes a value that has no parts, and prints it.
  @inline(__always)
  mutating func leaf(
    _ value: JSONValue, at bytes: Range<Int>, bits: (range: Range<Int>, word: UInt64)? = nil
  ) {
    guard let survey else { return }
    // A neighbour in the same byte may be the secret one.
    printer?.leaf(value, at: bits == nil ? survey.place(of: bytes) : 0..<0, isSecret: isInSecret)
    note(value, at: bytes, bits: bits)
  }

  /// The same for bytes.
  /// - Returns: Their value, or their count if they are too many to keep.
  mutating func leaf(
    hex content: UnsafeRawBufferPointer, at bytes: Range<Int>, as kind: FieldSpan.Content
  ) -> JSONValue {
    let isWhole = keepsWhole(upTo: content.count)
    let value = JSONValue(hex: content.prefix(isWhole ? .max : Self.longestShown))
    if let survey { printer?.hex(content, at: survey.place(of: bytes), isSecret: isInSecret) }
    note(value, at: bytes, content: kind)
    return isWhole ? value : .integer(content.count)
  }

  var isInSecret: Bool { secretDepth > 0 }

  mutating func note(
    _ value: @autoclosure () -> JSONValue, _ kind: FieldSpan.Kind = .value, at bytes: Range<Int>,
    bits: (range: Range<Int>, word: UInt64)? = nil, path: @autoclosure () -> String = "",
    content: FieldSpan.Content = .typed
  ) {
    guard let survey, printer == nil, kind != .ignored || !bytes.isEmpty else { return }
    let content = isInUnknownCase && content == .free ? .unknown : content
    guard survey.quotation == nil else {
      if content == .unknown { self.survey?.quotation?.holdsUnknown = true }
      return
    }
    var span = FieldSpan(path: "", bytes: survey.place(of: bytes))
    (span.value, span.kind, span.content, span.isSecret) = (value(), kind, content, isInSecret)
    (span.bits, span.word) = (bits?.range, bits?.word ?? 0)
    survey.watcher?.meet(span, isInText: survey.text != nil)
    result.endOfFields = max(result.endOfFields, span.bytes.upperBound)
    guard hasRoom(for: span.bytes, among: result.spans.count) else {
      result.spansLeftOut += 1
      return
    }
    if detail == .sketch, case .string(let text) = span.value, text.utf8.count > Self.longestShown {
      span.value = .string(String(text.unicodeScalars.prefix(Self.longestShown)))
    }
    span.path = path()
    result.spans.append(span)
  }

  /// - Parameter isNeeded: It encloses something that was kept.
  mutating func mark(
    _ kind: @autoclosure () -> Stretch.Kind, at bytes: Range<Int>, isNeeded: Bool = false
  ) {
    guard let survey, printer == nil else { return }
    let stretch = Stretch(kind: kind(), bytes: survey.place(of: bytes))
    guard survey.quotation == nil else {
      if case .secret = stretch.kind { self.survey?.quotation?.holdsSecret = true }
      return
    }
    survey.watcher?.meet(stretch)
    if isNeeded || hasRoom(for: stretch.bytes, among: result.stretches.count) {
      result.stretches.append(stretch)
    }
  }

  /// - Returns: What to hand to ``leaveSecret``; nil unless the notes say that it is one.
  @inline(__always)
  mutating func enterSecret(if notes: @autoclosure () -> Notes?) -> Checkpoint? {
    guard survey != nil, notes()?.isSecret == true else { return nil }
    secretDepth += 1
    return checkpoint
  }

  @inline(__always)
  mutating func leaveSecret(_ entry: Checkpoint?, from start: Int, to end: Int) {
    guard let entry else { return }
    secretDepth -= 1
    mark(.secret, at: start..<max(start, end), isNeeded: entry != checkpoint)
  }

  private func hasRoom(for bytes: Range<Int>, among count: Int) -> Bool {
    guard let survey else { return false }
    return count < survey.mostSpans * (survey.focus.contains(bytes.lowerBound) ? 2 : 1)
  }

  /// More of a value than any report shows.
  private static var longestShown: Int { 256 }
}
