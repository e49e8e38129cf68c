import WirejigCompat
import WirejigCompiler
import WirejigCore

/// The formats that build servers read.
extension CompatibilityReport {
  /// A suite for each comparison. Each finding is a case, and so is a direction without any.
  package func writeJUnit(to output: Output) {
    var document = JUnitDocument()
    for comparison in comparisons {
      for direction in Direction.allCases
      where !comparison.findings.contains(where: { $0.direction == direction }) {
        document.addCase(direction.rawValue, of: comparison.title, nil)
      }
      for finding in comparison.findings {
        let outcome: JUnitDocument.Outcome =
          !comparison.counts(finding) ? .skipped : finding.kind == .review ? .error : .failure
        document.addCase(
          finding.headline, of: comparison.title, (outcome, comparison.sentence(for: finding)),
          details: comparison.details(of: finding).map { "\($0): \($1)" })
      }
      document.endSuite(comparison.title, notes: notes)
    }
    document.write(to: output)
  }

  /// Workflow commands, which GitHub shows beside the lines of a pull request.
  /// - Parameter pathOf: Gives a file's path from the repository's root.
  package func writeAnnotations(to output: Output, path pathOf: (String) -> String) {
    for comparison in comparisons {
      for finding in comparison.findings {
        let level =
          !comparison.counts(finding) ? "notice" : finding.kind == .review ? "warning" : "error"
        let (place, title) = (finding.place, "\(comparison.title): \(finding.headline)")
        let path = pathOf(place.file.path)
        let details = comparison.details(of: finding).filter { $0.label != "at" }.map {
          "\($0): \($1)"
        }
        let text = ([comparison.sentence(for: finding)] + details).map { $0.escaping("%") }.joined(
          separator: "%0A")
        output.line(
          "::\(level) file=\(path.escaping("%:,")),line=\(place.line),col=\(place.column),title=\(title.escaping("%:,"))::\(text)"
        )
      }
    }
    output.line("wirejig compat: \(verdict)")
  }
}

extension String {
  fileprivate func escaping(_ characters: String) -> String {
    printable.unicodeScalars.map { scalar in
      characters.unicodeScalars.contains(scalar)
        ? "%" + String(scalar.value, radix: 16, uppercase: true) : String(scalar)
    }.joined()
  }
}
