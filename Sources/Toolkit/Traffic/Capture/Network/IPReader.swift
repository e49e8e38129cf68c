/// Takes IP packets to TCP, and counts the rest.
final class IPReader {
  private let sink: EventSink
  private let connections: TCPTable
  private var fragments = IPFragments()

  init(sink: EventSink) {
    self.sink = sink
    connections = TCPTable(sink: sink)
  }

  func receive(_ bytes: Bytes, missing: Int, at place: InputPlace) {
    guard var packet = IPPacket(bytes, cut: missing) else {
      return sink.passOver("unreadable IP frame")
    }
    guard packet.fragment != nil, packet.protocolNumber != 17 else {
      return route(packet, at: place)
    }
    fragments.add(packet, at: place)?.withUnsafeBytes { whole in
      (packet.payload, packet.missing, packet.fragment) = (whole, 0, nil)
      packet.skipExtensionHeaders()
      route(packet, at: place)
    }
  }

  func finish(at place: InputPlace) {
    sink.passOver("incomplete IP datagram", count: fragments.unfinished)
    connections.finish(at: place)
  }

  @inline(__always)
  private func route(_ packet: IPPacket, at place: InputPlace) {
    guard packet.protocolNumber == 6 else {
      return sink.passOver(packet.protocolNumber == 17 ? CaptureSummary.udpFrame : "non-TCP frame")
    }
    guard let segment = TCPSegment(packet) else { return sink.passOver("unreadable TCP frame") }
    connections.receive(segment, at: place)
  }
}
