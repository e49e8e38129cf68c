import WirejigCapture
import WirejigCore
import WirejigValidator

/// Lists each fault, then sums up by message type.
package final class TextReport: Report {
  package let wantsCleanRecords = false
  private let output: Output
  private let namesInputs: Bool
  private var file = ""
  private var repeats: Repeats
  private var hasListed = false

  package init(to output: Output, explainer: Explainer, namesInputs: Bool) {
    (self.output, self.namesInputs) = (output, namesInputs)
    repeats = Repeats(explainer) { layer in
      switch layer.status {
      case .invalid: 10
      case .valid: layer.type.carriesOthers ? 1 : 3
      case .incomplete: 20
      case .skipped: layer.isJunk ? 10 : 1
      }
    }
  }

  private var prefix: String { file.isEmpty ? "" : "\(file): " }

  package func begin(input name: String) { file = namesInputs ? name : "" }

  package func receive(_ record: Record) {
    guard record.hasProblems, !record.isUnbound else { return }
    for layer in record.layers {
      guard let layer = repeats.admit(layer, of: record, in: file), let first = layer.problems.first
      else { continue }
      guard layer.status == .valid || layer.status == .invalid else {
        list([
          ("\(prefix)\(record.whereabouts): ", nil), (layer.state, .warning), (": \(first)", nil),
        ])
        continue
      }
      list([("\(prefix)\(record.whereabouts): ", nil)] + layer.phrases)
      for problem in layer.problems {
        list([
          ("  ", nil), (problem.severity.rawValue, problem.severity.tone), (": \(problem)", nil),
        ])
      }
      for note in layer.notes { list([("  note: \(note)", .faint)]) }
    }
  }

  package func note(_ text: String, at place: InputPlace) {
    list([("\(prefix)\(place.phrase): note: \(text)", nil)])
  }

  package func end(_ input: InputResult) {
    if let emptiness = input.emptiness { list([(emptiness, nil)]) }
  }

  package func finish(_ run: RunResult) {
    let tally = run.tally
    for group in repeats.thinned { list([(group.description, group.severity.tone)]) }
    if !repeats.thinned.isEmpty { list([("--format jsonl lists every one", .faint)]) }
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
    if case let rows = tally.requestRows, !rows.isEmpty {
      output.table([Tally.requestHeads] + rows, indent: "", rightAligned: [1, 2, 3, 4])
      output.line()
    }
    for coverage in run.coverage ?? [] {
      coverage.write(to: output)
      output.line()
    }
    for note in run.notes { output.line("note: \(note)") }
    for gap in run.gaps { output.line([("unchecked", .warning), (": \(gap)", nil)]) }
    if tally.checked > 0 || run.wasInterrupted {
      let tone: Tone = tally.invalid > 0 ? .error : run.gaps.isEmpty ? .fine : .warning
      output.line([(run.conclusion, tone)])
    }
  }

  private func list(_ line: [Output.Phrase]) {
    hasListed = true
    output.line(line)
  }
}
