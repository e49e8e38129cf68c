import WirejigCore

extension Lowering {
  func jsonType(_ syntax: TypeSyntax, _ attributes: Attributes) throws -> JSONType {
    let expanded = try expandAlias(syntax, attributes) { lowering, target, format in
      guard format == .json else { throw notJSON(syntax) }
      return try lowering.jsonType(target, attributes)
    }
    if let expanded { return expanded }
    let isNullable = try attributes.flag("nullable")
    let inString = attributes.take("inString")
    var type = try bareJSONType(syntax, attributes)
    if let inString, !inString.arguments.isEmpty {
      guard case .scalar(.bool) = type else {
        throw inString.misuse(#", or on a bool @inString(true: "Yes", false: "No")"#)
      }
      type = try spelledBool(inString)
    } else if inString != nil {
      type = .quoted(type)
    }
    guard isNullable else { return type }
    guard type.valueType == type.valueType.withoutNull, type.valueType != .any else {
      throw Diagnostic(
        .ambiguous, at: syntax.place, "this type has a null of its own",
        suggestion: "remove @nullable")
    }
    return .nullable(type)
  }

  func spelledBool(_ words: AttributeSyntax) throws -> JSONType {
    guard words.arguments.map(\.label?.text) == ["true", "false"],
      let yes = words.arguments[0].value.string, let no = words.arguments[1].value.string, yes != no
    else { throw words.misuse(#"(true: "Yes", false: "No")"#) }
    return .spelledBool(true: yes, false: no)
  }

  private func bareJSONType(_ syntax: TypeSyntax, _ attributes: Attributes) throws -> JSONType {
    switch syntax.kind {
    case .list(let element, let count):
      let fixed = try count.map { Int(try $0.integer(in: 0...1 << 24).magnitude) }
      let length = try fixed.map { $0...$0 } ?? length(attributes)
      attributes.add(element.attributes)
      return .list(try jsonType(element, attributes), length: length)
    case .map(let value):
      let (length, keys) = (try length(attributes), try pattern(attributes))
      attributes.add(value.attributes)
      return .map(try jsonType(value, attributes), length: length, keys: keys)
    case .named(let path, let arguments):
      if let first = arguments.first {
        throw first.value.fault("JSON types take no arguments", "remove it", .badArgument)
      }
      if let scalar = try scalar(syntax, attributes) { return .scalar(scalar) }
      if let builtIn = syntax.simpleName.flatMap(BuiltInType.init) {
        return try json(builtIn, attributes, syntax)
      }
      let reference = try resolve(path, for: attributes)
      guard reference.type.format == .json else { throw notJSON(syntax) }
      let imported = reference.type.schema === checker.schema ? nil : reference.layout
      if case .jsonAlias(let type) = imported?.body, imported?.sizeLimit == nil { return type }
      return .named(reference)
    }
  }

  private func json(_ type: BuiltInType, _ attributes: Attributes, _ syntax: TypeSyntax) throws
    -> JSONType
  {
    switch type {
    case .f32, .f64: .float(try float(bits: type == .f32 ? 32 : 64, attributes))
    case .string: .string(try text(attributes))
    case .bytes:
      try attributes.flag("hex")
        ? .hex(length: length(attributes), isUpperCase: attributes.flag("upperCase"))
        : .base64(length: length(attributes))
    case .dataURI: .dataURI(length: try length(attributes))
    case .uuid: .uuid(isUpperCase: try attributes.flag("upperCase"))
    case .date: .date
    case .any: .any
    case .object: .object
    case .bool: .scalar(.bool)
    case .medfloat16, .medfloat32, .address: throw notJSON(syntax)
    }
  }

  private func notJSON(_ syntax: TypeSyntax) -> Diagnostic {
    Diagnostic(
      .badType, at: syntax.place, "'\(syntax.place.text)' is not a JSON type",
      suggestion:
        "use a JSON type, or 'bytes' for base64 and 'bytes @hex' for hex, which your own code decodes"
    )
  }

  /// The JSON types that a value can have.
  func kinds(of type: JSONType, at place: SpecPlace) throws -> [JSONKind] {
    switch type {
    case .scalar(.bool): return [.bool]
    case .scalar, .float: return [.number]
    case .spelledBool, .string, .base64, .hex, .dataURI, .uuid, .date, .quoted: return [.string]
    case .any: return JSONKind.allCases
    case .object, .map: return [.object]
    case .list: return [.array]
    case .nullable(let inner): return [.null] + (try kinds(of: inner, at: place))
    case .named(let reference):
      // A struct may contain the type being lowered, and is an object whatever it holds.
      if case .structure = declaration(of: reference)?.body { return [.object] }
      if case .union = declaration(of: reference)?.body,
        declaration(of: reference)?.attributes.contains(where: {
          ["tagKey", "keyed"].contains($0.name.text)
        }) == true
      {
        return [.object]
      }
      switch try checker.layout(of: reference, at: place).body {
      case .jsonUnion(let union):
        return JSONKind.allCases.filter { kind in
          union.cases.contains { $0.shape.kinds.contains(kind) }
        }
      case .jsonAlias(let inner): return try kinds(of: inner, at: place)
      case .enumeration: return [.string]
      default: return [.object]
      }
    }
  }

  /// The JSON on the wire for a literal. It throws if the type does not allow the value.
  func wireValue(of literal: ExpressionSyntax, as type: JSONType) throws -> JSONValue {
    let value = try self.value(literal, as: type.valueType)
    let refusal = literal.fault(
      "the field does not allow this value", "change the value, or the field's limits")
    switch (type, value) {
    case (.nullable, .null): return .null
    case (.nullable(let inner), _): return try wireValue(of: literal, as: inner)
    case (.quoted(let inner), _): return .string(try wireValue(of: literal, as: inner).description)
    case (.spelledBool(let yes, let no), _): return .string(value == true ? yes : no)
    case (.scalar(.integer(let integer)), _):
      guard let raw = try? integer.raw(for: value) else { throw refusal }
      return raw.json
    case (.scalar(.enumeration(let reference, _)), _), (.named(let reference), _):
      guard
        let match = reference.layout.enumeration?.cases.first(where: { .string($0.name) == value })
      else { throw refusal }
      if case .scalar(let scalar) = type, !scalar.integer.allowed.contains(match.raw) {
        throw refusal
      }
      return match.spellings[0]
    case (.float(let float), .number(let number)):
      let double = float.bits == 32 ? Double(number.decimal.rounded(to: Float.self)) : number.double
      guard double.isFinite, float.allows(double) else { throw refusal }
    case (.string(let text), .string(let string)):
      guard text.length.contains(string.utf8.count), text.pattern?.matches(string.utf8) ?? true
      else { throw refusal }
    case (.list(_, let length), _): guard length.contains(0) else { throw refusal }
    default: break
    }
    return value
  }
}
