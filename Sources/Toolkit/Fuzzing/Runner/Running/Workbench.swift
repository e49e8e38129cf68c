import WirejigArchive
import WirejigCore
import WirejigHarness
import WirejigProcesses

/// The folder in which one target's inputs lie while it is fuzzed.
package struct Workbench {
  package let folder: String

  package var inputs: String { "\(folder)/inputs" }
  private var dictionary: String { "\(folder)/dictionary" }
  private var log: String { "\(folder)/log" }

  /// Lays out the target's seeds and dictionary, and the stored inputs.
  package init(_ trial: Trial, in parent: String, stored: [[UInt8]]) throws {
    folder = "\(parent)/\(trial.name)"
    Disk.remove(folder)
    try Corpus(inputs: trial.target.seeds() + stored).unpack(into: inputs)
    try Disk.replace(dictionary, with: Self.spell(trial.target.dictionary).utf8)
  }

  /// In libFuzzer's syntax, which allows 64 bytes a word. Single bytes come by themselves.
  private static func spell(_ tokens: [[UInt8]]) -> String {
    let words = Set(tokens).filter { (2...64).contains($0.count) }.map { token in
      token.map { byte in
        (0x20..<0x7F).contains(byte) && byte != .ascii("\"") && byte != .ascii("\\")
          ? String(Unicode.Scalar(byte)) : "\\x" + Hex.string([byte])
      }.joined()
    }
    // libFuzzer refuses an empty file.
    return "# The words of the format.\n" + words.sorted().map { "\"\($0)\"\n" }.joined()
  }

  package func fuzz(_ fuzzer: Fuzzer, _ arguments: [String], worker: Int = 0) throws -> Subprocess {
    let options = Fuzzer.searching.map { "-\($0)=\($1)" }
    return try fuzzer.start(
      options + arguments + [
        "-dict=\(dictionary)", "-print_final_stats=1", "-artifact_prefix=\(folder)/", inputs,
      ], log: "\(log)-\(fuzzer.target)-\(worker)")
  }

  /// The smallest input found in a few seconds that still fails, with how it fails.
  func minimise(_ artifact: String, with fuzzer: Fuzzer) throws -> (bytes: [UInt8], cause: String?)
  {
    var smallest = artifact
    // One try at an input that hangs takes all of the time.
    if artifact.hasPrefix("\(folder)/crash-") {
      let flags = ["-minimize_crash=1", "-runs=4000", "-max_total_time=5"]
      let path = "\(artifact)-minimised"
      _ = try fuzzer.start(flags + ["-exact_artifact_path=\(path)", artifact], log: log)
        .awaitEnding()
      if Disk.exists(path) { smallest = path }
    }
    for path in [smallest, artifact] {
      let replay = try fuzzer.replay([path], log: log)
      if !replay.succeeded { return (try Disk.read(path), RunLog(replay.output).cause) }
    }
    return (try Disk.read(artifact), nil)
  }

  /// The fewest and smallest inputs that reach every edge which all of them reach.
  /// - Returns: With them, what libFuzzer said, as it passes over an input that fails.
  func distil(with fuzzer: Fuzzer) throws -> (Corpus, RunLog) {
    let kept = "\(folder)/distilled"
    try Disk.makeFolder(kept)
    let flags = ["-set_cover_merge=1", "-use_counters=0", "-artifact_prefix=\(folder)/"]
    let ending = try fuzzer.start(flags + [kept, inputs], log: log).awaitEnding()
    guard ending.succeeded else {
      throw FuzzError("cannot minimise the corpus of \(fuzzer.target):\n\(ending.output)")
    }
    return (Corpus(inputs: try Corpus(folder: kept).files.map(\.bytes)), RunLog(ending.output))
  }

  /// Writes the files that OSS-Fuzz and ClusterFuzzLite look for beside a program of this name.
  func export(_ fuzzer: Fuzzer, to destination: String) throws {
    let path = "\(destination)/\(fuzzer.target)"
    let options = Fuzzer.limits.merging(Fuzzer.searching) { $1 }
    let lines = ["[libfuzzer]"] + options.map { "\($0) = \($1)" }.sorted()
    let taken = ["", ".options", ".dict", "_seed_corpus.zip"].map { path + $0 }.filter(Disk.exists)
    if let first = taken.first,
      taken.count < 4 || (try? Disk.text("\(path).dict"))?.hasPrefix("# The words of ") != true
    {
      throw FuzzError("\(first) is there already and is no earlier export; choose another folder")
    }
    try Disk.replace("\(path).options", with: lines.map { $0 + "\n" }.joined().utf8)
    try Disk.replace("\(path).dict", with: Disk.read(dictionary))
    try Disk.replace("\(path)_seed_corpus.zip", with: Zip.write(Corpus(folder: inputs).files))
    try Disk.copy(fuzzer.program, to: path)
  }
}
