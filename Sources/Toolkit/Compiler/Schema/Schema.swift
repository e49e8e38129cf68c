import WirejigCore

/// One checked protocol, with versions, sizes and derivations resolved.
///
/// Only the checker changes it, so it is safe to share afterwards. It owns its types, which refer to
/// one another without owning, so keep it for as long as any of them is in use.
package final class Schema: @unchecked Sendable {
  package let name: String
  package let place: SpecPlace
  package internal(set) var swiftName: String
  package internal(set) var documentation = ""
  /// Oldest first. Everywhere else a version is an index into this.
  package internal(set) var versions = ["v1"]
  /// The version that callers get without asking: the only one, or the one that the spec pins.
  package internal(set) var defaultVersion: Int?
  package internal(set) var byteOrder: ByteOrder?
  package internal(set) var peers: [String] = []
  /// `Hashable` and `Codable`, where the spec opts in.
  package internal(set) var conformances: [String] = []
  package internal(set) var imports: [Schema] = []
  /// By the name of the protocol.
  package internal(set) var importPlaces: [String: SpecPlace] = [:]
  /// In the order of the spec. The structs of union cases hang under their unions.
  package private(set) var types: [NamedType] = []
  private var typesByName: [String: NamedType] = [:]
  package internal(set) var bindings: [Binding] = []
  package internal(set) var tests: [SpecTest] = []
  /// One for each version that has it.
  package internal(set) var conversations: [ConversationRules] = []
  package internal(set) var conversationTests: [ConversationTest] = []
  package internal(set) var constants: [Constant] = []
  /// The `@breaks` of the protocol itself.
  package internal(set) var breaks: [DeliberateBreak] = []
  /// Those, and the ones on its types, fields and cases.
  package internal(set) var everyBreak: Set<DeliberateBreak> = []
  /// Whether it, or a spec that it imports, marks anything `@secret`.
  package var hasSecrets: Bool { marksSecrets || imports.contains(where: \.hasSecrets) }
  var marksSecrets = false
  private var onlyVersion: Int?
  /// The Engine keeps here, under a lock of its own, what should live as long as the types.
  package var idleEvaluators: [AnyObject] = []

  init(name: String, place: SpecPlace) {
    self.name = name
    self.place = place
    swiftName = name
  }

  package var testCount: Int { tests.count + Set(conversationTests.map(\.place)).count }

  /// The versions that code is generated for.
  package var liveVersions: [Int] { onlyVersion.map { [$0] } ?? Array(versions.indices) }
  package var newestVersion: Int { versions.count - 1 }

  /// Its imports and theirs, each once. An included struct can bring in the types of any.
  package var everyImport: [Schema] {
    imports.flatMap { [$0] + $0.everyImport }.reduce(into: []) { all, schema in
      if !all.contains(where: { $0 === schema }) { all.append(schema) }
    }
  }

  package func type(named name: String) -> NamedType? { typesByName[name] }

  /// Forgets all other versions, so that generated code has no trace of them.
  package func narrow(to version: Int) {
    onlyVersion = version
    for type in types.flatMap({ [$0] + $0.caseStructs }) {
      type.layouts = type.layouts.indices.map { $0 == version ? type.layouts[$0] : nil }
      if let layout = type.layouts[version] { type.shape = layout.shape }
    }
    bindings.removeAll { $0.type.versions.isEmpty || $0.version ?? version != version }
  }

  func add(_ type: NamedType) {
    types.append(type)
    typesByName[type.name] = type
  }
}

/// A `const`. Its uses have been replaced by its value.
package struct Constant: Sendable {
  package let name: String
  /// As the spec spells it.
  package let text: String
  /// Nil unless it is a number or a string.
  package let value: JSONValue?
  package let documentation: String
}

package enum Format: String, CaseIterable, Sendable {
  case binary, json, form, envelope, cbor, protobuf

  /// Whether it is read by way of JSON, though it is no text.
  package var hasItems: Bool { self == .cbor || self == .protobuf }
}

/// A struct, union, enum or alias across all versions.
package final class NamedType: @unchecked Sendable {
  package unowned let schema: Schema
  package let name: String
  package let place: SpecPlace
  /// Nil for an enum of integers, which serves every format.
  package let format: Format?
  /// For the struct of a union's case, the union. `name` is then the case's.
  package unowned let parent: NamedType?
  package private(set) var caseStructs: [NamedType] = []
  private var caseStructsByName: [String: NamedType] = [:]
  package internal(set) var notes = Notes()
  /// The peers that send it.
  package internal(set) var senders: [String] = []
  /// The peers that get it. With none, any may.
  package internal(set) var receivers: [String] = []
  package internal(set) var isMessage = false
  /// Whether it, or a type that it uses, has anything that only some versions have. A union answers
  /// for the structs of its cases.
  package internal(set) var differsByVersion = false
  /// Its values, in one form that spans all versions.
  package internal(set) var shape = Shape.structure([], keepsUnknownKeys: false) {
    didSet { positions = shape.positions }
  }
  private var positions: [String: Int] = [:]
  /// One for each version; nil where the version lacks the type.
  package internal(set) var layouts: [Layout?]

  init(schema: Schema, name: Name, format: Format?, parent: NamedType? = nil) {
    self.schema = schema
    self.name = name.text
    place = name.place
    self.format = format
    self.parent = parent
    layouts = schema.versions.map { _ in nil }
  }

  /// Where a field or case stands in ``shape``.
  package func index(of name: String) -> Int? { positions[name] }

  package func caseStruct(named name: String) -> NamedType? { caseStructsByName[name] }

  func add(caseStruct: NamedType) {
    caseStructs.append(caseStruct)
    caseStructsByName[caseStruct.name] = caseStruct
  }

  /// `Wearable.Command`.
  package var qualifiedName: String { "\(parent?.qualifiedName ?? schema.name).\(name)" }

  /// The versions that have it.
  package var versions: [Int] { layouts.indices.filter { layouts[$0] != nil } }

  /// What the caller must or may supply. It is the same in all versions.
  package var parameters: [Parameter] { layouts.lazy.compactMap { $0 }.first?.parameters ?? [] }
}

/// A type in one of its versions.
package struct TypeReference: Hashable, Sendable {
  package unowned let type: NamedType
  package let version: Int

  package init(_ type: NamedType, version: Int) {
    self.type = type
    self.version = version
  }

  /// - Precondition: The version has the type, which holds for each reference in a `Schema`.
  package var layout: Layout {
    guard let layout = type.layouts[version] else { preconditionFailure("no such version") }
    return layout
  }

  /// The type as a whole message.
  package var root: Root {
    switch layout.body {
    case .binaryStruct, .binaryUnion, .binaryAlias:
      return .binary(
        .named(self, layout.parameters.map { .field(ValuePath(names: [$0.name], type: $0.type)) }))
    case .enumeration(let enumeration):
      guard let kind = enumeration.integer else { return .json(.named(self), .json) }
      let storage = IntegerStorage.bytes(
        (kind.bits + 7) / 8, enumeration.byteOrder ?? type.schema.byteOrder ?? .big)
      return .binary(.scalar(.enumeration(self, IntegerType(kind)), storage))
    case .jsonStruct, .jsonUnion, .jsonAlias: return .json(.named(self), layout.syntax)
    }
  }

  /// The type as all of some bytes that JSON holds.
  package var whole: BinaryType {
    type.format == .binary ? .named(self, []) : .json(.named(self), layout.syntax)
  }

  package enum Root {
    case binary(BinaryType)
    case json(JSONType, TextSyntax)
  }

  package var versionName: String { type.schema.versions[version] }

  package static func == (left: Self, right: Self) -> Bool {
    left.type === right.type && left.version == right.version
  }

  package func hash(into hasher: inout Hasher) {
    hasher.combine(ObjectIdentifier(type))
    hasher.combine(version)
  }
}

/// What a spec says of a type, field or case for its readers. None of it changes the bytes.
package struct Notes: Sendable {
  package var documentation = ""
  /// No vendor documents this; it is the spec's own guess.
  package var isConvention = false
  /// Reports mask it and all inside it. A field or case also has this if its type is secret.
  package var isSecret = false
  /// Its names in earlier copies of the spec.
  package var formerNames: [String] = []
  package var unit: String?
  package var isShownInHex = false
  package var breaks: [DeliberateBreak] = []

  /// `@was(_)`: it takes another's place with a meaning of its own.
  package var isNewMeaning: Bool { formerNames.contains("_") }
}

/// One entry of `@breaks`.
package struct DeliberateBreak: Hashable, Sendable {
  /// The version that breaks with earlier ones. Nil for a correction to versions that exist.
  package let version: String?
  package let reason: String
}
