/// Whether one message could match two patterns. In doubt it could.
extension MessagePattern {
  func overlaps(_ other: Self) -> Bool {
    if let condition, let second = other.condition, condition.excludes(second) { return false }
    return choices.contains { own in other.choices.contains { own.overlaps($0) } }
  }
}

extension MessagePattern.Choice {
  /// Two fields of a struct are there together, but no two cases are.
  fileprivate func overlaps(_ other: Self) -> Bool {
    guard type == other.type else { return false }
    let parting = zip(steps, other.steps).enumerated().first { $1.0 != $1.1 }?.offset
    return parting.map { levels[$0].resolvedShape?.cases.isEmpty != false } ?? true
  }
}

extension RuleTest {
  fileprivate func excludes(_ other: Self) -> Bool { Self.exclude(normal(), other.normal()) }

  /// With negations only around leaves.
  private func normal(isNegated: Bool = false) -> Self {
    func join(_ parts: [Self], isAll: Bool) -> Self {
      let parts = parts.map { $0.normal(isNegated: isNegated) }
      return isAll != isNegated ? .all(parts) : .any(parts)
    }
    switch self {
    case .not(let inner): return inner.normal(isNegated: !isNegated)
    case .plain(.not(let inner)): return Self.plain(inner).normal(isNegated: !isNegated)
    case .all(let parts): return join(parts, isAll: true)
    case .any(let parts): return join(parts, isAll: false)
    case .plain(.all(let parts)): return join(parts.map(Self.plain), isAll: true)
    case .plain(.any(let parts)): return join(parts.map(Self.plain), isAll: false)
    case .plain, .same: return isNegated ? .not(self) : self
    }
  }

  private static func exclude(_ left: Self, _ right: Self) -> Bool {
    switch (left, right) {
    case (.any(let parts), let other), (let other, .any(let parts)):
      return parts.allSatisfy { exclude($0, other) }
    case (.all(let parts), let other), (let other, .all(let parts)):
      return parts.contains { exclude($0, other) }
    default: break
    }
    if let own = left.relation, let other = right.relation, own.left == other.left {
      if own.right == other.right { return own.orders.isDisjoint(with: other.orders) }
      guard case .number(let first) = own.right, case .number(let second) = other.right else {
        return false
      }
      let (low, high) = first < second ? (own.orders, other.orders) : (other.orders, own.orders)
      // Below the lower number, at it, between the two, at the higher, and above it.
      return ![(-1, -1), (0, -1), (1, -1), (1, 0), (1, 1)].contains {
        low.contains($0) && high.contains($1)
      }
    }
    switch (left, right) {
    case (.plain(.isCase(let path, let own, _)), .plain(.isCase(let second, let other, _))):
      return path == second && Set(own).isDisjoint(with: other)
    case (.plain(.isCase(let path, let own, _)), .not(.plain(.isCase(let second, let other, _)))),
      (.not(.plain(.isCase(let second, let other, _))), .plain(.isCase(let path, let own, _))):
      return path == second && Set(own).isSubset(of: other)
    case (.plain(.equalsText(let path, let own, _)), .plain(.equalsText(let second, let other, _))):
      return path == second && own != other
    case (.not(let inner), let other), (let other, .not(let inner)):
      return inner.question == other.question
    default: return false
    }
  }

  /// A comparison, as the signs that `left - right` may have.
  private var relation: (left: Operand, right: Operand, orders: Set<Int>)? {
    if case .not(let inner) = self {
      return inner.relation.map { ($0.left, $0.right, Set(-1...1).subtracting($0.orders)) }
    }
    guard case .plain(.compare(let left, let comparison, let right, _)) = self else { return nil }
    return (left, right, Set((-1...1).filter { comparison.holds($0, 0) == true }))
  }

  /// A leaf, whatever it gives for an absent value.
  private var question: Self {
    switch self {
    case .same(let left, let right, _): .same(left, right, ifAbsent: false)
    case .plain(.isTrue(let path, _)): .plain(.isTrue(path, ifAbsent: false))
    case .plain(.equalsText(let path, let text, _)):
      .plain(.equalsText(path, text, ifAbsent: false))
    case .plain(.matches(let path, let pattern, _)):
      .plain(.matches(path, pattern, ifAbsent: false))
    default: self
    }
  }
}
