import WirejigCompiler
import WirejigCore

/// Between raw integers and values, and the limits of numbers and strings, in any format.
extension Body {
  func convert(_ expression: String, from source: IntegerKind, to target: IntegerKind) -> String {
    source.swiftType == target.swiftType
      ? expression : "\(target.swiftType)(truncatingIfNeeded: \(expression))"
  }

  /// Throws unless an integer that is known to lie within `possible` is one of `allowed`.
  func check(
    _ name: String, within possible: ClosedRange<WideInteger>, is allowed: IntegerSet,
    orThrow error: String
  ) {
    let reachable = allowed.intersection(IntegerSet([possible]))
    guard reachable.ranges != [possible] else { return }
    guard reachable.ranges.count != 1 else {
      return code.require("(\(reachable.ranges[0].swiftLiteral)).contains(\(name))", orThrow: error)
    }
    guard !reachable.isEmpty else {
      return code.require("WireRule.test(\(name), ifAbsent: false, { _ in false })", orThrow: error)
    }
    code.line("switch \(name) {")
    code.line("case \(reachable.swiftPatterns): break")
    code.line("default: throw \(error)")
    code.line("}")
  }

  /// The value for a raw integer, which has the Swift type of its kind and stands at `offset`.
  /// - Parameter possible: The raw integers that could have been read.
  func value(
    of raw: String, _ scalar: Scalar, within possible: ClosedRange<WideInteger>,
    as target: ValueType, at offset: String, hint: String
  ) -> String {
    let integer = scalar.integer
    let accepted = integer.allowed.union(IntegerSet(integer.missing.map { [$0...$0] } ?? []))
    let isPlain =
      integer.missing == nil && IntegerSet([possible]).isSubset(of: accepted)
      && target.reference == nil
    let raw =
      isPlain
      ? raw
      : bind(
        raw,
        integer.scale == nil && integer.missing == nil && target.reference == nil
          ? hint : "raw" + Identifiers.typeName(hint))
    let shown = integer.machineScale.map { "\($0.swiftLiteral).value(of: \(raw))" } ?? raw
    check(
      raw, within: possible, is: accepted,
      orThrow: ".outOfRange(\(shown), allowed: \(integer.expectation.swiftLiteral), at: \(offset))")
    var value = raw
    switch (scalar, target.withoutNull) {
    case (.bool, _): return "\(raw) == 1"
    case (.enumeration(let reference, _), _):
      let (name, expected) = (local(hint), reference.layout.enumeration?.expectation ?? "")
      let argument = convert(raw, from: integer.kind, to: reference.type.rawKind)
      code.require(
        "let \(name) = \(names.name(reference.type))(wireValue: \(argument), version: \(names.version(for: reference)))",
        orThrow: ".unknownValue(\(raw), expected: \(expected.swiftLiteral), at: \(offset))")
      return name
    case (_, .float64): value = shown
    case (_, .integer(let range)):
      value =
        integer.machineScale.map {
          convert("\($0.swiftLiteral).integer(of: \(raw))", from: .int64, to: range.swiftKind)
        }
        ?? convert(raw, from: integer.kind, to: range.swiftKind)
    default: break
    }
    return integer.missing.map {
      bind("\(raw) == \($0) ? nil : \(value)", hint, type: names.type(target))
    } ?? value
  }

  /// The checked raw integer for a value, in the Swift type of its kind.
  func raw(for expression: String, _ source: ValueType, as scalar: Scalar, hint: String) -> String {
    let integer = scalar.integer
    if let missing = integer.missing {
      let name = local("raw" + Identifiers.typeName(hint))
      code.line("var \(name): \(integer.kind.swiftType) = \(missing)")
      scoped {
        var present = integer
        present.missing = nil
        let value = local(hint)
        code.block("if let \(value) = \(expression)") {
          code.line(
            "\(name) = \(raw(for: value, source.withoutNull, as: .integer(present), hint: hint))")
        }
      }
      return name
    }
    var (value, kind) = (
      unwrap(expression, if: source != source.withoutNull, hint: hint, reason: nil),
      integer.kind.range.swiftKind
    )
    var (shown, possible) = (value, kind.range)
    let allowed = integer.expectation.swiftLiteral
    switch (scalar, source.withoutNull) {
    case (.bool, _): return "UInt8(\(value) ? 1 : 0)"
    case (.enumeration(let reference, _), _):
      value = bind(
        "try \(value).wireValue(version: \(names.version(for: reference)))",
        "raw" + Identifiers.typeName(hint))
      (shown, kind) = (value, reference.type.rawKind)
      let known = IntegerSet(reference.layout.enumeration?.cases.map { $0.raw...$0.raw } ?? [])
      possible =
        reference.layout.enumeration?.isOpen == true ? kind.range : known.bounds ?? kind.range
    case (_, let type):
      if case .integer(let range) = type { kind = range.swiftKind }
      if let scale = integer.machineScale {
        (value, kind) = (
          bind(
            "try \(scale.swiftLiteral).raw(for: \(value), allowed: \(allowed))",
            "raw" + Identifiers.typeName(hint)), .int64
        )
      }
      possible = kind.range
    }
    check(
      value, within: possible, is: integer.allowed,
      orThrow: ".outOfRange(\(shown), allowed: \(allowed))")
    return convert(value, from: kind, to: integer.kind)
  }

  /// The checked raw integer for a size or count.
  /// - Parameter isPatch: Whether it is filled in later, for which any integer type will do.
  func raw(
    stating length: String, _ measure: Measure, as integer: IntegerType, hint: String,
    isPatch: Bool = false
  ) -> String {
    let stated = bind(
      measure == Measure() ? "Int64(\(length))" : "try \(measure.swiftLiteral).stating(\(length))",
      hint)
    let possible =
      measure == Measure() ? 0...IntegerKind.int64.range.upperBound : IntegerKind.int64.range
    check(
      stated, within: possible, is: integer.allowed,
      orThrow: ".outOfRange(\(stated), allowed: \(integer.expectation.swiftLiteral))")
    return isPatch ? stated : convert(stated, from: .int64, to: integer.kind)
  }

  /// - Parameter place: `, at: offset` while decoding.
  func check(_ name: String, _ float: FloatType, place: String = "") {
    guard let ranges = float.allowed else { return }
    let tests = ranges.map {
      "((\($0.lowerBound.swiftLiteral))...(\($0.upperBound.swiftLiteral))).contains(Double(\(name)))"
    }
    code.require(
      tests.joined(separator: " || "),
      orThrow: ".outOfRange(\(name), allowed: \(float.expectation.swiftLiteral)\(place))")
  }

  /// - Parameter place: `, at: offset` while decoding.
  func check(count: String, _ noun: String, _ length: ClosedRange<Int>, place: String = "") {
    guard length != anyLength else { return }
    code.require(
      "(\(length.swiftLiteral)).contains(\(count))",
      orThrow: ".wrongLength(\(count), \"\(noun)\", \(length.swiftLiteral)\(place))")
  }

  /// Checks a string that is about to be written.
  func check(_ expression: String, _ text: TextType) {
    check(count: "\(expression).utf8.count", "byte", text.length)
    if let pattern = text.pattern {
      code.line("try \(tables.pattern(pattern, of: owner)).verify(\(expression))")
    }
  }
}

extension IntegerKind {
  static let int64 = IntegerKind(bits: 64, isSigned: true)
}

extension NamedType {
  /// The integer that holds an enum's values in every version.
  fileprivate var rawKind: IntegerKind {
    if case .enumeration(_, .integer(let range), _) = shape { range.swiftKind } else { .int64 }
  }
}
