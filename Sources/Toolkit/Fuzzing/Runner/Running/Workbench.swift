import WirejigArchive
import WirejigProcesses

/// The folder in which one target's inputs lie while it is fuzzed.
package struct Workbench {
  package let target: String
  package let folder: String
  private let fuzzer: Fuzzer

  package var inputs: String { "\(folder)/inputs" }
  private var dictionary: String { "\(folder)/dictionary" }
  private var log: String { "\(folder)/log" }

  /// Lays out the target's seeds and dictionary, and the stored inputs.
  package init(_ target: String, of fuzzer: Fuzzer, in parent: String, stored: [[UInt8]]) throws {
    (self.target, self.fuzzer, folder) = (target, fuzzer, "\(parent)/\(target)")
    Disk.remove(folder)
    try Corpus(inputs: fuzzer.seeds(of: target, log: log) + stored).unpack(into: inputs)
    try Disk.replace(dictionary, with: fuzzer.dictionary(of: target, log: log).utf8)
  }

  /// - Parameter other: The same program, set up in another way.
  package func fuzz(_ arguments: [String], worker: Int = 0, with other: Fuzzer? = nil) throws
    -> Subprocess
  {
    try (other ?? fuzzer).start(
      target,
      arguments + [
        "-dict=\(dictionary)", "-max_len=\(Fuzzer.longestInput)", "-print_final_stats=1",
        "-artifact_prefix=\(folder)/", inputs,
      ], log: "\(log)-\(worker)")
  }

  /// The smallest input found in a few seconds that still fails, with how it fails.
  func minimise(_ artifact: String) throws -> (bytes: [UInt8], cause: String?) {
    var smallest = artifact
    // One try at an input that hangs takes all of the time.
    if artifact.hasPrefix("\(folder)/crash-") {
      let flags = ["-minimize_crash=1", "-runs=4000", "-max_total_time=5"]
      let path = "\(artifact)-minimised"
      let run = try fuzzer.start(
        target, flags + ["-exact_artifact_path=\(path)", artifact], log: log)
      _ = try run.awaitEnding()
      if Disk.exists(path) { smallest = path }
    }
    for path in [smallest, artifact] {
      let replay = try fuzzer.replay(target, [path], log: log)
      if !replay.succeeded { return (try Disk.read(path), RunLog(replay.output).cause) }
    }
    return (try Disk.read(artifact), nil)
  }

  /// The fewest and smallest inputs that reach every edge which all of them reach.
  func distil() throws -> Corpus {
    let kept = "\(folder)/distilled"
    try Disk.makeFolder(kept)
    let flags = ["-set_cover_merge=1", "-use_counters=0", "-artifact_prefix=\(folder)/"]
    let ending = try fuzzer.start(target, flags + [kept, inputs], log: log).awaitEnding()
    guard ending.succeeded else {
      throw FuzzError("cannot minimise the corpus of \(target):\n\(ending.output)")
    }
    return Corpus(inputs: try Corpus(folder: kept).files.map(\.bytes))
  }

  /// Writes the files that OSS-Fuzz and ClusterFuzzLite look for beside a program of this name.
  func export(to destination: String) throws {
    let path = "\(destination)/\(target)"
    let options = Fuzzer.limits.merging(["max_len": Fuzzer.longestInput, "detect_leaks": 0]) { $1 }
    let lines = ["[libfuzzer]"] + options.map { "\($0) = \($1)" }.sorted()
    let text = lines.map { $0 + "\n" }.joined()
    let taken = ["", ".options", ".dict", "_seed_corpus.zip"].map { path + $0 }.filter(Disk.exists)
    if let first = taken.first, taken.count < 4 || (try? Disk.text("\(path).options")) != text {
      throw FuzzError("\(first) is there already and is no earlier export; choose another folder")
    }
    try Disk.replace("\(path).options", with: text.utf8)
    try Disk.replace("\(path).dict", with: Disk.read(dictionary))
    try Disk.replace("\(path)_seed_corpus.zip", with: Zip.write(Corpus(folder: inputs).files))
    try Disk.copy(fuzzer.program, to: path)
  }
}
