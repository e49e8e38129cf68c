import WirejigCore

/// Lowers a struct in JSON, or in a syntax that is read by way of JSON.
final class JSONStructBuilder {
  private let lowering: Lowering
  private var fields: [JSONField] = []
  private var takenNames: Set<String> = []
  private var takenKeys: Set<String> = []
  private var rules: [Rule] = []
  private var forbiddenKeys: [String] = []
  private var scope = Scope()
  private var hasFailed = false

  private var checker: Checker { lowering.checker }
  private var format: Format? { lowering.owner.format }

  init(_ lowering: Lowering) { self.lowering = lowering }

  /// Starts the struct with its union's tag.
  func addTag(key: String, _ tag: JSONValue, at place: SpecPlace) {
    fields.append(
      JSONField(
        name: "_", keys: [key], type: .any, presence: .tag(tag), notes: Notes(), place: place))
    takenKeys.insert(fold(key))
  }

  private func fold(_ key: String) -> String { format == .envelope ? key.lowercased() : key }

  /// - Parameter model: The struct that a union's case names, whose tolerance and size limit it has.
  func build(_ members: [MemberSyntax], _ attributes: Attributes, model: Layout? = nil) throws
    -> Layout
  {
    for member in members { attempt { try add(member) } }
    for case .rule(let syntax, let documentation, let ruleAttributes) in members {
      attempt {
        guard let attributes = lowering.attributes(ifPresent: ruleAttributes) else { return }
        try attributes.finish(on: "a rule")
        rules.append(
          try ExpressionLowering(lowering: lowering, scope: scope).rule(
            syntax, documentation: documentation))
      }
    }
    let undeclaredKeys =
      try undeclaredKeys(attributes) ?? model?.jsonStruct?.undeclaredKeys ?? .ignored
    let sizeLimit =
      format == .json ? try attributes.take("maxSize")?.size() ?? model?.sizeLimit : nil
    let (forbid, when) = (
      attributes.take("forbid"), lowering.owner.parent == nil ? attributes.take("when") : nil
    )
    let expectedKeys = try attributes.take("expect")?.strings() ?? []
    try attributes.finish(on: "this struct")
    if hasFailed { throw AlreadyReported() }
    forbiddenKeys += try forbid?.strings() ?? []
    if let clash = fields.first(where: { $0.keys.contains(where: forbiddenKeys.contains) }) {
      throw Diagnostic(
        .duplicateValue, at: clash.place, "this field's key is forbidden too",
        suggestion: "keep one of the two")
    }
    let marks = try when?.values(#"("key")"#).map { try Self.key($0, among: fields) } ?? []
    let structure = JSONStruct(
      fields: fields, forbiddenKeys: forbiddenKeys, expectedKeys: expectedKeys,
      undeclaredKeys: undeclaredKeys, rules: rules, marks: marks)
    let keeps = if case .kept = undeclaredKeys { true } else { false }
    return Layout(
      .jsonStruct(structure),
      shape: .structure(fields.filter(\.isValue).map(\.valueField), keepsUnknownKeys: keeps),
      sizeLimit: sizeLimit, syntax: try TextSyntax(format, fields, at: lowering.owner.place))
  }

  /// A key that one of some fields has.
  static func key(_ syntax: ExpressionSyntax, among fields: [JSONField]) throws -> String {
    guard let key = syntax.string else {
      throw syntax.fault("expected a key", "put it in double quotes", .badArgument)
    }
    return try Name(text: key, place: syntax.place).oneOf(fields.map(\.key), .unknownField, "key")
  }

  private func attempt(_ step: () throws -> Void) {
    if checker.attempt(step) == nil { hasFailed = true }
  }

  private func undeclaredKeys(_ attributes: Attributes) throws -> JSONStruct.UndeclaredKeys? {
    guard let attribute = try attributes.take(oneOf: "open", "closed") else { return nil }
    if attribute.name.text == "open", !attribute.arguments.isEmpty {
      _ = try attribute.word().oneOf(["quiet"], .badArgument)
      return .kept(isExpected: true)
    }
    return try attribute.bare() == "open" ? .kept(isExpected: false) : .refused
  }

  private func add(_ member: MemberSyntax) throws {
    switch member {
    case .field(let syntax):
      guard let attributes = lowering.attributes(ifPresent: syntax.attributes) else { return }
      if scope.entries[syntax.name.text] == nil { scope.entries[syntax.name.text] = .failed }
      try add(try field(syntax, attributes), at: syntax.name.place)
    case .include(let path, let attributes):
      guard let attributes = lowering.attributes(ifPresent: attributes) else { return }
      try attributes.finish(on: "an include")
      let reference = try lowering.resolve(path)
      guard reference.type.format == format,
        let other = try checker.layout(of: reference, at: path[0].place).jsonStruct
      else {
        throw Diagnostic(
          .badType, at: path[0].place, "'\(reference.type.name)' has no fields that fit here",
          suggestion: "name a \(format?.rawValue ?? "") struct")
      }
      for field in other.fields where !repeatsTag(field) { try add(field, at: path[0].place) }
      rules += other.rules
      forbiddenKeys += other.forbiddenKeys
    case .bits(let storage, _, _):
      throw Diagnostic(
        .badBits, at: storage.place, "only binary structs have bit groups",
        suggestion: "use plain fields")
    case .group(let condition, _, _):
      throw condition.fault(
        "only binary fields have conditions",
        "make the field optional with '?', and add a 'require' rule", .badExpression)
    case .rule: break
    }
  }

  /// Whether a field is a constant that says the same as the union's tag.
  private func repeatsTag(_ field: JSONField) -> Bool {
    guard let first = fields.first, case .tag(let tag) = first.presence,
      case .constant(let value) = field.presence
    else { return false }
    return first.key == field.key && tag == value
  }

  private func add(_ field: JSONField, at place: SpecPlace) throws {
    if field.name != "_" {
      try takenNames.insert(unique: Name(text: field.name, place: place), "field")
    }
    for key in field.keys where !takenKeys.insert(fold(key)).inserted {
      throw Diagnostic(
        .duplicateValue, at: place, "the key \(Wording.quote(key)) is taken",
        suggestion: "give the field another @key")
    }
    fields.append(field)
    scope.entries[field.name] =
      field.isValue
      ? .value(field.type.valueType, terms: field.isAlwaysWritten ? [] : nil) : .derived
  }

  private func field(_ syntax: FieldSyntax, _ attributes: Attributes) throws -> JSONField {
    var notes = try attributes.notes(documentation: syntax.documentation)
    let part = format == .envelope ? try attributes.take(oneOf: "firstLine", "body")?.bare() : nil
    let keys =
      try part.map { [$0 == "body" ? EnvelopeSyntax.bodyKey : EnvelopeSyntax.firstLineKey] }
      ?? [attributes.take("key")?.string() ?? syntax.name.text]
      + (attributes.take("also")?.strings() ?? [])
    let fallback = try attributes.take("default")?.value("(0)")
    var type = try lowering.jsonType(syntax.type, attributes)
    if format != .json, part != "body" { type = try asText(type, at: syntax.type.place) }
    try attributes.complete(&notes)
    // The field stays secret in a struct that includes this one.
    if lowering.owner.notes.isSecret { notes.isSecret = true }
    try attributes.finish(on: "this field")
    let marks = [syntax.isOptional, fallback != nil, syntax.value != nil].filter { $0 }
    guard marks.count < 2, syntax.name.text != "_" || syntax.value != nil else {
      throw Diagnostic(
        .notInvertible, at: syntax.name.place,
        syntax.name.text == "_"
          ? "only a constant can be nameless in JSON"
          : "a field is optional, has a default or is constant",
        suggestion: syntax.name.text == "_"
          ? "give it a name" : "keep one of '?', @default and '= value'")
    }
    var presence = JSONField.Presence.required
    if let constant = syntax.value {
      presence = .constant(try lowering.wireValue(of: constant, as: type))
    } else if let fallback {
      _ = try lowering.wireValue(of: fallback, as: type)
      presence = .defaulted(try lowering.value(fallback, as: type.valueType))
    } else if syntax.isOptional {
      presence = .optional
    }
    return JSONField(
      name: syntax.name.text, keys: keys, type: type, presence: presence, notes: notes,
      place: syntax.name.place)
  }

  /// In a form or a header, every value is a string.
  private func asText(_ type: JSONType, at place: SpecPlace) throws -> JSONType {
    if format == .form, case .list(let element, let length) = type,
      case let inner = try asText(element, at: place)
    {
      if case .list = inner { return .quoted(type) }
      return .list(inner, length: max(1, length.lowerBound)...max(1, length.upperBound))
    }
    return try lowering.kinds(of: type, at: place) == [.string] ? type : .quoted(type)
  }
}

extension JSONField {
  fileprivate var valueField: ValueField {
    ValueField(
      name: name, type: type.valueType, isOptional: !isAlwaysWritten, defaultValue: defaultValue,
      notes: notes, place: place)
  }
}
