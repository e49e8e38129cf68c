/// One occurrence of a field on the wire: its key, and a value that is not yet understood.
package struct ProtobufRecord {
  package enum WireType: UInt64 {
    case varint, eightBytes, measured, groupStart, groupEnd, fourBytes

    package var phrase: String {
      switch self {
      case .varint: "a varint"
      case .eightBytes: "a field of 8 bytes"
      case .measured: "a field with a length"
      case .groupStart, .groupEnd: "a group"
      case .fourBytes: "a field of 4 bytes"
      }
    }
  }

  static var varint: Varint { Varint(bits: 64) }

  let number: Int
  let wireType: WireType
  /// With its key.
  var bytes: Range<Int>
  /// What a length measures.
  let content: Range<Int>
  /// A varint, or four or eight bytes.
  let bits: UInt64

  /// Reads a key and its value. A group is passed over.
  init(parsing input: inout ByteReader) throws(DecodeError) {
    try self.init(parsingOne: &input)
    var open = wireType == .groupStart ? [number] : []
    var last = self
    while !open.isEmpty {
      guard open.count <= JSONScanner.maximumDepth else {
        throw .tooDeep(at: last.bytes.lowerBound)
      }
      last = try Self(parsingOne: &input)
      if last.wireType == .groupStart { open.append(last.number) }
      if last.wireType == .groupEnd, open.removeLast() != last.number { throw last.strayEnd }
    }
    if wireType == .groupEnd { throw strayEnd }
    bytes = bytes.lowerBound..<input.offset
  }

  /// Reads a value that has no key, as in a packed list.
  init(_ number: Int, _ wireType: WireType, parsing input: inout ByteReader) throws(DecodeError) {
    let start = input.offset
    (self.number, self.wireType) = (number, wireType)
    switch wireType {
    case .varint, .measured: bits = try input.integer(UInt64.self, Self.varint)
    case .eightBytes: bits = try input.integer(UInt64.self, .little)
    case .fourBytes: bits = UInt64(try input.integer(UInt32.self, .little))
    case .groupStart, .groupEnd: bits = 0
    }
    let contentStart = input.offset
    if wireType == .measured { try input.skip(Int(clamping: bits)) }
    (bytes, content) = (start..<input.offset, contentStart..<input.offset)
  }

  /// The zero that a map's entry has where it leaves out its key or value.
  init(zeroOf kind: ProtobufField.Kind, at bytes: Range<Int>) {
    (number, wireType, self.bytes) = (0, kind.wireType, bytes)
    (content, bits) = (bytes.upperBound..<bytes.upperBound, 0)
  }

  private init(parsingOne input: inout ByteReader) throws(DecodeError) {
    let start = input.offset
    let key = try input.integer(UInt64.self, Self.varint)
    guard let wireType = WireType(rawValue: key & 7), key >> 3 > 0,
      key >> 3 <= ProtobufField.mostNumber
    else {
      throw DecodeError(
        .invalidFormat, at: start, expected: "the key of a protobuf field",
        found: "the number \(key >> 3) with the wire type \(key & 7)")
    }
    try self.init(Int(key >> 3), wireType, parsing: &input)
    bytes = start..<input.offset
  }

  private var strayEnd: DecodeError {
    DecodeError(
      .invalidFormat, at: bytes.lowerBound, expected: "a protobuf field",
      found: "the end of a group that is not open")
  }
}
