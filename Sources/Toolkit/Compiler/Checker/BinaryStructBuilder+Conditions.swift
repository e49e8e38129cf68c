/// The conditions of fields, and the flags that follow from which fields a value has.
extension BinaryStructBuilder {
  func guards(for syntax: ExpressionSyntax, within outer: Guard?) throws -> (
    then: Guard, else: Guard
  ) {
    let outerTerms = outer?.terms ?? []
    var own: [Condition] = []
    for term in try expressions.condition(syntax, ifAbsent: false).conjuncts {
      // A flag that has a condition of its own counts only where that holds.
      var implied = [term]
      if let (path, state) = term.flag, case .value(.bool, let terms?) = scope.entries[path.root] {
        let test = Condition.isTrue(path, ifAbsent: false)
        implied = terms + [state ? test : .not(test)]
      }
      own += implied.filter { !outerTerms.contains($0) && !own.contains($0) }
    }
    guard !own.isEmpty else {
      throw syntax.fault(
        "the enclosing 'if' has tested this already", "remove the inner one", .badExpression)
    }
    let source = syntax.place.text.split(whereSeparator: \.isWhitespace).joined(separator: " ")
    let start = outer.map { "\($0.text) && " } ?? ""
    return (
      Guard(terms: outerTerms + own, text: start + source),
      Guard(
        terms: outerTerms + [(own.count == 1 ? own[0] : .all(own)).negated],
        text: start + (syntax.name == nil ? "!(\(source))" : "!\(source)"))
    )
  }

  /// Takes out of the value each bool that only says which fields are there, or how wide.
  func deriveFlags() {
    let terms = fields.flatMap { $0.condition?.terms ?? [] }
    let otherUses =
      terms.filter { $0.flag == nil }.flatMap(\.paths) + ruledPaths + fields.flatMap(\.type.paths)
    let otherNames = Set(otherUses.map(\.root))
    var users: [String: [Int]] = [:]
    for field in fields {
      for name in Set(field.condition?.terms.compactMap { $0.flag?.path.root } ?? []) {
        users[name, default: []].append(field.id)
      }
    }
    // Last first, as a later flag can itself depend on an earlier one.
    for flag in fields.reversed()
    where flag.isValue && flag.type.valueType == .bool && !flag.isOptional {
      guard case .scalar = flag.type, !otherNames.contains(flag.name),
        fields(named: flag.name).count == 1,
        let source = source(of: flag, users: users[flag.name, default: []].map { fields[$0] })
      else { continue }
      fields[flag.id].role = .flag(source)
    }
  }

  private func source(of flag: BinaryField, users: [BinaryField]) -> FlagSource? {
    func state(_ field: BinaryField) -> Bool? {
      field.condition?.terms.lazy.compactMap(\.flag).first { $0.path.root == flag.name }?.state
    }
    func dependsOnFlagAlone(_ field: BinaryField) -> Bool {
      state(field) != nil && !field.isOptional
        && field.condition?.terms.count == (flag.condition?.terms.count ?? 0) + 1
    }
    var seen: Set<String> = []
    let slots = users.filter { $0.isValue && seen.insert($0.name).inserted }
      .map { fields(named: $0.name) }
    if let slot = slots.first(where: { $0.count == 1 && dependsOnFlagAlone($0[0]) }),
      let state = state(slot[0])
    {
      // Naming all that go together lets an encoder blame the one that is missing.
      let names = slots.filter { $0.count == 1 && $0[0].condition == slot[0].condition }.map(
        \.[0].name)
      return .presence(names, state: state)
    }
    guard let first = users.first.flatMap(state), !slots.isEmpty else { return nil }
    if (users + slots.joined()).allSatisfy({ state($0) == first }) {
      return .presence(slots.map(\.[0].name), state: first)
    }
    let widths = slots.compactMap {
      slot -> (name: String, fits: ClosedRange<WideInteger>, wideState: Bool?)? in
      guard slot.count == 2, slot.allSatisfy(dependsOnFlagAlone),
        slot[0].notes.unit == slot[1].notes.unit,
        let left = slot[0].plainIntegers, let right = slot[1].plainIntegers, left != right
      else { return nil }
      let (narrow, wide, wider) =
        left.isSubset(of: right) ? (left, right, slot[1]) : (right, left, slot[0])
      return narrow.isSubset(of: wide) && narrow.ranges.count == 1
        ? (slot[0].name, narrow.ranges[0], state(wider)) : nil
    }
    guard widths.count == slots.count, let wideState = widths[0].wideState,
      widths.allSatisfy({ $0.wideState == wideState })
    else { return nil }
    return .width(widths.map { ($0.name, $0.fits) }, state: wideState)
  }
}

extension BinaryField {
  /// Whether this one's presence or layout names another field, and both can be there.
  func mayDepend(on other: BinaryField) -> Bool {
    let paths = (condition?.condition.paths ?? []) + type.paths
    return paths.contains { $0.root == other.name } && !Guard.exclude(condition, other.condition)
  }

  fileprivate var plainIntegers: IntegerSet? {
    guard case .scalar(.integer(let integer), _) = type, integer.scale == nil,
      integer.missing == nil
    else { return nil }
    return integer.allowed
  }
}

extension Condition {
  fileprivate var conjuncts: [Condition] {
    if case .all(let parts) = self { parts.flatMap(\.conjuncts) } else { [self] }
  }

  /// The bool that this tests, if it is just `flag` or `!flag`.
  fileprivate var flag: (path: ValuePath, state: Bool)? {
    switch self {
    case .isTrue(let path, _) where path.names.count == 1: (path, true)
    case .not(.isTrue(let path, _)) where path.names.count == 1: (path, false)
    default: nil
    }
  }

  fileprivate func excludes(_ other: Condition) -> Bool {
    switch (self, other) {
    case (
      .compare(let left, .equal, .number(let first), false),
      .compare(let right, .equal, .number(let second), false)
    ):
      left == right && first != second
    case (.isCase(let left, let first, false), .isCase(let right, let second, false)):
      left == right && Set(first).isDisjoint(with: second)
    default: negated == other
    }
  }
}

extension Guard {
  /// Whether two conditions can be seen never to hold together.
  static func exclude(_ left: Guard?, _ right: Guard?) -> Bool {
    guard let left = left?.terms, let right = right?.terms else { return false }
    func denies(_ terms: [Condition], _ others: [Condition]) -> Bool {
      terms.contains {
        if case .not(.all(let parts)) = $0 { parts.allSatisfy(others.contains) } else { false }
      }
    }
    return left.contains { right.contains(where: $0.excludes) } || denies(left, right)
      || denies(right, left)
  }

  /// Whether one of some conditions, each given as its terms, can be seen always to hold.
  static func coverAll(_ conditions: [[Condition]]) -> Bool {
    if conditions.contains(where: \.isEmpty) { return true }
    // The last `else` of a chain names each test whole, where its `if` has been split into terms.
    guard let pivot = conditions.last?.first else { return false }
    return [pivot, pivot.negated].allSatisfy { side in
      let parts = side.conjuncts
      return coverAll(
        conditions.filter { $0.starts(with: parts) }.map { Array($0.dropFirst(parts.count)) })
    }
  }

  /// The fewest bytes that fields take together, counting the smaller branch of each `if` and `else`.
  static func leastSize(_ fields: [(terms: [Condition], size: Int)]) -> Int {
    var size = fields.filter(\.terms.isEmpty).map(\.size).reduce(0, +)
    // Tests of different fields are no branches of each other.
    let groups = Dictionary(grouping: fields.filter { !$0.terms.isEmpty }) {
      $0.terms[0].paths.first?.root
    }
    for var rest in groups.values {
      while let pivot = rest.last?.terms.first {
        let branches = [pivot, pivot.negated].map(\.conjuncts)
        size +=
          branches.map { parts in
            leastSize(
              rest.filter { $0.terms.starts(with: parts) }.map {
                (Array($0.terms.dropFirst(parts.count)), $0.size)
              })
          }.min() ?? 0
        rest.removeLast()
        rest.removeAll { field in branches.contains { field.terms.starts(with: $0) } }
      }
    }
    return size
  }

  /// Whether `other` holds wherever this does.
  static func implies(_ condition: Guard?, _ other: Guard?) -> Bool {
    other?.terms.allSatisfy((condition?.terms ?? []).contains) ?? true
  }
}
