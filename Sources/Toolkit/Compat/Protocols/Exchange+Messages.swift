import WirejigCompiler
import WirejigCore
import WirejigEngine

extension Side {
  var messages: [TypeReference] { schema.types.filter(\.isMessage).compactMap(reference) }
}

/// Pairs the messages of two sides, and has each pair proved.
extension Exchange {
  func findings() -> [Finding] {
    let (written, read) = (writer.messages, reader.messages)
    let pairing = Pairing(writer: written.map(\.item), reader: read.map(\.item))
    var strangers = read.filter { pairing.writerNames[$0.type.name] == nil }
    var (findings, partners) = ([Finding](), [String: NamedType]())
    for message in written {
      // A type that another has come to use is no message by default, but it can still be read.
      let name =
        pairing.readerNames[message.type.name]
        ?? (pairing.writerNames[message.type.name] == nil ? message.type.name : "")
      var partner = reader.schema.type(named: name).flatMap(reader.reference)
      var own: [Finding] = []
      if partner == nil, let index = strangers.firstIndex(where: { mayBeRenamed(message, $0) }) {
        partner = strangers.remove(at: index)
        own += partner.map { [renaming(message, $0)] } ?? []
      }
      partners[message.type.name] = partner?.type
      guard sends(message.type) else { continue }
      guard let partner else {
        findings.append(absence(of: message))
        continue
      }
      findings +=
        own + peerFindings(message, partner)
        + self.findings(for: MessagePair(writer: message, reader: partner))
    }
    return findings + bindingFindings(partners: partners) + conversationFindings()
  }

  func prove(_ pair: MessagePair, mayDivide: Bool = true) -> Prover {
    let prover = Prover(self, pair.pairings, mayDivide: mayDivide)
    prover.prove(
      pair.writer, pair.reader, at: Site(places: (pair.writer.type.place, pair.reader.type.place)))
    return prover
  }

  /// A finding about a whole message.
  func finding(
    _ change: Change, _ kind: Finding.Kind, _ written: TypeReference, _ read: TypeReference?,
    _ cause: String, fix: String? = nil
  ) -> Finding {
    var finding = Finding(
      change: change, kind: kind, direction: direction, message: written.type.qualifiedName,
      place: byAge(written: written.type.place, read: read?.type.place ?? reader.schema.place).new,
      cause: cause,
      fix: fix ?? change.advice, witness: Witness(exampleOf: written))
    finding.breaks = written.type.notes.breaks + (read?.type.notes.breaks ?? [])
    if finding.witness == nil { finding.kind = .review }
    return finding
  }

  /// Two messages stand in the same place if they share a channel, or else have the same bytes.
  private func mayBeRenamed(_ written: TypeReference, _ read: TypeReference) -> Bool {
    guard writer.schema.type(named: read.type.name).flatMap(writer.reference) == nil else {
      return false
    }
    let (own, other) = (written.type.bindings, read.type.bindings)
    if own.contains(where: { left in
      other.contains { $0.channel == left.channel && $0.operation == left.operation }
    }) {
      return true
    }
    let reverse = Exchange(
      old: old, new: new, direction: direction == .backward ? .forward : .backward)
    return prove(MessagePair(writer: written, reader: read)).doubts.isEmpty
      && reverse.prove(MessagePair(writer: read, reader: written)).doubts.isEmpty
  }

  private func renaming(_ written: TypeReference, _ read: TypeReference) -> Finding {
    let doubt = Prover(self).renamed(
      Site(places: (written.type.place, read.type.place)), written.item, read.item)
    var finding = finding(
      doubt.change, doubt.change == .nameChanged ? .review : .misread, written, read, doubt.cause,
      fix: doubt.fix)
    finding.replay(as: read, written)
    return finding
  }

  private func absence(of message: TypeReference) -> Finding {
    var finding = finding(
      direction == .backward ? .messageRemoved : .messageAdded, .rejected, message, nil,
      "only \(writer.label) has this message")
    finding.origin = (MessagePair(writer: message, reader: message), [], [])
    return finding
  }

  /// The peers that send or get the message on only the writer's side.
  private func peerFindings(_ written: TypeReference, _ read: TypeReference) -> [Finding] {
    [
      (Change.senderChanged, "send", \NamedType.senders, senders),
      (.receiverChanged, "get", \.receivers, receivers),
    ].compactMap { change, verb, peers, chosen in
      let known = read.type[keyPath: peers]
      let others = written.type[keyPath: peers].filter {
        reader.schema.peers.contains($0) && !known.contains($0) && chosen?.contains($0) != false
      }
      guard !others.isEmpty, !known.isEmpty else { return nil }
      return finding(
        change, .review, written, read,
        "only in \(writer.label) does \(Wording.list(others)) \(verb) it")
    }
  }
}

extension Finding {
  /// Adds what a reader makes of the example.
  mutating func replay(as reader: TypeReference, _ writer: TypeReference) {
    guard let example = witness,
      let replay = Replay(
        example.bytes, MessagePair(writer: writer, reader: reader), arguments: example.arguments)
    else { return }
    witness = Witness(replay, replay.read == nil ? replay.harms.first : nil, of: writer)
    if replay.read == nil { kind = .rejected }
  }
}

extension Witness {
  /// A plain message of a type, that nobody has read yet.
  init?(exampleOf message: TypeReference) {
    let site = Site(places: (message.type.place, message.type.place))
    let search = WitnessSearch(pair: MessagePair(writer: message, reader: message), doubts: [])
    guard
      case .notFound(let replay?) = search.run(for: Doubt(.nameChanged, site, "", evidence: .none))
    else { return nil }
    self.init(replay, nil, of: message)
    read = nil
  }
}

extension TypeReference {
  fileprivate var item: Pairing.Item { (type.name, type.notes) }
}

extension NamedType {
  fileprivate var bindings: [Binding] { schema.bindings.filter { $0.type === self } }
}
