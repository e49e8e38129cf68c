import WirejigCore

/// What a binding asks of an HTTP request, beyond its method and path.
package indirect enum RequestCondition: Equatable, Sendable, CustomStringConvertible {
  case test(RequestTest)
  case not(RequestCondition)
  case all([RequestCondition])
  case any([RequestCondition])

  package var tests: [RequestTest] {
    switch self {
    case .test(let test): [test]
    case .not(let inner): inner.tests
    case .all(let parts), .any(let parts): parts.flatMap(\.tests)
    }
  }

  package enum Outcome: Equatable {
    case settled(Bool)
    /// It depends on something that is not known.
    case open(RequestTest.Subject)
  }

  /// - Parameter passes: Nil for a test whose result is not known.
  package func outcome(_ passes: (RequestTest) -> Bool?) -> Outcome {
    func outcome(of parts: [Self], settledBy value: Bool) -> Outcome {
      var open: Outcome?
      for part in parts {
        let outcome = part.outcome(passes)
        if outcome == .settled(value) { return outcome }
        if outcome != .settled(!value) { open = open ?? outcome }
      }
      return open ?? .settled(!value)
    }
    switch self {
    case .test(let test): return passes(test).map(Outcome.settled) ?? .open(test.subject)
    case .all(let parts): return outcome(of: parts, settledBy: false)
    case .any(let parts): return outcome(of: parts, settledBy: true)
    case .not(let inner):
      let outcome = inner.outcome(passes)
      if case .settled(let value) = outcome { return .settled(!value) }
      return outcome
    }
  }

  /// As a spec would have it.
  package var description: String {
    switch self {
    case .test(let test): test.description
    case .all(let parts) where parts.count == 1: parts[0].description
    case .not(.test(let test)) where test.isComparison: "!(\(test))"
    case .not(let inner): "!" + inner.operand
    case .all(let parts): parts.map(\.operand).joined(separator: " && ")
    case .any(let parts): parts.map(\.operand).joined(separator: " || ")
    }
  }

  private var operand: String {
    switch self {
    case .all, .any: "(\(self))"
    case .test, .not: description
    }
  }
}

/// One question about one part of a request.
package struct RequestTest: Equatable, Sendable, CustomStringConvertible {
  package enum Subject: Hashable, Sendable, CustomStringConvertible {
    /// In lower case, without the port.
    case host
    /// As it was sent, without the query.
    case path
    /// By its name in lower case.
    case header(String)
    case query(String)
    /// A key at the top of a JSON body.
    case body(String)
    /// A body that is not empty. Only its presence is known.
    case anyBody

    package var description: String {
      switch self {
      case .host: "host"
      case .path: "path"
      case .anyBody: "body"
      case .header(let name): "header(\(JSONValue.string(name)))"
      case .query(let name): "query(\(JSONValue.string(name)))"
      case .body(let key): "body(\(JSONValue.string(key)))"
      }
    }
  }

  package enum Kind: Equatable, Sendable {
    case isPresent
    case isOneOf([String])
    case matches(TextPattern)
  }

  package let subject: Subject
  package let kind: Kind
  /// Equal for equal tests, so it also serves as a key.
  package let description: String

  init(_ subject: Subject, _ kind: Kind) {
    (self.subject, self.kind) = (subject, kind)
    switch kind {
    case .isPresent: description = "has(\(subject))"
    case .matches(let pattern):
      description = "matches(\(subject), \(JSONValue.string(pattern.source)))"
    case .isOneOf(let values):
      let list = values.map { JSONValue.string($0).description }.joined(separator: ", ")
      description = values.count == 1 ? "\(subject) == \(list)" : "\(subject) in [\(list)]"
    }
  }

  /// Each of them once.
  package static func bySubject(_ tests: [Self]) -> [Subject: [Self]] {
    var known = Set<String>()
    return Dictionary(
      grouping: tests.filter { known.insert($0.description).inserted }, by: \.subject)
  }

  fileprivate var isComparison: Bool { if case .isOneOf = kind { true } else { false } }

  /// - Parameter value: Nil if the request lacks the subject.
  package func passes(_ value: String?) -> Bool {
    guard let value else { return false }
    switch kind {
    case .isPresent: return true
    case .isOneOf(let values): return values.contains { $0.utf8.elementsEqual(value.utf8) }
    case .matches(let pattern): return pattern.matches(value.utf8)
    }
  }
}
