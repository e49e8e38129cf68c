/// What a frame holds once its link header is taken off.
enum LinkPayload {
  case ip(Bytes)
  case other
  case unknownLink

  @inline(__always)
  init(of frame: Bytes, linkType: Int) {
    var (frame, linkType) = (frame, linkType)
    // Apple's PKTAP, as from an iPhone's rvi0, names the real link type in a header of its own.
    if linkType == 258 || linkType == 149, let size = frame.uint32(0, .little),
      let inner = frame.uint32(8, .little)
    {
      (frame, linkType) = (frame.from(size), inner)
    }
    switch linkType {
    case 1: self.init(etherType: frame.uint16(12, .big), frame.from(14))
    case 113: self.init(etherType: frame.uint16(14, .big), frame.from(16))
    case 276: self.init(etherType: frame.uint16(0, .big), frame.from(20))
    case 12, 14, 101, 228, 229: self = .ip(frame)
    case 0, 108:
      // The family is one small number, in the capturing host's byte order.
      switch min(frame.uint32(0, .little) ?? 0, frame.uint32(0, .big) ?? 0) {
      case 2, 10, 23, 24, 28, 30: self = .ip(frame.from(4))
      default: self = .other
      }
    default: self = .unknownLink
    }
  }

  @inline(__always)
  private init(etherType: Int?, _ payload: Bytes) {
    var (etherType, payload) = (etherType, payload)
    while etherType == 0x8100 || etherType == 0x88A8 || etherType == 0x9100 {
      (etherType, payload) = (payload.uint16(2, .big), payload.from(4))
    }
    switch etherType {
    case 0x0800, 0x86DD: self = .ip(payload)
    case 0x8864 where payload.uint16(6, .big) == 0x21 || payload.uint16(6, .big) == 0x57:
      self = .ip(payload.from(8))  // PPPoE
    default: self = .other
    }
  }
}
