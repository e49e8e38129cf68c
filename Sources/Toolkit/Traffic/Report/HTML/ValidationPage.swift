import WirejigCore
import WirejigValidator

/// The part of `validate`'s page that needs no script: the summary, and the frame for the rest.
struct ValidationPage {
  let title: String
  var counts: [Standing: Int] = [:]
  var notes: [String] = []
  var masksSecrets = false
  private var inputs: [Markup] = []

  init(names: [String]) {
    let name = names.first.map { $0 == "-" ? "standard input" : $0 } ?? ""
    let last = name.split(separator: "/").last.map(String.init) ?? name
    title = names.count > 1 ? "\(last) and \(names.count - 1) more" : last
  }

  mutating func add(_ input: InputResult) {
    let failure = input.failure.map { text -> Markup in
      "<span class=\"pill error\">unreadable</span> \(text)"
    }
    inputs.append(
      """
      <tr><td><code>\(input.name)</code><br>\
      <span class="faint">\(failure ?? "\(input.capture?.description ?? "")")</span></td>\
      \(Self.cell(input.tally.checked))\(Self.cell(input.tally.invalid, "error"))</tr>

      """)
  }

  func body(_ run: RunResult, _ budget: RecordBudget, isTimed: Bool, ladders: Markup?) -> Markup {
    let tally = run.tally
    let hasPassed = tally.checked > 0 && run.gaps.isEmpty
    let tone = tally.invalid + run.unreadableInputs > 0 ? "error" : hasPassed ? "fine" : "warning"
    let gaps = run.gaps.map { gap -> Markup in
      "<p class=\"notice warning\"><b>Unchecked:</b> \(gap)</p>"
    }
    let failures =
      run.unreadableInputs > 0 ? "; \(Wording.count(run.unreadableInputs, "file")) unreadable" : ""
    let masking = "What is secret, or may be, is masked; --show-secrets shows it"
    return """
      \(Page.header(command: "validate", title: title, verdict: run.conclusion + failures, tone: tone))
      \(gaps)
      <section class="tiles" aria-label="Summary">\(Standing.allCases.map(tile))</section>
      <noscript><p>The timeline and the table of packets need JavaScript.</p></noscript>
      <section id="traffic" hidden>
      <h2>Timeline<small>\(isTimed ? "by time, in UTC" : "in the order of the input")</small></h2>
      <div class="card timeline"><div id="marks"></div><div id="bars"></div><div id="axis"></div></div>
      </section>
      \(packets(budget))
      \(ladders)\(Self.requests(tally.requestRows))
      <div class="columns">
      <section id="messages"><h2>Messages</h2><div class="card"><table>
      <thead><tr><th>Message</th><th class="number">Valid</th><th class="number">Invalid</th>\
      <th class="number">With warnings</th></tr></thead>
      <tbody>\(tally.rows.map(Self.row))</tbody></table></div></section>
      <section id="inputs"><h2>Inputs</h2><div class="card scrolls"><table>
      <thead><tr><th>File</th><th class="number">Checked</th><th class="number">Invalid</th></tr></thead>
      <tbody>\(inputs)</tbody></table></div></section>
      </div>
      \(Page.notes(run.notes + notes + (masksSecrets ? [masking] : [])))
      \((run.coverage ?? []).map(Self.section))
      <script>
      \(Self.script)
      </script>
      """
  }

  private func tile(_ standing: Standing) -> Markup {
    let count = counts[standing] ?? 0
    let (label, tone) =
      switch standing {
      case .valid: ("valid", "fine")
      case .warned: ("with warnings", "warning")
      case .invalid: ("invalid", "error")
      case .incomplete: ("incomplete", "warning")
      case .skipped: ("skipped", "neutral")
      }
    return """
      <button class="card tile \(count > 0 ? tone : "neutral")" data-standing="\(standing.rawValue)" \
      aria-pressed="false"><b>\(count: count)</b> \(label)</button>

      """
  }

  private func packets(_ budget: RecordBudget) -> Markup {
    var omissions: [String] = []
    if budget.cleanLeftOut > 0 {
      omissions.append(
        "\(budget.cleanLeftOut.grouped) packets without faults were left out. The table has "
          + "the first of them, and a sample of the rest."
      )
    }
    if budget.repeatsLeftOut > 0 {
      omissions.append(
        "\(budget.repeatsLeftOut.grouped) packets that repeat a fault were left out; the notes count them."
      )
    }
    if budget.rowsWithoutBytes > 0 {
      omissions.append(
        "The bytes and fields of \(budget.rowsWithoutBytes.grouped) rows were left out.")
    }
    if !omissions.isEmpty {
      omissions.append("The counts are complete, and --format jsonl has everything.")
    }
    let notice: Markup =
      "<p id=\"omissions\" class=\"notice warning\">\(omissions.joined(separator: " "))</p>"
    return """
      <section id="packets" hidden>
      <h2>Packets<small id="matches" role="status"></small></h2>
      \(omissions.isEmpty ? nil : notice)
      <div class="split">
      <div class="card list">
      <div class="controls">
      <input id="search" type="search" placeholder="Topic, field, value or fault" aria-label="Filter">
      <select id="standing" aria-label="Status"><option value="">Any status</option>\
      <option value="123">Any fault</option><option value="2">Invalid</option>\
      <option value="1">With warnings</option><option value="3">Incomplete</option>\
      <option value="4">Skipped</option><option value="0">Valid</option></select>
      <select id="type" aria-label="Message"><option value="">Any message</option></select>
      <select id="file" aria-label="File"><option value="">Any file</option></select>
      </div>
      <div id="scroller"><table id="table">
      <thead><tr><th class="number" id="unit"></th><th id="clock">Time</th><th id="sender">From</th>\
      <th id="channel">Channel</th><th>Message</th><th>Status</th></tr></thead>
      <tbody id="rows"></tbody></table></div>
      <div id="pager" class="controls"><button id="earlier">Earlier</button><span id="range"></span>\
      <button id="later">Later</button></div>
      </div>
      <div id="detail" class="card"></div>
      </div>
      </section>
      """
  }

  private static func requests(_ rows: [[String]]) -> Markup? {
    guard !rows.isEmpty else { return nil }
    let heads = Tally.requestHeads.dropFirst().map { head -> Markup in
      "<th class=\"number\">\(head)</th>"
    }
    let lines = rows.map { row -> Markup in
      let cells = row.dropFirst().map { cell -> Markup in "<td class=\"number\">\(cell)</td>" }
      return "<tr><td>\(row[0])</td>\(cells)</tr>\n"
    }
    return """
      <section id="requests"><h2>Requests</h2><div class="card"><table>
      <thead><tr><th>Request</th>\(heads)</tr></thead><tbody>\(lines)</tbody></table></div></section>
      """
  }

  private static func row(_ row: Tally.Row) -> Markup {
    """
    <tr><td>\(row.type.title)</td>\(cell(row.valid))\(cell(row.invalid, "error"))\
    \(cell(row.warned, "warning"))</tr>

    """
  }

  private static func cell(_ count: Int, _ tone: String = "") -> Markup {
    "<td class=\"number count \(count > 0 ? tone : "neutral")\">\(count: count)</td>"
  }

  private static func section(_ coverage: Coverage) -> Markup {
    let meters = Coverage.Kind.allCases.map { kind -> Markup in
      let (exercised, total) = coverage.count(kind)
      guard total > 0 else { return "" }
      return """
        <div><b>\(exercised)</b> of \(Wording.count(total, kind.rawValue))\
        <div class="meter"><div style="width: \(100 * exercised / total)%"></div></div></div>
        """
    }
    let gaps = coverage.gaps.map { kind, owner, names -> Markup in
      let chips = names.map { name -> Markup in "<code>\(name)</code> " }
      return
        "<tr><td class=\"faint\">\(kind.rawValue)s</td><td>\(owner)</td><td>\(chips)</td></tr>\n"
    }
    let table: Markup = """
      <table><thead><tr><th colspan="3">Never exercised, with all that lies inside</th></tr></thead>
      <tbody>\(gaps)</tbody></table>
      """
    return """
      <section class="coverage"><h2>Coverage of \(coverage.title)</h2><div class="card">
      <div class="meters">\(meters)</div>\(gaps.isEmpty ? nil : table)</div></section>

      """
  }
}
