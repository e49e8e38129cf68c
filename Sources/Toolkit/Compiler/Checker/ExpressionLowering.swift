import WirejigCore

/// Lowers the expressions of `if`, `require`, sizes and counts.
struct ExpressionLowering {
  let lowering: Lowering
  let scope: Scope
  /// Takes the place of the scope in a conversation, whose values lie in several messages.
  var finder: ((ExpressionSyntax) throws -> ValuePath)?

  /// - Parameter ifAbsent: What the whole should give where an absent field leaves it open.
  func condition(_ syntax: ExpressionSyntax, ifAbsent: Bool) throws -> Condition {
    switch syntax.kind {
    case .not(let inner): return try condition(inner, ifAbsent: !ifAbsent).negated
    case .binary(let left, "&&", let right):
      return .all(try [left, right].map { try condition($0, ifAbsent: ifAbsent) })
    case .binary(let left, "||", let right):
      return .any(try [left, right].map { try condition($0, ifAbsent: ifAbsent) })
    case .binary(let left, "!=", let right):
      return try comparison(left, .equal, right, ifAbsent: !ifAbsent).negated
    case .binary(let left, "in", let right):
      return try membership(left, in: right, ifAbsent: ifAbsent)
    case .binary(let left, let symbol, let right):
      guard let comparison = Comparison(rawValue: symbol) else { break }
      return try self.comparison(left, comparison, right, ifAbsent: ifAbsent)
    case .call(let function, let arguments) where function.text != "count":
      return try call(function, arguments, syntax, ifAbsent: ifAbsent)
    case .path:
      let path = try path(syntax)
      if path.type == .bool { return .isTrue(path, ifAbsent: ifAbsent && mayBeAbsent(path)) }
    default: break
    }
    throw syntax.fault(
      "this is not true or false", "compare it, as in '\(syntax.place.text) != 0'", .badExpression)
  }

  func operand(_ syntax: ExpressionSyntax) throws -> Operand {
    if let constant = syntax.constant { return .number(constant) }
    switch syntax.kind {
    case .path:
      let path = try path(syntax)
      switch path.type {
      case .integer, .float32, .float64: return .field(path)
      default: throw mismatch(syntax, path, "a number")
      }
    case .call(let function, let arguments) where !scope.isInList && arguments.count == 1:
      _ = try function.oneOf(["count"], .unknownFunction, "function for numbers")
      let path = try path(arguments[0].value)
      switch path.type {
      case .list, .map, .string, .bytes: return .count(path)
      default: throw mismatch(arguments[0].value, path, "a list, a map, a string or bytes")
      }
    case .binary(let left, let symbol, let right)
    where symbol.count == 1 && "+-*/%&".contains(Character(symbol)):
      return .arithmetic(try integer(left), Character(symbol), try integer(right))
    default:
      throw syntax.fault(
        "expected a number", "use fields, numbers, count() and + - * / % &", .badExpression)
    }
  }

  func integer(_ syntax: ExpressionSyntax) throws -> Operand {
    let operand = try operand(syntax)
    guard operand.isInteger, syntax.constant.map({ $0.int64 != nil }) ?? true else {
      throw syntax.fault(
        "expected an integer", "sizes and arithmetic are in signed 64-bit integers", .badExpression)
    }
    return operand
  }

  /// A size or a count.
  func length(_ syntax: ExpressionSyntax) throws -> Operand {
    if syntax.constant != nil { _ = try syntax.integer(in: 0...1 << 24) }
    return try integer(syntax)
  }

  func path(_ syntax: ExpressionSyntax) throws -> ValuePath {
    if let finder { return try finder(syntax) }
    guard case .path(let names) = syntax.kind, names.count == 1 || !scope.isInList else {
      throw syntax.fault(
        "expected a field's name", "as in 'kind' or, outside a list, 'header.kind'", .badExpression)
    }
    var type = try scope.value(names[0]).type.withoutNull
    for name in names.dropFirst() { type = try field(name, of: type).withoutNull }
    return ValuePath(names: names.map(\.text), type: type)
  }

  func field(_ name: Name, of type: ValueType) throws -> ValueType {
    let fields = try shape(of: type, at: name.place)?.fields ?? []
    guard let field = fields.first(where: { $0.name == name.text }) else {
      throw Diagnostic(
        .unknownField, at: name.place, "no field named '\(name.text)' in \(type.phrase)",
        suggestion: Suggestion.text(
          for: name.text, among: fields.map(\.name), ifNone: "only a struct has fields"))
    }
    return field.type
  }

  func shape(of type: ValueType, at place: SpecPlace) throws -> Shape? {
    try type.reference.map { try lowering.checker.layout(of: $0, at: place).shape }
  }

  /// The names of some cases of an enum or union.
  func cases(_ syntax: ExpressionSyntax, of type: ValueType) throws -> [String] {
    let known = try shape(of: type, at: syntax.place)?.cases.map(\.name) ?? []
    let parts = if case .list(let parts) = syntax.kind { parts } else { [syntax] }
    return try parts.map {
      try ($0.name ?? Name(text: $0.place.text, place: $0.place))
        .oneOf(known.filter { $0 != Shape.unknownKey }, .unknownCase, "case")
    }
  }

  /// Where a field is always there, `ifAbsent` is left false, so that equal tests compare equal.
  func mayBeAbsent(_ path: ValuePath) -> Bool {
    guard path.names.count == 1, case .value(let type, let terms) = scope.entries[path.root] else {
      return true
    }
    return terms != [] || type != type.withoutNull
  }

  func mismatch(_ syntax: ExpressionSyntax, _ path: ValuePath, _ expected: String) -> Diagnostic {
    syntax.fault(
      "'\(syntax.place.text)' is \(path.type.phrase)", "this needs \(expected)", .badExpression)
  }
}

extension Condition {
  var negated: Condition { if case .not(let inner) = self { inner } else { .not(self) } }
}
