import WirejigCore

/// Constants, and the values of tests.
extension Parser {
  mutating func constant(documentation: String, into spec: inout SpecSyntax) throws(Diagnostic) {
    let example = "as in 'const mostSamples = 20'"
    let name = try name("the constant's name", example)
    try expect("=", example)
    var value = try expression()
    if let number = value.constant {
      value = ExpressionSyntax(kind: .number(number), place: value.place, isHex: value.isHex)
    }
    guard value.isLiteral else {
      throw value.fault(
        "this is not constant",
        "use a number, a string, bytes, a range or a list of numbers, made of earlier constants")
    }
    guard !spec.constants.contains(where: { $0.name.text == name.text }) else {
      throw Diagnostic(
        .duplicateName, at: name.place, "the constant '\(name.text)' is there twice",
        suggestion: "rename one")
    }
    constants[name.text] = value
    spec.constants.append(ConstantSyntax(name: name, value: value, documentation: documentation))
  }

  /// JSON, in which a number may also be spelled as in a spec, or by a constant's name.
  mutating func value(depth: Int = 0) throws(Diagnostic) -> JSONValue {
    let advice = "a test's value is JSON, with numbers in hex if you like"
    guard depth < JSONScanner.maximumDepth else {
      throw Diagnostic(.tooComplex, at: token.place, "this nests too deep", suggestion: advice)
    }
    if take("[") {
      var elements: [JSONValue] = []
      while !take("]") {
        if !elements.isEmpty { try expect(",", advice) }
        elements.append(try value(depth: depth + 1))
      }
      return .array(elements)
    }
    if take("{") {
      var object = JSONObject()
      while !take("}") {
        if !object.members.isEmpty { try expect(",", advice) }
        guard case .string(let key) = token.kind else { throw unexpected("a key", advice) }
        advance()
        try expect(":", advice)
        object.append(key, try value(depth: depth + 1))
      }
      return .object(object)
    }
    let isNegative = take("-")
    // A number keeps its spelling, and may be one that no `Rational` holds.
    var value = JSONNumber(literal: (isNegative ? "-" : "") + token.place.text).map(
      JSONValue.number)
    var kind = token.kind
    if case .word(let name) = kind, let constant = constants[name] {
      kind =
        constant.constant.map(Token.Kind.number) ?? constant.string.map(Token.Kind.string) ?? kind
    }
    switch kind {
    case .number(let number): value = value ?? .number((isNegative ? -number : number).number)
    case .string(let text) where !isNegative: value = .string(text)
    case .word(let word) where !isNegative:
      value = ["true": true, "false": false, "null": .null][word]
    default: break
    }
    guard let value else { throw unexpected("a value", advice) }
    advance()
    return value
  }
}

extension ExpressionSyntax {
  fileprivate var isLiteral: Bool {
    switch kind {
    case .list(let parts): parts.allSatisfy(\.isNumberOrRange)
    case .call: (try? bytes()) != nil
    default: string != nil || isNumberOrRange
    }
  }

  private var isNumberOrRange: Bool {
    guard case .range(let lower, let upper) = kind else { return constant != nil }
    return [lower, upper].allSatisfy { $0 == nil || $0?.constant != nil }
  }
}
