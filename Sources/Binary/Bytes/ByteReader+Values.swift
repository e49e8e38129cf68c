@_documentation(visibility: internal)
extension ByteReader {
  /// Reads an integer of 1 to 8 bytes into a type at least as wide. A signed type extends the sign.
  @inlinable @inline(__always)
  public mutating func integer<Value: FixedWidthInteger>(
    _ type: Value.Type, byteCount: Int, _ order: ByteOrder
  ) throws(DecodeError) -> Value {
    let word = UInt64(joining: try bytes(count: byteCount), order)
    return word.bitField(Value.self, shift: 0, width: 8 * byteCount)
  }

  /// The next byte, without reading it.
  @inlinable @inline(__always)
  public func peekByte() throws(DecodeError) -> UInt8 {
    var ahead = self
    return try ahead.byte()
  }

  /// Has `body` read `Data`, an array, a slice or a buffer, and throws if it leaves bytes over.
  @inlinable
  public static func readWhole<Value>(
    _ bytes: some Collection<UInt8>, _ body: (inout ByteReader) throws(DecodeError) -> Value
  ) throws(DecodeError) -> Value {
    try bytes.withRawBytes { buffer throws(DecodeError) in
      var input = ByteReader(buffer)
      let value = try body(&input)
      try input.expectEnd()
      return value
    }
  }

  /// Reads `count` bytes of well-formed UTF-8 without copying them.
  @inlinable @inline(__always)
  public mutating func text(count: Int) throws(DecodeError) -> WireText {
    let start = offset
    let utf8 = try bytes(count: count)
    if let fault = UTF8Check.firstFault(in: utf8) {
      throw .invalidUTF8(utf8[fault], at: start + fault)
    }
    return WireText(checked: utf8)
  }

  /// Reads bytes that always hold the same value, such as a file signature.
  @inlinable
  public mutating func expect(_ constant: some Collection<UInt8>) throws(DecodeError) {
    let start = offset
    let found = try bytes(count: constant.count)
    guard found.elementsEqual(constant) else {
      throw .wrongConstant(Array(found), expected: Array(constant), at: start)
    }
  }
}

@_documentation(visibility: internal)
extension UInt64 {
  /// The unsigned integer in 1 to 8 bytes.
  @inlinable @inline(__always)
  init(joining bytes: UnsafeRawBufferPointer, _ order: ByteOrder) {
    self = 0
    for byte in bytes { self = self &<< 8 | UInt64(byte) }
    if order == .little {
      self = byteSwapped &>> UInt64(truncatingIfNeeded: 64 &- 8 &* bytes.count)
    }
  }

  /// The `width` bits that lie `shift` bits above the lowest. A signed type extends the sign.
  @inlinable @inline(__always)
  public func bitField<Value: FixedWidthInteger>(_ type: Value.Type, shift: Int, width: Int)
    -> Value
  {
    let top = self &<< UInt64(truncatingIfNeeded: 64 &- shift &- width)
    return Value.isSigned
      ? Value(truncatingIfNeeded: Int64(bitPattern: top) &>> Int64(64 &- width))
      : Value(truncatingIfNeeded: top &>> UInt64(truncatingIfNeeded: 64 &- width))
  }

  /// Puts the low `width` bits of `value` into bits that are still zero.
  @inlinable @inline(__always)
  public mutating func setBitField(_ value: some FixedWidthInteger, shift: Int, width: Int) {
    let bits = UInt64(truncatingIfNeeded: value).bitField(UInt64.self, shift: 0, width: width)
    self |= bits &<< UInt64(truncatingIfNeeded: shift)
  }
}

extension DecodeError {
  @usableFromInline @inline(never)
  package static func invalidUTF8(_ byte: UInt8, at offset: Int) -> Self {
    Self(
      .invalidUTF8, at: offset, expected: "UTF-8 text",
      found: "a malformed sequence that starts with \(Wording.hex(byte))")
  }

  @usableFromInline @inline(never)
  static func wrongConstant(_ found: [UInt8], expected: [UInt8], at offset: Int) -> Self {
    Self(
      .wrongConstant, at: offset, expected: Wording.constant(expected),
      found: Hex.string(found, separator: " "))
  }
}

extension ByteWindow {
  /// The unsigned integer of 1 to 8 bytes at an offset, or nil if fewer are left.
  @inlinable @inline(__always)
  func peekInteger(at offset: Int, byteCount: Int, _ order: ByteOrder) -> UInt64? {
    if byteCount == 2 {
      return peek(UInt16.self, at: offset).map {
        UInt64(order == .little ? $0.littleEndian : $0.bigEndian)
      }
    }
    return peekBytes(from: offset, to: offset &+ byteCount).map { UInt64(joining: $0, order) }
  }
}
