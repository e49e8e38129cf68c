/// Breaks a line of Swift that is too long, at places where that cannot change its meaning.
struct LineBreaker {
  static let width = 120

  private static let quotes = "\"\"\""

  private typealias Text = ArraySlice<UInt8>

  private let text: Text
  /// The outermost brackets that close within the line, and string literals, with their ends.
  private var groups: [Range<Int>] = []
  /// The spaces outside those.
  private var spaces: [Int] = []

  static func lines(of line: String, indent: Int) -> [String] {
    guard !line.isEmpty else { return [""] }
    guard indent + line.utf8.count > width else {
      return [String(repeating: " ", count: indent) + line]
    }
    guard line.hasPrefix("//") else { return lines(of: Array(line.utf8)[...], indent: indent) }
    let mark = String(line.prefix { $0 == "/" || $0 == " " })
    let words = line.dropFirst(mark.count).split(separator: " ").map { Array($0.utf8)[...] }
    return fill(words, room: room(indent + mark.count)).map {
      spelled(mark.utf8 + $0, indent)
    }
  }

  private static func lines(of text: Text, indent: Int) -> [String] {
    text.count <= room(indent) ? [spelled(text, indent)] : Self(text).broken(indent: indent)
  }

  /// Deep inside many blocks, a line may still have some length.
  private static func room(_ indent: Int) -> Int { max(40, width - indent) }

  private static func spelled(_ text: some Collection<UInt8>, _ indent: Int) -> String {
    String(repeating: " ", count: indent) + String(decoding: text, as: UTF8.self)
  }

  /// Puts as many parts on each line as fit.
  private static func fill(_ parts: [Text], room: Int) -> [Text] {
    parts.reduce(into: []) { lines, part in
      guard let count = lines.last?.count, count + 1 + part.count <= room else {
        return lines.append(part)
      }
      lines[lines.count - 1] += [UInt8(ascii: " ")] + part
    }
  }

  private init(_ text: Text) {
    self.text = text
    var (index, opened) = (text.startIndex, [Int]())
    // A bracket that the line leaves open groups nothing.
    var (allGroups, allSpaces) = ([Range<Int>](), [Int]())
    while index < text.endIndex {
      let (byte, start) = (Unicode.Scalar(text[index]), index)
      index += 1
      switch byte {
      case "(", "[", "{": opened.append(start)
      case ")", "]", "}": if let open = opened.popLast() { allGroups.append(open..<index) }
      case " ": allSpaces.append(start)
      case "\"":
        let isRaw = start > text.startIndex && text[start - 1] == UInt8(ascii: "#")
        let closing = isRaw ? "\"#".utf8 : "\"".utf8
        while index < text.endIndex, !text[index...].starts(with: closing) {
          index += !isRaw && text[index] == UInt8(ascii: "\\") ? 2 : 1
        }
        index = min(text.endIndex, index + closing.count)
        allGroups.append((isRaw ? start - 1 : start)..<index)
      default: break
      }
    }
    for group in allGroups.reversed() where groups.last?.contains(group.lowerBound) != true {
      groups.append(group)
    }
    groups.reverse()
    var ahead = groups[...]
    spaces = allSpaces.filter { space in
      ahead = ahead.drop { $0.upperBound <= space }
      return ahead.first?.contains(space) != true
    }
  }

  private func broken(indent: Int) -> [String] {
    // From the loosest joint to the tightest. An operator starts a line, and punctuation ends one.
    for signs in [[";"], [","], ["||"], ["&&"], ["??", "?"]] {
      if let lines = broken(at: signs, indent: indent) { return lines }
    }
    if let group = groups.max(by: { $0.count < $1.count }), group.count > 12 {
      return broken(around: group, indent: indent)
    }
    return broken(at: ["=", ":", "+", "->"], indent: indent) ?? [Self.spelled(text, indent)]
  }

  private func broken(at signs: [String], indent: Int) -> [String]? {
    let joints = spaces.filter { space in
      signs.contains { sign in
        ";,=:".contains(sign)
          ? text[space - 1] == sign.utf8.first
            && (sign != "=" || text[space - 2] == UInt8(ascii: " "))
          : text[(space + 1)...].starts(with: "\(sign) ".utf8)
      }
    }
    guard !joints.isEmpty else { return nil }
    let parts = zip([text.startIndex - 1] + joints, joints + [text.endIndex]).map {
      text[($0 + 1)..<$1]
    }
    let isList = signs == [";"] || signs == [","] && !startsStatement
    return (signs == [";"] ? parts : Self.fill(parts, room: Self.room(indent + 2))).enumerated()
      .flatMap {
        Self.lines(of: $1, indent: $0 == 0 || isList ? indent : indent + 2)
      }
  }

  private var startsStatement: Bool {
    ["guard ", "if ", "case ", "public "].contains { text.starts(with: $0.utf8) }
  }

  private func broken(around group: Range<Int>, indent: Int) -> [String] {
    let (head, tail) = (text[..<group.lowerBound], text[group.upperBound...])
    var content = text[group].dropFirst().dropLast()
    var (opening, closing) = (text[group].prefix(1), text[group].suffix(1))
    var inside: [String]
    switch Unicode.Scalar(text[group.lowerBound]) {
    case "\"", "#":
      let hash = text[group.lowerBound] == UInt8(ascii: "#") ? "#" : ""
      content = content.dropFirst(hash.count).dropLast(hash.count)
      let pieces = Self.pieces(of: content, isRaw: !hash.isEmpty, room: Self.room(indent + 2) - 2)
      inside = pieces.map { Self.spelled($0, indent + 2) + "\\\(hash)" }
      inside[inside.count - 1].removeLast(1 + hash.count)
      // What follows the closing quotes must stay on their line, so it is broken as if they were a name.
      let mask = Array(repeating: UInt8(ascii: "_"), count: 3 + hash.count)
      var before = Self.lines(of: head + mask, indent: indent)
      var after = Self.lines(of: (mask + tail)[...], indent: indent + 2)
      before[before.count - 1] = before[before.count - 1].dropLast(mask.count) + hash + Self.quotes
      after[0] =
        Self.spelled([], indent + 2) + Self.quotes + hash
        + after[0].dropFirst(indent + 2 + mask.count)
      return before + inside + after
    case "{":
      content = content.drop { $0 == UInt8(ascii: " ") }.dropLast(
        content.last == UInt8(ascii: " ") ? 1 : 0)
      if let end = Self(content).spaces.first(where: { content[$0...].starts(with: " in ".utf8) }) {
        (opening, content) = (text[group.lowerBound..<end + 3], content[(end + 4)...])
      }
    default: break
    }
    inside = Self.lines(of: content, indent: indent + 2)
    closing += tail
    return Self.lines(of: head + opening, indent: indent) + inside
      + Self.lines(of: closing, indent: indent)
  }

  /// Cuts a literal's content between escapes, and after a space where there is one.
  private static func pieces(of content: Text, isRaw: Bool, room: Int) -> [Text] {
    var (pieces, start, index) = ([Text](), content.startIndex, content.startIndex)
    var afterSpace: Int?
    while index < content.endIndex {
      var next = index + 1
      if !isRaw, content[index] == UInt8(ascii: "\\") {
        let isScalar = content[next] == UInt8(ascii: "u")
        next = (isScalar ? content[next...].firstIndex(of: UInt8(ascii: "}")) ?? next : next) + 1
      }
      if next - start > room {
        pieces.append(content[start..<(afterSpace ?? index)])
        (start, afterSpace) = (afterSpace ?? index, nil)
      }
      if content[index] == UInt8(ascii: " ") { afterSpace = next }
      index = next
    }
    return pieces + [content[start...]]
  }
}
