import WirejigCore

/// The requests that an HTTP binding is for.
package struct HTTPRoute: Equatable, Sendable {
  package let method: String
  package let path: ChannelPattern
  /// In lower case, without parameters.
  package let mediaType: String?
  /// Those of the `if` groups around the binding, outermost first.
  package let groups: [RequestCondition]
  /// The binding's own `if`, and the query in its path.
  package let conditions: [RequestCondition]

  package var condition: RequestCondition { .all(groups + conditions) }

  init(
    method: String, target: String, mediaType: String?, groups: [RequestCondition],
    conditions: [RequestCondition], search: RequestSearch = RequestSearch()
  ) throws(ChannelPattern.Fault) {
    let path = target.prefix { $0 != "?" }
    let query = Self.items(ofQuery: target.dropFirst(path.count + 1)).map { name, value in
      let isAny = value.isEmpty || value.hasPrefix("{") && value.hasSuffix("}")
      return RequestCondition.test(
        RequestTest(.query(name), isAny ? .isPresent : .isOneOf([value])))
    }
    (self.method, self.path) = (method.uppercased(), try ChannelPattern(path: String(path)))
    self.mediaType = mediaType.map { $0.prefix { $0 != ";" && $0 != " " }.lowercased() }
    (self.groups, self.conditions) = (groups, query + conditions)
    guard search.canMeet(condition) else { throw .init(message: "no request meets its conditions") }
  }

  /// Reads what follows the method in `--bind`: a path, and perhaps a condition.
  package init(method: String, target: String, condition: String?) throws(ChannelPattern.Fault) {
    var conditions: [RequestCondition] = []
    if let condition {
      do {
        var parser = Parser(SourceFile(path: "--bind", text: condition))
        conditions = [try RequestCondition(try parser.expression())]
        guard parser.token.kind == .end else { throw parser.unexpected("'='", "end it there") }
      } catch {
        let fault = error as? Diagnostic
        throw .init(message: fault.map { "\($0.message); \($0.suggestion)" } ?? "\(error)")
      }
    }
    try self.init(
      method: method, target: target, mediaType: nil, groups: [], conditions: conditions)
  }

  /// The names and values of a query, without their escapes.
  package static func items(ofQuery query: Substring) -> [(name: String, value: String)] {
    func plain(_ text: Substring.UTF8View.SubSequence) -> String {
      let spaced = text.map { $0 == .ascii("+") ? .ascii(" ") : $0 }
      return String(
        decoding: ChannelForm.unescaped(spaced[...], keepsSlashes: false), as: UTF8.self)
    }
    return query.utf8.split(separator: .ascii("&")).map { item in
      let name = item.prefix { $0 != .ascii("=") }
      return (plain(name), plain(item.dropFirst(name.count + 1)))
    }
  }
}
