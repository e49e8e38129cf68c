import WirejigCompiler
import WirejigCore

/// What conditions and sizes make of some values, for those who make values up or reason about them.
package struct Scope {
  package var values: [String: JSONValue]
  /// What the last element of the list at hand has left, by cell.
  var carried = Cells()

  final class Cells { var raws: [Int: Int64] = [:] }

  package init(_ values: [String: JSONValue]) { self.values = values }

  /// The scope inside a type that takes parameters.
  package func binding(_ arguments: [Argument], to parameters: [Parameter]) -> Scope {
    var inner = Scope([:])
    inner.carried = carried
    for (parameter, argument) in zip(parameters, arguments) {
      switch argument {
      case .field(let path): inner.values[parameter.name] = self[path]
      case .literal(let value): inner.values[parameter.name] = value
      }
    }
    return inner
  }

  /// Nil if the field, or one on the way to it, is absent or null.
  subscript(path: ValuePath) -> JSONValue? {
    let value = path.names.dropFirst().reduce(values[path.root]) { $0?[$1] }
    return value == .null && path.type != .any ? nil : value
  }

  package func holds(_ condition: Guard?) -> Bool { condition?.terms.allSatisfy(holds) ?? true }

  package func holds(_ condition: Condition) -> Bool {
    switch condition {
    case .not(let inner): !holds(inner)
    case .all(let parts): parts.allSatisfy(holds)
    case .any(let parts): parts.contains(where: holds)
    case .isPresent(let path): self[path] != nil
    case .isTrue(let path, let ifAbsent): self[path].map { $0 == true } ?? ifAbsent
    case .compare(let left, let comparison, let right, let ifAbsent):
      compare(left, comparison, right) ?? ifAbsent
    case .isCase(let path, let names, let ifAbsent):
      self[path]?.caseName.map(names.contains) ?? ifAbsent
    case .equalsText(let path, let text, let ifAbsent):
      self[path].map { $0 == .string(text) } ?? ifAbsent
    case .matches(let path, let pattern, let ifAbsent):
      self[path]?.string.map { pattern.matches($0.utf8) } ?? ifAbsent
    case .contains(let path, let name):
      self[path]?.elements?.contains { $0.caseName == name } ?? false
    case .isUnique(let path, let field, let except): isUnique(path, field: field, except: except)
    }
  }

  package func integer(_ operand: Operand) -> CheckedInteger {
    guard case .arithmetic(let left, let symbol, let right) = operand else {
      return CheckedInteger(wide(operand)?.exactly(Int64.self))
    }
    return integer(left).combined(by: symbol, with: integer(right))
  }

  private func wide(_ operand: Operand) -> WideInteger? {
    switch operand {
    case .number(let value): return value.integer
    case .field(let path): return self[path].flatMap(WideInteger.init)
    case .arithmetic: return integer(operand).value.map { WideInteger($0) }
    case .count(let path):
      switch self[path] {
      case .array(let elements): return WideInteger(elements.count)
      case .object(let object): return WideInteger(object.members.count)
      case .string(let text):
        return WideInteger(path.type == .bytes ? Hex.bytes(text)?.count ?? 0 : text.utf8.count)
      default: return nil
      }
    }
  }

  func double(_ operand: Operand) -> Double? {
    if case .number(let value) = operand { return value.double }
    if case .field(let path) = operand {
      return self[path]?.float(bits: path.type == .float32 ? 32 : 64)
    }
    return wide(operand).map { Rational($0).double }
  }

  private func compare(_ left: Operand, _ comparison: Comparison, _ right: Operand) -> Bool? {
    left.isInteger && right.isInteger
      ? comparison.holds(wide(left), wide(right)) : comparison.holds(double(left), double(right))
  }

  private func isUnique(_ path: ValuePath, field: String?, except: [String]) -> Bool {
    guard case .list(let element) = path.type, let elements = self[path]?.elements else {
      return true
    }
    let hasCases = element.reference?.layout.shape.cases.isEmpty == false
    return WireRule.isUnique(elements) { value -> String? in
      guard let field else {
        guard hasCases else { return value.string ?? value.description }
        return value.caseName.flatMap { $0 == Shape.unknownKey || except.contains($0) ? nil : $0 }
      }
      guard !hasCases || value.caseName != Shape.unknownKey else { return nil }
      let key = (hasCases ? value.caseName.flatMap { value[$0] } : value)?[field]
      return key.map { $0.string ?? $0.description }
    }
  }
}

extension CheckedInteger {
  func combined(by symbol: Character, with other: Self) -> Self {
    switch symbol {
    case "+": self + other
    case "-": self - other
    case "*": self * other
    case "/": self / other
    case "%": self % other
    default: self & other
    }
  }
}
