import WirejigCompiler
import WirejigCore
import WirejigEngine

extension JSONProof {
  /// At least one side is a union. Against any other type, a union is just its cases' bodies.
  func compareUnions(_ written: WrittenJSON, _ read: JSONType, _ site: Site, _ facts: Facts) {
    let selection = read.union.map(written.selection) ?? []
    guard let writer = written.type.reference, let union = written.type.union else {
      prover.raise(if: !.any(selection.map(\.when)), facts, typeDoubt(written, read, site))
      for (item, when) in selection where item.name != Shape.unknownKey {
        guard let facts = facts.assuming(when) else { continue }
        compare(
          written, item.body, site.entering(reader: .choice(item.name), item.notes, item.place),
          facts)
      }
      return
    }
    if read.isOpaque, union.isKeyed { return }
    guard union.isKeyed == (read.union?.isKeyed ?? false),
      union.tagKey == read.union?.tagKey || read.union?.tagKey == nil || union.tagKey == nil
        || read.union?.otherTagKeys.contains(union.tagKey ?? "") == true
    else {
      let texts = [union, read.union].map {
        $0?.tagKey.map(Wording.quote) ?? ($0?.isKeyed == true ? "the only key" : "none")
      }
      prover.raise(
        facts, prover.changed(.selectionChanged, site, "tag", texts[0], texts[1], evidence: .within)
      )
      return
    }
    // An encoder refuses a value that its own spec would read as another case.
    let own = union.selection.isShape ? written.selection(by: union) : []
    let index = CaseIndex(selection.map(\.when))
    for (item, when, body) in written.cases {
      guard
        let facts = facts.assuming(
          when && (own.first { $0.item.name == item.name }?.when ?? .always))
      else { continue }
      if let type = body.type.reference?.type, site.route.isEmpty,
        !exchange.sends(type, in: writer.type)
      {
        continue
      }
      let inner = site.entering(writer: .choice(item.name), item.notes, item.place)
      if union.ignoresCase, read.union?.ignoresCase != true, !read.isOpaque,
        item.spellings.contains(where: { Spelling.otherCase.cased($0) != $0 })
      {
        prover.raise(facts, letterCaseDoubt(inner))
      }
      guard let readUnion = read.union else {
        compare(body, read, inner, facts)
        continue
      }
      let selection = index.candidates(facts).map { selection[$0] }
      if let facts = facts.assuming(!.any(selection.map(\.when))) {
        var site = site
        site.errorPath += "*"
        prover.checkCase(
          item.name, of: writer, readAs: toleratesNewCases ? Shape.unknownKey : nil,
          of: read.valueType, site, facts)
      }
      for (match, when) in selection {
        guard let facts = facts.assuming(when),
          var site = prover.checkCase(
            item.name, of: writer, readAs: match.name, of: read.valueType, site, facts),
          match.name != Shape.unknownKey
        else { continue }
        site.errorPath = FieldPath.join(
          site.errorPath,
          (match.label ?? readUnion.wrappingKey(of: match)).map(FieldPath.step) ?? "")
        guard checkCoding(item.protobuf, match.protobuf, site, facts) else { continue }
        JSONProof(prover: prover, syntax: syntax).compare(body, match.body, site, facts)
      }
    }
  }
}

extension JSONUnion {
  fileprivate var isKeyed: Bool { if case .onlyKey = selection { true } else { false } }

  fileprivate var tagKey: String? { if case .tagKey(let key, _) = selection { key } else { nil } }
}

extension JSONUnion.Selection {
  fileprivate var isShape: Bool { if case .shape = self { true } else { false } }
}
