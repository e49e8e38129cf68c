extension Parser {
  mutating func conversation(documentation: String, from start: SpecPlace) throws(Diagnostic)
    -> ConversationSyntax
  {
    var conversation = ConversationSyntax(
      name: try newName("the conversation's name", "as in 'conversation Link { }'"),
      documentation: documentation)
    if take("per") { conversation.key = try primary() }
    conversation.attributes = try attributes(of: start)
    _ = try block { parser throws(Diagnostic) in
      let documentation = parser.token.documentation
      guard parser.take("state") else { return conversation.rules.append(try parser.rule(in: nil)) }
      let name = try parser.newName("the state's name", "as in 'state idle { on Hello -> open }'")
      let index = conversation.states.count
      conversation.states.append(.init(name: name, documentation: documentation))
      if parser.isAt("{") {
        conversation.rules += try parser.block { parser throws(Diagnostic) in
          try parser.rule(in: index)
        }
      }
    }
    return conversation
  }

  private mutating func rule(in state: Int?) throws(Diagnostic) -> RuleSyntax {
    let (start, documentation) = (token.place, token.documentation)
    let isTransition = take("on")
    let subject = try pattern()
    let kind: RuleSyntax.Kind
    if isTransition {
      kind = .transition(to: take("->") ? try name("a state", "as in 'on Hello -> open'") : nil)
    } else if take("expects") {
      kind = .reply(try pattern(), within: take("within") ? try duration() : nil)
    } else if take("counts") {
      let (field, mayRepeat) = (try primary(), continues && take("or"))
      if mayRepeat { try expect("repeats", "as in 'Chunk counts sequence or repeats'") }
      kind = .counter(field, mayRepeat: mayRepeat)
    } else {
      let example =
        "as in 'Ping expects Pong', 'Ping at least every 10 s' or 'Ping counts sequence'"
      guard take("at") else { throw unexpected("'expects', 'at' or 'counts'", example) }
      let isAtLeast = take("least")
      if !isAtLeast { try expect("most", example) }
      try expect("every", example)
      kind = .pace(isAtLeast: isAtLeast, try duration())
    }
    var rule = RuleSyntax(
      subject: subject, kind: kind, place: start.through(previous), documentation: documentation,
      state: state)
    rule.attributes = try attributes(of: start)

    guard isAt("{") else { return rule }
    let brace = token.place
    rule.clauses = try block { parser throws(Diagnostic) in try parser.clause() }
    rule.braces = brace.through(previous)
    return rule
  }

  private mutating func pattern() throws(Diagnostic) -> PatternSyntax {
    var pattern = PatternSyntax()
    repeat {
      pattern.choices.append(
        try path("a message or a peer", "as in 'Command.readTemp' or 'device'"))
    } while take("or")
    if take("if") { pattern.condition = try expression() }
    if take("for") { pattern.key = try primary() }
    return pattern
  }

  private mutating func duration() throws(Diagnostic) -> DurationSyntax {
    DurationSyntax(
      amount: try expression(), unit: try name("a unit of time", "as in '250 ms' or '10 s'"))
  }

  private mutating func clause() throws(Diagnostic) -> ClauseSyntax {
    let documentation = token.documentation
    let keyword = try name("'match', 'require', 'with' or 'remember'", "as in 'match sequence'")
    guard upcoming.kind == .symbol("=") else {
      return ClauseSyntax(keyword: keyword, value: try expression(), documentation: documentation)
    }
    let name = try newName("a name", "as in 'remember token = accessToken'")
    advance()
    return ClauseSyntax(
      keyword: keyword, name: name, value: try expression(), documentation: documentation)
  }

  mutating func conversationTest(of conversation: ReferenceSyntax, from start: SpecPlace)
    throws(Diagnostic) -> ConversationTestSyntax
  {
    let place = start.through(previous)
    let steps = try block { parser throws(Diagnostic) in
      var step = ConversationTestSyntax.Step(place: parser.token.place)
      if parser.take("at") {
        step.time = try parser.duration()
        if !parser.continues || parser.isAt(",") || parser.isAt("}") { return step }
      }
      step.type = try parser.path("a message", #"as in 'at 2 s Command hex("02")'"#)
      step.segments = try parser.arguments()
      if parser.isAt("{") {
        step.value = try parser.value()
      } else {
        step.bytes = try parser.primary()
      }
      return step
    }
    return ConversationTestSyntax(
      conversation: conversation, steps: steps, fails: continues && take("fails"), place: place)
  }
}
