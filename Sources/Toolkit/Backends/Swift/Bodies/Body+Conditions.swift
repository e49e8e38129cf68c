import WirejigCompiler
import WirejigCore

/// Conditions, rules and sizes. The same text works on views and on owned values.
extension Body {
  func expression(_ condition: Guard) -> String { expression(condition.condition) }

  func expression(_ condition: Condition) -> String {
    switch condition {
    case .not(let inner): return "!\(grouped(expression(inner)))"
    case .all(let parts): return parts.map { grouped(expression($0)) }.joined(separator: " && ")
    case .any(let parts): return parts.map { grouped(expression($0)) }.joined(separator: " || ")
    case .isPresent(let path):
      let value = variable(path)
      return value.isOptional
        ? "\(value.expression) != nil"
        : "WireRule.test(\(value.expression), ifAbsent: false, { _ in true })"
    case .isTrue(let path, let ifAbsent):
      let value = variable(path)
      return value.isOptional ? "\(value.expression) ?? \(ifAbsent)" : value.expression
    case .compare(let left, let comparison, let right, let ifAbsent):
      return compare(left, comparison, right, ifAbsent)
    case .isCase(let path, let cases, let ifAbsent):
      return test(path, ifAbsent) { isCase($0, of: path.type, cases) }
    case .equalsText(let path, let text, let ifAbsent):
      return test(path, ifAbsent) { "\($0).utf8.elementsEqual(\(text.swiftLiteral).utf8)" }
    case .matches(let path, let pattern, let ifAbsent):
      return test(path, ifAbsent) { "\(tables.pattern(pattern, of: owner)).matches(\($0).utf8)" }
    case .contains(let path, let name):
      return test(path, false) {
        "\($0).contains(where: { element in \(isCase("element", of: path.type.element, [name])) })"
      }
    case .isUnique(let path, let field, let except):
      return test(path, true) {
        "WireRule.isUnique(\($0), by: { element in \(key(of: variable(path).type.element, path.type.element, field, except)) })"
      }
    }
  }

  /// An integer that has no value where its arithmetic fails.
  func checked(_ operand: Operand) -> String {
    guard case .arithmetic(let left, let symbol, let right) = operand else {
      if case .number(let value) = operand {
        return "WirejigCore.CheckedInteger(integerLiteral: \(value))"
      }
      return "WirejigCore.CheckedInteger(\(number(operand).expression))"
    }
    return "(\(checked(left)) \(symbol) \(checked(right)))"
  }

  /// A size or count while decoding.
  func length(_ operand: Operand) -> String {
    operand.constant.map(String.init) ?? "\(checked(operand)).length(at: input.offset)"
  }

  /// A size or count while encoding.
  func requiredLength(_ operand: Operand) -> String {
    operand.constant.map(String.init) ?? bind("try \(checked(operand)).requiredLength()", "length")
  }

  private func grouped(_ expression: String) -> String {
    var depth = 0
    let hasOperator = expression.contains { character in
      depth += "([{".contains(character) ? 1 : ")]}".contains(character) ? -1 : 0
      return character == "\"" || depth == 0 && character == " "
    }
    return hasOperator || expression.hasPrefix("!") ? "(\(expression))" : expression
  }

  /// The way to a field, with "absent" and "null" folded into one optional.
  private func variable(_ path: ValuePath) -> Variable {
    func flattened(_ expression: String, _ type: ValueType, isOptional: Bool, isChained: Bool)
      -> Variable
    {
      let isNullable = type != type.withoutNull
      return Variable(
        expression: isOptional && isNullable ? "(\(expression) ?? nil)" : expression,
        type: type.withoutNull,
        isOptional: isOptional || isNullable || isChained)
    }
    let root = scope[path.root] ?? Variable(expression: "", type: path.type, isOptional: false)
    var current = flattened(
      root.expression, root.type, isOptional: root.isOptional, isChained: false)
    for name in path.names.dropFirst() {
      guard let reference = current.type.reference,
        let field = reference.type.shape.fields.first(where: { $0.name == name })
      else { break }
      let expression =
        "\(current.expression)\(current.isOptional ? "?" : "").\(names.member(name, of: reference.type))"
      current = flattened(
        expression, field.type, isOptional: field.isOptional, isChained: current.isOptional)
    }
    return current
  }

  private func test(_ path: ValuePath, _ ifAbsent: Bool, _ holds: (String) -> String) -> String {
    let value = variable(path)
    return value.isOptional
      ? "WireRule.test(\(value.expression), ifAbsent: \(ifAbsent), { present in \(holds("present")) })"
      : holds(value.expression)
  }

  func isCase(_ value: String, of type: ValueType, _ cases: [String]) -> String {
    guard let named = type.reference?.type else { return "false" }
    let isUnion = if case .union = named.shape { true } else { false }
    let (subject, home) =
      isUnion ? ("\(value).activeCase", "\(names.name(named)).Case") : (value, names.name(named))
    let members = cases.map { "\(home).\(names.member($0, of: named))" }
    return members.count == 1
      ? "\(subject) == \(members[0])" : "[\(members.joined(separator: ", "))].contains(\(subject))"
  }

  /// What tells an element from the others, as the body of a closure over `element`.
  /// - Parameter own: The element's type in this version.
  private func key(of element: ValueType, _ own: ValueType, _ field: String?, _ except: [String])
    -> String
  {
    func plain(_ variable: Variable) -> String {
      // Only a view's text needs copying.
      let isText = variable.type.withoutNull == .string && owner.format == .binary
      guard variable.isOptional else {
        return isText ? "String(\(variable.expression))" : variable.expression
      }
      return isText ? "\(variable.expression).map({ String($0) })" : variable.expression
    }
    func value(_ name: String, in type: NamedType?, of subject: String) -> Variable {
      let found = type?.shape.fields.first { $0.name == name }
      return Variable(
        expression: "\(subject).\(type.map { names.member(name, of: $0) } ?? "")",
        type: found?.type ?? .bool, isOptional: found?.isOptional ?? false)
    }
    guard let type = element.reference?.type else {
      return plain(Variable(expression: "element", type: element, isOptional: false))
    }
    let cases = (own.reference?.layout.shape.cases ?? []).filter {
      $0.name != Shape.unknownKey && !except.contains($0.name)
    }
    guard let field else {
      let isUnion = if case .union = type.shape { true } else { false }
      return cases.isEmpty
        ? "Int?.none"
        : "\(isCase("element", of: element, cases.map(\.name))) ? element\(isUnion ? ".activeCase" : "") : nil"
    }
    guard !cases.isEmpty else { return plain(value(field, in: type, of: "element")) }
    // Cases may hold the field in integers of different widths, so each is keyed by its text.
    let tries = cases.map { each in
      let found = value(field, in: each.payload?.reference?.type, of: "inner")
      let text =
        found.type == .string
        ? plain(found)
        : found.isOptional
          ? "\(found.expression).map({ $0.description })" : "\(found.expression).description"
      return "case .\(names.member(each.name, of: type))(let inner): \(text)"
    }
    let rest = cases.count < type.shape.cases.count ? "default" : "@unknown default"
    return
      "let key: String? = switch element { \(tries.joined(separator: "; ")); \(rest): nil }; return key"
  }

  private func number(_ operand: Operand) -> (expression: String, isOptional: Bool) {
    switch operand {
    case .number(let value): return (value.description, false)
    case .arithmetic: return ("\(checked(operand)).value", true)
    case .field(let path): return (variable(path).expression, variable(path).isOptional)
    case .count(let path):
      let value = variable(path)
      return (
        "\(value.expression)\(value.isOptional ? "?" : "")\(path.type == .string ? ".utf8" : "").count",
        value.isOptional
      )
    }
  }

  private func compare(
    _ left: Operand, _ comparison: Comparison, _ right: Operand, _ ifAbsent: Bool
  ) -> String {
    let sides = zip([left, right], ["left", "right"]).map { operand, name in
      let (expression, isOptional) = number(operand)
      var use = isOptional ? "\(name)Side" : expression
      if !left.isInteger || !right.isInteger {
        use =
          if case .number(let value) = operand { value.double.swiftLiteral } else {
            "Double(\(use))"
          }
      }
      return (expression: expression, name: "\(name)Side", isOptional: isOptional, use: use)
    }
    let (test, optionals) = (
      "\(sides[0].use) \(comparison.rawValue) \(sides[1].use)", sides.filter(\.isOptional)
    )
    guard !optionals.isEmpty else { return test }
    let (values, parameters) = (
      optionals.map(\.expression).joined(separator: ", "),
      optionals.map(\.name).joined(separator: ", ")
    )
    return "WireRule.test(\(values), ifAbsent: \(ifAbsent), { \(parameters) in \(test) })"
  }
}
