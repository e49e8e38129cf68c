import WirejigCompiler
import WirejigCore

/// The fields that one dissector registers. A filter's name is that of the type that declares the field, and its own.
final class DissectorFields {
  private let schema: Schema
  private let paths = Namespace(avoiding: [])
  private var known: [String: String] = [:]

  init(_ schema: Schema) { self.schema = schema }

  private func path(of type: NamedType) -> String {
    if let parent = type.parent { return path(type.name, of: parent) }
    let home = type.schema === schema ? "" : type.schema.name.lowercased() + "."
    return paths.name(for: type.qualifiedName, home + type.name.lowerSnakeCase)
  }

  private func path(_ name: String, of type: NamedType) -> String {
    paths.name(for: "\(type.qualifiedName).\(name)", "\(path(of: type)).\(name.lowerSnakeCase)")
  }

  /// A message, or the case of a union.
  func field(for type: NamedType, _ dialect: LuaDialect) -> String {
    let value = type.shape.cases.isEmpty ? Sort.named(type).type : .string
    return declare(path(of: type), label: type.name, value, type.notes.documentation, type, dialect)
  }

  func field(_ name: String, of type: NamedType, _ dialect: LuaDialect) -> String {
    let (field, own) = (type.field(named: name), type.valueCase(named: name))
    let value = field?.type ?? own?.payload ?? Self.derived(name, of: type)
    return declare(
      path(name, of: type), label: name, value, (field?.notes ?? own?.notes)?.documentation ?? "",
      type, dialect)
  }

  /// What a field that values leave out shows.
  private static func derived(_ name: String, of type: NamedType) -> ValueType {
    let forms = type.layouts.flatMap { $0?.binaryStruct?.fields ?? [] }.filter { $0.name == name }
      .map(\.type.valueType)
    guard let first = forms.first, first != .bytes else { return .string }
    let ranges = forms.compactMap { Sort.value($0).range }
    guard ranges.count == forms.count else {
      return forms.allSatisfy { $0 == first } ? first : .string
    }
    return forms.count == 1 ? first : .integer(ranges.reduce(ranges[0]) { $0.hull($1) })
  }

  private func declare(
    _ path: String, label: String, _ value: ValueType, _ about: String, _ owner: NamedType,
    _ dialect: LuaDialect
  ) -> String {
    if let name = known[path] { return name }
    var (leaf, seen) = (value.innermost, Set<ObjectIdentifier>())
    while let alias = leaf.reference?.type, let inner = alias.aliased,
      seen.insert(ObjectIdentifier(alias)).inserted
    {
      leaf = inner.innermost
    }
    let description = Code.commentLines([about]).joined(separator: " ")
    let arguments =
      [path, label, Self.kind(of: leaf), description].map(dialect.string)
      + (leaf.fineScale.map { ["\($0.factor.double)", "\($0.offset.double)"] } ?? [])
    known[path] = dialect.declare(
      table: "\(label) field", dialect.call("field", arguments.joined(separator: ", ")), for: owner)
    return known[path] ?? ""
  }

  /// The constructor of `ProtoField`.
  private static func kind(of value: ValueType) -> String {
    switch value {
    case .bool: "bool"
    case .integer(let range):
      (range.hasNegatives ? "int" : "uint") + (range.machineKind.bits > 32 ? "64" : "32")
    case .steps, .float64, .medicalFloat: "double"
    case .float32: "float"
    case .bytes: "bytes"
    case .named(let reference) where !reference.type.isEnum: "none"
    default: "string"
    }
  }
}
