import WirejigCompiler

/// What the modules, classes and fields of some protocols are called in Python.
final class PythonNames {
  static let keywords = """
    and as assert async await break case class continue def del elif else except finally for from global if import in
    is lambda match nonlocal not or pass raise return try while with yield
    """.wordSet

  /// Those that annotations name.
  static let builtInTypes = "bool bytes dict float int list str".wordSet

  /// What the body of a function names, and the letters that look like digits.
  static let variables = keywords.union(builtInTypes).union(
    "answering builtins cast dataclasses enum fault isinstance len math wire l".wordSet)

  /// What the body of a class names.
  private static let members = keywords.union(
    "builtins dataclasses decode encode staticmethod stream wire l".wordSet)

  private let scopes = Cache<Namespace>()
  private let fields = Cache<Namespace>()

  func module(_ schema: Schema) -> String {
    let name = schema.name.lowerSnakeCase
    return Self.keywords.contains(name) || name == "wirejig" ? name + "_" : name
  }

  /// The name under which others import it. No routine's name ends so.
  func alias(_ schema: Schema) -> String { "_\(module(schema))_module_" }

  /// The classes, constants, tables and routines of a protocol.
  func scope(of schema: Schema) -> Namespace {
    scopes.value(for: schema) {
      let reserved = "False I Literal None O True Version".wordSet
      let scope = Namespace(schema.types.map(\.name), avoiding: reserved, \.upperCamelCase)
      for type in schema.types where !type.isEnum {
        for name in type.caseNames {
          _ = scope.name(
            for: "\(type.name).\(name)", type.name.upperCamelCase + name.upperCamelCase)
        }
      }
      // Another protocol may ask for these in any order.
      for type in schema.types.flatMap({ [$0] + $0.caseStructs }) {
        for purpose in type.purposes {
          _ = scope.name(
            for: "\(purpose) \(type.qualifiedName)",
            "_" + "\(purpose.verb) \(scope[Self.key(type)])".lowerSnakeCase)
        }
      }
      return scope
    }
  }

  private static func key(_ type: NamedType) -> String {
    (type.parent.map { $0.name + "." } ?? "") + type.name
  }

  func name(of type: NamedType) -> String { scope(of: type.schema)[Self.key(type)] }

  func name(ofCase name: String, of union: NamedType) -> String {
    scope(of: union.schema)["\(union.name).\(name)"]
  }

  func routine(_ purpose: Routine.Purpose, of type: NamedType) -> String {
    scope(of: type.schema)["\(purpose) \(type.qualifiedName)"]
  }

  /// A field, or the case of an enum.
  func member(_ name: String, of type: NamedType) -> String {
    fields.value(for: type) {
      guard !type.isEnum else {
        return Namespace(type.shape.cases.map(\.name), avoiding: ["I", "O"], \.upperSnakeCase)
      }
      return Namespace(type.storedFields.map(\.name), avoiding: Self.members) {
        $0 == Shape.unknownKey ? "unknown_keys" : $0.lowerSnakeCase
      }
    }[name]
  }

  func parameters(of type: NamedType) -> [String] {
    let own = type.parameters.map(\.name)
    let names = Namespace(
      own, avoiding: EntryPrinter.ownNames.union(Self.variables), \.lowerSnakeCase)
    return own.map { names[$0] }
  }
}
