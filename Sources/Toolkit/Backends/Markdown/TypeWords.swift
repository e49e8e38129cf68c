/// A type as a noun, and the sentences that limit it. Both are Markdown.
struct TypeWords {
  var name: String
  var facts: [String]

  init(_ name: String, _ facts: [String] = []) {
    (self.name, self.facts) = (name, facts.filter { !$0.isEmpty })
  }

  /// Its name, for use after "list of".
  var grouped: String { name.contains(",") ? "(\(name))" : name }

  /// Its name, with its facts as clauses.
  var inline: String {
    ([name] + facts.map { $0.prefix(1).lowercased() + $0.dropFirst().dropLast() })
      .joined(separator: "; ")
  }

  /// Its facts under a label, which makes them speak of the parts of a list or map.
  func facts(ofEach part: String) -> [String] {
    func isLabel(_ fact: String) -> Bool { fact.hasPrefix("*Each ") }
    let deeper = facts.map { isLabel($0) ? "\($0.dropLast(2)) of each \(part):*" : $0 }
    return facts.first.map(isLabel) ?? true ? deeper : ["*Each \(part):*"] + deeper
  }
}
