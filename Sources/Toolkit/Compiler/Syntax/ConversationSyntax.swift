import WirejigCore

struct ConversationSyntax {
  struct State {
    let name: Name
    let documentation: String
  }

  let name: Name
  let documentation: String
  var key: ExpressionSyntax?
  var attributes: [AttributeSyntax] = []
  var states: [State] = []
  var rules: [RuleSyntax] = []
}

struct RuleSyntax {
  enum Kind {
    case reply(PatternSyntax, within: DurationSyntax?)
    case pace(isAtLeast: Bool, DurationSyntax)
    case counter(ExpressionSyntax, mayRepeat: Bool)
    case transition(to: Name?)
  }

  let subject: PatternSyntax
  let kind: Kind
  /// Up to its attributes and its braces.
  let place: SpecPlace
  let documentation: String
  /// The index of the state that it stands in.
  let state: Int?
  var attributes: [AttributeSyntax] = []
  var clauses: [ClauseSyntax] = []
  var braces: SpecPlace?
}

/// `A or B.case if CONDITION for KEY`.
struct PatternSyntax {
  var choices: [[Name]] = []
  var condition: ExpressionSyntax?
  var key: ExpressionSyntax?
}

struct DurationSyntax {
  let amount: ExpressionSyntax
  let unit: Name
}

struct ClauseSyntax {
  /// `match`, `require`, `with` or `remember`.
  let keyword: Name
  /// What is given a value.
  var name: Name?
  let value: ExpressionSyntax
  let documentation: String
}

struct ConversationTestSyntax {
  struct Step {
    var time: DurationSyntax?
    var type: [Name]?
    var segments: [ArgumentSyntax] = []
    var bytes: ExpressionSyntax?
    var value: JSONValue?
    let place: SpecPlace
  }

  let conversation: ReferenceSyntax
  let steps: [Step]
  let fails: Bool
  let place: SpecPlace
}
