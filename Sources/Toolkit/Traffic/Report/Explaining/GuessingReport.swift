import WirejigCapture
import WirejigCore
import WirejigEngine
import WirejigValidator

/// Ranks the types that a message of no known type may have, and shows it as the best of them.
/// Other records go to the report that `decode` would use anyway.
package final class GuessingReport: Report {
  private enum Form {
    case text(ExplainingReport)
    case json(JSONLinesReport)
  }

  private static let rowsShown = 10

  /// How many messages fit something well, are faulty or fit nothing, and fit only by chance.
  package private(set) var (fitting, unfitting, undecided) = (0, 0, 0)
  private let guesser: Guesser
  private let output: Output
  private let form: Form

  package init(_ guesser: Guesser, to output: Output, explainer: Explainer) {
    (self.guesser, self.output) = (guesser, output)
    form = .text(ExplainingReport(to: output, explainer: explainer))
  }

  package init(_ guesser: Guesser, asJSONTo output: Output, remarks: Output, explainer: Explainer) {
    (self.guesser, self.output) = (guesser, output)
    form = .json(JSONLinesReport(to: output, remarks: remarks, explainer: explainer))
  }

  private var report: any Report {
    switch form {
    case .text(let report): report
    case .json(let report): report
    }
  }

  private var hasGuessed: Bool { fitting + unfitting + undecided > 0 }

  package func begin(input name: String) { report.begin(input: name) }

  package func receive(_ record: Record) {
    // In a capture, what has no binding is other people's traffic.
    guard record.isUnbound, record.route == nil else { return report.receive(record) }
    let ranking = guesser.rank(record.verdict.bytes)
    if case .text(let report) = form {
      report.introduce(record)
      list(ranking)
    }
    guard let best = ranking.best else {
      if ranking.fits.isEmpty { unfitting += 1 } else { undecided += 1 }
      if case .json(let report) = form { write(record, ranking, to: report) }
      return
    }
    guesser.check(record, as: best) { checked in
      if checked.isInvalid { unfitting += 1 } else { fitting += 1 }
      switch form {
      case .text(let report):
        output.line()
        report.explain(checked, rivals: ranking.all)
      case .json(let report): write(checked, ranking, to: report)
      }
    }
  }

  package func note(_ text: String, at place: InputPlace) { report.note(text, at: place) }

  package func end(_ input: InputResult) { if !hasGuessed { report.end(input) } }

  package func finish(_ run: RunResult) {
    if case .json = form, hasGuessed { return }
    report.finish(run)
  }

  /// Another reading of masked bytes would give them away, so it is masked whole.
  private func write(_ record: Record, _ ranking: Ranking, to report: JSONLinesReport) {
    report.writer.write(record, file: report.file, rivals: ranking.all) { isMasked in
      for (key, guesses) in [("candidates", ranking.fits), ("nearMisses", ranking.nearMisses)] {
        output.write(#","\#(key)":["#)
        for (index, guess) in guesses.enumerated() {
          output.write((index == 0 ? "{" : ",{") + guess.json(isMasked: isMasked).membersText)
          if guess.fault == nil, !isMasked {
            output.write(#","value":"#)
            guess.printValue(output.write)
          }
          output.write("}")
        }
        output.write("]")
      }
    }
    output.line()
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
      let advice = miss.type === ranking.best?.type ? "" : "; see it with --as"
      output.line([("  \(text) [\(fault.code)]\(advice)", .warning)])
    }
    if !fits.isEmpty, ranking.best == nil {
      output.line([("No type stands out; name it with --as.", .warning)])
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

  fileprivate func json(isMasked: Bool) -> JSONObject {
    var object: JSONObject = [
      "message": .string(type.name), "versions": .array(versions.map(JSONValue.string)),
      "evidence": .integer(score),
    ]
    var problem = fault.map { Problem($0, .error) }
    if isMasked {
      problem?.path = ""
      problem?.text = Explanation.mask
      if problem == nil { object.add("value", Explanation.mask) }
    }
    object["problem"] = problem?.json
    return object
  }
}
