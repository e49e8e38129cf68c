import WirejigArchive
import WirejigHarness
import WirejigProcesses

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// A built libFuzzer program, and the one of its targets that it is to run.
package struct Fuzzer {
  /// An input that takes longer, or makes the code ask for more, is a finding. The harness finds leaks.
  static let limits = [
    "timeout": 10, "rss_limit_mb": 2048, "malloc_limit_mb": 128, "detect_leaks": 0,
  ]

  /// Inputs grow past 65,536 bytes, also in hex. The entropic schedule would cost more than a lean target.
  static let searching = ["max_len": 140_000, "entropic": 0]

  package let program: String
  package let target: String
  package var environment: [String: String] = [
    // Swift's own backtracer can hang a crashed run.
    "SWIFT_BACKTRACE": "enable=no", "SWIFT_DETERMINISTIC_HASHING": "1",
  ]

  package init(program: String, target: String) { (self.program, self.target) = (program, target) }

  /// The flags of the runs that fill some time. The last tenth also keeps each input that makes a loop
  /// turn more often, or the two sides of a comparison come closer. That finds exact boundaries, at a part of the speed.
  package static func stages(lasting seconds: Int) -> [[String]] {
    // libFuzzer stops a second after its limit.
    let last = seconds / 10
    guard last > 1 else { return [["-max_total_time=\(seconds)", "-use_counters=0"]] }
    return [
      ["-max_total_time=\(seconds - last - 1)", "-use_counters=0", "-reload=3"],
      ["-max_total_time=\(last - 1)", "-use_value_profile=1", "-reload=3", "--hurried"],
    ]
  }

  /// - Parameter isHurried: Notes no allocation's origin, which only the report of a replay needs, and
  ///   holds back no more freed memory than the processor's cache takes.
  package func start(_ arguments: [String], isHurried: Bool = true, log: String) throws
    -> Subprocess
  {
    let flags = Self.limits.map { "-\($0)=\($1)" } + ["-print_funcs=0"]
    let own =
      isHurried
      ? "malloc_context_size=0:quarantine_size_mb=1:thread_local_quarantine_size_kb=64:symbolize=0"
      : ""
    let given = ProcessInfo.processInfo.environment["ASAN_OPTIONS"] ?? ""
    return try Subprocess(
      [program, "--target=\(target)"] + flags + arguments,
      environment: environment.merging(["ASAN_OPTIONS": "\(own):\(given)"]) { $1 },
      log: log)
  }

  /// Runs its target on files, with no mutation.
  package func replay(_ files: [String], log: String) throws -> Subprocess.Ending {
    if let missing = files.first(where: { !Disk.exists($0) || Disk.exists($0 + "/.") }) {
      throw FuzzError("cannot read \(missing): there is no such file")
    }
    let paths = files.map { $0.hasPrefix("-") ? "./\($0)" : $0 }
    return try start(paths, isHurried: false, log: log).awaitEnding()
  }
}
