extension Parser {
  /// Loosest first. As in Swift, `&` binds as tightly as `*`.
  private static let precedence = [
    ["||"], ["&&"], ["==", "!=", "<", "<=", ">", ">=", "in"], ["..."], ["+", "-"],
    ["*", "/", "%", "&"],
  ]

  mutating func expression() throws(Diagnostic) -> ExpressionSyntax {
    let expression = try nested { parser throws(Diagnostic) in try parser.operation(level: 0) }
    // Half of what was meant would only raise errors of its own.
    if continues, case .fault(let fault) = token.kind { throw fault }
    return expression
  }

  /// Reads `(…)` if it follows.
  mutating func arguments() throws(Diagnostic) -> [ArgumentSyntax] {
    guard continues, take("(") else { return [] }
    var arguments: [ArgumentSyntax] = []
    while !take(")") {
      var label: Name?
      if upcoming.kind == .symbol(":"), case .number(let number) = token.kind {
        label = Name(text: "\(number)", place: token.place)
        advance()
        advance()
      } else if upcoming.kind == .symbol(":") {
        label = try name("a label", "as in 'width: 16'")
        advance()
      }
      arguments.append(ArgumentSyntax(label: label, value: try expression()))
      guard take(",") || isAt(")") else { throw unexpected("',' or ')'", "close the parenthesis") }
    }
    return arguments
  }

  private mutating func operation(level: Int) throws(Diagnostic) -> ExpressionSyntax {
    guard level < Self.precedence.count else { return try primary() }
    if Self.precedence[level] == ["..."] { return try range(level: level) }
    let start = token.place
    var left = try operation(level: level + 1)
    var length = 0
    // A line may start with && or ||, which no member does.
    while continues || level < 2, let symbol = Self.precedence[level].first(where: isAt) {
      length += 1
      guard length < 32 else {
        throw Diagnostic(
          .tooComplex, at: token.place, "this is too long", suggestion: "split it up")
      }
      advance()
      let right = try operation(level: level + 1)
      left = ExpressionSyntax(kind: .binary(left, symbol, right), place: start.through(previous))
    }
    return left
  }

  private mutating func range(level: Int) throws(Diagnostic) -> ExpressionSyntax {
    let start = token.place
    let lower = isAt("...") ? nil : try operation(level: level + 1)
    if let lower, !(continues && isAt("...")) { return lower }
    advance()
    let hasUpper =
      switch token.kind {
      case .number, .word, .symbol("-"), .symbol("("): continues && !isAt("if")
      default: false
      }
    let upper = hasUpper ? try operation(level: level + 1) : nil
    return ExpressionSyntax(kind: .range(lower, upper), place: start.through(previous))
  }

  mutating func primary() throws(Diagnostic) -> ExpressionSyntax {
    let start = token.place
    let kind: ExpressionSyntax.Kind
    var isHex = false
    switch token.kind {
    case .number(let value):
      advance()
      (kind, isHex) = (.number(value), start.text.hasPrefix("0x"))
    case .string(let text):
      advance()
      kind = .string(text)
    case .word:
      let path = try path("a name", "a dot stands between two names")
      if path.count == 1, continues, isAt("(") {
        kind = .call(path[0], try arguments())
      } else {
        let constant = path.count == 1 ? constants[path[0].text] : nil
        (kind, isHex) = (constant?.kind ?? .path(path), constant?.isHex ?? false)
      }
    case .symbol("!"), .symbol("-"), .symbol("~"):
      advance()
      let operand = try nested { parser throws(Diagnostic) in try parser.primary() }
      kind =
        start.text == "!"
        ? .not(operand) : start.text == "~" ? .complement(operand) : .negation(operand)
    case .symbol("("):
      advance()
      let inner = try expression()
      try expect(")", "close the parenthesis")
      kind = inner.kind
    case .symbol("["):
      advance()
      var elements: [ExpressionSyntax] = []
      while !take("]") {
        elements.append(try expression())
        guard take(",") || isAt("]") else { throw unexpected("',' or ']'", "close the bracket") }
      }
      kind = .list(elements)
    default:
      throw unexpected("a value", "such as 1, \"text\", 0...100 or a name")
    }
    return ExpressionSyntax(kind: kind, place: start.through(previous), isHex: isHex)
  }
}
