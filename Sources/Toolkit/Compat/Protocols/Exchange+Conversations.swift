import WirejigCompiler

/// Rules of conversations are compared by their words, so any change is left to a person.
extension Exchange {
  func conversationFindings() -> [Finding] {
    // A copy of the spec from before it had any says nothing of what its peers do.
    guard !old.schema.conversations.isEmpty else { return [] }
    let written = Set(
      writer.conversations.flatMap(\.wordings).map { $0.fingerprint(in: writer.schema) })
    return reader.conversations.filter {
      $0.patterns.flatMap(\.choices).contains { sends($0.type.type) }
    }.flatMap { rules in
      let twin = writer.conversations.first { $0.name == rules.name }
      return rules.wordings.filter { !written.contains($0.fingerprint(in: reader.schema)) }.map {
        wording in
        var finding = Finding(
          change: .conversationChanged, kind: .review, direction: direction,
          message: rules.qualifiedName,
          place: byAge(written: twin?.place ?? writer.schema.place, read: wording.place).new,
          cause: "only \(reader.label) has this form of the rule '\(wording.source)'",
          fix: Change.conversationChanged.advice)
        finding.breaks = wording.breaks + (twin?.wordings.flatMap(\.breaks) ?? [])
        return finding
      }
    }
  }
}

extension Side {
  fileprivate var conversations: [ConversationRules] {
    schema.conversations.filter { $0.version == version }
  }
}
