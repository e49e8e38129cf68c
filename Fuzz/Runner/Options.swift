import WirejigCompiler
import WirejigFuzzing
import WirejigHarness

/// What `Fuzz/run` was asked to do.
package struct Options {
  package enum Task: Equatable {
    case fuzz, help, list, coverage, planted, canary
    case export(String)
    case replay(String)
  }

  static let help = """
    Usage: Fuzz/run [TARGET...] [FLAG...]

    Fuzzes the targets, or all of them, starting from their seeds and from Corpus/.

      --seconds N    How long each fuzzer runs (60). With 0, its inputs are only replayed
      --runs N       Try N new inputs instead, from a fixed seed
      --jobs N       How many compilers or fuzzers run at once (one for each core)
      --update       Then minimise and repack the corpus
      --lean         Where a target has a lean fuzzer, run only that
      --reach        Then tell which types, cases and rules of a spec were reached
      --fresh        Start from the seeds alone
      --bytes-only   Turn structure-aware mutation off

    Or, instead of fuzzing:

      --list         Name the targets
      --replay FILE  Run one target on a file
      --coverage     Report by file which lines the corpus reaches
      --planted      Plant bugs in a scratch copy, and time the search for each
      --canary       Prove that the build sees a one-byte over-read, and a small leak
      --export DIR   Write the fuzzers as OSS-Fuzz and ClusterFuzzLite expect them

    Exit status: 0 fine, 1 a finding or a missed bug, 2 wrong usage or a failed build.
    """

  package private(set) var task = Task.fuzz
  package private(set) var targets: [String] = []
  package private(set) var seconds = 60
  package private(set) var runs: Int?
  package private(set) var jobs: Int?
  private(set) var coversAllTargets = true
  private(set) var switches: Set<String> = []

  package init(_ words: [String], known: [String]) throws(FuzzError) {
    let tasks: [String: Task] = [
      "--help": .help, "-h": .help, "--list": .list, "--coverage": .coverage, "--planted": .planted,
      "--canary": .canary,
    ]
    let (switches, valued) = (
      ["--update", "--fresh", "--bytes-only", "--lean", "--reach"],
      ["--seconds", "--runs", "--jobs", "--export", "--replay"]
    )
    var rest = words[...]
    while let word = rest.popFirst() {
      let name = String(word.prefix { $0 != "=" })
      if let task = tasks[word] {
        try choose(task)
      } else if switches.contains(word) {
        self.switches.insert(word)
      } else if valued.contains(name) {
        guard let value = word.after("=").map(String.init) ?? rest.popFirst(), !value.isEmpty else {
          throw FuzzError("\(name) needs a value")
        }
        try take(value, for: name)
      } else if known.contains(word) {
        if !targets.contains(word) { targets.append(word) }
      } else {
        let choices = word.hasPrefix("-") ? tasks.keys.sorted() + switches + valued : known
        let advice = Suggestion.text(for: name, among: choices, ifNone: "")
        throw FuzzError("no \(word.hasPrefix("-") ? "flag" : "target") named '\(word)'; \(advice)")
      }
    }
    if case .replay = task, targets.count != 1 { throw FuzzError("--replay needs one target") }
    if targets.isEmpty { targets = known }
    coversAllTargets = targets.count == known.count
    if self.switches.contains("--update"),
      let other = ["--fresh", "--lean"].first(where: self.switches.contains)
    {
      throw FuzzError("--update with \(other) would drop the stored corpus, or a part of it")
    }
  }

  private mutating func take(_ value: String, for flag: String) throws(FuzzError) {
    if flag == "--export" { return try choose(.export(value)) }
    if flag == "--replay" { return try choose(.replay(value)) }
    let least = flag == "--jobs" ? 1 : 0
    guard let number = Int(value), (least...1_000_000_000).contains(number) else {
      throw FuzzError("\(flag) takes a whole number from \(least) up, not '\(value)'")
    }
    switch flag {
    case "--seconds": seconds = number
    case "--runs": runs = number
    default: jobs = number
    }
  }

  private mutating func choose(_ new: Task) throws(FuzzError) {
    guard task == .fuzz else { throw FuzzError("choose one thing to do; see --help") }
    task = new
  }
}
