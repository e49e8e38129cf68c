import WirejigCore

/// Goes through the kinds of request that some conditions can tell apart.
package struct RequestSearch {
  /// The values chosen so far. Nil is that of something absent.
  package typealias Request = [(subject: RequestTest.Subject, value: String?)]

  private let tests: [RequestTest.Subject: [RequestTest]]
  private var values: [RequestTest.Subject: [String?]] = [:]
  private var stepsLeft = 20_000

  package init(_ conditions: [RequestCondition]) {
    var known = Set<String>()
    let distinct = conditions.flatMap(\.tests).filter { known.insert($0.description).inserted }
    tests = Dictionary(grouping: distinct, by: \.subject)
  }

  /// It gave up before it had seen them all.
  package var isExhausted: Bool { stepsLeft <= 0 }

  /// - Parameter visit: Returns what else it needs to know of the request, if anything.
  package mutating func run(from request: Request = [], _ visit: (Request) -> RequestTest.Subject?)
  {
    stepsLeft -= 1
    guard !isExhausted, let subject = visit(request) else { return }
    guard request.count < 64 else {
      stepsLeft = 0
      return
    }
    if values[subject] == nil { values[subject] = distinctValues(of: subject) }
    for value in values[subject] ?? [] { run(from: request + [(subject, value)], visit) }
  }

  /// One for each set of tests that a value can pass.
  private mutating func distinctValues(of subject: RequestTest.Subject) -> [String?] {
    let tests = tests[subject] ?? []
    var (named, patterns) = ([String](), [TextPattern]())
    for test in tests {
      if case .isOneOf(let values) = test.kind { named += values }
      if case .matches(let pattern) = test.kind { patterns.append(pattern) }
    }
    var seen = Set<[Bool]>()
    let candidates: [String?] = [nil] + named + texts(for: patterns, beside: named)
    return candidates.filter { value in seen.insert(tests.map { $0.passes(value) }).inserted }
  }

  /// Runs the patterns side by side, and gives a text for each state that they reach together.
  /// A text that starts one of `named` is a state of its own, so that it stands for no other.
  private mutating func texts(for patterns: [TextPattern], beside named: [String]) -> [String] {
    guard !patterns.isEmpty else {
      return [(0...).lazy.map { "any\($0 + 1)" }.first { !named.contains($0) } ?? ""]
    }
    let starts = Set(named.flatMap { name in (0...name.count).map { String(name.prefix($0)) } })
    let symbols = Array(UInt8(0x61)...0x80) + Array(UInt8(0)..<0x61).reversed()
    var found = [(text: "", states: patterns.map { _ in 0 })]
    var (seen, next) = (Set<[Int]>(), 0)
    while next < found.count && !isExhausted {
      let (text, states) = found[next]
      (next, stepsLeft) = (next + 1, stepsLeft - 1)
      for symbol in symbols {
        let longer = text + String(Unicode.Scalar(symbol == 0x80 ? 0xE9 : symbol))
        let moved = zip(patterns, states).map { pattern, state in
          Int(pattern.rows[state * pattern.rowLength + 1 + Int(pattern.columns[Int(symbol)])])
        }
        if starts.contains(longer) || seen.insert(moved).inserted { found.append((longer, moved)) }
      }
    }
    return found.map(\.text)
  }
}

extension RequestCondition {
  package func outcome(for request: RequestSearch.Request) -> Outcome {
    outcome { test in request.first { $0.subject == test.subject }.map { test.passes($0.value) } }
  }

  /// False only if it is proved that no request passes.
  var canHold: Bool {
    var (search, holds) = (RequestSearch([self]), false)
    search.run { request in
      let outcome = outcome(for: request)
      if case .open(let subject) = outcome, !holds { return subject }
      holds = holds || outcome == .settled(true)
      return nil
    }
    return holds || search.isExhausted
  }
}
