/// The elements of packed lists. A little-endian order fills each byte from its lowest bit, and
/// takes the lowest bits of a value first.
@_documentation(visibility: internal)
extension ByteReader {
  /// Reads the next 1 to 64 bits. A signed type extends the sign.
  @inlinable
  public mutating func integer<Value: FixedWidthInteger>(
    _ type: Value.Type, bitCount: Int, _ order: ByteOrder
  ) throws(DecodeError) -> Value {
    try require((Int(carried.bit) + bitCount + 7) / 8)
    var (word, done) = (UInt64(0), 0)
    while done < bitCount {
      let (byte, used) = (UInt64(peek(at: position) ?? 0), Int(carried.bit))
      let count = min(8 - used, bitCount - done)
      let part = byte.bitField(
        UInt64.self, shift: order == .little ? used : 8 - used - count, width: count)
      word = order == .little ? word | part << done : word << count | part
      done += count
      position += (used + count) / 8
      carried.bit = UInt8((used + count) % 8)
    }
    return word.bitField(Value.self, shift: 0, width: bitCount)
  }

  /// Passes over the bits that a packed struct leaves, unless the next of a list takes them.
  @inlinable
  public mutating func endBits() {
    if !carried.isPacked, carried.bit > 0 { (position, carried.bit) = (position + 1, 0) }
  }

  /// The unsigned integer of 1 to 8 bytes that lies at an offset which has been passed.
  @inlinable
  public func word(at offset: Int, byteCount: Int, _ order: ByteOrder) -> UInt64 {
    UInt64(joining: bytes(from: offset, to: offset + byteCount), order)
  }
}

@_documentation(visibility: internal)
extension ByteWriter {
  /// Leaves the rest of a packed struct's last byte empty, unless the next of a list takes it.
  @inlinable
  public mutating func endBits() { if !carried.isPacked { carried.bit = 0 } }

  /// Writes an integer in the next 1 to 64 bits, and throws if it needs more.
  @inlinable
  public mutating func integer<Value: FixedWidthInteger>(
    _ value: Value, bitCount: Int, _ order: ByteOrder
  ) throws(EncodeError) {
    let word = UInt64(truncatingIfNeeded: value)
    guard word.bitField(Value.self, shift: 0, width: bitCount) == value else {
      throw .outOfRange(value, allowed: "a number that fits \(bitCount) bits")
    }
    var done = 0
    while done < bitCount {
      let used = Int(carried.bit)
      if used == 0 { zeros(count: 1) }
      let count = min(8 - used, bitCount - done)
      let part = word.bitField(
        UInt64.self, shift: order == .little ? done : bitCount - done - count, width: count)
      patch(
        part << (order == .little ? used : 8 - used - count), at: offset - 1, byteCount: 1, order)
      done += count
      carried.bit = UInt8((used + count) % 8)
    }
  }
}
