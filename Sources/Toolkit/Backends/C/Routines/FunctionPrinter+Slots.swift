import WirejigCompiler
import WirejigCore

/// Where each slot lives. One whose value ends up in the result is read straight into its place there.
extension FunctionPrinter {
  /// Follows each value that a block yields back to the slots that it comes from.
  func findHomes(in block: [Statement]) {
    guard let target else { return }
    for statement in block.reversed() {
      switch statement.kind {
      case .yield: house(statement.operands[0], at: target)
      case .set, .require:
        if let home = statement.result.flatMap({ locals[$0] }),
          home.text.hasPrefix("*") || home.text.contains(">")
        {
          house(statement.operands[0], at: home)
        }
      default:
        if !statement.hasInnerRoutines { for inner in statement.blocks { findHomes(in: inner) } }
      }
    }
  }

  private func house(_ expression: Expression, at home: Value) {
    let operands = expression.operands
    switch expression.kind {
    case .slot(let slot) where locals[slot] == nil:
      guard case .value = slot.sort.base, home.isNull != .never || !slot.sort.isNullable else {
        return
      }
      var own = home
      if !slot.sort.isNullable { own.isNull = .never }
      if !slot.sort.isOptional {
        own.isPresent = .always
      } else if home.isPresent == .always {
        own.isPresent = Test(variable("bool", "has \(slot.name)", "false"))
      }
      own.isVariable = true
      locals[slot] = own
    case .copy, .orElse: house(operands[0], at: home)
    case .structure(let fields) where home.type.namedType?.hasValues == true:
      for (name, field) in zip(fields, operands) {
        house(field, at: catalog.member(name, of: home.unwrapped))
      }
    case .choice(let name) where !operands.isEmpty:
      house(operands[0], at: catalog.payload(name, of: home))
    default: break
    }
  }

  /// The type that an expression has in C, where that does not follow from its sort.
  private func heldType(of expression: Expression) -> CType {
    switch expression.kind {
    case .slot(let slot):
      if let known = locals[slot] { return known.type }
      guard var origin = origins[slot] else { break }
      if origin.kind == .orElse { origin = origin.operands[0] }
      if origin.slot != slot { return heldType(of: origin) }
    case .member(let name):
      if let owner = expression.operands[0].sort.type.reference?.type {
        return Value(at: "", catalog.type(of: name, in: owner)).type
      }
    case .orElse, .nonNull, .copy, .onStep: return heldType(of: expression.operands[0])
    case .choose: return heldType(of: expression.operands[2])
    case .scaled(let integer):
      return scaled(Value("", CType(expression.operands[0].sort)), integer).type
    default: break
    }
    return Value(at: "", CType(expression.sort)).type
  }

  /// Makes variables for a slot that is set in several places.
  func declare(_ slot: Slot) {
    var type = Value(at: "", CType(slot.sort)).type
    switch slot.sort.type.withoutNull {
    case .float64, .list, .map: type = heldType(of: Expression(slot))
    default: break
    }
    var place: Value
    if case .list(let element, _) = type {
      place = Value(
        variable("const \(catalog.spelling(element)) *", slot.name, "NULL"),
        .list(element, capacity: nil))
      place.count = variable("size_t", "\(slot.name) count", "0")
    } else if let named = type.namedType, isEncoding, !named.isEnum, named.aliasedType == nil {
      place = Value(
        at: variable(catalog.spelling(.pointer(named)), slot.name, "NULL"), .pointer(named))
    } else {
      let isNumber = type.integerKind != nil || slot.sort.base == .size
      place = Value(
        variable(
          catalog.spelling(type), slot.name,
          isNumber ? "0" : slot.sort.type == .bool && type.runtimeName == nil ? "false" : "{0}"),
        type)
    }
    if slot.sort.isOptional {
      place.isPresent = Test(variable("bool", "has \(slot.name)", "false"))
    }
    if slot.sort.isNullable {
      place.isNull = Test(variable("bool", "\(slot.name) is null", "false"))
    }
    place.isVariable = true
    locals[slot] = place
  }

  /// Where a statement that builds its result in place must put it.
  func place(of statement: Statement) -> Value? {
    guard let slot = statement.result, slot.sort.type.withoutNull.reference?.type.hasValues != false
    else { return nil }
    if locals[slot] == nil { declare(slot) }
    return locals[slot]
  }

  func set(_ slot: Slot, to expression: Expression) {
    if let place = locals[slot] { return assign(expression, to: place) }
    var given = value(expression)
    if given.isVariable { given = copied(given, as: slot.name) }
    give(given, to: slot)
  }

  /// Makes a value a statement's result. Its text is used once.
  func give(_ value: Value, to slot: Slot?) {
    guard let slot else {
      return value.text.hasSuffix(")")
        ? run(value.text.looseness == .primary ? value.text : "(void)(\(value.text))") : ()
    }
    if let place = locals[slot] { return assign(value, to: place) }
    var known = settled(value, as: slot.name)
    let isCheap =
      known.text.isPlace || known.constant != nil
      || !known.text.contains(" ") && !known.text.contains("(")
    if !isCheap && known.checked == nil && known.count.isEmpty {
      known = copied(known, as: slot.name)
    }
    known.isVariable = false
    locals[slot] = known
  }

  /// With any arithmetic that may fail done once.
  func settled(_ value: Value, as name: String) -> Value {
    guard let checked = value.checked, !checked.isPlace else { return value }
    return Value(checked: variable("const wj_checked", name, checked))
  }

  private func copied(_ value: Value, as name: String) -> Value {
    guard value.count.isEmpty, value.pointer == nil else { return value }
    var copy = value
    copy.text = variable("const " + catalog.spelling(value.type), name, guarded(value, value.text))
    copy.condition = nil
    if !value.isPresent.isConstant {
      copy.isPresent = Test(variable("const bool", "has \(name)", value.isPresent.yes))
    }
    if !value.isNull.isConstant {
      copy.isNull = Test(variable("const bool", "\(name) is null", value.isNull.yes))
    }
    return copy
  }

  /// Arithmetic on what stands for no value might overflow.
  private func guarded(_ value: Value, _ text: String) -> String {
    value.type.integerKind == nil || value.text.isPlace && value.isPresent != .always
      ? text : value.isThere.choosing(text, "0")
  }

  func assign(_ expression: Expression, to place: Value) {
    let operands = expression.operands
    switch expression.kind {
    case .absent where place.isPresent == .always: return
    case .structure(let fields):
      for (name, field) in zip(fields, operands) {
        assign(field, to: catalog.member(name, of: place.unwrapped))
      }
    case .choice(let name):
      guard let owner = place.type.namedType else { return }
      code.line(
        "\(catalog.kind(of: place)) = \(catalog.names(owner).name(ofCase: name, in: owner));")
      if let held = operands.first { assign(held, to: catalog.payload(name, of: place)) }
    case .orElse where operands[0].slot.flatMap({ locals[$0]?.text }) == place.text:
      code.control("if (\(value(operands[0]).isPresent.no))") {
        assign(value(operands[1]), to: place.unwrapped)
      }
      return assign(.always, to: place.isPresent)
    default: return assign(value(expression), to: place)
    }
    markPresent(place)
  }

  func assign(_ given: Value, to place: Value) {
    var value = coerced(given, to: place.type)
    if value.isThere != .never, value.text != place.text || value.count != place.count {
      if !place.count.isEmpty {
        if place.capacity == nil { code.line("\(place.text) = \(value.text);") }
        code.line("\(place.count) = \(value.count);")
      } else if let pointer = place.pointer {
        code.line("\(pointer) = \(value.text.address);")
      } else {
        value = settled(value, as: "result")
        code.line("\(place.text) = \(guarded(value, text(value, as: place.type)));")
      }
    }
    assign(value.isNull, to: place.isNull)
    assign(value.isPresent, to: place.isPresent)
  }

  /// A pointer that tells presence has been set already.
  private func assign(_ test: Test, to flag: Test) {
    if !flag.isConstant, flag.yes.isPlace, flag != test { code.line("\(flag.yes) = \(test.yes);") }
  }

  func markPresent(_ place: Value) {
    assign(.never, to: place.isNull)
    assign(.always, to: place.isPresent)
  }

  /// For a variable or parameter of a type.
  func text(_ value: Value, as type: CType) -> String {
    let value = coerced(value, to: type)
    if case .size = type { return value.asSize }
    return type.integerKind.map(value.cast) ?? value.text
  }

  /// A constant in the spelling of a type, or a scaled number on that type's scale.
  func coerced(_ value: Value, to type: CType) -> Value {
    if let constant = value.constant {
      return self.constant(constant, as: type).standing(for: value)
    }
    guard let scale = value.type.scale, value.isThere != .never else { return value }
    guard let other = type.scale else {
      return type.integerKind != nil
        ? value : Value("wj_from_double(\(value.asDouble))", type).standing(for: value)
    }
    guard scale != other else { return value }
    var steps = value.mapped(by: scale.converting(to: other)).unwrapped.standing(for: value)
    steps.type = .scaled(steps.type.integerKind ?? .int64, other)
    return steps
  }

  func constant(_ constant: JSONValue, as type: CType) -> Value {
    switch (type, constant) {
    case (.named(let named), .string(let name)) where named.isEnum:
      let own = catalog.names(named).name(ofCase: name, in: named)
      return Value(named.isOpenEnum ? "(\(catalog.spelling(type))){.kind = \(own)}" : own, type)
    case (.named, _): return Value("(\(catalog.spelling(type))){0}", type)
    case (.list, _):
      var empty = Value("NULL", type)
      empty.count = "0"
      return empty
    case (.runtime("wj_any"), _):
      // No struct keeps an empty object.
      let bytes = constant == [:] ? [] : medium.spelling(of: constant)
      return Value(
        "wj_any_of(\(tables.bytes(bytes)), WJ_\((medium == .word ? .json : medium).rawValue.uppercased()))",
        type)
    case (.runtime("wj_text"), .string(let text)):
      return Value("(wj_text)\(tables.text(text))", type)
    case (.runtime("wj_bytes"), .string(let hex)):
      return Value(tables.bytes(Hex.bytes(hex) ?? []), type)
    case (.bool, .bool(let truth)): return Value(Test(truth))
    case (.float(32), .number(let number)):
      return Value("\(number.decimal.rounded(to: Float.self))f", type)
    case (.float, .number(let number)):
      return Value(
        "(wj_f64)WJ_F64(\(number.double.cLiteral), \(number.double.bitPattern.hex))", type)
    case (.integer(let kind), .number(let number)), (.scaled(let kind, _), .number(let number)):
      var raw = Value(
        Rational(number).flatMap { (type.scale ?? .identity).invert($0).rounded.integer } ?? 0)
      raw.type = type.scale.map { .scaled(kind, $0) } ?? raw.type
      return raw
    default: return Value("(\(catalog.spelling(type))){0}", type)
    }
  }
}
