/// Reading the items of a transcript that JSON has no type for.
extension JSONScanner {
  /// The format that the JSON stands for.
  @usableFromInline
  package enum Source: UInt8, Sendable { case json, cbor, protobuf }

  /// Whether such an item starts at the cursor.
  @inline(__always)
  var isAtItem: Bool { source != .json && byte(at: position) == ItemSpelling.mark }

  /// The mark is followed by a brace and a quote.
  func isAt(item key: String) -> Bool {
    isAtItem && input.bytes(from: position + 3, to: position + 16).starts(with: key.utf8)
  }

  /// Reads a byte string.
  /// - Parameter count: How many bytes are allowed.
  @_documentation(visibility: internal)
  public mutating func byteString(count: ClosedRange<Int> = 0...Int.max) throws(DecodeError)
    -> [UInt8]
  {
    guard isAt(item: ItemSpelling.bytesKey) else { throw wrongType(expected: "bytes") }
    try enterItem()
    defer { leaveItem() }
    return try hex(count: count)
  }

  /// Reads NaN or an infinity, if that is what comes next.
  mutating func specialFloat() throws(DecodeError) -> Double? {
    guard isAt(item: ItemSpelling.floatKey) else { return nil }
    try enterItem()
    defer { leaveItem() }
    return ItemSpelling.special(named: try stringToken().string)
  }

  /// The item at the cursor, as an error names it.
  var itemPhrase: String? {
    guard isAtItem else { return nil }
    if isAt(item: ItemSpelling.bytesKey) { return "bytes" }
    var ahead = self
    ahead.keepsValues = true
    guard (try? ahead.enterItem()) != nil else { return nil }
    switch try? ahead.value() {
    case .string(let words)?: return words
    case .number(let number)?:
      return
        "\(isAt(item: ItemSpelling.tagKey) ? "the tag" : "the simple value") \(number.abridged)"
    default: return nil
    }
  }

  private mutating func enterItem() throws(DecodeError) {
    position += 1
    try open(.ascii("{"))
    _ = try key()
  }

  private mutating func leaveItem() { (position, depth) = (position + 1, depth - 1) }
}

extension JSONScanner.Source {
  var objectPhrase: String {
    switch self {
    case .json: "an object"
    case .cbor: "a map"
    case .protobuf: "a message"
    }
  }
}

@_documentation(visibility: internal)
extension ByteWriter {
  /// Writes a byte string, for CBOR or protobuf.
  public mutating func itemBytes(_ bytes: [UInt8]) throws(EncodeError) {
    try beginObject()
    member(key: ItemSpelling.bytesKey)
    jsonHex(bytes)
    endObject()
  }

  /// Writes a float that stays one even if it is whole, for CBOR or protobuf.
  public mutating func itemFloat(_ value: Double) throws(EncodeError) {
    if let digits = ItemSpelling.digits(of: value) { return text(digits) }
    try beginObject()
    member(key: ItemSpelling.floatKey)
    jsonString(ItemSpelling.name(ofSpecial: value))
    endObject()
  }
}
