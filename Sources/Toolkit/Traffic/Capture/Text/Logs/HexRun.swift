/// Groups of hex digits with one kind of separator. A change of separator ends the run, which is
/// what keeps a time or an address apart from the bytes after it.
struct HexRun {
  /// From the start of the run to the end of its line.
  let line: Text
  let text: Text
  /// Nil if there is one group.
  let separator: UInt8?
  /// The first few hundred, without `0x`.
  let groups: [Text]

  init?(_ line: Text) {
    guard var last = Self.group(line) else { return nil }
    var (groups, separator) = ([last], UInt8?.none)
    while let mark = line[last.endIndex...].first, mark.isOne(of: " \t,-:."),
      mark == separator ?? mark
    {
      var next = line[last.endIndex...].dropFirst()
      let isLoose = mark.isOne(of: " \t,")
      if isLoose { next = next.drop(while: \.isBlank) }
      if mark == .ascii(",") { _ = next.take("-") }
      guard let group = Self.group(next) else { break }
      let isWord = group.count % 2 == 1 && group.count > 1 && group.allSatisfy(\.isLetter)
      if isLoose && (isWord || Self.belongs(to: line[group.endIndex...])) { break }
      (last, separator) = (group, mark)
      if groups.count < 256 { groups.append(group) }
    }
    (self.line, text) = (line, line[..<last.endIndex])
    (self.groups, self.separator) = (groups, separator)
  }

  var rest: Text { line[text.endIndex...] }
  var isTight: Bool { separator?.isOne(of: "-:.") == true }
  var isMarked: Bool { text.begins("0x") || text.begins("0X") }
  var isInPairs: Bool { groups.allSatisfy { $0.count == 2 || isMarked && $0.count == 1 } }
  var hasLetter: Bool { groups.contains { $0.contains(where: \.isLetter) } }
  var hasDigit: Bool { groups.contains { $0.contains(where: \.isDigit) } }
  var isPadded: Bool { groups.contains { $0.count > 1 && $0.first == .ascii("0") } }
  /// Whether no decimal numbers look like this.
  var isPlainlyHex: Bool { hasLetter || isPadded || isMarked }
  /// Whether it is only the start of something, as in `12:`, `1.5` or `12 bytes`.
  var isPrefix: Bool { Self.belongs(to: rest) }
  var isElided: Bool { rest.drop { $0.isOne(of: " ,-") }.prefix(3).hasEllipsis }

  /// Whether nothing but punctuation, a remark or a length follows.
  var isLast: Bool {
    let tail = rest.dropFirst(rest.begins(". ") ? 1 : 0).trimmed
    return isElided || ["(", "|", "#", "//", "len"].contains(where: tail.begins)
      || !tail.contains(where: \.isAlphanumeric)
  }

  /// The same without what may be numbers of a prefix: `8120 16 48` or `8120 16483303`.
  var afterNumbers: HexRun? {
    guard !isTight, let width = groups.last?.count, groups[0].count != width else { return nil }
    let lead = groups.prefix { $0.count != width }
    let own = groups.dropFirst(lead.count)
    let isWide =
      own.count == 1 && width % 2 == 0 && width > 4
      && lead.allSatisfy { $0.number() != nil && $0.count > 2 }
    guard isWide || own.count > 1 && own.allSatisfy({ $0.count == 2 }),
      let end = lead.last?.endIndex
    else { return nil }
    return HexRun(line[end...].drop { $0.isOne(of: " \t,") })
  }

  var afterOneNumber: HexRun? {
    guard separator == 0x20, groups.count > 2, !isMarked, groups[0].number() ?? 0 >= 10 else {
      return nil
    }
    return HexRun(line[groups[1].startIndex...])
  }

  private static func belongs(to rest: Text) -> Bool {
    rest.first?.isOne(of: ":=/") == true || rest.begins(" byte")
      || rest.first?.isOne(of: "-.") == true && rest.dropFirst().first?.isAlphanumeric == true
  }

  private static func group(_ text: Text) -> Text? {
    var rest = text
    _ = rest.take("0x") || rest.take("0X")
    let digits = rest.take(while: \.isHexDigit)
    return digits.isEmpty || rest.first?.isLetter == true || rest.begins("_") ? nil : digits
  }
}
