import WirejigCapture
import WirejigCore
import WirejigValidator

/// A suite for each input. Each fault is a case, and the valid messages of a type are one together.
package final class JUnitReport: Report {
  private static let mostAlike = 100

  package let wantsCleanRecords = false
  private let output: Output
  private let explainer: Explainer
  private var document = JUnitDocument()
  private var repeats: Repeats?
  private var notes: [String] = []

  package init(to output: Output, explainer: Explainer) {
    (self.output, self.explainer) = (output, explainer)
  }

  package func begin(input name: String) {}

  package func receive(_ record: Record) {
    guard record.hasProblems, !record.isUnbound else { return }
    if repeats == nil { repeats = Repeats(explainer) { _ in Self.mostAlike } }
    for layer in record.layers where layer.status != .valid {
      guard let layer = repeats?.admit(layer, of: record),
        let first = layer.problems.first(where: { $0.severity == .error }) ?? layer.problems.first
      else { continue }
      document.addCase(
        record.whereabouts, of: layer.type.title,
        (layer.status == .invalid ? .failure : .skipped, first.description),
        details: layer.problems.map { "\($0.severity.rawValue): \($0)" } + layer.notes)
    }
  }

  package func note(_ text: String, at place: InputPlace) {
    notes.append("\(place.phrase): \(text)")
  }

  package func end(_ input: InputResult) {
    for group in repeats?.thinned ?? [] {
      document.addCase(
        "repeats up to \(group.last)", of: group.type,
        (group.status == .invalid ? .failure : .skipped, group.description))
    }
    for row in input.tally.rows where row.valid > 0 {
      document.addCase("valid messages", of: row.type.title, nil)
      notes.append("\(row.type.title): \(row.valid) valid, \(row.warned) of them with warnings")
    }
    notes += input.tally.requestRows.map {
      zip(Tally.requestHeads, $0).map { "\($0): \($1)" }.joined(separator: ", ")
    }
    if let failure = input.failure { document.addCase("input", of: input.name, (.error, failure)) }
    if let emptiness = input.emptiness {
      document.addCase("input", of: input.name, (.skipped, emptiness))
    } else if let omissions = input.capture?.omissions {
      notes.append("passed over \(omissions)")
    }
    document.endSuite(input.name, notes: notes + input.tally.notes)
    (notes, repeats) = ([], nil)
  }

  package func finish(_ run: RunResult) {
    let gaps =
      run.gaps
      + (run.tally.checked == 0 && run.unreadableInputs == 0 ? ["no message was checked"] : [])
    for (index, gap) in gaps.enumerated() {
      document.addCase("unchecked \(index + 1)", of: "wirejig", (.error, gap))
    }
    if !gaps.isEmpty { document.endSuite("not all was checked", notes: []) }
    document.write(to: output)
  }
}
