import WirejigCapture
import WirejigCore
import WirejigInterpreter
import WirejigValidator

/// Lists each fault, then sums up by message type.
package final class TextReport: Report {
  package let detail = Interpreter.Detail.problems
  package let wantsCleanRecords = false
  private let output: Output
  private let explainer: Explainer
  private let namesInputs: Bool
  private var prefix = ""
  private var repeats = RepeatFilter()
  private var hasListed = false

  package init(to output: Output, explainer: Explainer, namesInputs: Bool) {
    (self.output, self.explainer, self.namesInputs) = (output, explainer, namesInputs)
  }

  package func begin(input name: String) { prefix = namesInputs ? "\(name): " : "" }

  package func receive(_ record: Record) {
    guard record.hasProblems, !record.isUnbound else { return }
    for var layer in record.layers {
      layer.problems = layer.problems.filter { [layer] in repeats.admits($0, in: layer) }
      guard let first = layer.problems.first else { continue }
      guard layer.status == .valid || layer.status == .invalid else {
        list([
          ("\(prefix)\(record.whereabouts): ", nil), (layer.state, .warning), (": \(first)", nil),
        ])
        continue
      }
      layer = explainer.masking(layer, of: record)
      list([("\(prefix)\(record.whereabouts): ", nil)] + layer.phrases)
      for problem in layer.problems {
        list([
          ("  ", nil), (problem.severity.rawValue, problem.severity.tone), (": \(problem)", nil),
        ])
      }
      for note in layer.notes { list([("  note: \(note)", .faint)]) }
    }
  }

  package func note(_ text: String, at place: Place) {
    list([("\(prefix)\(place.phrase): note: \(explainer.masking(note: text))", nil)])
  }

  package func end(_ input: InputResult) {
    if let emptiness = input.emptiness { list([(emptiness, nil)]) }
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
    for coverage in run.coverage ?? [] {
      coverage.write(to: output)
      output.line()
    }
    for note in tally.notes { output.line("note: \(note)") }
    if repeats.hidden > 0 {
      let count = Wording.count(repeats.hidden, "repeated warning")
      output.line("note: \(count) left out; --format jsonl has them all")
    }
    if tally.checked > 0 || run.wasInterrupted {
      output.line([(run.conclusion, tally.invalid > 0 ? .error : .fine)])
    }
  }

  private func list(_ line: [Output.Phrase]) {
    hasListed = true
    output.line(line)
  }
}
