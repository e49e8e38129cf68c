import WirejigArchive
import WirejigHarness
import WirejigProcesses

/// A user's parser, joined to libFuzzer by `Shim/against.c`.
struct ParserProgram {
  let path: String
  let environment: [String: String]

  /// - Parameter files: C, C++ or Swift.
  init(compiling files: [String], in scratch: String) throws {
    if let missing = files.first(where: { !Disk.exists($0) }) {
      throw FuzzError("cannot read \(missing): there is no such file")
    }
    let paths = files.map { $0.hasPrefix("-") ? "./\($0)" : $0 }
    let isSwift = paths.allSatisfy { $0.hasSuffix(".swift") }
    guard isSwift || !paths.contains(where: { $0.hasSuffix(".swift") }) else {
      throw FuzzError("--against takes C or Swift, but not both")
    }
    path = "\(scratch)/fuzzer"
    environment = [
      "SWIFT_BACKTRACE": "enable=no",
      "ASAN_OPTIONS":
        "detect_leaks=\(isSwift ? 0 : 1):leak_check_at_exit=0:quarantine_size_mb=16:max_allocation_size_mb=128",
    ]
    try Disk.replace("\(scratch)/against.c", with: "\(embeddedShim)".utf8)
    let (shim, sanitizers) = ("\(scratch)/against.o", "address,undefined")
    var steps = [
      ["clang", "-c", "-O2", "\(scratch)/against.c", "-o", shim]
        + (isSwift ? ["-DPARSER_IS_SWIFT"] : [])
    ]
    if isSwift {
      steps.append(
        ["swiftc", "-g", "-O", "-parse-as-library", "-o", path, shim] + Toolchain.linkFlags + paths)
    } else {
      let objects = paths.indices.map { "\(scratch)/\($0).o" }
      steps += zip(paths, objects).map {
        [
          "clang", "-c", "-g", "-O1", "-fsanitize=fuzzer-no-link,\(sanitizers)",
          "-fno-sanitize-recover=all", $0, "-o", $1,
        ]
      }
      steps.append(["clang++", "-fsanitize=fuzzer,\(sanitizers)", "-o", path, shim] + objects)
    }
    for step in steps {
      let ending = try Subprocess.run(step, log: "\(scratch)/log")
      guard !ending.succeeded else { continue }
      if ending.output.after("undefined") != nil, ending.output.after("wirejig_accepts") != nil,
        step.contains(shim), step.contains(path)
      {
        let missing = ending.output.split(separator: "\n").filter { $0.after("undefined") != nil }
        throw FuzzError(
          "the parser does not link; it must define bool wirejig_accepts(const uint8_t *data, size_t size) and all that it calls:\n"
            + missing.prefix(8).joined(separator: "\n"))
      }
      throw FuzzError("the parser does not build:\n\(ending.output)")
    }
  }
}
