/// The messages that a rule is about.
package struct MessagePattern: Sendable {
  /// One way for a whole message to be such a one.
  package struct Choice: Sendable {
    package let type: TypeReference
    /// The fields and cases that must be there, outermost first.
    package var steps: [String] = []
    /// What findings call it: its last case, or else its type.
    package var name: String
    package var senders: [String]
    /// Where it has each value that the conversation names, by ``RuleRoot/key(of:)``. A segment of a topic has no steps.
    package var fields: [(key: String, steps: [String]?)] = []
    /// What stands at the whole message, and after each step.
    var levels: [ValueType]

    /// Whether any case of a union will do, which is then the better name.
    package var endsInUnion: Bool {
      if case .union = levels.last?.resolvedShape { true } else { false }
    }
  }

  package var choices: [Choice]
  /// Those that it names in place of messages.
  package let peers: [String]
  /// `readTemp or reset`.
  package var name: String
  package var condition: RuleTest?
  /// Which conversation of several it belongs to.
  package var key: ValuePath?
}

/// What a value in a rule is read from. Its path is this, and then its own names as one key.
package enum RuleRoot: String, Sendable {
  case message, request, last

  static func key(of names: [Name]) -> String { names.map(\.text).joined(separator: ".") }
}

/// A condition that may also compare two values of any type.
package indirect enum RuleTest: Equatable, Sendable {
  case plain(Condition)
  case same(ValuePath, ValuePath, ifAbsent: Bool)
  case not(RuleTest)
  case all([RuleTest])
  case any([RuleTest])

  /// The values from earlier messages that it reads.
  /// - Parameter countingPresence: Also those of which it asks only whether they are there.
  package func recalled(countingPresence: Bool) -> [ValuePath] {
    paths(countingPresence: countingPresence).filter { $0.root != RuleRoot.message.rawValue }
  }

  package var paths: [ValuePath] { paths(countingPresence: true) }

  private func paths(countingPresence: Bool) -> [ValuePath] {
    switch self {
    case .plain(.isPresent) where !countingPresence: []
    case .plain(let condition): condition.paths
    case .same(let left, let right, _): [left, right]
    case .not(let inner): inner.paths(countingPresence: countingPresence)
    case .all(let parts), .any(let parts):
      parts.flatMap { $0.paths(countingPresence: countingPresence) }
    }
  }
}
