/// Joins fragmented datagrams. One that never completes shows as a gap in its TCP stream.
struct IPFragments {
  private struct Key: Hashable {
    var source: IPAddress
    var destination: IPAddress
    var identifier: Int
    var protocolNumber: Int
  }

  private struct Datagram {
    var began: InputPlace
    var bytes: [UInt8] = []
    /// Which 8-byte units have come, as fragments start on those.
    var units: [Bool] = []
    var filled = 0
    var frames = 0
    var size: Int?
  }

  private static let mostWaiting = 256
  private static let largestSize = 1 << 16
  /// Identifiers come round again, so old fragments must not join new ones.
  private static let lifetimeSeconds: Int64 = 60

  private var waiting: [Key: Datagram] = [:]
  private var dropped = 0

  var unfinished: Int { dropped + waiting.count }

  /// The whole payload and how many frames it took, if this fragment completes it.
  mutating func add(_ packet: IPPacket, at place: InputPlace) -> (bytes: [UInt8], frames: Int)? {
    guard let fragment = packet.fragment else { return nil }
    let key = Key(
      source: packet.source, destination: packet.destination, identifier: fragment.identifier,
      protocolNumber: packet.protocolNumber)
    var datagram = waiting.removeValue(forKey: key) ?? Datagram(began: place)
    if (place.time?.seconds ?? 0) - (datagram.began.time?.seconds ?? 0) > Self.lifetimeSeconds {
      datagram = Datagram(began: place)
      dropped += 1
    }

    datagram.frames += 1
    let end = fragment.offset + packet.payload.count
    if packet.missing == 0, end <= Self.largestSize, fragment.isLast || end % 8 == 0 {
      datagram.bytes += repeatElement(0, count: max(0, end - datagram.bytes.count))
      datagram.units += repeatElement(false, count: max(0, (end + 7) / 8 - datagram.units.count))
      datagram.bytes.replaceSubrange(fragment.offset..<end, with: packet.payload)
      for unit in fragment.offset / 8..<(end + 7) / 8 where !datagram.units[unit] {
        datagram.units[unit] = true
        datagram.filled += 1
      }
      if fragment.isLast { datagram.size = end }
    }
    if datagram.size == datagram.bytes.count && datagram.filled == datagram.units.count {
      return (datagram.bytes, datagram.frames)
    }

    if waiting.count == Self.mostWaiting,
      let oldest = waiting.min(by: { $0.value.began.number < $1.value.began.number })
    {
      waiting[oldest.key] = nil
      dropped += 1
    }
    waiting[key] = datagram
    return nil
  }
}
