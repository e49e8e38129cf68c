/// Collects suites and cases. The counts come first in the XML, so all text waits until the end.
package struct JUnitDocument {
  package enum Outcome: String {
    case failure, error, skipped
  }

  private struct Counts {
    var (tests, failures, errors, skipped) = (0, 0, 0, 0)

    /// Jenkins' schema has `skipped` on a suite, but not on the root.
    var attributes: String {
      #"tests="\#(tests)" failures="\#(failures)" errors="\#(errors)""#
    }

    mutating func add(_ outcome: Outcome?) {
      tests += 1
      switch outcome {
      case .failure: failures += 1
      case .error: errors += 1
      case .skipped: skipped += 1
      case nil: break
      }
    }
  }

  private var suites = ""
  private var cases = ""
  private var (suite, total) = (Counts(), Counts())

  package init() {}

  package mutating func addCase(
    _ name: String, of group: String, _ fault: (outcome: Outcome, message: String)?,
    details: [String] = []
  ) {
    suite.add(fault?.outcome)
    total.add(fault?.outcome)
    cases += #"    <testcase classname="\#(group.inMarkup)" name="\#(name.inMarkup)""#
    guard let (outcome, message) = fault else {
      cases += "/>\n"
      return
    }
    let text = details.map(\.inMarkup).joined(separator: "\n")
    cases += ">\n      <\(outcome) message=\"\(message.inMarkup)\">\(text)</\(outcome)>\n"
    cases += "    </testcase>\n"
  }

  /// Makes a suite of the cases that were added since the last one.
  package mutating func endSuite(_ name: String, notes: [String]) {
    let text = notes.map(\.inMarkup).joined(separator: "\n")
    suites += "  <testsuite name=\"\(name.inMarkup)\" \(suite.attributes)"
    suites += " skipped=\"\(suite.skipped)\">\n\(cases)"
    suites += "    <system-out>\(text)</system-out>\n  </testsuite>\n"
    (cases, suite) = ("", Counts())
  }

  package func write(to output: Output) {
    output.line(#"<?xml version="1.0" encoding="UTF-8"?>"#)
    output.line(#"<testsuites name="wirejig" \#(total.attributes)>"#)
    output.write(verbatim: suites.utf8)
    output.line("</testsuites>")
  }
}
