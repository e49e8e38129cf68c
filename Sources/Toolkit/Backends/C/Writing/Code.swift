import WirejigCompiler
import WirejigCore

/// Lines of C, with their indentation.
final class Code {
  typealias Line = (depth: Int, text: String)

  private static let width = 100

  var lines: [Line] = []
  private(set) var depth = 0
  /// The names of variables in the open blocks, each with the last number that was put after it.
  var names = ScopedTable<String, Int>()

  var text: String {
    lines.flatMap(Self.broken).map { $0 + "\n" }.joined()
  }

  func line(_ text: String) { lines.append((depth, text)) }

  /// An empty line between declarations.
  func gap() {
    if let last = lines.last, !last.text.isEmpty, !last.text.hasSuffix("{") { line("") }
  }

  func append(_ other: Code) { lines += other.lines.map { (depth + $0.depth, $0.text) } }

  func indented(_ body: () -> Void) {
    depth += 1
    scoped(body)
    depth -= 1
  }

  /// - Precondition: All that `body` declares lies in braces, or in the head of a loop.
  func scoped(_ body: () -> Void) {
    let mark = names.mark
    body()
    names.undo(to: mark)
  }

  func block(_ head: String, closing: String = "}", _ body: () -> Void) {
    line(head.isEmpty ? "{" : head + " {")
    indented(body)
    line(closing)
  }

  /// An `if` or a loop, which goes on one line if it has one short statement.
  func control(_ head: String, _ body: () -> Void) {
    let start = lines.count
    block(head, body)
    guard lines.count == start + 3, case let only = lines[start + 1].text, !only.hasPrefix("if "),
      !only.hasPrefix("for "),
      !only.hasPrefix("while "), !only.declaresVariable,
      2 * depth + head.utf8.count + only.utf8.count < Self.width
    else { return }
    lines[start...] = [(depth, "\(head) \(only)")]
  }

  /// - Parameter opening: `/**` for what documents a declaration.
  func comment(_ paragraphs: [String], opening: String = "/**") {
    let text = paragraphs.filter { !$0.isEmpty }.joined(separator: "\n\n")
    guard !text.isEmpty else { return }
    let room = max(40, Self.width - 2 * depth - 7)
    let parts = text.unicodeScalars.split(separator: "\n", omittingEmptySubsequences: false).flatMap
    {
      Self.wrapped(String($0).cComment, to: room)
    }
    guard parts.count > 1 else { return line("\(opening) \(parts[0]) */") }
    line(opening)
    for part in parts { line(part.isEmpty ? " *" : " * \(part)") }
    line(" */")
  }

  private static func wrapped(_ text: String, to room: Int) -> [String] {
    // A line of a spec's comment is about this long already, and breaking it would leave a stub.
    guard text.utf8.count > room + 20 else { return [text] }
    var parts = [""]
    for word in text.unicodeScalars.split(separator: " ").map(String.init) {
      let last = parts[parts.count - 1]
      if !last.isEmpty, last.utf8.count + word.utf8.count >= room { parts.append("") }
      parts[parts.count - 1] += (parts[parts.count - 1].isEmpty ? "" : " ") + word
    }
    return parts
  }

  /// Breaks a long statement at the spaces that lie in the fewest brackets.
  private static func broken(_ line: Line) -> [String] {
    guard !line.text.isEmpty else { return [""] }
    let (bytes, margin) = (Array(line.text.utf8), String(repeating: "  ", count: line.depth))
    guard margin.count + bytes.count > width, !"#/ ".utf8.contains(bytes[0]) else {
      return [margin + line.text]
    }
    var spaces = line.text.spaces.filter {
      ",&|?:=)T".utf8.contains(bytes[$0.offset - 1]) && bytes[$0.offset + 1] != .ascii("{")
    }[...]
    var (parts, start) = ([String](), 0)
    while true {
      let indent = margin + (parts.isEmpty ? "" : "    ")
      let room = max(30, width - indent.count)
      spaces = spaces.drop { $0.offset <= start }
      let fitting = spaces.prefix { $0.offset - start <= room }
      let late = fitting.filter { $0.offset - start > room / 3 }.reversed().min {
        $0.depth < $1.depth
      }
      let end = bytes.count - start <= room ? nil : (late ?? fitting.last ?? spaces.first)?.offset
      parts.append(indent + String(decoding: bytes[start..<(end ?? bytes.count)], as: UTF8.self))
      guard let end else { return parts }
      start = end + 1
    }
  }
}

extension String {
  /// Whether a statement starts with a type and a name.
  var declaresVariable: Bool {
    let words = split(separator: " ", maxSplits: 2)
    guard words.count > 1, !["return", "goto"].contains(words[0]),
      words[0].utf8.allSatisfy(\.isInName)
    else { return false }
    return words[1].utf8.drop { $0 == .ascii("*") }.first?.isInName == true
  }
}
