import WirejigCapture
import WirejigCore
import WirejigInterpreter
import WirejigValidator

/// A suite for each input. Each fault is a case, and the valid messages of a type are one together.
package final class JUnitReport: Report {
  private struct Counts {
    var (tests, failures, errors, skipped) = (0, 0, 0, 0)

    var attributes: String {
      #"tests="\#(tests)" failures="\#(failures)" errors="\#(errors)" skipped="\#(skipped)""#
    }
  }

  private enum Outcome: String {
    case failure, error, skipped
  }

  package let detail = Interpreter.Detail.problems
  private let output: Output
  /// The counts come first in the XML, so the text waits here.
  private var suites = ""
  private var cases = ""
  private var notes: [String] = []
  private var (suite, total) = (Counts(), Counts())

  package init(to output: Output) { self.output = output }

  package func begin(input name: String) { (cases, notes, suite) = ("", [], Counts()) }

  package func receive(_ record: Record) {
    guard record.hasProblems, !record.isUnbound else { return }
    for layer in record.layers where layer.status != .valid {
      guard
        let first = layer.problems.first(where: { $0.severity == .error }) ?? layer.problems.first
      else { continue }
      addCase(
        record.whereabouts, of: layer.type.title,
        (layer.status == .invalid ? .failure : .skipped, first.description),
        details: layer.problems.map { "\($0.severity.rawValue): \($0)" } + layer.notes)
    }
  }

  package func note(_ text: String, at place: Place) { notes.append("\(place.phrase): \(text)") }

  package func end(_ input: InputResult) {
    for row in input.tally.rows where row.valid > 0 {
      addCase("valid messages", of: row.type.title, nil)
      notes.append("\(row.type.title): \(row.valid) valid, \(row.warned) of them with warnings")
    }
    if let failure = input.failure { addCase("input", of: input.name, (.error, failure)) }
    if let emptiness = input.emptiness { addCase("input", of: input.name, (.skipped, emptiness)) }
    let text = (notes + input.tally.notes).map(\.inXML).joined(separator: "\n")
    suites += "  <testsuite name=\"\(input.name.inXML)\" \(suite.attributes)>\n\(cases)"
    suites += "    <system-out>\(text)</system-out>\n  </testsuite>\n"
  }

  package func finish(_ run: RunResult) {
    output.line(#"<?xml version="1.0" encoding="UTF-8"?>"#)
    output.line(#"<testsuites name="wirejig" \#(total.attributes)>"#)
    output.write(verbatim: suites.utf8)
    output.line("</testsuites>")
  }

  private func addCase(
    _ name: String, of group: String, _ fault: (outcome: Outcome, message: String)?,
    details: [String] = []
  ) {
    func count(in counts: inout Counts) {
      counts.tests += 1
      switch fault?.outcome {
      case .failure: counts.failures += 1
      case .error: counts.errors += 1
      case .skipped: counts.skipped += 1
      case nil: break
      }
    }
    count(in: &suite)
    count(in: &total)
    cases += #"    <testcase classname="\#(group.inXML)" name="\#(name.inXML)""#
    guard let (outcome, message) = fault else {
      cases += "/>\n"
      return
    }
    let text = details.map(\.inXML).joined(separator: "\n")
    cases += ">\n      <\(outcome) message=\"\(message.inXML)\">\(text)</\(outcome)>\n"
    cases += "    </testcase>\n"
  }
}

extension String {
  /// XML 1.0 has no spelling for control characters, nor for U+FFFE and U+FFFF.
  fileprivate var inXML: String {
    unicodeScalars.map { scalar in
      switch scalar {
      case "&": "&amp;"
      case "<": "&lt;"
      case ">": "&gt;"
      case "\"": "&quot;"
      case "\u{FFFE}", "\u{FFFF}": "\\u" + String(scalar.value, radix: 16)
      default: Wording.printable(scalar)
      }
    }.joined()
  }
}
