import WirejigCompiler

/// What the types, functions and fields of some protocols are called in TypeScript.
final class TypeScriptNames {
  /// With the names that generated code needs for itself.
  static let keywords = """
    answering arguments await break case catch class const continue debugger default delete do else enum error eval export
    exports extends false finally for function if implements import in instanceof interface let new null options package
    private protected public require return static super switch this throw true try typeof undefined var void while wire
    with yield
    """.wordSet

  private static let globals = """
    Array BigInt Infinity Map Math NaN Number Object Promise RangeError Symbol Uint8Array Version
    """.wordSet

  /// What every object has, so that an absent field of such a name would seem to be there.
  private static let inherited = """
    __defineGetter__ __defineSetter__ __lookupGetter__ __lookupSetter__ __proto__ constructor hasOwnProperty
    isPrototypeOf propertyIsEnumerable toLocaleString toString valueOf
    """.wordSet

  private let scopes = Cache<Namespace>()
  private let fields = Cache<Namespace>()

  /// The name under which others import it.
  func module(_ schema: Schema) -> String { "$" + schema.name.upperCamelCase }

  func file(of schema: Schema) -> String { "\(schema.name).wire" }

  /// The types, constants and tables of a protocol.
  func scope(of schema: Schema) -> Namespace {
    scopes.value(for: schema) {
      let scope = Namespace(schema.types.map(\.name), avoiding: Self.globals, \.upperCamelCase)
      for own in schema.types.flatMap(\.caseStructs) {
        _ = scope.name(
          for: own.qualifiedName, (own.parent?.name.upperCamelCase ?? "") + own.name.upperCamelCase)
      }
      return scope
    }
  }

  func name(of type: NamedType) -> String {
    scope(of: type.schema)[type.parent == nil ? type.name : type.qualifiedName]
  }

  /// The sign keeps it apart from what callers use.
  func routine(_ purpose: Routine.Purpose, of type: NamedType) -> String {
    "$\(purpose.verb.lowerCamelCase)_\(name(of: type))"
  }

  func field(_ name: String, of type: NamedType) -> String {
    fields.value(for: type) {
      Namespace(type.storedFields.map(\.name), avoiding: Self.inherited) { $0 }
    }[name]
  }

  func parameters(of type: NamedType) -> [String] {
    let own = type.parameters.map(\.name)
    let names = Namespace(
      own, avoiding: EntryPrinter.ownNames.union(Self.keywords), \.lowerCamelCase)
    return own.map { names[$0] }
  }
}
