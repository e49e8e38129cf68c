package struct HTTPContext: Sendable, Equatable {
  /// For a response, that of its request; nil if the request was not seen.
  package var method: String?
  /// The path and query as sent, without scheme and host. Nil when `method` is.
  package var target: String?
  /// Nil for a request.
  package var status: Int?
  /// By lower-case name. Repeats are joined with commas.
  package var headers: [String: String] = [:]
  /// For a response, those of its request.
  package var traits = RequestTraits()
  /// For a response in an archive, how long after the time of its entry it came.
  package var microsecondsLater: Int64?
  /// The host and port of a request that gives its whole URL.
  var authority: String?
  /// For a response, the media type of its request.
  var answeredMediaType: String?

  package var requestMediaType: String? { status == nil ? mediaType : answeredMediaType }

  package var path: String? { target.map { String($0.prefix { $0 != "?" && $0 != "#" }) } }

  package var query: Substring {
    (target ?? "").prefix { $0 != "#" }.drop { $0 != "?" }.dropFirst()
  }

  /// That of a request, in lower case and without its port.
  package var host: String? {
    guard let name = (authority ?? headers["host"])?.split(separator: "@").last else { return nil }
    let end: Character = name.first == "[" ? "]" : ":"
    return name.drop { $0 == "[" }.prefix { $0 != end }.lowercased()
  }

  /// In lower case, without parameters.
  package var mediaType: String? {
    headers["content-type"].map { $0.prefix { $0 != ";" && $0 != " " }.lowercased() }
  }
}

/// What the consumer made of a request. It waits for the response in place of the headers and the
/// body, and holds none of their text.
package struct RequestTraits: Sendable, Equatable {
  package var passedTests: Set<String> = []
  package var isBodyKnown = false
  /// The path of the binding that matches, as its spec or flag has it: `/3/device/{token}`.
  package var pathPattern: String?

  package init() {}
}
