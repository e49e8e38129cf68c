import WirejigArchive
import WirejigCore
import WirejigProcesses

/// Fuzzes targets one after another, or several at once, and sums up.
package struct Campaign {
  package enum Length {
    case seconds(Int)
    /// So many new inputs, from a fixed seed.
    case runs(Int)
  }

  package var length = Length.seconds(60)
  package var jobs = 1
  package var usesStructure = true
  /// False to start from the target's seeds alone.
  package var usesCorpus = true
  /// Whether to minimise and repack the corpus of each target that ends with no finding.
  package var updatesCorpus = false
  package var say: (String) -> Void = { print($0) }

  private let fuzzer: Fuzzer
  private let store: CorpusStore
  private let scratch: String

  package init(_ fuzzer: Fuzzer, store: CorpusStore, scratch: String) {
    (self.fuzzer, self.store, self.scratch) = (fuzzer, store, scratch)
  }

  /// - Parameters:
  ///   - findings: The folder that failing inputs are saved in.
  ///   - replayCommand: How a user replays such a file.
  /// - Returns: How many targets failed.
  package func run(
    _ targets: [String], findings: String,
    replayCommand: @escaping (_ target: String, _ path: String) -> String
  ) throws -> Int {
    Signals.deferInterruption()
    let workers = Workers(limit: jobs)
    let width = targets.map(\.count).reduce(6, max)
    func row(_ name: String, _ cells: [String]) {
      let padded = cells.map { String(repeating: " ", count: max(1, 12 - $0.count)) + $0 }
      say(name + String(repeating: " ", count: width - name.count) + padded.joined())
    }
    var (total, failed) = (0, 0)
    row("Target", ["Executions", "Edges", "Findings"])
    for target in targets where !Signals.wasInterrupted {
      let bench = try bench(for: target)
      // Workers on one target share its folder of inputs.
      let count = max(1, jobs / targets.count)
      var runs: [(log: RunLog, hasFailed: Bool)] = []
      let arguments = arguments(inputs: try Disk.files(in: bench.inputs).count)
      for worker in 0..<count {
        try workers.start {
          try bench.fuzz(arguments(worker), worker: worker)
        } then: { ending in
          let log = RunLog(ending.output)
          runs.append((log, !ending.succeeded && !log.wasInterrupted))
          guard runs.count == count else { return }
          let executions = runs.map(\.log.executions).reduce(0, +)
          let failure = runs.first(where: \.hasFailed)?.log
          total += executions
          row(
            target,
            [executions, runs.map(\.log.edges).reduce(0, max), failure == nil ? 0 : 1].map(
              String.init))
          if let failure {
            failed += 1
            try report(failure, on: bench, savingIn: findings, replayCommand)
          } else if updatesCorpus, !Signals.wasInterrupted {
            try update(bench)
          }
        }
      }
    }
    try workers.awaitAll()
    let verdict = failed == 0 ? "nothing found" : Wording.count(failed, "finding")
    say(
      "\(Wording.count(total, "execution")), \(verdict)\(Signals.wasInterrupted ? "; interrupted" : "")"
    )
    return failed
  }

  package func export(_ targets: [String], to folder: String) throws {
    for target in targets { try bench(for: target).export(to: folder) }
    say("wrote \(Wording.count(targets.count, "fuzzer")) to \(folder)")
  }

  /// Prints all that the fuzzer says of each file.
  /// - Returns: Whether none fails.
  package func replay(_ files: [String], in target: String) throws -> Bool {
    let ending = try fuzzer.replay(target, files, log: "\(scratch)/\(target).log")
    if !ending.succeeded { for line in ending.output.split(separator: "\n") { say(String(line)) } }
    say(ending.succeeded ? "\(target): nothing found" : "\(target): \(RunLog(ending.output).cause)")
    return ending.succeeded
  }

  private func bench(for target: String) throws -> Workbench {
    let stored = usesCorpus ? try store.files(of: target).map(\.bytes) : []
    return try Workbench(target, of: fuzzer, in: scratch, stored: stored)
  }

  private func arguments(inputs: Int) -> (_ worker: Int) -> [String] {
    let mutation = usesStructure ? [] : ["--bytes-only"]
    switch length {
    case .seconds(0): return { _ in ["-runs=0"] }
    case .seconds(let seconds): return { _ in mutation + ["-max_total_time=\(seconds)"] }
    case .runs(let runs):
      // Comparisons are left unused, as those of addresses differ from run to run.
      return {
        mutation + ["-runs=\(inputs + runs)", "-seed=\($0 + 1)", "-use_cmp=0", "-reload=0"]
      }
    }
  }

  private func update(_ bench: Workbench) throws {
    let (corpus, path) = (try bench.distil(), store.archive(of: bench.target))
    try corpus.save(to: path)
    say("  packed \(Wording.count(corpus.count, "input")) into \(path)")
  }

  private func report(
    _ log: RunLog, on bench: Workbench, savingIn findings: String,
    _ replayCommand: (String, String) -> String
  ) throws {
    guard let artifact = log.artifact else {
      return say("  \(log.cause); no one input is to blame. See the logs in \(bench.folder)")
    }
    let (bytes, cause) = try bench.minimise(artifact)
    let path = "\(findings)/\(bench.target)-\(Corpus.name(of: bytes))"
    try Disk.replace(path, with: bytes)
    say("  \((cause ?? log.cause).prefix(600))")
    if cause == nil {
      say("  the input alone does not fail again; see the logs in \(bench.folder)")
    }
    say(
      "  saved \(Wording.count(bytes.count, "byte")); replay with: \(replayCommand(bench.target, path))"
    )
  }
}
