/// Writes a random spec. Each decision has a name and follows from the seed and that name alone, so
/// turning one decision gives an edit that leaves the rest of the spec as it was.
///
/// Fields are named `f…` and cases `c…`, each once. `…Now` is a declared rename, and `…Else` an
/// undeclared one.
package final class SpecMaker {
  let seed: UInt64
  private let turns: [String: Int]
  package private(set) var decisions: [String] = []
  private var declarations: [String] = []

  /// - Parameter turns: By how many options to turn some decisions.
  package init(seed: UInt64, turns: [String: Int] = [:]) { (self.seed, self.turns) = (seed, turns) }

  package func text() -> String {
    let kinds = [
      "binary struct", "binary struct", "binary struct", "binary union", "json struct",
      "json struct", "json union", "text",
    ]
    switch kinds[Int(seed % UInt64(kinds.count))] {
    case "binary struct": _ = binaryStruct("M", depth: 0)
    case "binary union": _ = binaryUnion("M", depth: 0)
    case "json struct": _ = jsonStruct("M", depth: 0)
    case "json union": _ = jsonUnion("M", depth: 0)
    default: _ = textStruct("M")
    }
    return specText
  }

  /// With all that has been declared so far.
  var specText: String {
    "protocol P { peers app, byteOrder little }\n" + declarations.joined(separator: "\n")
  }

  func pick<Option>(_ name: String, _ options: [Option]) -> Option {
    var random = SeededGenerator(
      seed: name.utf8.reduce(seed) { ($0 ^ UInt64($1)) &* 0x100_0000_01B3 })
    if !decisions.contains(name) { decisions.append(name) }
    return options[(Int(random.next() >> 33) + turns[name, default: 0]) % options.count]
  }

  /// One of the options in about one of `odds` cases, and after an edit if there was none before.
  func maybe(_ name: String, _ options: [String], odds: Int = 3) -> String {
    let plain = SpecMaker(seed: seed)
    let all = [""] + options
    let start =
      plain.pick(name + "?", Array(0..<odds)) == 0 ? plain.pick(name, Array(1..<all.count)) : 0
    if !decisions.contains(name) { decisions.append(name) }
    return all[turns[name].map { (start + 1 + $0 % options.count) % all.count } ?? start]
  }

  func has(_ name: String, odds: Int = 3) -> Bool { maybe(name, ["yes"], odds: odds) != "" }

  /// The keys of the members that are there, perhaps with two swapped.
  func members(of key: String, count: Int = 4) -> [String] {
    var keys = (0..<count).map { "\(key)\($0)" }.filter {
      $0 == key + "0" || has($0 + ".there", odds: 2)
    }
    if keys.count > 1, has(key + ".swap", odds: 1000) {
      keys.swapAt(keys.count - 1, keys.count - 2)
    }
    return keys
  }

  /// A name, and the attribute that goes with it.
  func name(_ prefix: String, _ key: String) -> (name: String, was: String) {
    let suffix = key.hasSuffix("1") ? maybe(key + ".name", ["Now", "Else"], odds: 1000) : ""
    return (prefix + key + suffix, suffix == "Now" ? " @was(\(prefix)\(key))" : "")
  }

  func declare(_ kind: String, _ key: String, _ head: String, _ members: [String]) -> String {
    let name = key == "M" ? key : "T" + key + maybe(key + ".typeName", ["X"], odds: 1000)
    declarations.append(
      "\(kind) \(name)\(head)\(key == "M" ? " @from(app)" : "") {\n  \(members.joined(separator: "\n  "))\n}"
    )
    return name
  }

  func number(_ key: String) -> String {
    maybe(key + ".range", [" @range(0...100)", " @range(1...20)", " @range(0...3, 10)"], odds: 4)
      + maybe(key + ".scale", [" @scale(0.5)", " @scale(2)", " @offset(-4)"], odds: 8)
      + maybe(key + ".missing", [" @missing(127)", " @missing(126)"], odds: 10)
      + maybe(key + ".unit", [#" @unit("s")"#, #" @unit("ms")"#], odds: 4)
  }

  func length(_ key: String) -> String {
    maybe(key + ".length", [" @length(0...4)", " @length(1...)", " @length(2...300)"], odds: 4)
  }

  func string(_ key: String) -> String {
    "string" + length(key)
      + maybe(
        key + ".pattern",
        [#" @pattern("[a-z]*")"#, #" @pattern("[a-c]{2,4}")"#, #" @pattern("[^/]*")"#], odds: 5)
  }

  func enumeration(_ key: String, of raw: String) -> String {
    let cases = members(of: key + "e").map { key in
      let (name, was) = name("c", key)
      let tags =
        raw == "string"
        ? [#" = "\#(key)""#, #" = "x\#(key)""#, #" = "x\#(key)" @also("\#(key)")"#]
        : [" = \(3 + (Int(key.suffix(1)) ?? 0))"]
      return name + maybe(key + ".tag", tags, odds: 6) + was
    }
    let folds = raw == "string" ? maybe(key + ".case", [" @ignoreCase"], odds: 8) : ""
    return declare(
      "enum", key + "e", ": \(raw)\(maybe(key + ".open", [" @open"], odds: 2))\(folds)", cases)
  }

  /// A rule on some fields, each given with the kind of its value.
  func rule(_ key: String, _ fields: [(name: String, kind: String)]) -> [String] {
    let tests = fields.flatMap { name, kind -> [String] in
      switch kind {
      case "integer": ["\(name) <= 10", "\(name) != 3", "\(name) in 2...15", "\(name) % 2 == 0"]
      case "string": ["count(\(name)) < 4", #"\#(name) != "ab""#, #"matches(\#(name), "a.*")"#]
      case "bool": [name, "!\(name)"]
      case "list": ["count(\(name)) != 1"]
      default: ["has(\(name))"]
      }
    }
    let numbers = fields.filter { $0.kind == "integer" }.map(\.name)
    let orders =
      numbers.count < 2 ? [] : ["\(numbers[0]) <= \(numbers[1])", "\(numbers[0]) < \(numbers[1])"]
    guard !tests.isEmpty, has(key + ".rule", odds: 4) else { return [] }
    return [
      "require " + pick(key + ".test", orders + tests)
        + maybe(key + ".more", tests.map { " || " + $0 })
    ]
  }
}
