import WirejigCore

/// The leaves of conditions.
extension ExpressionLowering {
  func comparison(
    _ left: ExpressionSyntax, _ comparison: Comparison, _ right: ExpressionSyntax, ifAbsent: Bool
  )
    throws -> Condition
  {
    if comparison == .equal, case .path = left.kind {
      let path = try path(left)
      let isLeftOpen = ifAbsent && mayBeAbsent(path)
      switch path.type {
      case .named where right.name != nil:
        return .isCase(path, try cases(right, of: path.type), ifAbsent: isLeftOpen)
      case .named:
        throw right.fault(
          "expected a case of \(path.type.phrase)", "write its name", .badExpression)
      case .string:
        guard let text = right.string else {
          throw right.fault("expected a string", "put it in quotes", .badExpression)
        }
        return .equalsText(path, text, ifAbsent: isLeftOpen)
      case .bool:
        let isTrue = try lowering.value(right, as: .bool) == true
        return isTrue
          ? try condition(left, ifAbsent: ifAbsent)
          : try condition(left, ifAbsent: !ifAbsent).negated
      default: break
      }
    }
    let (first, second) = (try operand(left), try operand(right))
    guard !(first.paths + second.paths).isEmpty else {
      throw left.fault("this compares two constants", "name a field on one side", .badExpression)
    }
    return .compare(
      try fitted(first, left, to: second), comparison, try fitted(second, right, to: first),
      ifAbsent: ifAbsent && (first.paths + second.paths).contains(where: mayBeAbsent))
  }

  /// A constant as the type of what it is compared with.
  private func fitted(_ operand: Operand, _ syntax: ExpressionSyntax, to other: Operand) throws
    -> Operand
  {
    guard case .number(let value) = operand else { return operand }
    guard value.double.isFinite else {
      throw syntax.fault("this number is too large", "use a smaller one")
    }
    switch other {
    case .field(let path) where path.type == .float32:
      let nearest = JSONNumber(Double(value.number.decimal.rounded(to: Float.self)))
      return .number(nearest.flatMap(Rational.init) ?? value)
    case .field(let path):
      if case .integer(let range) = path.type { _ = try syntax.integer(in: IntegerSet([range])) }
    case .count: _ = try syntax.integer(in: 0...Extent.largest)
    default: _ = try integer(syntax)
    }
    return operand
  }

  func membership(_ left: ExpressionSyntax, in right: ExpressionSyntax, ifAbsent: Bool) throws
    -> Condition
  {
    switch right.kind {
    case .range(let lower, let upper) where lower != nil || upper != nil:
      let ends = [(lower, Comparison.greaterOrEqual), (upper, .lessOrEqual)]
      return .all(
        try ends.compactMap { end, test in
          try end.map { try comparison(left, test, $0, ifAbsent: ifAbsent) }
        })
    case .list(let parts) where !parts.isEmpty:
      if case .path = left.kind, case let path = try path(left), path.type.reference != nil {
        return .isCase(
          path, try cases(right, of: path.type), ifAbsent: ifAbsent && mayBeAbsent(path))
      }
      return .any(try parts.map { try membership(left, in: $0, ifAbsent: ifAbsent) })
    default: return try comparison(left, .equal, right, ifAbsent: ifAbsent)
    }
  }

  func call(
    _ function: Name, _ arguments: [ArgumentSyntax], _ syntax: ExpressionSyntax, ifAbsent: Bool
  ) throws
    -> Condition
  {
    let examples = [
      "has": "has(field)", "contains": "contains(list, case)",
      "matches": ##"matches(field, #"[a-z]+"#)"##,
      "unique": "unique(list), unique(list.field) or unique(list, except: case)",
    ]
    let name = try function.oneOf(examples.keys.sorted(), .unknownFunction, "function")
    switch (name, arguments.map { $0.label?.text }) {
    case ("has", [nil]): return .isPresent(try path(arguments[0].value))
    case ("matches", [nil, nil]):
      let path = try path(arguments[0].value)
      guard path.type == .string else { throw mismatch(arguments[0].value, path, "a string") }
      return .matches(
        path, try arguments[1].value.pattern(in: lowering.checker),
        ifAbsent: ifAbsent && mayBeAbsent(path))
    case ("contains", [nil, nil]) where arguments[1].value.name != nil:
      let (path, element) = try list(arguments[0].value)
      return .contains(path, try cases(arguments[1].value, of: element)[0])
    case ("unique", [nil, "except"]):
      let (path, element) = try list(arguments[0].value)
      return .isUnique(path, field: nil, except: try cases(arguments[1].value, of: element))
    case ("unique", [nil]): return try uniqueness(of: arguments[0].value)
    default:
      throw syntax.fault(
        "'\(name)' has the wrong arguments", "write \(examples[name] ?? "")", .badArgument)
    }
  }

  private func list(_ syntax: ExpressionSyntax) throws -> (path: ValuePath, element: ValueType) {
    let path = try path(syntax)
    guard case .list(let element) = path.type, element == element.withoutNull else {
      throw mismatch(syntax, path, "a list without nulls")
    }
    return (path, element)
  }

  private func uniqueness(of syntax: ExpressionSyntax) throws -> Condition {
    var (listSyntax, key) = (syntax, Name?.none)
    if case .path(let names) = syntax.kind, names.count > 1 {
      let parent = ExpressionSyntax(kind: .path(names.dropLast()), place: syntax.place)
      if case .list = try path(parent).type { (listSyntax, key) = (parent, names.last) }
    }
    let (path, element) = try list(listSyntax)
    var keyTypes = [element]
    if let key {
      let cases =
        try shape(of: element, at: key.place)?.cases.filter { $0.name != Shape.unknownKey } ?? []
      keyTypes = try (cases.isEmpty ? [element] : cases.map { $0.payload ?? .bool }).map {
        try field(key, of: $0)
      }
    }
    let hasCases = try shape(of: keyTypes[0], at: syntax.place)?.cases.isEmpty == false
    let isPlain =
      keyTypes[0] == .string || keyTypes[0] == .uuid || keyTypes[0].isDiscrete && !hasCases
    guard isPlain || hasCases && key == nil, keyTypes.allSatisfy({ $0 == keyTypes[0] }) else {
      throw syntax.fault(
        "these cannot be told apart",
        "unique() takes cases, or strings, UUIDs or integers of one type", .badExpression)
    }
    return .isUnique(path, field: key?.text, except: [])
  }

  func rule(_ syntax: ExpressionSyntax, documentation: String) throws -> Rule {
    let words = (documentation.isEmpty ? syntax.place.text : documentation).split(
      whereSeparator: \.isWhitespace)
    return Rule(
      condition: try condition(syntax, ifAbsent: true), text: words.joined(separator: " "),
      place: syntax.place)
  }
}
