import WirejigCompiler
import WirejigCore

/// The values that findings show. Secrets are never among them.
extension ConversationTracker {
  /// `, where id is 7 and last.id is 8`, or nothing.
  func quote(_ paths: [ValuePath], in scope: Scope) -> String {
    let hasBothSides =
      paths.contains { $0.root == RuleRoot.request.rawValue }
      && paths.contains { $0.root == RuleRoot.message.rawValue }
    var phrases: [String] = []
    for path in paths where !rules.isSecret(path) {
      let name =
        path.root == RuleRoot.last.rawValue
          || hasBothSides && path.root == RuleRoot.request.rawValue
        ? "\(path.root).\(path.names[1])" : path.names[1]
      let phrase: String? =
        switch scope[path] {
        case nil: "\(name) is absent"
        case .object: nil
        case .array(let elements): "\(name) has \(Wording.count(elements.count, "element"))"
        case let value?:
          "\(name) is \(value.description.abridged(to: 60))"
        }
      if let phrase, !phrases.contains(phrase) { phrases.append(phrase) }
    }
    return phrases.isEmpty ? "" : ", where \(Wording.list(phrases, "and"))"
  }

  func words(for limit: Int64, _ duration: RuleDuration?) -> String {
    guard let duration, duration.amount.paths.contains(where: rules.isSecret) else {
      return Wording.duration(microseconds: limit)
    }
    return duration.text
  }
}
