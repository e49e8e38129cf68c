import WirejigCore

/// Reads the `if` of a binding.
extension RequestCondition {
  init(_ syntax: ExpressionSyntax) throws {
    switch syntax.kind {
    case .not(let inner): self = .not(try Self(inner))
    case .binary(let left, "&&", let right):
      let (first, second) = (try Self(left), try Self(right))
      self =
        if case .all(let parts) = first { .all(parts + [second]) } else { .all([first, second]) }
    case .binary(let left, "||", let right):
      let (first, second) = (try Self(left), try Self(right))
      self =
        if case .any(let parts) = first { .any(parts + [second]) } else { .any([first, second]) }
    case .binary(let left, "==", let right): self = try Self(left, isOneOf: [right])
    case .binary(let left, "!=", let right): self = .not(try Self(left, isOneOf: [right]))
    case .binary(let left, "in", let right):
      guard case .list(let values) = right.kind else { throw Self.fault(in: right) }
      self = try Self(left, isOneOf: values)
    case .call(let name, let arguments) where name.text == "has" && arguments.count == 1:
      let part = arguments[0].value
      self = .test(
        RequestTest(part.name?.text == "body" ? .anyBody : try Self.subject(part), .isPresent))
    case .call(let name, let arguments) where name.text == "matches" && arguments.count == 2:
      let subject = try Self.subject(arguments[0].value)
      self = .test(RequestTest(subject, .matches(try arguments[1].value.pattern())))
    default: throw Self.fault(in: syntax)
    }
  }

  private init(_ left: ExpressionSyntax, isOneOf values: [ExpressionSyntax]) throws {
    let subject = try Self.subject(left)
    let texts = try values.map { value in
      guard let text = value.string else {
        throw value.fault("expected a string", "put the value in quotes", .badBinding)
      }
      guard subject != .host || !text.contains("/") && text.count(where: { $0 == ":" }) != 1 else {
        throw value.fault("a host has no scheme, port or path", "give its name alone", .badBinding)
      }
      return subject == .host ? text.lowercased() : text
    }
    self = .test(RequestTest(subject, .isOneOf(texts)))
  }

  private static func subject(_ syntax: ExpressionSyntax) throws -> RequestTest.Subject {
    if syntax.name?.text == "host" { return .host }
    if syntax.name?.text == "path" { return .path }
    if case .call(let name, let arguments) = syntax.kind, arguments.count == 1,
      let text = arguments[0].value.string
    {
      let isToken = !text.isEmpty && text.utf8.allSatisfy { $0 > 0x20 && $0 != .ascii(":") }
      if name.text == "header" && isToken { return .header(text.lowercased()) }
      if name.text == "query" { return .query(text) }
      if name.text == "body" { return .body(text) }
    }
    throw syntax.fault(
      "this is no part of a request",
      #"use host, path, header("name"), query("name") or body("key")"#, .badBinding)
  }

  private static func fault(in syntax: ExpressionSyntax) -> Diagnostic {
    syntax.fault(
      "this is no condition on a request",
      #"write it like has(header("X-Key")), body("kind") == "lamp" or matches(host, "…")"#,
      .badBinding)
  }
}
