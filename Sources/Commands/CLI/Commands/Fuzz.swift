import WirejigArchive
import WirejigCompiler
import WirejigFuzzing
import WirejigHarness
import WirejigProcesses
import WirejigValidator

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

enum Fuzz: Command {
  private static let seconds = Flag(
    name: "--seconds", value: "N", help: "How long each fuzzer runs (60)")
  static let runs = Flag(
    name: "--runs", value: "N", help: "Try N new inputs instead, from a fixed seed")
  static let jobs = Flag(
    name: "--jobs", value: "N", help: "How many compilers or fuzzers run at once (one a core)")
  static let corpus = Flag(
    name: "--corpus", value: "DIR", help: "Where the stored inputs are (Corpus)")
  static let update = Flag(name: "--update", help: "Then minimise and repack the corpus")
  static let findings = Flag(
    name: "--findings", value: "DIR", help: "Where to save inputs that fail (Findings)")
  static let replay = Flag(
    name: "--replay", value: "FILE", help: "Only run this input; with --against, this hex",
    repeats: true)
  static let export = Flag(
    name: "--export", value: "DIR", help: "Only write the fuzzer, as OSS-Fuzz expects it")
  private static let cache = Flag(
    name: "--cache", value: "DIR", help: "Where builds are kept (~/.cache/wirejig)")

  static let lean = Flag(
    name: "--lean", help: "Only the quick fuzzer, which has no interpreter to compare with")

  static let against = Flag(
    name: "--against", value: "FILE", help: "Fuzz your own parser in C or Swift instead",
    repeats: true)

  static let usage = Usage(
    name: "fuzz", operands: "SPEC...",
    summary: "Fuzz the generated codec of a spec with libFuzzer and AddressSanitizer",
    details: """
      Every type is decoded in every version and encoded again, by a lean fuzzer and by one that also
      compares with the interpreter. It needs swiftc from a toolchain with libFuzzer.
      With --against, clang or swiftc builds your bool wirejig_accepts(const uint8_t *, size_t) in
      seconds, and the spec is the judge of the message that --as names.
      That takes no --runs, --jobs, --lean, --update, --findings or --export.
      Exits with 1 if an input fails, and says how to replay that input, minimised.
      """,
    flags: [
      seconds, runs, jobs, lean, corpus, update, findings, replay, export, cache, against, .type,
      .from,
      .parameter,
    ],
    examples: ["wirejig fuzz lamp.wire", "wirejig fuzz lamp.wire --seconds 600 --update"])

  static func run(_ invocation: Invocation, _ console: Console) throws -> ExitStatus {
    guard !invocation.operands.isEmpty else { throw invocation.misuse("name a spec") }
    let duration = min(try invocation.number(seconds, atLeast: 0) ?? 60, Int(Int32.max))
    let cache = invocation[cache] ?? defaultCache
    let scratch = "\(cache)/runs/\(ProcessInfo.processInfo.processIdentifier)"
    if invocation.has(against) {
      return try fuzzParser(
        invocation, in: scratch, seconds: duration,
        console)
    }
    if let flag = [Flag.type, .from, .parameter].first(where: invocation.has) {
      throw UsageError("\(flag.name) describes the parser of --against")
    }
    guard !invocation.has(lean) || !invocation.has(update) else {
      throw UsageError(
        "--update with --lean would drop the inputs that only the other fuzzer needs")
    }
    let jobs = try invocation.number(jobs) ?? ProcessInfo.processInfo.activeProcessorCount
    let trials = try schemas(in: invocation.operands, console).map(Trial.init).map {
      invocation.has(lean) ? $0.lean : $0
    }
    let progress = RunProgress {
      console.errors.line($0)
      console.flush()
    }
    let builder = try Builder(cache: cache, jobs: jobs, progress: progress.say)
    let campaign = Campaign(
      store: CorpusStore(invocation[corpus] ?? "Corpus"), scratch: scratch,
      build: (invocation.has(export) ? builder.standingAlone : builder).build)
    campaign.length =
      try invocation.number(runs, atLeast: 0).map(Campaign.Length.runs) ?? .seconds(duration)
    (campaign.jobs, campaign.updatesCorpus) = (jobs, invocation.has(update))
    (campaign.findings, campaign.progress) = (invocation[findings] ?? "Findings", progress)
    campaign.replayCommand = {
      (["wirejig", "fuzz"] + invocation.operands + ["--replay", $1]).map(\.quotedForShell)
        .joined(separator: " ")
    }
    campaign.say = {
      console.output.line($0)
      console.flush()
    }
    var isClean = true
    if let folder = invocation[export] {
      try campaign.export(trials, to: folder)
    } else if invocation.has(replay) {
      isClean = try trials.allSatisfy { try campaign.replay(invocation.all(replay), in: $0) }
    } else {
      guard let failures = try campaign.run(trials) else { return .undecided }
      isClean = failures == 0
    }
    guard isClean else { return .findings }
    Disk.remove(scratch)
    return .fine
  }

  /// Those that have something to fuzz.
  private static func schemas(in operands: [String], _ console: Console) throws -> [Schema] {
    let selection = try SpecSelection(operands)
    let faults = selection.diagnostics + selection.schemas.flatMap { $0.runTests() }
    guard faults.isEmpty else { throw SpecFaults(diagnostics: faults) }
    let extended = selection.schemas.map { $0.readingArguments() }
    for name in extended.flatMap(\.leftOut) {
      console.errors.line("note: \(name) is fuzzed only inside the types that use it")
    }
    let schemas = extended.map(\.schema).filter { !$0.standaloneTypes.isEmpty }
    guard !schemas.isEmpty else { throw UsageError("no type there can be decoded on its own") }
    guard Set(schemas.map(\.targetName)).count == schemas.count else {
      throw UsageError("two protocols differ only in letter case, and would share a corpus")
    }
    return schemas
  }

  private static var defaultCache: String {
    let variables = ProcessInfo.processInfo.environment.filter { !$1.isEmpty }
    let parent = variables["XDG_CACHE_HOME"] ?? variables["HOME"].map { "\($0)/.cache" }
    return parent.map { "\($0)/wirejig" } ?? ".wirejig-cache"
  }
}
