import WirejigCompiler
import WirejigCore
import WirejigEngine

/// Two structs. Keys say which value a reader gets, and names which one it should get.
extension JSONProof {
  func compareFields(_ written: WrittenJSON, _ read: JSONType, _ site: Site, _ facts: Facts) {
    guard let writer = written.type.structure, let reader = read.structure else { return }
    let (own, other) = (written.type.valueType.layout, read.valueType.layout)
    let pairing = prover.pairings[site.isShared ? own : nil, other]
    if site.isShared { prover.meetings[LayoutPair(own, other)] = [] }
    let values = Dictionary(writer.fields.filter(\.isValue).map { ($0.name, $0) }) { first, _ in
      first
    }
    checkOneofs(writer, reader, site, facts)
    checkOtherKeysStay(writer, reader, pairing, site, facts)
    checkOtherKeys(of: written, reader, site, facts)
    var readKeys: Set<ObjectIdentifier> = []
    for field in reader.fields {
      let sources = written.fields(readAs: field, foldsKeys: foldsKeys)
      readKeys.formUnion(sources.map(ObjectIdentifier.init))
      if case .tag = field.presence {
        if sources.count > 1 {
          let cause =
            "\(exchange.reader.label) also reads the tag from a key that \(exchange.writer.label) uses otherwise"
          prover.raise(facts, Doubt(.keyChanged, site, cause, evidence: .anywhere))
        }
        for source in sources
        where source.isValue
          && source.type.valueType.resolved.reference?.layout.enumeration?.ignoresCase == true
        {
          prover.raise(
            facts,
            letterCaseDoubt(site.entering(writer: .field(source.name), source.notes, source.place)))
        }
        continue
      }
      let partner = field.isValue ? pairing.writerNames[field.name].flatMap { values[$0] } : nil
      let outer = site.entering(
        reader: .field(field.name), field.notes, field.place,
        errorStep: FieldPath.step(key: field.label))
      func entering(_ own: JSONField) -> Site {
        outer.entering(writer: .field(own.name), own.notes, own.place)
      }
      let here = (partner ?? sources.first).map(entering) ?? outer.strange
      let isStated = checkPresence(of: field, sources, partner, in: written, here, facts)
      if let partner, sources.contains(where: { $0 === partner }), !field.isRequired,
        let own = own?.valueField(named: partner.name),
        let other = other?.valueField(named: field.name)
      {
        prover.checkDefaults(own, other, if: !isStated, here, facts)
      }
      for source in sources {
        let (presence, value) = written.member(source)
        guard let facts = facts.assuming(presence) else { continue }
        let inner = entering(source)
        if site.isShared, source.isValue, field.isValue, partner == nil,
          pairing.readerNames[source.name] == nil
        {
          prover.raise(
            facts, prover.renamed(inner, (source.name, source.notes), (field.name, field.notes)))
        }
        guard checkCoding(source.protobuf, field.protobuf, inner, facts) else { continue }
        if let constant = field.constant {
          check(value, isAlways: constant, inner, facts)
        } else {
          JSONProof(prover: prover, toleratesNewCases: reader.toleratesNewCases(of: field)).compare(
            value, field.type, source === partner ? inner : inner.unshared, facts)
        }
      }
    }
    for field in writer.fields where !readKeys.contains(ObjectIdentifier(field)) {
      checkUndeclared(field, of: written, reader, site, facts)
    }
  }

  /// Checks that the reader tolerates a key that it does not declare.
  private func checkUndeclared(
    _ field: JSONField, of written: WrittenJSON, _ reader: JSONStruct, _ site: Site, _ facts: Facts
  ) {
    let (presence, value) = written.member(field)
    var (trouble, reason) = (Formula.always, "forbids it")
    if case .refused = reader.undeclaredKeys {
      reason = reader.isArray ? "takes no more elements" : "is @closed"
    } else if !reader.forbiddenKeys.contains(where: {
      foldsKeys ? $0.lowercased() == field.key.lowercased() : $0 == field.key
    }) {
      if let others = reader.others { return check(field, of: written, among: others, site, facts) }
      guard case .form = syntax.kind, case .list = field.type, let run = value.run else { return }
      (trouble, reason) = (!.member(run.length, IntegerSet(0...1)), "does not let it repeat")
    }
    var inner = site.entering(writer: .field(field.name), field.notes, field.place)
    inner.errorPath = FieldPath.join(site.errorPath, FieldPath.step(key: field.key))
    var doubt = prover.extraField(
      "the key \(Wording.quote(field.key))", onReader: false, inner,
      ", and \(exchange.reader.label) \(reason)", evidence: .anywhere)
    if syntax == .json, !reader.isArray, !field.isOneof { doubt.evidence = .here }
    doubt.fix = "have every reader tolerate the key for as long as any writer sends it"
    prover.raise(if: presence && trouble, facts, doubt)
  }

  /// Checks that a reader's field finds one key where it needs one, and that it is its partner's.
  /// - Returns: When it finds one.
  private func checkPresence(
    of field: JSONField, _ sources: [JSONField], _ partner: JSONField?, in written: WrittenJSON,
    _ site: Site, _ facts: Facts
  ) -> Formula {
    let presences = sources.map { written.member($0).presence }
    let isStated = Formula.any(presences)
    let others = Formula.any(zip(sources, presences).filter { $0.0 !== partner }.map(\.1))
    if let partner, !sources.contains(where: { $0 === partner }) {
      func spelled(_ key: String) -> String {
        guard syntax.hasItems else { return Wording.quote(key) }
        return ItemSpelling.digits(ofKey: key)
          ?? Wording.quote(ItemSpelling.text(ofKey: key) ?? key)
      }
      var doubt = prover.changed(
        .keyChanged, site, "key", spelled(partner.key), spelled(field.key),
        evidence: .within)
      let (old, new) = exchange.byAge(written: partner.key, read: field.key)
      doubt.fix =
        "keep @key(\(spelled(old)))"
        + (sources.isEmpty ? ", and read \(spelled(new)) with @also" : "")
      if field.protobuf != nil || field.isElement {
        doubt.fix = "keep each field's \(field.isElement ? "place" : "number")"
      }
      prover.raise(if: written.member(partner).presence, facts, doubt)
      prover.raise(facts, doubt)
      return isStated
    }
    let repeats = Formula.any(
      presences.indices.dropFirst().map { presences[$0] && .any(presences[..<$0]) })
    let cause =
      "\(exchange.reader.label) also reads \(field.name) from a key that \(exchange.writer.label) uses otherwise"
    prover.raise(
      if: partner == nil ? repeats : others, facts,
      Doubt(.keyChanged, site, cause, evidence: .anywhere))
    guard field.isRequired else { return isStated }
    var doubt = prover.changed(.presenceChanged, site, "", "optional", "required")
    if sources.isEmpty {
      doubt = prover.extraField(
        "the key \(Wording.quote(field.key))", onReader: true, site, ", and requires it",
        evidence: .here)
      doubt.fix =
        doubt.change == .fieldAdded
        ? "make \(field.name) optional with '?', or give it a @default" : "keep writing the key"
    }
    prover.raise(if: !isStated, facts, doubt)
    return isStated
  }

  private func check(
    _ written: WrittenJSON, isAlways constant: JSONValue, _ site: Site, _ facts: Facts
  ) {
    var fits = Formula.any(written.spellings?.filter { $0.json == constant }.map(\.when) ?? [])
    if case .scalar(.integer) = written.type, written.constant == nil,
      let raw = WideInteger(constant)
    {
      fits = .member(written.number, IntegerSet(raw))
    }
    if written.constant == nil, written.type.reference?.layout.enumeration?.ignoresCase == true {
      prover.raise(facts, letterCaseDoubt(site))
    }
    prover.raise(
      if: !fits, facts,
      prover.changed(
        .constantChanged, site, "", written.constant?.description ?? "not constant", constant))
  }
}
