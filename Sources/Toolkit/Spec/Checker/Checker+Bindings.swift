import WirejigCore

/// `bind` and `test`: the declarations that name a type from outside.
extension Checker {
  func checkBinding(_ syntax: BindingSyntax) throws {
    let channel = try channel(of: syntax)
    for (name, reference) in syntax.entries {
      attempt {
        let text = try name.oneOf(channel.operations.map(\.rawValue), .badBinding)
        let (type, versions) = try typeAndVersions(reference)
        guard let operation = Binding.Operation(rawValue: text) else { return }
        if let earlier = schema.bindings.first(where: {
          $0.channel == channel && $0.operation == operation
        }) {
          throw Diagnostic(
            .badBinding, at: name.place, "line \(earlier.place.line) binds this already",
            suggestion: "bind a union of both types")
        }
        guard type.parameters.allSatisfy({ $0.defaultValue != nil || $0.name == "sender" }) else {
          throw Diagnostic(
            .badBinding, at: reference.path[0].place,
            "a capture cannot supply the parameters of '\(type.name)'",
            suggestion: "give them defaults")
        }
        schema.bindings.append(
          Binding(
            channel: channel, operation: operation, type: type,
            version: reference.version == nil ? nil : versions.first, place: name.place))
      }
    }
  }

  private func channel(of syntax: BindingSyntax) throws -> Binding.Channel {
    let examples = [
      "gatt": #"gatt("2A37"), or with a full UUID"#, "mqtt": #"mqtt("devices/+/state/#")"#,
      "advertising": #"advertising(company: 0x004C) or advertising(service: "FEAA")"#,
      "http": #"http("POST", "/things/{id}"), or with a media type third"#,
    ]
    let kind = try syntax.kind.oneOf(examples.keys.sorted(), .badBinding, "kind of binding")
    let strings = syntax.arguments.compactMap(\.value.string)
    switch (kind, syntax.arguments.map { $0.label?.text }) {
    case ("gatt", [nil]):
      if let uuid = strings.first.flatMap(WireUUID.init(bluetooth:)) { return .gatt(uuid) }
    case ("advertising", ["service"]):
      if let uuid = strings.first.flatMap(WireUUID.init(bluetooth:)) { return .serviceData(uuid) }
    case ("advertising", ["company"]):
      return .manufacturerData(
        company: UInt16(try syntax.arguments[0].value.integer(in: 0...0xFFFF).magnitude))
    case ("mqtt", [nil]):
      if let filter = strings.first, Binding.isTopicFilter(filter) { return .mqtt(filter: filter) }
    case ("http", [nil, nil]), ("http", [nil, nil, nil]):
      guard strings.count == syntax.arguments.count, !strings[0].isEmpty,
        strings[0].utf8.allSatisfy(\.isLetter),
        strings[1].hasPrefix("/") || strings[1].hasPrefix(".../")
      else { break }
      return .http(
        method: strings[0].uppercased(), path: strings[1],
        mediaType: strings.dropFirst(2).first?.lowercased())
    default: break
    }
    throw Diagnostic(
      .badBinding, at: syntax.arguments.first?.value.place ?? syntax.kind.place,
      "this is no valid \(kind) binding",
      suggestion: "write it like \(examples[kind] ?? "")")
  }

  func checkTest(_ syntax: TestSyntax) throws {
    let bytes = try syntax.input.bytes()
    let (type, versions) = try typeAndVersions(syntax.type)
    guard let version = versions.last, type.layouts[version] != nil else { throw AlreadyReported() }
    let lowering = Lowering(checker: self, owner: type, version: version)
    let parameters = type.layouts[version]?.parameters ?? []
    var arguments: [String: JSONValue] = [:]
    for (parameter, value) in zip(
      parameters, try lowering.match(syntax.arguments, to: parameters, at: syntax.place))
    {
      arguments[parameter.name] = try value.map { try lowering.value($0, as: parameter.type) }
    }
    schema.tests.append(
      SpecTest(
        type: type, versions: versions, arguments: arguments, bytes: bytes,
        expectation: syntax.expectation, place: syntax.place))
  }

  /// The type, with the version named or else all that have it.
  private func typeAndVersions(_ reference: ReferenceSyntax) throws -> (NamedType, [Int]) {
    let type = try type(reference.path)
    let all =
      type.schema === schema
      ? schema.versions.indices.filter { declarations[type.name]?[$0] != nil } : type.versions
    guard let name = reference.version else { return (type, all) }
    let version = try type.schema.version(name)
    guard all.contains(version) else {
      throw absence(of: reference.path[reference.path.count - 1], in: name.text)
    }
    return (type, [version])
  }
}

extension Binding {
  /// Whether each `+` is a whole level, and any `#` the whole last one.
  package static func isTopicFilter(_ filter: String) -> Bool {
    let levels = filter.utf8.split(separator: .ascii("/"), omittingEmptySubsequences: false)
    return !filter.isEmpty
      && levels.enumerated().allSatisfy { index, level in
        level.contains(.ascii("#"))
          ? level.count == 1 && index == levels.count - 1
          : level.count == 1 || !level.contains(.ascii("+"))
      }
  }
}
