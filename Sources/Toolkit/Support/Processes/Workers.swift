#if canImport(Glibc)
  import Glibc
#else
  import Darwin
#endif

/// Keeps up to a number of programs running.
package final class Workers {
  private let limit: Int
  private var running: [(process: Subprocess, then: (Subprocess.Ending) throws -> Void)] = []

  package init(limit: Int) { self.limit = limit }

  deinit { for worker in running { worker.process.interrupt() } }

  package var isIdle: Bool { running.isEmpty }

  /// Waits for room first, and starts nothing after an interruption.
  package func start(
    _ make: () throws -> Subprocess, then: @escaping (Subprocess.Ending) throws -> Void
  ) throws {
    while running.count >= limit { try awaitOne() }
    if !Signals.wasInterrupted { running.append((try make(), then)) }
  }

  package func awaitOne() throws {
    var hasPassedOn = false
    while !running.isEmpty {
      for (index, worker) in running.enumerated() {
        guard let ending = try worker.process.ending() else { continue }
        running.remove(at: index)
        return try worker.then(ending)
      }
      if Signals.wasInterrupted, !hasPassedOn {
        for worker in running { worker.process.interrupt() }
        hasPassedOn = true
      }
      usleep(20_000)
    }
  }

  package func awaitAll() throws { while !isIdle { try awaitOne() } }
}
