import WirejigArchive
import WirejigConformance
import WirejigCore
import WirejigFuzzing
import WirejigHarness
import WirejigProcesses
import WirejigReport
import WirejigValidator

extension Fuzz {
  static func fuzzParser(
    _ invocation: Invocation, in scratch: String, seconds: Int, _ console: Console
  ) throws -> ExitStatus {
    if let flag = [runs, jobs, lean, update, findings, export].first(where: invocation.has) {
      throw UsageError("--against takes no \(flag.name)")
    }
    let (catalog, all) = try invocation.subjects(in: invocation.operands, seed: 0, console)
    guard all.count == 1, let subject = all.first else {
      throw UsageError(
        "a parser reads one message in one version, so name it, as in --as \(all[0].label)")
    }
    let files = invocation.all(against)
    console.errors.line("compiling \(Wording.list(files, "and"))")
    console.flush()
    defer { Disk.remove(scratch) }
    let fuzzer = try ParserFuzzer(compiling: files, in: scratch)
    let examiner = Examiner(all, adapter: fuzzer.adapter)
    let report = ConformanceReport(examiner, catalog, to: console.output) { finding in
      (["wirejig", "fuzz"] + invocation.operands + files.flatMap { ["--against", $0] }
        + finding.replayFlags).map(\.quotedForShell).joined(separator: " ")
    }
    let progress = examiner.report(to: report, console)
    var remark = ""
    if invocation.has(replay) {
      try examiner.replay(invocation.messages(replay))
    } else {
      let stored = try CorpusStore(invocation[corpus] ?? "Corpus").files(
        of: subject.interpreter.schema.targetName
      ).map { LabelledInput($0.bytes) }
      let edges = try fuzzer.run(
        examiner, seconds: seconds,
        stored: stored.filter { $0.label == subject.label }.map(\.content))
      remark = ", \(Wording.count(edges, "edge")) of the parser"
    }
    progress.hide()
    report.writeSummary(remark)
    return examiner.findings.isEmpty ? .fine : .findings
  }
}
