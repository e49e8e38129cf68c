import WirejigCompat
import WirejigCompiler
import WirejigCore

extension CompatibilityReport {
  package func writeText(to output: Output) {
    switch kind {
    case .pair: writePair(to: output)
    case .matrix(let name, let versions): writeMatrix(of: name, versions, to: output)
    case .gate(let reference): writeGate(reference, to: output)
    }
    let closing = (trafficSentence.map { [$0] } ?? []) + notes.map { "note: \($0)" }
    for line in closing.isEmpty ? [] : [""] + closing { output.line(line) }
  }

  private func writePair(to output: Output) {
    if comparisons.count > 1 {
      let older = Wording.list(comparisons.dropFirst().map(\.old.versionName), "and")
      output.line("\(comparisons[0].old.schema.name): \(verdict), with the changes to \(older)")
    }
    for comparison in comparisons {
      if comparisons.count > 1 { output.line() }
      write(comparison, to: output)
    }
  }

  private func write(_ comparison: Compatibility, to output: Output) {
    let exception =
      comparison.findings.contains(where: comparison.isAccepted) ? ", deliberate breaks aside" : ""
    output.line(
      "\(comparison.title): \(comparison.verdict)\(exception)\(comparison.requirement.qualifier)")
    output.table(
      Direction.allCases.map {
        [$0.rawValue, "\(comparison.verdict($0))", comparison.phrase(for: $0)]
      })
    write(comparison.findings, of: comparison, to: output)
  }

  private func write(_ findings: [Finding], of comparison: Compatibility, to output: Output) {
    for (finding, others) in comparison.grouped(findings) {
      write(finding, of: comparison, to: output)
      if !others.isEmpty { output.line("  also in: " + others.joined(separator: ", ")) }
    }
  }

  private func write(_ finding: Finding, of comparison: Compatibility, to output: Output) {
    output.line()
    output.line(finding.headline + comparison.remark(on: finding))
    output.line("  " + comparison.sentence(for: finding))
    for (label, text) in comparison.details(of: finding) { output.line("  \(label): \(text)") }
  }

  private func writeMatrix(of name: String, _ versions: [String], to output: Output) {
    guard let first = comparisons.first else {
      return output.line("\(name) has one version, so there is nothing to compare")
    }
    output.line("\(name): \(verdict)\(first.requirement.qualifier)")
    output.line()
    func cell(writer: Int, reader: Int) -> String {
      exchange(writer: writer, reader: reader).map { "\(comparisons[$0].verdict($1))" } ?? "-"
    }
    let rows = versions.indices.map { writer in
      ["\(versions[writer]) writes"] + versions.indices.map { cell(writer: writer, reader: $0) }
    }
    output.table([[""] + versions.map { "\($0) reads" }] + rows)
    if case .upgrade(let peer) = first.requirement {
      output.line()
      output.table(
        comparisons.map {
          ["\(peer) at \($0.new.label), the others at \($0.old.label)", "\($0.verdict)"]
        })
    }
    // A change shows in every pair that spans it, and is told with the nearest.
    var told: Set<String> = []
    let nearestFirst = comparisons.enumerated().sorted {
      ($0.1.new.version - $0.1.old.version, $0.0) < ($1.1.new.version - $1.1.old.version, $1.0)
    }
    for (_, comparison) in nearestFirst {
      let isNeighbour = comparison.new.version == comparison.old.version + 1
      let fresh = comparison.findings.filter { told.insert($0.headline).inserted || isNeighbour }
      guard !fresh.isEmpty else { continue }
      output.line()
      output.line("== \(comparison.title)")
      write(fresh, of: comparison, to: output)
    }
  }

  private func writeGate(_ reference: String, to output: Output) {
    for comparison in comparisons where !comparison.findings.isEmpty {
      write(comparison, to: output)
      output.line()
    }
    let deliberate = comparisons.map { $0.findings.filter($0.isAccepted).count }.reduce(0, +)
    let tally =
      Wording.count(comparisons.count, "comparison")
      + (deliberate > 0 ? ", \(Wording.count(deliberate, "deliberate break"))" : "")
    output.line("against \(reference): \(verdict) (\(tally))")
    let advice = comparisons.filter {
      $0.verdict == .breaking && $0.findings[0].change != .versionRemoved
    }.map { comparison in
      comparison.isSameVersion
        ? #"@breaks("the reason")"# : #"@breaks(\#(comparison.new.versionName): "the reason")"#
    }
    guard !advice.isEmpty else { return }
    output.line(
      "If a break is deliberate, put \(Wording.list(Set(advice).sorted())) on its field, case or type, or on the protocol."
    )
  }
}

extension Compatibility.Requirement {
  var qualifier: String {
    switch self {
    case .full: ""
    case .direction(let direction): " (\(direction.rawValue) only)"
    case .upgrade(let peer): " (if only \(peer) is upgraded)"
    }
  }
}
