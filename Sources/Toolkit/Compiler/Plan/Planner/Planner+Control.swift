import WirejigCore

/// Branches and checks. None is added for what the enclosing branches have settled.
extension Planner {
  func branch(on test: Expression, then: () -> Void, else otherwise: (() -> Void)? = nil) {
    let test = facts.simplified(test)
    if let truth = test.truth { return emit(block { truth ? then() : otherwise?() }) }
    if test.kind == .isPresent {
      return ifPresent(test.operands[0], then: { _ in then() }, else: otherwise ?? {})
    }
    if test.kind == .not, test.operands[0].kind == .isPresent, let otherwise {
      return ifPresent(test.operands[0].operands[0], then: { _ in otherwise() }, else: then)
    }
    // Each value that is found present is unwrapped on the way.
    if test.kind == .all, otherwise == nil, test.operands.contains(where: { $0.kind == .isPresent })
    {
      return branch(on: test.operands[0]) {
        branch(on: .all(Array(test.operands.dropFirst())), then: then)
      }
    }
    let blocks = [true, false].map { truth in
      block {
        facts.assume(test, is: truth)
        truth ? then() : otherwise?()
      }
    }
    emit(.branch, [test], blocks: blocks)
  }

  func ifPresent(_ value: Expression, then: (Expression) -> Void, else otherwise: () -> Void = {}) {
    let value = facts.unwrapped(value)
    guard value.sort.isOptional else { return emit(block { then(value) }) }
    let bound = about("present \(value.name)") { slot(value.name, value.sort.optional(false)) }
    let present = block {
      facts.assume(value, holds: Expression(bound))
      then(Expression(bound))
    }
    let absent = block {
      facts.assume(value.isPresent, is: false)
      otherwise()
    }
    emit(.ifPresent, [value], into: bound, blocks: [present, absent])
  }

  /// - Parameter offset: Where the fault lies, while decoding.
  func check(
    _ test: Expression, or refusal: Refusal, _ operands: [Expression] = [],
    at offset: Expression? = nil
  ) {
    let test = facts.simplified(test)
    guard test.truth != true else { return }
    emit(.check(refusal), [test] + operands + (offset.map { [$0] } ?? []))
  }

  func fail(_ refusal: Refusal, _ operands: [Expression] = [], at offset: Expression? = nil) {
    emit(.fail(refusal), operands + (offset.map { [$0] } ?? []))
  }

  /// The value of an optional that must have one.
  func require(
    _ value: Expression, as name: String? = nil, or refusal: Refusal, _ operands: [Expression] = [],
    at offset: Expression? = nil
  ) -> Expression {
    let value = facts.unwrapped(value)
    guard value.sort.isOptional else { return value }
    let result = compute(
      .require(refusal), [value] + operands + (offset.map { [$0] } ?? []), as: name ?? value.name,
      value.sort.optional(false))
    facts.assume(value, holds: result)
    return result
  }

  /// Refuses an integer that is not one of `allowed`.
  /// - Parameter possible: What it can be, if that is less than its sort holds.
  func check(
    _ value: Expression, isIn allowed: IntegerSet, possible: IntegerSet? = nil, worded: String,
    showing shown: Expression? = nil, at offset: Expression? = nil
  ) {
    let machine = IntegerSet([(value.sort.machineKind ?? .int64).range])
    guard !(possible ?? machine).isSubset(of: allowed) else { return }
    check(
      value.test(.within(allowed.intersection(machine))), or: .outOfRange(allowed: worded),
      [shown ?? value], at: offset)
  }

  func check(
    countOf value: Expression, _ noun: String, isIn length: ClosedRange<Int>,
    at offset: Expression? = nil
  ) {
    guard length != anyLength else { return }
    let allowed = IntegerSet([WideInteger(length.lowerBound)...WideInteger(length.upperBound)])
    check(
      value.count.test(.within(allowed)), or: .wrongLength(noun: noun),
      [value.count, .size(length.lowerBound), .size(length.upperBound)], at: offset)
  }

  func check(_ value: Expression, isIn float: FloatType, at offset: Expression? = nil) {
    guard let ranges = float.allowed else { return }
    check(
      value.test(.withinFloats(ranges)), or: .outOfRange(allowed: float.expectation), [value],
      at: offset)
  }

  /// Has `build` plan each case that the version has, and refuses the others.
  /// - Parameter build: Gets the case's index in the version, and what it holds.
  func match(_ subject: Expression, _ build: (Int, Expression) -> Void) {
    guard let reference else { return }
    let (type, layout) = (reference.type, reference.layout)
    let arms = type.caseNames.map { name in
      about(name) {
        var payload = type.valueCase(named: name)?.payload
        var index = layout.index(of: name)
        if case .enumeration(_, let raw, _) = type.shape, name == Shape.unknownKey {
          payload = raw
          index = layout.enumeration.flatMap { $0.isOpen ? $0.cases.count : nil }
        }
        let isHeld = isLoose || type.valueCase(named: name).map { $0.heldValue != nil } ?? true
        let sort = Sort.value(payload ?? .bool)
        let held = isHeld && payload != nil ? slot("value", sort) : nil
        return arm(.name(name), binding: held) {
          guard let index else { return within(name) { fail(.notInVersion) } }
          build(index, held.map(Expression.init) ?? Expression(.structure([]), [], sort))
        }
      }
    }
    emit(.match, [subject], blocks: [arms])
  }
}

extension Expression {
  /// What to call a slot that holds it.
  package var name: String {
    if case .member(let name) = kind { return name }
    return slot?.name ?? operands.first?.name ?? "value"
  }
}
