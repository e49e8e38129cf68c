import WirejigCore

/// Lowers one declaration in one version.
struct Lowering {
  let checker: Checker
  let owner: NamedType
  let version: Int
  /// For numbers that have no byte order of their own.
  var byteOrder: ByteOrder?
  var parameters: [Parameter] = []
  /// The aliases being expanded, outermost first.
  var aliases: [String] = []
  /// The format of the JSON types at hand, where that is not the owner's.
  var innerFormat: Format?

  /// What an alias's declaration says of itself, and does not pass on to its uses.
  private static let ownAttributes = [
    "since", "removed", "was", "breaks", "convention", "secret", "from", "to", "maxSize",
  ]

  func lower(_ declaration: TypeDeclaration) throws -> Layout {
    let attributes = Attributes(declaration.attributes, checker)
    _ = attributes.versions()
    attributes.isSecret = owner.notes.isSecret
    checker.attempt { owner.notes = try attributes.notes(documentation: declaration.documentation) }
    checker.attempt {
      owner.senders = try (attributes.take("from")?.words() ?? []).map { try peer($0) }
    }
    checker.attempt {
      owner.receivers = try (attributes.take("to")?.words() ?? []).map { try peer($0) }
    }
    var lowering = self
    lowering.parameters = try parameters(of: declaration)
    let layout = try lowering.body(of: declaration, attributes)
    if declaration.isDamaged { throw AlreadyReported() }
    return layout
  }

  private func body(of declaration: TypeDeclaration, _ attributes: Attributes) throws -> Layout {
    var lowering = self
    let isBinary = declaration.format == .binary
    switch declaration.body {
    case .enumeration(let cases): return try enumeration(declaration, cases, attributes)
    case .alias(let type): return try alias(type, declaration, attributes)
    case .structure(let members) where isBinary:
      lowering.byteOrder = try attributes.takeByteOrder() ?? byteOrder
      return try BinaryStructBuilder(lowering, attributes).build(
        members, isDamaged: declaration.isDamaged)
    case .union(let cases) where isBinary:
      lowering.byteOrder = try attributes.takeByteOrder() ?? byteOrder
      return try lowering.binaryUnion(declaration, cases, attributes)
    case .structure(let members): return try JSONStructBuilder(self).build(members, attributes)
    case .union(let cases): return try jsonUnion(declaration, cases, attributes)
    }
  }

  private func alias(_ type: TypeSyntax, _ declaration: TypeDeclaration, _ attributes: Attributes)
    throws -> Layout
  {
    var lowering = self
    lowering.aliases = [owner.name]
    let sizeLimit = format.hasItems ? nil : try attributes.take("maxSize")?.size()
    if declaration.format == .binary {
      let lowered = try lowering.binaryType(type, attributes, Scope())
      try attributes.complete(&owner.notes)
      try attributes.finish(on: "this type")
      return Layout(
        .binaryAlias(lowered), shape: .alias(lowered.valueType), sizeLimit: sizeLimit,
        extent: lowered.extent, unit: attributes.unit)
    }
    guard declaration.format == .json || declaration.format == .cbor else {
      throw Diagnostic(
        .badType, at: owner.place, "an alias is binary, json or cbor",
        suggestion: "use a struct; a json alias serves the fields of every format")
    }
    let lowered = try lowering.jsonType(type, attributes)
    try attributes.complete(&owner.notes)
    try attributes.finish(on: "this type")
    return Layout(
      .jsonAlias(lowered), shape: .alias(lowered.valueType), sizeLimit: sizeLimit,
      syntax: format == .cbor ? .cbor : .json, unit: attributes.unit)
  }

  private func peer(_ name: Name) throws -> String {
    guard !checker.schema.peers.isEmpty else {
      throw Diagnostic(
        .unknownPeer, at: name.place, "no peer named '\(name.text)'",
        suggestion: "list the peers in the protocol, as in 'peers app, device'")
    }
    return try name.oneOf(checker.schema.peers, .unknownPeer, "peer")
  }

  func parameters(of declaration: TypeDeclaration) throws -> [Parameter] {
    var names: Set<String> = []
    return try declaration.parameters.map { parameter in
      var isAllowed =
        declaration.format == .binary && !parameter.isOptional && parameter.name.text != "_"
      if case .alias = declaration.body { isAllowed = false }
      let attributes = Attributes(parameter.attributes, checker)
      let type = try scalar(parameter.type, Attributes([], checker))?.valueType
      try attributes.finish(on: "a parameter")
      guard isAllowed, let type, type == type.withoutNull, type.isDiscrete else {
        throw Diagnostic(
          .badType, at: parameter.name.place, "this cannot be a parameter",
          suggestion: "binary structs and unions take bools, integers and integer enums")
      }
      try names.insert(unique: parameter.name, "parameter")
      return Parameter(
        name: parameter.name.text, type: type,
        defaultValue: try parameter.value.map { try value($0, as: type) })
    }
  }

  /// The attributes of a member, or nil if this version lacks the member.
  func attributes(ifPresent syntax: [AttributeSyntax]) -> Attributes? {
    let attributes = Attributes(syntax, checker)
    let versions = attributes.versions()
    if versions != checker.schema.versions.indices {
      (owner.parent ?? owner).differsByVersion = true
    }
    return versions.contains(version) ? attributes : nil
  }

  func resolve(_ path: [Name]) throws -> TypeReference {
    let reference = try checker.resolve(path, version: version, allowsBuiltIns: true)
    if reference.type !== owner.parent ?? owner, reference.type.schema === checker.schema {
      checker.users[reference.type.name, default: []].insert((owner.parent ?? owner).name)
    }
    return reference
  }

  /// The same for a type in use. An imported alias passes its unit on, as this spec's own do.
  func resolve(_ path: [Name], for attributes: Attributes) throws -> TypeReference {
    let reference = try resolve(path)
    if reference.type.schema !== checker.schema { attributes.unit = reference.layout.unit }
    if isSecret(reference) { attributes.isSecret = true }
    return reference
  }

  /// One of this spec's own types may not have been lowered yet.
  func isSecret(_ reference: TypeReference) -> Bool {
    declaration(of: reference)?.attributes.contains { $0.name.text == "secret" }
      ?? reference.type.notes.isSecret
  }

  /// The declaration of one of this spec's own types.
  func declaration(of reference: TypeReference) -> TypeDeclaration? {
    reference.type.schema === checker.schema
      ? checker.declarations[reference.type.name]?[version] : nil
  }

  /// Has `body` lower what an alias of this spec stands for, with the alias's attributes added.
  /// - Returns: Nil if `syntax` names no such alias.
  func expandAlias<Value>(
    _ syntax: TypeSyntax, _ attributes: Attributes,
    _ body: (Lowering, TypeSyntax, Format?) throws -> Value
  ) throws -> Value? {
    guard let name = syntax.simpleName, !BuiltInType.isName(name),
      !(BuiltInType.laterNames.contains(name) && checker.isUndeclared(name)),
      case .named(let path, _) = syntax.kind, case let reference = try resolve(path),
      let alias = declaration(of: reference),
      case .alias(let target) = alias.body,
      !alias.attributes.contains(where: { $0.name.text == "maxSize" })
    else { return nil }
    guard !aliases.contains(name) else {
      throw Diagnostic(
        .cycle, at: syntax.place, "the alias '\(name)' is defined in terms of itself",
        suggestion: "only a struct or union may contain itself")
    }
    attributes.add(
      alias.attributes.filter { !Self.ownAttributes.contains($0.name.text) }, unlessGiven: true)
    if isSecret(reference) { attributes.isSecret = true }
    var inner = self
    inner.aliases.append(name)
    return try checker.nested(at: syntax.place) { try body(inner, target, alias.format) }
  }

  /// A literal as a value of a type, in the form of values as JSON.
  func value(_ literal: ExpressionSyntax, as type: ValueType) throws -> JSONValue {
    let word = literal.name?.text
    switch type {
    case .nullable(let inner): return word == "null" ? .null : try value(literal, as: inner)
    case .bool where word == "true" || word == "false": return .bool(word == "true")
    case .integer(let range): return try literal.integer(in: IntegerSet([range])).json
    case .float32, .float64: return .number(try literal.number().number)
    case .string: if let text = literal.string { return .string(text) }
    case .list: if case .list(let elements) = literal.kind, elements.isEmpty { return [] }
    case .named(let reference):
      let layout = try checker.layout(of: reference, at: literal.place)
      guard let names = layout.enumeration?.cases.map(\.name) else { break }
      let name = literal.name ?? Name(text: literal.place.text, place: literal.place)
      return .string(try name.oneOf(names, .unknownCase, "case"))
    default: break
    }
    throw literal.fault(
      "expected \(type.phrase), found \(literal.place.text)",
      "a literal is a number, a string, true, false, null, [] or an enum's case")
  }
}

extension ValueType {
  /// A bool, an integer or an enum of integers.
  var isDiscrete: Bool {
    switch self {
    case .bool, .integer: true
    case .named(let reference): reference.type.format == nil
    default: false
    }
  }
}
