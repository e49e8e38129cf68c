import WirejigCore

/// How the fields and cases of protobuf types are coded.
extension Lowering {
  /// A message's index is filled in once all types are lowered.
  /// - Parameter rule: For a type that is no list or map.
  func protobufField(
    key: String, _ type: JSONType, _ rule: ProtobufField.Rule, _ attributes: Attributes,
    at place: SpecPlace
  ) throws -> ProtobufField {
    let number = ItemSpelling.digits(ofKey: key).flatMap { Int($0) } ?? 0
    switch type {
    case .list(let element, _) where rule == .implicit:
      let kind = try protobufKind(of: element, attributes, at: place)
      let isPacked = try kind.wireType != .measured && !attributes.flag("unpacked")
      return ProtobufField(number, kind, isPacked ? .packed : .repeated)
    case .map(let value, _, _) where rule == .implicit:
      let kind = try protobufKind(of: value, attributes, at: place)
      return ProtobufField(number, kind, .map(key: attributes.mapKey ?? .string))
    default: return ProtobufField(number, try protobufKind(of: type, attributes, at: place), rule)
    }
  }

  func protobufKind(of integer: IntegerKind, _ attributes: Attributes) throws -> ProtobufField.Kind
  {
    let (coding, isWide) = (try attributes.take(oneOf: "fixed", "zigzag"), integer.bits > 32)
    switch (try coding?.bare(), integer.isSigned) {
    case (nil, false): return .unsigned
    case (nil, true): return isWide ? .int64 : .int32
    case ("fixed", false): return isWide ? .fixed64 : .fixed32
    case ("fixed", true): return isWide ? .sfixed64 : .sfixed32
    case (_, true): return .zigzag
    case (_, false):
      throw Diagnostic(
        .misplacedAttribute, at: coding?.place ?? owner.place, "'@zigzag' needs a signed integer",
        suggestion: "use i32 or i64, or remove it")
    }
  }

  private func protobufKind(of type: JSONType, _ attributes: Attributes, at place: SpecPlace) throws
    -> ProtobufField.Kind
  {
    switch type {
    case .scalar(.bool): return .bool
    case .scalar(let scalar): return try protobufKind(of: scalar.integer.kind, attributes)
    case .float(let float): return float.bits == 32 ? .float : .double
    case .byteString, .embedded(_, .byteString): return .bytes
    case .named(let reference): return reference.type.format == .protobuf ? .message(0) : .string
    case .string, .spelledBool, .base64, .hex, .dataURI, .uuid, .date, .quoted, .embedded:
      return .string
    case .list, .map:
      throw Diagnostic(
        .badType, at: place, "protobuf has a list or map only as a plain field",
        suggestion: "leave out any '?' and @default, or wrap it in a struct")
    case .any, .object, .nullable, .tagged:
      throw Diagnostic(
        .badType, at: place, "protobuf has no null, and no value of any type",
        suggestion: "use '?' for what may be absent, or @inString for JSON text")
    }
  }

  /// Whether a field with no number stands for the cases of a union.
  func isOneof(_ type: JSONType) -> Bool {
    guard case .named(let reference) = type, reference.type.format == .protobuf else {
      return false
    }
    if let declaration = declaration(of: reference) {
      return if case .union = declaration.body { true } else { false }
    }
    return reference.layout.jsonStruct == nil
  }
}

extension JSONType {
  /// What a plain protobuf field is where the wire lacks it; nil if it has no zero, or refuses that.
  var protobufZero: JSONValue? {
    switch self {
    case .scalar(.bool): return false
    case .scalar(.integer(let integer)):
      return integer.allowed.contains(0) || integer.missing == 0 ? integer.value(of: 0) : nil
    case .scalar(.enumeration(let reference, let integer)):
      guard integer.allowed.contains(0) else { return nil }
      return reference.layout.enumeration?.member(numbered: 0).map { .string($0.name) }
    case .float(let float): return float.allows(0) ? 0 : nil
    case .string(let text):
      return text.length.contains(0) && text.pattern?.matches([]) ?? true ? "" : nil
    case .byteString(let length): return length.contains(0) ? "" : nil
    case .list(_, let length): return length.contains(0) ? .array([]) : nil
    case .map(_, let length, _): return length.contains(0) ? .object([:]) : nil
    default: return nil
    }
  }
}
