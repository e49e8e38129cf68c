/// A way to spell some bytes as others. The content is read from a copy, which stays on the stack
/// up to 1 KiB.
@_documentation(visibility: internal)
public struct Coding: Equatable, Sendable {
  package enum Kind: Equatable, Sendable {
    /// Each of `bytes` is sent as `escape` and its code.
    case escaped(UInt8, bytes: [UInt8], codes: [UInt8], xor: UInt8?)
    case cobs
    case base64
    case hex(isUpperCase: Bool)
    case trimmedZeros(size: Int, keeping: Int, areLeading: Bool)
    /// The content is a signed big-endian integer.
    case trimmedSign(size: Int, keeping: Int)
    /// For each byte of a group on the wire, its place in the content.
    case shuffled([UInt8])
    /// The content is a big-endian `Float`.
    case halfFloat(ByteOrder)
  }

  /// The way back to the wire takes four times as much.
  package static var largestSize: Int { 16 << 20 }

  package let kind: Kind

  /// - Parameter xor: If given, a reader takes any byte after the escape, with these bits flipped.
  public static func escaped(_ escape: UInt8, bytes: [UInt8], codes: [UInt8], xor: UInt8? = nil)
    -> Self
  {
    Self(kind: .escaped(escape, bytes: bytes, codes: codes, xor: xor))
  }

  /// Consistent overhead byte stuffing, without the zero that ends a frame.
  public static var cobs: Self { Self(kind: .cobs) }

  /// By section 4 of RFC 4648.
  public static var base64: Self { Self(kind: .base64) }

  /// Two digits a byte, read in either case.
  public static func hex(upperCase: Bool) -> Self { Self(kind: .hex(isUpperCase: upperCase)) }

  /// Zeros at the end, or the start, are not sent. A reader fills the content up to `size` with them.
  public static func trimmedZeros(size: Int, keeping: Int, leading: Bool = false) -> Self {
    Self(kind: .trimmedZeros(size: size, keeping: keeping, areLeading: leading))
  }

  /// The leading bytes of a signed integer that only repeat its sign are not sent.
  public static func trimmedSign(size: Int, keeping: Int) -> Self {
    Self(kind: .trimmedSign(size: size, keeping: keeping))
  }

  /// The bytes of each group change places.
  public static func shuffled(_ places: [UInt8]) -> Self { Self(kind: .shuffled(places)) }

  /// A 16-bit float.
  public static func halfFloat(_ order: ByteOrder) -> Self { Self(kind: .halfFloat(order)) }

  /// Has `body` read the content of all bytes up to the limit.
  public func read<Value>(
    from input: inout ByteReader, _ body: (inout ByteReader) throws(DecodeError) -> Value
  ) throws(DecodeError) -> Value {
    let start = input.offset
    let wire = input.rest()
    return try ByteWriter.withScratch { content throws(DecodeError) in
      try decode(wire, at: start) { byte, _ in content.byte(byte) }
      var inner = ByteReader(content.bytes(from: 0, to: content.offset))
      (inner.limit.isMeasured, inner.depth, inner.carried) = (true, input.depth, input.carried)
      do throws(DecodeError) {
        let value = try body(&inner)
        try inner.expectEnd()
        input.carried = inner.carried
        return value
      } catch {
        var (index, source) = (0, start + wire.count)
        try decode(wire, at: start) { _, place in
          if index == error.offset { source = place.lowerBound }
          index += 1
        }
        throw error.moved(to: source)
      }
    }
  }

  /// Spells anew what was written since `start`.
  public func apply(to output: inout ByteWriter, since start: Int) throws(EncodeError) {
    try ByteWriter.withScratch { content throws(EncodeError) in
      content.bytes(output.bytes(from: start, to: output.offset))
      output.position = start
      try encode(content.bytes(from: 0, to: content.offset), to: &output)
    }
    try output.expectSize(atMost: Self.largestSize, since: start)
  }

  /// The byte that may stand before this one and leave a signed integer as it is.
  static func sign(of byte: UInt8?) -> UInt8 { byte ?? 0 < 0x80 ? 0 : 0xFF }

  private func encode(_ content: UnsafeRawBufferPointer, to output: inout ByteWriter)
    throws(EncodeError)
  {
    switch kind {
    case .escaped(let escape, let bytes, let codes, _):
      for byte in content {
        let index = bytes.firstIndex(of: byte)
        if index != nil { output.byte(escape) }
        output.byte(index.map { codes[$0] } ?? byte)
      }
    case .cobs:
      var rest = content[...]
      while true {
        let block = rest.prefix(254).prefix { $0 != 0 }
        output.byte(UInt8(block.count + 1))
        output.bytes(UnsafeRawBufferPointer(rebasing: block))
        guard block.count < rest.count else { break }
        rest = rest.dropFirst(min(block.count + 1, 254))
      }
    case .base64: Base64.encode(content, to: &output)
    case .hex(let isUpperCase):
      for byte in content {
        output.byte(Hex.digit(byte >> 4, upperCase: isUpperCase))
        output.byte(Hex.digit(byte & 0x0F, upperCase: isUpperCase))
      }
    case .trimmedZeros(_, let keeping, true):
      output.bytes(
        UnsafeRawBufferPointer(
          rebasing: content.suffix(max(content.drop { $0 == 0 }.count, keeping))))
    case .trimmedZeros(_, let keeping, false):
      let count = content.lastIndex { $0 != 0 }.map { $0 + 1 } ?? 0
      output.bytes(UnsafeRawBufferPointer(rebasing: content.prefix(max(count, keeping))))
    case .trimmedSign(_, let keeping):
      var rest = content[...]
      while rest.count > keeping, rest.first == Self.sign(of: rest.dropFirst().first) {
        rest = rest.dropFirst()
      }
      output.bytes(UnsafeRawBufferPointer(rebasing: rest))
    case .shuffled(let places):
      guard content.count % places.count == 0 else {
        throw .outOfRange(content.count, allowed: "a multiple of \(places.count) bytes")
      }
      for index in content.indices {
        output.byte(content[index - index % places.count + Int(places[index % places.count])])
      }
    case .halfFloat(let order):
      let value = Float(bitPattern: UInt32(truncatingIfNeeded: UInt64(joining: content, .big)))
      guard let bits = HalfFloat.bits(of: value) else {
        throw .outOfRange("a larger one", allowed: "a number that fits an f16")
      }
      output.integer(bits, order)
    }
  }
}
