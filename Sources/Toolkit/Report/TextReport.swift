import WirejigCapture
import WirejigCore
import WirejigInterpreter
import WirejigValidator

/// Lists each fault, then sums up by message type.
package final class TextReport: Report {
  package let detail = Interpreter.Detail.problems
  package let wantsCleanRecords = false
  private let output: Output
  private let namesInputs: Bool
  private var prefix = ""
  private var repeats = RepeatFilter()
  private var hasListed = false

  package init(to output: Output, namesInputs: Bool) {
    (self.output, self.namesInputs) = (output, namesInputs)
  }

  package func begin(input name: String) { prefix = namesInputs ? "\(name): " : "" }

  package func receive(_ record: Record) {
    guard record.hasProblems, !record.isUnbound else { return }
    for layer in record.layers {
      let problems = layer.problems.filter { repeats.admits($0, in: layer) }
      guard let first = problems.first else { continue }
      guard layer.status == .valid || layer.status == .invalid else {
        list("\(prefix)\(record.whereabouts): \(layer.status.rawValue): \(first)")
        continue
      }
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
    if repeats.hidden > 0 {
      let count = Wording.count(repeats.hidden, "repeated warning")
      output.line("note: \(count) left out; --format jsonl has them all")
    }
    if tally.checked > 0 || run.wasInterrupted { output.line(run.conclusion) }
  }

  private func list(_ line: String) {
    hasListed = true
    output.line(line)
  }
}

extension RunResult {
  fileprivate var conclusion: String {
    var text = "\(Wording.count(tally.checked, "message")) checked"
    let share = unreadableInputs > 0 ? "\(inputs - unreadableInputs) of " : ""
    if inputs > 1 { text += " in \(share)\(inputs) files" }
    if wasInterrupted { text += " until interrupted" }
    text += tally.invalid == 0 ? ", none invalid" : ", \(tally.invalid) invalid"
    if tally.incomplete > 0 { text += "; \(tally.incomplete) incomplete" }
    if tally.skipped > 0 { text += "; \(tally.skipped) skipped" }
    return text
  }
}
