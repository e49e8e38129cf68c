import WirejigCore

/// Recognizes the ways in which people write down the bytes of a message.
final class PastedValues {
  private static let valueLabels = [
    "value", "data", "payload", "bytes", "hex", "packet", "rx", "tx", "received", "sent",
  ]

  private let output: TextOutput
  /// The line after one that is as wide as tools wrap at.
  private var mayContinueAt: Int?

  init(_ output: TextOutput) { self.output = output }

  func dump(_ line: Text) -> Match? {
    if mayContinueAt == output.line && line.trimmed == [.ascii("*")] {
      return emit(.shortened("no offset says how often the row above repeats"))
    }
    return DumpRow(line)?.canOpenDump == true ? .block(DumpBlock(output), startingWith: line) : nil
  }

  /// What programs print and source code holds. These mark their own ends.
  func literal(_ line: Text) -> Match? {
    var text = line
    while ["Optional(", "bytearray(", "bytes(", "Data("].contains(where: { text.take($0) }) {}
    if let count = text.dropping(suffix: ")").dropping(suffix: " bytes").number(),
      text.has(" bytes")
    {
      let hint = "print them with data.map { String(format: \"%02x\", $0) }.joined()"
      return emit(.shortened("\(Wording.count(count, "byte")) counted but none shown; \(hint)"))
    }
    if let reading = DataDescription.read(text) { return emit(reading) }
    if EscapedBlock.isStart(text) { return .block(EscapedBlock(output), startingWith: text) }
    // The line that xxd -i puts after its array.
    if text.begins("unsigned int ") && text.has("_len = ") { return .done }
    return ListBlock.start(in: text).map {
      .block(ListBlock(output, count: ListBlock.declaredCount(in: text)), startingWith: $0)
    }
  }

  /// Hex after a log's time, whose own digits would pass for more of it.
  func timed(_ line: Text) -> Match? {
    guard output.options.expects != .json, let rest = line.afterTimeOfDay,
      case .bytes = HexText.read(rest)
    else { return nil }
    if case .bytes = HexText.read(line) {
      output.noteGuess("a time and hex", otherwise: .hex, reads: "all hex")
    }
    return bareHex(rest)
  }

  /// A description of bytes at the end of a sentence: `app[12:34] got <1648>`.
  func described(_ line: Text) -> Match? {
    let isTopic = line.before(" ").has("/") && line.first?.isDigit != true
    guard !isTopic, !line.has("\"") else { return nil }
    if line.has("{length = ") {
      return DataDescription.read(line.dropFirst(line.before("{length = ").count)).map(emit)
    }
    // Only a log's prefix tells this from a title such as `Sensor <2024>`.
    guard line.before("<").has(":"), let rest = line.after(" <") ?? line.after("(<"), rest.has(">"),
      rest.before(">").contains(where: \.isDigit),
      rest.before(">").allSatisfy({ $0.isHexDigit || $0.isBlank }),
      case .bytes(let bytes) = DataDescription.read(line.suffix(rest.count + 1))
    else { return nil }
    return emit(.bytes(bytes))
  }

  func bareHex(_ line: Text) -> Match? {
    var text = line.before(" #").before(" //").trimmed
    if text.count > 2, text.first == text.last, text.first?.isOne(of: "\"'`") == true {
      text = text.dropFirst().dropLast()
    }
    guard let reading = HexText.read(text) else { return nil }
    if case .bytes(let bytes) = reading {
      guard suits(bytes), !isTitle(text) else { return nil }
      if text.count % 4 == 0 && text.count == 2 * bytes.count {
        output.noteGuess("hex", otherwise: .base64, reads: "base64")
      }
      noteWrapping(isFullWidth: [16, 30, 32].contains(bytes.count), joinedBy: .hexBlock)
    } else if output.options.expects == .json
      || output.options.input == .auto && PastedBase64.isLikely(text) && text.count > 8
    {
      return nil
    }
    return emit(reading)
  }

  /// The last resort, so that a mistyped message counts as incomplete and not as a title.
  func spoiledHex(_ text: Text) -> Match? {
    output.options.expects == .json ? nil : HexText.fault(in: text).map(emit)
  }

  func base64(_ text: Text) -> Match? {
    guard output.options.input == .base64 || PastedBase64.isLikely(text),
      let bytes = PastedBase64.bytes(text),
      suits(bytes)
    else { return nil }
    output.noteGuess("base64", otherwise: .lines, reads: "text")
    noteWrapping(isFullWidth: [48, 57].contains(bytes.count), joinedBy: .base64Block)
    return emit(.bytes(bytes))
  }

  /// A value after a label or a log's prefix: `12:00:01 app: received data = <1648>`.
  func labelled(_ line: Text) -> Match? {
    var rest = line
    for _ in 0..<4 {
      let label = [rest.before(": "), rest.before(" = ")].min { $0.count < $1.count } ?? rest
      // A colon within a topic's JSON payload ends no label.
      guard label.count < rest.count, !label.has("{"), !label.has("\"") else { return nil }
      rest = rest.dropFirst(label.count + 2).trimmed
      if rest.begins("{\"") || rest == [.ascii("{")] || rest.begins("[") && JSONBlock.isStart(rest)
      {
        return .block(JSONBlock(output), startingWith: rest)
      }
      if !rest.ends(" bytes"), let match = literal(rest) { return match }
      let name = label.suffix(16).string.lowercased()
      if Self.valueLabels.contains(where: name.hasSuffix), let match = bareHex(rest) {
        return match
      }
    }
    return nil
  }

  /// Where JSON is expected, a word that happens to be hex or base64 is not a message.
  private func suits(_ bytes: [UInt8]) -> Bool {
    output.options.expects != .json || output.options.input != .auto
      || bytes.first { !$0.isJSONSpace }?.isOne(of: "{[") == true
  }

  /// `Feed` and `Decade` are hex, but no tool mixes its cases so.
  private func isTitle(_ text: Text) -> Bool {
    output.options.input == .auto && text.count >= 4 && text.allSatisfy(\.isLetter)
      && text.first?.isOne(of: "ABCDEF") == true && text.dropFirst().allSatisfy { $0 > 0x60 }
  }

  private func noteWrapping(isFullWidth: Bool, joinedBy input: CaptureOptions.Input) {
    if mayContinueAt == output.line {
      output.noteGuess("one message a line", otherwise: input, reads: "one message")
    }
    mayContinueAt = isFullWidth ? output.line + 1 : nil
  }

  private func emit(_ reading: Reading) -> Match {
    output.emit(reading)
    return .done
  }
}
