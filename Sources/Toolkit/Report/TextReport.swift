import WirejigCapture
import WirejigCore
import WirejigInterpreter
import WirejigValidator

/// Lists each fault, then sums up by message type.
package final class TextReport: Report {
  /// A warning that a sender makes once, it tends to make in every message.
  private static let repeatsShown = 3
  private static let mostWarningKinds = 1000

  package let detail = Interpreter.Detail.problems
  private let output: Output
  private let namesInputs: Bool
  private var prefix = ""
  private var warningCounts: [String: Int] = [:]
  private var hiddenWarnings = 0
  private var hasListed = false

  package init(to output: Output, namesInputs: Bool) {
    (self.output, self.namesInputs) = (output, namesInputs)
  }

  package func begin(input name: String) { prefix = namesInputs ? "\(name): " : "" }

  package func receive(_ record: Record) {
    guard record.hasProblems, !record.isUnbound else { return }
    for layer in record.layers {
      let problems = layer.problems.filter { isShown($0, in: layer) }
      guard !problems.isEmpty else { continue }
      list("\(prefix)\(record.whereabouts): \(layer.headline)")
      for problem in problems { list("  \(problem.severity.rawValue): \(problem)") }
      for note in layer.notes { list("  note: \(note)") }
    }
  }

  package func note(_ text: String, at place: Place) {
    list("\(prefix)\(place.phrase): note: \(text)")
  }

  package func end(_ input: InputResult) {
    if let emptiness = input.emptiness { list(emptiness) }
  }

  package func finish(_ run: RunResult) {
    let tally = run.tally
    if tally.checked > 0 {
      if hasListed { output.line() }
      let rows = tally.rows.map {
        [$0.type.title, String($0.valid), String($0.invalid), String($0.warned)]
      }
      output.table(
        [["Message", "Valid", "Invalid", "With warnings"]] + rows, indent: "",
        rightAligned: [1, 2, 3])
      output.line()
    }
    for note in tally.notes { output.line("note: \(note)") }
    if hiddenWarnings > 0 {
      let count = Wording.count(hiddenWarnings, "repeated warning")
      output.line("note: \(count) left out; --format jsonl has them all")
    }
    if tally.checked > 0 || run.wasInterrupted { output.line(run.conclusion) }
  }

  private func list(_ line: String) {
    hasListed = true
    output.line(line)
  }

  private func isShown(_ problem: Problem, in layer: Verdict) -> Bool {
    guard problem.severity == .warning, layer.status == .valid else { return true }
    let key = "\(layer.type.name) \(problem.code) \(problem.path)"
    let count = warningCounts[key] ?? 0
    guard count < Self.repeatsShown else {
      hiddenWarnings += 1
      return false
    }
    if count > 0 || warningCounts.count < Self.mostWarningKinds { warningCounts[key] = count + 1 }
    return true
  }
}

extension RunResult {
  fileprivate var conclusion: String {
    var text = "\(Wording.count(tally.checked, "message")) checked"
    if inputs > 1 { text += " in \(inputs - unreadableInputs) of \(inputs) files" }
    if wasInterrupted { text += " until interrupted" }
    text += tally.invalid == 0 ? ", none invalid" : ", \(tally.invalid) invalid"
    if tally.incomplete > 0 { text += "; \(tally.incomplete) incomplete" }
    if tally.skipped > 0 { text += "; \(tally.skipped) skipped" }
    return text
  }
}
