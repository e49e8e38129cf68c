import WirejigArchive
import WirejigFuzzing
import WirejigProcesses

extension Runner {
  /// Builds one copy that holds every plant behind a switch, and turns on one at a time.
  /// - Returns: Whether all were found.
  func searchForPlantedBugs() throws -> Bool {
    let chosen = Plant.all.enumerated().filter { options.targets.contains($1.target) }
    guard !chosen.isEmpty else { throw FuzzError("no bug is planted for those targets") }
    let trials = try Checkout.trials(
      Set(chosen.map(\.element.target)).sorted(), of: Plant.planting(in: Checkout.modules()))
    _ = try builder.build(each: trials.flatMap(\.programs).map(\.modules))
    var found = 0
    for (index, plant) in chosen {
      guard let trial = trials.first(where: { $0.name == plant.target }) else { continue }
      let (isFound, result) = try search(trial, forPlant: index)
      if isFound { found += 1 }
      say(plant.target.padded(to: 13) + plant.fault.padded(to: 66) + result)
    }
    say("\(found) of \(chosen.count) found")
    return found == chosen.count
  }

  /// A target's fuzzers search side by side, until one fails.
  private func search(_ trial: Trial, forPlant index: Int) throws -> (Bool, String) {
    let bench = try Workbench(trial, in: scratch, stored: [])
    let (seeds, workers) = (
      try Disk.files(in: bench.inputs).count, Workers(limit: trial.programs.count)
    )
    let stages = Fuzzer.stages(lasting: max(1, options.seconds)).map {
      $0 + ["-seed=1"] + options.switches.intersection(["--bytes-only"])
    }
    let fuzzers = try trial.programs.map {
      Fuzzer(program: try builder.build($0.modules), target: $0.name)
    }
    let (group, start) = (FuzzerGroup(bench, on: workers, RunProgress { _ in }), Uptime.now)
    var result = (false, "NOT FOUND")
    for healthy in fuzzers {
      var faulty = healthy
      faulty.environment[Plant.variable] = "\(index)"
      try group.run(faulty) { _ in
        stages
      } then: { outcome in
        guard let log = outcome.failure else { return }
        let tenths = Int((Uptime.now - start) * 10)
        // Only an input that fails with the plant, and passes without it, has found it.
        guard let input = log.artifact,
          try !faulty.replay([input], log: "\(scratch)/log").succeeded,
          try healthy.replay([input], log: "\(scratch)/log").succeeded
        else {
          result.1 += ", but stopped by: \(log.cause)"
          return
        }
        let finder =
          outcome.executions <= seeds + 1
          ? "a seed" : "input \(outcome.executions) of \(healthy.target)"
        result = (true, "\(tenths / 10).\(tenths % 10) s".padded(to: 8) + finder)
      }
    }
    try workers.awaitAll()
    return result
  }
}
