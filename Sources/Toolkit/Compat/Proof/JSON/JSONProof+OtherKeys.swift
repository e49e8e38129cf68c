import WirejigCompiler
import WirejigCore

/// The keys that a struct does not declare, where either side gives them a type.
extension JSONProof {
  /// Checks a writer's field that falls among the reader's other keys.
  func check(
    _ field: JSONField, of written: WrittenJSON, among others: JSONField, _ site: Site,
    _ facts: Facts
  ) {
    let (presence, value) = written.member(field)
    guard case .map(let element, _, let keys) = others.type, let facts = facts.assuming(presence)
    else { return }
    var inner = site.entering(writer: .field(field.name), field.notes, field.place)
      .entering(reader: nil, others.notes, others.place, errorStep: FieldPath.step(key: field.key))
    inner.isShared = false
    if keys?.matches(field.key.utf8) == false {
      prover.raise(facts, typeDoubt(written, others.type, inner))
    }
    JSONProof(prover: prover).compare(value, element, inner, facts)
  }

  /// Checks that no map takes the other keys on one side, and stands under a key on the other.
  func checkOtherKeysStay(
    _ writer: JSONStruct, _ reader: JSONStruct, _ pairing: Pairing, _ site: Site, _ facts: Facts
  ) {
    for own in writer.allFields where writer.others != nil || reader.others != nil {
      guard let name = pairing.readerNames[own.name],
        (own === writer.others) != (name == reader.others?.name)
      else { continue }
      let inner = site.entering(writer: .field(own.name), own.notes, own.place)
      let cause =
        "only \((own === writer.others ? exchange.writer : exchange.reader).label) takes the other keys into \(own.name)"
      prover.raise(
        facts,
        Doubt(.keyChanged, inner, cause, fix: "keep @otherKeys as it was", evidence: .anywhere))
    }
  }

  /// Checks what becomes of the writer's other keys.
  func checkOtherKeys(of written: WrittenJSON, _ reader: JSONStruct, _ site: Site, _ facts: Facts) {
    guard let own = written.type.structure?.others else { return }
    let map = written.member(own).value
    let inner = site.entering(writer: .field(own.name), own.notes, own.place)
    let doubt = Doubt(
      .typeChanged, inner,
      "\(exchange.reader.label) does not take all the keys that \(exchange.writer.label) allows in \(own.name)",
      evidence: .anywhere)
    if let others = reader.others {
      JSONProof(prover: prover).compare(
        map, others.type, inner.entering(reader: .field(others.name), others.notes, others.place),
        facts)
    } else if reader.undeclaredKeys == .refused {
      prover.raise(facts, doubt)
    }
    prover.raise(if: .any(reader.forbiddenKeys.map(written.hasOtherKey)), facts, doubt)
    for field in reader.fields {
      guard let facts = facts.assuming(.any(field.keys.map(written.hasOtherKey))) else { continue }
      // The rules were proved for a field that is absent.
      if field.keys.count > 1 || !field.isValue || !reader.rules.isEmpty {
        prover.raise(facts, doubt)
      }
      let here = inner.element(errorStep: "*").entering(reader: nil, field.notes, field.place)
      JSONProof(prover: prover).compare(map.inner, field.type, here.unshared, facts)
    }
  }
}

extension WrittenJSON {
  /// When a struct has this key among those that it does not declare.
  func hasOtherKey(_ key: String) -> Formula {
    guard let structure = type.structure, let others = structure.others,
      !structure.keyTable.keys.joined().contains(where: { $0.utf8.elementsEqual(key.utf8) })
    else { return .never }
    return member(others).value.hasKey(key)
  }
}
