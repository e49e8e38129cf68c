import WirejigCapture
import WirejigCore

extension WireUUID {
  /// The 16-bit form, if Bluetooth assigned one.
  var assignedNumber: UInt16? {
    let number = UInt16(truncatingIfNeeded: high >> 32)
    return self == Self(assignedNumber: UInt32(number)) ? number : nil
  }

  /// Declarations and descriptors, which hold none of an application's messages.
  var isPartOfGATT: Bool { (0x2800...0x29FF).contains(assignedNumber ?? 0) }

  /// `2A37`, or the whole UUID.
  package var shortName: String {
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
