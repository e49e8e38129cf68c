/// The header of a WebSocket frame (RFC 6455, section 5.2).
struct WebSocketFrame {
  static let longestHeader = 14

  var headerSize: Int
  var length: Int
  /// Four bytes to XOR the payload with, the first one lowest; nil from a server.
  var mask: Int?
  private var first: Int

  var isLast: Bool { first & 0x80 != 0 }
  var startsMessage: Bool { first & 0x0F == 1 || first & 0x0F == 2 }
  var isControl: Bool { first & 0x08 != 0 }
  var isCompressed: Bool { first & 0x40 != 0 }
  var isWellFormed: Bool {
    first & 0x34 == 0 && first & 0x03 != 3 && length < 1 << 40 && (!isControl || length < 126)
  }

  /// Nil if the header is not all there.
  init?(_ bytes: Bytes) {
    guard let first = bytes.uint8(0), let second = bytes.uint8(1) else { return nil }
    let (stated, size): (Int?, Int) =
      switch second & 0x7F {
      case 126: (bytes.uint16(2, .big), 4)
      case 127: (bytes.uint64(2, .big).map(Int.init(clamping:)), 10)
      case let short: (short, 2)
      }
    let isMasked = second >= 0x80
    mask = isMasked ? bytes.uint32(size, .little) : nil
    guard let stated, !isMasked || mask != nil else { return nil }
    (self.first, length, headerSize) = (first, stated, size + (isMasked ? 4 : 0))
  }

  /// Lends part of the payload, unmasked. `offset` is where in the payload it starts.
  func unmask<Value>(_ part: Bytes, at offset: Int, _ body: (Bytes) -> Value) -> Value {
    guard let mask else { return body(part) }
    return withUnsafeTemporaryAllocation(byteCount: part.count, alignment: 1) { plain in
      for (index, byte) in part.enumerated() {
        plain[index] = byte ^ UInt8(truncatingIfNeeded: mask &>> (8 &* ((offset &+ index) & 3)))
      }
      return body(Bytes(plain).upTo(part.count))
    }
  }
}
