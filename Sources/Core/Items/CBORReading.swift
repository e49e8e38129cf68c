/// Turns one item of CBOR into the JSON that stands for it. It needs no spec.
struct CBORReading {
  private var input: ByteReader
  private var output: ItemWriter

  static func transcribe(_ bytes: UnsafeRawBufferPointer, to output: ItemWriter) throws(DecodeError)
    -> Transcript
  {
    var reading = Self(input: ByteReader(bytes), output: output)
    do throws(DecodeError) {
      try reading.item(depth: 0)
      try reading.input.expectEnd()
    } catch {
      try reading.output.stop(at: error)
    }
    return reading.output.places
  }

  private mutating func item(depth: Int) throws(DecodeError) {
    let start = input.offset
    try output.countItem(at: start)
    let anchor = output.anchor(start..<start)
    defer { output.extend(anchor, to: input.offset) }
    let head = try CBORHead(parsing: &input)
    switch head.major {
    case .unsigned: output.json.pointee.decimal(head.argument)
    case .negative where head.argument <= Int64.max:
      output.json.pointee.decimal(~Int64(head.argument))
    case .negative: output.put(head.digits)
    case .bytes:
      try withContent(of: head) { [json = output.json] in json.pointee.markedItem(bytes: $0) }
    case .text:
      try withContent(of: head) { [json = output.json] in json.pointee.jsonString(utf8: $0) }
    case .simple: try simple(head, at: start)
    case .array, .map, .tag:
      guard depth < JSONScanner.maximumDepth else { throw .tooDeep(at: start) }
      try container(head, depth: depth + 1)
    }
  }

  private mutating func container(_ head: CBORHead, depth: Int) throws(DecodeError) {
    guard head.major != .tag else {
      output.json.pointee.openMarkedItem(ItemSpelling.tagKey)
      output.put("\(head.argument),\"\(ItemSpelling.contentKey)\":")
      try item(depth: depth)
      return output.put("}")
    }
    output.put(sign: head.major == .map ? "{" : "[")
    var count: UInt64 = 0
    while try head.isIndefinite ? !skipStop() : count < head.argument {
      output.separate()
      if head.major == .map { try key() }
      try item(depth: depth)
      count += 1
    }
    output.put(sign: head.major == .map ? "}" : "]")
  }

  private mutating func key() throws(DecodeError) {
    let start = input.offset
    let anchor = output.anchor(start..<start)
    defer { output.extend(anchor, to: input.offset) }
    let head = try CBORHead(parsing: &input)
    guard head.major == .text || head.major == .unsigned || head.major == .negative else {
      throw DecodeError(
        .wrongType, at: start, expected: "text or an integer as a key", found: "another item")
    }
    let json = output.json

    if head.major == .text {
      try withContent(of: head) { json.pointee.itemKey(text: $0) }
    } else if head.major == .unsigned {
      json.pointee.itemKey(number: head.argument)
    } else {
      output.put("\"\(ItemSpelling.key(number: head.digits))\":")
    }

  }

  @inline(__always)
  private mutating func withContent(of head: CBORHead, _ body: (UnsafeRawBufferPointer) -> Void)
    throws(DecodeError)
  {
    guard !head.isIndefinite else { return try chunks(of: head).withUnsafeBytes(body) }
    body(try input.bytes(count: Int(clamping: head.argument)))
  }

  /// The bytes of a string of indefinite length.
  @inline(never)
  private mutating func chunks(of head: CBORHead) throws(DecodeError) -> [UInt8] {
    var joined: [UInt8] = []
    while try !skipStop() {
      let start = input.offset
      let chunk = try CBORHead(parsing: &input)
      guard chunk.major == head.major, !chunk.isIndefinite else {
        throw DecodeError(
          .invalidFormat, at: start, expected: "a chunk of the same type with a definite length",
          found: "another item")
      }
      let bytes = try input.bytes(count: Int(clamping: chunk.argument))
      // No character may be split between chunks.
      if head.major == .text, let fault = UTF8Check.firstFault(in: bytes) {
        throw .invalidUTF8(bytes[fault], at: start)
      }
      joined += bytes
    }
    return joined
  }

  private mutating func simple(_ head: CBORHead, at start: Int) throws(DecodeError) {
    switch head.form {
    case 20: output.put("false")
    case 21: output.put("true")
    case 22: output.put("null")
    case 24 where head.argument < 32:
      throw DecodeError(
        .invalidFormat, at: start, expected: "a simple value below 32 in one byte", found: "two")
    case 25: output.put(float: Double(HalfFloat.value(of: UInt16(head.argument))))
    case 26: output.put(float: Double(Float(bitPattern: UInt32(head.argument))))
    case 27: output.put(float: Double(bitPattern: head.argument))
    default: output.put(item: ItemSpelling.simpleKey, String(head.argument))
    }
  }

  private mutating func skipStop() throws(DecodeError) -> Bool {
    guard try input.peekByte() == CBORHead.stop else { return false }
    try input.skip(1)
    return true
  }
}
