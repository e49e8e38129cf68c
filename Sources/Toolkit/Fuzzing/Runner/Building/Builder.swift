import WirejigArchive
import WirejigHarness
import WirejigProcesses

#if canImport(Glibc)
  import Glibc
#else
  import Darwin
#endif

/// Compiles modules into a fuzzer. SwiftPM cannot, as it gives every module the same sanitizers.
package struct Builder {
  package let toolchain: Toolchain
  package var linkFlags: [String] = []

  private let cache: String
  private let jobs: Int
  private let progress: (String) -> Void

  package init(cache: String, jobs: Int, progress: @escaping (String) -> Void) throws {
    try Disk.makeFolder(cache)
    toolchain = try Self.locking(cache) { try Toolchain(scratch: cache) }
    (self.cache, self.jobs, self.progress) = (cache, jobs, progress)
  }

  /// The same, for fuzzers that run where Swift is not installed.
  package var standingAlone: Builder {
    var builder = self
    #if os(Linux)
      builder.linkFlags += [
        "-static-stdlib", "-l_FoundationCShims", "-l_FoundationCollections",
        "-lswiftSynchronization",
      ]
    #endif
    return builder
  }

  /// - Parameter modules: Each after those that it imports.
  /// - Returns: The path of the program.
  package func build(_ modules: [Module], onWait: @escaping () throws -> Void = {}) throws -> String
  {
    try build(each: [modules], onWait: onWait)[0]
  }

  /// Builds several side by side, and what they share once.
  package func build(each programs: [[Module]], onWait: @escaping () throws -> Void = {}) throws
    -> [String]
  {
    var plan = BuildPlan(cache: cache, compiler: toolchain.identity)
    let paths = programs.map { plan.add(program: $0, linkFlags: Toolchain.linkFlags + linkFlags) }
    try Self.locking(cache) { try run(plan.steps.filter { !Disk.exists($0.product) }, onWait) }
    return paths
  }

  /// Two runs that share a cache take turns.
  private static func locking<Value>(_ cache: String, _ body: () throws -> Value) throws -> Value {
    let lock = open("\(cache)/lock", O_CREAT | O_RDWR | O_CLOEXEC, 0o666)
    guard lock >= 0 else { throw FuzzError("cannot write in \(cache)") }
    defer { close(lock) }
    guard lockf(lock, F_LOCK, 0) == 0 || errno != EINTR else { throw FuzzError("interrupted") }
    return try body()
  }

  private func run(_ steps: [BuildPlan.Step], _ onWait: @escaping () throws -> Void) throws {
    let workers = Workers(limit: jobs, onWait: onWait)
    defer { workers.stopAll() }
    var (waiting, unfinished) = (
      steps.sorted { $0.urgency > $1.urgency }, Set(steps.map(\.product))
    )
    while !unfinished.isEmpty {
      guard !Signals.wasInterrupted else { throw FuzzError("interrupted") }
      guard workers.hasRoom,
        let index = waiting.firstIndex(where: { unfinished.isDisjoint(with: $0.needs) })
      else {
        try workers.awaitOne()
        continue
      }
      let step = waiting.remove(at: index)
      if let title = step.title {
        progress("\(title) (\(steps.count - waiting.count) of \(steps.count) steps)")
      }
      for (path, text) in step.files where !Disk.exists(path) {
        try Disk.replace(path, with: text.utf8)
      }
      try workers.start {
        try Subprocess(["swiftc"] + step.arguments, log: "\(step.product).log")
      } then: { ending in
        guard ending.succeeded || Signals.wasInterrupted else {
          throw FuzzError("\(step.subject) does not build:\n\(ending.output)")
        }
        if ending.succeeded { try Disk.move(step.draft, to: step.product) }
        unfinished.remove(step.product)
      }
    }
  }
}
