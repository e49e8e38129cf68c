import WirejigCompiler
import WirejigCore
import WirejigEngine

/// Structs, maps and free objects, in any pairing.
extension JSONProof {
  func compareObjects(_ written: WrittenJSON, _ read: JSONType, _ site: Site, _ facts: Facts) {
    var facts = facts
    if let structure = written.type.structure {
      let scope = written.scope(of: structure, root: prover.root, foldsKeys: false)
      guard
        let kept = facts.assuming(.all(structure.rules.map { scope.formula(for: $0.condition) }))
      else { return }
      facts = kept
    }
    switch (written.type.structure, read) {
    case (_?, .any): break
    case _ where (written.type.structure?.isArray ?? false) != (read.structure?.isArray ?? false),
      (nil, _) where read.structure?.others != nil,
      (_?, .map) where written.type.structure?.others != nil:
      prover.raise(facts, typeDoubt(written, read, site))
    case (_?, .object): break
    case (nil, .any), (nil, .object):
      compareElements(written, .any, anyLength, site.element(errorStep: "*"), site, facts)
    case (let structure?, .map): compare(structure, of: written, asMap: read, site, facts)
    case (nil, .map(let element, let length, let keys)):
      compareElements(written, element, length, site.element(errorStep: "*"), site, facts)
      checkKeys(of: written, keys, site, facts)
    default:
      guard let structure = read.structure else {
        prover.raise(facts, typeDoubt(written, read, site))
        return
      }
      if written.type.structure == nil {
        compare(map: written, structure, site, facts)
      } else {
        compareFields(written, read, site, facts)
      }
      let scope = written.scope(of: structure, root: prover.root, foldsKeys: foldsKeys)
      for rule in structure.rules { prover.check(rule, scope, site, facts) }
    }
  }

  private func checkKeys(
    of written: WrittenJSON, _ pattern: TextPattern?, _ site: Site, _ facts: Facts
  ) {
    var own: TextPattern?
    if case .map(_, _, let keys) = written.type { own = keys }
    guard let pattern, pattern != own, let run = written.run else { return }
    let outcome = TextSearch(TextType(pattern: own).demands + [(pattern, false)]).find(
      length: IntegerSet(length: anyLength))
    var trouble = Formula.given(outcome != .none) && !.member(run.length, IntegerSet(0))
    if case .found(let key) = outcome { trouble = written.hasKey(key) }
    prover.raise(
      if: trouble, facts,
      prover.changed(
        .patternChanged, site, "key pattern", own?.keyType ?? own?.source ?? "none",
        pattern.keyType ?? pattern.source,
        evidence: .within))
  }

  private func compare(
    _ structure: JSONStruct, of written: WrittenJSON, asMap map: JSONType, _ site: Site,
    _ facts: Facts
  ) {
    guard case .map(let element, let length, let keys) = map else { return }
    let counts = structure.fields.filter(\.isRequired).count...structure.fields.count
    if !IntegerSet(counts).isSubset(of: IntegerSet(length)) {
      prover.raise(facts, typeDoubt(written, map, site))
    }
    for field in structure.fields {
      let (presence, value) = written.member(field)
      guard let facts = facts.assuming(presence) else { continue }
      var inner = site.entering(writer: .field(field.name), field.notes, field.place)
      if !field.isValue { inner = inner.unshared }
      inner.errorPath = FieldPath.join(site.errorPath, FieldPath.step(key: field.key))
      if keys?.matches(field.key.utf8) == false {
        prover.raise(facts, typeDoubt(written, map, site))
      }
      JSONProof(prover: prover).compare(value, element, inner, facts)
    }
  }

  private func compare(
    map written: WrittenJSON, _ structure: JSONStruct, _ site: Site, _ facts: Facts
  ) {
    let cause = "\(site.name) has \(exchange.contrast("any keys", "fixed keys"))"
    let doubt = Doubt(.typeChanged, site, cause, evidence: .within)
    var trouble = structure.forbiddenKeys.map(written.hasKey)
    if case .refused = structure.undeclaredKeys, let run = written.run {
      trouble.append(!.member(run.length, IntegerSet(0)))
    }
    for field in structure.fields {
      let keys = field.keys.map(written.hasKey)
      if field.isRequired { trouble.append(!.any(keys)) }
      if field.constant != nil { trouble += keys }
      trouble += keys.indices.dropFirst().map { keys[$0] && .any(keys[..<$0]) }
      guard field.constant == nil, let facts = facts.assuming(.any(keys)) else { continue }
      var inner = site.element(errorStep: "*").entering(reader: nil, field.notes, field.place)
      (inner.units.reader, inner.isShared) = (
        field.notes.unit, site.isShared && !written.type.isOpaque
      )
      JSONProof(prover: prover).compare(written.inner, field.type, inner, facts)
    }
    prover.raise(if: .any(trouble), facts, doubt)
  }
}
