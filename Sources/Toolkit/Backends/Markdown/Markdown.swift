import WirejigCore

/// GitHub Flavored Markdown, in which text from a spec or a message stays text.
enum Markdown {
  /// One line that renders as the text itself.
  static func text(_ text: String) -> String {
    let scalars = Array(text.unicodeScalars)
    func isAlphanumeric(_ index: Int) -> Bool {
      scalars.indices.contains(index) && scalars[index].isASCII
        && (UInt8(scalars[index].value).isLetter || UInt8(scalars[index].value).isDigit)
    }
    let firstNonDigit = scalars.firstIndex { !("0"..."9").contains($0) }
    return scalars.indices.map { index in
      let scalar = scalars[index]
      let isMarkup =
        switch scalar {
        case "\\", "`", "*", "[", "]", "~", "$", "#": true
        case "_": !isAlphanumeric(index - 1) || !isAlphanumeric(index + 1)
        case "-", "+", "=": index == 0 && !isAlphanumeric(1)
        // These would start a list, or make a link of an address.
        case ".", ")":
          index > 0 && index == firstNonDigit && !isAlphanumeric(index + 1)
            || scalars[..<index].suffix(3).elementsEqual("www".unicodeScalars)
        case ":": scalars[index...].starts(with: "://".unicodeScalars)
        default: false
        }
      return ["&": "&amp;", "<": "&lt;", ">": "&gt;"][scalar]
        ?? (isMarkup ? "\\" : "") + Wording.printable(scalar)
    }.joined()
  }

  /// A doc comment on one line. What it has in a pair of backticks is code, and all else is text.
  static func prose(_ comment: String) -> String {
    let parts = comment.oneLine.unicodeScalars.split(
      separator: "`", omittingEmptySubsequences: false
    )
    .map { String($0) }
    guard parts.count % 2 == 1, !parts.dropFirst().dropLast().contains("") else {
      return text(comment.oneLine)
    }
    return parts.enumerated().map { $0 % 2 == 0 ? text($1) : code($1) }.joined()
  }

  /// A doc comment's paragraphs.
  static func paragraphs(_ comment: String) -> [String] {
    comment.split(separator: "\n", omittingEmptySubsequences: false)
      .split { $0.allSatisfy(\.isWhitespace) }.map { prose($0.joined(separator: " ")) }
  }

  static func code(_ text: String) -> String {
    guard !text.isEmpty else { return "(empty)" }
    let shown = text.unicodeScalars.map(Wording.printable).joined()
    let fence = fence(around: shown, atLeast: 1)
    let isPadded = shown.utf8.first == .ascii(" ") && shown.utf8.contains { $0 != .ascii(" ") }
    let pad = fence.count > 1 || isPadded ? " " : ""
    return fence + pad + shown + pad + fence
  }

  static func code(_ value: JSONValue) -> String { code(value.description) }

  static func block(_ text: String, language: String = "text") -> String {
    let shown = text.unicodeScalars.map { $0 == "\n" ? "\n" : Wording.printable($0) }.joined()
    let fence = fence(around: shown, atLeast: 3)
    return "\(fence)\(language)\n\(shown)\n\(fence)"
  }

  static func list(_ items: [String]) -> String { items.map { "- \($0)" }.joined(separator: "\n") }

  /// Leaves out the columns that are empty.
  static func table(_ headers: [String], _ rows: [[String]]) -> String {
    let columns = headers.indices.filter { column in rows.contains { !$0[column].isEmpty } }
    guard !columns.isEmpty else { return "" }
    return ([headers, headers.map { _ in "---" }] + rows).map { row in
      let cells = columns.map { column in
        row[column].unicodeScalars.map { $0 == "|" ? "\\|" : String($0) }.joined()
      }
      return "| \(cells.joined(separator: " | ")) |"
    }.joined(separator: "\n")
  }

  /// The anchor that GitHub and GitLab give a heading of ASCII text.
  static func anchor(of heading: String) -> String {
    String(
      heading.lowercased().filter { $0.isLetter || $0.isNumber || " _-".contains($0) }.map {
        $0 == " " ? "-" : $0
      })
  }

  private static func fence(around text: String, atLeast least: Int) -> String {
    let longest = text.utf8.split { $0 != .ascii("`") }.map(\.count).max() ?? 0
    return String(repeating: "`", count: max(least, longest + 1))
  }
}

extension [String] {
  /// Those that say something, as one paragraph.
  var paragraph: String { filter { !$0.isEmpty }.joined(separator: " ") }
}
