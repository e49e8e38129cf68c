/// An integer in groups of seven bits, each byte's top bit saying that another follows.
/// Signed values are zigzag-coded, as in Protocol Buffers.
@_documentation(visibility: internal)
public struct Varint: Equatable, Sendable {
  /// The most bits that a value has. They also set the most bytes that it takes.
  @usableFromInline package let bits: Int
  @usableFromInline package let order: ByteOrder
  @usableFromInline package let isMinimal: Bool

  /// - Parameter minimal: Whether to refuse a value that is padded with empty groups.
  @inlinable
  public init(bits: Int, _ order: ByteOrder = .little, minimal: Bool = false) {
    self.bits = bits
    self.order = order
    isMinimal = minimal
  }

  @inlinable
  static func byteCount(of pattern: UInt64) -> Int {
    max(1, (70 - pattern.leadingZeroBitCount) / 7)
  }

  @inlinable
  package static func pattern<Value: FixedWidthInteger>(of value: Value) -> UInt64 {
    let wide = Int64(truncatingIfNeeded: value)
    return UInt64(bitPattern: Value.isSigned ? wide &<< 1 ^ wide &>> 63 : wide)
  }
}

@_documentation(visibility: internal)
extension ByteReader {
  /// Reads a varint into a type that has at least its bits.
  @inlinable
  public mutating func integer<Value: FixedWidthInteger>(_ type: Value.Type, _ format: Varint)
    throws(DecodeError) -> Value
  {
    let start = offset
    var pattern: UInt64 = 0
    var count = 0
    var next: UInt8
    repeat {
      next = try byte()
      let group = UInt64(next & 0x7F)
      let (high, shift) = format.order == .little ? (group, 7 * count) : (pattern, 7)
      pattern = format.order == .little ? pattern | group << shift : pattern << 7 | group
      count += 1
      guard high >> (format.bits - shift) == 0, pattern >> format.bits == 0,
        next < 0x80 || 7 * count < format.bits
      else {
        throw .outOfRange("a longer one", allowed: "a varint of \(format.bits) bits", at: start)
      }
    } while next >= 0x80
    guard !format.isMinimal || count == Varint.byteCount(of: pattern) else {
      throw DecodeError(
        .invalidFormat, at: start, expected: "a varint in the fewest bytes", found: "a padded one")
    }
    return Value(truncatingIfNeeded: Value.isSigned ? pattern >> 1 ^ (0 &- pattern & 1) : pattern)
  }
}

@_documentation(visibility: internal)
extension ByteWriter {
  /// Writes a varint in the fewest bytes.
  @inlinable
  public mutating func integer(_ value: some FixedWidthInteger, _ format: Varint) {
    zeros(count: 1)
    patch(value, at: offset - 1, format)
  }

  /// Writes a varint where one zero byte was left for it.
  /// - Returns: How many bytes it had to insert.
  @inlinable @discardableResult
  public mutating func patch(_ value: some FixedWidthInteger, at offset: Int, _ format: Varint)
    -> Int
  {
    let pattern = Varint.pattern(of: value)
    let count = Varint.byteCount(of: pattern)
    insertZeros(count: count - 1, at: offset + 1)
    for index in 0..<count {
      let group = pattern >> (7 * (format.order == .little ? index : count - 1 - index)) & 0x7F
      patch(index == count - 1 ? group : group | 0x80, at: offset + index, byteCount: 1, .little)
    }
    return count - 1
  }
}
