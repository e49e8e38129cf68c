/// Traffic between a pair of sockets that shows no start and no end.
final class Flow {
  let context: StreamContext
  fileprivate var lastFrame = 0
  private let first: Socket
  private var frames = 0
  private var reader: (any StreamReader)?
  /// The unfinished message that each direction's last PDU ended in.
  private var tails = Sides<HeldBytes?> { _ in nil }

  fileprivate init(_ sockets: SocketPair, brokers: Brokers, sink: EventSink) {
    let hasEnds = sockets.one != sockets.other
    first = sockets.one
    context = StreamContext(
      from: hasEnds ? sockets.one.endpoint : nil, to: hasEnds ? sockets.other.endpoint : nil,
      brokers: brokers, sink: sink)
    // An export does not show what its capture lost.
    context.hasMissed = true
  }

  func side(of sender: Socket) -> Side { sender == first ? .first : .second }

  /// Wireshark exports the start of a message that spans segments, and then all of it again.
  func receive(_ pdu: ExportedPDU, missing: Int, at place: InputPlace) {
    let side = side(of: pdu.sockets.one)
    let reader = reader ?? ProtocolSniffer(context, isMQTT: pdu.dissector == "mqtt")
    (self.reader, frames) = (reader, frames + 1)
    let repeated = tails[side].map { pdu.payload.starts(with: $0.bytes) ? $0.count : 0 } ?? 0
    if pdu.payload.count > repeated {
      reader.receive(pdu.payload.from(repeated), from: side, at: place)
    }
    if missing > 0 { reader.lose(Gap(count: missing, cause: .snapLength), from: side, at: place) }
    let (count, tail) = (reader.unfinishedCount(from: side), HeldBytes(sink: context.sink))
    let fresh = pdu.payload.from(repeated)
    let older = tails[side].map { $0.bytes.from(max(0, $0.count + fresh.count - count)) } ?? .empty
    let isKept =
      count > 0 && tail.append(older) && tail.append(fresh.from(max(0, fresh.count - count)))
    tails[side] = isKept ? tail : nil
  }

  fileprivate func end(at place: InputPlace) {
    for side in [Side.first, .second] { reader?.end(side, isClosed: false, at: place) }
    if let kind = reader?.unreadKind { context.passOver(kind, frames: frames) }
    context.sink.end(connection: context.route.connection)
  }
}

/// The flows of UDP, or of exported PDUs. Nothing ends one, so the longest idle make room for new ones.
final class FlowTable {
  private let brokers: Brokers
  private let sink: EventSink
  private var flows: [SocketPair: Flow] = [:]

  init(brokers: Brokers, sink: EventSink) { (self.brokers, self.sink) = (brokers, sink) }

  func flow(_ sockets: SocketPair, at place: InputPlace) -> Flow {
    let known = flows[sockets]
    if known == nil, flows.count >= sink.limits.connections { end(flows.count / 4 + 1, at: place) }
    let flow = known ?? Flow(sockets, brokers: brokers, sink: sink)
    if known == nil { flows[sockets] = flow }
    flow.lastFrame = place.number
    return flow
  }

  func finish(at place: InputPlace) { end(flows.count, at: place) }

  private func end(_ count: Int, at place: InputPlace) {
    for (_, sockets) in flows.map({ ($1.lastFrame, $0) }).sorted(by: { $0.0 < $1.0 }).prefix(count)
    {
      flows.removeValue(forKey: sockets)?.end(at: place)
    }
  }
}
