import WirejigCore

/// Goes through the kinds of request that some conditions can tell apart.
package final class RequestSearch {
  /// The values chosen so far. Nil is that of something absent.
  package typealias Request = [(subject: RequestTest.Subject, value: String?)]

  private static let mostSteps = 20_000
  private static let mostSubjects = 64

  /// By the tests that they tell apart. Nil where there are too many.
  private var knownValues: [[String]: [String?]?] = [:]

  package init() {}

  /// - Parameter visit: Returns what else it needs to know of the request, if anything.
  /// - Returns: False if it gave up before it had seen them all.
  package func run(over conditions: [RequestCondition], _ visit: (Request) -> RequestTest.Subject?)
    -> Bool
  {
    let tests = RequestTest.bySubject(conditions.flatMap(\.tests))
    var (pending, steps) = ([Request()], 0)
    while let request = pending.popLast() {
      guard let subject = visit(request) else { continue }
      steps += 1
      guard steps < Self.mostSteps, request.count < Self.mostSubjects,
        let values = values(for: tests[subject] ?? [])
      else { return false }
      pending += values.reversed().map { request + [(subject, $0)] }
    }
    return true
  }

  /// False only if it is proved that no request meets the condition.
  func canMeet(_ condition: RequestCondition) -> Bool {
    var isMet = false
    let isWhole = run(over: [condition]) { request in
      guard !isMet else { return nil }
      let outcome = condition.outcome(for: request)
      isMet = outcome == .settled(true)
      return if case .open(let subject) = outcome { subject } else { nil }
    }
    return isMet || !isWhole
  }

  /// One for each set of tests that a value can pass.
  private func values(for tests: [RequestTest]) -> [String?]? {
    let key = tests.map(\.description)
    if let known = knownValues[key] { return known }
    var (named, patterns) = ([String](), [TextPattern]())
    for test in tests {
      if case .isOneOf(let values) = test.kind { named += values }
      if case .matches(let pattern) = test.kind { patterns.append(pattern) }
    }
    let values = Self.texts(for: patterns, beside: named).map { texts in
      var seen = Set<[Bool]>()
      let candidates: [String?] = [nil] + named + texts
      return candidates.filter { value in seen.insert(tests.map { $0.passes(value) }).inserted }
    }
    knownValues[key] = .some(values)
    return values
  }

  /// Runs the patterns side by side, and gives a text for each state that they reach together.
  /// A text that starts one of `named` is a state of its own, so that it stands for no other.
  private static func texts(for patterns: [TextPattern], beside named: [String]) -> [String]? {
    guard !patterns.isEmpty else {
      return (1...).lazy.map { "any\($0)" }.first { !named.contains($0) }.map { [$0] }
    }
    let starts = Set(named.flatMap { name in (0...name.count).map { String(name.prefix($0)) } })
    let letters = letters(for: patterns, beside: Set(named.joined().unicodeScalars))
    var found = [(text: "", states: patterns.map { _ in 0 })]
    var (seen, next) = (Set<[Int]>(), 0)
    while next < found.count {
      guard next < mostSteps else { return nil }
      let (text, states) = found[next]
      let isStart = starts.contains(text)
      next += 1
      for (letter, columns) in letters {
        var moved = states
        for (index, pattern) in patterns.enumerated() {
          moved[index] = Int(pattern.rows[states[index] * pattern.rowLength + 1 + columns[index]])
        }
        if isStart && starts.contains(text + letter) || seen.insert(moved).inserted {
          found.append((text + letter, moved))
        }
      }
    }
    return found.map(\.text)
  }

  /// One character of each kind that the patterns tell apart, with its column in each.
  private static func letters(for patterns: [TextPattern], beside named: Set<Unicode.Scalar>)
    -> [(letter: String, columns: [Int])]
  {
    // The most readable come first, and one beyond ASCII stands for all such.
    let codes = Array(UInt8(0x61)..<0x7F) + Array(UInt8(0)..<0x61).reversed() + [0x7F, 0xE9]
    var seen = Set<[Int]>()
    return codes.compactMap { code in
      let columns = patterns.map { Int($0.columns[Int(min(code, 128))]) }
      let scalar = Unicode.Scalar(code)
      return named.contains(scalar) || seen.insert(columns).inserted
        ? (String(scalar), columns) : nil
    }
  }
}

extension RequestCondition {
  package func outcome(for request: RequestSearch.Request) -> Outcome {
    outcome { test in request.first { $0.subject == test.subject }.map { test.passes($0.value) } }
  }
}
