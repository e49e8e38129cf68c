import WirejigCore

extension WireUUID {
  /// The UUID that a 16- or 32-bit assigned number stands for.
  package init(assignedNumber: UInt32) {
    self.init(high: UInt64(assignedNumber) << 32 | 0x1000, low: 0x8000_0080_5F9B_34FB)
  }

  /// Reads 4, 8 or 32 hex digits, with or without dashes and `0x`.
  package init?(logged text: String) {
    let digits = text.dropFirst(text.hasPrefix("0x") ? 2 : 0).filter { $0 != "-" }
    guard let uuid = Hex.bytes(digits)?.reversed().withRawBytes(Self.init(att:)) else { return nil }
    self = uuid
  }

  /// Reads 2, 4 or 16 bytes, lowest first.
  init?(att bytes: Bytes) {
    if bytes.count == 16, let low = bytes.uint64(0, .little), let high = bytes.uint64(8, .little) {
      self.init(high: high, low: low)
    } else if bytes.count == 2 || bytes.count == 4,
      let number = bytes.uint32(0, .little) ?? bytes.uint16(0, .little)
    {
      self.init(assignedNumber: UInt32(number))
    } else {
      return nil
    }
  }
}
