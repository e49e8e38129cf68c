import WirejigCore

/// Turns a regular expression into a table, by Thompson's construction and then by subsets.
struct PatternCompiler {
  private struct State {
    var symbols: Set<UInt8> = []
    /// With no symbols, these are reached for free; otherwise by one of the symbols.
    var next: [Int] = []
  }

  private static let mostStates = 2000
  private static let tooLarge = PatternFault(message: "the pattern needs too large a table")

  /// State 0 accepts.
  private var states = [State()]
  private var work = 0

  static func compile(_ source: String) throws(PatternFault) -> TextPattern {
    var compiler = PatternCompiler()
    let start = try compiler.add(PatternParser.parse(source), before: 0)
    // Symbols that no state tells apart share a column.
    let sets = Array(Set(compiler.states.map(\.symbols)))
    var examples: [UInt8] = []
    let columns = (UInt8(0)...128).map { symbol in
      let twin = examples.firstIndex { other in
        sets.allSatisfy { $0.contains(symbol) == $0.contains(other) }
      }
      if twin == nil { examples.append(symbol) }
      return UInt8(twin ?? examples.count - 1)
    }
    var subsets = [try compiler.closure(of: [start])]
    var numbers = [subsets[0]: 0]
    var rows: [UInt16] = []
    while rows.count < subsets.count * (examples.count + 1) {
      let subset = subsets[rows.count / (examples.count + 1)]
      rows.append(subset.contains(0) ? 1 : 0)
      for symbol in examples {
        let moves = subset.map { compiler.states[$0] }.filter { $0.symbols.contains(symbol) }
        let target = try compiler.closure(of: moves.flatMap(\.next))
        if numbers[target] == nil {
          guard subsets.count < mostStates else { throw tooLarge }
          numbers[target] = subsets.count
          subsets.append(target)
        }
        rows.append(UInt16(numbers[target] ?? 0))
      }
    }
    return TextPattern(source, columns: columns, rows: rows)
  }

  /// Adds the states for `node`, leading on to `next`, and returns the first.
  private mutating func add(_ node: PatternNode, before next: Int) throws(PatternFault) -> Int {
    try spend(100)
    switch node {
    case .symbols(let symbols):
      return add(State(symbols: symbols, next: symbols.isEmpty ? [] : [next]))
    case .sequence(let parts):
      var start = next
      for part in parts.reversed() { start = try add(part, before: start) }
      return start
    case .choice(let choices):
      var starts: [Int] = []
      for choice in choices { starts.append(try add(choice, before: next)) }
      return add(State(next: starts))
    case .repetition(let inner, let least, let most):
      var start = next
      if let most {
        for _ in least..<most { start = add(State(next: [try add(inner, before: start), next])) }
      } else {
        start = add(State())
        let body = try add(inner, before: start)
        states[start].next = [body, next]
      }
      for _ in 0..<least { start = try add(inner, before: start) }
      return start
    }
  }

  private mutating func add(_ state: State) -> Int {
    states.append(state)
    return states.count - 1
  }

  private mutating func closure(of start: [Int]) throws(PatternFault) -> Set<Int> {
    var reached: Set<Int> = []
    var pending = start
    while let state = pending.popLast() {
      try spend(1)
      if reached.insert(state).inserted, states[state].symbols.isEmpty {
        pending += states[state].next
      }
    }
    return reached.filter { $0 == 0 || !states[$0].symbols.isEmpty }
  }

  private mutating func spend(_ effort: Int) throws(PatternFault) {
    work += effort
    guard work < 1_000_000 else { throw Self.tooLarge }
  }
}
