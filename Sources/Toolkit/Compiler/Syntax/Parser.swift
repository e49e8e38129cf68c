/// A recursive-descent parser. After a fault it picks up at the next member or declaration.
struct Parser {
  private var lexer: Lexer
  private(set) var token: Token
  private(set) var previous: SpecPlace
  private(set) var diagnostics: [Diagnostic] = []
  /// How many parentheses and square brackets are open. Inside them a line end means nothing.
  private(set) var openBrackets = 0
  private var depth = 0
  /// Each use of one is replaced by its value as it is read.
  var constants: [String: ExpressionSyntax] = [:]

  init(_ file: SourceFile) {
    lexer = Lexer(file: file)
    token = lexer.next()
    previous = SpecPlace(file: file, range: 0..<0)
  }

  var upcoming: Token {
    var ahead = lexer
    return ahead.next()
  }

  /// Whether the current token belongs to the same member as the one before.
  var continues: Bool { !token.startsLine || openBrackets > 0 }

  mutating func advance() {
    if isAt("(") || isAt("[") { openBrackets += 1 }
    if isAt(")") || isAt("]") { openBrackets = max(0, openBrackets - 1) }
    previous = token.place
    token = lexer.next()
  }

  func isAt(_ text: String) -> Bool {
    switch token.kind {
    case .symbol(let own), .word(let own): own == text
    default: false
    }
  }

  mutating func take(_ text: String) -> Bool {
    guard isAt(text) else { return false }
    advance()
    return true
  }

  mutating func expect(_ text: String, _ suggestion: String) throws(Diagnostic) {
    guard take(text) else { throw unexpected("'\(text)'", suggestion) }
  }

  mutating func name(_ what: String, _ suggestion: String) throws(Diagnostic) -> Name {
    guard case .word(let text) = token.kind else { throw unexpected(what, suggestion) }
    advance()
    return Name(text: text, place: previous)
  }

  /// A name that is being given to something, which a constant would hide.
  mutating func newName(_ what: String, _ suggestion: String) throws(Diagnostic) -> Name {
    let name = try name(what, suggestion)
    if constants[name.text] != nil {
      diagnostics.append(
        Diagnostic(
          .duplicateName, at: name.place, "'\(name.text)' is a constant too",
          suggestion: "rename one"))
    }
    return name
  }

  func unexpected(_ expected: String, _ suggestion: String) -> Diagnostic {
    if case .fault(let fault) = token.kind { return fault }
    let found = token.kind == .end ? "the end of the file" : "'\(token.place.text.prefix(40))'"
    let end = previous.range.upperBound
    return Diagnostic(
      .syntax, at: token.kind == .end ? SpecPlace(file: lexer.file, range: end..<end) : token.place,
      "expected \(expected), found \(found)", suggestion: suggestion)
  }

  /// Runs a rule that can contain itself, with a limit that keeps the stack safe.
  mutating func nested<Value>(_ rule: (inout Parser) throws(Diagnostic) -> Value) throws(Diagnostic)
    -> Value
  {
    guard depth < 48 else {
      throw Diagnostic(
        .tooComplex, at: token.place, "this nests too deep", suggestion: "split it up")
    }
    depth += 1
    defer { depth -= 1 }
    return try rule(&self)
  }

  /// Reads `{ … }`, whose members end at a line end or a comma.
  mutating func block<Member>(_ member: (inout Parser) throws(Diagnostic) -> Member)
    throws(Diagnostic) -> [Member]
  {
    try expect("{", "members stand between braces")
    let brace = previous
    var members: [Member] = []
    while !take("}") {
      guard token.kind != .end, !startsDeclaration else {
        throw Diagnostic(.syntax, at: brace, "this brace is never closed", suggestion: "add a '}'")
      }
      let start = token.place
      do throws(Diagnostic) {
        members.append(try nested(member))
        guard take(",") || isAt("}") || token.startsLine || token.kind == .end else {
          throw unexpected("the end of the member", "members end at a line end or a comma")
        }
      } catch {
        diagnostics.append(error)
        skipMember(from: start)
      }
    }
    return members
  }

  /// Whether a declaration clearly starts here. Keywords are contextual, so it takes two words.
  var startsDeclaration: Bool {
    guard token.startsLine, case .word(let first) = token.kind, !upcoming.startsLine,
      case .word(let second) = upcoming.kind
    else { return false }
    return second != "if"
      && (Format(rawValue: first) != nil
        || ["protocol", "import", "enum", "bind", "test", "const", "conversation"].contains(first))
  }

  mutating func recover(from fault: Diagnostic, start: SpecPlace) {
    diagnostics.append(fault)
    if token.place == start { advance() }
    while token.kind != .end && !startsDeclaration { advance() }
    openBrackets = 0
  }

  private mutating func skipMember(from start: SpecPlace) {
    var braces = 0
    while token.kind != .end && !startsDeclaration {
      if braces == 0 {
        if isAt("}") || token.startsLine && token.place != start { break }
        if openBrackets == 0 && take(",") { break }
      }
      braces += isAt("{") ? 1 : isAt("}") ? -1 : 0
      advance()
    }
    openBrackets = 0
  }

}
