import WirejigCompiler
import WirejigCore

extension RoutinePrinter {
  func integer(_ expression: Expression, as tier: Tier) -> String {
    dialect.integer(term(expression), as: tier).text
  }

  /// An offset, a length or a count.
  func size(_ expression: Expression) -> String { integer(expression, as: .small) }

  func term(_ expression: Expression) -> Term {
    let (operands, sort) = (expression.operands, expression.sort)
    var first: Term { term(operands[0]) }
    switch expression.kind {
    case .slot(let slot):
      // An optional that nothing sets belongs to another version.
      precondition(locals[slot] != nil || sort.isOptional, "\(slot.name) is read before it is set")
      return locals[slot] ?? dialect.nothing(sort)
    case .integer(let value):
      return dialect.literal(sort.base == .size ? min(value, Tier.small.range.upperBound) : value)
    case .constant(.string(let hex)) where sort.type == .bytes && !hex.isEmpty:
      return Term(tables.bytes(Hex.bytes(hex) ?? []), sort)
    case .constant(let value): return dialect.constant(value, sort.type)
    case .absent: return dialect.nothing(sort)
    case .offset(let back):
      return back == 0
        ? Term("\(cursor).offset", .size) : Term("\(cursor).offset - \(back)", .size, .arithmetic)
    case .remaining: return Term(method("remaining"), .size)
    case .carried(let cell): return Term(method("carried", "\(cell)"), sort)
    case .byteAt:
      return Term(method("peek", size(operands[0])), Sort.value(.integer(.bits(8))).optional())
    case .word(let count, let order):
      return Term(
        method("wordAt", size(operands[0]), "\(count)", isLittle(order)), in: .bits(8 * count),
        .unsigned)
    case .stretch:
      return Term(method("slice", size(operands[0]), size(operands[1])), .value(.bytes))
    case .startOfValue: return Term(method("startOfValue"), .size)
    case .inVersions(let some): return test(inVersions: some)
    case .not: return dialect.not(first)
    case .all: return dialect.all(operands.map(term))
    case .any: return dialect.any(operands.map(term))
    case .choose:
      let sides = operands.dropFirst().map(term)
      // The sort is that of the first side alone.
      let isOptional = sides.contains(where: \.sort.isOptional)
      return dialect.either(first, sides[0], sides[1], sort.optional(isOptional))
    case .isPresent: return dialect.hasValue(first)
    case .nonNull: return dialect.withoutNull(first)
    case .orElse: return dialect.orElse(first, term(operands[1]), sort)
    case .whenPresent(let slot):
      let (value, fallback, mark) = (first, operands[2].truth == true, locals.mark)
      guard value.constant != .absent else { return dialect.truth(fallback) }
      defer { locals.undo(to: mark) }
      locals[slot] = dialect.value(of: value)
      let (isPresent, holds) = (dialect.hasValue(value), term(operands[1]))
      return fallback
        ? dialect.any([dialect.not(isPresent), holds]) : dialect.all([isPresent, holds])
    case .member(let name):
      return dialect.mapping(first, to: sort) { unchecked(dialect.member(name, of: $0)) }
    case .count: return dialect.mapping(first, to: .size) { Term(count(of: $0), .size) }
    case .compare(let comparison): return dialect.compare(first, comparison, term(operands[1]))
    case .equals:
      let value = first
      return dialect.equal(
        value,
        dialect.fit(term(operands[1]), to: value.sort.range == nil ? value.sort : operands[0].sort))
    case .within(let set): return dialect.test(first, isIn: set)
    case .withinFloats(let ranges): return test(first, isIn: ranges)
    case .isCase(let cases): return test(first, isOneOf: cases)
    case .equalsText(let text):
      return dialect.equal(first, dialect.constant(.string(text), .string))
    case .matches(let pattern):
      return Term(dialect.call(on: tables.pattern(pattern), "matches", [first.text]), .bool)
    case .contains(let cases, let beforeLast):
      let test = lambda(overElementsOf: first) { self.test($0, isOneOf: cases) }
      return Term(dialect.call("hasElement", first.text, dialect.bool(beforeLast), test), .bool)
    case .isUnique(let cases, let field):
      let key = lambda(overElementsOf: first) { self.key(of: $0, cases, field) }
      return Term(dialect.call("isUnique", first.text, key), .bool)
    case .sum, .difference:
      let sides = operands.map { dialect.integer(term($0), as: .small).grouped }
      return Term(
        sides.joined(separator: expression.kind == .sum ? " + " : " - "), .size, .arithmetic)
    case .arithmetic(let symbol): return dialect.checked(symbol, first, term(operands[1]))
    case .exact(let symbol): return dialect.exactly(symbol, first, term(operands[1]))
    case .convert: return converted(first, to: sort)
    case .bitField(let shift, let width):
      return dialect.bits(shift, width, of: first, isSigned: sort.machineKind?.isSigned == true)
    case .signMagnitude(let width):
      let (bits, range) = (first, ClosedRange.bits(width, isSigned: true))
      var value = dialect.exactly("-", dialect.literal(range.lowerBound), bits)
      value.range = range
      return dialect.either(
        dialect.compare(bits, .less, dialect.literal(0)), value, bits, .value(.integer(range)))
    case .scaled(let integer):
      return integer.machineScale.map { scaled(first, by: $0, isWhole: sort.type != .float64) }
        ?? first
    case .onStep(let scale): return dialect.mapping(first, to: sort) { onStep($0, of: scale) }
    case .checksum(let checksum):
      let pieces = dialect.list(operands.map { term($0).text })
      return Term(
        dialect.call(on: tables.checksum(checksum), "of", [pieces]), in: .bits(checksum.width),
        .unsigned)
    case .copy: return operands[0].sort.base == .token ? first.having(sort) : first
    case .structure(let names):
      guard let type = sort.type.reference?.type else { return dialect.truth(false) }
      let fields = zip(names, operands).map {
        ($0, dialect.fit(term($1), to: type.sort(ofField: $0)))
      }
      return Term(dialect.structure(type, fields), sort.plain)
    case .choice(let name):
      guard let type = sort.type.withoutNull.reference?.type else { return dialect.truth(false) }
      if let own = type.structure(ofCase: name) {
        return operands.isEmpty
          ? Term(dialect.structure(own, []), sort.plain) : first.having(sort.plain)
      }
      let held = type.heldType(ofCase: name).map { dialect.fit(first, to: .value($0)) }
      return Term(dialect.choice(name, of: type, holding: held), sort.plain)
    case .caseOfRaw(let callee): return call(callee, operands)
    }
  }

  func isLittle(_ order: ByteOrder) -> String { dialect.bool(order == .little) }

  private func count(of value: Term) -> String {
    guard value.sort.base != .token, value.sort.type != .string else {
      return dialect.call("utf8Length", value.text)
    }
    return dialect.count(
      value.sort.type == .dataURI ? Term("\(value.grouped).data", .value(.bytes)) : value)
  }

  /// No text changes until the integer goes where a type is set.
  private func converted(_ value: Term, to sort: Sort) -> Term {
    guard value.sort.range != nil else {
      let isCallers =
        purpose.isEncoding && dialect.isLooselyTyped && value.binding == .atom && value.truth == nil
      let value = isCallers ? Term(dialect.call("flag", value.text), .bool) : value
      return dialect.either(value, dialect.literal(1), dialect.literal(0), sort)
    }
    var converted = value.having(sort)
    converted.range = value.range.clamped(to: sort.range ?? value.range)
    return converted
  }

  func scaled(_ raw: Term, by scale: Scale, isWhole: Bool) -> Term {
    var value = isWhole ? raw : dialect.double(raw)
    // Adding zero makes minus zero plain.
    let steps: [(Character, Int64, Bool)] = [
      ("*", scale.multiplier, scale.multiplier != 1),
      ("+", scale.addend, scale.addend != 0 || scale.multiplier < 0),
      ("/", scale.divisor, scale.divisor != 1),
    ]
    for case (let symbol, let number, true) in steps {
      let operand = dialect.constant(
        .integer(number), isWhole ? .integer(Tier.long.range) : .float64)
      value =
        isWhole
        ? dialect.exactly(symbol, value, operand)
        : Term("\(value.grouped) \(symbol) \(operand.grouped)", .value(.float64), .arithmetic)
    }
    return value
  }

  private func onStep(_ value: Term, of scale: Scale) -> Term {
    // Only a routine with a writer can be asked to round.
    guard !cursor.isEmpty else { return value }
    guard let range = value.sort.range else {
      return Term(
        dialect.call(on: tables.scale(scale), "onStep", [value.text, "\(cursor).rounds"]),
        value.sort)
    }
    let arguments = [dialect.integer(value, as: .long).text, "\(cursor).rounds"]
    return Term(dialect.call(on: tables.scale(scale), "onWholeStep", arguments), in: range, .long)
  }

  private func test(_ value: Term, isIn ranges: [ClosedRange<Double>]) -> Term {
    func bound(_ number: Double) -> Term {
      Term(
        dialect.float(number, bits: 64), .value(.float64),
        number.sign == .minus ? .arithmetic : .atom)
    }
    var test = dialect.any(
      ranges.map {
        dialect.all([
          dialect.compare(value, .greaterOrEqual, bound($0.lowerBound)),
          dialect.compare(value, .lessOrEqual, bound($0.upperBound)),
        ])
      })
    test.opposite = nil
    return test
  }

  private func test(_ value: Term, isOneOf cases: [String]) -> Term {
    guard let type = value.sort.type.reference?.type else { return dialect.truth(false) }
    return dialect.any(cases.map { dialect.isCase(value, $0, of: type) })
  }

  private func lambda(overElementsOf list: Term, _ body: (Term) -> Term) -> String {
    var text = ""
    scoped {
      let element = Term(newName("element"), .value(list.sort.type.element))
      text = dialect.lambda(element.text, body(element))
    }
    return text
  }

  /// What tells an element of a list from the others; nothing if it may repeat.
  private func key(of element: Term, _ cases: [String], _ field: String?) -> Term {
    func key(in holder: Term) -> Term {
      dialect.withoutNull(field.map { dialect.member($0, of: holder) } ?? holder)
    }
    guard let type = element.sort.type.reference?.type, !type.shape.cases.isEmpty else {
      return key(in: element)
    }
    return cases.reversed().reduce(Term(dialect.words.nothing, .bool)) { rest, name in
      let found = dialect.narrowed(element, to: name, of: type)
      let own =
        field == nil
        ? Term(dialect.string(name), .bool) : key(in: dialect.payload(of: found, name, type))
      return Term(dialect.choose(dialect.isCase(element, name, of: type), own, rest), .bool, .logic)
    }
  }

  func term(_ conversion: Conversion, _ operands: [Expression]) -> Term {
    let value = term(operands[0])
    let offset = operands.dropFirst().map(size)
    switch conversion {
    case .fromBCD:
      let text = dialect.call("fromBcd", dialect.integer(value, as: .unsigned).text, offset[0])
      return Term(text, in: value.range.clamped(to: 0...Tier.long.range.upperBound), .long)
    case .statedLength(let measure):
      if measure.multiplier == 1, measure.divisor == 1,
        case let length = dialect.checked("-", value, dialect.literal(WideInteger(measure.addend))),
        length.tier == .small
      {
        return Term(dialect.call("possibleLength", length.text, value.text, offset[0]), .size)
      }
      return Term(
        dialect.call(on: tables.measure(measure), "length", [dialect.long(value).text] + offset),
        .size)
    case .stating(let measure):
      return Term(
        dialect.call(on: tables.measure(measure), "stating", [size(operands[0])]), .integer(.int64))
    case .length:
      guard value.sort.isOptional || Sort.size.range?.holds(value.range) != true else {
        return converted(value, to: .size)
      }
      return Term(dialect.call("toLength", dialect.long(value).text, offset.first ?? "0"), .size)
    case .unscale(let integer):
      guard let scale = integer.machineScale else { return value }
      let isWhole = value.sort.range != nil
      let arguments = [
        isWhole ? dialect.integer(value, as: .long).text : value.text,
        cursor.isEmpty ? dialect.bool(false) : "\(cursor).rounds",
        dialect.string(integer.expectation),
      ]
      return Term(
        dialect.call(on: tables.scale(scale), isWhole ? "wholeRaw" : "raw", arguments),
        .integer(.int64))
    }
  }
}
