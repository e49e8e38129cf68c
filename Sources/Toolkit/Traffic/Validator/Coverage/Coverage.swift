import WirejigCompiler
import WirejigEngine

/// The messages of one version of a protocol, their cases and fields, and which were exercised.
package struct Coverage {
  package enum Kind: String, CaseIterable {
    case message, `case`, field, transition
  }

  package struct Item {
    package let kind: Kind
    /// The protocol of a message, or the type that has a case or field.
    package let owner: String
    package let name: String
    package let isExercised: Bool
    /// Whether any message got as far as its owner. If not, what encloses it is missing too.
    package let wasInReach: Bool
  }

  package let protocolName: String
  package let version: String
  /// In the order of the spec, with what imported types add.
  package private(set) var items: [Item] = []

  init(
    of roots: [NamedType], in schema: Schema, version: Int, exercised: Set<Trace.Part>,
    taken: Set<SpecPlace>
  ) {
    (protocolName, self.version) = (schema.name, schema.versions[version])
    let messages = roots.map { TypeReference($0, version: version) }
    let types = Self.types(in: messages)
    func isExercised(_ type: TypeReference, _ member: String? = nil) -> Bool {
      ([type] + types.filter { $0.isCase(naming: type) }).contains {
        exercised.contains(Trace.Part($0, member: member))
      }
    }
    items = messages.map {
      Item(
        kind: .message, owner: schema.name, name: $0.type.name, isExercised: isExercised($0),
        wasInReach: true)
    }
    for type in types {
      let shape = type.layout.shape
      let members =
        shape.cases.map { (Kind.case, $0.name) } + shape.fields.map { (Kind.field, $0.name) }
      items += members.filter { $1 != Shape.unknownKey }.map { kind, name in
        Item(
          kind: kind, owner: type.type.qualifiedName, name: name,
          isExercised: isExercised(type, name), wasInReach: isExercised(type))
      }
    }
    for rules in schema.conversations where rules.version == version {
      items += rules.transitions.map { transition in
        let (from, to) = (
          transition.source.map { "\(rules.states[$0].name): " },
          transition.target.map { " -> \(rules.states[$0].name)" }
        )
        return Item(
          kind: .transition, owner: rules.qualifiedName,
          name: (from ?? "") + transition.subject.name + (to ?? ""),
          isExercised: taken.contains(transition.wording.place), wasInReach: true)
      }
    }
  }

  package init(of message: TypeReference, exercised trace: Trace) {
    self.init(
      of: [message.type], in: message.type.schema, version: message.version, exercised: trace.parts,
      taken: [])
  }

  /// The messages and all the types in them, each once.
  private static func types(in messages: [TypeReference]) -> [TypeReference] {
    var (found, waiting, seen) = ([TypeReference](), messages.reversed() + [], Set<Trace.Part>())
    while let type = waiting.popLast() {
      guard seen.insert(Trace.Part(type)).inserted else { continue }
      found.append(type)
      let shape = type.layout.shape
      var parts = shape.fields.map(\.type)
      parts += shape.cases.filter { $0.name != Shape.unknownKey }.compactMap(\.payload)
      if case .alias(let inner) = shape { parts.append(inner) }
      waiting += parts.compactMap(\.innermostReference).reversed()
    }
    return found
  }
}

extension TypeReference {
  /// A case of a union with a tag key has a struct of its own, with the fields of the one it names.
  fileprivate func isCase(naming other: TypeReference) -> Bool {
    guard type.parent != nil, let own = layout.jsonStruct?.fields,
      let named = other.layout.jsonStruct?.fields.filter(\.isValue), !named.isEmpty
    else { return false }
    return own.filter(\.isValue).elementsEqual(named, by: ===)
  }
}
