/// Reading the items of a transcript that JSON has no type for.
extension JSONScanner {
  /// The format that the JSON stands for.
  @usableFromInline
  package enum Source: UInt8, Sendable { case json, cbor, protobuf }

  package var isInItems: Bool { source != .json }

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

  /// Reads a tag that must have this number, and has `body` read the item in it.
  @_documentation(visibility: internal)
  public mutating func tagged<Value>(
    _ number: UInt64, _ body: (inout JSONScanner) throws(DecodeError) -> Value
  )
    throws(DecodeError) -> Value
  {
    let before = self
    guard isAt(item: ItemSpelling.tagKey) else { throw wrongType(expected: "the tag \(number)") }
    try enterItem()
    guard try integer(UInt64.self) == number else {
      throw before.wrongType(expected: "the tag \(number)")
    }
    position += 1
    _ = try key()
    let value = try body(&self)
    _ = try hasMore(before: .ascii("}"), isFirst: false)
    return value
  }

  /// The packed float that starts at the cursor, if one does.
  @inline(__always)
  var packedFloat: Double? {
    guard source != .json, byte(at: position) == ItemSpelling.packedFloat else { return nil }
    return input.peekWord(at: position &+ 1).map(Double.init(bitPattern:))
  }

  @inline(__always)
  mutating func skipPackedFloat() { position &+= 10 }

  /// Reads a packed float, and gives NaN for anything else.
  @inline(never)
  mutating func packedDouble() -> Double {
    guard let value = packedFloat else { return .nan }
    skipPackedFloat()
    return value
  }

  /// Has `body` read the digits that a packed float stands for.
  @inline(never)
  mutating func spellingOut<Value>(
    _ float: Double, _ body: (inout JSONScanner) throws(DecodeError) -> Value
  )
    throws(DecodeError) -> Value
  {
    defer { skipPackedFloat() }
    do {
      return try (ItemSpelling.digits(of: float) ?? "").utf8.withRawBytes {
        digits throws(DecodeError) in
        try Self.readWhole(digits, body)
      }
    } catch {
      throw error.moved(to: position)
    }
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
  package var objectPhrase: String {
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

  /// Writes a tag of CBOR around the item that `body` writes.
  public mutating func tagged(
    _ number: UInt64, _ body: (inout ByteWriter) throws(EncodeError) -> Void
  ) throws(EncodeError) {
    try beginObject()
    member(key: ItemSpelling.tagKey)
    decimal(number)
    member(key: ItemSpelling.contentKey)
    try body(&self)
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
