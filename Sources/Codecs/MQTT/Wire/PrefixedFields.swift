import WirejigCore

// Strings and binary data both follow a length of two bytes.

extension ByteReader {
  @inlinable @inline(__always)
  mutating func prefixedBytes() throws(DecodeError) -> UnsafeRawBufferPointer {
    try bytes(count: Int(try integer(UInt16.self, .big)))
  }

  /// Reads again a string that the parser has checked.
  @inlinable @inline(__always)
  mutating func checkedText() throws(DecodeError) -> WireText {
    WireText(checked: try prefixedBytes())
  }
}

extension ByteWriter {
  @inlinable @inline(__always)
  mutating func prefixed(_ value: String, _ field: StaticString, version: MQTT.Version)
    throws(EncodeError)
  {
    try prefix(value.utf8.count, field, version: version)
    // Borrowing the storage saves the retain and release that `text` costs.
    value.utf8.withContiguousStorageIfAvailable { bytes(UnsafeRawBufferPointer($0)) } ?? text(value)
  }

  @inlinable @inline(__always)
  mutating func prefixed(_ value: [UInt8], _ field: StaticString, version: MQTT.Version)
    throws(EncodeError)
  {
    try prefix(value.count, field, version: version)
    bytes(value)
  }

  @inlinable @inline(__always)
  mutating func prefix(_ count: Int, _ field: StaticString, version: MQTT.Version)
    throws(EncodeError)
  {
    guard count <= 0xFFFF else { throw .tooLong(count, field, version) }
    integer(UInt16(truncatingIfNeeded: count), .big)
  }
}

extension UnsafeRawBufferPointer {
  @inlinable static var noBytes: Self { Self(start: nil, count: 0) }
}
