import WirejigCore

/// A test on a struct's fields and parameters: an `if` or a `require`.
///
/// Each leaf says what it gives when a field that it reads is absent. The checker sets that so
/// that an `if` which cannot be decided is false, and a `require` which cannot be decided holds.
package indirect enum Condition: Equatable, Sendable {
  case not(Condition)
  case all([Condition])
  case any([Condition])
  case isPresent(ValuePath)
  case isTrue(ValuePath, ifAbsent: Bool)
  case compare(Operand, Comparison, Operand, ifAbsent: Bool)
  /// An enum or union has one of these cases.
  case isCase(ValuePath, [String], ifAbsent: Bool)
  case equalsText(ValuePath, String, ifAbsent: Bool)
  case matches(ValuePath, TextPattern, ifAbsent: Bool)
  /// A list of enums or unions has this case. An absent list has none.
  case contains(ValuePath, String)
  /// No two elements of a list have the same value, case or field, some cases aside.
  case isUnique(ValuePath, field: String?, except: [String])

  package var paths: [ValuePath] {
    switch self {
    case .not(let inner): inner.paths
    case .all(let parts), .any(let parts): parts.flatMap(\.paths)
    case .compare(let left, _, let right, _): left.paths + right.paths
    case .isPresent(let path), .isTrue(let path, _), .isCase(let path, _, _),
      .equalsText(let path, _, _), .matches(let path, _, _), .contains(let path, _),
      .isUnique(let path, _, _):
      [path]
    }
  }
}

@usableFromInline
package enum Comparison: String, Sendable {
  case equal = "=="
  case less = "<"
  case lessOrEqual = "<="
  case greater = ">"
  case greaterOrEqual = ">="

  /// Nil if a side is absent.
  @inlinable package func holds<Value: Comparable>(_ left: Value?, _ right: Value?) -> Bool? {
    guard let left, let right else { return nil }
    return switch self {
    case .equal: left == right
    case .less: left < right
    case .lessOrEqual: left <= right
    case .greater: left > right
    case .greaterOrEqual: left >= right
    }
  }
}

/// A field or parameter, and perhaps fields within it.
package struct ValuePath: Equatable, Sendable {
  package let names: [String]
  /// What stands at the end in this version, with null counted as absent.
  package let type: ValueType

  package init(names: [String], type: ValueType) { (self.names, self.type) = (names, type) }

  package var root: String { names[0] }
}

/// A number in a condition, a size or a count.
package indirect enum Operand: Equatable, Sendable {
  case number(Rational)
  case field(ValuePath)
  /// The elements of a list or map, or the bytes of a string or `bytes`.
  case count(ValuePath)
  /// One of `+ - * / % &` on 64-bit integers. An overflow counts as absent.
  case arithmetic(Operand, Character, Operand)

  package var paths: [ValuePath] {
    switch self {
    case .number: []
    case .field(let path), .count(let path): [path]
    case .arithmetic(let left, _, let right): left.paths + right.paths
    }
  }

  package var isInteger: Bool {
    switch self {
    case .number(let value): value.integer != nil
    case .field(let path): if case .integer = path.type { true } else { false }
    case .count, .arithmetic: true
    }
  }

  package var constant: Int? {
    if case .number(let value) = self { value.integer?.exactly(Int.self) } else { nil }
  }
}

/// A `require`.
package struct Rule: Sendable {
  package let condition: Condition
  /// Its documentation, or else its source.
  package let text: String
  package let place: SpecPlace
}
