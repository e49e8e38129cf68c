import WirejigCompat
import WirejigCompiler
import WirejigCore

/// One page with no script: who reads whom, then each comparison with its findings.
extension CompatibilityReport {
  package func writeHTML(to output: Output) {
    let title =
      switch kind {
      case .pair: comparisons[0].title
      case .matrix(let name, _): "\(name), all versions"
      case .gate(let reference): "Specs against \(reference)"
      }
    let qualifier = comparisons.first?.requirement.qualifier ?? ""
    let body: Markup = """
      \(Page.start(title: "\(title) · wirejig compat", style: Self.style))
      \(Page.header(command: "compat", title: title, verdict: "\(verdict)" + qualifier, tone: verdict.tone))
      \(matrix)
      \(Page.notes((trafficSentence.map { [$0] } ?? []) + notes))
      \(comparisons.indices.map(section))
      \(Page.end)
      """
    body.write(to: output)
  }

  private var matrix: Markup? {
    guard case .matrix(let name, let versions) = kind else { return nil }
    guard versions.count > 1 else {
      return Page.notes(["\(name) has one version, so there is nothing to compare"])
    }
    func cell(writer: Int, reader: Int) -> Markup {
      guard let (index, direction) = exchange(writer: writer, reader: reader) else {
        return "<td class=\"faint\">same</td>"
      }
      let verdict = comparisons[index].verdict(direction)
      let findings = comparisons[index].groups(direction)
      let count = findings.isEmpty ? "proved" : Wording.count(findings.count, "finding")
      return """
        <td><a class="\(verdict.tone)" href="#\(direction.rawValue)-\(index)">\
        <b>\(String(describing: verdict))</b>\(count)</a></td>
        """
    }
    let heads = versions.map { version -> Markup in "<th scope=\"col\"><b>\(version)</b> reads</th>"
    }
    let rows = versions.indices.map { writer -> Markup in
      let cells = versions.indices.map { cell(writer: writer, reader: $0) }
      return "<tr><th scope=\"row\"><b>\(versions[writer])</b> writes</th>\(cells)</tr>\n"
    }
    return """
      <section><h2>Who reads whom<small>backward above the diagonal, forward below it</small></h2>
      <div class="card matrix"><table><tr><td></td>\(heads)</tr>
      \(rows)</table></div></section>
      """
  }

  private func section(_ index: Int) -> Markup {
    let comparison = comparisons[index]
    let directions = Direction.allCases.map { direction -> Markup in
      let groups = comparison.groups(direction)
      let verdict = comparison.verdict(direction)
      let findings = groups.map {
        comparison.markup(for: $0, alsoIn: $1, isOpen: comparisons.count < 3)
      }
      return """
        <div class="card direction" id="\(direction.rawValue)-\(index)">
        <h3>\(comparison.phrase(for: direction))<small>\(direction.rawValue)</small>\(verdict.pill)</h3>
        \(findings)</div>

        """
    }
    var heading: Markup = "\(comparison.title) \(comparison.verdict.pill)"
    if case .pair = kind, comparisons.count == 1 { heading = "Both directions" }
    return """
      <section><h2>\(heading)</h2>
      <div class="directions">\(directions)</div></section>

      """
  }

  private static let style: Markup = """
    h2 .pill { margin-left: 6px; }
    .matrix { padding: 8px; overflow-x: auto; }
    .matrix table { border-collapse: separate; border-spacing: 5px; }
    .matrix th, .matrix td { padding: 0; text-align: center; vertical-align: middle; white-space: nowrap; }
    .matrix th { padding: 2px 8px; font-size: 13px; font-weight: 400; }
    .matrix th b { color: var(--text); }
    .matrix th[scope=row] { width: 1%; text-align: right; }
    .matrix a {
      display: block; padding: 8px 12px; border-radius: 6px;
      color: var(--tone); background: var(--wash); font-size: 12px; text-decoration: none;
    }
    .matrix a:hover { box-shadow: inset 0 0 0 1px var(--tone); }
    .matrix a b { display: block; font-size: 14px; }
    .directions { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(480px, 100%), 1fr)); gap: 14px; align-items: start; }
    .direction { scroll-margin-top: 48px; }
    .direction:target { border-color: var(--accent); box-shadow: 0 0 0 1px var(--accent); }
    .direction h3 { display: flex; gap: 8px; align-items: baseline; padding: 10px 14px; }
    .direction h3 small { flex: 1; color: var(--faint); font-size: 12px; font-weight: 400; }
    details { padding: 8px 14px; border-top: 1px solid var(--line); overflow-wrap: anywhere; }
    summary { cursor: pointer; }
    summary code { margin: 0 4px; font-weight: 600; }
    summary small { color: var(--faint); }
    details p { margin: 8px 0; }
    dl { display: grid; grid-template-columns: max-content minmax(0, 1fr); gap: 3px 14px; margin: 0 0 4px; font-size: 13px; }
    dt { color: var(--faint); }
    dd { margin: 0; }
    """
}

extension Compatibility {
  fileprivate func groups(_ direction: Direction) -> [(finding: Finding, others: [String])] {
    grouped(findings.filter { $0.direction == direction })
  }

  fileprivate func markup(for finding: Finding, alsoIn others: [String], isOpen: Bool) -> Markup {
    var rows: [Markup] = []
    if let witness = finding.witness, finding.kind != .review {
      let (writer, reader) = sides(of: finding)
      let values = [
        ("\(writer.label) means", witness.written), ("\(reader.label) reads", witness.read),
      ]
      let texts =
        [("bytes", witness.shown)]
        + values.compactMap { label, value in
          value.map { (label, $0.description.abridged(to: 240)) }
        }
      rows = texts.map { "<dt>\($0)</dt><dd><code>\($1)</code></dd>" }
    }
    var details = details(of: finding).filter { $0.label != "value" }
    if !others.isEmpty { details.append(("also in", others.joined(separator: ", "))) }
    rows += details.map { "<dt>\($0)</dt><dd>\($1)</dd>" }
    let tone = !counts(finding) ? "neutral" : finding.kind == .review ? "warning" : "error"
    return """
      <details\(isOpen ? " open" : "")><summary><span class="pill \(tone)">\(finding.kind.rawValue)</span> \
      <code>\(finding.subject)</code> <small>\(finding.change.rawValue + remark(on: finding))</small></summary>
      <p>\(sentence(for: finding))</p><dl>\(rows)</dl></details>

      """
  }
}

extension Compatibility.Verdict {
  fileprivate var tone: String {
    switch self {
    case .compatible: "fine"
    case .undecided: "warning"
    case .breaking: "error"
    }
  }

  fileprivate var pill: Markup { "<span class=\"pill \(tone)\">\(String(describing: self))</span>" }
}
