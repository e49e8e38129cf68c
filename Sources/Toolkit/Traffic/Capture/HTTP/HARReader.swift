import WirejigCore

/// HTTP Archive files, as browsers and proxies export them. Entries are read one at a time, so a
/// file that is cut off still gives those before the cut.
final class HARReader {
  /// An entry is read as a tree, which takes many times the room of its text.
  private static let mostValues = 1 << 20

  private let sink: EventSink
  private var count = 0
  private var hasEntries = false

  init(sink: EventSink) { self.sink = sink }

  /// False, with nothing delivered, if the document is not an archive.
  func read(_ document: Bytes) -> Bool {
    guard document.opensObject(withKey: "\"log\"") else { return false }
    var scanner = JSONScanner(document)
    do {
      try Self.read("log", in: &scanner) { log throws(DecodeError) in
        try Self.read("entries", in: &log) { entries throws(DecodeError) in
          _ = try entries.array { entry throws(DecodeError) in try read(next: &entry, of: document)
          }
          hasEntries = hasEntries || count == 0
        }
      }
      try scanner.expectEnd()
    } catch {
      guard hasEntries else { return false }
      let isCutOff = error.offset >= document.count - 1
      sink.abandon(
        isCutOff ? .cutOff : .damaged,
        "the file is \(isCutOff ? "cut off" : "damaged") after entry \(count): \(error.message)",
        at: InputPlace(number: count + 1, unit: .entry))
    }
    if hasEntries { sink.summary.format = .har }
    return hasEntries
  }

  private static func read(
    _ wanted: String, in scanner: inout JSONScanner,
    _ body: (inout JSONScanner) throws(DecodeError) -> Void
  ) throws(DecodeError) {
    _ = try scanner.map { value, key throws(DecodeError) in
      if key.equals(wanted.utf8) { try body(&value) } else { try value.skipValue() }
    }
  }

  private func read(next scanner: inout JSONScanner, of document: Bytes) throws(DecodeError) {
    var entry = scanner
    try scanner.skipValue()
    count += 1
    let commas = document.upTo(scanner.offset).from(entry.offset).count { $0 == .ascii(",") }
    guard commas < Self.mostValues else {
      let text = "the entry has more than \(Self.mostValues) values"
      return sink.lose(.overLimit, in: .http, text, at: InputPlace(number: count, unit: .entry))
    }
    read(entry: try entry.value())
  }

  private func read(entry: JSONValue) {
    guard let request = entry["request"], let url = request["url"]?.text else {
      if hasEntries { loseEntry(count) }
      return
    }
    // Until now, the document might have been no archive.
    if !hasEntries { (1..<count).forEach(loseEntry) }
    hasEntries = true
    let place = place(of: entry)
    let stream = StreamContext(from: nil, to: nil, brokers: Brokers(), sink: sink)
    stream.client = .first
    defer { sink.end(connection: stream.route.connection) }
    if let frames = entry["_webSocketMessages"]?.elements, !frames.isEmpty {
      return HARWebSocket.read(frames, on: stream, at: place)
    }

    var message = HTTPContext(method: request["method"]?.text ?? "GET", url: Text(url.utf8))
    var sent = Self.context(message, withHeadersOf: request, content: request["postData"])
    let body = Self.body(of: sent, request, content: request["postData"])
    sent.traits =
      body?.withUnsafeBytes { sink.traits(of: sent, body: $0) } ?? sink.traits(of: sent, body: nil)
    deliver(body, of: sent, on: stream.route(from: .first), at: place)
    guard let response = entry["response"],
      response["status"] ?? response["content"]?["text"] != nil
    else { return }
    guard let status = response["status"]?.integer else {
      return sink.lose(.damaged, in: .http, "the response has no integer as its status", at: place)
    }
    // Status 0 stands for a request that was blocked or never answered.
    guard status >= 200 else { return }
    (message.status, message.answeredMediaType) = (status, sent.mediaType)
    message.traits = sent.traits
    if case .number(let time)? = entry["time"], let milliseconds = Double(time.description),
      (0..<1e12).contains(milliseconds)
    {
      message.microsecondsLater = Int64(milliseconds * 1000)
    }
    message = Self.context(message, withHeadersOf: response, content: response["content"])
    let answer = Self.body(of: message, response, content: response["content"])
    deliver(answer, of: message, on: stream.route(from: .second), at: place)
  }

  private func loseEntry(_ number: Int) {
    let place = InputPlace(number: number, unit: .entry)
    sink.lose(.damaged, in: .http, "the entry has no request with a URL", at: place)
  }

  private func place(of entry: JSONValue) -> InputPlace {
    var place = InputPlace(number: count, unit: .entry)
    guard let stated = entry["startedDateTime"] else { return place }
    place.time = stated.text.flatMap(WireDate.init(logged:))
    if place.time == nil {
      sink.note("times that are not like 2025-03-01T11:15:02.345+01:00 were left out", at: place)
    }
    return place
  }

  private static func context(
    _ start: HTTPContext, withHeadersOf part: JSONValue, content: JSONValue?
  ) -> HTTPContext {
    var message = start
    for header in part["headers"]?.elements ?? [] {
      guard let name = header["name"]?.text, let value = header["value"]?.text else { continue }
      message.add(header: name.lowercased(), value)
    }
    if message.headers["content-type"] == nil, let type = content?["mimeType"]?.text,
      type.contains("/")
    {
      message.headers["content-type"] = type
    }
    return message
  }

  private func deliver(
    _ body: [UInt8]?, of message: HTTPContext, on route: Route, at place: InputPlace
  ) {
    guard let body else {
      let text = "\(message.name) is incomplete, because the archive lacks its body"
      return sink.lose(.gap, in: .http, text, at: place, on: route)
    }
    body.withUnsafeBytes { sink.deliver($0, as: .http(message), at: place, on: route) }
  }

  /// Nil if the exporter left the body out or cut it short.
  private static func body(of message: HTTPContext, _ part: JSONValue, content: JSONValue?)
    -> [UInt8]?
  {
    let isResponse = message.status != nil
    let given = content?["text"]?.text
    let text = Text((given ?? "").utf8)
    guard let body = content?["encoding"]?.text == "base64" ? PastedBase64.bytes(text) : Array(text)
    else { return nil }
    if [204, 304].contains(message.status) || isResponse && message.method == "HEAD" {
      return body
    }
    // A size of -1 means unknown.
    let size = [content?["size"]?.integer, part["bodySize"]?.integer].compactMap { $0 }
      .first { $0 >= 0 }
    guard !body.isEmpty else {
      let stated = message.headers["content-length"].flatMap { Int($0) }
      if size ?? 0 > 0 || stated ?? 0 > 0 { return nil }
      let isSurelyEmpty = given != nil || size == 0 || stated == 0 || content == nil && !isResponse
      return isSurelyEmpty ? [] : nil
    }
    // Exporters drop a byte order mark and reformat JSON, so the size alone proves no cut.
    return body.count + 3 < size ?? 0 && !Text(body).isJSON ? nil : body
  }
}

extension JSONValue {
  var text: String? { if case .string(let text) = self { text } else { nil } }
  var integer: Int? { if case .number(let number) = self { number.exactly(Int.self) } else { nil } }
  var elements: [JSONValue]? { if case .array(let elements) = self { elements } else { nil } }
}

extension UnsafeRawBufferPointer {
  /// Whether this is JSON whose first key, in its quotes, is the one given.
  func opensObject(withKey key: String) -> Bool {
    first == .ascii("{") && dropFirst().drop(while: \.isJSONSpace).starts(with: key.utf8)
  }
}
