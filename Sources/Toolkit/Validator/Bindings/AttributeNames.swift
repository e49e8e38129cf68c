import WirejigCore

extension WireUUID {
  private static let base = WireUUID(high: 0x1000, low: 0x8000_0080_5F9B_34FB)

  init(assigned number: UInt32) {
    self.init(high: UInt64(number) << 32 | Self.base.high, low: Self.base.low)
  }

  /// The 16-bit form, if Bluetooth assigned one.
  var assignedNumber: UInt16? {
    let number = UInt16(truncatingIfNeeded: high >> 32)
    return self == Self(assigned: UInt32(number)) ? number : nil
  }

  /// Declarations and descriptors, which hold none of an application's messages.
  var isPartOfGATT: Bool { assignedNumber.map((0x2800...0x29FF).contains) ?? false }

  var shortName: String {
    assignedNumber.map { $0.handleName.dropFirst(2).uppercased() } ?? description
  }
}

extension UInt16 {
  /// Reads `0x0012`, `0012` or `18`.
  init?(handleName text: String) {
    if text.lowercased().hasPrefix("0x") {
      self.init(text.dropFirst(2), radix: 16)
    } else {
      self.init(text, radix: text.hasPrefix("0") ? 16 : 10)
    }
  }

  /// `0x0012`.
  var handleName: String { "0x" + Hex.string([UInt8(self >> 8), UInt8(self & 0xFF)]) }
}
