/// The start line and header fields of an HTTP/1 message (RFC 9112).
struct HTTPHead {
  private static let methods = [
    "GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS", "CONNECT", "TRACE",
  ]

  var context: HTTPContext
  private var latestName: String?

  /// Whether a stream's first bytes open a request or response.
  static func isStart(_ bytes: Bytes) -> Bool {
    guard let first = bytes.first, first.isLetter else { return false }
    return bytes.starts(with: "HTTP/1.".utf8)
      || methods.contains { bytes.starts(with: $0.utf8) && bytes.uint8($0.utf8.count) == 0x20 }
  }

  init?(startLine line: Text) {
    let words = line.split(separator: 0x20, maxSplits: 2)
    guard words.count >= 2 else { return nil }
    if words[0].starts(with: "HTTP/1.".utf8), words[1].count == 3, let status = words[1].number() {
      context = HTTPContext(status: status)
    } else if words.count == 3, words[2].starts(with: "HTTP/1.".utf8),
      words[0].allSatisfy({ $0.isLetter || $0 == .ascii("-") })
    {
      context = HTTPContext(method: words[0].string, url: words[1])
    } else {
      return nil
    }
  }

  mutating func add(field line: Text) {
    if line.first?.isBlank == true, let latestName {
      context.headers[latestName]?.append(" " + line.trimmed.string)
    } else if let colon = line.firstIndex(of: .ascii(":")) {
      let name = line[..<colon].trimmed.string.lowercased()
      context.add(header: name, line[(colon + 1)...].trimmed.string)
      latestName = name
    }
  }
}

extension HTTPContext {
  /// - Parameter url: A path, or a whole URL, as is sent to a proxy.
  init(method: String, url: Text) {
    self.init(method: method, target: url.string)
    guard url.first != .ascii("/"), let rest = url.after("://") else { return }
    let name = rest.prefix { $0 != .ascii("/") && $0 != .ascii("?") }
    let path = rest.dropFirst(name.count)
    (authority, target) = (name.string, (path.first == .ascii("/") ? "" : "/") + path.string)
  }

  mutating func add(header name: String, _ value: String) {
    let separator = headers[name] == nil ? "" : ", "
    headers[name, default: ""] += separator + value
  }

  /// The items of a field that is a list, in lower case.
  func tokens(_ name: String) -> [String] {
    (headers[name] ?? "").lowercased().split { $0 == "," || $0 == " " }.map(String.init)
  }
}
