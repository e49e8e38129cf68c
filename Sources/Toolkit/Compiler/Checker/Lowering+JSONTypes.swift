import WirejigCore

extension Lowering {
  func jsonType(_ syntax: TypeSyntax, _ attributes: Attributes) throws -> JSONType {
    // A tag stands around that of an alias, where other attributes would replace the alias's.
    guard format == .cbor, let tag = attributes.take("tag") else {
      return try untagged(syntax, attributes)
    }
    let number = try tag.value("(1)").integer(in: IntegerSet([IntegerKind.uint64.range])).magnitude
    let type = try untagged(syntax, attributes)
    if case .nullable(let inner) = type { return .nullable(.tagged(inner, number)) }
    return .tagged(type, number)
  }

  private func untagged(_ syntax: TypeSyntax, _ attributes: Attributes) throws -> JSONType {
    // What stands inside a string is JSON, whatever stands around it.
    var inner = self
    if attributes.has("inString") { inner.innerFormat = .json }
    if try inner.embeddedType(syntax) == nil {
      let expanded = try expandAlias(syntax, attributes) { lowering, target, own in
        guard own == .json || own == format else { throw notJSON(syntax) }
        return try lowering.jsonType(target, attributes)
      }
      if let expanded { return expanded }
    }
    let isNullable = try attributes.flag("nullable")
    let inString = attributes.take("inString")

    var type = try inner.bareJSONType(syntax, attributes)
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

  /// What a JSON or CBOR alias stands for, as part of a binary type.
  func document(_ syntax: TypeSyntax, _ attributes: Attributes, in format: Format?) throws
    -> BinaryType
  {
    var inner = self
    inner.innerFormat = format == .cbor ? .cbor : .json
    return .json(try inner.jsonType(syntax, attributes), format == .cbor ? .cbor : .json)
  }

  private func bareJSONType(_ syntax: TypeSyntax, _ attributes: Attributes) throws -> JSONType {
    switch syntax.kind {
    case .list(let element, let count):
      let fixed = try count.map { Int(try $0.integer(in: 0...1 << 24).magnitude) }
      let length = try fixed.map { $0...$0 } ?? length(attributes)
      attributes.add(element.attributes)
      return .list(try jsonType(element, attributes), length: length)
    case .map(let value, let key):
      let (length, keys) = (try length(attributes), try mapKeys(key, attributes))
      attributes.add(value.attributes)
      return .map(try jsonType(value, attributes), length: length, keys: keys)
    case .named(let path, let arguments):
      if let first = arguments.first {
        throw first.value.fault("JSON types take no arguments", "remove it", .badArgument)
      }
      if try embeddedType(syntax) != nil {
        return .embedded(try resolve(path, for: attributes), try bytesSpelling(attributes))
      }
      if let scalar = try scalar(syntax, attributes) { return .scalar(scalar) }
      if let builtIn = syntax.simpleName.flatMap(BuiltInType.init) {
        return try json(builtIn, attributes, syntax)
      }
      let reference = try resolve(path, for: attributes)
      let imported = reference.type.schema === checker.schema ? nil : reference.layout
      guard reference.type.format == format || format.hasItems && servesAnyFormat(reference) else {
        throw notJSON(syntax)
      }
      if case .jsonAlias(let type) = imported?.body, imported?.sizeLimit == nil { return type }
      return .named(reference)
    }
  }

  /// An enum of strings, or an imported alias for an integer or a string.
  private func servesAnyFormat(_ reference: TypeReference) -> Bool {
    if let declaration = declaration(of: reference) {
      return if case .enumeration = declaration.body { true } else { false }
    }
    switch reference.layout.body {
    case .enumeration: return true
    case .jsonAlias(.scalar), .jsonAlias(.string): return reference.layout.sizeLimit == nil
    default: return false
    }
  }

  private func json(_ type: BuiltInType, _ attributes: Attributes, _ syntax: TypeSyntax) throws
    -> JSONType
  {
    switch type {
    case .f32, .f64:
      var float = try float(bits: type == .f32 ? 32 : 64, attributes)
      float.isItem = format.hasItems
      return .float(float)
    case .string: return .string(try text(attributes))
    case .bytes:
      switch try bytesSpelling(attributes) {
      case .base64: return .base64(length: try length(attributes))
      case .byteString: return .byteString(length: try length(attributes))
      case let hex: return .hex(length: try length(attributes), isUpperCase: hex == .upperCaseHex)
      }
    case .dataURI: return .dataURI(length: try length(attributes))
    case .uuid: return .uuid(isUpperCase: try attributes.flag("upperCase"))
    case .date: return .date
    case .any: return .any
    case .object: return .object
    case .bool: return .scalar(.bool)
    case .medfloat16, .medfloat32, .address: throw notJSON(syntax)
    }
  }

  private func notJSON(_ syntax: TypeSyntax) -> Diagnostic {
    guard !format.hasItems else {
      return Diagnostic(
        .badType, at: syntax.place, "'\(syntax.place.text)' is not a \(format) type",
        suggestion: "declare it as '\(format)', or add @inString if it is JSON text")
    }
    return Diagnostic(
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
    case .byteString, .embedded(_, .byteString), .tagged: return [.object]
    case .embedded: return [.string]
    case .any: return JSONKind.allCases
    case .object, .map: return [.object]
    case .list: return [.array]
    case .nullable(let inner): return [.null] + (try kinds(of: inner, at: place))
    case .named(let reference):
      // A struct may contain the type being lowered, and is an object whatever it holds.
      if let own = declaration(of: reference), case .structure = own.body {
        return own.attributes.contains { $0.name.text == "array" } ? [.array] : [.object]
      }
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
      case .jsonStruct(let structure) where structure.isArray: return [.array]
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
    case (.tagged(let inner, let number), _):
      return [
        ItemSpelling.tagKey: .integer(number),
        ItemSpelling.contentKey: try wireValue(of: literal, as: inner),
      ]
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
    case (.embedded, _): throw refusal
    case (.list(_, let length), _): guard length.contains(0) else { throw refusal }
    default: break
    }
    return value
  }
}
