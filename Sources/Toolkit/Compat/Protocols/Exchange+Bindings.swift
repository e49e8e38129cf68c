import WirejigCompiler

/// Checks that wherever the writer sends a message, the reader expects that message.
extension Exchange {
  /// - Parameter partners: The reader's type for each of the writer's messages that it knows.
  func bindingFindings(partners: [String: NamedType]) -> [Finding] {
    let (own, other, search) = (writer.bindingLookup, reader.bindingLookup, RequestSearch())
    var (findings, compared) = ([Finding](), Set<[TypeReference]>())
    for binding in writer.schema.bindings where sends(binding.type) {
      let isOwn = binding.type.schema === writer.schema
      guard let written = writer.type(on: binding) else { continue }
      let isCurrent = isOwn && written.version == writer.version
      let partner = isOwn ? partners[binding.type.name] : nil
      let meetings = BindingMeetings(of: binding, writer: own, reader: other, search: search)
      if meetings.isPartial {
        let cause = "the conditions around line \(binding.place.line) combine in too many ways"
        findings.append(finding(.bindingChanged, .review, written, nil, cause))
      }
      // A message that the reader lacks has a finding of its own.
      for (example, match) in meetings.all where match != nil || partner != nil || !isCurrent {
        guard let read = match.flatMap(reader.type),
          partner.map({ $0 === read.type })
            ?? (!isCurrent && read.type.qualifiedName == written.type.qualifiedName)
        else {
          var finding = finding(for: example, binding, written, match)
          finding.breaks += partner?.notes.breaks ?? []
          findings.append(finding)
          continue
        }
        if binding.isStream, match?.isStream == false {
          let cause = "\(example.phrase) is \(contrast("a stream", "one message at a time"))"
          var finding = finding(.bindingChanged, .review, written, read, cause)
          finding.place = byAge(written: binding.place, read: match?.place ?? binding.place).new
          findings.append(finding)
        }
        // An imported type, or one fixed to another version, brings a pair that no message has.
        let pair = MessagePair(writer: written, reader: read)
        guard !isCurrent || read.version != reader.version, read != written,
          compared.insert([written, read]).inserted
        else { continue }
        findings += self.findings(for: pair)
      }
    }
    return findings
  }

  private func finding(
    for example: ChannelExample, _ binding: Binding, _ written: TypeReference, _ match: Binding?
  ) -> Finding {
    let (channel, read) = (
      "\(binding.operation.rawValue) on \(example.phrase)", match.flatMap(reader.type)
    )
    let cause = "\(channel) is \(contrast(written.type.name, read?.type.name ?? "not bound"))"
    var finding = finding(.bindingChanged, read == nil ? .rejected : .misread, written, read, cause)
    if let read { finding.replay(as: read, written) }
    finding.place = byAge(written: binding.place, read: match?.place ?? reader.schema.place).new
    finding.witness?.channel = channel
    return finding
  }
}

extension Side {
  /// Nil if this version lacks the type, or the binding fixes a later one.
  fileprivate func type(on binding: Binding) -> TypeReference? {
    let type = binding.type
    let isOwn = type.schema === schema
    let pinned = type.schema.defaultVersion.flatMap { type.layouts[$0] == nil ? nil : $0 }
    guard let index = binding.version ?? (isOwn ? version : pinned ?? type.versions.last),
      !isOwn || index <= version, type.layouts[index] != nil
    else { return nil }
    return TypeReference(type, version: index)
  }

  fileprivate var bindingLookup: BindingLookup {
    BindingLookup(schema.bindings.filter { type(on: $0) != nil })
  }
}
