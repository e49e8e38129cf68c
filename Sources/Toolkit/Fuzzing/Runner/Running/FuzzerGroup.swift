import WirejigProcesses

/// The fuzzers at work on one target's inputs. The first to fail stops the others.
package final class FuzzerGroup {
  /// What all workers of one fuzzer have done.
  package struct Outcome {
    package var executions = 0
    var edges = 0
    /// Of all workers together.
    var seconds = 0.0
    package var failure: RunLog?

    /// Executions a second on one core.
    var speed: Int { Int(Double(executions) / max(seconds, 0.001)) }
  }

  private final class Tally {
    var outcome = Outcome()
    var unfinished: Int

    init(workers: Int) { unfinished = workers }
  }

  let bench: Workbench
  private(set) var hasFailed = false
  private let workers: Workers
  private let progress: RunProgress
  private var processes: [Subprocess] = []

  package init(_ bench: Workbench, on workers: Workers, _ progress: RunProgress) {
    (self.bench, self.workers, self.progress) = (bench, workers, progress)
  }

  var isRunning: Bool { !processes.isEmpty }

  /// Waits only until there is room for the last worker.
  /// - Parameter stages: The flags of each run that a worker makes, one after the other.
  package func run(
    _ fuzzer: Fuzzer, workers count: Int = 1, stages: (_ worker: Int) throws -> [[String]],
    then: @escaping (Outcome) throws -> Void
  ) throws {
    let tally = Tally(workers: count)
    for worker in 0..<count {
      while !workers.hasRoom { try workers.awaitOne() }
      if worker == 0, !isOver { progress.say("fuzzing \(fuzzer.target)") }
      try run(stages(worker)[...], of: fuzzer, worker: worker, tally, then)
    }
  }

  private var isOver: Bool { hasFailed || Signals.wasInterrupted }

  private func run(
    _ stages: ArraySlice<[String]>, of fuzzer: Fuzzer, worker: Int, _ tally: Tally, done: Int = 0,
    _ then: @escaping (Outcome) throws -> Void
  ) throws {
    guard let flags = stages.first, !isOver else {
      tally.unfinished -= 1
      if tally.unfinished == 0, tally.outcome.seconds > 0 { try then(tally.outcome) }
      return
    }
    let (start, process) = (Uptime.now, try bench.fuzz(fuzzer, flags, worker: worker))
    processes.append(process)
    progress.watch(process, as: fuzzer.target, after: done)
    workers.add(process) { [self] ending in
      processes.removeAll { $0 == process }
      progress.forget(process)
      let log = RunLog(ending.output)
      tally.outcome.executions += log.executions
      tally.outcome.edges = max(tally.outcome.edges, log.edges)
      tally.outcome.seconds += min(Uptime.now - start, log.seconds ?? .infinity)
      if !ending.succeeded, !hasFailed, log.artifact != nil || !log.wasInterrupted && !isOver {
        (hasFailed, tally.outcome.failure) = (true, log)
        for other in processes { other.interrupt() }
      }
      try run(
        stages.dropFirst(), of: fuzzer, worker: worker, tally, done: done + log.executions, then)
    }
  }
}
