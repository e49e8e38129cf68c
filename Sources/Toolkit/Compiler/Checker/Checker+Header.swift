import WirejigCore

extension Checker {
  func checkHeader(_ header: ProtocolSyntax) {
    for other in syntax.headers.dropFirst() {
      report(
        Diagnostic(
          .duplicateName, at: other.name.place, "a file holds one protocol",
          suggestion: "move this one to a file of its own"))
    }
    schema.documentation = header.documentation
    var seen: Set<String> = []
    // The default version can only be looked up once the versions are known.
    let settings =
      header.settings.filter { $0.key.text == "versions" }
      + header.settings.filter { $0.key.text != "versions" }
    for (key, values) in settings {
      attempt {
        try seen.insert(unique: key, "setting")
        try apply(setting: key, values)
      }
    }
    if schema.versions.count == 1 { schema.defaultVersion = 0 }
    let attributes = Attributes(header.attributes, self)
    attempt {
      if let name = try attributes.take("swiftName")?.word() { schema.swiftName = name.text }
    }
    attempt {
      let names = try attributes.take("conforms")?.words() ?? []
      schema.conformances = try Set(
        names.map { try $0.oneOf(["Hashable", "Codable"], .badArgument) }
      ).sorted()
    }
    attempt { schema.breaks = try attributes.takeBreaks() }
    attempt { try attributes.finish(on: "a protocol") }
  }

  private func apply(setting key: Name, _ values: [Name]) throws {
    let setting = try key.oneOf(["versions", "peers", "byteOrder", "defaultVersion"], .syntax)
    var seen: Set<String> = []
    for value in values { try seen.insert(unique: value, "name") }
    switch setting {
    case "versions" where values.count > 200:
      throw Diagnostic(
        .tooComplex, at: key.place, "too many versions", suggestion: "keep at most 200")
    case "versions": schema.versions = values.map(\.text)
    case "peers": schema.peers = values.map(\.text)
    case _ where values.count > 1:
      throw Diagnostic(
        .badArgument, at: values[1].place, "\(setting) takes one name", suggestion: "remove this")
    case "byteOrder":
      schema.byteOrder = .little
      if try values[0].oneOf(["little", "big"], .badArgument) == "big" { schema.byteOrder = .big }
    default: schema.defaultVersion = try schema.version(values[0])
    }
  }

  func checkImport(_ reference: ReferenceSyntax, from library: SpecLibrary) throws {
    let name = reference.path[0]
    guard reference.path.count == 1, imports[name.text] == nil else {
      throw Diagnostic(
        .duplicateName, at: name.place, "a protocol is imported whole, and once",
        suggestion: "write 'import \(name.text)', then use its types as '\(name.text).Type'")
    }
    imports[name.text] = .some(nil)
    let imported = try library.resolve(import: name)
    guard let version = try reference.version.map(imported.version) ?? imported.defaultVersion
    else {
      throw Diagnostic(
        .unknownVersion, at: name.place, "'\(name.text)' has several versions and no default",
        suggestion:
          "choose one, as in 'import \(name.text)@\(imported.versions[imported.newestVersion])'")
    }
    if let lacking = schema.conformances.first(where: { !imported.conformances.contains($0) }) {
      throw Diagnostic(
        .badType, at: name.place, "this protocol is \(lacking), but '\(name.text)' is not",
        suggestion: "add @conforms(\(lacking)) to it, or remove it here")
    }
    imports[name.text] = (imported, version)
    schema.imports.append(imported)
    schema.importPlaces[imported.name] = name.place
  }

  /// The type that a name refers to, in the version that goes with `version`.
  func resolve(_ path: [Name], version: Int, allowsBuiltIns: Bool = false) throws -> TypeReference {
    let name = path[path.count - 1]
    let reference = TypeReference(try type(path, allowsBuiltIns: allowsBuiltIns), version: version)
    if case (let imported, let pinned)?? = path.count == 2 ? imports[path[0].text] : nil {
      guard reference.type.layouts[pinned] != nil else {
        throw absence(of: name, in: imported.versions[pinned])
      }
      return TypeReference(reference.type, version: pinned)
    }
    guard declarations[name.text]?[version] != nil else {
      throw absence(of: name, in: schema.versions[version])
    }
    return reference
  }

  func type(_ path: [Name], allowsBuiltIns: Bool = false) throws -> NamedType {
    var home = schema
    if path.count > 1 {
      guard path.count == 2, let entry = imports[path[0].text] else {
        throw Diagnostic(
          .unknownProtocol, at: path[0].place, "'\(path[0].text)' is not an imported protocol",
          suggestion: Suggestion.closest(to: path[0].text, among: imports.keys).map {
            "did you mean '\($0)'?"
          }
            ?? "add 'import \(path[0].text)'")
      }
      guard let entry else { throw AlreadyReported() }
      home = entry.schema
    }
    let name = path[path.count - 1]
    if let type = home.type(named: name.text) { return type }
    if syntax.damagedNames.contains(name.text) { throw AlreadyReported() }
    let match = TypeAdvice.replacement(
      for: name.text, declared: home.types.map(\.name), allowsBuiltIns: allowsBuiltIns)
    throw Diagnostic(
      .unknownType, at: name.place, "no type named '\(name.text)'",
      suggestion: match.map { "did you mean '\($0)'?" }
        ?? "declare it, or use a built-in type such as u8, i64 or string")
  }

  func absence(of name: Name, in version: String) -> Diagnostic {
    Diagnostic(
      .notInVersion, at: name.place, "'\(name.text)' does not exist in \(version)",
      suggestion: "give its use the same @since and @removed")
  }
}

extension Schema {
  func version(_ name: Name) throws -> Int {
    guard let index = versions.firstIndex(of: name.text) else {
      throw Diagnostic(
        .unknownVersion, at: name.place, "no version named '\(name.text)'",
        suggestion: versions.count == 1
          ? "list the versions in the protocol, as in 'versions v1, v2'"
          : Suggestion.text(for: name.text, among: versions, ifNone: ""))
    }
    return index
  }
}
