import WirejigArchive
import WirejigFuzzing
import WirejigProcesses

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

extension Runner {
  /// Builds one copy that holds every plant behind a switch, and turns on one at a time.
  /// - Returns: Whether all were found.
  func searchForPlantedBugs() throws -> Bool {
    let healthy = try builder.build(Plant.planting(in: Checkout.modules()))
    let chosen = Plant.all.enumerated().filter { options.targets.contains($1.target) }
    guard !chosen.isEmpty else { throw FuzzError("no bug is planted for those targets") }
    var found = 0
    for (index, plant) in chosen {
      var faulty = healthy
      faulty.environment[Plant.variable] = "\(index)"
      let (isFound, result) = try search(plant.target, faulty, healthy)
      if isFound { found += 1 }
      say(plant.target.padded(to: 13) + plant.fault.padded(to: 66) + result)
    }
    say("\(found) of \(chosen.count) found")
    return found == chosen.count
  }

  private func search(_ target: String, _ faulty: Fuzzer, _ healthy: Fuzzer) throws -> (
    Bool, String
  ) {
    let bench = try Workbench(target, of: healthy, in: scratch, stored: [])
    let seeds = try Disk.files(in: bench.inputs).count
    let flags =
      ["-max_total_time=\(max(1, options.seconds))", "-seed=1"]
      + options.switches.intersection(["--bytes-only"])
    let start = ProcessInfo.processInfo.systemUptime
    let ending = try bench.fuzz(flags, with: faulty).awaitEnding()
    let tenths = Int((ProcessInfo.processInfo.systemUptime - start) * 10)
    let log = RunLog(ending.output)
    let effort = "\(tenths / 10).\(tenths % 10) s".padded(to: 8) + "\(log.executions) inputs"
    guard !ending.succeeded else { return (false, "\(effort), NOT FOUND") }
    // Only an input that fails with the plant, and passes without it, has found it.
    guard let input = log.artifact, tenths <= 10 * options.seconds,
      try !faulty.replay(target, [input], log: "\(scratch)/log").succeeded,
      try healthy.replay(target, [input], log: "\(scratch)/log").succeeded
    else { return (false, "\(effort), NOT FOUND, but stopped by: \(log.cause)") }
    return (true, effort + (log.executions <= seeds + 1 ? ", by a seed" : ""))
  }
}
