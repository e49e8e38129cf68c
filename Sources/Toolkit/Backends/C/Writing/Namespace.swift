import WirejigCompiler

/// The names that one protocol has in C. Each starts with its prefix, except those of members.
final class Namespace {
  let schema: Schema
  let prefix: String
  /// Its own prefix, those of its imports and the runtime's, each with the underscore.
  let visiblePrefixes: [String]
  private var taken: Set<String> = []
  private var claimed: [String: String] = [:]
  private var members: [ObjectIdentifier: [String: String]] = [:]

  init(_ schema: Schema) {
    (self.schema, prefix) = (schema, Identifiers.prefix(ofProtocol: schema.name))
    visiblePrefixes =
      ([schema] + schema.everyImport).map { Identifiers.prefix(ofProtocol: $0.name) + "_" } + [
        "wj_"
      ]
    _ = macro("wire h")
    // What users write most often chooses first.
    let types = schema.types + schema.types.flatMap(\.caseStructs)
    for type in types { _ = name(of: type) }
    for type in types { for item in type.caseNames { _ = name(ofCase: item, in: type) } }
  }

  /// The same name each time for one key.
  func claim(_ wanted: String, for key: String) -> String {
    if let known = claimed[key] { return known }
    let name = Identifiers.free(wanted, isTaken: taken.contains)
    taken.insert(name)
    claimed[key] = name
    return name
  }

  /// A type or function of the protocol as a whole.
  func name(_ words: String) -> String {
    claim("\(prefix)_\(words.snakeCase)", for: "(\(words))")
  }
  func macro(_ words: String) -> String {
    claim("\(prefix)_\(words.snakeCase)".uppercased(), for: "#(\(words))")
  }

  func name(of type: NamedType, _ words: String = "") -> String {
    claim(stem(of: type, words), for: "\(type.qualifiedName) \(words)")
  }

  func macro(of type: NamedType, _ words: String) -> String {
    claim(stem(of: type, words).uppercased(), for: "#\(type.qualifiedName) \(words)")
  }

  func name(ofCase name: String, in type: NamedType) -> String {
    claim(stem(of: type, name).uppercased(), for: "\(type.qualifiedName) case \(name)")
  }

  func name(ofVersion version: Int) -> String {
    claim(
      "\(prefix)_\(schema.versions[version].snakeCase)".uppercased(),
      for: "@\(version)")
  }

  private func stem(of type: NamedType, _ words: String) -> String {
    let parts = [type.parent?.name ?? "", type.name, words].filter { !$0.isEmpty }
    return ([prefix] + parts.map(\.snakeCase)).joined(separator: "_")
  }

  func member(_ name: String, of type: NamedType) -> String { members(of: type)[name] ?? "" }
  /// The bool that tells whether an optional field is there.
  func flag(for name: String, of type: NamedType) -> String { member("has \(name)", of: type) }

  private func members(of type: NamedType) -> [String: String] {
    if let known = members[ObjectIdentifier(type)] { return known }
    let own = (type.shape.fields.map(\.name) + type.shape.cases.map(\.name)).filter {
      $0 != Shape.unknownKey
    }
    let flags = type.shape.fields.filter(\.isOptional).map { "has \($0.name)" }
    var (spellings, used) = ([String: String](), Set<String>())
    for name in own + flags + [Shape.unknownKey] {
      let wanted =
        name == Shape.unknownKey && type.keepsUnknownKeys
        ? "unknown_keys" : Identifiers.variable(name)
      // In C++, a member hides a type of the same name from the rest of its struct.
      let mayBeType = visiblePrefixes.contains {
        wanted.hasPrefix($0)
          && ($0 != "\(prefix)_" || taken.contains(wanted) || wanted.hasSuffix("_item")
            || wanted.hasSuffix("_entry"))
      }
      let spelling = Identifiers.free(wanted) {
        used.contains($0) || mayBeType && ($0 == wanted || taken.contains($0))
      }
      used.insert(spelling)
      spellings[name] = spelling
    }
    members[ObjectIdentifier(type)] = spellings
    return spellings
  }
}
