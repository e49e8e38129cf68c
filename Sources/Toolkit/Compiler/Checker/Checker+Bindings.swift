import WirejigCore

/// `bind` and `test`: the declarations that name a type from outside.
extension Checker {
  func checkBindings(_ bindings: [BindingSyntax]) {
    let earlier = EarlierBindings()
    for binding in bindings { attempt { try check(binding, after: earlier) } }
  }

  private func check(_ syntax: BindingSyntax, after earlier: EarlierBindings) throws {
    let channel = try channel(of: syntax, after: earlier)
    let isStream = try isStream(syntax)
    for (name, reference) in syntax.entries {
      attempt {
        let text = try name.oneOf(channel.operations.map(\.rawValue), .badBinding)
        let (type, versions) = try typeAndVersions(reference)
        guard let operation = Binding.Operation(rawValue: text) else { return }
        let keys = channel.spellings.map { $0 + [text] }
        if keys.allSatisfy({ earlier.places[$0] != nil }), let first = earlier.places[keys[0]] {
          throw Diagnostic(
            .badBinding, at: name.place, "line \(first.line) binds this already",
            suggestion: "bind a union of both types")
        }
        for key in keys where earlier.places[key] == nil { earlier.places[key] = name.place }
        guard type.parameters.allSatisfy({ $0.defaultValue != nil || $0.name == "sender" }) else {
          throw Diagnostic(
            .badBinding, at: reference.path[0].place,
            "a capture cannot supply the parameters of '\(type.name)'",
            suggestion: "give them defaults")
        }
        let isEndless = versions.contains {
          type.layouts[$0] != nil && !TypeReference(type, version: $0).tellsItsEnd
        }
        guard !isStream || !isEndless else {
          throw Diagnostic(
            .badBinding, at: reference.path[0].place,
            "'\(type.name)' cannot be cut out of a stream, as it does not tell where it ends",
            suggestion: "bind a binary struct that gives it a length or a terminator")
        }
        schema.bindings.append(
          Binding(
            channel: channel, operation: operation, type: type,
            version: reference.version == nil ? nil : versions.first, isStream: isStream,
            place: name.place))
      }
    }
  }

  private func isStream(_ syntax: BindingSyntax) throws -> Bool {
    for attribute in syntax.attributes {
      _ = try attribute.name.oneOf(["stream"], .unknownAttribute, "attribute of a binding")
      guard attribute.arguments.isEmpty else {
        throw Diagnostic(
          .badArgument, at: attribute.place, "@stream takes no arguments", suggestion: "remove them"
        )
      }
      guard !["advertising", "http"].contains(syntax.kind.text) else {
        throw Diagnostic(
          .misplacedAttribute, at: attribute.place,
          "an \(syntax.kind.text) binding cannot be a stream",
          suggestion: "bind a list of the messages")
      }
    }
    return syntax.kind.text == "tcp" || !syntax.attributes.isEmpty
  }

  private func channel(of syntax: BindingSyntax, after earlier: EarlierBindings) throws
    -> Binding.Channel
  {
    let examples = [
      "gatt": #"gatt("2A37"), or with a full UUID"#, "mqtt": #"mqtt("devices/+/state/#")"#,
      "advertising": #"advertising(company: 0x004C) or advertising(service: "FEAA")"#,
      "http": #"http("POST", "/things/{id}"), or with a media type third"#,
      "tcp": "tcp(7000)", "udp": "udp(5683)",
    ]
    let kind = try syntax.kind.oneOf(examples.keys.sorted(), .badBinding, "kind of binding")
    let strings = syntax.arguments.compactMap(\.value.string)
    let place = syntax.arguments.first?.value.place ?? syntax.kind.place
    if kind != "http", let condition = syntax.condition ?? syntax.groups.last {
      throw condition.fault(
        "only an http binding takes a condition", "bind a union of the types", .badBinding)
    }
    var message = "this is no valid \(kind) binding"
    do {
      if let channel = try channel(of: syntax, strings: strings, after: earlier) { return channel }
    } catch let fault as ChannelPattern.Fault {
      message = "this binding can match nothing: \(fault.message)"
    }
    throw Diagnostic(
      .badBinding, at: place, message, suggestion: "write it like \(examples[kind] ?? "")")
  }

  private func channel(of syntax: BindingSyntax, strings: [String], after earlier: EarlierBindings)
    throws -> Binding.Channel?
  {
    switch (syntax.kind.text, syntax.arguments.map { $0.label?.text }) {
    case ("gatt", [nil]):
      if let uuid = strings.first.flatMap(WireUUID.bluetooth) { return .gatt(uuid) }
    case ("advertising", ["service"]):
      if let uuid = strings.first.flatMap(WireUUID.bluetooth) { return .serviceData(uuid) }
    case ("advertising", ["company"]):
      return .manufacturerData(
        company: UInt16(try syntax.arguments[0].value.integer(in: 0...0xFFFF).magnitude))
    case ("tcp", [nil]), ("udp", [nil]):
      let port = UInt16(try syntax.arguments[0].value.integer(in: 1...0xFFFF).magnitude)
      return syntax.kind.text == "tcp" ? .tcp(port: port) : .udp(port: port)
    case ("mqtt", [nil]):
      if let filter = strings.first { return .mqtt(filter: try ChannelPattern(topic: filter)) }
    case ("http", [nil, nil]), ("http", [nil, nil, nil]):
      guard strings.count == syntax.arguments.count, !strings[0].isEmpty,
        strings[0].utf8.allSatisfy(\.isLetter)
      else { break }
      return .http(
        try HTTPRoute(
          method: strings[0], target: strings[1], mediaType: strings.dropFirst(2).first,
          groups: try syntax.groups.map(earlier.condition),
          conditions: try syntax.condition.map { [try earlier.condition($0)] } ?? [],
          search: earlier.search))
    default: break
    }
    return nil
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

/// What the bindings so far have taken, and the work that later ones can share.
private final class EarlierBindings {
  /// Where each channel and operation was first bound.
  var places: [[String]: SpecPlace] = [:]
  let search = RequestSearch()
  private var conditions: [Range<Int>: RequestCondition] = [:]

  func condition(_ syntax: ExpressionSyntax) throws -> RequestCondition {
    let condition = try conditions[syntax.place.range] ?? RequestCondition(syntax)
    conditions[syntax.place.range] = condition
    return condition
  }
}

extension Binding.Channel {
  /// One for each of its alternatives, equal to that of another binding which says the same.
  fileprivate var spellings: [[String]] {
    switch self {
    case .gatt(let uuid): [["gatt", uuid.description]]
    case .manufacturerData(let company): [["company", "\(company)"]]
    case .serviceData(let uuid): [["service", uuid.description]]
    case .tcp(let port), .udp(let port): [[kind, "\(port)"]]
    case .mqtt: forms.map { ["mqtt", $0.text] }
    case .http(let route):
      forms.map { [route.method, $0.text, route.mediaType ?? "", route.condition.description] }
    }
  }
}
