/// Takes IP packets to TCP and UDP, and counts the rest.
final class IPReader {
  private static let (tcp, udp) = (6, 17)

  private let sink: EventSink
  private let connections: TCPTable
  private let datagrams: FlowTable
  private let exports: FlowTable
  private var fragments = IPFragments()
  /// Of the exported MQTT packets that name no addresses.
  private var guess = VersionGuess()

  init(sink: EventSink) {
    let brokers = Brokers()
    self.sink = sink
    connections = TCPTable(brokers: brokers, sink: sink)
    (datagrams, exports) = (
      FlowTable(brokers: brokers, sink: sink), FlowTable(brokers: brokers, sink: sink)
    )
  }

  func receive(_ bytes: Bytes, missing: Int, at place: InputPlace) {
    guard var packet = IPPacket(bytes, cut: missing) else {
      return sink.passOver("unreadable IP frame")
    }
    guard packet.fragment != nil else { return route(packet, frames: 1, at: place) }
    guard let (payload, frames) = fragments.add(packet, at: place) else { return }
    payload.withUnsafeBytes { whole in
      (packet.payload, packet.missing, packet.fragment) = (whole, 0, nil)
      packet.skipExtensionHeaders()
      route(packet, frames: frames, at: place)
    }
  }

  func receive(_ pdu: ExportedPDU?, missing: Int, at place: InputPlace) {
    guard let pdu else { return sink.passOver("unreadable exported PDU") }
    switch (pdu.transport, pdu.dissector) {
    case (_, "ip"), (_, "ipv6"): receive(pdu.payload, missing: missing, at: place)
    case (.udp, _):
      receive(datagram: pdu.payload, missing: missing, between: pdu.sockets, frames: 1, at: place)
    case (.tcp, _), (_, "http"):
      exports.flow(pdu.sockets, at: place).receive(pdu, missing: missing, at: place)
    case (_, "mqtt") where missing == 0:
      guess.learn(from: pdu.payload)
      let context = MQTTContext(version: guess.version, basis: guess.basis, isWhole: false)
      sink.deliver(pdu.payload, as: .mqtt(context), at: place)
    default: sink.passOver("exported PDU of another protocol")
    }
  }

  func finish(at place: InputPlace) {
    sink.passOver("incomplete IP datagram", count: fragments.unfinished)
    connections.finish(at: place)
    for flows in [datagrams, exports] { flows.finish(at: place) }
  }

  @inline(__always)
  private func route(_ packet: IPPacket, frames: Int, at place: InputPlace) {
    guard packet.protocolNumber == Self.tcp else {
      return routeOther(packet, frames: frames, at: place)
    }
    guard let segment = TCPSegment(packet) else { return sink.passOver("unreadable TCP frame") }
    connections.receive(segment, at: place)
  }

  @inline(never)
  private func routeOther(_ packet: IPPacket, frames: Int, at place: InputPlace) {
    guard packet.protocolNumber == Self.udp else {
      return sink.passOver("non-TCP frame", count: frames)
    }
    let bytes = packet.payload
    guard let from = bytes.uint16(0, .big), let to = bytes.uint16(2, .big),
      let length = bytes.uint16(4, .big),
      length >= 8, length <= bytes.count + packet.missing
    else { return sink.passOver(CaptureSummary.udpFrame, count: frames) }
    let sockets = SocketPair(
      one: Socket(address: packet.source, port: UInt16(from)),
      other: Socket(address: packet.destination, port: UInt16(to)))
    let payload = bytes.upTo(length).from(8)
    receive(
      datagram: payload, missing: length - 8 - payload.count, between: sockets, frames: frames,
      at: place)
  }

  /// - Parameter sockets: The sender's is the first.
  private func receive(
    datagram: Bytes, missing: Int, between sockets: SocketPair, frames: Int, at place: InputPlace
  ) {
    let ports = [sockets.one.port, sockets.other.port]
    guard ports.contains(where: { sink.use(of: NetworkPort(.udp, $0)) != nil }) else {
      sink.summary.unreadPorts[NetworkPort(.udp, min(ports[0], ports[1])), default: 0] += frames
      return sink.passOver(CaptureSummary.udpFrame, count: frames)
    }
    let flow = datagrams.flow(sockets, at: place)
    guard let port = flow.context.boundPort(.udp)?.port else { return }
    let route = flow.context.route(from: flow.side(of: sockets.one))
    guard missing > 0 else {
      return sink.deliver(datagram, as: .port(port, isFromStart: false), at: place, on: route)
    }
    let text =
      "a datagram of \(datagram.count + missing) bytes is incomplete, because \(CaptureNotice.Cause.snapLength.phrase)"
    sink.lose(.snapLength, in: .port, text, at: place, on: route, bytes: datagram)
  }
}
