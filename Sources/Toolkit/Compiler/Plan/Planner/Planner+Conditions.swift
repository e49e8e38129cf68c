import WirejigCore

/// Conditions, rules and sizes, with each absent value made a test of its own.
extension Planner {
  func test(_ condition: Guard?) -> Expression { test(.all(condition?.terms ?? [])) }

  func test(_ condition: Condition) -> Expression {
    switch condition {
    case .not(let inner): return test(inner).negated
    case .all(let parts): return .all(parts.map(test))
    case .any(let parts): return .any(parts.map(test))
    case .isPresent(let path): return value(at: path).isPresent
    case .isTrue(let path, let ifAbsent): return value(at: path).orElse(.truth(ifAbsent))
    case .compare(let left, let comparison, let right, let ifAbsent):
      let isWhole = left.isInteger && right.isInteger
      return given(number(left, isWhole: isWhole), else: ifAbsent) { left in
        given(number(right, isWhole: isWhole), else: ifAbsent) {
          settled(left, comparison, $0).map(Expression.truth) ?? left.test(.compare(comparison), $0)
        }
      }
    case .isCase(let path, let names, let ifAbsent):
      return given(value(at: path), else: ifAbsent) { $0.test(.isCase(names)) }
    case .equalsText(let path, let text, let ifAbsent):
      return given(value(at: path), else: ifAbsent) { $0.test(.equalsText(text)) }
    case .matches(let path, let pattern, let ifAbsent):
      return given(value(at: path), else: ifAbsent) { $0.test(.matches(pattern)) }
    case .contains(let path, let name):
      return given(value(at: path), else: false) { $0.test(.contains([name], beforeLast: false)) }
    case .isUnique(let path, let field, let except):
      let cases = comparedCases(of: path.type.element, by: field).filter { !except.contains($0) }
      return given(value(at: path), else: true) { $0.test(.isUnique(cases: cases, field: field)) }
    }
  }

  /// Those of other versions too, if they can be compared alike, so that all can share the rule.
  private func comparedCases(of element: ValueType, by field: String?) -> [String] {
    guard let union = element.reference, let own = union.layout.shape.cases.first else { return [] }
    func key(_ name: String) -> ValueType? {
      union.type.valueCase(named: name)?.payload?.reference?.type.field(named: field ?? "")?.type
    }
    return union.type.shape.cases.map(\.name).filter { name in
      name != Shape.unknownKey
        && (union.layout.index(of: name) != nil || key(name) == key(own.name))
    }
  }

  /// What a comparison with a constant gives, if that is the same for all that the other side can hold.
  private func settled(_ left: Expression, _ comparison: Comparison, _ right: Expression) -> Bool? {
    let ranges = [left, right].compactMap { side in
      side.integer.map { $0...$0 } ?? side.sort.machineKind?.range
    }
    guard ranges.count == 2, left.integer != nil || right.integer != nil else { return nil }
    let (one, other) = (ranges[0], ranges[1])
    guard comparison != .equal else { return one.overlaps(other) ? nil : false }
    let ends = [(one.lowerBound, other.upperBound), (one.upperBound, other.lowerBound)].map(
      comparison.holds)
    return ends[0] == ends[1] ? ends[0] : nil
  }

  func given(_ value: Expression, else fallback: Bool, _ test: (Expression) -> Expression)
    -> Expression
  {
    let value = facts.unwrapped(value)
    guard value.sort.isOptional else { return test(value) }
    // Equal tests get equal slots, so that one can be seen to settle the other.
    let bound = slots.slot(value.name, value.sort.optional(false), in: slots.topic(value.trail))
    return Expression(
      .whenPresent(bound), [value, test(Expression(bound)), .truth(fallback)], .bool)
  }

  /// A field or parameter, with null counted as absent.
  func value(at path: ValuePath) -> Expression {
    let root = scope[path.root] ?? Expression(.absent, [], Sort.value(path.type).optional())
    var value = facts.unwrapped(facts.unwrapped(root).nonNull)
    var own = reference?.layout.valueField(named: path.root)?.type
    for name in path.names.dropFirst() {
      guard let type = value.sort.type.reference?.type, let field = type.field(named: name) else {
        break
      }
      let holding = value.sort.holding == .owned ? nil : type.holdings[name]
      let sort = Sort.value(field.type, holding ?? .owned)
      var member = Expression(
        .member(name), [value], sort.optional(field.isOptional || value.sort.isOptional || isLoose))
      // Conditions see a value as it decodes, with the defaults of its version filled in.
      let declared = own?.withoutNull.reference?.layout.valueField(named: name)
      if isEncoding, field.isOptional || isLoose, let fallback = declared?.defaultValue {
        let filled = member.orElse(.constant(fallback, field.type))
        let absent = Expression(.absent, [], sort.optional())
        member = .choose(value.isPresent.negated, absent, filled)
      }
      (value, own) = (facts.unwrapped(member.nonNull), declared?.type)
    }
    return value
  }

  /// The same, but as a reader will find it. Only a codec can be asked to round.
  private func written(at path: ValuePath) -> Expression {
    let value = value(at: path)
    let isNumber = if case .integer = value.sort.type { true } else { value.sort.type == .float64 }
    guard isEncoding, !isLoose, isNumber, let name = path.names.last else { return value }
    let owner = path.names.dropLast().reduce(reference?.layout) {
      $0?.valueField(named: $1)?.type.withoutNull.reference?.layout
    }
    let scales = owner?.integerForms[name]?.map { $0?.machineScale } ?? []
    guard let scale = scales.first ?? nil, scales.allSatisfy({ $0 == scale }) else { return value }
    return Expression(.onStep(scale), [value], value.sort)
  }

  /// A size or count.
  func length(_ operand: Operand, as name: String) -> Expression {
    if let constant = operand.constant { return .size(constant) }
    let value = number(operand, isWhole: true)
    if !value.sort.isOptional, value.sort.base == .size { return value }
    if !isLoose, !value.sort.isOptional, value.sort.machineKind?.isAlwaysLength == true {
      return value.converted(to: .size)
    }
    return compute(.convert(.length), [value] + (isEncoding ? [] : [.offset]), as: name, .size)
  }

  /// The operands for a call of a type that takes parameters.
  func values(of arguments: [Argument], for type: NamedType) -> [Expression] {
    zip(type.parameters, arguments).map { parameter, argument in
      switch argument {
      case .literal(let value): return .constant(value, parameter.type)
      case .field(let path):
        let value = written(at: path)
        return value.sort.machineKind == nil || value.sort.isOptional
          ? value : value.converted(to: .value(parameter.type))
      }
    }
  }

  func number(_ operand: Operand, isWhole: Bool) -> Expression {
    switch operand {
    case .number(let value):
      guard isWhole, let integer = value.integer else {
        return .constant(.number(JSONNumber(floatLiteral: value.double)), .float64)
      }
      return Expression(.integer(integer), [], .integer(integer > 0 ? .uint64 : .int64))
    case .field(let path): return written(at: path)
    case .count(let path): return value(at: path).count
    case .arithmetic(let left, let symbol, let right):
      let sides = [left, right].map { number($0, isWhole: true) }
      return Expression(.arithmetic(symbol), sides, Sort.integer(.int64).optional())
    }
  }
}

extension IntegerKind {
  /// Whether each of its values is a size, on any machine.
  var isAlwaysLength: Bool { !isSigned && bits < 32 }
}

extension Expression {
  /// The names that it reads, in order.
  fileprivate var trail: String {
    let own = if case .member(let name) = kind { name } else { slot.map { "\($0.number)" } ?? "" }
    return "\(own)(\(operands.map(\.trail).joined(separator: ",")))"
  }
}
