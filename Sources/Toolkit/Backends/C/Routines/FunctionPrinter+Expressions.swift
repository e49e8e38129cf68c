import WirejigCompiler
import WirejigCore

extension FunctionPrinter {
  func test(_ expression: Expression) -> Test { value(expression).test }

  func size(_ expression: Expression) -> String { value(expression).asSize }

  func value(_ expression: Expression) -> Value {
    let (operands, sort) = (expression.operands, expression.sort)
    var first: Value { value(operands[0]) }
    switch expression.kind {
    case .slot(let slot):
      // An optional that nothing sets belongs to another version.
      precondition(locals[slot] != nil || sort.isOptional, "\(slot.name) is read before it is set")
      return locals[slot] ?? .absent(Value(at: "", CType(sort)).type)
    case .integer(let integer): return Value(integer)
    case .constant(let constant): return value(ofConstant: constant, sort)
    case .absent: return .absent(Value(at: "", CType(sort)).type)
    case .offset(let back): return .size(call("wj_offset") + (back == 0 ? "" : " - \(back)"))
    case .remaining: return .size(call("wj_remaining"))
    case .startOfValue: return .size(startOfValue)
    case .carried(let cell): return Value(checked: call("wj_recall", "\(cell)"))
    case .byteAt:
      let offset = first.asSize
      var byte = Value(call("wj_byte_at", offset), .integer(IntegerKind(bits: 8, isSigned: false)))
      byte.isPresent = Test(
        offset, "<", isEncoding ? call("wj_offset") : cursor.pointee.member("end"))
      return byte
    case .word(let count, let order):
      let bytes = call("wj_between", first.asSize, "\(first.asSize) + \(count)")
      return Value("wj_join(\(bytes), \(order.cLiteral))", .integer(.uint64))
    case .stretch: return Value(call("wj_between", size(operands[0]), size(operands[1])), .bytes)
    case .choose: return select(test(operands[0]), value(operands[1]), value(operands[2]))
    case .nonNull:
      var value = first
      (value.isPresent, value.isNull) = (value.isThere, .never)
      return value
    case .orElse:
      let (optional, fallback) = (first, value(operands[1]))
      var value = select(optional.isPresent, optional.unwrapped, fallback)
      value.isPresent = .any([optional.isPresent, fallback.isPresent])
      return value
    case .member(let name):
      guard case let subject = first, subject.isPresent != .never else {
        return .absent(Value(at: "", CType(sort)).type)
      }
      return catalog.member(name, of: subject)
    case .count: return count(of: first)
    case .sum:
      return .size(
        operands.filter { $0.integer != 0 }.map { size($0).grouped(above: .arithmetic) }.joined(
          separator: " + "))
    case .difference:
      return .size("\(first.asSize.grouped(above: .arithmetic)) - \(size(operands[1]).grouped())")
    case .arithmetic(let symbol):
      let (left, right) = (first, value(operands[1]))
      guard left.checked == nil, right.checked == nil, left.outcome(symbol, right) != nil else {
        return Value(checked: "wj_calculate(\(left.asChecked), '\(symbol)', \(right.asChecked))")
      }
      var result = left.exactly(symbol, right)
      result.isPresent = .all([left.isPresent, right.isPresent])
      return result
    case .exact(let symbol): return first.exactly(symbol, value(operands[1]))
    // An integer is cast where it is used.
    case .convert:
      return sort.base == .size
        ? Value(first.asSize, .size, within: first.narrowed(to: Value.sizes).bounds) : first
    case .bitField(let shift, let width):
      return first.bitField(
        shift: shift, width: width, isSigned: sort.machineKind?.isSigned == true)
    case .signMagnitude(let width):
      let range = IntegerKind(bits: width, isSigned: true).range
      return Value(
        "wj_from_sign_magnitude(\(first.cast(to: .int64)), \(width))", .integer(.int64),
        within: range)
    case .scaled(let integer): return scaled(first, integer)
    // C holds steps, so there is nothing to round.
    case .onStep: return first
    case .checksum(let checksum):
      return value(of: checksum, over: operands.map { text(value($0), as: .bytes) })
    case .copy where operands[0].sort.base == .token:
      return Value(call("wj_keep", first.text.address), .text)
    case .copy: return first
    case .caseOfRaw(let callee): return enumCase(numbered: first, callee)
    case .choice(let name):
      guard let named = sort.type.reference?.type else { break }
      guard let held = operands.first else { return constant(.string(name), as: .named(named)) }
      let (kind, raw) = (
        catalog.names(named).name(ofCase: name, in: named),
        text(value(held), as: catalog.type(of: name, in: named))
      )
      return Value("(\(catalog.spelling(.named(named)))){\(kind), \(raw)}", .named(named))
    case .structure: break
    default: return Value(condition(expression))
    }
    preconditionFailure("a struct or union is built in its place")
  }

  /// The value for a raw integer. Only a scale that gives whole numbers is applied.
  func scaled(_ raw: Value, _ integer: IntegerType) -> Value {
    guard let scale = integer.scale else { return raw }
    if let whole = integer.machineScale, whole.divisor == 1 {
      return raw.exactly("*", Value(WideInteger(whole.multiplier))).exactly(
        "+", Value(WideInteger(whole.addend)))
    }
    var steps = raw
    steps.type = .scaled(raw.type.integerKind ?? .int64, scale)
    return steps
  }

  private func value(ofConstant constant: JSONValue, _ sort: Sort) -> Value {
    var value = self.constant(constant, as: Value(at: "", CType(sort)).type)
    if case .bool = value.type, constant != .null { return value }
    value.constant = constant
    if constant == .null, sort.type != .any { value.isNull = .always }
    return value
  }

  private func condition(_ expression: Expression) -> Test {
    let operands = expression.operands
    var first: Value { value(operands[0]) }
    switch expression.kind {
    case .inVersions(let some): return test(inVersions: some)
    case .not: return test(operands[0]).negated
    case .all: return .all(operands.map(test))
    case .any: return .any(operands.map(test))
    case .isPresent: return first.isPresent
    case .whenPresent(let slot):
      var (optional, result) = (first, test(operands[2]))
      guard optional.isPresent != .never else { return result }
      let isPresent = optional.isPresent
      optional = optional.unwrapped
      scoped {
        locals[slot] = optional
        result = isPresent.choosing(test(operands[1]), result)
      }
      return result
    case .compare(let comparison):
      let isWhole = operands.allSatisfy { $0.sort.base == .size || $0.sort.machineKind != nil }
      let (left, right) = (first, value(operands[1]))
      return isWhole && left.type.scale == nil && right.type.scale == nil
        ? left.compared(comparison, right) : left.comparedAsNumber(comparison, right)
    case .equals: return equals(first, value(operands[1]))
    case .within(let set): return first.isIn(set)
    case .withinFloats(let ranges): return first.isIn(floats: ranges)
    case .isCase(let cases): return catalog.isCase(first, cases)
    case .equalsText(let text):
      return Test("wj_same_text(\(self.text(first, as: .text)), (wj_text)\(tables.text(text)))")
    case .matches(let pattern):
      return Test("wj_matches(\(tables.pattern(pattern)), \(text(first, as: .text)))")
    case .contains(let cases, let beforeLast): return contains(first, cases, beforeLast: beforeLast)
    case .isUnique(let cases, let field): return isUnique(first, cases, field)
    default: preconditionFailure("it is no condition")
    }
  }

  func test(inVersions some: [Int]) -> Test {
    // Its routines may still differ in what is no concern of theirs, such as a table's other messages.
    guard type.routinesTakeVersion else {
      return some.contains(type.versions[0]) ? .always : .never
    }
    let (all, names) = (type.schema.liveVersions, catalog.names(type))
    return .any(
      all.split { !some.contains($0) }.map { run in
        let (first, last) = (run[run.startIndex], run[run.endIndex - 1])
        if run.count == 1, all.count > 1 {
          return Test("version", "==", names.name(ofVersion: first))
        }
        return .all([
          first == all.first ? .always : Test("version", ">=", names.name(ofVersion: first)),
          last == all.last ? .always : Test("version", "<=", names.name(ofVersion: last)),
        ])
      })
  }

  /// The first value if a test holds, and else the second.
  private func select(_ test: Test, _ one: Value, _ other: Value) -> Value {
    guard !test.isConstant else { return test == .always ? one : other }
    var result: Value
    if one.isThere == .never || other.isThere == .never {
      result = one.isThere == .never ? other : one
    } else {
      let type = one.constant == nil ? one.type : other.type
      result = choose(test, coerced(one, to: type), coerced(other, to: type))
    }
    result.isPresent = test.choosing(one.isPresent, other.isPresent)
    result.isNull = test.choosing(one.isNull, other.isNull)
    (result.checked, result.isVariable) = (nil, one.isVariable || other.isVariable)
    return result
  }

  private func choose(_ test: Test, _ one: Value, _ other: Value) -> Value {
    let bounds = one.bounds.spanning(other.bounds)
    switch (one.type, other.type) {
    case (.bool, .bool): return Value(test.choosing(one.test, other.test))
    case (.size, _), (_, .size):
      return Value(test.choosing(one.asSize, other.asSize), .size, within: bounds)
    case (.list, _):
      var list = one.count == "0" ? other : one
      list.count = test.choosing(one.count, other.count)
      return list
    case (.named(let named), _) where named.isEnum && !named.isOpenEnum:
      return Value(
        "(\(catalog.spelling(one.type)))(\(test.choosing(one.text, other.text)))", one.type)
    case (.float, _), (.runtime, _), (.named, _):
      return Value(test.choosing(one.text, other.text), one.type)
    default:
      let own = [one, other].filter { $0.onlyValue == nil }.compactMap(\.type.integerKind).first {
        $0.range.holds(bounds)
      }
      let kind = own ?? bounds.machineKind
      let texts = [one, other].map {
        $0.onlyValue != nil && own != nil ? $0.cast(to: kind) : $0.forced(to: kind)
      }
      return Value(
        test.choosing(texts[0], texts[1]),
        one.type.scale.map { .scaled(kind, $0) } ?? .integer(kind), within: bounds)
    }
  }

  private func equals(_ value: Value, _ fallback: Value) -> Test {
    guard fallback.isNull != .always else { return value.isNull }
    let (other, same): (Value, Test)
    other = coerced(fallback, to: value.type)
    switch value.type {
    case .bool: same = other.test.choosing(value.test, value.test.negated)
    case .float:
      same = value.comparedAsNumber(
        .equal, value.floatWidth == 32 ? Value(other.text, other.type) : fallback)
    case .list: same = Test(value.count, "==", other.count)
    case .runtime("wj_text"): same = Test("wj_same_text(\(value.text), \(other.text))")
    case .runtime: same = Test("wj_same_bytes(\(value.text), \(other.text))")
    case .named:
      guard case .string(let name)? = fallback.constant else { return .never }
      same = catalog.isCase(value, [name])
    default: same = value.compared(.equal, other)
    }
    return .all([value.isNull.negated, same])
  }

  private func count(of whole: Value) -> Value {
    // An encoder may be given any count, and arithmetic on that must not overflow.
    if isEncoding, let capacity = whole.capacity, whole.isPresent != .never {
      return Value(
        "wj_at_most(\(whole.count), \(capacity + 1))", .size, within: 0...WideInteger(capacity + 1)
      ).standing(for: whole)
    }
    let text: String
    switch whole.type {
    case _ where whole.isPresent == .never: text = "0"
    case .list: text = whole.count
    case .runtime("wj_token"): text = "wj_token_size(\(whole.text.address))"
    case .runtime("wj_data_uri"): text = whole.text.member("data.size")
    case .runtime("wj_any") where medium != .protobuf:
      text = "wj_count_members(\(whole.text), \(medium == .cbor ? "&wj_cbor" : "&wj_json"))"
    default: text = whole.text.member("size")
    }
    var count = Value.size(text)
    count.isPresent = whole.isPresent
    return count
  }

  private func enumCase(numbered raw: Value, _ callee: Callee) -> Value {
    let named = callee.type
    var found: Value
    if catalog.wireNumbers(of: named) != nil {
      found = Value("(\(catalog.spelling(.named(named))))\(raw.text.grouped())", .named(named))
    } else {
      let arguments = source.version(for: callee) + [raw.cast(to: named.rawKind)]
      found = Value(
        "\(source.function(named, .caseOfRaw, in: .binary))(\(arguments.joined(separator: ", ")))",
        .named(named))
    }
    var groups: [(test: Test, versions: [Int])] = []
    for version in callee.version.map({ [$0] }) ?? named.versions {
      guard let enumeration = named.layouts[version]?.enumeration else { continue }
      let test = enumeration.isOpen ? .always : raw.isIn(enumeration.raws)
      if let index = groups.firstIndex(where: { $0.test == test }) {
        groups[index].versions.append(version)
      } else {
        groups.append((test, [version]))
      }
    }
    found.isPresent = groups.dropLast().reversed().reduce(groups.last?.test ?? .never) {
      test(inVersions: $1.versions).choosing($1.test, $0)
    }
    return found
  }

  func value(of checksum: Checksum, over pieces: [String]) -> Value {
    let (width, mask) = (checksum.width, UInt64.max >> (64 - checksum.width))
    func chain(_ function: String, from initial: UInt64, _ rest: String...) -> String {
      pieces.reduce(initial.hex) { "\(function)(\(([$0, $1] + rest).joined(separator: ", ")))" }
    }
    var state: Value
    switch checksum.method {
    case .crc(let polynomial, let reflectsInput, let reflectsOutput):
      let word: IntegerKind = width <= 32 ? .uint32 : .uint64
      let function = "wj_\(reflectsInput ? "reflected_" : "")crc\(width <= 32 ? "" : "64")"
      func placed(_ bits: UInt64) -> UInt64 {
        reflectsInput
          ? Checksum.reflected(bits) >> (64 - width) : (bits & mask) << (word.bits - width)
      }
      state = Value(
        chain(function, from: placed(checksum.initial), placed(polynomial).hex), .integer(word))
      state =
        reflectsInput
        ? state.narrowed(to: 0...WideInteger(mask))
        : Value(
          "\(state.text)\(word.bits == width ? "" : " >> \(word.bits - width)")", state.type,
          within: 0...WideInteger(mask))
      if reflectsInput != reflectsOutput {
        state = Value(
          "wj_reflect(\(state.text), \(width))", .integer(.uint64), within: state.bounds)
      }
    case .sum: state = Value(chain("wj_sum", from: checksum.initial), .integer(.uint64))
    case .xor: state = Value(chain("wj_xor", from: checksum.initial), .integer(.uint64))
    case .carriedSum(let wordSize):
      state = Value(
        chain("wj_carried_sum", from: checksum.initial, "\(width)", "\(wordSize)"),
        .integer(.uint64))
    case .fletcher(let modulus):
      state = Value(
        chain("wj_fletcher", from: checksum.initial, "\(width)", "\(modulus)"), .integer(.uint64))
    }
    if state.bounds.upperBound.magnitude > mask {
      state.text = "\(state.text.grouped()) & \(mask.hex)u"
    }
    if checksum.finalXOR & mask != 0 {
      state.text = "\(state.text.grouped()) ^ \((checksum.finalXOR & mask).hex)u"
    }
    return state.narrowed(to: 0...WideInteger(mask))
  }

  func print(_ conversion: Conversion, _ statement: Statement) {
    let (given, name) = (value(statement.operands[0]), statement.result?.name ?? "")
    let offset = statement.operands.dropFirst().first
    func giveLength(_ number: Value) {
      let length = settled(number, as: "stated \(name)")
      let possible = 0...IntegerKind.int64.range.upperBound
      refuse(
        unless: .all([length.isPresent, length.isIn(IntegerSet([possible]))]), "WJ_LENGTH_MISMATCH",
        at: offset)
      give(.size(length.narrowed(to: possible).asSize), to: statement.result)
    }
    func giveExact(_ number: Value, or error: String) {
      let raw = settled(number, as: name)
      refuse(unless: raw.isPresent, error)
      give(raw.unwrapped, to: statement.result)
    }
    switch conversion {
    case .fromBCD:
      let text = call("wj_from_bcd", given.cast(to: .uint64), offset.map(size) ?? "0")
      give(
        Value(text, .integer(.uint64), within: 0...given.bounds.upperBound), to: statement.result)
    case .statedLength(let measure):
      giveLength(given.mapped(by: LinearMap.identity.converting(to: measure.map)))
    case .length: giveLength(given)
    case .stating(let measure): giveExact(given.mapped(by: measure.map), or: "WJ_LENGTH_MISMATCH")
    case .unscale(let integer):
      let scale = integer.scale ?? .identity
      guard given.floatWidth != nil, let (multiplier, addend, divisor) = scale.terms else {
        return giveExact(
          given.mapped(by: (given.type.scale ?? .identity).converting(to: scale)),
          or: "WJ_INEXACT_VALUE")
      }
      let text = call(
        "wj_nearest_step", given.asDouble, "\(multiplier).0", "\(addend).0", "\(divisor).0")
      give(Value(text, .integer(.int64)), to: statement.result)
    }
  }
}
