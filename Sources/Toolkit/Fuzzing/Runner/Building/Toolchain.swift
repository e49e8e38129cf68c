import WirejigArchive
import WirejigCore
import WirejigProcesses

/// The Swift compiler on the path, once it has shown that it can build a fuzzer.
package struct Toolchain {
  /// In one flag. Of two, only the last would instrument the code.
  static let sanitizers = "-sanitize=fuzzer,address"

  /// All that the compiler says of itself and its target.
  let identity: String
  /// Where its own LLVM tools are. Those on the path may be of another version.
  package let toolFolder: String

  package init(scratch: String) throws {
    let log = "\(scratch)/toolchain.log"
    guard let answer = try? Subprocess.run(["swiftc", "-print-target-info"], log: log),
      answer.succeeded,
      case .string(let resources)? = try? JSONValue(
        decoding: answer.output.utf8.drop { $0 != .ascii("{") })["paths"]?["runtimeResourcePath"]
    else {
      throw FuzzError("fuzzing compiles Swift, but no working swiftc is on the PATH")
    }
    (identity, toolFolder) = (answer.output, "\(resources)/../../bin")
    let proof = "\(scratch)/has-libfuzzer-\(Corpus.name(of: identity.utf8))"
    guard !Disk.exists(proof) else { return }
    let source = "@_cdecl(\"LLVMFuzzerTestOneInput\") public func test() -> Int32 { 0 }\n"
    try Disk.replace("\(scratch)/Probe.swift", with: source.utf8)
    let probe = try Subprocess.run(
      ["swiftc", "-parse-as-library", "\(scratch)/Probe.swift", "-o", proof] + Self.linkFlags,
      log: log)
    guard probe.succeeded else {
      throw FuzzError(
        "this Swift toolchain lacks libFuzzer or AddressSanitizer, as Xcode's does; "
          + "put one from swift.org first on the PATH. A trial build said:\n\(probe.output)")
    }
  }

  static var linkFlags: [String] {
    #if os(Linux)
      // gold fails on sanitized Swift.
      [sanitizers, "-use-ld=lld"]
    #else
      [sanitizers]
    #endif
  }
}
