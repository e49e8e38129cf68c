import WirejigArchive
import WirejigFuzzing
import WirejigProcesses

extension Runner {

  /// Replays the stored corpus alone, in a build that counts lines.
  /// - Returns: Whether each part reaches the goal, if all targets were replayed.
  func reportCoverage() throws -> Bool {
    let entry = Module.entry(
      imports: ["WirejigFuzzTargets"], schemas: try Checkout.fixtures(),
      entries: "fuzzTargets(fixtures: specs)")
    let modules = try Checkout.modules().map { module in
      var module = module
      module.mode =
        module.files.keys.contains(where: LineCoverage.counts) ? .profiled : .unoptimised
      return module
    }
    var builder = builder
    builder.linkFlags = ["-profile-generate"]
    let program = try builder.build(modules + [entry])
    let workers = Workers(limit: jobs)
    for target in options.targets {
      var fuzzer = Fuzzer(program: program, target: target)
      fuzzer.environment["LLVM_PROFILE_FILE"] = "\(scratch)/profiles/%p"
      let folder = "\(scratch)/\(target)"
      try Corpus(inputs: Checkout.store.files(of: target).map(\.bytes)).unpack(into: folder)
      let files = try Disk.files(in: folder).map { "\(folder)/\($0)" }
      guard !files.isEmpty else { continue }
      try workers.start {
        try fuzzer.start(["-timeout=0"] + files, log: "\(folder).log")
      } then: { ending in
        guard ending.succeeded else { throw FuzzError("\(target): \(RunLog(ending.output).cause)") }
      }
    }
    try workers.awaitAll()
    let (profile, tracefile) = ("\(scratch)/profile", "\(Checkout.scratch)/coverage.lcov")
    _ = try tool(
      ["llvm-profdata", "merge", "-sparse", "\(scratch)/profiles", "-o", profile],
      log: "\(scratch)/log")
    let lcov = try tool(
      [
        "llvm-cov", "export", "-format=lcov", "-skip-functions", "-instr-profile", profile,
        program,
      ],
      log: tracefile)
    let sources = Dictionary(modules.flatMap(\.files)) { first, _ in first }
    let coverage = LineCoverage(lcov: lcov, sources: sources)
    for (path, count) in coverage.files { say(path.padded(to: 64) + "\(count)") }
    say("")
    for (name, _, count) in coverage.parts { say(name.padded(to: 64) + "\(count)") }
    say("Each line's count is in \(tracefile).")
    return !options.coversAllTargets || coverage.parts.allSatisfy { $2.reaches(percent: $1) }
  }

  private func tool(_ words: [String], log: String) throws -> String {
    let ending = try Subprocess.run(
      ["\(builder.toolchain.toolFolder)/\(words[0])"] + words.dropFirst(), log: log)
    guard ending.succeeded else { throw FuzzError("\(words[0]) failed:\n\(ending.output)") }
    return ending.output
  }
}
