/// The two streams between a pair of sockets, from one SYN to the end.
final class TCPConnection {
  let sockets: Sides<Socket>
  @exclusivity(unchecked) private var lastPlace = InputPlace(number: 0)
  private(set) var isEnded = false
  private var frames = 0

  private let streams: Sides<TCPStream>
  private let context: StreamContext
  /// Made at the first data, by when the handshake has told all it will.
  private var reader: ProtocolSniffer?

  init(_ first: TCPSegment, brokers: Brokers, sink: EventSink) {
    sockets = Sides { $0 == .first ? first.source : first.destination }
    streams = Sides { TCPStream($0, sink: sink) }
    context = StreamContext(
      from: first.source.endpoint, to: first.destination.endpoint, brokers: brokers, sink: sink)
  }

  var lastFrame: Int { lastPlace.number }

  @inline(__always)
  func continues(with segment: TCPSegment) -> Bool {
    let (first, second) = (sockets.first, sockets.second)
    let isOurs =
      segment.source == first
      ? segment.destination == second : segment.source == second && segment.destination == first
    return isOurs && !isEnded && !isReplaced(by: segment)
  }

  /// Whether the segment belongs to a later connection on the same ports.
  @inline(__always)
  func isReplaced(by segment: TCPSegment) -> Bool {
    let stream = streams[side(of: segment)]
    if segment.isSyn { return isEnded || stream.origin != nil && stream.origin != segment.start }
    guard segment.length > 0, !segment.isReset else { return false }
    return isEnded ? !stream.hasRead(segment) : stream.isFar(from: segment)
  }

  /// - Returns: Whether the connection is over.
  func receive(_ segment: TCPSegment, at place: InputPlace) -> Bool {
    let side = side(of: segment)
    let (stream, reverse) = (streams[side], streams[side.other])
    lastPlace = place
    frames += 1
    if segment.isSyn { shakeHands(segment, from: side) }
    if segment.isReset {
      (stream.isClosed, reverse.isClosed) = (true, true)
      return true
    }
    if let acknowledged = segment.acknowledged { reverse.acknowledge(acknowledged) }
    guard segment.length > 0 || segment.isFin else { return false }

    let reader = reader ?? ProtocolSniffer(context)
    self.reader = reader
    // What this segment answers must be delivered first.
    reverse.giveUpOnLostBytes(to: reader, at: place)
    let isBehind = reverse.isBehind
    context.isAnsweringUnread = isBehind
    if isBehind { context.hasMissed = true }
    stream.receive(segment, to: reader, at: place)
    return stream.isClosed && reverse.isClosed
  }

  func end(at place: InputPlace) {
    guard !isEnded else { return }
    isEnded = true
    if let reader {
      let first = context.client ?? .first
      for side in [first, first.other] { streams[side].drain(to: reader, at: place) }
      for side in [first, first.other] { streams[side].end(to: reader, at: place) }
    }
    if let kind = reader == nil ? "empty TCP connection" : reader?.unreadKind {
      context.passOver(kind, frames: frames)
    }
    reader = nil
    context.sink.end(connection: context.route.connection, at: lastPlace)
  }

  @inline(__always)
  private func side(of segment: TCPSegment) -> Side {
    segment.source == sockets.first ? .first : .second
  }

  private func shakeHands(_ segment: TCPSegment, from side: Side) {
    context.client = segment.acknowledged == nil ? side : side.other
    context.hasStart[side] = true
    streams[side].begin(at: segment.start)
    if let acknowledged = segment.acknowledged, streams[side.other].origin == nil {
      context.hasStart[side.other] = true
      streams[side.other].begin(at: acknowledged)
    }
  }
}
