import WirejigCore

struct Token {
  enum Kind: Equatable {
    case word(String)
    case number(Rational)
    case string(String)
    case symbol(String)
    case fault(Diagnostic)
    case end
  }

  let kind: Kind
  let place: SpecPlace
  let startsLine: Bool
  /// The `///` lines just before it.
  let documentation: String
}

/// Makes tokens on demand, since a test's value is JSON and is not for this lexer to read.
struct Lexer {
  let file: SourceFile
  var offset = 0

  /// By their first byte, with the longest first.
  private static let symbols = Dictionary(
    grouping: ["...", "==", "!=", "<=", ">=", "&&", "||", "->"]
      + "{}[]():,?=@.!<>&+-*/%~".map(String.init),
    by: \.utf8.first)

  private static let foreignStarts = Set(foreignHabits.flatMap(\.signs).map(\.utf8.first))

  /// What other languages have and this one does not, with what to write instead.
  private static let foreignHabits: [(signs: [String], suggestion: String)] = [
    (["/*", "#"], "comments start with //"), ([";"], "members end at a line end or a comma"),
    (["'", "“", "”"], "use straight double quotes"),
    ([".."], "a range has three dots and includes both ends"),
    (["<<", ">>", "|", "^"], "there is only + - * / % &; a bit group takes bits apart"),
  ]

  private func byte(_ ahead: Int = 0) -> UInt8 {
    offset + ahead < file.utf8.count ? file.utf8[offset + ahead] : 0
  }

  private func sees(_ text: String) -> Bool {
    byte() == text.utf8.first && file.utf8[offset...].starts(with: text.utf8)
  }

  private var isAtEnd: Bool { offset >= file.utf8.count }

  private func place(from start: Int) -> SpecPlace { SpecPlace(file: file, range: start..<offset) }

  mutating func next() -> Token {
    var startsLine = offset == 0
    var documentation: [String] = []
    while !isAtEnd {
      let next = byte()
      if next == .ascii("\n") { startsLine = true }
      if next.isJSONSpace {
        offset += 1
      } else if next > 0x7F, sees("\u{A0}") {
        // Text copied from a web page is often indented with no-break spaces.
        offset += 2
      } else if next == .ascii("/"), sees("//") {
        let isDocumentation = startsLine && sees("///") && !sees("////")
        let start = offset + (sees("/// ") ? 4 : 3)
        offset = file.line(at: offset).range.upperBound
        if isDocumentation { documentation.append(file.text(start..<offset)) }
      } else {
        break
      }
    }
    let start = offset
    let kind: Token.Kind
    do { kind = try scan() } catch { kind = .fault(error) }
    return Token(
      kind: kind, place: place(from: start), startsLine: startsLine,
      documentation: documentation.joined(separator: "\n"))
  }

  private mutating func scan() throws(Diagnostic) -> Token.Kind {
    let start = offset
    if isAtEnd { return .end }
    if byte().isDigit { return .number(try number()) }
    if byte().isLetter || byte() == .ascii("_") { return .word(word()) }
    if file.utf8[offset...].drop(while: { $0 == .ascii("#") }).first == .ascii("\"") {
      return .string(try string())
    }
    let habit =
      Self.foreignStarts.contains(byte())
      ? Self.foreignHabits.first { $0.signs.contains(where: sees) } : nil
    if habit == nil || sees("...") || sees("||"),
      let symbol = Self.symbols[byte()]?.first(where: sees)
    {
      offset += symbol.utf8.count
      return .symbol(symbol)
    }
    let suggestion = habit?.suggestion ?? "names are ASCII"
    repeat { offset += 1 } while byte() & 0xC0 == 0x80
    throw Diagnostic(
      .syntax, at: place(from: start), "unexpected \(Wording.quote(place(from: start).text))",
      suggestion: suggestion)
  }

  private mutating func word() -> String {
    let start = offset
    while case let next = byte(), next.isLetter || next.isDigit || next == .ascii("_") {
      offset += 1
    }
    return place(from: start).text
  }

  private mutating func number() throws(Diagnostic) -> Rational {
    let start = offset
    let radix = sees("0x") || sees("0X") ? 16 : sees("0b") ? 2 : 10
    _ = word()
    while radix == 10, byte(1).isDigit,
      byte() == .ascii(".") || byte(-1) | 0x20 == .ascii("e") && "+-".utf8.contains(byte())
    {
      offset += 1
      _ = word()
    }
    var text = place(from: start).text.filter { $0 != "_" }
    // Tables often pad decimals with zeros, which JSON's syntax forbids.
    while text.hasPrefix("0"), text.utf8.dropFirst().first?.isDigit == true { text.removeFirst() }
    let value =
      radix == 10
      ? JSONNumber(literal: text).flatMap(Rational.init)
      : UInt64(text.dropFirst(2), radix: radix).map { Rational(WideInteger($0)) }
    guard let value else {
      throw Diagnostic(
        .syntax, at: place(from: start), "this is not a number that a spec can hold",
        suggestion:
          "write it like 42, 0.25, 0x2A or 0b101, with a space before a unit; a name cannot start with a digit"
      )
    }
    return value
  }

  /// `"…"` with JSON's escapes, or `#"…"#` with none.
  private mutating func string() throws(Diagnostic) -> String {
    let start = offset
    while byte() == .ascii("#") { offset += 1 }
    let closing = "\"" + String(repeating: "#", count: offset - start)
    let isRaw = offset > start
    offset += 1
    let content = offset
    while !sees(closing) {
      guard !isAtEnd, isRaw || byte() != .ascii("\n") else {
        throw Diagnostic(
          .syntax, at: SpecPlace(file: file, range: start..<content), "this string never ends",
          suggestion: "close it with \(closing)")
      }
      offset += !isRaw && byte() == .ascii("\\") && byte(1) > 0x20 ? 2 : 1
    }
    let raw = file.text(content..<offset)
    offset += closing.utf8.count
    if isRaw { return raw }
    do {
      guard case .string(let text) = try JSONValue(decoding: file.utf8[start..<offset]) else {
        return raw
      }
      return text
    } catch {
      throw Diagnostic(
        .syntax, at: SpecPlace(file: file, range: start + error.offset..<start + error.offset),
        error.message, suggestion: "use JSON's escapes, or write #\"…\"# for none")
    }
  }
}
