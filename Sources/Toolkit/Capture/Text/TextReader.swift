import WirejigCore

/// Reads pasted text and logs a line at a time, each by its shape.
final class TextReader {
  private static let linesNamed = 5

  private let sink: EventSink
  private let output: TextOutput
  private let logs: BluetoothLogs
  private let values: PastedValues
  private var block: (any TextBlock)?
  private var passedOver: (count: Int, first: [Int], text: Text) = (0, [], [])

  init(sink: EventSink) {
    self.sink = sink
    output = TextOutput(sink: sink)
    logs = BluetoothLogs(output)
    values = PastedValues(output)
  }

  func read(_ input: InputBuffer) {
    LineReader(input).read { raw, number in
      let line = withPlainSpaces(raw, number: number)
      if let open = block {
        let step = open.take(line)
        if step == .wantsMore { return }
        block = nil
        open.finish()
        if step == .wasLast { return }
      }
      output.line = number
      if !line.trimmed.isEmpty && !line.isComment && !start(line) { passOver(line) }
    }
    if sink.isReading && sink.damage == nil { block?.finish() }
    sink.reachEnd(at: Place(number: sink.summary.records + 1, unit: .line))
    reportPassedOver()
  }

  /// Web pages and mail put no-break spaces in pasted text. Within quotes or a payload they stay.
  private func withPlainSpaces(_ line: Text, number: Int) -> Text {
    let (options, space) = (sink.options, "\u{A0}")
    guard line.has(space), ![.lines, .json, .topicText].contains(options.input),
      options.expects != .text
    else { return line }
    var rest = line.prefix { !$0.isOne(of: "\"'") }
    let (word, quoted) = (rest.before(" "), line.dropFirst(rest.count))
    guard rest.has(space), !word.has("/") || word.has(space) else { return line }
    var plain = Text()
    while !rest.isEmpty { plain += rest.take(space) ? [0x20] : rest.popFirst().map { [$0] } ?? [] }
    sink.note("no-break spaces were read as spaces", at: Place(number: number, unit: .line))
    return plain + quoted
  }

  /// False if the line has no known shape.
  private func start(_ line: Text) -> Bool {
    let text = line.trimmed
    let match: Match?
    switch sink.options.input {
    case .lines, .raw:
      output.emit(.bytes(Array(line)))
      return true
    case .json: match = .block(JSONBlock(output), startingWith: line)
    case .hex: match = values.dump(line) ?? values.bareHex(text) ?? values.spoiledHex(text)
    case .base64: match = values.base64(text)
    case .hexBlock, .base64Block: match = .block(JoinedLines(output), startingWith: text)
    case .topicText, .topicHex: match = TopicLine(text, output)?.read()
    case .auto: match = guess(line, text)
    }
    if case .block(let opened, let first) = match {
      switch opened.take(first) {
      case .wantsMore: block = opened
      case .wasLast: opened.finish()
      case .notMine: return false
      }
    }
    return match != nil
  }

  private func guess(_ line: Text, _ text: Text) -> Match? {
    let expects = sink.options.expects
    if expects != .text && JSONBlock.isStart(text) {
      return .block(JSONBlock(output), startingWith: line)
    }
    if let match = logs.read(line) ?? values.dump(line) ?? values.literal(text) { return match }
    guard expects != .text else {
      output.emit(.bytes(Array(line)))
      return .done
    }
    let match =
      values.timed(text) ?? values.bareHex(text) ?? values.base64(text) ?? values.labelled(text)
      ?? values.described(text) ?? TopicLine(text, output)?.read() ?? values.spoiledHex(text)
    guard match == nil, expects == .json, text.isJSON else { return match }
    output.emit(.bytes(Array(text)), as: .json)
    return .done
  }

  private func passOver(_ line: Text) {
    passedOver.count += 1
    if passedOver.first.count < Self.linesNamed { passedOver.first.append(output.line) }
    if passedOver.count == 1 { passedOver.text = line.trimmed }
  }

  private func reportPassedOver() {
    guard let first = passedOver.first.first else { return }
    output.line = first
    let isAlone = passedOver.count == 1 && sink.summary.messages + sink.summary.losses == 0
    if isAlone && sink.options.expects == .json && sink.options.input == .auto {
      // The user says that this is the message, so it is for the decoder to find fault with.
      return output.emit(.bytes(Array(passedOver.text)), as: .json)
    }
    sink.passOver("unrecognized line", count: passedOver.count)
    let more = passedOver.count - passedOver.first.count
    let numbers = passedOver.first.map(String.init) + (more > 0 ? ["\(more) more"] : [])
    output.note(
      "passed over \(passedOver.count == 1 ? "line" : "lines") \(Wording.list(numbers, "and")), "
        + "where no message was recognized: \(Wording.quote(passedOver.text.prefix(256).string))")
  }
}

/// A line's shape was recognized.
enum Match {
  case done
  case block(any TextBlock, startingWith: Text)
}

extension ArraySlice<UInt8> {
  /// `#` and `//` lines, and the fences of Markdown.
  var isComment: Bool {
    let text = drop(while: \.isBlank)
    return text.begins("#") || text.begins("//") || text.begins("```")
  }
}
