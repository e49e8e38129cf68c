import WirejigCore

extension Lowering {
  /// - Parameters:
  ///   - hasOutsideTag: Whether an earlier field holds the tag, if this is a union or a list of them.
  ///   - separator: What stands before it in its struct, or before each of its elements.
  func binaryType(
    _ syntax: TypeSyntax, _ attributes: Attributes, _ scope: Scope, hasOutsideTag: Bool = false,
    separator: [UInt8]? = nil
  ) throws -> BinaryType {
    let expanded = try expandAlias(syntax, attributes) { lowering, target, format in
      format == .binary
        ? try lowering.binaryType(
          target, attributes, scope, hasOutsideTag: hasOutsideTag, separator: separator)
        : try framed(attributes, scope, holding: .json) {
          try lowering.document(target, attributes, in: format)
        }
    }
    if let expanded { return expanded }
    switch syntax.kind {
    case .list(let element, let count):
      let ends = ListEnds(taking: attributes)
      return try framed(attributes, scope) {
        try list(
          of: element, count: count, ends, attributes, scope, hasOutsideTag: hasOutsideTag,
          eachAfter: separator)
      }
    case .map:
      throw Diagnostic(
        .badType, at: syntax.place, "only JSON has maps", suggestion: "use a list of structs")
    case .named(let path, let arguments):
      let content: Content =
        attributes.has("inString") ? .json : attributes.has("digits") ? .digits : .other
      return try framed(attributes, scope, holding: content) {
        if try attributes.flag("inString") { return .json(try jsonType(syntax, attributes), .json) }
        if syntax.simpleName == "bool", let words = attributes.take("spelled") {
          return .json(try spelledBool(words), .word)
        }
        if let scalar = try storedScalar(syntax, attributes, scope) { return scalar }
        if syntax.simpleName == "f16", checker.isUndeclared("f16") {
          let float = try float(bits: 32, isHalf: true, attributes)
          return .framed(
            .coded(.halfFloat(try order(attributes, at: syntax.place))), .float(float, .big))
        }
        if let builtIn = syntax.simpleName.flatMap(BuiltInType.init) {
          return try binary(builtIn, attributes, at: syntax.place)
        }
        return try binary(
          resolve(path, for: attributes), arguments, scope, hasOutsideTag: hasOutsideTag,
          at: syntax.place)
      }
    }
  }

  private func binary(_ type: BuiltInType, _ attributes: Attributes, at place: SpecPlace) throws
    -> BinaryType
  {
    switch type {
    case .f32, .f64:
      return .float(
        try float(bits: type == .f32 ? 32 : 64, attributes), try order(attributes, at: place))
    case .medfloat16, .medfloat32:
      try attributes.takeUnit()
      return .medicalFloat(bits: type == .medfloat16 ? 16 : 32, try order(attributes, at: place))
    case .uuid: return .uuid(try order(attributes, at: place))
    case .address: return .address(try order(attributes, at: place))
    case .string: return .text(try text(attributes))
    case .bytes: return .bytes(length: try length(attributes))
    case .any: return .json(.any, .json)
    case .object: return .json(.object, .json)
    case .date: return .json(.date, .word)
    case .bool, .dataURI:
      throw Diagnostic(
        .badType, at: place, "only JSON has '\(type)'", suggestion: "use an integer or a string")
    }
  }

  private func binary(
    _ reference: TypeReference, _ arguments: [ArgumentSyntax], _ scope: Scope, hasOutsideTag: Bool,
    at place: SpecPlace
  ) throws -> BinaryType {
    if let nesting = checker.recursion.framing(
      for: reference, in: owner, hasOutsideTag: hasOutsideTag),
      let declaration = declaration(of: reference)
    {
      let arguments = try self.arguments(
        arguments, for: parameters(of: declaration), scope, at: place)
      if !hasOutsideTag {
        checker.afterwards { try reference.layout.binaryUnion?.requireWholeTag(at: place) }
      }
      return .framed(nesting, .named(reference, arguments))
    }
    let layout = try checker.layout(of: reference, at: place)
    let arguments = try self.arguments(arguments, for: layout.parameters, scope, at: place)
    switch layout.body {
    case .binaryAlias(let type) where layout.sizeLimit == nil: return type
    case .jsonAlias(let type) where layout.sizeLimit == nil: return .json(type, layout.syntax)
    case .jsonStruct, .jsonUnion, .jsonAlias:
      if reference.type.format == .protobuf, !layout.syntax.hasItems {
        try checker.describeProtobuf(in: version)
      }
      return .json(.named(reference), layout.syntax)
    case .enumeration: return .json(.named(reference), .word)
    case .binaryUnion(let union) where !hasOutsideTag: try union.requireWholeTag(at: place)
    case .binaryUnion, .binaryStruct, .binaryAlias: break
    }
    return .named(reference, arguments)
  }

  private func arguments(
    _ given: [ArgumentSyntax], for parameters: [Parameter], _ scope: Scope, at place: SpecPlace
  )
    throws -> [Argument]
  {
    let values = try match(given, to: parameters, at: place)
    return try zip(parameters, values).map { parameter, value in
      guard let value else { return .literal(parameter.defaultValue ?? .null) }
      guard let name = value.name, scope.entries[name.text] != nil else {
        return .literal(try self.value(value, as: parameter.type))
      }
      let (type, terms) = try scope.value(name)
      guard terms == [], parameter.type.joined(with: type) == parameter.type else {
        throw value.fault(
          "'\(name.text)' does not fit the parameter '\(parameter.name)'",
          "pass a field that is always there and is no wider than the parameter", .badArgument)
      }
      return .field(ValuePath(names: [name.text], type: type))
    }
  }

  /// The argument for each parameter, by label or by position; nil where its default applies.
  func match(_ given: [ArgumentSyntax], to parameters: [Parameter], at place: SpecPlace) throws
    -> [ExpressionSyntax?]
  {
    var values: [ExpressionSyntax?] = parameters.map { _ in nil }
    let names = parameters.map(\.name)
    for (position, argument) in given.enumerated() {
      let index = try argument.label.flatMap {
        names.firstIndex(of: try $0.oneOf(names, .badArgument, "parameter"))
      }
      guard (index ?? position) < values.count, values[index ?? position] == nil else {
        throw argument.value.fault("no parameter is left for this", "remove it", .badArgument)
      }
      values[index ?? position] = argument.value
    }
    if let lacking = zip(parameters, values).first(where: { $1 == nil && $0.defaultValue == nil })?
      .0
    {
      throw Diagnostic(
        .badArgument, at: place, "the parameter '\(lacking.name)' has no value",
        suggestion: "add (\(lacking.name): …) after the type's name")
    }
    return values
  }

  func order(_ attributes: Attributes, or preferred: ByteOrder? = nil, at place: SpecPlace) throws
    -> ByteOrder
  {
    guard let order = try attributes.takeByteOrder() ?? preferred ?? byteOrder else {
      throw Diagnostic.missingByteOrder(at: place)
    }
    return order
  }

}

extension BinaryUnion {
  /// Throws if the tag is some bits with no place of their own.
  func requireWholeTag(at place: SpecPlace) throws {
    guard case .tag(let tag) = selection, case .bytes = tag.storage, tag.integer.kind.bits % 8 != 0
    else { return }
    throw Diagnostic(
      .badBits, at: place, "this union's tag does not fill whole bytes",
      suggestion:
        "hold it in an earlier field with '= tag(…)', or mark the union @msbFirst or @lsbFirst")
  }
}

extension Diagnostic {
  static func missingByteOrder(at place: SpecPlace) -> Self {
    Self(
      .missingByteOrder, at: place, "this has several bytes, and no byte order is given",
      suggestion: "add 'byteOrder little' or 'byteOrder big' to the protocol")
  }
}
