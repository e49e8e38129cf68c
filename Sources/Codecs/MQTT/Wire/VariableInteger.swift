import WirejigCore

extension MQTT {
  /// The shortest spelling of a number in groups of seven bits, lowest group first.
  @usableFromInline
  struct VariableInteger {
    @inlinable static var maximum: Int { 268_435_455 }

    /// The bytes, the first one lowest.
    @usableFromInline let bits: UInt64
    @usableFromInline let byteCount: Int

    /// - Parameter value: From 0 to `maximum`.
    @inlinable @inline(__always)
    init(_ value: Int) {
      let word = UInt64(truncatingIfNeeded: value)
      let low: UInt64 = (word & 0x7F) | (word &<< 1 & 0x7F00)
      let high: UInt64 = (word &<< 2 & 0x7F_0000) | (word &<< 3 & 0x7F00_0000)
      byteCount = value < 0x4000 ? (value < 0x80 ? 1 : 2) : (value < 0x20_0000 ? 3 : 4)
      bits = low | high | 0x80_8080 &>> UInt64(truncatingIfNeeded: 32 &- 8 &* byteCount)
    }
  }
}

extension ByteReader {
  /// Reads a variable byte integer. Only 5.0 demands the shortest spelling.
  @inlinable @inline(__always)
  mutating func variableInteger(version: MQTT.Version) throws(DecodeError) -> Int {
    let start = offset
    var group = try byte()
    var value = Int(group & 0x7F)
    var shift = 7
    while group >= 0x80 {
      guard shift < 28 else { throw .broken(.shortInteger, "", found: "more", at: start, version) }
      group = try byte()
      guard group != 0 || version != .v5 else {
        throw .broken(.minimalInteger, "", found: "a padded one", at: start, version)
      }
      value |= Int(group & 0x7F) &<< shift
      shift &+= 7
    }
    return value
  }
}

extension ByteWriter {
  /// Room for a variable byte integer that will count the bytes after it.
  @usableFromInline typealias OpenLength = (offset: Int, byteCount: Int)

  /// - Parameter least: A lower bound of the length. A good one spares `close` moving the bytes.
  @inlinable @inline(__always)
  mutating func openLength(atLeast least: Int) throws(EncodeError) -> OpenLength {
    let length = (offset: offset, byteCount: try Self.spelling(ofLength: least).byteCount)
    for _ in 0..<length.byteCount { byte(0) }
    return length
  }

  @inlinable @inline(__always)
  mutating func close(_ length: OpenLength) throws(EncodeError) {
    let spelling = try Self.spelling(ofLength: offset &- length.offset &- length.byteCount)
    if spelling.byteCount > length.byteCount {
      insertZeros(count: spelling.byteCount &- length.byteCount, at: length.offset)
    }
    patch(spelling.bits, at: length.offset, byteCount: spelling.byteCount, .little)
  }

  @inlinable @inline(__always)
  static func spelling(ofLength length: Int) throws(EncodeError) -> MQTT.VariableInteger {
    guard length <= MQTT.VariableInteger.maximum else {
      throw .tooLarge(length, limit: MQTT.VariableInteger.maximum)
    }
    return MQTT.VariableInteger(length)
  }
}
