import WirejigCompiler
import WirejigCore

/// The Swift names of a Schema's types and members, as seen from inside its namespace.
package final class SwiftNames {
  /// The name under which a struct's `raw…` accessor for a field is looked up.
  static func rawKey(_ field: String) -> String { "raw \(field)" }

  /// The same for the static property that holds a field's scale.
  static func scaleKey(_ field: String) -> String { factKey("Scale", of: field) }

  /// The same for any other static member that tells of the type, or of one of its fields.
  static func factKey(_ noun: String, of field: String = "") -> String { "\(field) (\(noun))" }

  private let home: Schema
  private var types: [ObjectIdentifier: [String: String]] = [:]
  private var members: [ObjectIdentifier: [String: String]] = [:]

  /// Whether the code so far names something that the library for binary formats lacks.
  private(set) var needsCore = false

  package init(_ schema: Schema) { home = schema }

  package static func namespace(of schema: Schema) -> String {
    Identifiers.assign(
      [schema.swiftName], avoiding: Identifiers.reservedTypes, Identifiers.typeName)[
        schema.swiftName] ?? ""
  }

  /// The parameter for a version, which may be left out if the protocol has a default.
  static func versionParameter(of schema: Schema) -> String {
    "version: Version\(schema.defaultVersion == nil ? "" : " = .default")"
  }

  static func versions(of schema: Schema) -> [String] {
    let names = Identifiers.assign(
      schema.versions, avoiding: ["allCases", "default", "init", "self"], Identifiers.memberName)
    return schema.versions.map { names[$0] ?? "" }
  }

  /// The name in its own declaration.
  package func ownName(_ type: NamedType) -> String {
    let owner = type.parent.map(ObjectIdentifier.init) ?? ObjectIdentifier(type.schema)
    if let name = types[owner]?[type.name] { return name }
    var reserved = Identifiers.reservedTypes.union(type.schema.everyImport.map(Self.namespace))
    // A case's struct must not hide a type that its union's other cases name.
    if type.parent != nil { reserved.formUnion(type.schema.types.map(ownName)) }
    let siblings = (type.parent?.caseStructs ?? type.schema.types).map(\.name)
    types[owner] = Identifiers.assign(siblings, avoiding: reserved) { name in
      guard type.parent != nil else { return Identifiers.typeName(name) }
      let spelling = name == Shape.unknownKey ? "Unknown" : Identifiers.typeName(name)
      return reserved.contains(spelling) ? spelling + "Case" : spelling
    }
    return types[owner]?[type.name] ?? ""
  }

  func name(_ type: NamedType) -> String {
    if let parent = type.parent { return "\(name(parent)).\(ownName(type))" }
    return type.schema === home
      ? ownName(type) : "\(Self.namespace(of: type.schema)).\(ownName(type))"
  }

  /// A field, a case, or with ``Shape/unknownKey`` what holds the unknown.
  package func member(_ name: String, of type: NamedType) -> String {
    if let known = members[ObjectIdentifier(type)] { return known[name] ?? "" }
    let fields = type.shape.fields
    let all = fields.map(\.name) + type.shape.cases.map(\.name).filter { $0 != Shape.unknownKey }
    let unknown = type.shape.cases.isEmpty ? "unknownKeys" : "unknown"
    let facts =
      fields.flatMap { field in ["Unit", "Range"].map { Self.factKey($0, of: field.name) } }
      + ["characteristic", "topic", "path", "port"].flatMap {
        [Self.factKey($0), Self.factKey($0 + "s")]
      }
    members[ObjectIdentifier(type)] = Identifiers.assign(
      all + [Shape.unknownKey] + fields.flatMap { [Self.rawKey($0.name), Self.scaleKey($0.name)] }
        + facts,
      avoiding: Identifiers.reservedMembers
    ) { name in
      if name == Shape.unknownKey { return unknown }
      if name.hasSuffix(")") {
        let noun = name.drop { $0 != "(" }.dropFirst().dropLast()
        return Identifiers.memberName(String(name.prefix { $0 != " " })) + noun
      }
      if name.hasPrefix("raw ") { return "raw" + Identifiers.typeName(String(name.dropFirst(4))) }
      let holdsSteps = type.field(named: name)?.type.steps != nil
      return holdsSteps ? "raw" + Identifiers.typeName(name) : Identifiers.memberName(name)
    }
    return member(name, of: type)
  }

  /// The version to hand to another type: the current one, or the one that an import pins.
  func version(for callee: Callee) -> String {
    callee.version.map { ".\(Self.versions(of: callee.type.schema)[$0])" } ?? "version"
  }

  func type(_ sort: Sort) -> String {
    let name =
      switch sort.base {
      case .value(let value): type(value, sort.holding)
      case .size: "Int"
      case .limit: "ByteReader.Limit"
      case .token: "WirejigCore.JSONString"
      }
    return name + (sort.isOptional ? "?" : "")
  }

  func type(_ value: ValueType, _ holding: Holding = .owned) -> String {
    switch (value, holding) {
    case (.string, .borrowed): "WireText"
    case (.bytes, .borrowed): "UnsafeRawBufferPointer"
    case (.named(let reference), .borrowed): "\(name(reference.type)).View"
    case (.list(let element), .numbers): "WireNumbers<\(type(element))>"
    case (.list(let element), .list(let inner)): "WireList<\(type(element, inner))>"
    case (.bool, _): "Bool"
    case (.integer(let range), _): range.machineKind.swiftType
    case (.steps(let kind, _), _): kind.swiftType
    case (.float32, _): "Float"
    case (.float64, _): "Double"
    case (.medicalFloat, _): "MedicalFloat"
    case (.string, _): "String"
    case (.bytes, _): "[UInt8]"
    case (.uuid, _): "WireUUID"
    case (.address, _): "DeviceAddress"
    case (.date, _): core("WireDate")
    case (.dataURI, _): core("DataURI")
    case (.any, _): core("JSONValue")
    case (.object, _): core("JSONObject")
    case (.list(let element), _): "[\(type(element))]"
    case (.map(let element), _): "[String: \(type(element))]"
    case (.nullable(let inner), _): "\(type(inner, holding))?"
    case (.named(let reference), _): name(reference.type)
    }
  }

  /// Notes that a name is one of Core's own.
  func core(_ name: String) -> String {
    needsCore = true
    return name
  }

  /// A default or an argument.
  func literal(_ value: JSONValue, as type: ValueType) -> String {
    switch (value, type.withoutNull) {
    case (.null, _): "nil"
    case (.string(let name), .named(let reference)):
      "\(self.name(reference.type)).\(member(name, of: reference.type))"
    // These three are only ever protobuf's zeros, or the other keys of a struct.
    case (_, .bytes): "[]"
    case (_, .map): "[:]"
    case (_, .steps): "0"
    case (.string(let text), _): text.swiftLiteral
    case (.number(let number), .float64): number.double.swiftLiteral
    case (.number(let number), .float32): number.decimal.rounded(to: Float.self).description
    default: value.description
    }
  }

  /// An expression that copies part of a view.
  func copy(_ expression: String, _ value: ValueType, _ holding: Holding) -> String {
    switch (value, holding) {
    case (_, .owned): expression
    case (.nullable(let inner), _): "\(expression).map { \(copy("$0", inner, holding)) }"
    case (.list, .list(.owned)): "\(type(value))(\(expression))"
    case (.list(let element), .list(let inner)):
      "\(expression).map { \(copy("$0", element, inner)) }"
    default: "\(type(value))(\(expression))"
    }
  }
}

extension ValueType {
  /// The scale, if Swift code sees raw integers here.
  var steps: LinearMap? {
    switch self {
    case .steps(_, let scale): scale
    case .list(let inner), .map(let inner), .nullable(let inner): inner.steps
    default: nil
    }
  }
}
