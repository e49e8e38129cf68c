import WirejigConformance
import WirejigCore
import WirejigProcesses
import WirejigReport
import WirejigValidator

/// What `conform` and `fuzz --against` have found.
struct ConformanceReport {
  private let examiner: Examiner
  private let catalog: Catalog
  private let output: Output
  private let replayCommand: (Discrepancy) -> String

  init(
    _ examiner: Examiner, _ catalog: Catalog, to output: Output,
    replayCommand: @escaping (Discrepancy) -> String
  ) {
    (self.examiner, self.catalog, self.output, self.replayCommand) = (
      examiner, catalog, output, replayCommand
    )
  }

  var unasked: [String] {
    examiner.subjects.filter { $0.valid + $0.invalid == 0 }.map(\.label)
  }

  func writeText(of finding: Discrepancy) {
    let subject = finding.subject
    output.line([(finding.kind.rawValue, .error), (": \(subject.label): \(finding.text)", nil)])
    output.line("  message: \(subject.show(finding.bytes))")
    if !finding.bytes.isEmpty,
      let type = try? catalog.choose(subject.label, parameters: subject.arguments)
    {
      var options = ValidationOptions(type: type)
      options.capture.input = .raw
      // These bytes are made up, so they hold no secret.
      let table = ExplainingReport(
        to: output, explainer: Explainer(catalog, showsSecrets: true), showsOnlyFields: true)
      _ = try? Validator(catalog, options: options, into: table).validate(bytes: finding.bytes)
    }
    for line in finding.errors.split(whereSeparator: \.isNewline).prefix(12) {
      output.line([("  | \(line.prefix(200))", .faint)])
    }
    output.line("  replay: \(replayCommand(finding))")
    output.line()
  }

  /// - Parameter remark: What to add to the count of answers.
  func writeSummary(_ remark: String) {
    let rows = examiner.subjects.map {
      [$0.label, String($0.valid), String($0.invalid), String($0.brokenRules.count)]
    }
    output.table(
      [["Message", "Valid", "Invalid", "Kinds of fault"]] + rows, indent: "",
      rightAligned: [1, 2, 3])
    output.line()
    for gap in gaps { output.line("note: \(gap)") }
    let verdict =
      examiner.findings.isEmpty
      ? "nothing found" : Wording.count(examiner.findings.count, "finding")
    output.line([
      (
        "\(Wording.count(examiner.answers, "answer"))\(remark), \(verdict)",
        examiner.findings.isEmpty ? .fine : .error
      )
    ])
  }

  private var gaps: [String] {
    let unreached = examiner.subjects.filter(\.hasOpened).compactMap { subject -> String? in
      let missing = Coverage(of: subject.interpreter.reference, exercised: subject.trace).items
        .filter { $0.kind == .case && !$0.isExercised && $0.wasInReach }
      return missing.isEmpty
        ? nil
        : "no sample of \(subject.label) had \(Wording.list(missing.prefix(8).map { "\($0.owner).\($0.name)" } + (missing.count > 8 ? ["others"] : [])))"
    }
    return unreached
      + (unasked.isEmpty ? [] : ["there was no time for \(Wording.list(unasked, "and"))"])
      + (Signals.wasInterrupted ? ["it was interrupted"] : [])
      + (examiner.findings.contains { $0.kind == .crash }
        ? ["each crash slows the search, so mend those and run it again"] : [])
      + (examiner.isFull ? ["the search stops at \(Examiner.mostFindings) findings"] : [])
  }

  func writeJSON() {
    let findings = examiner.findings.map { finding -> JSONValue in
      let (reference, decoding) = (
        finding.subject.interpreter.reference, finding.subject.interpreter.decode(finding.bytes)
      )
      var object: JSONObject = [
        "kind": .string(finding.kind.rawValue), "message": .string(reference.type.qualifiedName),
        "version": .string(reference.versionName),
        "hex": .string(Hex.string(finding.bytes)), "text": .string(finding.text),
        "replay": .string(replayCommand(finding)),
      ]
      object["value"] = decoding.value
      object["error"] = decoding.errors.first.map { Problem($0, .error).json }
      object.add("standardError", finding.errors.isEmpty ? nil : finding.errors)
      return .object(object)
    }
    let messages = examiner.subjects.map { subject -> JSONValue in
      let reference = subject.interpreter.reference
      return [
        "message": .string(reference.type.qualifiedName), "version": .string(reference.versionName),
        "valid": .integer(subject.valid),
        "invalid": .integer(subject.invalid), "rulesBroken": .integer(subject.brokenRules.count),
      ]
    }
    let whole: JSONValue = [
      "findings": .array(findings), "answers": .integer(examiner.answers),
      "messages": .array(messages), "notes": .array(gaps.map(JSONValue.string)),
    ]
    output.line(whole.description)
  }

  func writeJUnit() {
    var document = JUnitDocument()
    for subject in examiner.subjects {
      let own = examiner.findings.filter { $0.subject === subject }
      for (index, finding) in own.enumerated() {
        let details = [
          "message: \(subject.show(finding.bytes))", "replay: \(replayCommand(finding))",
        ]
        document.addCase(
          "\(finding.kind.rawValue) \(index + 1)", of: subject.label, (.failure, finding.text),
          details: details)
      }
      if own.isEmpty {
        document.addCase(
          "conforms", of: subject.label,
          subject.valid + subject.invalid == 0 ? (.error, "there was no time for it") : nil)
      }
    }
    document.endSuite("conform", notes: gaps)
    document.write(to: output)
  }
}
