import WirejigCore

/// A topic and a payload, as from `mosquitto_sub -v` or `-F '%t %x'`.
struct TopicLine {
  private let output: TextOutput
  private let topic: Text
  private let payload: Text
  private var time: WireDate?

  init?(_ line: Text, _ output: TextOutput) {
    var rest = line
    if rest.dropFirst(10).begins("T"),
      let time = WireDate(logged: rest.before(" ").prefix(40).string)
    {
      self.time = time
      rest = rest.after(" ") ?? []
    }
    var topic = rest.before(" ")
    // A topic may hold spaces, which only the start of a JSON payload gives away.
    let beforeJSON = Self.beforeJSON(in: rest)
    let hasSpace = beforeJSON.count > topic.count && beforeJSON.count < rest.count
    if hasSpace && beforeJSON.has("/")
      && rest.dropFirst(topic.count + 1).first?.isOne(of: "{[\"") != true
    {
      topic = beforeJSON
    }
    (self.output, self.topic, payload) = (output, topic, rest.dropFirst(topic.count + 1))
    guard output.options.input == .auto else { return }
    let isTopic = topic.dropLast().contains { $0.isLetter } && topic.has("/") || payload.begins("{")
    guard isTopic, !payload.isEmpty, !topic.ends(":"), !topic.has("://"),
      !topic.contains(where: { $0.isOne(of: "#+\"") })
    else { return nil }
  }

  func read() -> Match {
    let input = output.options.input
    if topic.has(" ") { output.note("a topic with spaces was taken to end where its JSON starts") }
    if input != .topicHex && payload.begins("{") && !payload.ends("}") {
      return .block(JSONBlock(output, topic: topic.string), startingWith: payload)
    }
    var reading = Reading.bytes(payload.elementsEqual("(null)".utf8) ? [] : Array(payload))
    if input == .topicHex {
      reading = HexText.value(payload)
    } else if input != .topicText && payload.count % 2 == 0 && payload.allSatisfy(\.isHexDigit) {
      if settlesOnHex() {
        output.noteGuess("a topic and hex", otherwise: .topicText, reads: "a topic and text")
        reading = .bytes(HexText.pairs(payload))
      } else {
        output.noteGuess("a topic and text", otherwise: .topicHex, reads: "a topic and hex")
      }
    } else {
      output.hasHexPayloads = false
    }
    output.emit(reading, as: .topic(topic.string), time: time)
    return .done
  }

  /// An object may be on this line, go on over the next, or be in hex.
  private static func beforeJSON(in line: Text) -> Text {
    if line.has(" {\"") { return line.before(" {\"") }
    guard let space = line.lastIndex(of: 0x20) else { return line }
    let last = line[(space + 1)...]
    let isHex = last.begins("7b") && last.ends("7d") && last.allSatisfy(\.isHexDigit)
    return isHex || last == [.ascii("{")] ? line[..<space] : line
  }

  /// Where the topic carries JSON, `7b7d` can only be hex, and `21` goes by the lines before it.
  private func settlesOnHex() -> Bool {
    guard output.options.expects == .json || output.sink.carriesJSON(topic: topic) else {
      return true
    }
    if !payload.isJSON {
      let bytes = Text(HexText.pairs(payload))
      output.hasHexPayloads = bytes.first?.isOne(of: "{[") == true || bytes.isJSON
    }
    return output.hasHexPayloads
  }
}
