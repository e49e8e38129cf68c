/// Turns a protobuf message into the JSON that stands for it, in which each field is one member.
///
/// An undeclared field becomes the hex of its records, keys included, so that it can be written back.
struct ProtobufReading {
  private typealias Records = ArraySlice<ProtobufRecord>

  private let bytes: UnsafeRawBufferPointer
  private let table: ProtobufTable
  private var output: ItemWriter

  static func transcribe(
    _ bytes: UnsafeRawBufferPointer, as message: Int, in table: ProtobufTable, to output: ItemWriter
  )
    throws(DecodeError) -> Transcript
  {
    var reading = Self(bytes: bytes, table: table, output: output)
    reading.output.anchor(bytes.indices)
    do { try reading.message(message, in: [bytes.indices], depth: 0) } catch {
      try reading.output.stop(at: error)
    }
    return reading.output.places
  }

  /// - Parameter parts: Each occurrence of the message. They merge as if they were one.
  private mutating func message(_ index: Int, in parts: [Range<Int>], depth: Int)
    throws(DecodeError)
  {
    guard depth < JSONScanner.maximumDepth else { throw .tooDeep(at: parts[0].lowerBound) }
    var records: [ProtobufRecord] = []
    // The fields before a fault are still worth showing.
    var fault: DecodeError?
    do throws(DecodeError) {
      for part in parts { try read(part, isMeasured: depth > 0, into: &records) }
    } catch {
      guard error.code != .tooLarge else { throw error }
      fault = error
    }
    records = withoutDisplaced(records, of: index)
    records.sort { ($0.number, $0.bytes.lowerBound) < ($1.number, $1.bytes.lowerBound) }
    output.put("{")
    var rest = records[...]
    while let number = rest.first?.number {
      let own = rest.prefix { $0.number == number }
      rest = rest[own.endIndex...]
      try member(table.field(number, of: index), own, depth: depth + 1)
    }
    if let fault { throw fault }
    output.put("}")
  }

  /// - Parameter packing: The wire type of values that stand one after the other with no keys.
  private mutating func read(
    _ range: Range<Int>, isMeasured: Bool = true, packing: ProtobufRecord.WireType? = nil,
    into records: inout [ProtobufRecord]
  ) throws(DecodeError) {
    var input = ByteReader(bytes)
    try input.skip(range.lowerBound)
    if isMeasured { _ = try input.narrow(toCount: range.count) }
    while input.remaining > 0 {
      try output.countItem(at: input.offset)
      if let packing {
        records.append(try ProtobufRecord(0, packing, parsing: &input))
      } else {
        records.append(try ProtobufRecord(parsing: &input))
      }
    }
  }

  /// Of a oneof, only the last case counts, and only since another stood there. A union has no
  /// room for undeclared fields.
  private mutating func withoutDisplaced(_ records: [ProtobufRecord], of message: Int)
    -> [ProtobufRecord]
  {
    let isUnion = table.messages[message].first?.rule == .alone
    var winners: [Int: Int] = [:]
    var kept: [ProtobufRecord] = []
    for record in records.reversed() {
      var counts = !isUnion
      if let group = table.field(record.number, of: message)?.group {
        counts = winners[group, default: record.number] == record.number
        winners[group] = counts ? record.number : 0
      }
      if counts { kept.append(record) } else { output.leaveUnread([record.bytes]) }
    }
    return kept
  }

  private mutating func member(_ field: ProtobufField?, _ records: Records, depth: Int)
    throws(DecodeError)
  {
    let whole = Self.bytes(of: records)
    var isInOneof = false
    output.separate()
    if case .oneof(let index)? = field?.rule {
      put(key: ProtobufField.key(ofOneof: index), at: whole)
      output.anchor(whole)
      output.put("{")
      isInOneof = true
    }
    put(key: ItemSpelling.key(number: records[records.startIndex].number), at: whole)
    guard let field else {
      output.anchor(records[records.startIndex].bytes)
      output.leaveUnread(records.dropFirst().map { $0.bytes })
      return output.put("\"\(Hex.string(records.flatMap { [bytes] in bytes[$0.bytes] }))\"")
    }
    switch field.rule {
    case .repeated, .packed: try list(of: field.kind, records, depth: depth)
    case .map(let key): try map(from: key, to: field.kind, records, depth: depth)
    default: try value(field.kind, records, depth: depth)
    }
    if isInOneof { output.put("}") }
  }

  private mutating func list(of kind: ProtobufField.Kind, _ records: Records, depth: Int)
    throws(DecodeError)
  {
    output.anchor(Self.bytes(of: records))
    output.put("[")
    for record in records {
      var elements = [record]
      if record.wireType == .measured, kind.wireType != .measured {
        elements = []
        try read(record.content, packing: kind.wireType, into: &elements)
      }
      for index in elements.indices {
        output.separate()
        try value(kind, elements[index...index], depth: depth)
      }
    }
    output.put("]")
  }

  private mutating func map(
    from keyKind: ProtobufField.Kind, to kind: ProtobufField.Kind, _ records: Records, depth: Int
  ) throws(DecodeError) {
    if putMisfit(among: records, for: .measured) { return }
    var entries: [(key: [UInt8], keyBytes: Range<Int>, values: [ProtobufRecord])] = []
    var lastIndex: [[UInt8]: Int] = [:]
    for record in records {
      var parts: [ProtobufRecord] = []
      try read(record.content, into: &parts)
      let keys = parts.filter { $0.number == 1 }
      if let misfit = keys.first(where: { $0.wireType != keyKind.wireType }) {
        throw DecodeError(
          .wrongType, at: misfit.bytes.lowerBound, expected: "\(keyKind.wireType.phrase) as a key",
          found: misfit.wireType.phrase)
      }
      output.leaveUnread(
        (parts.filter { $0.number > 2 } + keys.dropLast()).map {
          $0.bytes
        })
      let (key, values) = (
        keys.last ?? ProtobufRecord(zeroOf: keyKind, at: record.bytes),
        parts.filter { $0.number == 2 }
      )
      let text =
        keyKind == .string
        ? Array(bytes[key.content]) : ByteWriter.collect { $0.protobufNumber(key.bits, keyKind) }
      if let earlier = lastIndex.updateValue(entries.count, forKey: text) {
        output.leaveUnread([records[records.startIndex + earlier].bytes])
      }
      entries.append(
        (
          text, key.bytes,
          values.isEmpty ? [ProtobufRecord(zeroOf: kind, at: record.bytes)] : values
        ))
    }
    output.anchor(Self.bytes(of: records))
    output.put("{")
    for (index, entry) in entries.enumerated() where lastIndex[entry.key] == index {
      output.separate()
      output.anchor(entry.keyBytes)
      entry.key.withUnsafeBytes { output.put(text: $0) }
      output.put(":")
      try value(kind, entry.values[...], depth: depth)
    }
    output.put("}")
  }

  /// The last record wins, unless they are messages.
  private mutating func value(_ kind: ProtobufField.Kind, _ records: Records, depth: Int)
    throws(DecodeError)
  {
    guard !putMisfit(among: records, for: kind.wireType), let last = records.last else { return }
    if case .message(let index) = kind {
      output.anchor(Self.bytes(of: records))
      return try message(index, in: records.map { $0.content }, depth: depth)
    }
    output.leaveUnread(records.dropLast().map { $0.bytes })
    output.anchor(last.bytes)
    output.json.pointee.protobufValue(
      kind, bits: last.bits, content: .init(rebasing: bytes[last.content]),
      packsFloats: output.style.packsFloats)
  }

  /// Leaves the error to the scanner, which knows the field's path and type.
  private mutating func putMisfit(among records: Records, for wireType: ProtobufRecord.WireType)
    -> Bool
  {
    guard let misfit = records.first(where: { $0.wireType != wireType }) else { return false }
    output.leaveUnread(records.filter { $0.bytes != misfit.bytes }.map { $0.bytes })
    output.anchor(misfit.bytes)
    output.put(
      item: ItemSpelling.misfitKey,
      "\"\(misfit.wireType.phrase) in place of \(wireType.phrase)\"")
    return true
  }

  private mutating func put(key: String, at bytes: Range<Int>) {
    output.anchor(bytes.prefix(1))
    output.put("\"\(key)\":")
  }

  /// From the first to the last, with any other fields between them.
  private static func bytes(of records: Records) -> Range<Int> {
    records[records.startIndex].bytes.lowerBound..<records[records.endIndex - 1].bytes.upperBound
  }
}

extension ByteWriter {
  /// Writes the JSON of any value but a message.
  @inline(__always)
  mutating func protobufValue(
    _ kind: ProtobufField.Kind, bits: UInt64, content: UnsafeRawBufferPointer, packsFloats: Bool
  ) {
    switch kind {
    case .string: jsonString(utf8: content)
    case .bytes: markedItem(bytes: content)
    case .float:
      markedItem(
        float: Double(Float(bitPattern: UInt32(truncatingIfNeeded: bits))), isPacked: packsFloats)
    case .double: markedItem(float: Double(bitPattern: bits), isPacked: packsFloats)
    default: protobufNumber(bits, kind)
    }
  }

  /// Writes the JSON of a bool or an integer.
  fileprivate mutating func protobufNumber(_ bits: UInt64, _ kind: ProtobufField.Kind) {
    switch kind {
    case .bool: jsonBool(bits != 0)
    // Some writers give a negative int32 only its own 32 bits.
    case .int32 where bits >> 32 == 0, .sfixed32: decimal(Int32(truncatingIfNeeded: bits))
    case .int32, .int64, .sfixed64: decimal(Int64(bitPattern: bits))
    case .zigzag: decimal(Int64(bitPattern: bits >> 1 ^ (0 &- bits & 1)))
    default: decimal(bits)
    }
  }
}
