/// Rows with no offsets that start as wide as tools wrap at, so that they may be one message.
final class WrappedRows: TextBlock {
  private static let mostRows = 4096
  /// Milliseconds. A row takes about 6 on a serial line.
  private static let longestPause = 50

  private let output: TextOutput
  private let deliver: ([UInt8]) -> Void
  private let label: Label
  private let isBase64: Bool
  private var rows: [(line: Int, bytes: [UInt8])]
  private var lineCount = 0
  /// A text column, a stated length or an indent shows that the rows belong together.
  private var isOne: Bool
  /// A `*` stands for some repeats of a row.
  private var isAbridged = false
  private let count: Int?
  private let start: Int?
  private var time: Int?

  init?(
    _ first: ValueFinder.Find, _ bytes: [UInt8], count: Int?, _ output: TextOutput,
    deliver: @escaping ([UInt8]) -> Void
  ) {
    let text = first.text.trimmed
    let hasColumn = if case .row = first.kind { true } else { false }
    isBase64 = [48, 57].contains(bytes.count) && text.count * 3 == bytes.count * 4
    let isSpaced =
      text.dropFirst(2).begins(" ")
      && (bytes.count == 16 || hasColumn && bytes.count == 8 && text.count < 37)
    // Programs print whole messages without spaces too, so these must be none to be rows.
    // Only the 30 bytes of `xxd -p` are too odd a length for that.
    let isDense = isBase64 || [16, 30, 32].contains(bytes.count) && text.count == 2 * bytes.count
    guard output.options.input == .auto || hasColumn,
      isSpaced
        || isDense && first.label.words.isEmpty && output.options.expects != .anything
          && (bytes.count == 30 || !output.sink.accepts(bytes))
    else { return nil }
    (self.output, self.deliver, self.count, label) = (output, deliver, count, first.label)
    (rows, isOne) = ([(output.line, bytes)], hasColumn && label.words.isEmpty || count != nil)
    (start, time) = (label.milliseconds, label.milliseconds)
  }

  func take(_ line: Text) -> BlockStep {
    lineCount += 1
    guard !line.trimmed.isEmpty else {
      return lineCount == 1 || isOne || start != nil ? .wantsMore : .notMine
    }
    let text = line.dropping(prefixLike: label.text).trimmed
    isAbridged = isAbridged || text == [.ascii("*")]
    guard text != [.ascii("*")] else { return .wantsMore }
    let prefix = Label(line[..<max(line.startIndex, text.startIndex)])
    let isIndented = prefix.words.isEmpty && !label.words.isEmpty && line.first?.isBlank == true
    let isSoon =
      start == nil
      ? prefix.words == label.words
      : (0...Self.longestPause).contains((prefix.milliseconds ?? -1) - (time ?? 0))
    guard isIndented || isSoon && prefix.wording == label.wording, rows.count < Self.mostRows,
      let bytes = row(text),
      bytes.count <= rows[0].bytes.count,
      output.allows(size: (rows.count + 1) * rows[0].bytes.count)
    else { return .notMine }
    // A live stream of whole messages must not wait for its end.
    if !isOne, !isIndented, start == nil, rows.count == 1, output.sink.accepts(rows[0].bytes),
      !output.sink.accepts(rows[0].bytes + bytes)
    {
      return .notMine
    }
    (isOne, time) = (isOne || isIndented, prefix.milliseconds ?? time)
    rows.append((rows[0].line + lineCount - 1, bytes))
    return bytes.count == rows[0].bytes.count && rows.count * bytes.count != count
      ? .wantsMore : .wasLast
  }

  func finish() {
    guard !isAbridged else {
      output.emit(.shortened("no offset says how often a row repeats"))
      return
    }
    let joined = rows.flatMap(\.bytes)
    // A logger prints the rows of one buffer at once, and only the last is short.
    let isBurst = start != nil && !label.introducesBytes
    if isOne || rows.count == 1 || isBurst && joined.count % rows[0].bytes.count != 0 {
      return deliver(joined)
    }
    switch (output.sink.accepts(joined), output.sink.accepts(rows[0].bytes)) {
    case (true, true) where start == nil || start != time:
      output.emit(.ambiguous("as one message or one a line; choose with --input hex-block or hex"))
    case (true, _): deliver(joined)
    case (false, false) where isBurst: deliver(joined)
    default:
      for (line, bytes) in rows {
        output.line = line
        deliver(bytes)
      }
    }
  }

  private func row(_ text: Text) -> [UInt8]? {
    if isBase64 { return PastedBase64.bytes(text) }
    if text.count < 160, let row = DumpRow.columns(text), row.hasText { return row.bytes }
    return text.allSatisfy { $0.isHexDigit || $0.isBlank } ? HexText.read(text)?.bytes : nil
  }
}
