/// A binary struct's steps, with neighbours that share conditions put into one branch.
indirect enum StepTree {
  case step(BinaryStep)
  case branch([Condition], then: [StepTree], else: [StepTree])

  /// - Parameter depth: How many terms of each step's condition the enclosing branches have tested.
  static func grow(_ steps: ArraySlice<BinaryStep>, depth: Int = 0) -> [StepTree] {
    var (rest, trees) = (steps, [StepTree]())
    func run(startingWith term: Condition) -> ArraySlice<BinaryStep> {
      let run = rest.prefix { $0.terms.dropFirst(depth).first == term }
      rest = rest[run.endIndex...]
      return run
    }
    while let first = rest.first {
      guard first.terms.count > depth else {
        trees.append(.step(rest.removeFirst()))
        continue
      }
      let then = run(startingWith: first.terms[depth])
      var shared = first.terms.dropFirst(depth)
      for step in then {
        shared = shared.prefix(zip(shared, step.terms.dropFirst(depth)).prefix(while: ==).count)
      }
      // An `else` names the whole test of its `if`, which is split into terms there.
      let next = rest.first?.terms.dropFirst(depth).first
      let tested = (1...shared.count).first { count in
        next == (count == 1 ? first.terms[depth] : .all(Array(shared.prefix(count)))).negated
      }
      let terms = Array(shared.prefix(tested ?? shared.count))
      let otherwise = tested == nil ? [] : next.map(run) ?? []
      trees.append(
        .branch(
          terms, then: grow(then, depth: depth + terms.count),
          else: grow(otherwise, depth: depth + 1)))
    }
    return trees
  }

  var fields: [BinaryField] {
    switch self {
    case .step(let step): step.fields
    case .branch(_, let then, let otherwise): (then + otherwise).flatMap(\.fields)
    }
  }

  /// The names of the fields that have a value on every way through it.
  var certainNames: Set<String> {
    switch self {
    case .step(let step):
      Set(step.fields.filter { !$0.isOptional || $0.defaultValue != nil }.map(\.name))
    case .branch(_, let then, let otherwise):
      Set(then.flatMap(\.certainNames)).intersection(otherwise.flatMap(\.certainNames))
    }
  }
}

extension Planner {
  func follow(_ tree: StepTree, _ plan: (BinaryStep) -> Void) {
    switch tree {
    case .step(let step): plan(step)
    case .branch(let terms, let then, let otherwise):
      withoutActuallyEscaping(plan) { plan in
        branch(
          on: test(.all(terms)), then: { for tree in then { follow(tree, plan) } },
          else: otherwise.isEmpty ? nil : { for tree in otherwise { self.follow(tree, plan) } })
      }
    }
  }
}

extension BinaryStep {
  var fields: [BinaryField] {
    switch self {
    case .field(let field): [field]
    case .bits(let group): group.fields
    case .mark, .enter, .leave, .verify, .endOfOptionals, .rule: []
    }
  }

  fileprivate var terms: [Condition] {
    switch self {
    case .field(let field): field.condition?.terms ?? []
    case .bits(let group): group.condition?.terms ?? []
    case .mark, .enter, .leave, .verify, .endOfOptionals, .rule: []
    }
  }
}

extension BinaryField {
  /// The marks that it takes to check it or fill it in.
  var marks: [Int] {
    switch role {
    case .size, .checksum: [mark] + spans.flatMap { [$0.lowerBound, $0.upperBound] }
    case .count, .tag: [mark]
    case .padding: [0]
    case .value, .caseTag, .computed, .part, .reserved, .constant, .constantBytes, .echo, .flag: []
    }
  }
}

extension BinaryStruct {
  /// What to call each mark.
  var markNames: [String] {
    var names = Array(repeating: "end", count: (fields.last?.mark ?? 0) + 2)
    for field in fields.reversed()
    where field.name != "_" && field.hasBytes || names[field.mark] == "end" {
      names[field.mark] = "\(field.name == "_" ? "unnamed" : field.name)Start"
    }
    names[0] = "start"
    return names
  }
}
