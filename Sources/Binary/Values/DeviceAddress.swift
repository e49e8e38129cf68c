/// A 48-bit Bluetooth or Ethernet address, printed as `00:11:22:aa:bb:cc`.
public struct DeviceAddress: Hashable, Sendable, LosslessStringConvertible {
  /// The six bytes, with the first printed one highest.
  public let bits: UInt64

  /// Takes the low 48 bits.
  @inlinable
  public init(truncating bits: UInt64) { self.bits = bits & 0xFFFF_FFFF_FFFF }

  /// Reads six pairs of hex digits with colons between them.
  public init?(_ text: String) {
    guard text.utf8.count == 17 else { return nil }
    var bits: UInt64 = 0
    for (index, byte) in text.utf8.enumerated() where index % 3 != 2 || byte != .ascii(":") {
      guard index % 3 != 2, let digit = Hex.value(ofDigit: byte) else { return nil }
      bits = bits << 4 | UInt64(digit)
    }
    self.bits = bits
  }

  /// Six pairs of lower-case hex digits with colons between them.
  public var description: String {
    Hex.string((0..<6).map { UInt8(truncatingIfNeeded: bits >> (40 - 8 * $0)) }, separator: ":")
  }
}
