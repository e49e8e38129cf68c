/// Lines of Swift, with their indentation.
final class Code {
  private typealias Line = (depth: Int, text: String)

  private var lines: [Line] = []
  private var depth = 0

  var text: String {
    var text = ""
    for line in Self.joiningShortBlocks(lines) {
      for part in LineBreaker.lines(of: line.text, indent: 2 * line.depth) { text += part + "\n" }
    }
    return text
  }

  /// An arm or an `if` of one short statement goes on one line, and so does one with such an `else`.
  private static func joiningShortBlocks(_ lines: [Line]) -> [Line] {
    var (rest, joined) = (lines[...], [Line]())
    while var line = rest.popFirst() {
      let (ahead, depth) = (Array(rest.prefix(4)), line.depth)
      let shape = ahead.map { $0.depth == depth ? $0.text : $0.depth == depth + 1 ? "inner" : "" }
      var count = 0
      if line.text.hasPrefix("if "), line.text.hasSuffix("{") {
        count =
          shape.starts(with: ["inner", "}"])
          ? 2 : shape == ["inner", "} else {", "inner", "}"] ? 4 : 0
      } else if line.text.hasSuffix(":"), !line.text.hasPrefix("//"), shape.first == "inner" {
        count = ahead.count > 1 && ahead[1].depth > depth ? 0 : 1
      }
      let whole = ([line] + ahead.prefix(count)).map(\.text).joined(separator: " ")
      if 2 * depth + whole.utf8.count <= 100 {
        line.text = whole
        rest.removeFirst(count)
      }
      joined.append(line)
    }
    return joined
  }

  private func fits(_ text: String, at depth: Int) -> Bool {
    2 * depth + text.utf8.count <= LineBreaker.width
  }

  func line(_ text: String) { lines.append((depth, text)) }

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

  /// Marks an enum as one that later versions of the spec may add cases to.
  func nonexhaustive() {
    line("#if hasAttribute(nonexhaustive)")
    indented { line("@nonexhaustive") }
    line("#endif")
  }

  func indented(_ body: () -> Void) {
    depth += 1
    body()
    depth -= 1
  }

  /// `guard condition else { throw error }`.
  func require(_ condition: String, orThrow error: String) {
    let whole = "guard \(condition) else { throw \(error) }"
    fits(whole, at: depth)
      ? line(whole) : block("guard \(condition) else") { line("throw \(error)") }
  }
}
