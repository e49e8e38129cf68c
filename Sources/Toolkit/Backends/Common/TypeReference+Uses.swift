import WirejigCompiler

extension TypeReference {
  /// The named types that stand directly in it.
  var uses: [TypeReference] {
    switch layout.body {
    case .enumeration: []
    case .binaryStruct(let structure):
      layout.parameters.compactMap(\.type.reference)
        + structure.fields.compactMap(\.type.valueType.innermostReference)
    case .binaryUnion(let union):
      layout.parameters.compactMap(\.type.reference)
        + union.cases.compactMap(\.body.valueType.innermostReference)
    case .binaryAlias(let type): [type.valueType].compactMap(\.innermostReference)
    case .jsonStruct(let structure):
      structure.allFields.compactMap(\.type.valueType.innermostReference)
    case .jsonUnion(let union): union.cases.compactMap(\.body.valueType.innermostReference)
    case .jsonAlias(let type): [type.valueType].compactMap(\.innermostReference)
    }
  }

  /// Whether a whole message of it is one JSON text.
  var isJSON: Bool { if case .json(_, .json) = root { true } else { false } }

  /// These types and all that they use, each once, looking only into those that `entering` allows.
  static func reachable(from roots: [Self], entering: (Self) -> Bool = { _ in true }) -> [Self] {
    var found: [Self] = []
    var seen: [ObjectIdentifier: Set<Int>] = [:]
    var waiting = roots[...]
    while let next = waiting.popFirst() {
      guard seen[ObjectIdentifier(next.type), default: []].insert(next.version).inserted else {
        continue
      }
      found.append(next)
      if entering(next) { waiting += next.uses }
    }
    return found
  }
}

extension NamedType {
  var references: [TypeReference] { versions.map { TypeReference(self, version: $0) } }
}
