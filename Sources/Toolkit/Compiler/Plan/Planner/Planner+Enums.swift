import WirejigCore

extension Planner {
  func findCase(numbered raw: Expression, in enumeration: Enumeration) {
    var arms = enumeration.cases.map { own in
      arm(.integers(IntegerSet(own.raw))) { yield(Expression(.choice(own.name), [], ownSort)) }
    }
    let other =
      enumeration.isOpen
      ? Expression(.choice(Shape.unknownKey), [raw], ownSort)
      : Expression(.absent, [], ownSort.optional())
    if enumeration.raws.ranges != [(raw.sort.machineKind ?? .int64).range] {
      arms.append(arm(.otherwise) { yield(other) })
    }
    emit(.select, [raw], blocks: [arms])
  }

  func number(_ subject: Expression, in enumeration: Enumeration) {
    let kind = reference?.type.rawKind ?? .int64
    match(subject) { index, unknown in
      guard index == enumeration.cases.count else {
        return yield(Expression(.integer(enumeration.cases[index].raw), [], .integer(kind)))
      }
      note(.admit(.integer(IntegerType(enumeration.integer ?? kind))), [unknown])
      check(unknown.test(.within(enumeration.raws)).negated, or: .readsAsAnotherCase)
      yield(unknown)
    }
  }

  /// An enum of strings.
  func read(_ enumeration: Enumeration) {
    let start = startOfValue()
    let token = compute(.scan(.token), as: "name", Sort(base: .token))
    let index = compute(.scan(.index(enumeration.names)), [token], as: "case index", .size)
    var arms = enumeration.cases.enumerated().map { index, own in
      arm(.integers(IntegerSet(WideInteger(index)))) {
        meet(own.name)
        note(.clue(.value(bits: 6)))
        yield(leaf(Expression(.choice(own.name), [], ownSort), from: start))
      }
    }
    if enumeration.isOpen {
      let unknown = arm(.otherwise) {
        if !enumeration.isQuiet {
          note(.warn(.unknownValue(expected: "a known value")), [start, token])
        }
        let name = Expression(.copy, [token], .value(.string))
        yield(leaf(Expression(.choice(Shape.unknownKey), [name], ownSort), from: start))
      }
      arms.append(unknown)
    }
    emit(.select, [index], blocks: [arms])
  }

  func write(_ subject: Expression, as enumeration: Enumeration) {
    match(subject) { index, unknown in
      guard index == enumeration.cases.count else {
        let name = enumeration.cases[index].spellings[0]
        return emit(
          .write(.jsonConstant(enumeration.ignoresCase ? style.spelling.cased(name) : name)))
      }
      note(.admit(.string), [unknown])
      emit(.write(.expectUnknown(enumeration.names)), [unknown])
      emit(.write(.jsonString), [unknown])
    }
  }
}
