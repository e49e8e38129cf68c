import WirejigCompiler
import WirejigCore
import WirejigEngine

extension SchemaWriter {
  func schema(for union: JSONUnion) -> Subschema {
    switch union.selection {
    case .tagKey(let key, _): schema(for: union, tagKey: key)
    case .onlyKey: schema(forKeyed: union)
    case .shape: schema(forShaped: union)
    }
  }

  private func body(of unionCase: JSONUnion.Case) -> Subschema {
    schema(for: unionCase.body).described(unionCase.notes.sentences)
  }

  private func schema(for union: JSONUnion, tagKey key: String) -> Subschema {
    let spellings = union.cases.flatMap(\.spellings)
    let anyTag: Subschema =
      spellings.first?.string == nil
      ? .integers(IntegerSet([IntegerKind(bits: 64, isSigned: true).range])) : .type("string")
    let tag = union.isOpen ? anyTag : .names(spellings, ignoringCase: union.ignoresCase)
    let tags =
      union.otherTagKeys.isEmpty
      ? .member(key, is: tag)
      : Subschema.any(([key] + union.otherTagKeys).map { .member($0, is: tag) })
    return .type("object").merging(tags)
      .and(union.knownCases.map { .when(union.selects($0), then: body(of: $0)) })
  }

  private func schema(forKeyed union: JSONUnion) -> Subschema {
    let object = Subschema.type("object").with("minProperties", value: 1).with(
      "maxProperties", value: 1)
    guard !union.ignoresCase else {
      let known = Subschema.names(union.cases.flatMap(\.spellings), ignoringCase: true)
      return (union.isOpen ? object : object.with("propertyNames", .schema(known))).and(
        union.knownCases.map {
          .when(
            union.selects($0), then: .always.with("additionalProperties", .schema(body(of: $0))))
        })
    }
    let bodies = union.knownCases.flatMap { unionCase in
      unionCase.spellings.compactMap(\.string).map { ($0, body(of: unionCase)) }
    }
    return object.with("properties", .table(bodies)).with(
      "additionalProperties", value: union.isOpen ? nil : false)
  }

  private func schema(forShaped union: JSONUnion) -> Subschema {
    let kinds = union.cases.flatMap(\.shape.kinds)
    guard Set(kinds).count < kinds.count || union.cases.contains(where: { !$0.shape.keys.isEmpty })
    else { return .any(union.cases.map(body)) }
    // A reader never goes back to try another case, as `anyOf` would.
    return union.cases.reversed().reduce(.never) { rest, unionCase in
      .when(unionCase.fits, then: body(of: unionCase), else: rest)
    }
  }
}

extension JSONUnion {
  /// Which of the union's valid values are of this known case.
  func selects(_ unionCase: Case) -> Subschema {
    let names = Subschema.names(unionCase.spellings, ignoringCase: ignoresCase)
    switch selection {
    case .tagKey(let key, _): return .any(([key] + otherTagKeys).map { .member($0, is: names) })
    case .onlyKey: return .always.with("propertyNames", .schema(names))
    case .shape:
      let rivals = cases.prefix { $0.name != unionCase.name }
        .filter { $0.shape.kinds.contains(where: unionCase.shape.kinds.contains) }
      return .all([unionCase.fits, Subschema.any(rivals.map(\.fits)).negated])
    }
  }
}

extension JSONUnion.Case {
  /// The values that it takes, unless an earlier case does.
  fileprivate var fits: Subschema {
    let names = shape.kinds.map { JSONValue.string($0 == .bool ? "boolean" : "\($0)") }
    let kinds: Subschema =
      Set(shape.kinds) == Set(JSONKind.allCases)
      ? .always : .keyword("type", names.count == 1 ? names[0] : .array(names))
    guard let last = shape.constants.keys.max() else {
      return kinds.merging(.requiring(Array(Set(shape.keys)).sorted()))
    }
    let elements = (0...last).map { shape.constants[$0].map { Subschema.among([$0]) } ?? .always }
    return kinds.counting("Items", last + 1...Int.max).with("prefixItems", .list(elements))
  }
}
