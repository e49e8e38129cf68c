import WirejigCore

/// One `conversation` in one version.
package struct ConversationRules: Sendable {
  package struct State: Sendable {
    package let name: String
    package let documentation: String
  }

  package static let mostStates = 64

  package let name: String
  /// `Wearable.Link`.
  package let qualifiedName: String
  package let documentation: String
  package let version: Int
  package let place: SpecPlace
  /// What follows `per`.
  package let key: String?
  /// The first is the initial one.
  package var states: [State] = []
  package var replies: [ReplyRule] = []
  package var paces: [PaceRule] = []
  package var counters: [CounterRule] = []
  package var transitions: [Transition] = []
  /// Also those that name what this version lacks, since no version has changed them.
  package var wordings: [RuleWording] = []

  /// By ``RuleRoot/key(of:)``.
  var secretFields: Set<String> = []

  /// Also what is remembered of a secret, or of another remembered value where there are secrets.
  package func isSecret(_ path: ValuePath) -> Bool {
    guard path.root == RuleRoot.last.rawValue else { return secretFields.contains(path.names[1]) }
    return !secretFields.isEmpty
      && transitions.flatMap(\.memories).contains { memory in
        memory.name == path.names[1]
          && memory.value.paths.contains { $0.root == path.root || isSecret($0) }
      }
  }

  package var patterns: [MessagePattern] {
    replies.flatMap { [$0.request, $0.reply] } + paces.map(\.subject) + counters.map(\.subject)
      + transitions.map(\.subject)
  }

  /// A bit for each state that some transitions lead to.
  package var reachableStates: UInt64 {
    var (reached, before) = (states.isEmpty ? 0 : 1 as UInt64, 0 as UInt64)
    while reached != before {
      before = reached
      for transition in transitions where transition.sources & reached != 0 {
        reached |= transition.target.map { 1 << $0 } ?? 0
      }
    }
    return reached
  }
}

/// What a spec says of a rule for its readers.
package struct RuleWording: Sendable {
  /// As it is written, up to its braces.
  package let source: String
  package let documentation: String
  package let isConvention: Bool
  package let place: SpecPlace
  /// The conversation, the key and the state that it stands under.
  var context = ""
  var braces: SpecPlace?
  package var breaks: [DeliberateBreak] = []

  package var text: String { documentation.isEmpty ? source : documentation }

  /// Equal for rules that say the same in the same words, with constants taken by their values.
  package func fingerprint(in schema: Schema) -> String {
    var words = [context, "\(isConvention)"]
    for place in [place] + [braces].compactMap({ $0 }) {
      var lexer = Lexer(file: place.file, offset: place.range.lowerBound)
      while lexer.offset < place.range.upperBound, case let token = lexer.next(), token.kind != .end
      {
        switch token.kind {
        case .symbol(","): break
        case .number(let number): words.append(number.number.description)
        case .word(let word):
          words.append(
            schema.constants.first { $0.name == word }.map { $0.value?.description ?? $0.text }
              ?? word)
        default: words.append(token.place.text)
        }
      }
    }
    return words.joined(separator: " ")
  }
}

package struct ReplyRule: Sendable {
  package let wording: RuleWording
  package var request: MessagePattern
  package var reply: MessagePattern
  package let limit: RuleDuration?
  /// The values that a request and its reply have in common.
  package var matches: [(request: ValuePath, reply: ValuePath)] = []
  package var requirements: [Requirement] = []
  /// Its spec binds the reply to an HTTP response.
  package var isAnsweredByResponse = false
  /// For the parameters of the reply's type.
  package var arguments: [Assignment] = []
}

package struct PaceRule: Sendable {
  package let wording: RuleWording
  package var subject: MessagePattern
  package let isAtLeast: Bool
  package let interval: RuleDuration
  /// It holds only in this state.
  package let state: Int?
}

package struct CounterRule: Sendable {
  package let wording: RuleWording
  package var subject: MessagePattern
  package let field: ValuePath
  /// After the last comes the first.
  package let range: ClosedRange<WideInteger>
  package let mayRepeat: Bool
  /// It holds only in this state, and starts anew when a transition leads there.
  package let state: Int?
}

/// An `on`.
package struct Transition: Sendable {
  package let wording: RuleWording
  package var subject: MessagePattern
  /// Nil outside a state.
  package let source: Int?
  /// Nil if it stays.
  package let target: Int?
  package var requirements: [Requirement] = []
  package var memories: [Assignment] = []

  /// It has no part in the order of messages.
  package var onlyWatches: Bool { source == nil && target == nil }
  /// A bit for each state in which it applies.
  package var sources: UInt64 { source.map { 1 << $0 } ?? .max }
}

package struct RuleDuration: Sendable {
  package let amount: Operand
  package let microsecondsPerUnit: Double
  let source: (amount: SpecPlace, unit: String)

  package var text: String {
    if case .number(let number) = amount {
      "\(number) \(source.unit)"
    } else {
      "\(source.amount.text) \(source.unit)"
    }
  }
}

package struct Requirement: Sendable {
  package let test: RuleTest
  package let wording: RuleWording
}

package struct Assignment: Sendable {
  package enum Value: Sendable {
    case path(ValuePath)
    case integer(Operand)

    var paths: [ValuePath] {
      switch self {
      case .path(let path): [path]
      case .integer(let operand): operand.paths
      }
    }
  }

  package let name: String
  package let value: Value
}

/// A `test` of a conversation.
package struct ConversationTest: Sendable {
  package struct Step: Sendable {
    package enum Content: Sendable {
      case bytes([UInt8])
      case value(JSONValue)
    }

    package let microseconds: Int64
    /// Nil where only time passes.
    package let message: (type: TypeReference, content: Content)?
    package let segments: [String: String]
    package let place: SpecPlace
  }

  package let rules: ConversationRules
  package let steps: [Step]
  package let fails: Bool
  package let place: SpecPlace
}
