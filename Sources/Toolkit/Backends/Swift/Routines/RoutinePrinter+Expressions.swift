import WirejigCompiler
import WirejigCore

/// The same text works on views and on owned values.
extension RoutinePrinter {
  func text(_ expression: Expression) -> String {
    let (operands, sort) = (expression.operands, expression.sort)
    var first: String { grouped(operands[0]) }
    switch expression.kind {
    case .slot(let slot):
      // An optional that nothing sets belongs to another version.
      precondition(locals[slot] != nil || sort.isOptional, "\(slot.name) is read before it is set")
      return locals[slot] ?? "nil"
    case .integer(let value):
      return sort.base == .size && value == WideInteger(Int.max) ? "Int.max" : "\(value)"
    case .constant(.null), .absent: return "\(names.type(sort)).none"
    case .constant(.string(let hex)) where sort.type == .bytes:
      return tables.bytes(Hex.bytes(hex) ?? [], of: type)
    case .constant(let value):
      return sort.type == .object ? "[:]" : names.literal(value, as: sort.type)
    case .offset(let back): return "\(cursor).offset\(back == 0 ? "" : " - \(back)")"
    case .remaining: return "input.remaining"
    case .carried(let cell): return "\(cursor).carried[\(cell)]"
    case .byteAt:
      return "\(cursor).bytes(from: \(text(operands[0])), to: \(text(operands[0])) + 1).first"
    case .stretch: return "\(cursor).bytes(from: \(text(operands[0])), to: \(text(operands[1])))"
    case .word(let count, let order):
      return "input.word(at: \(text(operands[0])), byteCount: \(count), \(order.swiftLiteral))"
    case .exact(let symbol): return operands.map(grouped).joined(separator: " \(symbol) ")
    case .startOfValue: return "input.startOfValue()"
    case .inVersions(let some): return text(inVersions: some)
    case .not: return negation(of: operands[0])
    case .all: return operands.map(term).joined(separator: " && ")
    case .any: return operands.map(term).joined(separator: " || ")
    case .choose: return "\(term(operands[0])) ? \(grouped(operands[1])) : \(grouped(operands[2]))"
    case .isPresent: return "\(first) != nil"
    case .nonNull: return operands[0].sort.isOptional ? "(\(first) ?? nil)" : first
    case .orElse: return "\(first) ?? \(grouped(operands[1]))"
    case .whenPresent(let slot):
      let (value, mark) = (text(operands[0]), locals.mark)
      defer { locals.undo(to: mark) }
      locals[slot] = locals.newName(slot.name)
      let test = "{ \(locals[slot] ?? "") in \(text(operands[1])) }"
      return "WireRule.test(\(value), ifAbsent: \(text(operands[2])), \(test))"
    case .member(let name):
      return chain(operands[0])
        + (operands[0].sort.type.reference.map { names.member(name, of: $0.type) } ?? "")
    case .count:
      let parts: [(ValueType, String)] = [
        (.string, "utf8."), (.dataURI, "data."), (.object, "members."),
      ]
      return chain(operands[0]) + (parts.first { $0.0 == operands[0].sort.type }?.1 ?? "") + "count"
    case .compare(let comparison): return compare(operands, comparison.rawValue)
    case .equals: return "\(first) == \(grouped(operands[1]))"
    case .within(let set)
    where operands[0].sort.base == .size && set.bounds?.upperBound == WideInteger(Int.max):
      return "\(first) >= \(set.ranges[0].lowerBound)"
    case .within(let set): return text(first, isIn: set)
    case .withinFloats(let ranges):
      return ranges.map {
        "(\([$0.lowerBound, $0.upperBound].map { $0 < 0 ? "(\($0.swiftLiteral))" : $0.swiftLiteral }.joined(separator: "..."))).contains(\(double(operands[0])))"
      }.joined(separator: " || ")
    case .isCase(let cases): return isCase(first, of: operands[0].sort.type, cases)
    case .equalsText(let text): return "\(first).utf8.elementsEqual(\(text.swiftLiteral).utf8)"
    case .matches(let pattern): return "\(tables.pattern(pattern, of: type)).matches(\(first).utf8)"
    case .contains(let cases, let beforeLast):
      let test = isCase("$0", of: operands[0].sort.type.element, cases)
      return "\(first)\(beforeLast ? ".dropLast()" : "").contains(where: { \(test) })"
    case .isUnique(let cases, let field):
      return
        "WireRule.isUnique(\(text(operands[0])), by: { \(key(in: operands[0].sort, cases, field)) })"
    case .sum: return operands.map(grouped).joined(separator: " + ")
    case .difference: return "\(first) - \(grouped(operands[1]))"
    case .arithmetic: return "\(checked(expression)).value"
    case .convert:
      let (target, source) = (names.type(sort), operands[0].sort)
      if source == .bool { return "\(target)(\(term(operands[0])) ? 1 : 0)" }
      return
        "\(target)(\(sort.base == .size || source.base == .size ? "" : "truncatingIfNeeded: ")\(text(operands[0])))"
    case .bitField(let shift, let width):
      return "\(first).bitField(\(names.type(sort)).self, shift: \(shift), width: \(width))"
    case .signMagnitude(let width):
      return "WirejigBinary.SignMagnitude.value(of: \(text(operands[0])), width: \(width))"
    case .scaled(let integer):
      guard let scale = integer.machineScale else { return first }
      return
        "\(scale.swiftLiteral).\(sort.type == .float64 ? "value" : "integer")(of: \(text(operands[0])))"
    case .onStep(let scale):
      let rounding = { (value: String) in
        "\(scale.swiftLiteral).rounding(\(value), if: output.roundsToSteps)"
      }
      return sort.isOptional
        ? "\(grouped(operands[0])).map({ \(rounding("$0")) })" : rounding(text(operands[0]))
    case .checksum(let checksum):
      return
        "\(text(checksum, after: operands.dropLast())).value(of: \(text(operands[operands.count - 1])))"
    case .copy where operands[0].sort.base == .token: return "input.keep(\(text(operands[0])))"
    case .copy: return names.copy(first, sort.type, operands[0].sort.holding)
    case .structure: return "\(names.type(sort))(\(arguments(of: expression)))"
    case .choice(let name):
      let member = sort.type.reference.map { names.member(name, of: $0.type) } ?? ""
      return ".\(member)\(operands.first.map { "(\(text($0)))" } ?? "")"
    case .caseOfRaw(let callee): return call(callee, operands)
    }
  }

  func text(_ checksum: Checksum, after pieces: ArraySlice<Expression>) -> String {
    tables.checksum(checksum, of: type) + pieces.map { ".after(\(text($0)))" }.joined()
  }

  /// In parentheses, unless it binds as tightly as a name.
  func grouped(_ expression: Expression) -> String {
    switch expression.kind {
    // It may stand for the text of a whole statement.
    case .slot: text(expression).hasPrefix("try ") ? "(\(text(expression)))" : text(expression)
    case .offset(1...), .inVersions, .not, .all, .any, .choose, .isPresent, .orElse, .compare,
      .equals,
      .within, .withinFloats, .isCase, .sum, .difference, .exact:
      "(\(text(expression)))"
    default: text(expression)
    }
  }

  /// The same, beside `&&`, `||` or `?`.
  private func term(_ expression: Expression) -> String {
    expression.isOneTest ? text(expression) : grouped(expression)
  }

  /// With its type, if it is a literal.
  func typed(_ expression: Expression) -> String {
    guard let value = expression.integer else { return text(expression) }
    return
      "\(value.isNegative ? "\(value)" : value.magnitude.hexLiteral) as \(names.type(expression.sort))"
  }

  func arguments(of structure: Expression) -> String {
    guard case .structure(let fields) = structure.kind,
      let type = structure.sort.type.reference?.type
    else { return "" }
    return zip(fields, structure.operands).map {
      "\(Identifiers.bare(names.member($0, of: type))): \(text($1))"
    }.joined(separator: ", ")
  }

  func text(_ value: String, isIn set: IntegerSet) -> String {
    guard !set.isEmpty else { return "WireRule.test(\(value), ifAbsent: false, { _ in false })" }
    let tests = set.ranges.map {
      $0.lowerBound == $0.upperBound
        ? "\(value) == \($0.lowerBound)" : "(\($0.swiftLiteral)).contains(\(value))"
    }
    // A long chain of comparisons with literals is more than the type checker can solve.
    return tests.count <= 3
      ? tests.joined(separator: " || ")
      : "({ switch \(value) { case \(set.swiftPatterns.joined(separator: ", ")): true; default: false } }())"
  }

  func text(_ value: String, isOutside set: IntegerSet) -> String {
    if let only = set.onlyValue { return "\(value) != \(only)" }
    return set.ranges.count == 1 ? "!\(text(value, isIn: set))" : "!(\(text(value, isIn: set)))"
  }

  func text(_ conversion: Conversion, _ operands: [Expression]) -> String {
    let value = text(operands[0])
    var offset: String { text(operands[1]) }
    switch conversion {
    case .fromBCD: return "try WirejigBinary.BCD.value(of: \(value), at: \(offset))"
    case .statedLength(let measure):
      return "try \(measure.swiftLiteral).length(statedBy: \(value), at: \(offset))"
    case .stating(let measure): return "try \(measure.swiftLiteral).stating(\(value))"
    case .length:
      return
        "try \(checked(operands[0])).\(purpose.isEncoding ? "requiredLength()" : "length(at: \(offset))")"
    case .unscale(let integer):
      return integer.machineScale.map {
        "try \($0.swiftLiteral).raw(for: \(value), rounding: output.roundsToSteps, allowed: \(integer.expectation.swiftLiteral))"
      } ?? value
    }
  }

  private func negation(of test: Expression) -> String {
    switch test.kind {
    case .isPresent: "\(grouped(test.operands[0])) == nil"
    case .compare(.equal): compare(test.operands, "!=")
    case .equals: "\(grouped(test.operands[0])) != \(grouped(test.operands[1]))"
    case .within(let set): text(grouped(test.operands[0]), isOutside: set)
    default: "!\(grouped(test))"
    }
  }

  private func compare(_ sides: [Expression], _ symbol: String) -> String {
    if sides[0].kind == .remaining, sides[1].integer == 0 {
      return "\(symbol == "==" ? "" : "!")input.isAtEnd"
    }
    guard sides.allSatisfy({ $0.sort.machineKind != nil || $0.sort.base == .size }) else {
      return sides.map(double).joined(separator: " \(symbol) ")
    }
    return zip(sides, sides.reversed()).map { side, other in
      let room = (other.sort.machineKind ?? IntegerKind(bits: 32, isSigned: true)).range
      if let value = side.integer, !room.contains(value) { return "(\(typed(side)))" }
      return if case .difference = side.kind { text(side) } else { grouped(side) }
    }.joined(separator: " \(symbol) ")
  }

  private func double(_ value: Expression) -> String {
    value.sort.type == .float64 ? grouped(value) : "Double(\(text(value)))"
  }

  /// An integer that has no value where its arithmetic fails.
  private func checked(_ value: Expression) -> String {
    guard case .arithmetic(let symbol) = value.kind else {
      return
        "WirejigBinary.CheckedInteger(\(value.integer == nil ? "" : "integerLiteral: ")\(text(value)))"
    }
    return "(\(checked(value.operands[0])) \(symbol) \(checked(value.operands[1])))"
  }

  /// What stands before the name of a member.
  private func chain(_ value: Expression) -> String {
    var isOptional = value.sort.isOptional
    if case .member(let name) = value.kind {
      isOptional =
        value.operands[0].sort.type.reference?.type.field(named: name)?.isOptional == true
    }
    return grouped(value) + (isOptional ? "?." : ".")
  }

  private func isCase(_ value: String, of type: ValueType, _ cases: [String]) -> String {
    guard let named = type.reference?.type else { return "false" }
    let isUnion = if case .union = named.shape { true } else { false }
    let (subject, home) =
      isUnion ? ("\(value).activeCase", "\(names.name(named)).Case") : (value, names.name(named))
    let members = cases.map { "\(home).\(names.member($0, of: named))" }
    return members.count == 1
      ? "\(subject) == \(members[0])" : "[\(members.joined(separator: ", "))].contains(\(subject))"
  }

  /// What tells an element of a list from the others, as the body of a closure.
  private func key(in list: Sort, _ cases: [String], _ field: String?) -> String {
    func key(_ holder: String, _ owner: NamedType?, asText: Bool) -> String {
      let found = field.flatMap { owner?.field(named: $0) }
      let type = found?.type ?? list.type.element
      var value =
        holder + (owner.flatMap { owner in field.map { ".\(names.member($0, of: owner))" } } ?? "")
      let isNullable = type != type.withoutNull
      if isNullable, found?.isOptional == true { value = "(\(value) ?? nil)" }
      // A view's text must be copied to be hashed.
      guard asText || type.withoutNull == .string && self.type.format == .binary else {
        return value
      }
      return value + (isNullable || found?.isOptional == true ? "?" : "") + ".description"
    }
    let element = list.type.element
    guard let named = element.reference?.type, !named.shape.cases.isEmpty else {
      return key("$0", element.reference?.type, asText: false)
    }
    guard !cases.isEmpty else { return "_ in Int?.none" }
    guard field != nil else {
      let isUnion = if case .union = named.shape { true } else { false }
      return "\(isCase("$0", of: element, cases)) ? $0\(isUnion ? ".activeCase" : "") : nil"
    }
    // Cases may hold the field in integers of different widths, so each is keyed by its text.
    let arms = cases.map { name in
      let owner = named.valueCase(named: name)?.payload?.reference?.type
      return
        "case .\(names.member(name, of: named))(let inner): \(key("inner", owner, asText: true))"
    }
    let rest = cases.count < named.shape.cases.count ? "default" : "@unknown default"
    return "element -> String? in switch element { \(arms.joined(separator: "; ")); \(rest): nil }"
  }
}

extension Expression {
  /// Whether its text has no `&&`, `||`, `?` or `??` outside parentheses.
  fileprivate var isOneTest: Bool {
    switch kind {
    case .within(let set): set.ranges.count == 1
    case .withinFloats(let ranges): ranges.count == 1
    case .isPresent, .compare, .equals, .isCase, .not: true
    default: false
    }
  }
}
