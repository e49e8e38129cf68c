import WirejigCapture
import WirejigCore
import WirejigInterpreter
import WirejigValidator

/// Ranks the types that a message of no known type may have, and shows it as the best of them.
/// Other records go to the report that `decode` would use anyway.
package final class GuessingReport: Report {
  private enum Form {
    case text(ExplainingReport)
    case json(JSONLinesReport)
  }

  private static let rowsShown = 10

  package let detail = Interpreter.Detail.value
  /// How many messages fit something, and how many nothing.
  package private(set) var (fitting, unfitting) = (0, 0)
  private let guesser: Guesser
  private let output: Output
  private let form: Form
  private var file = ""

  package init(_ guesser: Guesser, to output: Output, explainer: Explainer) {
    (self.guesser, self.output) = (guesser, output)
    form = .text(ExplainingReport(to: output, explainer: explainer))
  }

  package init(_ guesser: Guesser, asJSONTo output: Output, remarks: Output) {
    (self.guesser, self.output) = (guesser, output)
    form = .json(JSONLinesReport(to: output, remarks: remarks))
  }

  private var report: any Report {
    switch form {
    case .text(let report): report
    case .json(let report): report
    }
  }

  package func begin(input name: String) {
    file = name
    report.begin(input: name)
  }

  package func receive(_ record: Record) {
    // In a capture, what has no binding is other people's traffic.
    guard record.isUnbound, record.route == nil else { return report.receive(record) }
    let ranking = guesser.rank(record.verdict.bytes)
    let best = ranking.fits.first
    if best == nil { unfitting += 1 } else { fitting += 1 }
    switch form {
    case .text(let report):
      report.introduce(record)
      list(ranking)
      guard let best else { return }
      output.line()
      guesser.check(record, as: best) { report.explain($0, rivals: ranking.all) }
    case .json:
      var object = record.json(file: file)
      if let best { guesser.check(record, as: best) { object = $0.json(file: file) } }
      object["candidates"] = .array(ranking.fits.map(\.json))
      object["nearMisses"] = .array(ranking.nearMisses.map(\.json))
      output.line(JSONValue.object(object).description)
    }
  }

  package func note(_ text: String, at place: Place) { report.note(text, at: place) }

  package func end(_ input: InputResult) { if fitting + unfitting == 0 { report.end(input) } }

  package func finish(_ run: RunResult) {
    if case .json = form, fitting + unfitting > 0 { return }
    report.finish(run)
  }

  private func list(_ ranking: Ranking) {
    let fits = ranking.fits
    if fits.isEmpty {
      output.line([("The bytes fit no message.", .error)])
    } else {
      let order = fits.count > 1 ? ", best first" : ""
      output.line([("The bytes fit \(Wording.count(fits.count, "message"))\(order):", .strong)])
      let head = ["Evidence", "Message", "Versions", "Case", "Found"].map {
        ($0, Tone?.some(.faint))
      }
      let rows = fits.prefix(Self.rowsShown).map { guess -> [Output.Phrase] in
        [
          (String(guess.score), guess.score > 0 ? .fine : .warning), (guess.type.name, .name),
          (guess.versions.joined(separator: " "), nil), (guess.caseName ?? "-", nil),
          (guess.clues, nil),
        ]
      }
      output.table([head] + rows, rightAligned: [0])
      if fits.count > rows.count {
        output.line([("  and \(fits.count - rows.count) more; --format json lists all", .faint)])
      }
    }
    // A fault's text and path may quote a secret, so `--as` is left to tell them.
    for miss in ranking.nearMisses {
      guard let fault = miss.fault else { continue }
      let name = miss.type.name + (miss.type.version.map { "@\($0)" } ?? "")
      let text = "\(name) would fit\(fits.isEmpty ? "" : " better"), but for offset \(fault.offset)"
      output.line([("  \(text) [\(fault.code)]; see it with --as", .warning)])
    }
  }
}

extension Guess {
  /// `1 checksum, 2 constants`.
  fileprivate var clues: String {
    Evidence.Clue.allCases.compactMap { clue in
      evidence.counts[clue].map {
        Wording.count($0, clue == .value ? "fitting value" : clue.rawValue)
      }
    }.joined(separator: ", ")
  }

  fileprivate var json: JSONValue {
    var object: JSONObject = [
      "message": .string(type.name), "versions": .array(versions.map(JSONValue.string)),
      "evidence": .integer(score),
    ]
    object["value"] = value
    object["problem"] = fault.map { Problem($0, .error).json }
    return .object(object)
  }
}
