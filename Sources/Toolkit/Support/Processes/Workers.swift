#if canImport(Glibc)
  import Glibc
#else
  import Darwin
#endif

/// Keeps up to a number of programs running.
package final class Workers {
  private let limit: Int
  private var hasPassedOn = false
  private var running: [(process: Subprocess, then: (Subprocess.Ending) throws -> Void)] = []

  private let onWait: () throws -> Void

  /// - Parameter onWait: Is called many times a second while it waits.
  package init(limit: Int, onWait: @escaping () throws -> Void = {}) {
    (self.limit, self.onWait) = (limit, onWait)
  }

  deinit { stopAll() }

  /// Ends those that still run, and hears no more of them.
  package func stopAll() {
    for worker in running { worker.process.interrupt() }
    running = []
  }

  package var isIdle: Bool { running.isEmpty }
  package var hasRoom: Bool { running.count < limit }

  /// Waits for room first, and starts nothing after an interruption.
  package func start(
    _ make: () throws -> Subprocess, then: @escaping (Subprocess.Ending) throws -> Void
  ) throws {
    while !hasRoom { try awaitOne() }
    if !Signals.wasInterrupted { add(try make(), then: then) }
  }

  /// Takes one that runs already.
  package func add(_ process: Subprocess, then: @escaping (Subprocess.Ending) throws -> Void) {
    running.append((process, then))
  }

  package func awaitOne() throws {
    while !isIdle, try !collectOne() {
      try onWait()
      usleep(20_000)
    }
  }

  /// Deals with one that has ended, without waiting.
  /// - Returns: Whether there was one.
  @discardableResult
  package func collectOne() throws -> Bool {
    if Signals.wasInterrupted, !hasPassedOn {
      for worker in running { worker.process.interrupt() }
      hasPassedOn = true
    }
    for (index, worker) in running.enumerated() {
      guard let ending = try worker.process.ending() else { continue }
      running.remove(at: index)
      try worker.then(ending)
      return true
    }
    return false
  }

  package func awaitAll() throws { while !isIdle { try awaitOne() } }
}
