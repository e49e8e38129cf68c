import WirejigArchive
import WirejigFuzzTargets
import WirejigFuzzing
import WirejigHarness
import WirejigPrimitiveTargets
import WirejigProcesses

#if canImport(FoundationEssentials)
  import FoundationEssentials
  import Glibc
#else
  import Foundation
#endif

/// The program behind `Fuzz/run`.
@main
struct Runner {
  let options: Options
  let builder: Builder
  let jobs: Int
  let progress = RunProgress { say($0, to: STDERR_FILENO) }
  /// This run's own folder, so that several can run at once.
  let scratch = "\(Checkout.scratch)/runs/\(getpid())"

  static func main() {
    do {
      let entries = fuzzTargets()
      let options = try Options(
        Array(CommandLine.arguments.dropFirst()), known: entries.map(\.name))
      switch options.task {
      case .help: say(Options.help)
      case .list: for entry in entries { say(entry.name.padded(to: 14) + entry.summary) }
      default:
        let runner = try Runner(options)
        guard try runner.run() else { exit(1) }
        Disk.remove(runner.scratch)
      }
    } catch {
      say("Fuzz/run: \(error)", to: STDERR_FILENO)
      exit(2)
    }
  }

  init(_ options: Options) throws {
    self.options = options
    jobs = options.jobs ?? ProcessInfo.processInfo.activeProcessorCount
    builder = try Builder(cache: "\(Checkout.scratch)/cache", jobs: jobs, progress: progress.say)
  }

  /// - Returns: Whether all is well.
  private func run() throws -> Bool {
    switch options.task {
    case .coverage: return try reportCoverage()
    case .planted: return try searchForPlantedBugs()
    case .canary: return try proveFaultsShow()
    case .replay(let file): return try campaign(builder).replay([file], in: trials(builder)[0])
    case .export(let folder):
      try campaign(builder.standingAlone).export(trials(builder.standingAlone), to: folder)
      return true
    case .fuzz, .help, .list: return try campaign(builder).run(trials(builder)) == 0
    }
  }

  /// Those that were asked for, all built.
  private func trials(_ builder: Builder) throws -> [Trial] {
    let trials = try Checkout.trials(options.targets).map {
      options.switches.contains("--lean") ? $0.lean : $0
    }
    _ = try builder.build(each: trials.flatMap(\.programs).map(\.modules))
    return trials
  }

  private func campaign(_ builder: Builder) -> Campaign {
    let campaign = Campaign(store: Checkout.store, scratch: scratch, build: builder.build)
    campaign.length = options.runs.map(Campaign.Length.runs) ?? .seconds(options.seconds)
    (campaign.jobs, campaign.progress) = (jobs, progress)
    campaign.usesStructure = !options.switches.contains("--bytes-only")
    campaign.usesCorpus = !options.switches.contains("--fresh")
    campaign.updatesCorpus = options.switches.contains("--update")
    campaign.reportsReach = options.switches.contains("--reach")
    campaign.findings = "\(Checkout.scratch)/findings"
    campaign.replayCommand = { "Fuzz/run \($0) --replay \($1.quotedForShell)" }
    campaign.say = { say($0) }
    return campaign
  }

  private func proveFaultsShow() throws -> Bool {
    try zip(Canary.all, Checkout.trials(Canary.entries.map(\.name))).map { canary, trial in
      let fuzzer = Fuzzer(program: try builder.build(trial.programs[0].modules), target: trial.name)
      let bench = try Workbench(trial, in: scratch, stored: [])
      let files = try Disk.files(in: bench.inputs).map { "\(bench.inputs)/\($0)" }
      let report = try fuzzer.replay(files, log: "\(scratch)/log").output
      let (isSeen, fault) = (
        canary.signs.allSatisfy { report.after($0) != nil }, canary.entry.summary
      )
      say(isSeen ? "The build sees \(fault)." : "The build missed \(fault):\n\(report)")
      return isSeen
    }.allSatisfy { $0 }
  }
}

/// Unbuffered, so that a log shows how far a run has got.
func say(_ text: String, to descriptor: Int32 = STDOUT_FILENO) {
  _ = write(descriptor, text + "\n", text.utf8.count + 1)
}

extension String {
  func padded(to width: Int) -> String {
    self + String(repeating: " ", count: max(1, width - count))
  }
}
