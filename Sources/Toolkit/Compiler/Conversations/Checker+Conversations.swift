import WirejigCore

extension Checker {
  func checkConversations() {
    var (finders, names) = ([Int: PatternFinder](), Set<String>())
    for conversation in syntax.conversations {
      attempt {
        let attributes = Attributes(conversation.attributes, self)
        let versions = attributes.versions()
        let notes = Notes(
          isConvention: try attributes.flag("convention"), breaks: try attributes.takeBreaks())
        try attributes.finish(on: "a conversation")
        try names.insert(unique: conversation.name, "conversation")
        try checkStateNames(of: conversation)
        let omissions = ConversationBuilder.Omissions()
        let all = versions.map { version in
          let finder = finders[version] ?? PatternFinder(self, version: version)
          finders[version] = finder
          var builder = ConversationBuilder(
            conversation, notes, version: version, finder, omissions, self)
          return builder.build()
        }
        omissions.report(to: self)
        schema.conversations += all
        if !hasFailed { checkOrder(of: conversation, all) }
      }
    }
    for test in hasFailed ? [] : syntax.conversationTests { attempt { try check(test) } }
  }

  private func checkStateNames(of conversation: ConversationSyntax) throws {
    var names = Set<String>()
    for state in conversation.states { try names.insert(unique: state.name, "state") }
    guard names.count <= ConversationRules.mostStates else {
      throw Diagnostic(
        .tooComplex, at: conversation.name.place, "too many states",
        suggestion: "keep at most \(ConversationRules.mostStates)")
    }
  }

  private func checkOrder(of conversation: ConversationSyntax, _ versions: [ConversationRules]) {
    let reached = versions.reduce(0) { $0 | $1.reachableStates }
    for (index, state) in conversation.states.enumerated() where reached >> index & 1 == 0 {
      report(
        Diagnostic(
          .unreachable, at: state.name.place,
          "nothing leads from '\(conversation.states[0].name.text)' to '\(state.name.text)'",
          suggestion: "add an 'on … -> \(state.name.text)'; the first state is the initial one"))
    }
    for rules in versions {
      let moves = rules.transitions.filter { !$0.onlyWatches }
      for (index, move) in moves.enumerated() {
        guard
          let rival = moves[..<index].first(where: {
            $0.sources & move.sources != 0 && $0.subject.overlaps(move.subject)
          })
        else { continue }
        report(
          Diagnostic(
            .ambiguous, at: move.wording.place,
            "line \(rival.wording.place.line) may take the same message in the same state",
            suggestion: "give the two an 'if' each, such that both cannot hold"))
      }
    }
  }

  private func check(_ test: ConversationTestSyntax) throws {
    let name = test.conversation.path[0]
    _ = try name.oneOf(syntax.conversations.map(\.name.text), .unknownType, "conversation")
    let chosen = try test.conversation.version.map(schema.version)
    let versions = schema.conversations.filter {
      $0.name == name.text && $0.version == chosen ?? $0.version
    }
    guard !versions.isEmpty else { throw absence(of: name, in: schema.versions[chosen ?? 0]) }
    for rules in versions {
      var now: Int64 = 0
      let steps = try test.steps.map { step in
        if let time = step.time {
          let next = try time.amount.number().double * RuleLowering.microseconds(in: time.unit)
          guard next.rounded() >= Double(now), next < 1e15 else {
            throw time.amount.fault(
              "this is no time after the step before", "times count from the start of the test")
          }
          now = Int64(next.rounded())
        }
        var segments: [String: String] = [:]
        for segment in step.segments {
          guard let label = segment.label, let text = segment.value.string else {
            throw segment.value.fault(
              "expected a segment of a topic or path", #"as in 'Command(device: "a")'"#,
              .badArgument)
          }
          segments[label.text] = text
        }
        let content: ConversationTest.Step.Content =
          try step.bytes.map { .bytes(try $0.bytes()) } ?? .value(step.value ?? .null)
        return ConversationTest.Step(
          microseconds: now,
          message: try step.type.map { (try resolve($0, version: rules.version), content) },
          segments: segments, place: step.place)
      }
      schema.conversationTests.append(
        ConversationTest(rules: rules, steps: steps, fails: test.fails, place: test.place))
    }
  }
}
