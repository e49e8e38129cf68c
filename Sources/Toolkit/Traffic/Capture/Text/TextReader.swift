import WirejigCore

/// Reads pasted text and logs a line at a time, each by its shape.
final class TextReader {
  private let sink: EventSink
  private let output: TextOutput
  private let log: LogReader
  private var btmon = BtmonLog()
  private var packetLogger = PacketLoggerLog()
  private var table = Table()
  private var open: (block: any TextBlock, prefix: Text)?
  /// The first line of no known shape, which is not counted until another turns up.
  private var stray: (number: Int, text: Text)?

  private var summary: BtsnoozText?
  private var isBugReport = false

  init(sink: EventSink) {
    self.sink = sink
    output = TextOutput(sink: sink)
    log = LogReader(output)
  }

  func read(_ input: InputBuffer) {
    let isVerbatim = sink.options.input == .lines || sink.options.expects == .text
    LineReader(input).read { raw, number in
      guard !isPartOfBugReport(raw) else { return }
      guard !KeyLog.holdsSecret(raw) else { return sink.passOver("key log line") }
      let line = isVerbatim ? raw : raw.withPlainSpaces.afterPrompt
      if let (block, prefix) = open {
        let step = block.take(line.dropping(prefixLike: prefix))
        if step == .wantsMore { return }
        open = nil
        block.finish()
        if step == .wasLast { return }
      }
      output.begin(line, at: number)
      if line.trimmed.isEmpty || line.isComment { return sink.passOver("blank or comment line") }
      if sink.options.input == .auto && line.isCommand { return output.passOver(line: number) }
      guard !start(line) else { return }
      // A silence or a message does not reach across connections.
      if line.has("isconnected") || line.has("DISCONNECTED") {
        sink.end(connection: 0, at: output.place)
      }
      if stray == nil { stray = (number, line.trimmed) } else { output.passOver(line: number) }
    }
    if sink.isReading && sink.damage == nil { open?.block.finish() }
    log.finish()
    output.bluetooth.finish()
    sink.reachEnd(at: InputPlace(number: sink.summary.records + 1, unit: .line))
    if let stray { settle(stray.text, at: stray.number) }
    output.reportPassedOver()
    guard isBugReport || summary != nil, sink.isReading else { return }
    guard let summary else {
      return sink.fail(
        "this Android report has no btsnooz summary; give the zip file that it came in")
    }
    (sink.summary.format, sink.summary.records) = (.bugReport, 0)
    summary.read()
  }

  private func isPartOfBugReport(_ line: Text) -> Bool {
    if let summary, summary.isOpen {
      summary.take(line)
      return true
    }
    guard sink.options.input == .auto else { return false }
    if let opened = BtsnoozText(openedBy: line, sink: sink) {
      if summary != nil { sink.passOver("earlier btsnooz summary") }
      summary = opened
      return true
    }
    isBugReport = isBugReport || sink.summary.records < 8 && BtsnoozText.startsReport(line)
    if isBugReport { sink.passOver("other line") }
    return isBugReport
  }

  private func settle(_ stray: Text, at number: Int) {
    let isAlone = output.passedOver.count == 0 && !output.hasEmitted
    guard isAlone, sink.options.expects == .json, sink.options.input == .auto else {
      return output.passOver(line: number)
    }
    // The user says that this is the message, so it is for the decoder to find fault with.
    output.line = number
    output.emit(json: stray)
  }

  /// False if the line has no known shape.
  private func start(_ line: Text) -> Bool {
    let text = line.trimmed
    let match: Match? =
      switch sink.options.input {
      case .lines, .raw: output.emit(.bytes(Array(line)))
      case .json: .block(JSONBlock(output), startingWith: line)
      case .hex, .decimal: table.read(line, log) ?? log.read(line)
      case .base64: PastedBase64.bytes(text).map { output.emit(.bytes($0)) }
      case .hexBlock, .base64Block: .block(JoinedLines(output), startingWith: text)
      case .topicText, .topicHex: TopicLine(text, output)?.read()
      case .auto: guess(line, text)
      }
    if case .block(let opened, let first, let prefix) = match {
      switch opened.take(first) {
      case .wantsMore: open = (opened, prefix)
      case .wasLast: opened.finish()
      case .notMine: return false
      }
    }
    return match != nil
  }

  private func guess(_ line: Text, _ text: Text) -> Match? {
    let expects = sink.options.expects
    if expects != .text && JSONBlock.isStart(text) {
      return .block(JSONBlock(output, search: log.search), startingWith: line)
    }
    // These tools print a packet over several lines, which mean nothing alone.
    if let match = packetLogger.read(line, output) ?? btmon.read(line, log) { return match }
    if let packet = HCIDump(text, output) {
      return .block(packet, startingWith: [])
    }
    if let match = table.read(line, log) ?? TopicLine(text, after: log.heading, output)?.read() {
      return match
    }
    if let match = source(text) ?? log.read(line) { return match }
    if expects == .text { return output.emit(.bytes(Array(line))) }
    guard expects == .json, text.isJSON else { return nil }
    output.emit(json: text)
    return .done
  }

  /// What source code holds, which may go on over several lines.
  private func source(_ line: Text) -> Match? {
    var text = line
    while ["Optional(", "bytearray(", "bytes(", "Data("].contains(where: { text.take($0) }) {}
    if text.has(" bytes"),
      let count = text.dropping(suffix: ")").dropping(suffix: " bytes").number()
    {
      let hint = "print them with data.map { String(format: \"%02x\", $0) }.joined()"
      return output.emit(
        .shortened("\(Wording.count(count, "byte")) counted but none shown; \(hint)"))
    }
    if EscapedBlock.isStart(text) { return .block(EscapedBlock(output), startingWith: text) }
    // The line that xxd -i puts after its array.
    if text.begins("unsigned int ") && text.has("_len = ") { return output.passOverDetail() }
    return ListBlock.start(in: text).map {
      .block(ListBlock(output, count: ListBlock.declaredCount(in: text)), startingWith: $0)
    }
  }
}
