/// Lines of Swift, with their indentation.
final class Code {
  struct Line {
    enum Role: Equatable {
      case plain
      /// Declares a name, and is dropped if nothing after it uses the name.
      case declares(String)
      /// Sets the error path, and is dropped if nothing throws under it.
      case setsPath
    }

    var depth: Int
    var text: String
    var role = Role.plain

    /// The identifiers and keywords outside its string literals' text.
    var words: [Substring] { Code.words(in: text) }
  }

  var lines: [Line] = []
  private var depth = 0

  var text: String {
    var text = ""
    var rest = lines[...]
    while let line = rest.popFirst() {
      text += line.text.isEmpty ? "" : String(repeating: "  ", count: line.depth) + line.text
      // An arm of one short statement shares its label's line.
      let arm =
        line.text.hasSuffix(":") && !line.text.hasPrefix("//")
        ? rest.prefix(2).prefix { $0.depth > line.depth } : []
      if arm.count == 1, line.text.count + rest[rest.startIndex].text.count < 80 {
        text += " " + rest.removeFirst().text
      }
      text += "\n"
    }
    return text
  }

  func line(_ text: String, _ role: Line.Role = .plain) {
    lines.append(Line(depth: depth, text: text, role: role))
  }

  /// An empty line between members.
  func gap() {
    if let last = lines.last, !last.text.isEmpty, !last.text.hasSuffix("{") { line("") }
  }

  func documentation(_ paragraphs: [String]) {
    let text = paragraphs.filter { !$0.isEmpty }.joined(separator: "\n\n")
    guard !text.isEmpty else { return }
    for part in text.unicodeScalars.split(separator: "\n", omittingEmptySubsequences: false) {
      line(part.isEmpty ? "///" : "/// \(String(part).swiftComment)")
    }
  }

  /// `head {`, the body, and the closing brace. A closure's parameters go after the opening brace.
  func block(_ head: String, parameters: String = "", closing: String = "}", _ body: () -> Void) {
    line(parameters.isEmpty ? "\(head) {" : "\(head) { \(parameters) in")
    indented(body)
    line(closing)
  }

  func indented(_ body: () -> Void) {
    depth += 1
    body()
    depth -= 1
  }

  /// `guard condition else { throw error }`.
  func require(_ condition: String, orThrow error: String) {
    guard condition.count + error.count > 64 else {
      return line("guard \(condition) else { throw \(error) }")
    }
    block("guard \(condition) else") { line("throw \(error)") }
  }

  /// A `switch` whose last arm takes all that the others do not.
  func select(
    _ subject: String, _ arms: [(pattern: String, body: () -> Void)], isExhaustive: Bool = false
  ) {
    line("switch \(subject) {")
    for (index, arm) in arms.enumerated() {
      line(index == arms.count - 1 && !isExhaustive ? "default:" : "case \(arm.pattern):")
      let count = lines.count
      indented {
        arm.body()
        if !lines[count...].contains(where: { $0.role == .plain }) { line("break") }
      }
    }
    line("}")
  }

  func append(_ other: [Line]) {
    lines += other.map { Line(depth: $0.depth + depth, text: $0.text, role: $0.role) }
  }

  /// Takes back what `body` writes, so that the caller can look at it before placing it.
  func capture(_ body: () -> Void) -> [Line] {
    let (count, outer) = (lines.count, depth)
    depth = 0
    body()
    depth = outer
    defer { lines.removeLast(lines.count - count) }
    return Array(lines[count...])
  }

  /// Splits Swift into words. Inside a string only `\(version)` counts, and member names do not.
  static func words(in text: String) -> [Substring] {
    var words: [Substring] = []
    var rest = text[...]
    var previous: Character = " "
    while let next = rest.first {
      if rest.hasPrefix("#\"") {
        rest = rest.dropFirst(2)
        while !rest.isEmpty && !rest.hasPrefix("\"#") { rest.removeFirst() }
        rest = rest.dropFirst(2)
      } else if next == "\"" {
        rest.removeFirst()
        while let inner = rest.popFirst(), inner != "\"" {
          if inner == "\\", rest.hasPrefix("(version)") { words.append("version") }
          if inner == "\\" { rest = rest.dropFirst() }
        }
      } else if next.isLetter || next == "_" {
        let word = rest.prefix { $0.isLetter || $0.isNumber || $0 == "_" }
        rest = rest[word.endIndex...]
        let isLabel = rest.first == ":" && (previous == "(" || previous == ",")
        if previous != "." && !isLabel { words.append(word) }
        previous = "a"
      } else {
        // The dots of a range do not make a member of what follows.
        if rest.hasPrefix("...") {
          (rest, previous) = (rest.dropFirst(3), " ")
          continue
        }
        rest.removeFirst()
        if next != " " { previous = next }
      }
    }
    return words
  }
}

extension [Code.Line] {
  var canThrow: Bool { contains { $0.words.contains("try") || $0.words.contains("throw") } }

  func uses(_ name: String) -> Bool { contains { $0.words.contains(name[...]) } }

  /// Without the declarations that nothing uses and the paths that nothing throws under.
  var pruned: Self {
    var kept: Self = []
    // By depth, the words of the lines below that lie in the same block or in blocks within it.
    var used: [Set<Substring>] = []
    var throwsAhead = false
    for var line in reversed() {
      while used.count <= line.depth { used.append([]) }
      while used.count > line.depth + 1 {
        let inner = used.removeLast()
        used[line.depth].formUnion(inner)
      }
      if case .declares(let name) = line.role, !used[line.depth].contains(name[...]) { continue }
      if line.role == .setsPath {
        guard throwsAhead else { continue }
        throwsAhead = false
      } else {
        line.role = .plain
        throwsAhead = throwsAhead || [line].canThrow
      }
      used[line.depth].formUnion(line.words)
      kept.append(line)
    }
    return kept.reversed()
  }
}
