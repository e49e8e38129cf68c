import WirejigCompiler

/// What is known of a writer's choices. It may allow more than a writer can do, and never less.
struct Facts {
  /// The search for a model gives up after so many guesses, and then takes it that there is one.
  private static let mostGuesses = 2000

  private(set) var domains: [Variable: IntegerSet] = [:]
  /// Disjunctions that the domains leave open.
  private var clauses: [Formula] = []

  subscript(variable: Variable) -> IntegerSet { domains[variable] ?? variable.domain }

  /// Nil if the formula contradicts what is known.
  func assuming(_ formula: Formula) -> Facts? {
    let formula = simplified(formula)
    guard formula != .always else { return self }
    var facts = self
    guard facts.add(formula) else { return nil }
    var guesses = Self.mostGuesses
    return facts.part(touching: formula.variables).solved(&guesses) == nil ? nil : facts
  }

  func allow(_ formula: Formula) -> Bool { assuming(formula) != nil }

  func imply(_ formula: Formula) -> Bool { !allow(!formula) }

  /// For each variable that is constrained, values of which any satisfy all facts.
  var model: [Variable: IntegerSet] {
    var guesses = Self.mostGuesses
    return (solved(&guesses) ?? self).domains
  }

  /// Whether anything is known of what lies at or below a route.
  func concern(_ route: PartPath) -> Bool {
    (domains.keys + clauses.flatMap(\.variables)).contains { $0.isInside(route) }
  }

  func forgetting(_ route: PartPath) -> Facts {
    Facts(
      domains: domains.filter { !$0.key.isInside(route) },
      clauses: clauses.filter { !$0.variables.contains { $0.isInside(route) } })
  }

  private func simplified(_ formula: Formula) -> Formula {
    switch formula {
    case .literal(let variable, let set):
      guard let domain = domains[variable] else { return formula }
      let possible = domain.intersection(set)
      return possible.isEmpty ? .never : possible == domain ? .always : formula
    case .conjunction(let parts): return .all(parts.lazy.map(simplified))
    case .disjunction(let parts): return .any(parts.map(simplified))
    }
  }

  /// - Returns: False for a contradiction that shows without guessing.
  private mutating func add(_ formula: Formula) -> Bool {
    var waiting = [formula]
    while let next = waiting.popLast() {
      switch simplified(next) {
      case .never: return false
      case .conjunction(let parts): waiting += parts
      case .literal(let variable, let set):
        domains[variable] = self[variable].intersection(set)
        clauses.removeAll { clause in
          guard clause.mentions(where: { $0 === variable }) else { return false }
          waiting.append(clause)
          return true
        }
      case let clause: if !clauses.contains(clause) { clauses.append(clause) }
      }
    }
    return true
  }

  /// Without the clauses that share no variable with these, not even through others.
  private func part(touching variables: [Variable]) -> Facts {
    var (part, rest, reached) = (Facts(domains: domains), clauses, Set(variables))
    while let index = rest.firstIndex(where: { $0.mentions(where: reached.contains) }) {
      reached.formUnion(rest[index].variables)
      part.clauses.append(rest.remove(at: index))
    }
    return part
  }

  private func solved(_ guesses: inout Int) -> Facts? {
    var rest = self
    guard guesses > 0, let clause = rest.clauses.popLast() else { return self }
    for alternative in clause.alternatives {
      guesses -= 1
      var guess = rest
      if guess.add(alternative), let model = guess.solved(&guesses) { return model }
      guard rest.add(!alternative) else { break }
    }
    return nil
  }
}
