/// An IPv4 or IPv6 packet, past its extension headers and without link padding.
struct IPPacket {
  struct Fragment {
    var identifier: Int
    var offset: Int
    var isLast: Bool
  }

  var source: IPAddress
  var destination: IPAddress
  var protocolNumber: Int
  var payload: Bytes
  /// How many bytes of the payload the capture left out.
  var missing: Int
  var fragment: Fragment?

  /// - Parameter cut: How many bytes the snap length took from the frame.
  @inline(__always)
  init?(_ packet: Bytes, cut: Int) {
    guard let first = packet.uint8(0) else { return nil }
    let headerSize: Int
    let stated: Int
    if first >> 4 == 4, first & 0x0F >= 5, let total = packet.uint16(2, .big),
      let identifier = packet.uint16(4, .big), let bits = packet.uint16(6, .big),
      let number = packet.uint8(9), let addresses = packet.uint64(12, .big)
    {
      (headerSize, stated, protocolNumber) = ((first & 0x0F) * 4, total, number)
      source = IPAddress(high: 0, low: 0xFFFF << 32 | addresses >> 32)
      destination = IPAddress(high: 0, low: 0xFFFF << 32 | addresses & 0xFFFF_FFFF)
      if bits & 0x3FFF != 0 {
        fragment = Fragment(
          identifier: identifier, offset: (bits & 0x1FFF) * 8, isLast: bits & 0x2000 == 0)
      }
    } else if first >> 4 == 6, let length = packet.uint16(4, .big), let number = packet.uint8(6),
      let from = IPAddress(packet.from(8)), let to = IPAddress(packet.from(24))
    {
      (headerSize, stated, protocolNumber) = (40, length == 0 ? 0 : 40 + length, number)
      (source, destination) = (from, to)
    } else {
      return nil
    }
    // Segmentation offload and jumbograms leave the length 0.
    let total = stated == 0 ? packet.count + cut : stated
    guard headerSize <= min(total, packet.count) else { return nil }
    payload = packet.upTo(total).from(headerSize)
    missing = total - headerSize - payload.count
    if protocolNumber != 6 { skipExtensionHeaders() }
  }

  mutating func skipExtensionHeaders() {
    while fragment == nil, let next = payload.uint8(0), let length = payload.uint8(1) {
      let size: Int
      switch protocolNumber {
      case 0, 43, 60, 135: size = (length + 1) * 8
      case 51: size = (length + 2) * 4
      case 44:
        guard let bits = payload.uint16(2, .big), let identifier = payload.uint32(4, .big) else {
          return
        }
        fragment = Fragment(identifier: identifier, offset: bits & ~7, isLast: bits & 1 == 0)
        size = 8
      default: return
      }
      (protocolNumber, payload) = (next, payload.from(size))
    }
  }
}

extension IPAddress {
  @inline(__always)
  init?(_ bytes: Bytes) {
    guard let high = bytes.uint64(0, .big), let low = bytes.uint64(8, .big) else { return nil }
    self.init(high: high, low: low)
  }
}
