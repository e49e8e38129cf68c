import WirejigCore

/// Lowers one conversation in one version.
struct ConversationBuilder {
  /// A part that names what a version lacks is left out of that version. It is a fault only if all lack it.
  final class Omissions {
    private var faults: [(place: SpecPlace, error: any Error)] = []
    private var kept: Set<SpecPlace> = []

    @discardableResult
    func attempt<Value>(_ place: SpecPlace, _ lower: () throws -> Value) -> Value? {
      do {
        let value = try lower()
        kept.insert(place)
        return value
      } catch {
        faults.append((place, error))
        return nil
      }
    }

    func report(to checker: Checker) {
      for (place, error) in faults where !kept.contains(place) { checker.attempt { throw error } }
    }
  }

  private let checker: Checker
  private let syntax: ConversationSyntax
  private let finder: PatternFinder
  private let omissions: Omissions
  private let notes: Notes
  private let names = RuleLowering.Names()
  private var rules: ConversationRules

  init(
    _ syntax: ConversationSyntax, _ notes: Notes, version: Int, _ finder: PatternFinder,
    _ omissions: Omissions, _ checker: Checker
  ) {
    (self.syntax, self.notes, self.finder, self.omissions, self.checker) = (
      syntax, notes, finder, omissions, checker
    )
    rules = ConversationRules(
      name: syntax.name.text, qualifiedName: "\(checker.schema.name).\(syntax.name.text)",
      documentation: syntax.documentation,
      version: version, place: syntax.name.place, key: syntax.key?.place.text,
      states: syntax.states.map { .init(name: $0.name.text, documentation: $0.documentation) })
  }

  mutating func build() -> ConversationRules {
    let present = syntax.rules.compactMap { rule in
      checker.attempt { try wording(of: rule) }.flatMap { $0 }.map { (rule, $0) }
    }
    rules.wordings = present.map(\.1)
    // A transition may read the request of a reply, and any rule what a transition remembers.
    let requests = present.compactMap {
      rule, _ -> (request: MessagePattern, reply: MessagePattern)? in
      guard case .reply(let reply, _) = rule.kind, let request = try? pattern(rule.subject),
        let reply = try? pattern(reply)
      else { return nil }
      return (request, reply)
    }
    func lowering(for subject: MessagePattern) -> RuleLowering {
      var lowering = self.lowering(subject)
      lowering.request = requests.filter { $0.reply.overlaps(subject) }.flatMap(\.request.choices)
      return lowering
    }
    for (rule, _) in present {
      for clause in rule.clauses where clause.keyword.text == "remember" {
        guard let name = try? clause.assignedName(), let subject = try? pattern(rule.subject) else {
          continue
        }
        let type =
          if case .path = clause.value.kind {
            try? lowering(for: subject).path(clause.value).type
          } else { ValueType.integer(WideInteger(Int64.min)...WideInteger(Int64.max)) }
        names.memories[name] =
          type.flatMap { names.memories[name]?.joined(with: $0) } ?? names.memories[name] ?? type
      }
    }
    for (rule, wording) in present {
      var copy = self
      omissions.attempt(rule.place) { try copy.add(rule, wording, lowering) }
      rules = copy.rules
    }
    return withFields()
  }

  /// Nil if the rule is for other versions.
  private func wording(of rule: RuleSyntax) throws -> RuleWording? {
    let attributes = Attributes(rule.attributes, checker)
    let (versions, isConvention, breaks) = (
      attributes.versions(), try attributes.flag("convention"), try attributes.takeBreaks()
    )
    try attributes.finish(on: "a rule")
    guard versions.contains(rules.version) else { return nil }
    let state = rule.state.map { "\($0 == 0 ? "initial " : "")\(syntax.states[$0].name.text)" }
    return RuleWording(
      source: rule.place.text.oneLineWords, documentation: rule.documentation.oneLineWords,
      isConvention: isConvention || notes.isConvention,
      place: rule.place, context: "\(rules.name)/\(rules.key ?? "")/\(state ?? "")",
      braces: rule.braces,
      breaks: breaks + notes.breaks)
  }

  private func lowering(_ subject: MessagePattern) -> RuleLowering {
    RuleLowering(checker: checker, version: rules.version, names: names, message: subject.choices)
  }

  /// Without its condition and key.
  private func pattern(_ syntax: PatternSyntax) throws -> MessagePattern {
    let found = syntax.choices.compactMap { path in
      omissions.attempt(path[0].place) { (path: path, choices: try finder.choices(for: path)) }
    }
    guard !found.isEmpty else { throw AlreadyReported() }
    return MessagePattern(
      choices: found.flatMap(\.choices),
      peers: found.map(\.path).filter(finder.isPeer).map(\.[0].text),
      name: Wording.list(
        found.map {
          finder.isPeer($0.path) ? "message from \($0.path[0].text)" : $0.choices[0].name
        }))
  }

  private func complete(
    _ pattern: inout MessagePattern, _ own: PatternSyntax, _ lowering: RuleLowering, needsKey: Bool
  ) throws {
    pattern.condition = try own.condition.map { try lowering.test($0, ifAbsent: false) }
    if case .plain(.isCase(_, let cases, _)) = pattern.condition, cases.count == 1 {
      pattern.name = "\(cases[0]) \(pattern.name)"
      for index in pattern.choices.indices {
        pattern.choices[index].name = "\(cases[0]) \(pattern.choices[index].name)"
      }
    }
    if let key = own.key {
      guard syntax.key != nil else {
        throw key.fault(
          "this conversation has no key", "write 'conversation \(rules.name) per NAME'",
          .badExpression)
      }
      pattern.key = try lowering.path(key)
    } else if let key = syntax.key {
      pattern.key = try? lowering.path(key)
      guard pattern.key != nil || !needsKey else {
        throw Diagnostic(
          .unknownField, at: own.choices[0][0].place, "\(pattern.name) has no '\(key.place.text)'",
          suggestion: "name its key with 'for FIELD'")
      }
    }
  }

  private mutating func add(
    _ rule: RuleSyntax, _ wording: RuleWording, _ lowering: (MessagePattern) -> RuleLowering
  ) throws {
    var subject = try pattern(rule.subject)
    let own = lowering(subject)
    let isReply = if case .reply = rule.kind { true } else { false }
    try complete(&subject, rule.subject, own, needsKey: !isReply)
    switch rule.kind {
    case .reply(let replySyntax, let limit):
      try rule.allow(["match", "require", "with"], inStates: false)
      var reply = try pattern(replySyntax)
      try complete(&reply, replySyntax, self.lowering(reply), needsKey: false)
      var both = self.lowering(reply)
      (both.request, both.isComparing) = (subject.choices, true)
      var lowered = ReplyRule(
        wording: wording, request: subject, reply: reply, limit: try limit.map(both.duration))
      lowered.isAnsweredByResponse = reply.choices.contains { choice in
        choice.type.type.schema.bindings.contains {
          $0.type === choice.type.type && [.response, .error].contains($0.operation)
        }
      }
      for clause in rule.clauses {
        omissions.attempt(clause.keyword.place) { try add(clause, to: &lowered, both) }
      }
      rules.replies.append(lowered)
    case .pace(let isAtLeast, let interval):
      try rule.allow([], inStates: true)
      rules.paces.append(
        PaceRule(
          wording: wording, subject: subject, isAtLeast: isAtLeast,
          interval: try own.duration(interval), state: rule.state))
    case .counter(let field, let mayRepeat):
      try rule.allow([], inStates: true)
      let path = try own.path(field)
      guard case .integer(let range) = path.type else {
        throw field.fault(
          "'\(field.place.text)' is \(path.type.phrase)", "a counter is an integer", .badExpression)
      }
      let parts = names.wanted[path.names[1]] ?? []
      let allowed = subject.choices.compactMap { $0.declaredRange(of: parts) }.first
      rules.counters.append(
        CounterRule(
          wording: wording, subject: subject, field: path, range: allowed ?? range,
          mayRepeat: mayRepeat, state: rule.state))
    case .transition(let target):
      try rule.allow(["require", "remember"], inStates: true)
      let states = rules.states.map(\.name)
      let index = try target.flatMap {
        states.firstIndex(of: try $0.oneOf(states, .unknownState, "state"))
      }
      var lowered = Transition(
        wording: wording, subject: subject, source: rule.state, target: index)
      for clause in rule.clauses {
        omissions.attempt(clause.keyword.place) {
          guard clause.keyword.text == "remember" else {
            return lowered.requirements.append(try requirement(clause, in: wording, own))
          }
          lowered.memories.append(
            Assignment(name: try clause.assignedName(), value: try own.value(clause.value)))
        }
      }
      rules.transitions.append(lowered)
    }
  }

  private func add(_ clause: ClauseSyntax, to rule: inout ReplyRule, _ lowering: RuleLowering)
    throws
  {
    switch (clause.keyword.text, clause.value.kind) {
    case ("require", _):
      rule.requirements.append(try requirement(clause, in: rule.wording, lowering))
    case ("with", _):
      let parameters = rule.reply.choices.flatMap(\.type.layout.parameters).map(\.name)
      let name = try Name(
        text: clause.assignedName(), place: (clause.name?.place ?? clause.value.place)
      ).oneOf(parameters, .badArgument, "parameter")
      rule.arguments.append(Assignment(name: name, value: try lowering.value(clause.value)))
    case (_, .path(let parts)):
      rule.matches.append(
        (try lowering.path(parts, of: .request), try lowering.path(parts, of: .message)))
    case (_, .binary(let left, "==", let right)):
      let sides = try [left, right].map(lowering.path).sorted { $0.root > $1.root }
      guard sides.map(\.root) == [RuleRoot.request, .message].map(\.rawValue) else { fallthrough }
      try lowering.requireComparable(sides[0], sides[1], at: clause.value)
      rule.matches.append((sides[0], sides[1]))
    default:
      throw clause.value.fault(
        "this pairs no request with a reply", "write 'match id' or 'match request.id == reply.tag'",
        .badExpression)
    }
  }

  private func requirement(_ clause: ClauseSyntax, in rule: RuleWording, _ lowering: RuleLowering)
    throws -> Requirement
  {
    Requirement(
      test: try lowering.test(clause.value, ifAbsent: true),
      wording: RuleWording(
        source: clause.value.place.text.oneLineWords,
        documentation: clause.documentation.oneLineWords,
        isConvention: rule.isConvention, place: clause.value.place))
  }

  /// Tells each choice where it has the values that any rule reads.
  private func withFields() -> ConversationRules {
    let wanted = names.wanted.sorted { $0.key < $1.key }
    func fill(_ pattern: inout MessagePattern) {
      for (index, choice) in pattern.choices.enumerated() {
        pattern.choices[index].fields = wanted.compactMap { key, parts in
          (try? choice.find(parts)).map { (key, $0.steps) }
        }
      }
    }
    var rules = rules
    for index in rules.replies.indices {
      fill(&rules.replies[index].request)
      fill(&rules.replies[index].reply)
    }
    for index in rules.paces.indices { fill(&rules.paces[index].subject) }
    for index in rules.counters.indices { fill(&rules.counters[index].subject) }
    for index in rules.transitions.indices { fill(&rules.transitions[index].subject) }
    for choice in rules.patterns.flatMap(\.choices) {
      rules.secretFields.formUnion(
        choice.fields.filter { choice.isSecret(at: $0.steps) }.map(\.key))
    }
    return rules
  }
}

extension RuleSyntax {
  fileprivate func allow(_ keywords: [String], inStates: Bool) throws {
    guard inStates || state == nil else {
      throw Diagnostic(
        .syntax, at: place, "a rule with 'expects' cannot stand in a state",
        suggestion: "move it out of the state"
      )
    }
    for clause in clauses {
      guard keywords.contains(clause.keyword.text),
        clause.name == nil || ["with", "remember"].contains(clause.keyword.text)
      else {
        throw Diagnostic(
          .syntax, at: clause.keyword.place, "this rule takes no such '\(clause.keyword.text)'",
          suggestion: keywords.isEmpty
            ? "remove the braces" : "it takes \(Wording.list(keywords, "and")); '==' compares")
      }
    }
  }
}

extension ClauseSyntax {
  /// Without one of its own, a value keeps its last name.
  fileprivate func assignedName() throws -> String {
    if let name { return name.text }
    guard case .path(let parts) = value.kind else {
      throw value.fault("this needs a name", "as in '\(keyword.text) next = offset + 1'", .syntax)
    }
    return parts[parts.count - 1].text
  }
}

extension String {
  fileprivate var oneLineWords: String {
    String(
      decoding: Array(utf8.split(whereSeparator: \.isJSONSpace).joined(separator: [.ascii(" ")])),
      as: UTF8.self)
  }
}
