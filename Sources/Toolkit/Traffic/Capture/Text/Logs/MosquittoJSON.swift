import WirejigCore

/// The records of `mosquitto_sub -F %j` and `-F %J`.
///
/// The payload comes last and need not be UTF-8, so the scanner reads only what is before it.
enum MosquittoJSON {
  /// False, with nothing delivered, if the document is not such a record.
  static func read(_ document: Bytes, _ output: TextOutput) -> Bool {
    guard document.opensObject(withKey: "\"tst\"") else { return readOther(Text(document), output) }
    var scanner = JSONScanner(document)
    var (topic, length, time, start): (String?, Int?, WireDate?, Int?)
    _ = try? scanner.map { value, key throws(DecodeError) in
      switch key {
      case "topic": topic = try value.string()
      case "payloadlen" where try value.peekKind() == .number: length = try value.value().integer
      case "tst" where try value.peekKind() == .string: time = WireDate(logged: try value.string())
      default:
        if key.equals("payload".utf8) { start = value.startOfValue() }
        try value.skipValue()
      }
    }
    guard let topic, let length, let start else { return false }
    let rest = Text(document.from(start))
    let reading: Reading =
      rest.ends("}")
      ? payload(rest.dropLast().trimmed, length: length) : .shortened("the record has no end")
    output.emit(reading, about: Subject(carrier: .topic(topic)), time: time)
    return true
  }

  /// Node-RED and many scripts log the same two keys. Where JSON is expected, they may be the message's own.
  private static func readOther(_ document: Text, _ output: TextOutput) -> Bool {
    guard output.options.expects != .json, document.count < 1 << 18, document.has("\"topic\""),
      let record = try? JSONValue(decoding: document), let topic = record["topic"]?.text,
      let payload = record["payload"].map({ $0.text ?? $0.description })
    else { return false }
    let line = TopicLine(topic: Text(topic.utf8), payload: Text(payload.utf8), output)
    if case .block(let block, let first, _) = line.read() {
      _ = block.take(first)
      block.finish()
    }
    return true
  }

  private static func payload(_ text: Text, length: Int) -> Reading {
    if length == 0 { return .bytes([]) }
    // %J prints JSON afresh, so its length may differ, unless it is a string.
    guard text.begins("\""), text.count != length else { return .bytes(Array(text)) }
    guard let bytes = unescaped(text.dropFirst().dropLast()) else {
      return .unreadable("the payload has a faulty escape")
    }
    guard bytes.count != length else { return .bytes(bytes) }
    return .shortened(
      "payloadlen is \(length), but the text holds \(Wording.count(bytes.count, "byte")); "
        + "for binary payloads use mosquitto_sub -F '%t %x'")
  }

  /// Bytes above 7F stand for themselves, and only control characters are given by number.
  private static func unescaped(_ text: Text) -> [UInt8]? {
    var (rest, bytes) = (text, [UInt8]())
    while true {
      bytes += rest.take { $0 != .ascii("\\") }
      if rest.isEmpty { return bytes }
      let escape = rest.prefix(rest.begins("\\u") ? 6 : 2)
      guard let character = (try? JSONValue(decoding: [0x22] + escape + [0x22]))?.text else {
        return nil
      }
      bytes += character.utf8
      rest = rest.dropFirst(escape.count)
    }
  }
}
