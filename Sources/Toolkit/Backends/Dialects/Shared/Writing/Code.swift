import WirejigCore

/// Lines of source, with their indentation.
final class Code {
  private(set) var lines: [(depth: Int, text: String)] = []
  private var depth = 0

  func line(_ text: String) { lines.append((depth, text)) }

  /// Empty lines between declarations.
  func gap(_ count: Int = 1) {
    guard let last = lines.last, !last.text.isEmpty, last.depth >= depth else { return }
    for _ in 0..<count { line("") }
  }

  func indented(_ body: () -> Void) {
    depth += 1
    body()
    depth -= 1
  }

  /// `head {`, the body, and the closing brace.
  func braces(_ head: String, closing: String = "}", _ body: () -> Void) {
    line(head + " {")
    indented(body)
    line(closing)
  }

  /// Makes one block of the last, which starts at a line, and the only one inside it.
  func joinHeads(at start: Int, as head: String) {
    lines[start...] =
      [(lines[start].depth, head)] + lines[(start + 2)...].map { ($0.depth - 1, $0.text) }
  }

  func replace(_ range: ClosedRange<Int>, withHead head: String) {
    lines.replaceSubrange(range, with: [(lines[range.lowerBound].depth, head)])
  }

  /// Whether the block at hand ends in a statement that leaves it.
  var endsInJump: Bool {
    lines.last.map {
      $0.depth == depth && ($0.text.hasPrefix("return ") || $0.text.hasPrefix("throw "))
    } == true
  }

  func append(_ other: Code, _ change: (String) -> String = { $0 }) {
    lines += other.lines.map { (depth + $0.depth, change($0.text)) }
  }

  /// A comment between `/**` and `*/`, which nothing in the text can end or nest.
  func documentation(_ paragraphs: [String]) {
    let text = Self.commentLines(paragraphs).map { line in
      line.unicodeScalars.reduce(into: "") { text, scalar in
        let last = text.unicodeScalars.last
        // A tag such as @ts-ignore or @deprecated would steer a tool.
        let isTag = scalar == "@" && last != "`" && last?.properties.isAlphabetic != true
        if scalar == "/" && last == "*" || scalar == "*" && last == "/" || isTag {
          text += "\\"
        }
        text.unicodeScalars.append(scalar)
      }
    }
    guard text.count > 1 else { return text.first.map { line("/** \($0) */") } ?? () }
    line("/**")
    for part in text { line(part.isEmpty ? " *" : " * \(part)") }
    line(" */")
  }

  /// Text from a spec, with nothing that would end a line or reorder it.
  static func commentLines(_ paragraphs: [String]) -> [String] {
    let text = paragraphs.filter { !$0.isEmpty }.joined(separator: "\n\n")
    guard !text.isEmpty else { return [] }
    return text.unicodeScalars.split(separator: "\n", omittingEmptySubsequences: false).map {
      $0.map(Wording.printable).joined()
    }
  }

  /// The names that stand in it outside strings and comments, and not as members or labels. One before
  /// a dot or a call is there with that sign too.
  var names: Set<String> {
    var names: Set<String> = []
    for line in lines where !LineBreaker.isComment(line.text) {
      var (word, isInString, isEscaped) = ([UInt8](), false, false)
      for byte in line.text.utf8 + [0] {
        if isInString {
          isInString = isEscaped || byte != .ascii("\"")
          isEscaped = !isEscaped && byte == .ascii("\\")
        } else if byte.isLetter || byte.isDigit || "_$".utf8.contains(byte) {
          word.append(byte)
        } else {
          if !word.isEmpty, byte != .ascii(":") {
            names.insert(String(decoding: word, as: UTF8.self))
          }
          if byte == .ascii(".") || byte == .ascii("(") {
            names.insert(String(decoding: word + [byte], as: UTF8.self))
          }
          (word, isInString) = (byte == .ascii(".") ? [byte] : [], byte == .ascii("\""))
        }
      }
    }
    return names
  }

  func text(indentingBy width: Int) -> String {
    let breaker = LineBreaker(step: width)
    return lines.flatMap { breaker.lines(of: $0.text, indent: width * $0.depth) }
      .map { $0 + "\n" }.joined()
  }
}
