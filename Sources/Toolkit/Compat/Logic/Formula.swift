import WirejigCompiler

/// A statement about what a writer chose. Build it with the static functions, which simplify.
indirect enum Formula: Equatable {
  case literal(Variable, IntegerSet)
  case conjunction([Formula])
  case disjunction([Formula])

  static var always: Self { .conjunction([]) }
  static var never: Self { .disjunction([]) }

  static func member(_ variable: Variable, _ set: IntegerSet) -> Self {
    let possible = set.intersection(variable.domain)
    return possible.isEmpty
      ? .never : possible == variable.domain ? .always : .literal(variable, possible)
  }

  static func all(_ parts: some Sequence<Self>) -> Self {
    var flat: [Self] = []
    for part in parts {
      if case .conjunction(let inner) = part {
        flat += inner
      } else if part == .never {
        return .never
      } else if part != flat.last {
        flat.append(part)
      }
    }
    return flat.count == 1 ? flat[0] : .conjunction(flat)
  }

  static func any(_ parts: some Sequence<Self>) -> Self {
    var flat: [Self] = []
    var rest = parts.flatMap(\.alternatives)[...]
    while var part = rest.popFirst() {
      if case .literal(let variable, let set) = part {
        var others: [ClosedRange<WideInteger>] = []
        while case .literal(variable, let next)? = rest.first {
          others += next.ranges
          rest.removeFirst()
        }
        if !others.isEmpty { part = .member(variable, IntegerSet(set.ranges + others)) }
      }
      if part == .always { return .always }
      flat.append(part)
    }
    return flat.count == 1 ? flat[0] : .disjunction(flat)
  }

  static func given(_ truth: Bool) -> Self { truth ? .always : .never }

  static func && (left: Self, right: Self) -> Self { all([left, right]) }

  static func || (left: Self, right: Self) -> Self { any([left, right]) }

  static prefix func ! (formula: Self) -> Self {
    switch formula {
    case .literal(let variable, let set): .literal(variable, variable.domain.subtracting(set))
    case .conjunction(let parts): any(parts.map(!))
    case .disjunction(let parts): all(parts.map(!))
    }
  }

  var alternatives: [Self] { if case .disjunction(let parts) = self { parts } else { [self] } }

  func mentions(where isWanted: (Variable) -> Bool) -> Bool {
    switch self {
    case .literal(let variable, _): isWanted(variable)
    case .conjunction(let parts), .disjunction(let parts):
      parts.contains { $0.mentions(where: isWanted) }
    }
  }

  var variables: [Variable] {
    switch self {
    case .literal(let variable, _): [variable]
    case .conjunction(let parts), .disjunction(let parts): parts.flatMap(\.variables)
    }
  }
}
