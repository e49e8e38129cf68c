import WirejigArchive
import WirejigCore
import WirejigProcesses

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// A built libFuzzer program, which holds one or more targets.
package struct Fuzzer {
  /// An input that takes longer, or makes the code ask for more, is a finding.
  static let limits = ["timeout": 10, "rss_limit_mb": 2048, "malloc_limit_mb": 128]
  /// How large mutation lets an input grow.
  static let longestInput = 8192

  package let program: String
  package var environment: [String: String] = [
    // Swift's own backtracer can hang a crashed run.
    "SWIFT_BACKTRACE": "enable=no", "SWIFT_DETERMINISTIC_HASHING": "1",
  ]

  init(program: String) { self.program = program }

  /// - Parameter isHurried: Notes no allocation's origin, which only the report of a replay needs.
  package func start(_ target: String, _ arguments: [String], isHurried: Bool = true, log: String)
    throws -> Subprocess
  {
    let flags = Self.limits.map { "-\($0)=\($1)" } + ["-detect_leaks=0", "-print_funcs=0"]
    let own = isHurried ? "malloc_context_size=0:quarantine_size_mb=16:symbolize=0" : ""
    let given = ProcessInfo.processInfo.environment["ASAN_OPTIONS"] ?? ""
    return try Subprocess(
      [program, "--target=\(target)"] + flags + arguments,
      environment: environment.merging(["ASAN_OPTIONS": "\(own):\(given)"]) { $1 },
      log: log)
  }

  /// Runs a target on files, with no mutation.
  package func replay(_ target: String, _ files: [String], log: String) throws -> Subprocess.Ending
  {
    if let missing = files.first(where: { !Disk.exists($0) || Disk.exists($0 + "/.") }) {
      throw FuzzError("cannot read \(missing): there is no such file")
    }
    let paths = files.map { $0.hasPrefix("-") ? "./\($0)" : $0 }
    return try start(target, paths, isHurried: false, log: log).awaitEnding()
  }

  package func seeds(of target: String, log: String) throws -> [[UInt8]] {
    try ask(target, for: "--seeds", log: log)
  }

  /// In libFuzzer's syntax, which allows 64 bytes a word. Single bytes come by themselves.
  func dictionary(of target: String, log: String) throws -> String {
    let tokens = Set(try ask(target, for: "--dictionary", log: log))
    let words = tokens.filter { (2...64).contains($0.count) }.map { token in
      token.map { byte in
        (0x20..<0x7F).contains(byte) && byte != .ascii("\"") && byte != .ascii("\\")
          ? String(Unicode.Scalar(byte)) : "\\x" + Hex.string([byte])
      }.joined()
    }
    // libFuzzer refuses an empty file.
    return "# The words of \(target).\n" + words.sorted().map { "\"\($0)\"\n" }.joined()
  }

  private func ask(_ target: String, for flag: String, log: String) throws -> [[UInt8]] {
    let ending = try start(target, [flag], log: log).awaitEnding()
    guard ending.succeeded else { throw FuzzError("\(target) does not start:\n\(ending.output)") }
    return ending.output.split(separator: "\n").compactMap(Hex.bytes)
  }
}
