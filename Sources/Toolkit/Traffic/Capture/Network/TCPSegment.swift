struct TCPSegment {
  var source: Socket
  var destination: Socket
  var sequence: UInt32
  /// Nil without the ACK flag.
  var acknowledged: UInt32?
  var payload: Bytes
  /// How many bytes after `payload` the snap length cut off.
  var missing: Int
  private var flags: Int

  var isFin: Bool { flags & 1 != 0 }
  var isSyn: Bool { flags & 2 != 0 }
  var isReset: Bool { flags & 4 != 0 }
  var length: Int { payload.count + missing }
  /// The sequence number of the first byte of data.
  var start: UInt32 { isSyn ? sequence &+ 1 : sequence }

  /// The checksum is not looked at: a sending host captures before it is filled in.
  @inline(__always)
  init?(_ packet: IPPacket) {
    let bytes = packet.payload
    guard let ports = bytes.uint32(0, .big), let numbers = bytes.uint64(4, .big),
      let bits = bytes.uint16(12, .big)
    else { return nil }
    let headerSize = bits >> 12 * 4
    guard headerSize >= 20, headerSize <= bytes.count + packet.missing else { return nil }
    source = Socket(address: packet.source, port: UInt16(truncatingIfNeeded: ports >> 16))
    destination = Socket(address: packet.destination, port: UInt16(truncatingIfNeeded: ports))
    sequence = UInt32(truncatingIfNeeded: numbers >> 32)
    acknowledged = bits & 0x10 == 0 ? nil : UInt32(truncatingIfNeeded: numbers)
    flags = bits
    payload = bytes.from(headerSize)
    missing = packet.missing - max(0, headerSize - bytes.count)
  }
}
