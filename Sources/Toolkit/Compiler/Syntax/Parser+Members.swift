extension Parser {
  static let attributesTrail = "attributes follow what they describe, on its line or indented below"

  mutating func members() throws(Diagnostic) -> [MemberSyntax] {
    try block { parser throws(Diagnostic) in try parser.member() }
  }

  mutating func cases() throws(Diagnostic) -> [CaseSyntax] {
    try block { parser throws(Diagnostic) in try parser.unionCase() }
  }

  private mutating func member() throws(Diagnostic) -> MemberSyntax {
    let (start, documentation) = (token.place, token.documentation)
    // Keywords are contextual: before a colon they name a field.
    if upcoming.kind != .symbol(":") {
      if take("bits") {
        let storage = try type()
        var attributes = try attributes(of: start)
        let condition = take("if") ? try expression() : nil
        attributes += try self.attributes(of: start)
        let members = try members()
        let bits = MemberSyntax.bits(
          storage, attributes + (try self.attributes(of: start)), members)
        return condition.map { .group($0, then: [bits], else: []) } ?? bits
      }
      if take("if") { return try group() }
      if take("include") {
        return .include(
          try path("a struct's name", "as in 'include Header'"), try attributes(of: start))
      }
      if take("require") {
        return .rule(try expression(), documentation: documentation, try attributes(of: start))
      }
    }
    let isComputed = upcoming.kind != .symbol(":") && take("let")
    var (field, condition) = try field(from: start)
    if isComputed { (field.isComputed, field.documentation) = (true, documentation) }
    return condition.map { .group($0, then: [.field(field)], else: []) } ?? .field(field)
  }

  private mutating func group() throws(Diagnostic) -> MemberSyntax {
    let (condition, members) = (try expression(), try members())
    guard upcoming.kind != .symbol(":"), take("else") else {
      return .group(condition, then: members, else: [])
    }
    let others =
      take("if")
      ? [try nested { parser throws(Diagnostic) in try parser.group() }] : try self.members()
    return .group(condition, then: members, else: others)
  }

  mutating func field(from first: SpecPlace? = nil) throws(Diagnostic) -> (
    field: FieldSyntax, condition: ExpressionSyntax?
  ) {
    let (start, documentation) = (first ?? token.place, token.documentation)
    let example = "a field looks like 'name: u8'"
    let name = try newName("a field", isAt("@") ? Self.attributesTrail : example)
    try expect(":", example)
    var field = FieldSyntax(name: name, type: try type(), documentation: documentation)
    var condition: ExpressionSyntax?
    field.isOptional = take("?")
    while true {
      field.attributes += try attributes(of: start)
      if field.value == nil, continues, take("=") {
        field.value = try expression()
      } else if condition == nil, continues, take("if") {
        condition = try expression()
      } else {
        return (field, condition)
      }
    }
  }

  private mutating func unionCase() throws(Diagnostic) -> CaseSyntax {
    let (start, documentation) = (token.place, token.documentation)
    let example =
      isAt("@") ? Self.attributesTrail : "a case looks like 'name', 'name = 1' or 'name { }'"
    var unionCase = CaseSyntax(name: try newName("a case", example), documentation: documentation)
    if continues, case .word = token.kind {
      guard unionCase.name.text == "include" else {
        throw unexpected(
          "the end of the case", "write a case's name alone, with no keyword before it")
      }
      (unionCase.name, unionCase.isInclude) = (try name("a type's name", example), true)
    }
    var hasBody = false
    while true {
      unionCase.attributes += try attributes(of: start)
      if unionCase.isInclude {
        return unionCase
      } else if unionCase.tag == nil, continues, take("=") {
        unionCase.tag = try expression()
      } else if !hasBody, continues, take(":") {
        (unionCase.type, hasBody) = (try type(), true)
      } else if !hasBody, isAt("{") {
        (unionCase.members, hasBody) = (try members(), true)
      } else {
        return unionCase
      }
    }
  }

  /// Reads the attributes of what began at `start`. On a new line they must be indented further,
  /// so that one meant for the next member is not silently given to this one.
  mutating func attributes(of start: SpecPlace) throws(Diagnostic) -> [AttributeSyntax] {
    var attributes: [AttributeSyntax] = []
    while isAt("@"), continues || token.place.column > start.column {
      let sign = token.place
      advance()
      let (name, arguments) = (
        try name("an attribute's name", "as in '@since(v2)'"), try arguments()
      )
      attributes.append(
        AttributeSyntax(name: name, arguments: arguments, place: sign.through(previous)))
    }
    return attributes
  }

  mutating func type() throws(Diagnostic) -> TypeSyntax {
    let start = token.place
    guard continues else {
      throw Diagnostic(
        .syntax, at: previous, "a type is missing", suggestion: "add one, such as u8")
    }
    guard take("[") else {
      let (path, arguments) = (try path("a type", "such as u8, string or [u16]"), try arguments())
      guard !(continues && isAt("[")) else {
        throw unexpected("the end of the type", "a list looks like [u8] or [4 of u8]")
      }
      return TypeSyntax(kind: .named(path, arguments: arguments), place: start.through(previous))
    }
    let key = mapKey(in: start)
    var count: ExpressionSyntax?
    var ahead = self
    if key == nil, !isAt("["), let expression = try? ahead.expression(), ahead.take("of") {
      (self, count) = (ahead, expression)
    }
    var element = try nested { parser throws(Diagnostic) in try parser.type() }
    element.attributes += try attributes(of: start)
    try expect(
      "]",
      isAt("?")
        ? "use @nullable for elements that may be null" : "write [T], [4 of T] or [string: T]")
    return TypeSyntax(
      kind: key.map { .map(element, key: $0) } ?? .list(element, count: count),
      place: start.through(previous))
  }

  /// Reads the type of a map's keys and the colon after it, if that is what comes next.
  private mutating func mapKey(in start: SpecPlace) -> TypeSyntax? {
    guard case .word(let name) = token.kind else { return nil }
    var (ahead, key) = (self, TypeSyntax(named: name, at: token.place))
    ahead.advance()
    guard let attributes = try? ahead.attributes(of: start), ahead.take(":") else { return nil }
    (self, key.attributes) = (ahead, attributes)
    return key
  }

  mutating func path(_ what: String, _ suggestion: String) throws(Diagnostic) -> [Name] {
    var path = [try name(what, suggestion)]
    while continues, take(".") { path.append(try name(what, suggestion)) }
    return path
  }
}
