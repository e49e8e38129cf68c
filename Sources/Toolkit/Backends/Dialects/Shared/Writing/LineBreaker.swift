import WirejigCore

/// Breaks a long line inside brackets, where no dialect takes that for the end of a statement.
struct LineBreaker {
  private typealias Text = ArraySlice<UInt8>
  private static let width = 110
  /// Code that nests deeper than this gains nothing from more lines.
  private static let deepestIndent = 60

  let step: Int

  func lines(of line: String, indent: Int) -> [String] {
    guard !line.isEmpty else { return [""] }
    return Self.isComment(line)
      ? [Self.spelled(line.utf8.drop { $0 == 0 }, indent)]
      : lines(of: Array(line.utf8)[...], indent)
  }

  /// What starts a line that must stay whole, such as one of a docstring.
  static let verbatim = "\0"

  static func isComment(_ line: String) -> Bool {
    ["/*", " *", "//", "#", "--", verbatim].contains { line.utf8.starts(with: $0.utf8) }
  }

  private static func spelled(_ text: some Collection<UInt8>, _ indent: Int) -> String {
    String(repeating: " ", count: indent) + String(decoding: text, as: UTF8.self)
  }

  private func lines(of text: Text, _ indent: Int) -> [String] {
    guard indent + text.count > Self.width, indent < Self.deepestIndent,
      let (range, commas) = Self.groups(in: text).max(by: { $0.range.count < $1.range.count }),
      range.count > 16
    else { return [Self.spelled(text, indent)] }
    let parts = zip([range.lowerBound] + commas, commas.map { $0 + 1 } + [range.upperBound - 1])
      .map { text[($0 + 1)..<$1].drop { $0 == .ascii(" ") } }
      .map { $0.dropLast($0.last == .ascii(" ") ? 1 : 0) }
    let filled = parts.reduce(into: [Text]()) { lines, part in
      guard let last = lines.last, indent + step + last.count + 1 + part.count <= Self.width else {
        return lines.append(part)
      }
      lines[lines.count - 1] = last + [.ascii(" ")] + part
    }
    return [Self.spelled(text[...range.lowerBound], indent)]
      + filled.flatMap { lines(of: $0, indent + step) }
      + [Self.spelled(text[(range.upperBound - 1)...], indent)]
  }

  /// The outermost brackets that close within the text, with the commas right inside them.
  private static func groups(in text: Text) -> [(range: Range<Int>, commas: [Int])] {
    var open: [(start: Int, commas: [Int])] = []
    var groups: [(range: Range<Int>, commas: [Int])] = []
    var index = text.startIndex
    while index < text.endIndex {
      let isInAngles = open.last.map { text[$0.start] == .ascii("<") } ?? false
      switch Unicode.Scalar(text[index]) {
      case "(", "[", "{": open.append((index, []))
      case "<" where index > text.startIndex && text[index - 1].isLetter: open.append((index, []))
      case ">" where isInAngles: open.removeLast()
      case "," where !open.isEmpty: open[open.count - 1].commas.append(index)
      case ")", "]", "}":
        guard let (start, commas) = open.popLast() else { break }
        while groups.last.map({ $0.range.lowerBound > start }) == true { groups.removeLast() }
        groups.append((start..<index + 1, commas))
      case "\"":
        repeat {
          index += text[index] == .ascii("\\") ? 2 : 1
        } while index < text.endIndex && text[index] != .ascii("\"")
      default: break
      }
      index += 1
    }
    return groups
  }
}
