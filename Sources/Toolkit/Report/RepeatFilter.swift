import WirejigValidator

/// Thins out warnings, as what a sender or a capture does once it tends to do all the time.
struct RepeatFilter {
  private static let mostKinds = 1000

  private var counts: [String: Int] = [:]
  private(set) var hidden = 0

  mutating func admits(_ problem: Problem, in layer: Verdict) -> Bool {
    let (limit, subject): (Int, String)
    switch layer.status {
    case .invalid: return true
    case .valid:
      limit = layer.type.carriesOthers ? 1 : 3
      // The same field of another element is the same warning.
      subject = problem.path.split(separator: "[").map { $0.drop(while: \.isNumber) }.joined()
    case .incomplete: (limit, subject) = (20, "")
    case .skipped: (limit, subject) = (1, problem.text)
    }
    let kind = "\(layer.type.name) \(problem.code) \(subject)"
    let count = counts[kind] ?? 0
    guard count < limit else {
      hidden += 1
      return false
    }
    if count > 0 || counts.count < Self.mostKinds { counts[kind] = count + 1 }
    return true
  }
}
