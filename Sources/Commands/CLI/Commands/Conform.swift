import WirejigConformance
import WirejigCore
import WirejigProcesses
import WirejigReport
import WirejigValidator

enum Conform: Command {
  private static let seconds = Flag(name: "--seconds", value: "N", help: "How long to ask (10)")
  private static let runs = Flag(
    name: "--runs", value: "N", help: "Ask N questions instead, however long that takes")
  private static let seed = Flag(
    name: "--seed", value: "S", help: "The same seed gives the same questions (0)")
  private static let timeout = Flag(
    name: "--timeout", value: "N",
    help: "After how many milliseconds with no answer it hangs (1000)")
  private static let replay = Flag(
    name: "--replay", value: "HEX", help: "Only ask about these bytes; - for none", repeats: true)

  static let usage = Usage(
    name: "conform", operands: "SPEC... -- COMMAND...",
    summary: "Hold any implementation to a spec",
    details: """
      COMMAND reads a question on each line, such as 'Lamp.Frame v1 a504', and answers each at once
      with 'ok [HEX [VALUE]]' or 'error [CODE]'. It is asked about valid messages, other spellings,
      near misses and mutations of every message in every version, or of the one that --as names.
      Exits with 1 if it departs from the spec, crashes or hangs.
      """,
    flags: [
      .type, seconds, runs, seed, timeout, replay, .format(["text", "json", "junit"]), .from,
      .parameter,
    ],
    examples: [
      "wirejig conform lamp.wire -- ./adapter",
      "wirejig conform Wearable --as Wearable.Command@v2 -- python3 adapter.py",
    ])

  static func run(_ invocation: Invocation, _ console: Console) throws -> ExitStatus {
    let command = Array(invocation.operands.suffix(invocation.trailingCount))
    let specs = Array(invocation.operands.dropLast(command.count))
    guard !specs.isEmpty else { throw invocation.misuse("name a spec") }
    guard !command.isEmpty else { throw invocation.misuse("give the program's command after --") }
    let (catalog, subjects) = try invocation.subjects(
      in: specs, seed: try invocation.seed(seed), console)
    let patience = try invocation.number(timeout) ?? 1000
    let examiner = Examiner(subjects, adapter: Adapter(command, timeout: Double(patience) / 1000))
    let report = ConformanceReport(examiner, catalog, to: console.output) { finding in
      let flags =
        finding.replayFlags + (invocation.has(timeout) ? ["--timeout", String(patience)] : [])
      return (["wirejig", "conform"] + specs + flags + ["--"] + command).map(\.quotedForShell)
        .joined(separator: " ")
    }
    let progress = examiner.report(to: invocation.format == "text" ? report : nil, console)
    if invocation.has(replay) {
      try examiner.replay(invocation.messages(replay))
    } else {
      let count = try invocation.number(runs)
      try examiner.run(
        seconds: count == nil ? Double(try invocation.number(seconds) ?? 10) : .infinity,
        questions: count ?? .max)
    }
    progress.hide()
    switch invocation.format {
    case "json": report.writeJSON()
    case "junit": report.writeJUnit()
    default: report.writeSummary("")
    }
    return !examiner.findings.isEmpty ? .findings : report.unasked.isEmpty ? .fine : .undecided
  }
}

extension Discrepancy {
  var replayFlags: [String] {
    ["--as", subject.label] + subject.arguments.flatMap { ["--param", $0] } + [
      "--replay", bytes.isEmpty ? "-" : Hex.string(bytes),
    ]
  }
}

extension Examiner {
  /// Shows progress on a terminal, and each finding as it comes.
  func report(to report: ConformanceReport?, _ console: Console) -> ProgressLine {
    let progress = ProgressLine()
    Signals.deferInterruption()
    console.output.willWrite = progress.hide
    onProgress = { [unowned self] in
      progress.show(
        "\(Wording.count(answers, "answer")), \(Wording.count(findings.count, "finding"))")
    }
    onFinding = {
      report?.writeText(of: $0)
      console.flush()
    }
    return progress
  }
}
