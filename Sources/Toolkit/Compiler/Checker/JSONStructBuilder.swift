import WirejigCore

/// Lowers a struct in JSON, or in a syntax that is read by way of JSON.
final class JSONStructBuilder {
  private let lowering: Lowering
  private var fields: [JSONField] = []
  private var takenNames: Set<String> = []
  private var takenKeys: Set<String> = []
  private var rules: [Rule] = []
  private var forbiddenKeys: [String] = []
  private var others: JSONField?
  private var isArray = false
  private var scope = Scope()
  private var hasFailed = false

  private var checker: Checker { lowering.checker }
  private var format: Format? { lowering.owner.format }

  init(_ lowering: Lowering) { self.lowering = lowering }

  /// Starts the struct with its union's tag.
  func addTag(keys: [String], _ tag: JSONValue, at place: SpecPlace) {
    fields.append(
      JSONField(
        name: "_", keys: keys, type: .any, presence: .tag(tag), notes: Notes(), place: place))
    takenKeys.formUnion(keys.map(fold))
  }

  private func fold(_ key: String) -> String { format == .envelope ? key.lowercased() : key }

  /// - Parameter model: The struct that a union's case names, whose tolerance and size limit it has.
  func build(_ members: [MemberSyntax], _ attributes: Attributes, model: Layout? = nil) throws
    -> Layout
  {
    isArray = try fields.isEmpty && (format == .json || format == .cbor) && attributes.flag("array")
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
      try isArray
      ? (attributes.flag("open") ? .ignored : .refused)
      : others != nil
        ? .ignored : undeclaredKeys(attributes) ?? model?.jsonStruct?.undeclaredKeys ?? .ignored
    let sizeLimit =
      format == .json ? try attributes.take("maxSize")?.size() ?? model?.sizeLimit : nil
    let forbid = isArray ? nil : attributes.take("forbid")
    let when = lowering.owner.parent == nil && !isArray ? attributes.take("when") : nil
    let expectedKeys = try isArray ? [] : lowering.keys(attributes.take("expect"))
    try attributes.finish(on: "this struct")
    if hasFailed { throw AlreadyReported() }
    forbiddenKeys += try lowering.keys(forbid)
    if let clash = fields.first(where: { $0.keys.contains(where: forbiddenKeys.contains) }) {
      throw Diagnostic(
        .duplicateValue, at: clash.place, "this field's key is forbidden too",
        suggestion: "keep one of the two")
    }
    let marks = try when?.values(#"("key")"#).map { try lowering.key($0, among: fields) } ?? []
    let structure = JSONStruct(
      fields: fields, forbiddenKeys: forbiddenKeys, expectedKeys: expectedKeys,
      undeclaredKeys: undeclaredKeys, rules: rules, marks: marks, isArray: isArray, others: others)
    let keeps = if case .kept = undeclaredKeys { true } else { false }
    return Layout(
      .jsonStruct(structure),
      shape: .structure(
        structure.allFields.filter(\.isValue).map(\.valueField), keepsUnknownKeys: keeps),
      sizeLimit: sizeLimit, syntax: try TextSyntax(format, fields, at: lowering.owner.place))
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
      let takesOthers =
        try !isArray && (format == .json || format == .cbor) && attributes.flag("otherKeys")
      if takesOthers {
        return try add(others: try othersField(syntax, attributes), at: syntax.name.place)
      }
      try add(try field(syntax, attributes), at: syntax.name.place)
    case .include(let path, let attributes):
      guard let attributes = lowering.attributes(ifPresent: attributes) else { return }
      try attributes.finish(on: "an include")
      let reference = try lowering.resolve(path)
      guard reference.type.format == format,
        let other = try checker.layout(of: reference, at: path[0].place).jsonStruct,
        other.isArray == isArray
      else {
        throw Diagnostic(
          .badType, at: path[0].place, "'\(reference.type.name)' has no fields that fit here",
          suggestion: "name a \(format?.rawValue ?? "") struct")
      }
      for field in other.fields where !repeatsTag(field) { try add(field, at: path[0].place) }
      if let map = other.others { try add(others: map, at: path[0].place) }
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

  private func add(others field: JSONField, at place: SpecPlace) throws {
    try takenNames.insert(unique: Name(text: field.name, place: place), "field")
    guard others == nil else {
      throw Diagnostic(
        .ambiguous, at: place, "two fields take the other keys", suggestion: "keep one")
    }
    (others, scope.entries[field.name]) = (field, nil)
  }

  private func othersField(_ syntax: FieldSyntax, _ attributes: Attributes) throws -> JSONField {
    var notes = try attributes.notes(documentation: syntax.documentation)
    let type = try lowering.jsonType(syntax.type, attributes)
    try attributes.complete(&notes)
    if lowering.owner.notes.isSecret { notes.isSecret = true }
    try attributes.finish(on: "this field")
    guard case .map(_, anyLength, _) = type, !syntax.isOptional, syntax.value == nil,
      syntax.name.text != "_"
    else {
      throw Diagnostic(
        .badType, at: syntax.type.place, "the other keys go into a plain map with a name",
        suggestion: "write 'others: [string: T] @otherKeys', with no '?' and no @length")
    }
    return JSONField(
      name: syntax.name.text, keys: ["(other keys)"], label: "", type: type,
      presence: .defaulted([:]), notes: notes,
      place: syntax.name.place)
  }

  /// The field with the key that its place gives it, if it is an element or a oneof.
  private func placed(_ field: JSONField, at place: SpecPlace) throws -> JSONField {
    var (key, protobuf) = (FieldPath.step(index: fields.count), field.protobuf)
    if field.isOneof {
      let index = fields.count(where: \.isOneof)
      key = ProtobufField.key(ofOneof: index)
      protobuf?.rule = .oneof(index)
    } else if !isArray {
      return field
    } else if let last = fields.last,
      !last.isRequired && field.isRequired || !last.isAlwaysWritten && field.isAlwaysWritten
    {
      throw Diagnostic(
        .ambiguous, at: place, "this element follows one that may be absent",
        suggestion: "put those with @default after the required ones, and those with '?' last")
    }
    return JSONField(
      name: field.name, keys: [key], label: field.name, type: field.type, presence: field.presence,
      notes: field.notes, place: field.place, protobuf: protobuf, isElement: isArray)
  }

  private func add(_ field: JSONField, at place: SpecPlace) throws {
    let field = try placed(field, at: place)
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
    var keys = [syntax.name.text]
    let hasKey = attributes.has("key")
    if let part {
      keys = [part == "body" ? EnvelopeSyntax.bodyKey : EnvelopeSyntax.firstLineKey]
    } else if !isArray {
      if let key = attributes.take("key") { keys = [try lowering.onlyKey(key)] }
      if format != .protobuf { keys += try lowering.keys(attributes.take("also")) }
    }
    let fallback = try attributes.take("default")?.value("(0)")
    var type = try lowering.jsonType(syntax.type, attributes)
    if format != lowering.format, part != "body" { type = try asText(type, at: syntax.type.place) }
    let marks = [syntax.isOptional, fallback != nil, syntax.value != nil].filter { $0 }
    var protobuf: ProtobufField?
    if format == .protobuf {
      guard hasKey || lowering.isOneof(type) else {
        throw Diagnostic(
          .badValue, at: syntax.name.place, "this field has no number",
          suggestion: "add one, as in @key(1)")
      }
      protobuf = try lowering.protobufField(
        key: keys[0], type, !hasKey ? .oneof(0) : marks.isEmpty ? .implicit : .explicit, attributes,
        at: syntax.type.place)
    }
    try attributes.complete(&notes)
    // The field stays secret in a struct that includes this one.
    if lowering.owner.notes.isSecret { notes.isSecret = true }
    try attributes.finish(on: "this field")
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
    } else if protobuf != nil, let zero = type.protobufZero {
      presence = .defaulted(zero)
    } else if protobuf?.rule == .implicit {
      protobuf?.rule = .explicit
    }
    return JSONField(
      name: syntax.name.text, keys: keys,
      label: lowering.label(key: keys[0], name: syntax.name.text), type: type,
      presence: presence, notes: notes, place: syntax.name.place, protobuf: protobuf)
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
