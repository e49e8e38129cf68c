/// A link-layer packet, with what the sniffer's own header says of it.
struct RadioFrame {
  static let advertisingAddress = 0x8E89_BED6

  var accessAddress: Int
  /// From the header to the CRC.
  var pdu: Bytes
  /// First for the central; nil if the sniffer does not say.
  var side: Side?
  /// Nil if the sniffer does not say.
  var hasGoodCRC: Bool?
  var isCiphertext: Bool?
  var isAuxiliary = false
  var isIsochronous = false
  /// For a periodic advertisement, whether this is a later part; nil if the sniffer does not say.
  var isChained: Bool?

  init?(_ frame: Bytes, linkType: Int) {
    var start = 0
    var isCoded = false
    var auxiliaryType = 0
    if linkType == 256 {
      guard let flags = frame.uint16(8, .little) else { return nil }
      (start, isCoded) = (10, flags >> 14 == 2)
      side = flags >> 7 & 7 == 2 ? .first : flags >> 7 & 7 == 3 ? .second : nil
      hasGoodCRC = flags & 0x0400 == 0 ? nil : flags & 0x0800 != 0
      isCiphertext = flags & 0x0008 == 0 ? nil : false
      (isAuxiliary, isIsochronous) = (flags >> 7 & 7 == 1, (4...6).contains(flags >> 7 & 7))
      if isAuxiliary { auxiliaryType = flags >> 12 & 3 }
    } else if linkType == 272 {
      // Versions 1 to 3 differ only in the bytes before the packet header.
      guard frame.uint8(7) == 10, let flags = frame.uint8(8) else { return nil }
      (start, isCoded) = (17, flags >> 4 & 7 == 2)
      side = flags & 2 != 0 ? .first : .second
      hasGoodCRC = flags & 1 != 0
      // With the key, the sniffer decrypts and marks the integrity check as passed.
      isCiphertext = flags & 0x0C == 0x04
      auxiliaryType = flags >> 1 & 3
    }
    isChained = auxiliaryType == 1 ? true : auxiliaryType == 2 ? false : nil
    guard let address = frame.uint32(start, .little) else { return nil }
    accessAddress = address
    pdu = frame.from(start + (isCoded ? 5 : 4))
  }

  /// Whether the three bytes after the first `count` are their CRC.
  func passesCRC(over count: Int, initial: Int) -> Bool {
    guard let stored = pdu.exactly(3, at: count) else { return false }
    // Kept bit-reversed throughout, which is how it is stored.
    var register = (0..<24).reduce(0) { $0 << 1 | initial >> $1 & 1 }
    for byte in pdu.upTo(count) {
      register ^= Int(byte)
      for _ in 0..<8 { register = register >> 1 ^ (register & 1) * 0xDA_6000 }
    }
    return stored.reversed().reduce(0) { $0 << 8 | Int($1) } == register
  }
}

/// What must be remembered of a connection to read its packets off the air.
struct RadioState {
  struct Packet: Equatable {
    /// The bits of the header that a retransmission repeats.
    var header: Int
    var payload: [UInt8]
    var side: Side?
  }

  /// From CONNECT_IND.
  var crcInitial: Int?
  /// Some sniffers store CRCs that never verify, so a failure counts only after a success.
  var hasVerifiedCRC = false
  var isEncrypted = false
  var hasReportedEncryption = false
  private var recent: [Packet] = []

  /// Compares with the sender's previous packet. With no direction, the two ends take turns.
  mutating func isRetransmission(_ packet: Packet) -> Bool {
    let isRepeat = recent.contains(packet)
    if packet.side != nil { recent.removeAll { $0.side == packet.side } }
    recent = recent.suffix(1) + [packet]
    return isRepeat
  }
}
