import WirejigCapture
import WirejigCore
import WirejigInterpreter
import WirejigValidator

/// A suite for each input. Each fault is a case, and the valid messages of a type are one together.
package final class JUnitReport: Report {
  package let detail = Interpreter.Detail.problems
  private let output: Output
  private let explainer: Explainer
  private var document = JUnitDocument()
  private var notes: [String] = []

  package init(to output: Output, explainer: Explainer) {
    (self.output, self.explainer) = (output, explainer)
  }

  package func begin(input name: String) { notes = [] }

  package func receive(_ record: Record) {
    guard record.hasProblems, !record.isUnbound else { return }
    for layer in record.layers where layer.status != .valid {
      let layer = explainer.masking(layer, of: record)
      guard
        let first = layer.problems.first(where: { $0.severity == .error }) ?? layer.problems.first
      else { continue }
      document.addCase(
        record.whereabouts, of: layer.type.title,
        (layer.status == .invalid ? .failure : .skipped, first.description),
        details: layer.problems.map { "\($0.severity.rawValue): \($0)" } + layer.notes)
    }
  }

  package func note(_ text: String, at place: Place) {
    notes.append("\(place.phrase): \(explainer.masking(note: text))")
  }

  package func end(_ input: InputResult) {
    for row in input.tally.rows where row.valid > 0 {
      document.addCase("valid messages", of: row.type.title, nil)
      notes.append("\(row.type.title): \(row.valid) valid, \(row.warned) of them with warnings")
    }
    if let failure = input.failure { document.addCase("input", of: input.name, (.error, failure)) }
    if let emptiness = input.emptiness {
      document.addCase("input", of: input.name, (.skipped, emptiness))
    }
    document.endSuite(input.name, notes: notes + input.tally.messageNotes)
  }

  package func finish(_ run: RunResult) { document.write(to: output) }
}
