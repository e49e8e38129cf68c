@_documentation(visibility: internal)
extension ByteWriter {
  /// Writes any value.
  public mutating func jsonValue(_ value: JSONValue) throws(EncodeError) {
    switch value {
    case .null: json("null")
    case .bool(let value): jsonBool(value)
    case .number(let number): text(number.description)
    case .string(let string): jsonString(string)
    case .object(let object): try jsonObject(object)
    case .array(let elements):
      try jsonArray(elements) { output, element throws(EncodeError) in try output.jsonValue(element)
      }
    }
  }

  /// Writes an object with its members in order.
  public mutating func jsonObject(_ object: JSONObject) throws(EncodeError) {
    try beginObject()
    try members(of: object)
    endObject()
  }

  /// Writes the undeclared members that a struct kept. None may repeat a key or take a declared one.
  public mutating func unknownMembers(_ object: JSONObject, besides declared: JSONKeys)
    throws(EncodeError)
  {
    guard !object.members.isEmpty else { return }
    let repeated = WireRule.firstRepeat(in: object.members) { $0.key }
    for (index, member) in object.members.enumerated()
    where index == repeated
      || declared.names.contains(where: { $0.utf8.elementsEqual(member.key.utf8) })
    {
      throw EncodeError(
        .duplicateKey, expected: "a key that is neither declared nor repeated",
        found: Wording.quote(member.key))
    }
    try members(of: object)
  }

  private mutating func members(of object: JSONObject) throws(EncodeError) {
    for entry in object.members {
      member(key: entry.key)
      do { try jsonValue(entry.value) } catch { throw error.within(key: entry.key) }
    }
  }
}

extension JSONValue: CustomStringConvertible {
  /// The value as compact JSON. It throws only if the value nests too deep.
  public func encoded() throws(EncodeError) -> [UInt8] {
    try ByteWriter.collect { output throws(EncodeError) in try output.jsonValue(self) }
  }

  /// The value as compact JSON, however deep it nests.
  public var description: String {
    let text = ByteWriter.collect { output in
      output.depth = .min
      try? output.jsonValue(self)
    }
    return String(decoding: text, as: UTF8.self)
  }
}
