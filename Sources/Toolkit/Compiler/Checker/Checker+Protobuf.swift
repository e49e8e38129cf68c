import WirejigCore

/// Gives protobuf types their syntax. They may contain each other, so those of a version share one table.
extension Checker {
  func describeProtobuf(in version: Int) throws {
    var types = schema.types.filter {
      $0.format == .protobuf && declarations[$0.name]?[version] != nil
    }
    .map { TypeReference($0, version: version) }
    guard let first = types.first, first.type.layouts[version]?.syntax.hasItems != true else {
      return
    }
    var indices = Dictionary(uniqueKeysWithValues: zip(types, 0...))
    func linked(_ field: ProtobufField, holding type: JSONType) -> ProtobufField {
      guard case .message = field.kind, let inner = type.valueType.innermostReference else {
        return field
      }
      if indices[inner] == nil {
        indices[inner] = types.count
        types.append(inner)
      }
      return ProtobufField(field.number, .message(indices[inner] ?? 0), field.rule)
    }
    var messages: [[ProtobufField]] = []
    while messages.count < types.count {
      messages.append(
        try fields(of: types[messages.count]).map { linked($0.field, holding: $0.type) })
    }
    let table = ProtobufTable(messages)
    for (index, reference) in types.enumerated() where reference.type.schema === schema {
      reference.layout.syntax = .protobuf(table, message: index)
    }
  }

  /// With the cases of each oneof in its place.
  private func fields(of reference: TypeReference) throws -> [(
    field: ProtobufField, type: JSONType
  )] {
    let layout = try layout(of: reference, at: reference.type.place)
    if case .jsonUnion(let union) = layout.body {
      return union.cases.compactMap { own in own.protobuf.map { ($0, own.body) } }
    }
    var all: [(field: ProtobufField, type: JSONType)] = []
    var taken = Set(layout.jsonStruct?.forbiddenKeys ?? [])
    for field in layout.jsonStruct?.fields ?? [] {
      guard let own = field.protobuf else { continue }
      var members = [(field: own, type: field.type)]
      if field.isOneof, case .named(let union) = field.type {
        members = try fields(of: union).map {
          (ProtobufField($0.field.number, $0.field.kind, own.rule), $0.type)
        }
      }
      for (member, _) in members
      where !taken.insert(ItemSpelling.key(number: member.number)).inserted {
        throw Diagnostic(
          .duplicateValue, at: field.place, "the number \(member.number) is taken",
          suggestion: "a struct's fields and the cases of its oneofs each need their own")
      }
      all += members
    }
    return all
  }
}
