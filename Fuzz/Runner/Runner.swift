import WirejigArchive
import WirejigFuzzTargets
import WirejigFuzzing
import WirejigHarness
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
    builder = try Builder(cache: "\(Checkout.scratch)/cache", jobs: jobs) {
      say($0, to: STDERR_FILENO)
    }
  }

  /// - Returns: Whether all is well.
  private func run() throws -> Bool {
    switch options.task {
    case .coverage: return try reportCoverage()
    case .planted: return try searchForPlantedBugs()
    case .canary: return try proveOverReadsShow()
    case .replay(let file): return try campaign(builder).replay([file], in: options.targets[0])
    case .export(let folder):
      try campaign(builder.standingAlone).export(options.targets, to: folder)
      return true
    case .fuzz, .help, .list:
      return try campaign(builder).run(options.targets, findings: "\(Checkout.scratch)/findings") {
        "Fuzz/run \($0) --replay \($1.quotedForShell)"
      } == 0
    }
  }

  private func campaign(_ builder: Builder) throws -> Campaign {
    var campaign = Campaign(
      try builder.build(Checkout.modules()), store: Checkout.store, scratch: scratch)
    campaign.length = options.runs.map(Campaign.Length.runs) ?? .seconds(options.seconds)
    campaign.jobs = jobs
    campaign.usesStructure = !options.switches.contains("--bytes-only")
    campaign.usesCorpus = !options.switches.contains("--fresh")
    campaign.updatesCorpus = options.switches.contains("--update")
    campaign.say = { say($0) }
    return campaign
  }

  private func proveOverReadsShow() throws -> Bool {
    let (fuzzer, name) = (try builder.build(Checkout.modules()), Canary.entry.name)
    let bench = try Workbench(name, of: fuzzer, in: scratch, stored: [])
    let files = try Disk.files(in: bench.inputs).map { "\(bench.inputs)/\($0)" }
    let report = try fuzzer.replay(name, files, log: "\(scratch)/log").output
    let isSeen = ["heap-buffer-overflow", "READ of size 1 ", "0 bytes after 1-byte region"]
      .allSatisfy { report.after($0) != nil }
    say(
      isSeen ? "The build sees a one-byte over-read." : "The build missed an over-read:\n\(report)")
    return isSeen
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
