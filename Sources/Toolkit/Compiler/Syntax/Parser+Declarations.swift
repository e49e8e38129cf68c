extension Parser {
  static func parse(_ file: SourceFile) -> (syntax: SpecSyntax, diagnostics: [Diagnostic]) {
    let first = parse(file, knowing: [])
    // A constant may be used above its declaration.
    return first.syntax.constants.isEmpty ? first : parse(file, knowing: first.syntax.constants)
  }

  private static func parse(_ file: SourceFile, knowing constants: [ConstantSyntax]) -> (
    syntax: SpecSyntax, diagnostics: [Diagnostic]
  ) {
    var parser = Parser(file)
    for constant in constants { parser.constants[constant.name.text] = constant.value }
    var spec = SpecSyntax(file: file)
    while parser.token.kind != .end {
      let start = parser.token.place
      do { try parser.declaration(into: &spec) } catch { parser.recover(from: error, start: start) }
    }
    return (spec, parser.diagnostics)
  }

  private mutating func declaration(into spec: inout SpecSyntax) throws(Diagnostic) {
    let (documentation, start) = (token.documentation, token.place)
    if take("protocol") {
      try header(documentation: documentation, into: &spec)
    } else if take("import") {
      spec.imports.append(try reference())
    } else if isAt("bind") || isAt("if") {
      try bindings(in: [], into: &spec)
    } else if take("test") {
      let subject = try reference()
      if isAt("{") {
        spec.conversationTests.append(try conversationTest(of: subject, from: start))
      } else {
        spec.tests.append(try test(of: subject, from: start))
      }
    } else if take("conversation") {
      spec.conversations.append(try conversation(documentation: documentation, from: start))
    } else if take("const") {
      try constant(documentation: documentation, into: &spec)
    } else if take("enum") {
      try type(format: nil, keyword: "enum", documentation: documentation, from: start, into: &spec)
    } else if let format = Format.allCases.first(where: { isAt($0.rawValue) }) {
      advance()
      let keywords = ["struct", "union", "alias"]
      guard let keyword = keywords.first(where: isAt) else {
        if case .word(let name) = upcoming.kind { spec.damagedNames.insert(name) }
        throw unexpected(
          "struct, union or alias",
          isAt("enum")
            ? "an enum serves every format, so remove '\(format.rawValue)'"
            : Suggestion.text(for: token.place.text, among: keywords, ifNone: ""))
      }
      advance()
      try type(
        format: format, keyword: keyword, documentation: documentation, from: start, into: &spec)
    } else {
      var ahead = self
      while !ahead.upcoming.startsLine, case .word(let word) = ahead.upcoming.kind {
        spec.damagedNames.insert(word)
        ahead.advance()
      }
      let starts = [
        "protocol", "import", "binary", "json", "form", "envelope", "cbor", "protobuf", "enum",
        "bind", "test", "const", "conversation",
      ]
      let hint =
        isAt("struct") || isAt("union") || isAt("alias")
        ? "write 'binary \(start.text)' or 'json \(start.text)'"
        : isAt("@")
          ? Self.attributesTrail : Suggestion.text(for: start.text, among: starts, ifNone: "")
      throw unexpected("a declaration", hint)
    }
  }

  private mutating func header(documentation: String, into spec: inout SpecSyntax)
    throws(Diagnostic)
  {
    let start = previous
    var header = ProtocolSyntax(
      name: try name("the protocol's name", "as in 'protocol Sensor { }'"),
      documentation: documentation)
    defer { spec.headers.append(header) }
    header.attributes = try attributes(of: start)
    guard isAt("{") else { return }
    header.settings = try block { parser throws(Diagnostic) in
      let key = try parser.name("a setting", "use versions, peers, byteOrder or defaultVersion")
      let example = "as in 'versions v1, v2' or 'byteOrder little'"
      var values = [try parser.newName("a name", example)]
      // A comma also ends a setting, if a word and its value follow.
      while parser.isAt(",") {
        var ahead = parser
        ahead.advance()
        guard case .word = ahead.token.kind else { break }
        if case .word = ahead.upcoming.kind, !ahead.upcoming.startsLine { break }
        parser.advance()
        values.append(try parser.newName("a name", example))
      }
      return (key, values)
    }
  }

  private mutating func type(
    format: Format?, keyword: String, documentation: String, from start: SpecPlace,
    into spec: inout SpecSyntax
  ) throws(Diagnostic) {
    let name = try newName("the type's name", "a name starts with a letter")
    var declaration = TypeDeclaration(
      format: format, name: name, documentation: documentation, body: .structure([]))
    let faults = diagnostics.count
    do throws(Diagnostic) {
      if take("(") {
        repeat { declaration.parameters.append(try field().field) } while take(",")
        try expect(")", "parameters look like '(width: u8, wide: bool = false)'")
      }
      if keyword == "alias" {
        declaration.attributes = try attributes(of: start)
        try expect("=", "as in 'json alias Names = [string]'")
        declaration.body = .alias(try type())
      } else if keyword != "struct", take(":") {
        declaration.rawType = try type()
      }
      declaration.attributes += try attributes(of: start)
      switch keyword {
      case "struct": declaration.body = .structure(try members())
      case "union": declaration.body = .union(try cases())
      case "enum": declaration.body = .enumeration(try cases())
      default: break
      }
      if continues { declaration.attributes += try attributes(of: start) }
    } catch {
      spec.damagedNames.insert(name.text)
      throw error
    }
    declaration.isDamaged = diagnostics.count > faults
    spec.types.append(declaration)
  }

  private mutating func reference() throws(Diagnostic) -> ReferenceSyntax {
    var reference = ReferenceSyntax(path: try path("a name", "as in 'Command' or 'Command@v1'"))
    if continues, take("@") { reference.version = try name("a version", "as in 'Command@v1'") }
    return reference
  }

  /// Reads a `bind`, or an `if` with those inside it.
  private mutating func bindings(in groups: [ExpressionSyntax], into spec: inout SpecSyntax)
    throws(Diagnostic)
  {
    guard take("if") else {
      try expect("bind", "only bindings stand in an 'if' outside a type")
      var binding = try binding()
      binding.groups = groups
      return spec.bindings.append(binding)
    }
    let groups = groups + [try expression()]
    try expect("{", "the bindings stand between braces")
    let brace = previous
    while !take("}") {
      guard token.kind != .end, isAt("bind") || !startsDeclaration else {
        throw Diagnostic(.syntax, at: brace, "this brace is never closed", suggestion: "add a '}'")
      }
      let start = token.place
      do throws(Diagnostic) {
        try nested { parser throws(Diagnostic) in try parser.bindings(in: groups, into: &spec) }
      } catch {
        recover(from: error, start: start)
        // The closing brace may have been passed over with the rest.
        guard isAt("bind") else { return }
      }
    }
  }

  private mutating func binding() throws(Diagnostic) -> BindingSyntax {
    let example = #"as in 'bind mqtt("a/+") { publish: Message }'"#
    var binding = BindingSyntax(
      kind: try name("a kind of binding", example), arguments: try arguments())
    binding.attributes = try attributes(of: binding.kind.place)
    if take("if") { binding.condition = try expression() }
    binding.entries = try block { parser throws(Diagnostic) in
      let operation = try parser.name("an operation", example)
      try parser.expect(":", example)
      return (operation, try parser.reference())
    }
    return binding
  }

  private mutating func test(of type: ReferenceSyntax, from start: SpecPlace) throws(Diagnostic)
    -> TestSyntax
  {
    let (arguments, input) = (try arguments(), try primary())
    let place = start.through(previous)
    let expectation: SpecTest.Expectation
    if take("==") {
      expectation = .roundTrips(try value())
    } else if take("->") {
      expectation = .decodes(try value())
    } else {
      try expect("fails", "a test ends in '== value', '-> value' or 'fails'")
      expectation = .fails
    }
    return TestSyntax(
      type: type, arguments: arguments, input: input, expectation: expectation, place: place)
  }
}
