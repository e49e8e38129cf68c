import WirejigCompiler
import WirejigCore

/// A bool expression, ready to be evaluated. The commonest, on one slot, take no call.
struct Test {
  fileprivate enum Shortcut {
    case none
    case isTrue(Int)
    case isPresent(Int)
    /// An integer in the range passes. If that is all, no other does.
    case within(Int, ClosedRange<Int64>, isAll: Bool)
  }

  fileprivate let general: (Machine) -> Bool
  fileprivate var shortcut = Shortcut.none
  fileprivate var isNegated = false

  @inline(__always)
  func callAsFunction(_ machine: Machine) -> Bool {
    switch shortcut {
    case .none: break
    case .isTrue(let slot): return machine.frame[slot].isTrue != isNegated
    case .isPresent(let slot): return machine.frame[slot].isPresent != isNegated
    case .within(let slot, let range, let isAll):
      if case .integer(let value) = machine.frame[slot], isAll || range.contains(value) {
        return range.contains(value) != isNegated
      }
    }
    return general(machine) != isNegated
  }
}

extension ClosedRange<WideInteger> {
  /// The part that `Int64` holds.
  fileprivate var narrowed: ClosedRange<Int64>? {
    lowerBound.exactly(Int64.self).map { $0...(upperBound.exactly(Int64.self) ?? .max) }
  }
}

/// Tests, and the errors for those that fail. A value that someone typed may be of any form until
/// it has been admitted, and a test that makes no sense of it is false.
extension StepBuilder {
  func test(_ expression: Expression) -> Test {
    var (inner, isNegated) = (expression, false)
    if inner.kind == .not { (inner, isNegated) = (inner.operands[0], true) }
    var test = Test(general: general(inner))
    test.isNegated = isNegated
    guard let slot = inner.slot ?? inner.operands.first?.slot else { return test }
    switch inner.kind {
    case .slot: test.shortcut = .isTrue(index(of: slot))
    case .isPresent: test.shortcut = .isPresent(index(of: slot))
    case .within(let set):
      if let range = set.ranges.last?.narrowed {
        test.shortcut = .within(index(of: slot), range, isAll: set.ranges.count == 1)
      }
    case .compare(.equal) where slot.sort.machineKind != nil:
      if let range = inner.operands[1].integer.flatMap({ ($0...$0).narrowed }) {
        test.shortcut = .within(index(of: slot), range, isAll: true)
      }
    default: break
    }
    return test
  }

  private func general(_ expression: Expression) -> (Machine) -> Bool {
    let operands = expression.operands
    var first: Source { source(operands[0]) }
    switch expression.kind {
    case .not: return { [inner = test(operands[0])] in !inner($0) }
    case .all: return { [parts = operands.map(test)] machine in parts.allSatisfy { $0(machine) } }
    case .any: return { [parts = operands.map(test)] machine in parts.contains { $0(machine) } }
    case .isPresent: return { [first] in first.isPresent($0) }
    case .whenPresent(let bound):
      let (slot, holds, fallback) = (index(of: bound), test(operands[1]), test(operands[2]))
      return { [first] machine in
        machine.frame[slot] = first(machine)
        return machine.frame[slot].isPresent ? holds(machine) : fallback(machine)
      }
    case .compare(let comparison): return compare(operands[0], comparison, operands[1])
    case .equals:
      let type = operands[0].sort.type.withoutNull
      return { [first, second = source(operands[1])] machine in
        let (own, other) = (first(machine), second(machine))
        guard type == .float32, let number = own.double(of: type) else {
          return own.json == other.json
        }
        return number == other.double(of: type)
      }
    case .within(let set):
      return { [first] in first($0).wide.map(set.contains) ?? false }
    case .withinFloats(let ranges):
      let type = operands[0].sort.type
      return { [first] in
        guard let value = first($0).double(of: type) else { return false }
        return ranges.contains { $0.contains(value) }
      }
    case .isCase(let names):
      let numbers = names.map { operands[0].sort.type.reference?.type.number(ofCase: $0) }
      return { [first] machine in
        let value = first(machine)
        if case .choice(let number) = value { return numbers.contains(number) }
        return value.json.caseName.map(names.contains) ?? false
      }
    case .equalsText(let text): return { [first] in first($0).text { $0.elementsEqual(text.utf8) } }
    case .matches(let pattern): return { [first] in first($0).text { pattern.matches($0) } }
    case .contains(let names, let beforeLast):
      let bits = operands[0].sort.type.element.reference?.type.bits(ofCases: names) ?? 0
      return { [first] machine in
        let list = first(machine)
        if case .tally(_, let seen, _) = list { return seen & bits != 0 }
        guard let elements = list.json.elements else {
          return names.contains { list.json[$0] != nil }
        }
        return elements.dropLast(beforeLast ? 1 : 0).contains {
          $0.caseName.map(names.contains) == true
        }
      }
    case .isUnique(let cases, let field): return isUnique(operands[0], cases: cases, field: field)
    case .inVersions(let versions):
      return { [holds = versions.contains(reference?.version ?? 0)] _ in holds }
    default: return { [value = source(expression)] in value($0).isTrue }
    }
  }

  private func compare(_ left: Expression, _ comparison: Comparison, _ right: Expression) -> (
    Machine
  ) -> Bool {
    let (first, second) = (source(left), source(right))
    let isWhole = [left, right].allSatisfy {
      if case .integer = $0.sort.type { true } else { $0.sort.base == .size }
    }
    guard isWhole else {
      let types = (left.sort.type, right.sort.type)
      return {
        comparison.holds(first($0).double(of: types.0), second($0).double(of: types.1)) ?? false
      }
    }
    guard let constant = right.integer?.exactly(Int64.self) else {
      return { machine in
        let (one, other) = (first(machine), second(machine))
        if case .integer(let one) = one, case .integer(let other) = other {
          return comparison.holds(one, other) ?? false
        }
        return comparison.holds(one.wide, other.wide) ?? false
      }
    }
    return { machine in
      let value = first(machine)
      if case .integer(let small) = value { return comparison.holds(small, constant) ?? false }
      return comparison.holds(value.wide, WideInteger(constant)) ?? false
    }
  }

  private func isUnique(_ list: Expression, cases: [String], field: String?) -> (Machine) -> Bool {
    let (value, element) = (source(list), list.sort.type.element)
    let type = element.reference?.type
    let hasCases = type?.shape.cases.isEmpty == false
    let bits = type?.bits(ofCases: cases) ?? 0
    let version =
      type?.schema === reference?.type.schema ? reference?.version : element.reference?.version
    let layout = version.flatMap { type?.layouts[$0] }
    /// The same for all spellings of a value.
    func text(_ value: JSONValue?, _ type: ValueType?) -> String? {
      guard let value, value != .null else { return nil }
      if type?.withoutNull == .uuid { return value.string?.lowercased() }
      return WideInteger(value)?.description ?? value.string ?? value.description
    }
    func key(_ item: JSONValue) -> String? {
      var (holder, layout) = (Optional(item), layout)
      if hasCases {
        guard let name = item.caseName, cases.contains(name) else { return nil }
        guard field != nil else { return name }
        (holder, layout) = (item[name], layout?.valueCase(named: name)?.payload?.reference?.layout)
      }
      guard let field else { return text(item, element) }
      let declared = layout?.valueField(named: field)
      return text(holder?[field] ?? declared?.defaultValue, declared?.type)
    }
    return { machine in
      let list = value(machine)
      if case .tally(_, _, let repeated) = list { return repeated & bits == 0 }
      guard let elements = list.json.elements else {
        return list.json.countsByCase.allSatisfy { $1 == 1 || !cases.contains($0) }
      }
      return WireRule.isUnique(elements, by: key)
    }
  }

  func error(for refusal: Refusal, _ operands: ArraySlice<Expression>) -> (Machine) -> any Error {
    guard style.audience != .screen else { return { _ in Observer.unclean } }
    let (sources, isEncoding) = (operands.map(source), medium == .output)
    let version = reference?.versionName ?? ""
    return { machine in
      let values = sources.map { $0(machine) }
      let offset = isEncoding ? 0 : values.last?.size ?? 0
      let error: DecodeError
      switch refusal {
      case .outOfRange(let allowed):
        error = .outOfRange(values[0].json, allowed: allowed, at: offset)
      case .wrongConstant:
        let (found, right) = (values[0].bits, values[1].bits)
        error =
          values.contains { $0.wide?.isNegative == true }
          ? .wrongConstant(Int64(bitPattern: found), expected: Int64(bitPattern: right), at: offset)
          : .wrongConstant(found, expected: right, at: offset)
      case .lengthMismatch:
        error = .lengthMismatch(stated: values[0].size, actual: values[1].size, at: offset)
      case .unknownValue(let expected):
        error = DecodeError(
          .unknownValue, at: offset, expected: expected, found: "\(values[0].json)")
      case .wrongLength(let noun):
        error = .wrongLength(values[0].size, noun, values[1].size...values[2].size, at: offset)
      case .missingKey(let key): error = .missingKey(key, at: offset)
      case .brokenRule(let text): error = .brokenRule(text, at: offset)
      case .notInVersion: error = .notInVersion(version, at: offset)
      case .missingField(let condition):
        return EncodeError.missingField(condition.map { "if \($0)" } ?? "in \(version)")
      case .unexpectedField(let condition): return EncodeError.unexpectedField(unless: condition)
      case .readsAsAnotherCase: return EncodeError.readsAsAnotherCase()
      case .onlyLastElement: return EncodeError.onlyLastElement()
      case .followsAbsentField: return EncodeError.followsAbsentField()
      }
      return isEncoding ? EncodeError(error) : error
    }
  }
}
