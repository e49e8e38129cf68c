import WirejigArchive
import WirejigFuzzing
import WirejigProcesses

extension Runner {
  private static let goal = 90

  /// Replays the stored corpus alone, in a build that counts lines.
  /// - Returns: Whether each part reaches the goal, if all targets were replayed.
  func reportCoverage() throws -> Bool {
    let modules = try Checkout.modules().map { module in
      var module = module
      if module.name != "FuzzerEntry" { module.mode = .profiled }
      return module
    }
    var builder = builder
    builder.linkFlags = ["-profile-generate"]
    var fuzzer = try builder.build(modules)
    fuzzer.environment["LLVM_PROFILE_FILE"] = "\(scratch)/profiles/%p"
    for target in options.targets {
      let folder = "\(scratch)/\(target)"
      try Corpus(inputs: Checkout.store.files(of: target).map(\.bytes)).unpack(into: folder)
      let files = try Disk.files(in: folder).map { "\(folder)/\($0)" }
      guard !files.isEmpty else { continue }
      let ending = try fuzzer.replay(target, files, log: "\(scratch)/log")
      guard ending.succeeded else { throw FuzzError("\(target): \(RunLog(ending.output).cause)") }
    }
    let (profile, tracefile) = ("\(scratch)/profile", "\(Checkout.scratch)/coverage.lcov")
    _ = try tool(
      ["llvm-profdata", "merge", "-sparse", "\(scratch)/profiles", "-o", profile],
      log: "\(scratch)/log")
    let lcov = try tool(
      [
        "llvm-cov", "export", "-format=lcov", "-skip-functions", "-instr-profile", profile,
        fuzzer.program,
      ],
      log: tracefile)
    let sources = Dictionary(modules.flatMap(\.files)) { first, _ in first }
    let coverage = LineCoverage(lcov: lcov, sources: sources)
    for (path, count) in coverage.files { say(path.padded(to: 64) + "\(count)") }
    say("")
    for (name, count) in coverage.parts { say(name.padded(to: 64) + "\(count)") }
    say("Each line's count is in \(tracefile).")
    return !options.coversAllTargets || coverage.parts.allSatisfy { $1.reaches(percent: Self.goal) }
  }

  private func tool(_ words: [String], log: String) throws -> String {
    let ending = try Subprocess.run(
      ["\(builder.toolchain.toolFolder)/\(words[0])"] + words.dropFirst(), log: log)
    guard ending.succeeded else { throw FuzzError("\(words[0]) failed:\n\(ending.output)") }
    return ending.output
  }
}
