import WirejigCompiler
import WirejigCore
import WirejigValidator

/// The words after a command, sorted into flags and operands.
struct Invocation {
  private let usage: Usage
  private(set) var operands: [String] = []
  /// How many of the operands came after `--`.
  private(set) var trailingCount = 0
  private var values: [String: [String]] = [:]

  init(_ words: ArraySlice<String>, for usage: Usage) throws(UsageError) {
    self.usage = usage
    var rest = words
    while let word = rest.popFirst() {
      if word == "--" {
        (operands, trailingCount) = (operands + rest, rest.count)
        break
      } else if Self.isFlag(word) {
        try take(word == "-h" ? Flag.help.name : word, from: &rest)
      } else {
        operands.append(word)
      }
    }
  }

  func has(_ flag: Flag) -> Bool { values[flag.name] != nil }

  subscript(flag: Flag) -> String? { values[flag.name]?.first }

  func all(_ flag: Flag) -> [String] { values[flag.name] ?? [] }

  /// The value of `--format`, which is `text` unless given.
  var format: String { self[.format([])] ?? "text" }

  /// Reads a count, or a size such as `64M`.
  func number(_ flag: Flag, atLeast least: Int = 1) throws(UsageError) -> Int? {
    guard let text = self[flag] else { return nil }
    let digits = text.prefix { $0.isASCII && $0.isNumber }
    let unit = text.dropFirst(digits.count).lowercased()
    let isSize = flag.value == "SIZE"
    let power = ["k", "m", "g"].firstIndex { isSize && [$0, $0 + "b", $0 + "ib"].contains(unit) }
    let shift = power.map { 10 * ($0 + 1) } ?? 0
    // The bound leaves room for arithmetic on the number.
    guard let number = Int(digits), unit.isEmpty || power != nil, number >= least,
      number <= Int.max >> (16 + shift)
    else {
      let wanted = isSize ? "a size such as 65536, 512K or 64M" : "a whole number from \(least) up"
      throw UsageError("\(flag.name) takes \(wanted), not '\(text)'")
    }
    return number << shift
  }

  /// An error that also shows how the command is called.
  func misuse(_ text: String) -> UsageError {
    UsageError("\(text); usage: wirejig \(usage.name) \(usage.operands)")
  }

  /// `-` is standard input, and `-5` a value.
  private static func isFlag(_ word: String) -> Bool {
    word.hasPrefix("--") || word.hasPrefix("-") && word.dropFirst().first?.isLetter == true
  }

  private mutating func take(_ word: String, from rest: inout ArraySlice<String>) throws(UsageError)
  {
    let name = String(word.prefix { $0 != "=" })
    let flags = usage.flags + [.help]
    guard let flag = flags.first(where: { $0.name == name }) else {
      let names = flags.map(\.name)
      let meant =
        Suggestion.closest(to: name, among: names)
        ?? names.first { $0.hasPrefix(name) || $0.hasPrefix("-" + name) }
      let advice = meant.map { "did you mean '\($0)'?" } ?? "see 'wirejig \(usage.name) --help'"
      throw UsageError("\(usage.name) has no flag '\(name)'; \(advice)")
    }
    var value = word == name ? nil : String(word.dropFirst(name.count + 1))
    if let wanted = flag.value {
      if value == nil && rest.first?.hasPrefix("--") == false { value = rest.popFirst() }
      guard let value, !value.isEmpty else { throw UsageError("\(name) needs a value: \(wanted)") }
      guard flag.choices.isEmpty || flag.choices.contains(value) else {
        let meant = Suggestion.closest(to: value, among: flag.choices)
        let advice = meant.map { "did you mean '\($0)'?" } ?? "use \(Wording.list(flag.choices))"
        throw UsageError("\(name) cannot be '\(value)'; \(advice)")
      }
      guard flag.repeats || self[flag] ?? value == value else {
        throw UsageError("\(name) is given twice")
      }
    } else if value != nil {
      throw UsageError("\(name) takes no value")
    }
    values[name, default: []].append(value ?? "")
  }
}
