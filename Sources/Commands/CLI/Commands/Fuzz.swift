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
    name: "--seconds", value: "N", help: "How long to fuzz each protocol (60)")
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
    name: "--replay", value: "FILE", help: "Only run this input", repeats: true)
  static let export = Flag(
    name: "--export", value: "DIR", help: "Only write the fuzzer, as OSS-Fuzz expects it")
  private static let cache = Flag(
    name: "--cache", value: "DIR", help: "Where builds are kept (~/.cache/wirejig)")

  static let against = Flag(
    name: "--against", value: "FILE", help: "Fuzz your own parser in C or Swift instead",
    repeats: true)

  static let usage = Usage(
    name: "fuzz", operands: "SPEC...",
    summary: "Fuzz the generated codec of a spec with libFuzzer and AddressSanitizer",
    details: """
      Every type is decoded in every version, compared with the interpreter and encoded again.
      It needs swiftc from a toolchain with libFuzzer; the first build takes a few minutes.
      With --against, clang or swiftc builds your bool wirejig_accepts(const uint8_t *, size_t) in
      seconds, and the spec is the judge of the message that --as names.
      Exits with 1 if an input fails, and saves that input minimised.
      """,
    flags: [
      seconds, runs, jobs, corpus, update, findings, replay, export, cache, against, .type, .from,
      .parameter,
    ],
    examples: ["wirejig fuzz lamp.wire", "wirejig fuzz lamp.wire --seconds 600 --update"])

  static func run(_ invocation: Invocation, _ console: Console) throws -> ExitStatus {
    guard !invocation.operands.isEmpty else { throw invocation.misuse("name a spec") }
    let length: Campaign.Length =
      try invocation.number(runs, atLeast: 0).map(Campaign.Length.runs)
      ?? .seconds(min(invocation.number(seconds, atLeast: 0) ?? 60, Int(Int32.max)))
    let cache = invocation[cache] ?? defaultCache
    let scratch = "\(cache)/runs/\(ProcessInfo.processInfo.processIdentifier)"
    if invocation.has(against) {
      return try fuzzParser(
        invocation, in: scratch, seconds: min(invocation.number(seconds) ?? 60, Int(Int32.max)),
        console)
    }
    if let flag = [Flag.type, .from, .parameter].first(where: invocation.has) {
      throw UsageError("\(flag.name) describes the parser of --against")
    }
    let jobs = try invocation.number(jobs) ?? ProcessInfo.processInfo.activeProcessorCount
    let schemas = try schemas(in: invocation.operands, console)
    let targets = schemas.map(\.targetName)
    var builder = try Builder(cache: cache, jobs: jobs) {
      console.errors.line($0)
      console.flush()
    }
    if invocation.has(export) { builder = builder.standingAlone }
    var campaign = Campaign(
      try builder.build(fuzzing: schemas), store: CorpusStore(invocation[corpus] ?? "Corpus"),
      scratch: scratch)
    (campaign.length, campaign.jobs, campaign.updatesCorpus) = (
      length, jobs, invocation.has(update)
    )
    campaign.say = {
      console.output.line($0)
      console.flush()
    }
    var isClean = true
    if let folder = invocation[export] {
      try campaign.export(targets, to: folder)
    } else if invocation.has(replay) {
      isClean = try targets.allSatisfy { try campaign.replay(invocation.all(replay), in: $0) }
    } else {
      let command =
        "wirejig fuzz " + invocation.operands.map(\.quotedForShell).joined(separator: " ")
      isClean =
        try campaign.run(targets, findings: invocation[findings] ?? "Findings") {
          "\(command) --replay \($1.quotedForShell)"
        } == 0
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
