import WirejigCore

/// Between raw integers and values, in any format.
extension Planner {

  /// The length that a size or count states.
  func length(statedBy raw: Raw, _ integer: IntegerType, _ measure: Measure, as name: String)
    -> Expression
  {
    check(
      raw.value, isIn: integer.allowed, possible: raw.possible, worded: integer.expectation,
      at: raw.offset)
    return measure == Measure() && integer.kind.isAlwaysLength
      ? bind(raw.value.converted(to: .size), as: name)
      : compute(.convert(.statedLength(measure)), [raw.value, raw.offset], as: name, .size)
  }

  func value(of raw: Raw, _ scalar: Scalar, as target: ValueType, named name: String) -> Expression
  {
    let (integer, sort) = (scalar.integer, Sort.value(target.withoutNull))
    var value = raw.value
    if integer.scale != nil {
      let isWhole = integer.machineScale?.divisor == 1
      value = Expression(
        .scaled(integer), [value], isWhole ? .integer(.int64) : .value(integer.presentValueType))
    }
    // Whole arithmetic is exact only for the raw integers that are allowed.
    var wide = integer
    wide.allowed = raw.possible
    let shown =
      integer.machineScale != nil && wide.machineScale == nil
      ? Expression(.scaled(integer), [raw.value], .value(.float64)) : value
    check(
      raw.value,
      isIn: integer.missing.map { integer.allowed.union(IntegerSet($0)) } ?? integer.allowed,
      possible: raw.possible, worded: sort == .bool ? "0 or 1" : integer.expectation,
      showing: shown, at: raw.offset)
    switch scalar {
    case .bool: return raw.value.equals(Expression(.integer(1), [], raw.value.sort))
    case .enumeration(let reference, _):
      return self.value(of: raw, in: reference, integer, sort, named: name)
    case .integer:
      note(.clue(.oneOf(integer.allowed, integer)))
      value = value.converted(to: sort)
      guard let missing = integer.missing else { return value }
      let isMissing = raw.value.equals(Expression(.integer(missing), [], raw.value.sort))
      return .choose(isMissing, .constant(.null, target), value)
    }
  }

  private func value(
    of raw: Raw, in reference: TypeReference, _ integer: IntegerType, _ sort: Sort,
    named name: String
  ) -> Expression {
    let number = raw.value.converted(to: .integer(reference.type.rawKind))
    let found = Expression(.caseOfRaw(callee(reference, .caseOfRaw)), [number], sort.optional())
    guard let enumeration = reference.layout.enumeration else { return found }
    let value =
      enumeration.isOpen
      ? bind(found.orElse(Expression(.choice(Shape.unknownKey), [number], sort)), as: name)
      : require(
        found, as: name, or: .unknownValue(expected: enumeration.expectation), [raw.value],
        at: raw.offset)
    guard !isQuiet else { return value }
    branch(on: enumeration.isOpen ? value.test(.isCase([Shape.unknownKey])) : .truth(false)) {
      guard !enumeration.isQuiet else { return }
      note(.warn(.unknownValue(expected: enumeration.expectation)), [raw.offset, raw.value])
    } else: {
      self.note(.meet(reference, member: nil), [value])
      self.note(.clue(.oneOf(enumeration.raws, integer)))
    }
    return value
  }

  /// The checked raw integer for a value.
  func raw(for value: Expression, _ scalar: Scalar, named name: String) -> Expression {
    let (integer, name) = (scalar.integer, "raw \(name)")
    let sort = Sort.integer(integer.kind)
    var raw = value
    let anything = IntegerSet([IntegerKind.int64.range, IntegerKind.uint64.range])
    var possible = style.distrustsValues ? anything : nil
    switch scalar {
    case .bool:
      note(.admit(.bool), [value])
      raw = value.converted(to: sort)
      return style.distrustsValues ? bind(raw, as: name) : raw
    case .enumeration(let reference, _):
      raw = compute(
        .call(callee(reference, .rawOfCase)), [value], as: name, .integer(reference.type.rawKind))
      if let enumeration = reference.layout.enumeration, !enumeration.isOpen {
        possible = enumeration.raws
      }
    case .integer(var present):
      if let missing = present.missing {
        present.missing = nil
        let result = slot(name, sort)
        ifPresent(value.nonNull) {
          set(result, self.raw(for: $0, .integer(present), named: value.name))
        } else: {
          set(result, Expression(.integer(missing), [], sort))
        }
        return Expression(result)
      }
      if integer.scale == nil {
        note(.admit(.integer(integer)), [value])
      } else {
        raw = compute(
          .convert(.unscale(integer)), [value], as: name,
          integer.machineScale == nil ? sort : .integer(.int64))
      }
    }
    check(
      raw, isIn: integer.allowed, possible: possible, worded: integer.expectation,
      showing: integer.scale == nil ? raw : value)
    return raw.converted(to: sort)
  }

  /// The checked raw integer for a size or count.
  func raw(stating length: Expression, _ measure: Measure, _ integer: IntegerType, as name: String)
    -> Expression
  {
    let (isPlain, sort) = (measure == Measure(), Sort.integer(.int64))
    let stated =
      isPlain
      ? bind(length.converted(to: sort), as: name)
      : compute(.convert(.stating(measure)), [length], as: name, sort)
    check(
      stated, isIn: integer.allowed,
      possible: isPlain ? IntegerSet([0...IntegerKind.int64.range.upperBound]) : nil,
      worded: integer.expectation)
    return stated.converted(to: .integer(integer.kind))
  }

  /// A value to write as `own`, with a null that only other versions have refused.
  func refusingNull(_ value: Expression, unlessIn own: ValueType) -> Expression {
    // A default is filled in only here, so that versions without it can share all before.
    let value = value.kind == .orElse ? bind(value, as: value.name) : value
    guard !isLoose, value.sort.isNullable, own == own.withoutNull else { return value }
    return require(value.nonNull, or: .missingField(condition: nil))
  }

  /// Checks a string that is about to be written.
  func check(_ value: Expression, isIn text: TextType) {
    note(.admit(.string), [value])
    check(countOf: value, "byte", isIn: text.length)
    if let pattern = text.pattern { emit(.write(.verifyText(pattern)), [value]) }
  }
}
