@_documentation(visibility: internal)
extension JSONScanner {
  /// Goes through the object that has just been read again, with `value` reading what stands under
  /// each key that is not among `declared`.
  public func otherMembers<Value>(
    ofObjectAt start: Int, besides declared: JSONKeys,
    _ value: (inout JSONScanner, JSONString) throws(DecodeError) -> Value
  ) throws(DecodeError) -> [String: Value] {
    var (input, entries) = (self, [String: Value]())
    input.position = start
    var cursor = try input.beginObject()
    while let index = try input.nextKey(in: declared, &cursor) {
      guard index < 0 else {
        try input.skipMember(cursor)
        continue
      }
      let key = try input.currentKey(cursor)
      do {
        let entry = try value(&input, key)
        if keepsValues { entries[key.string] = entry }
      } catch {
        throw error.within(key: key.string)
      }
    }
    return entries
  }
}

@_documentation(visibility: internal)
extension ByteWriter {
  /// Writes a map's entries into the object that is open, in the byte order of their keys. None may
  /// take a declared key.
  public mutating func otherMembers<Value>(
    _ entries: [String: Value], besides declared: JSONKeys, keys: TextPattern? = nil,
    _ value: (inout ByteWriter, Value) throws(EncodeError) -> Void
  ) throws(EncodeError) {
    for entry in entries.sorted(by: { $0.key.utf8.lexicographicallyPrecedes($1.key.utf8) }) {
      member(key: entry.key)
      do throws(EncodeError) {
        guard !declared.names.contains(where: { $0.utf8.elementsEqual(entry.key.utf8) }) else {
          throw EncodeError(
            .duplicateKey, expected: "a key that is not declared", found: Wording.quote(entry.key))
        }
        try keys?.verify(entry.key)
        try value(&self, entry.value)
      } catch {
        throw error.within(key: entry.key)
      }
    }
  }
}
