import WirejigCompiler

/// What the types, fields and cases of some protocols are called in Kotlin.
final class KotlinNames {
  static let keywords = """
    as break class continue do else false for fun if in interface is null object package return super this throw true
    try typealias typeof val var when while
    """.wordSet

  /// The types that declarations name, which a type of the same name would hide.
  private static let usedTypes = """
    Any Array Boolean ByteArray Companion DataUri Double Float Int JsonObject JsonValue List Long Map MedicalFloat
    Nothing Present StreamDecoder String Suppress Timestamp ULong Unit Version
    """.wordSet

  private let objects: Namespace
  private let scopes = Cache<Namespace>()
  private let members = Cache<Namespace>()

  /// - Parameter runtime: The classes of the runtime, which a protocol of the same name would hide.
  init(_ schemas: [Schema], runtime: Set<String>) {
    objects = Namespace(
      schemas.map(\.name),
      avoiding: Self.usedTypes.union(runtime).union(["Adapter", "NoSuchElementException"]),
      \.upperCamelCase)
  }

  func object(of schema: Schema) -> String { objects[schema.name] }

  /// The types and constants of a protocol.
  func scope(of schema: Schema) -> Namespace {
    scopes.value(for: schema) {
      let visible = ([schema] + schema.everyImport).map(object)
      return Namespace(
        schema.types.map(\.name), avoiding: Self.usedTypes.union(visible), \.upperCamelCase)
    }
  }

  func ownName(of type: NamedType) -> String {
    type.parent.map { member(type.name, of: $0) } ?? scope(of: type.schema)[type.name]
  }

  func name(of type: NamedType) -> String {
    "\(type.parent.map(name) ?? object(of: type.schema)).\(ownName(of: type))"
  }

  /// The object that has its routines. No other name has an underscore inside.
  func codec(of type: NamedType) -> String {
    "\(object(of: type.schema))_\(ownName(of: type.parent ?? type))"
  }

  /// A field or a case.
  func member(_ name: String, of type: NamedType) -> String {
    let namespace = members.value(for: type) {
      if case .structure = type.shape {
        return Namespace(type.storedFields.map(\.name), avoiding: ["javaClass"]) {
          $0 == Shape.unknownKey ? "unknownKeys" : $0.lowerCamelCase
        }
      }
      let visible = ([type.schema] + type.schema.everyImport).map(object)
      return Namespace(
        type.caseNames, avoiding: Self.usedTypes.union(visible),
        type.isEnumClass ? \.upperSnakeCase : \.upperCamelCase)
    }
    return Self.escaped(namespace[name])
  }

  func versions(of schema: Schema) -> [String] {
    let names = Namespace(schema.versions, avoiding: [], \.upperSnakeCase)
    return schema.versions.map { names[$0] }
  }

  func parameters(of type: NamedType) -> [String] {
    let own = type.parameters.map(\.name)
    let names = Namespace(
      own, avoiding: EntryPrinter.ownNames.union(Self.keywords), \.lowerCamelCase)
    return own.map { names[$0] }
  }

  static func escaped(_ name: String) -> String { keywords.contains(name) ? "`\(name)`" : name }
}

extension NamedType {
  /// An open enum is a sealed interface, as its unknown case holds a value.
  var isEnumClass: Bool { isEnum && !isOpenEnum }
}
