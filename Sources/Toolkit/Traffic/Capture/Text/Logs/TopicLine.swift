import WirejigCore

/// A topic and a payload: alone as from `mosquitto_sub -v`, or within a sentence of a log.
struct TopicLine {
  private static let payloadWords = ["payload", "message", "data", "msg", "value"]

  private let output: TextOutput
  private let topic: Text
  private let payload: Text
  private let time: WireDate?

  init(topic: Text, payload: Text, time: Text = [], _ output: TextOutput) {
    (self.output, self.topic, self.payload) = (output, topic, payload)
    self.time = time.dropFirst(10).begins("T") ? WireDate(logged: time.prefix(40).string) : nil
  }

  /// - Parameter heading: The line before, which may name the topic.
  init?(_ line: Text, after heading: Text = [], _ output: TextOutput) {
    let isForced = output.options.input != .auto
    var rest = line
    // Times and counters have no letters but those of ISO 8601.
    while case let word = rest.prefix(while: { !$0.isBlank }), word.count < rest.count,
      !word.contains(where: { $0.isLetter && !$0.isOne(of: "TZ") }),
      word.contains(where: \.isDigit) || word.ends(">"),
      !isForced || word.has(":")
    {
      rest = rest.dropFirst(word.count).drop(while: \.isBlank)
    }
    var topic = rest.prefix { !$0.isBlank }
    var payload = rest.dropFirst(topic.count + 1)
    // A topic may hold spaces, which only the start of a JSON payload gives away. But a number there is
    // more often a QoS or a length.
    let (long, marked) = (Self.beforeJSON(in: rest), payload.drop { $0.isDigit || $0.isBlank })
    let hasColumns =
      !isForced && (marked.begins("{") || marked.begins("b'"))
      && (payload.before(" ").number() == marked.count || long.count == rest.count
        || output.sink.expectation(onTopic: topic) != .anything
          && output.sink.expectation(onTopic: long) == .anything)
    if hasColumns {
      payload = marked
    } else if long.count < rest.count, Self.isName(long),
      !long.contains(where: { $0.isOne(of: ":=([") })
    {
      (topic, payload) = (long, rest.dropFirst(long.count + 1))
    }
    _ = isForced || payload.take("=> ") || payload.take("-> ")
    let isPlain =
      topic.last?.isOne(of: ":,])'") == false && !topic.has("=") && !payload.isEmpty
      && !payload.begins("= ")
    let isTopic =
      Self.isName(topic)
      || topic.allSatisfy { $0.isAlphanumeric || $0.isOne(of: "_-") }
        && output.options.expects == .anything && topic.first?.isLetter == true
        && (payload.begins("{") && !payload.begins("{length")
          || output.sink.expectation(onTopic: topic) != .anything
            && (!payload.contains(where: \.isBlank)
              || output.sink.accepts(Array(payload), onTopic: topic.string)))
    if isForced || isPlain && isTopic {
      guard
        isForced || output.options.expects != .text || !output.sink.accepts(Array(line))
          || output.sink.accepts(Array(payload))
      else { return nil }
      self.init(topic: topic, payload: payload, time: line.prefix { !$0.isBlank }, output)
    } else if let (topic, payload) = Self.inSentence(rest, output) ?? Self.afterJSON(rest)
      ?? (heading.has("/") && Label(heading).words.contains("topic")
        ? Self.inSentence(heading + [0x20] + line.dropping(prefixLike: heading), output) : nil)
    {
      self.init(topic: topic, payload: payload, output)
    } else {
      return nil
    }
  }

  /// Not logcat's `D/Tag` or `12-34/app`, a date, a URL, an HTTP request or a place in source code.
  static func isName(_ word: Text) -> Bool {
    let first = word.before("/")
    guard first.count < word.count, word.contains(where: \.isLetter), !word.has("://"),
      !word.contains(where: { $0.isOne(of: "#+\"'`{") }), !isMethod(first.trimmed.string)
    else { return false }
    let isTag =
      first.count == 1 && first.first?.isOne(of: "VDIWEF") == true
      || first.has("-") && !first.contains(where: \.isLetter)
    return !isTag && word.after(".")?.has(":") != true
  }

  private static func isMethod(_ word: String?) -> Bool {
    ["get", "post", "put", "patch"].contains(word?.lowercased())
  }

  private static func firstName(in text: Text) -> Text? {
    text.split { $0.isOne(of: " \t='`\",[]()") }.first(where: isName)?.dropping(suffix: ":")
  }

  /// `Received {} from a/b`.
  private static func afterJSON(_ line: Text) -> (topic: Text, payload: Text)? {
    let document = line.drop { $0 != .ascii("{") }
    guard document.begins("{\""), let length = document.bracketedLength,
      let topic = firstName(in: document.dropFirst(length).prefix(512)),
      ["from", "on", "to", "topic"].contains(Label(line[..<topic.startIndex]).words.last)
    else { return nil }
    return (topic, document.prefix(length))
  }

  /// `Received message on a/b (qos=0): b'1'`, `topic 'a/b', payload '1'` or `a/b = {}`.
  private static func inSentence(_ line: Text, _ output: TextOutput) -> (
    topic: Text, payload: Text
  )? {
    let head = line.prefix(512).prefix { $0 != .ascii("{") }
    guard head.has("/"), let topic = firstName(in: head) else { return nil }
    let (label, expects) = (
      Label(line[..<topic.startIndex]), output.sink.expectation(onTopic: topic)
    )
    var (rest, hasWord) = (line[topic.endIndex...], false)
    if rest.first == label.text.last { rest = rest.dropFirst() }
    while true {
      _ = rest.take { $0.isOne(of: " \t:=,])") }
      let word = rest.prefix(while: \.isLetter).string.lowercased()
      if rest.take("->") || word == "with" && rest.take("with") { continue }
      if rest.begins("(") && !rest.begins("(null)") {
        rest = rest.after(")") ?? rest.suffix(0)
      } else if payloadWords.contains(word) && !hasWord {
        (rest, hasWord) = (rest.dropFirst(word.count), true)
      } else if word == "qos" {
        rest = rest.dropFirst(3).drop { !$0.isDigit }.dropFirst()
      } else {
        break
      }
    }
    let isMarked = rest.begins("{") || rest.begins("'{") || rest.begins("b'")
    let isSetOff = line[topic.endIndex..<rest.startIndex].contains { $0.isOne(of: ":=]") }
    let isNamed =
      ["topic", "on", "arrived"].contains(label.words.last)
      && !label.words.contains { $0.hasPrefix("subscri") || $0.hasPrefix("fail") }
    let isBound =
      expects != .anything && (output.options.expects == .anything || label.words.isEmpty)
    guard !rest.isEmpty, !isMethod(label.words.last),
      isMarked && (isNamed || isBound || label.words.isEmpty || label.isSetOff)
        || (isNamed || isBound) && (hasWord || isSetOff && expects != .json)
    else { return nil }
    if rest.begins("'"), let end = rest.dropFirst().lastIndex(of: .ascii("'")) {
      return (topic, rest[..<end].dropFirst())
    }
    rest = rest.dropping(suffix: " (retained)")
    return (topic, rest.begins("{") ? rest.prefix(rest.bracketedLength ?? .max) : rest)
  }

  func read() -> Match {
    let expects = output.sink.expectation(onTopic: topic)
    let last = payload.trimmed.last
    if output.options.input != .topicHex && expects != .binary
      && payload.first?.isOne(of: expects == .json ? "{[" : "{") == true
      && last?.isOne(of: "}]") != true
    {
      return .block(JSONBlock(output, topic: topic.string), startingWith: payload)
    }
    return output.emit(reading(expects), about: Subject(carrier: .topic(topic.string)), time: time)
  }

  private func reading(_ expects: CaptureOptions.Expectation) -> Reading {
    let text = Reading.bytes(payload.elementsEqual("(null)".utf8) ? [] : Array(payload))
    guard output.options.input == .auto else {
      return output.options.input == .topicHex ? HexText.value(payload) : text
    }
    var rest = payload
    if rest.begins("b'") || rest.begins("b\"") { return EscapedBlock.take(from: &rest) }
    let hex =
      payload.count % 2 == 0 && payload.allSatisfy(\.isHexDigit) ? HexText.pairs(payload) : nil
    let hasLetter = payload.contains(where: \.isLetter)
    switch expects {
    case .anything: return hasLetter ? hex.map(Reading.bytes) ?? text : text
    case .binary:
      if let hex { return .bytes(hex) }
      // mosquitto_sub can put the length first.
      if let count = payload.before(" ").number(),
        let bytes = payload.after(" ").map(HexText.value)?.bytes, bytes.count == count,
        payload.count != 3 * count + 2 || count == 1 && payload.count == 4
      {
        return .bytes(bytes)
      }
      let line = "data: ".utf8 + payload
      guard payload.allSatisfy({ $0 >= 0x20 && $0 < 0x7F }),
        let find = ValueFinder(sink: output.sink).first(in: Text(line), from: 6),
        find.text.count == payload.count, case .value(let reading) = find.kind,
        !output.sink.accepts(Array(payload), onTopic: topic.string) || payload.has(" ")
      else { return text }
      return reading
    case .json, .text, .wholeText:
      // `-F '%t %x'` shows in hex that spells text, and that is no message as it stands.
      let spellsText =
        hex.map {
          !$0.isEmpty && $0.allSatisfy { $0 >= 0x20 || $0.isJSONSpace }
            && $0.withUnsafeBytes(UTF8Check.firstFault) == nil
        } == true
      if spellsText, let hex, hasLetter,
        !(expects == .json
          ? payload.isJSON : output.sink.accepts(Array(payload), onTopic: topic.string))
      {
        output.hasHexPayloads = true
        return .bytes(hex)
      }
      if spellsText && output.hasHexPayloads {
        return .ambiguous("as text or hex; choose with --input topic-text or topic-hex")
      }
      output.hasHexPayloads = false
      return expects == .wholeText && !payload.isEmpty
        ? .shortened("its type spans lines; use mosquitto_sub -F '%t %x'") : text
    }
  }

  /// An object may be on this line, go on over the next, or be in hex.
  private static func beforeJSON(in line: Text) -> Text {
    if line.has(" {\"") { return line.before(" {\"") }
    guard let space = line.lastIndex(of: 0x20) else { return line }
    let last = line[(space + 1)...]
    let isHex = last.begins("7b") && last.ends("7d") && last.allSatisfy(\.isHexDigit)
    return isHex || last == [.ascii("{")] ? line[..<space] : line
  }
}
