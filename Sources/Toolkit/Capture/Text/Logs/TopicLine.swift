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
    let beforeJSON = rest.before(" {\"")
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
    let isText = input == .topicText || output.options.expects == .json && !payload.begins("7b")
    if input != .topicHex && payload.begins("{") && !payload.ends("}") {
      return .block(JSONBlock(output, topic: topic.string), startingWith: payload)
    }
    var reading = Reading.bytes(payload.elementsEqual("(null)".utf8) ? [] : Array(payload))
    if input == .topicHex {
      reading = HexText.value(payload)
    } else if !isText && payload.count % 2 == 0 && payload.allSatisfy(\.isHexDigit) {
      output.noteGuess("a topic and hex", otherwise: .topicText, reads: "a topic and text")
      reading = .bytes(HexText.pairs(payload))
    }
    output.emit(reading, as: .topic(topic.string), time: time)
    return .done
  }
}
