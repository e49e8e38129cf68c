import WirejigCore

/// An HTTP request with its answer, to be written as an archive or as a capture.
struct WebCall {
  var method: String
  var url: String
  var headers: [String: String]
  var body: String
  var status: Int
  var answer: String

  /// - Parameter line: The method and the URL, or a path on `example.test`.
  init(
    _ line: String, _ headers: [String: String] = [:], _ body: String = "", status: Int = 200,
    answer: String = "{}"
  ) {
    method = String(line.prefix { $0 != " " })
    let target = line.dropFirst(method.count + 1)
    url = (target.first == "/" ? "https://example.test" : "") + target
    (self.headers, self.body, self.status, self.answer) = (headers, body, status, answer)
  }

  fileprivate var entry: JSONValue {
    let fields: [JSONValue] = headers.map { ["name": .string($0.key), "value": .string($0.value)] }
    let request: JSONValue = [
      "method": .string(method), "url": .string(url), "headers": .array(fields),
      "postData": ["text": .string(body)],
    ]
    let response: JSONValue = ["status": .integer(status), "content": ["text": .string(answer)]]
    return ["request": request, "response": response]
  }

  var sent: [UInt8] {
    let rest = url.drop { $0 != "/" }.dropFirst(2)
    let host = rest.prefix { $0 != "/" }
    let fields = headers.map { "\($0.key): \($0.value)\r\n" }.joined()
    let head = "\(method) \(rest.dropFirst(host.count)) HTTP/1.1\r\nHost: \(host)\r\n\(fields)"
    return Array("\(head)Content-Length: \(body.utf8.count)\r\n\r\n\(body)".utf8)
  }

  var received: [UInt8] {
    Array("HTTP/1.1 \(status) X\r\nContent-Length: \(answer.utf8.count)\r\n\r\n\(answer)".utf8)
  }
}

extension [WebCall] {
  var archive: [UInt8] {
    let document: JSONValue = ["log": ["entries": .array(map(\.entry))]]
    return [UInt8](document.description.utf8)
  }

  var capture: [UInt8] {
    Conversation(port: 80, flatMap { [.client($0.sent), .server($0.received)] }).bytes
  }
}
