/// What the enclosing branches have found out.
struct Facts {
  private enum Fact {
    case truth(Bool)
    /// An integer is one of these.
    case bounds(IntegerSet)
    /// An optional has this value.
    case value(Expression)
  }

  private var known = ScopedTable<Expression, Fact>()
  /// What each slot that only names a test stands for.
  var definitions: [Slot: Expression] = [:]

  var mark: Int { known.mark }

  mutating func undo(to mark: Int) { known.undo(to: mark) }

  mutating func assume(_ test: Expression, is truth: Bool) {
    known[test] = .truth(truth)
    switch (test.kind, truth) {
    case (.not, _): assume(test.operands[0], is: !truth)
    case (.all, true), (.any, false): for part in test.operands { assume(part, is: truth) }
    case (.within(let set), true): known[test.operands[0]] = .bounds(set)
    case (.slot(let slot), _): if let meaning = definitions[slot] { assume(meaning, is: truth) }
    default: break
    }
  }

  mutating func assume(_ optional: Expression, holds value: Expression) {
    known[optional.isPresent] = .truth(true)
    known[optional] = .value(value)
  }

  func unwrapped(_ value: Expression) -> Expression {
    if case .value(let inner)? = known[value] { inner } else { value }
  }

  func simplified(_ test: Expression) -> Expression {
    if case .truth(let truth)? = known[test] { return .truth(truth) }
    switch test.kind {
    case .not: return simplified(test.operands[0]).negated
    case .all: return .all(test.operands.map(simplified))
    case .any: return .any(test.operands.map(simplified))
    case .slot(let slot):
      return definitions[slot].flatMap { simplified($0).truth }.map(Expression.truth) ?? test
    case .within(let allowed):
      guard case .bounds(let set)? = known[test.operands[0]] else { return test }
      return set.isSubset(of: allowed) ? .truth(true) : test
    default: return test
    }
  }
}
