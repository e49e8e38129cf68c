import WirejigArchive
import WirejigConformance
import WirejigCore
import WirejigHarness
import WirejigProcesses

/// Runs a user's parser under libFuzzer, whose coverage steers the search. This program mutates and judges, so no spec is compiled.
package struct ParserFuzzer {
  

  private let program: String
  private let scratch: String

  /// - Parameter files: C, C++ or Swift.
  package init(compiling files: [String], in scratch: String) throws {
    (program, self.scratch) = ("\(scratch)/fuzzer", scratch)
    if let missing = files.first(where: { !Disk.exists($0) }) {
      throw FuzzError("cannot read \(missing): there is no such file")
    }
    try Disk.replace("\(scratch)/against.c", with: "\(embeddedShim)".utf8)
    let paths = files.map { $0.hasPrefix("-") ? "./\($0)" : $0 }
    let (swift, others) = (
      paths.filter { $0.hasSuffix(".swift") }, paths.filter { !$0.hasSuffix(".swift") }
    )
    let (shim, sanitizers) = ("\(scratch)/against.o", "address,undefined")
    var steps = [["clang", "-c", "-O2", "\(scratch)/against.c", "-o", shim]]
    let objects = others.indices.map { "\(scratch)/\($0).o" }
    steps += zip(others, objects).map {
      [
        "clang", "-c", "-g", "-O1", "-fsanitize=fuzzer-no-link,\(sanitizers)",
        "-fno-sanitize-recover=all", $0, "-o", $1,
      ]
    }
    guard swift.isEmpty || others.isEmpty else {
      throw FuzzError("--against takes C or Swift, but not both")
    }
    steps.append(
      swift.isEmpty
        ? ["clang++", "-fsanitize=fuzzer,\(sanitizers)", "-o", program, shim] + objects
        : ["swiftc", "-g", "-O", "-parse-as-library", "-o", program, shim] + Toolchain.linkFlags
          + swift)
    for step in steps {
      let ending = try Subprocess.run(step, log: "\(scratch)/log")
      guard !ending.succeeded else { continue }
      let advice =
        ending.output.after("undefined") != nil && ending.output.after("wirejig_accepts") != nil
        ? "\nIt must define bool wirejig_accepts(const uint8_t *data, size_t size)." : ""
      throw FuzzError("the parser does not build:\n\(ending.output)\(advice)")
    }
    // Swift keeps enum tags in the top bits of pointers, which makes live objects look leaked.
    findsLeaks = swift.isEmpty
  }

  private var findsLeaks = true
  private var environment: [String: String] {
    [
      "SWIFT_BACKTRACE": "enable=no",
      "ASAN_OPTIONS": "detect_leaks=\(findsLeaks ? 1 : 0):quarantine_size_mb=16",
    ]
  }

  /// The same parser, for asking again and shrinking.
  package var adapter: Adapter {
    Adapter(
      [program], environment: environment.merging(["WIREJIG_ADAPTER": "1"]) { $1 }, timeout: 1)
  }

  /// - Returns: How many edges of the parser were reached.
  package func run(_ examiner: Examiner, seconds: Int, stored: [[UInt8]]) throws -> Int {
    let (subject, inputs, deadline) = (
      examiner.subjects[0], "\(scratch)/inputs", PipedProcess.now + Double(seconds)
    )
    // Its questions are seeds, and what they find need not stop libFuzzer.
    try examiner.run(seconds: min(1, Double(seconds) / 4))
    let seeds = try examiner.survivors(of: stored + (0..<300).map { _ in subject.nextQuestion() })
    try Corpus(inputs: seeds).unpack(into: inputs)
    var edges = 0
    while PipedProcess.now < deadline, !Signals.wasInterrupted, !examiner.isFull {
      let artifact = "\(scratch)/artifact"
      Disk.remove(artifact)
      let flags = [
        "-max_total_time=\(Int((deadline - PipedProcess.now).rounded(.up)))", "-timeout=2",
        "-malloc_limit_mb=128", "-max_len=\(1 << 16)", "-len_control=20",
        "-use_value_profile=1", "-entropic=0", "-print_funcs=0", "-exact_artifact_path=\(artifact)",
      ]
      let process = try PipedProcess([program] + flags + [inputs], environment: environment)
      let ending = try serve(process, examiner)
      edges = max(edges, RunLog(process.errors).edges)
      guard Disk.exists(artifact) else { break }
      let (bytes, log) = (try Disk.read(artifact), process.errors)
      let answer: Answer =
        log.after("libFuzzer: timeout") != nil
        ? .hang : .crash(ending, errors: String(log.after("==ERROR: ") ?? log[...]))
      // A leak shows only to libFuzzer.
      try subject.judge(answer, to: bytes).map {
        try examiner.consider($0, isConfirmed: log.after("LeakSanitizer") != nil)
      }
    }
    return edges
  }

  private func serve(_ process: PipedProcess, _ examiner: Examiner) throws -> String {
    let subject = examiner.subjects[0]
    while !Signals.wasInterrupted {
      switch process.next(within: 1) {
      case .ended(let ending): return ending
      case .flood: return process.end(grace: 0)
      case .silence: break
      case .line(let line):
        let words = line.split(separator: .ascii(" "), maxSplits: 2)
        guard words.count > 1 else { continue }
        let bytes = Hex.bytes(String(decoding: words[1], as: UTF8.self)) ?? []
        if words.count > 2 {
          try subject.judge(Answer(line: words[2]), to: bytes, counting: true).map {
            try examiner.consider($0)
          }
        } else {
          let changed =
            words[0].first == .ascii("m")
            ? subject.mutate(bytes, byValue: true) : subject.interpreter.mendingChecksums(bytes)
          process.send((Hex.string(changed.prefix(1 << 16)) + "\n").utf8)
          examiner.onProgress()
        }
      }
    }
    return process.end(grace: 0)
  }
}
