import WirejigArchive
import WirejigCore
import WirejigHarness
import WirejigProcesses

/// Fuzzes targets one after another, or several at once, and sums up.
package final class Campaign {
  package enum Length {
    case seconds(Int)
    /// So many new inputs, from a fixed seed.
    case runs(Int)
  }

  /// Gives the path of a program, and calls the closure now and then while it builds.
  package typealias Build = ([Module], _ onWait: @escaping () throws -> Void) throws -> String

  private struct NoLongerNeeded: Error {}

  package var length = Length.seconds(60)
  package var jobs = 1
  package var usesStructure = true
  /// False to start from the target's seeds alone.
  package var usesCorpus = true
  /// Whether to minimise and repack the corpus of each target that ends with no finding.
  package var updatesCorpus = false
  /// Whether to tell which parts of a spec the inputs reach.
  package var reportsReach = true
  /// The folder that failing inputs are saved in.
  package var findings = "Findings"
  /// How a user replays such a file.
  package var replayCommand: (_ target: String, _ path: String) -> String = { $1 }
  package var say: (String) -> Void = { print($0) }
  package var progress = RunProgress { _ in }

  private let build: Build
  private let store: CorpusStore
  private let scratch: String
  private lazy var workers = Workers(limit: jobs) { [unowned self] in progress.tell() }
  private var (executions, failures, nameWidth) = (0, 0, 0)
  private var reaches: [Reach] = []

  package init(store: CorpusStore, scratch: String, build: @escaping Build) {
    (self.store, self.scratch, self.build) = (store, scratch, build)
  }

  /// - Returns: How many targets failed; nil if it was interrupted before any input.
  package func run(_ trials: [Trial]) throws -> Int? {
    Signals.deferInterruption()
    defer { workers.stopAll() }
    let names = trials.flatMap(\.programs).map(\.name)
    nameWidth = names.map(\.count).reduce(6, max)
    do {
      for trial in trials { try start(trial, workersEach: max(1, jobs / names.count)) }
    } catch  where Signals.wasInterrupted {}
    try workers.awaitAll()
    for reach in reaches { for line in [""] + reach.lines { say(line) } }
    let verdict = failures == 0 ? "nothing found" : Wording.count(failures, "finding")
    if !reaches.isEmpty { say("") }
    say(
      "\(Wording.count(executions, "execution")), \(verdict)\(Signals.wasInterrupted ? "; interrupted" : "")"
    )
    return executions + failures == 0 ? nil : failures
  }

  package func export(_ trials: [Trial], to folder: String) throws {
    for trial in trials {
      let bench = try bench(for: trial)
      for program in trial.programs { try bench.export(fuzzer(for: program), to: folder) }
    }
    say("wrote \(Wording.count(trials.flatMap(\.programs).count, "fuzzer")) to \(folder)")
  }

  /// Prints all that a fuzzer says of files that fail.
  /// - Returns: Whether none does.
  package func replay(_ files: [String], in trial: Trial) throws -> Bool {
    for program in trial.programs {
      let ending = try fuzzer(for: program).replay(files, log: "\(scratch)/\(trial.name).log")
      guard !ending.succeeded else { continue }
      for line in ending.output.split(separator: "\n") { say(String(line)) }
      say("\(trial.name): \(RunLog(ending.output).cause)")
      return false
    }
    say("\(trial.name): nothing found")
    return true
  }

  private func fuzzer(for program: (name: String, modules: [Module]), in group: FuzzerGroup? = nil)
    throws -> Fuzzer
  {
    let path = try build(program.modules) { [self] in
      try workers.collectOne()
      if group?.hasFailed == true { throw NoLongerNeeded() }
      progress.tell()
    }
    return Fuzzer(program: path, target: program.name)
  }

  private func bench(for trial: Trial) throws -> Workbench {
    let stored = usesCorpus ? try store.files(of: trial.name).map(\.bytes) : []
    return try Workbench(trial, in: scratch, stored: stored)
  }

  /// A lean fuzzer runs while the next is built.
  private func start(_ trial: Trial, workersEach count: Int) throws {
    guard !Signals.wasInterrupted else { return }
    let group = FuzzerGroup(try bench(for: trial), on: workers, progress)
    var (unfinished, latest) = (trial.programs.count, Fuzzer?.none)
    for program in trial.programs where !group.hasFailed {
      let fuzzer: Fuzzer
      do { fuzzer = try self.fuzzer(for: program, in: group) } catch is NoLongerNeeded { return }
      latest = fuzzer
      // Only one after the other do they try the same inputs each time.
      if case .runs = length { while group.isRunning { try workers.awaitOne() } }
      try group.run(fuzzer, workers: count, stages: stages(on: group.bench)) { [self] outcome in
        try sumUp(outcome, of: fuzzer, trial, group.bench)
        unfinished -= 1
        if unfinished == 0, !group.hasFailed, let latest {
          try finish(trial, group.bench, with: latest)
        }
      }
    }
  }

  /// The flags of each run that a worker makes.
  private func stages(on bench: Workbench) -> (_ worker: Int) throws -> [[String]] {
    let mutation = usesStructure ? [] : ["--bytes-only"]
    switch length {
    case .seconds(0): return { _ in [["-runs=0"]] }
    case .seconds(let seconds):
      return { _ in Fuzzer.stages(lasting: seconds).map { mutation + $0 } }
    case .runs(let runs):
      // Comparisons are left unused, as those of addresses differ from run to run.
      return { worker in
        let total = try Disk.files(in: bench.inputs).count + runs
        return [mutation + ["-runs=\(total)", "-seed=\(worker + 1)", "-use_cmp=0", "-reload=0"]]
      }
    }
  }

  private func sumUp(
    _ outcome: FuzzerGroup.Outcome, of fuzzer: Fuzzer, _ trial: Trial, _ bench: Workbench
  )
    throws
  {
    if executions == 0, failures == 0 {
      row("Target", ["Executions", "Per second", "Edges", "Findings"])
    }
    executions += outcome.executions
    let figures = [
      outcome.executions, outcome.speed, outcome.edges, outcome.failure == nil ? 0 : 1,
    ]
    row(fuzzer.target, figures.map(String.init))
    try outcome.failure.map { try report($0, of: fuzzer, trial, bench) }
  }

  private func finish(_ trial: Trial, _ bench: Workbench, with fuzzer: Fuzzer) throws {
    if updatesCorpus, !Signals.wasInterrupted { try update(trial, bench, with: fuzzer) }
    if reportsReach, let target = trial.target as? any MessageTarget {
      reaches.append(
        Reach(of: try Corpus(folder: bench.inputs).files.map(\.bytes), in: target))
    }
  }

  private func row(_ name: String, _ cells: [String]) {
    say(tableRow([name] + cells, nameWidth: nameWidth))
  }

  private func update(_ trial: Trial, _ bench: Workbench, with fuzzer: Fuzzer) throws {
    let ((corpus, log), path) = (try bench.distil(with: fuzzer), store.archive(of: trial.name))
    guard log.artifact == nil else { return try report(log, of: fuzzer, trial, bench) }
    try corpus.save(to: path)
    say("  packed \(Wording.count(corpus.count, "input")) into \(path)")
  }

  private func report(_ log: RunLog, of fuzzer: Fuzzer, _ trial: Trial, _ bench: Workbench) throws {
    failures += 1
    guard let artifact = log.artifact else {
      return say("  \(log.cause); no one input is to blame. See the logs in \(bench.folder)")
    }
    let (bytes, cause) = try bench.minimise(artifact, with: fuzzer)
    let path = "\(findings)/\(trial.name)-\(Corpus.name(of: bytes))"
    try Disk.replace(path, with: bytes)
    say("  \((cause ?? log.cause).prefix(600))")
    if cause == nil {
      say("  the input alone does not fail again; see the logs in \(bench.folder)")
    }
    say(
      "  saved \(Wording.count(bytes.count, "byte")); replay with: \(replayCommand(trial.name, path))"
    )
  }
}
