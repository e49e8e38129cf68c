import WirejigArchive
import WirejigConformance
import WirejigCore
import WirejigHarness
import WirejigProcesses

/// Runs a user's parser under libFuzzer, whose coverage steers the search. This program mutates and judges, so no spec is compiled.
package struct ParserFuzzer {

  private let program: ParserProgram
  private let scratch: String

  package init(compiling files: [String], in scratch: String) throws {
    (program, self.scratch) = (try ParserProgram(compiling: files, in: scratch), scratch)
  }

  /// The same parser, for asking again and shrinking.
  package var adapter: Adapter {
    Adapter(
      [program.path], environment: program.environment.merging(["WIREJIG_ADAPTER": "1"]) { $1 },
      timeout: 1)
  }

  /// - Returns: How many edges of the parser were reached.
  package func run(_ examiner: Examiner, seconds: Int, stored: [[UInt8]]) throws -> Int {
    let (subject, inputs, deadline) = (
      examiner.subjects[0], "\(scratch)/inputs", Uptime.now + Double(seconds)
    )
    // Its questions are seeds, and what they find need not stop libFuzzer.
    try examiner.run(seconds: min(1, Double(seconds) / 4))
    let seeds = try examiner.survivors(of: stored + (0..<300).map { _ in subject.nextQuestion() })
    try Corpus(inputs: seeds).unpack(into: inputs)
    var edges = 0
    while Uptime.now < deadline, !Signals.wasInterrupted, !examiner.isFull {
      let artifact = "\(scratch)/artifact"
      Disk.remove(artifact)
      let flags = [
        "-max_total_time=\(Int((deadline - Uptime.now).rounded(.up)))", "-timeout=2",
        "-detect_leaks=0", "-max_len=\(1 << 16)", "-len_control=20",
        "-use_value_profile=1", "-entropic=0", "-print_funcs=0", "-exact_artifact_path=\(artifact)",
      ]
      let process = try PipedProcess(
        [program.path] + flags + [inputs], environment: program.environment)
      let ending = try serve(process, examiner)
      edges = max(edges, RunLog(process.errors).edges)
      guard Disk.exists(artifact) else {
        if Uptime.now >= deadline - 1 || Signals.wasInterrupted { break }
        throw FuzzError("the fuzzer \(ending) before its time:\n\(process.errors.suffix(1000))")
      }
      let (bytes, log) = (try Disk.read(artifact), process.errors)
      let answer: Answer =
        log.after("libFuzzer: timeout") != nil
        ? .hang : .crash(ending, errors: String(log.after("==ERROR: ") ?? log[...]))
      try subject.judge(answer, to: bytes).map { try examiner.consider($0) }
    }
    return edges
  }

  private func serve(_ process: PipedProcess, _ examiner: Examiner) throws -> String {
    let subject = examiner.subjects[0]
    while !Signals.wasInterrupted {
      switch process.next(within: 1) {
      case .ended(let ending): return ending
      case .flood: return process.end(grace: 0)
      case .silence: break
      case .line(let line):
        let words = line.split(separator: .ascii(" "), maxSplits: 2)
        guard words.count > 1 else { continue }
        let bytes = Hex.bytes(String(decoding: words[1], as: UTF8.self)) ?? []
        if words.count > 2 {
          try subject.judge(Answer(line: words[2]), to: bytes, counting: true).map {
            try examiner.consider($0)
          }
        } else {
          let changed =
            words[0].first == .ascii("m")
            ? subject.mutate(bytes, byValue: true) : subject.interpreter.mendingChecksums(bytes)
          process.send((Hex.string(changed.prefix(1 << 16)) + "\n").utf8)
          examiner.onProgress()
        }
      }
    }
    return process.end(grace: 0)
  }
}
