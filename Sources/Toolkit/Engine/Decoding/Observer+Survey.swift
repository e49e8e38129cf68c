import WirejigCompiler
import WirejigCore

/// Is shown every span and stretch of a message as it is read, when its path is not yet known.
package protocol DecodingWatcher: AnyObject {
  func meet(_ span: FieldSpan, isInText: Bool)
  func meet(_ stretch: Stretch)
}

/// Notes where the fields lie, and hands their values to any printer.
extension Observer {
  struct Survey {
    let mostSpans: Int
    var focus = 0..<0
    var watcher: (any DecodingWatcher)?
    /// The text being read.
    var text: TextPlaces?
    /// The outermost string being read whose content is JSON or a message. To a watcher it is one
    /// span, whatever it holds.
    var quotation: Quotation?

    /// The way from the content of the coded bytes being read to the message.
    var content: ContentPlaces?

    /// Turns offsets of the reader at hand into those of the message.
    func place(of bytes: Range<Int>) -> Range<Int> {
      let bytes = quotation?.bytes ?? bytes
      let own = text?.source(of: bytes) ?? bytes
      return content?.place(of: own) ?? own
    }
  }

  struct Quotation {
    let bytes: Range<Int>
    var holdsSecret = false
    var holdsUnknown = false
    /// Turns offsets of the reader at hand into those of the message. Nil inside JSON in a string,
    /// whose parts get no spans.
    var locate: ((Range<Int>) -> Range<Int>)?
  }

  /// Notes a span, and prints it if it is a value.
  /// - Parameters:
  ///   - group: The bits of its group, if it is some of them.
  ///   - room: Of more bytes than this, only the first are shown.
  func note(_ datum: Datum, _ span: Remark.Span, at bytes: Range<Int>, group: UInt64, room: Int) {
    guard let survey else { return }
    func shown(_ content: UnsafeRawBufferPointer) -> JSONValue {
      JSONValue(hex: content.prefix(content.count <= room ? .max : Self.longestShown))
    }
    guard let printer else {
      let value =
        switch datum {
        case .bytes(let content): shown(content)
        case .data(let content): content.withUnsafeBytes(shown)
        default: datum.json(keeping: room)
        }
      return note(
        value, span.kind, at: bytes, of: (span, group), path: span.label, content: span.content)
    }
    guard span.kind == .value else { return }
    // A neighbour in the same byte may be the secret one.
    let place = span.bits == nil ? survey.place(of: bytes) : 0..<0
    switch datum {
    case .bytes(let content): printer.hex(content, at: place, isSecret: isInSecret)
    case .data(let content):
      content.withUnsafeBytes { printer.hex($0, at: place, isSecret: isInSecret) }
    case .uri(let uri): printer.dataURI(uri, at: place, isSecret: isInSecret)
    // Free JSON has been printed as it stands.
    default: if span.content != .free { printer.leaf(datum.json, at: place, isSecret: isInSecret) }
    }
  }

  /// Prints a key that comes from the message.
  func print(_ key: JSONString) {
    guard let printer, let survey else { return }
    printer.key(key.string, at: survey.place(of: key.offset..<key.offset + 1))
  }

  var isInSecret: Bool { secretDepth > 0 }

  func note(
    _ value: @autoclosure () -> JSONValue, _ kind: FieldSpan.Kind = .value, at bytes: Range<Int>,
    of remark: (span: Remark.Span, word: UInt64)? = nil, path: @autoclosure () -> String = "",
    content: FieldSpan.Content = .typed
  ) {
    guard let survey, printer == nil, kind != .ignored || !bytes.isEmpty else { return }
    let content = isInUnknownCase && content == .free ? .unknown : content
    if content == .unknown { self.survey?.quotation?.holdsUnknown = true }
    guard let place = survey.quotation.map({ $0.locate?(bytes) }) ?? survey.place(of: bytes) else {
      return
    }
    var span = FieldSpan(path: "", bytes: place)
    (span.value, span.kind, span.content, span.isSecret) = (value(), kind, content, isInSecret)
    if isInDerivedPart, kind == .value { span.kind = .derived }
    if let (own, word) = remark {
      (span.bits, span.word, span.wordSize, span.isShownInHex) = (
        own.bits, word, own.wordSize, own.isShownInHex
      )
      span.hexDigits = own.hexDigits
    }
    if survey.quotation == nil { survey.watcher?.meet(span, isInText: survey.text != nil) }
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
  func mark(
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

  /// - Returns: What to hand to ``leaveSecret``; nil unless it is one.
  @inline(__always)
  func enterSecret(if isSecret: Bool) -> Checkpoint? {
    guard survey != nil, isSecret else { return nil }
    secretDepth += 1
    return checkpoint
  }

  @inline(__always)
  func leaveSecret(_ entry: Checkpoint?, from start: Int, to end: Int) {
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
