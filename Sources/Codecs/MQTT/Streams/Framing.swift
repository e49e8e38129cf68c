import WirejigCore

extension MQTT {
  /// What the first bytes of a packet tell of its size.
  @usableFromInline
  package enum PacketLength: Equatable {
    /// The fixed header is not yet whole.
    case needsMoreBytes
    /// The Remaining Length runs over four bytes, so the next packet cannot be found.
    case malformed
    /// The size of the packet with its fixed header. The prefix may hold less than that.
    case total(Int)
  }

  /// Measures the packet that `prefix` opens. It judges nothing else, so that a reader can step
  /// over a packet that is invalid.
  @inlinable @inline(__always)
  package static func packetLength(of prefix: UnsafeRawBufferPointer) -> PacketLength {
    let input = ByteReader(prefix)
    var remaining = 0
    for index in 0..<4 {
      guard let group = input.peek(at: 1 &+ index) else { return .needsMoreBytes }
      remaining |= Int(group & 0x7F) &<< (7 &* index)
      if group < 0x80 { return .total(2 &+ index &+ remaining) }
    }
    return .malformed
  }

  /// The version that a CONNECT states, with or without the bridge bit. It is nil for another
  /// packet, for an unknown name or level, and for a prefix that ends before the level.
  package static func statedVersion(of prefix: UnsafeRawBufferPointer) -> Version? {
    var input = ByteReader(prefix)
    guard let first = input.peek(at: 0), first >> 4 == PacketType.connect.rawValue,
      (try? input.skip(1)) != nil, (try? input.variableInteger(version: .v3_1_1)) != nil,
      let name = try? input.prefixedBytes(), let level = try? input.byte()
    else { return nil }
    let version = Version(level: level & ~Version.bridgeBit)
    let isKnown = (Version.v3_1...Version.v5).contains(version)
    return isKnown && name.elementsEqual(version.protocolName.utf8) ? version : nil
  }
}
