/// Gives the same JSON as ``ProtobufReading``, in one pass, for a message as writers make it: fields
/// by rising number, none but a list twice, and no map.
struct ProtobufShortcut {
  private let input: ByteWindow
  private let fields: UnsafeBufferPointer<ProtobufField>
  private let ranges: UnsafeBufferPointer<Range<Int>>
  private let packsFloats: Bool

  /// - Returns: False, with some JSON written, for any other message.
  static func transcribe(
    _ bytes: UnsafeRawBufferPointer, as message: Int, in table: ProtobufTable,
    to json: inout ByteWriter, packsFloats: Bool
  ) -> Bool {
    bytes.count <= ItemWriter.mostItems
      && table.allFields.withUnsafeBufferPointer { fields in
        table.ranges.withUnsafeBufferPointer { ranges in
          Self(input: ByteWindow(bytes), fields: fields, ranges: ranges, packsFloats: packsFloats)
            .message(message, in: bytes.indices, depth: 1, &json)
        }
      }
  }

  private func message(_ index: Int, in range: Range<Int>, depth: Int, _ json: inout ByteWriter)
    -> Bool
  {
    guard depth < JSONScanner.maximumDepth, ranges.indices.contains(index) else { return false }
    json.byte(.ascii("{"))
    defer { json.byte(.ascii("}")) }
    return members(.init(rebasing: fields[ranges[index]]), in: range, depth: depth, &json)
  }

  @inline(__always)
  private func members(
    _ fields: UnsafeBufferPointer<ProtobufField>, in range: Range<Int>, depth: Int,
    _ json: inout ByteWriter
  ) -> Bool {
    var (offset, last, next, groups) = (range.lowerBound, 0, 0, UInt64(0))
    while offset < range.upperBound {
      let start = offset
      guard let key = varint(at: &offset), case let number = Int(truncatingIfNeeded: key &>> 3),
        key &>> 3 <= ProtobufField.mostNumber, number > last
      else { return false }
      if last > 0 { json.byte(.ascii(",")) }
      last = number
      while next < fields.count, fields[next].number < number { next &+= 1 }
      guard next < fields.count, case let field = fields[next], field.number == number else {
        guard fields.first?.rule != .alone, undeclared(key, from: start, to: &offset, &json) else {
          return false
        }
        continue
      }
      switch field.rule {
      case .implicit, .explicit:
        json.itemKey(number: key &>> 3)
        // Readings are mostly floats, which this spares the steps that tell the kinds apart.
        if case .double = field.kind, key & 7 == 1, let bits = input.peekWord(at: offset) {
          json.markedItem(float: Double(bitPattern: bits), isPacked: packsFloats)
          offset &+= 8
          continue
        }
        guard key & 7 == field.kind.wireType.rawValue,
          value(field.kind, at: &offset, depth: depth, &json)
        else { return false }
      case .repeated, .packed:
        offset = start
        guard list(field, at: &offset, before: range.upperBound, depth: depth, &json) else {
          return false
        }
      case .oneof, .alone:
        guard let group = field.group, group < 64, groups &>> group & 1 == 0,
          choice(field, key: key, at: &offset, depth: depth, &json)
        else { return false }
        groups |= 1 &<< group
      case .map: return false
      }
    }
    return offset == range.upperBound
  }

  @inline(never)
  private func choice(
    _ field: ProtobufField, key: UInt64, at offset: inout Int, depth: Int, _ json: inout ByteWriter
  ) -> Bool {
    if case .oneof(let index) = field.rule {
      json.text("\"\(ProtobufField.key(ofOneof: index))\":{")
    }
    defer { if field.rule != .alone { json.byte(.ascii("}")) } }
    json.itemKey(number: key &>> 3)
    return key & 7 == field.kind.wireType.rawValue
      && value(field.kind, at: &offset, depth: depth, &json)
  }

  /// Reads all records of the field that follow each other.
  @inline(never)
  private func list(
    _ field: ProtobufField, at offset: inout Int, before end: Int, depth: Int,
    _ json: inout ByteWriter
  ) -> Bool {
    json.itemKey(number: UInt64(field.number))
    json.byte(.ascii("["))
    defer { json.byte(.ascii("]")) }
    var ahead = offset
    while ahead < end, let key = varint(at: &ahead), key &>> 3 == field.number {
      // Unless the record is packed, it ends with its first value.
      var packed: Range<Int>?
      if key & 7 != field.kind.wireType.rawValue {
        guard key & 7 == ProtobufRecord.WireType.measured.rawValue,
          let content = measured(at: &ahead)
        else { return false }
        (packed, ahead) = (content, content.lowerBound)
      }
      let last = packed?.upperBound ?? ahead + 1
      while ahead < last {
        json.separate()
        guard value(field.kind, at: &ahead, depth: depth, &json) else { return false }
      }
      guard packed == nil || ahead == last else { return false }
      offset = ahead
    }
    return true
  }

  @inline(never)
  private func undeclared(
    _ key: UInt64, from start: Int, to offset: inout Int, _ json: inout ByteWriter
  ) -> Bool {
    guard let wireType = ProtobufRecord.WireType(rawValue: key & 7),
      record(wireType, at: &offset) != nil
    else { return false }
    json.itemKey(number: key &>> 3)
    json.jsonHex(input.bytes(from: start, to: offset))
    return true
  }

  @inline(__always)
  private func value(
    _ kind: ProtobufField.Kind, at offset: inout Int, depth: Int, _ json: inout ByteWriter
  ) -> Bool {
    guard let (bits, content) = record(kind.wireType, at: &offset) else { return false }
    if case .message(let index) = kind {
      return message(index, in: content, depth: depth &+ 1, &json)
    }
    json.protobufValue(
      kind, bits: bits, content: input.bytes(from: content.lowerBound, to: content.upperBound),
      packsFloats: packsFloats)
    return true
  }

  /// Reads a number, or finds what a length measures.
  @inline(__always)
  private func record(_ wireType: ProtobufRecord.WireType, at offset: inout Int) -> (
    bits: UInt64, content: Range<Int>
  )? {
    switch wireType {
    case .varint: return varint(at: &offset).map { ($0, 0..<0) }
    case .eightBytes:
      defer { offset &+= 8 }
      return input.peekWord(at: offset).map { ($0, 0..<0) }
    case .fourBytes:
      defer { offset &+= 4 }
      return input.peek(UInt32.self, at: offset).map { (UInt64($0.littleEndian), 0..<0) }
    case .measured: return measured(at: &offset).map { (0, $0) }
    case .groupStart, .groupEnd: return nil
    }
  }

  @inline(__always)
  private func measured(at offset: inout Int) -> Range<Int>? {
    guard let length = varint(at: &offset), length <= input.count &- offset else { return nil }
    defer { offset &+= Int(length) }
    return offset..<offset &+ Int(length)
  }

  @inline(__always)
  private func varint(at offset: inout Int) -> UInt64? {
    if let first = input.peek(at: offset), _fastPath(first < 0x80) {
      offset &+= 1
      return UInt64(first)
    }
    var (value, shift) = (UInt64(0), UInt64(0))
    while let group = input.peek(at: offset), shift < 63 || group <= 1 {
      (value, shift, offset) = (value | UInt64(group & 0x7F) &<< shift, shift &+ 7, offset &+ 1)
      if group < 0x80 { return value }
    }
    return nil
  }
}
