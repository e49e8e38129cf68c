/// Writes the protobuf that some JSON stands for: fields by rising number, then the undeclared ones.
extension ByteWriter {
  mutating func protobuf(_ value: JSONValue, as message: Int, in table: ProtobufTable)
    throws(EncodeError)
  {
    var known: [(field: ProtobufField, value: JSONValue)] = []
    var unknown: [UInt8] = []
    for member in try value.entries() {
      var isDeclared = false
      let isOneof = ItemSpelling.digits(ofKey: member.key) == nil
      for entry in try isOneof ? member.value.entries() : [member] {
        guard let field = Self.number(ofKey: entry.key).flatMap({ table.field($0, of: message) })
        else { continue }
        let home =
          if case .oneof(let index) = field.rule { ProtobufField.key(ofOneof: index) } else {
            entry.key
          }
        guard member.key == home else { throw .readsAsAnotherCase() }
        known.append((field, entry.value))
        isDeclared = true
      }
      if !isDeclared { unknown += try Self.records(of: member) }
    }
    for (field, value) in known.sorted(by: { $0.field.number < $1.field.number }) {
      try put(field, value, in: table)
    }
    bytes(unknown)
  }

  private mutating func put(_ field: ProtobufField, _ value: JSONValue, in table: ProtobufTable)
    throws(EncodeError)
  {
    switch (field.rule, value) {
    case (.repeated, .array(let elements)):
      for element in elements { try put(field.number, field.kind, element, in: table) }
    case (.packed, .array(let elements)):
      guard !elements.isEmpty else { return }
      key(field.number, .measured)
      try measured { output throws(EncodeError) in
        for element in elements { try output.put(field.kind, element, in: table) }
      }
    case (.repeated, _), (.packed, _): throw value.misfit
    case (.map(let keyKind), _):
      for entry in try value.entries() {
        let entryKey =
          keyKind == .string
          ? .string(entry.key) : (try? JSONValue(decoding: entry.key.utf8)) ?? .null
        key(field.number, .measured)
        try measured { output throws(EncodeError) in
          try output.put(1, keyKind, entryKey, in: table)
          try output.put(2, field.kind, entry.value, in: table)
        }
      }
    case (.implicit, _)
    where value == "" || value.itemBytes == [] || value.bits(as: field.kind) == 0:
      break
    default: try put(field.number, field.kind, value, in: table)
    }
  }

  private mutating func put(
    _ number: Int, _ kind: ProtobufField.Kind, _ value: JSONValue, in table: ProtobufTable
  ) throws(EncodeError) {
    key(number, kind.wireType)
    try put(kind, value, in: table)
  }

  private mutating func put(_ kind: ProtobufField.Kind, _ value: JSONValue, in table: ProtobufTable)
    throws(EncodeError)
  {
    if let bits = value.bits(as: kind) {
      guard kind.wireType != .varint else { return integer(bits, ProtobufRecord.varint) }
      return integer(bits, byteCount: kind.wireType == .fourBytes ? 4 : 8, .little)
    }
    try measured { output throws(EncodeError) in
      switch (kind, value) {
      case (.message(let index), _): try output.protobuf(value, as: index, in: table)
      case (.string, .string(let text)): output.text(text)
      default:
        guard kind == .bytes, let bytes = value.itemBytes else { throw value.misfit }
        output.bytes(bytes)
      }
    }
  }

  private mutating func key(_ number: Int, _ wireType: ProtobufRecord.WireType) {
    integer(UInt64(number) << 3 | wireType.rawValue, ProtobufRecord.varint)
  }

  private mutating func measured(_ body: (inout ByteWriter) throws(EncodeError) -> Void)
    throws(EncodeError)
  {
    let start = offset
    zeros(count: 1)
    try body(&self)
    patch(UInt64(offset - start - 1), at: start, ProtobufRecord.varint)
  }

  private static func number(ofKey key: String) -> Int? {
    let number = ItemSpelling.digits(ofKey: key).flatMap { Int($0) }
    return number.map { ItemSpelling.key(number: $0) } == key ? number : nil
  }

  /// The bytes of an undeclared field that was kept, which must all be of its number.
  private static func records(of member: JSONObject.Member) throws(EncodeError) -> [UInt8] {
    let number = number(ofKey: member.key)
    func isSound(_ bytes: UnsafeRawBufferPointer) -> Bool {
      var input = ByteReader(bytes)
      repeat {
        guard let record = try? ProtobufRecord(parsing: &input), record.number == number else {
          return false
        }
      } while input.remaining > 0
      return true
    }
    if case .string(let hex) = member.value, let bytes = Hex.bytes(hex),
      bytes.withUnsafeBytes(isSound)
    {
      return bytes
    }
    throw EncodeError(
      .invalidFormat, expected: "a field's number with its bytes, such as \"#6\": \"300a\"",
      found: "\(member.value.phrase) under \(Wording.quote(member.key))")
  }
}

extension JSONValue {
  fileprivate var misfit: EncodeError {
    EncodeError(.wrongType, expected: "a value that its protobuf field can hold", found: phrase)
  }

  fileprivate func entries() throws(EncodeError) -> [JSONObject.Member] {
    guard case .object(let object) = self else { throw misfit }
    return object.members
  }

  /// Nil unless the kind is a bool or a number, and holds this value.
  fileprivate func bits(as kind: ProtobufField.Kind) -> UInt64? {
    switch kind {
    case .bool: self == true ? 1 : self == false ? 0 : nil
    case .unsigned, .fixed64: exactly(UInt64.self)
    case .fixed32: exactly(UInt32.self).map { UInt64($0) }
    case .int32, .int64, .sfixed64: exactly(Int64.self).map { UInt64(bitPattern: $0) }
    case .sfixed32: exactly(Int32.self).map { UInt64(UInt32(bitPattern: $0)) }
    case .zigzag: exactly(Int64.self).map { Varint.pattern(of: $0) }
    case .float: itemFloat.map { UInt64(Float($0).bitPattern) }
    case .double: itemFloat?.bitPattern
    case .string, .bytes, .message: nil
    }
  }
}
