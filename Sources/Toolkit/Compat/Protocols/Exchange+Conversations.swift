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
      let read = Set(rules.wordings.map { $0.fingerprint(in: reader.schema) })
      let added = rules.wordings.filter { !written.contains($0.fingerprint(in: reader.schema)) }
      // A transition permits a message or sets what other rules read, so its loss can make a reader stricter.
      let dropped = (twin?.transitions ?? []).map(\.wording).filter {
        !read.contains($0.fingerprint(in: writer.schema))
      }
      return (added.isEmpty ? dropped : added).map { wording in
        let places =
          added.isEmpty
          ? (wording.place, rules.place) : (twin?.place ?? writer.schema.place, wording.place)
        var finding = Finding(
          change: .conversationChanged, kind: .review, direction: direction,
          message: rules.qualifiedName,
          place: byAge(written: places.0, read: places.1).new,
          cause:
            "only \(added.isEmpty ? writer.label : reader.label) has this form of the rule '\(wording.source)'",
          fix: Change.conversationChanged.advice)
        finding.breaks =
          wording.breaks + (added.isEmpty ? rules.wordings : twin?.wordings ?? []).flatMap(\.breaks)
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
