import WirejigCapture
import WirejigCore
import WirejigValidator

/// One page for a whole run. Records go out as they come, as data for the page's script.
package final class HTMLReport: Report {
  private static let (mostWords, mostNotes, mostAlike) = (20_000, 200, 2000)

  private let output: Output
  private let explainer: Explainer
  private var page: ValidationPage
  private var budget = RecordBudget()
  private var repeats: Repeats
  private var (byTime, byOrder) = (Timeline(), Timeline())
  private var ladders = Ladders()
  private var lacksTimes = false
  private var (count, rows, notesLeftOut) = (0, 0, 0)
  private var file = ""
  /// Texts that repeat stand in the page once, and rows hold their numbers.
  private var words: [[UInt8]: Int] = [:]

  /// - Parameter names: What the user named as input.
  package init(to output: Output, explainer: Explainer, names: [String]) {
    (self.output, self.explainer, page) = (output, explainer, ValidationPage(names: names))
    repeats = Repeats(explainer) { _ in Self.mostAlike }
  }

  package func begin(input name: String) {
    file = name
    ladders.begin(input: name)
  }

  package func receive(_ record: Record) {
    let standing = Standing(record)
    let time = record.place.clock == .calendar ? record.place.microseconds : nil
    count += 1
    page.counts[standing, default: 0] += 1
    byOrder.add(standing, at: Int64(count))
    ladders.add(record, standing) {
      record.layers.flatMap { masking($0, of: record).problems }.map(\.description)
    }
    if let time { byTime.add(standing, at: time) }
    // What a capture lost at its end may have no time.
    if time == nil && standing != .incomplete && !record.isRemark { lacksTimes = true }
    if record.hasProblems, !record.isUnbound {
      guard !record.layers.compactMap({ repeats.admit($0, of: record, in: file) }).isEmpty else {
        budget.repeatsLeftOut += 1
        return
      }
    }
    let share = budget.share(of: record, standing)
    guard share != .nothing else { return }
    let explained = share == .rowAndBytes ? explainer.explain(record) : nil
    if explained?.contains(where: \.isMasked) == true { page.masksSecrets = true }
    let layers = explained?.map(\.verdict) ?? record.layers.map { masking($0, of: record) }
    let problems = layers.flatMap(\.problems)
    let worstFirst =
      problems.filter { $0.severity == .error } + problems.filter { $0.severity != .error }
    let detail = explained.map(PacketDetail.init)
    let ends = [record.route?.source, record.route?.destination].compactMap { $0?.description }
    let sender = record.route?.sender?.name
    let row: JSONValue = [
      .integer(count), word(record.member.map { "\(file), \($0.abridged(to: 200))" } ?? file),
      word(record.place.unit.rawValue), .integer(record.place.number),
      time.map { .integer($0) } ?? .null, .integer(standing.rawValue),
      word(layers[layers.count - 1].type.title),
      word(record.channel?.description.abridged(to: 200) ?? ""),
      word(ends.joined(separator: " → ")), word(sender ?? ""),
      .array(worstFirst.map { word($0.description.abridged(to: 400)) }),
      .string(detail?.summary.printable ?? ""), detail?.json(word: word) ?? .null,
    ]
    let size = write(row, after: rows == 0 ? nil : ",\n")
    if detail != nil { budget.spend(size, on: standing) }
    rows += 1
  }

  package func note(_ text: String, at place: InputPlace) {
    guard page.notes.count < Self.mostNotes else {
      notesLeftOut += 1
      return
    }
    page.notes.append("\(file): \(place.phrase): \(text)")
  }

  package func end(_ input: InputResult) { page.add(input) }

  package func finish(_ run: RunResult) {
    if rows == 0 { start() }
    let isTimed = !lacksTimes && byTime.hasExtent && run.inputs == 1
    var timeline = (isTimed ? byTime : byOrder).json
    timeline["isTimed"] = .bool(isTimed)
    let table = words.sorted { $0.value < $1.value }.map {
      JSONValue.string(String(decoding: $0.key, as: UTF8.self))
    }
    write(.array(table), after: "],\n\"words\":")
    write(.object(timeline), after: ",\n\"timeline\":")
    output.write(verbatim: "}</script>\n".utf8)
    page.notes += repeats.thinned.map(\.description)
    if notesLeftOut > 0 {
      page.notes.append("\(Wording.count(notesLeftOut, "more note")) left out")
    }
    page.body(run, budget, isTimed: isTimed, ladders: ladders.section).write(to: output)
    Page.end.write(to: output)
  }

  private func masking(_ layer: Verdict, of record: Record) -> Verdict {
    layer.problems.isEmpty ? layer : explainer.masking(layer, of: record)
  }

  private func start() {
    Page.start(
      title: "\(page.title) · wirejig validate", style: "\(ValidationPage.style)\n\(Ladders.style)"
    ).write(
      to: output)
    output.write(verbatim: #"<script id="data" type="application/json">{"rows":["#.utf8)
  }

  /// With `<` escaped, no text can end the element or open a comment in it.
  /// - Parameter separator: Nil for the first thing in the page.
  @discardableResult
  private func write(_ value: JSONValue, after separator: String?) -> Int {
    if let separator { output.write(verbatim: separator.utf8) } else { start() }
    let parts = Array(value.description.utf8).split(
      separator: .ascii("<"), omittingEmptySubsequences: false)
    let escaped = Array(parts.joined(separator: #"\u003c"#.utf8))
    output.write(verbatim: escaped)
    return escaped.count
  }

  private func word(_ text: String) -> JSONValue {
    let text = text.printable
    let key = Array(text.utf8)
    if let number = words[key] { return .integer(number) }
    guard words.count < Self.mostWords, key.count <= 256 else { return .string(text) }
    words[key] = words.count
    return .integer(words.count - 1)
  }
}
