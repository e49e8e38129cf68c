import WirejigCore

/// Lowers the expressions in one rule of a conversation.
struct RuleLowering {
  /// What all rules of a conversation share.
  final class Names {
    /// The values that they read of messages, by their keys.
    var wanted: [String: [Name]] = [:]
    var memories: [String: ValueType] = [:]
  }

  private static let units: [String: Double] = [
    "us": 1, "ms": 1e3, "s": 1e6, "min": 60e6, "h": 3600e6,
  ]

  let checker: Checker
  let version: Int
  let names: Names
  let message: [MessagePattern.Choice]
  var request: [MessagePattern.Choice] = []
  /// In the braces of a reply, each value says whose it is.
  var isComparing = false

  private var expressions: ExpressionLowering {
    ExpressionLowering(
      lowering: Lowering(checker: checker, owner: message[0].type.type, version: version),
      scope: Scope(), finder: path)
  }

  func path(_ syntax: ExpressionSyntax) throws -> ValuePath {
    guard case .path(let parts) = syntax.kind else {
      throw syntax.fault(
        "expected a field's name", "as in 'id', 'request.id' or 'last.id'", .badExpression)
    }
    let rest = Array(parts.dropFirst())
    switch rest.isEmpty ? "" : parts[0].text {
    case "last":
      guard rest.count == 1, let type = names.memories[rest[0].text] else {
        throw syntax.fault(
          "nothing remembers '\(RuleRoot.key(of: rest))'",
          Suggestion.text(
            for: rest[0].text, among: names.memories.keys.sorted(),
            ifNone: "add 'remember \(rest[0].text)' to an 'on'"),
          .unknownField)
      }
      return ValuePath(names: [RuleRoot.last.rawValue, rest[0].text], type: type)
    case "request" where !request.isEmpty: return try path(rest, of: .request)
    case "reply" where isComparing: return try path(rest, of: .message)
    default:
      guard !isComparing else {
        throw syntax.fault(
          "whose is this?", "write 'request.\(syntax.place.text)' or 'reply.\(syntax.place.text)'",
          .unknownField)
      }
      return try path(parts, of: .message)
    }
  }

  func path(_ parts: [Name], of root: RuleRoot) throws -> ValuePath {
    let choices = root == .request ? request : message
    var fault: (any Error)?
    for choice in choices {
      do {
        guard let type = try choice.find(parts)?.type else { continue }
        names.wanted[RuleRoot.key(of: parts)] = parts
        return ValuePath(names: [root.rawValue, RuleRoot.key(of: parts)], type: type)
      } catch {
        fault = error
      }
    }
    throw fault
      ?? Diagnostic(
        .unknownField, at: parts[0].place,
        "no field named '\(parts[0].text)' in \(choices[0].name)",
        suggestion: Suggestion.text(
          for: parts[0].text, among: choices.flatMap(\.knownNames),
          ifNone:
            "name a field or a {segment} of its binding; a remembered value is 'last.\(parts[0].text)'"
        ))
  }

  /// - Parameter ifAbsent: What the whole should give where an absent value leaves it open.
  func test(_ syntax: ExpressionSyntax, ifAbsent: Bool) throws -> RuleTest {
    switch syntax.kind {
    case .not(let inner): return .not(try test(inner, ifAbsent: !ifAbsent))
    case .binary(let left, "&&", let right):
      return .all(try [left, right].map { try test($0, ifAbsent: ifAbsent) })
    case .binary(let left, "||", let right):
      return .any(try [left, right].map { try test($0, ifAbsent: ifAbsent) })
    case .binary(let left, let symbol, let right) where symbol == "==" || symbol == "!=":
      guard case .path = left.kind, case .path(let names) = right.kind,
        case let own = try path(left),
        names.count > 1 || own.type.resolvedShape?.cases.isEmpty != false && own.type != .bool
      else { break }
      let other = try path(right)
      try requireComparable(own, other, at: syntax)
      return symbol == "=="
        ? .same(own, other, ifAbsent: ifAbsent) : .not(.same(own, other, ifAbsent: !ifAbsent))
    default: break
    }
    return .plain(try expressions.condition(syntax, ifAbsent: ifAbsent))
  }

  /// A string may stand for any single value, as a segment of a topic does.
  func requireComparable(_ left: ValuePath, _ right: ValuePath, at syntax: ExpressionSyntax) throws
  {
    func kind(_ type: ValueType) -> String {
      switch type {
      case .integer, .steps, .float32, .float64, .medicalFloat: "a number"
      case .list: "a list"
      default: type.phrase
      }
    }
    let types = [left.type, right.type]
    guard kind(left.type) != kind(right.type), !types.contains(.any),
      !types.contains(.string)
        || types.contains(where: { $0.resolvedShape?.fields.isEmpty == false })
    else { return }
    throw syntax.fault(
      "this compares \(left.type.phrase) with \(right.type.phrase)", "they can never be equal",
      .badExpression)
  }

  func value(_ syntax: ExpressionSyntax) throws -> Assignment.Value {
    if case .path = syntax.kind {
      .path(try path(syntax))
    } else {
      .integer(try expressions.integer(syntax))
    }
  }

  func duration(_ syntax: DurationSyntax) throws -> RuleDuration {
    if let amount = syntax.amount.constant, amount <= Rational(WideInteger(0)) {
      throw syntax.amount.fault("this is no length of time", "use a number above 0")
    }
    return RuleDuration(
      amount: try expressions.operand(syntax.amount),
      microsecondsPerUnit: try Self.microseconds(in: syntax.unit),
      source: (syntax.amount.place, syntax.unit.text))
  }

  static func microseconds(in unit: Name) throws -> Double {
    units[try unit.oneOf(units.keys.sorted(), .badValue, "unit of time")] ?? 1
  }
}
