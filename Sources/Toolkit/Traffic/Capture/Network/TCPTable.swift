/// Finds each segment's connection, and forgets connections once they have ended.
final class TCPTable {
  private typealias Key = SocketPair

  /// Ended connections stay a while, so that a late retransmission is not read a second time.
  private static let mostEnded = 512

  private let sink: EventSink
  private let brokers: Brokers
  private var connections: [Key: TCPConnection] = [:]
  private var ended: [TCPConnection] = []
  private var openCount = 0
  /// The latest connection for each top byte of a digest, which spares most frames the dictionary.
  @exclusivity(unchecked) private var recent = [TCPConnection?](repeating: nil, count: 256)

  init(brokers: Brokers, sink: EventSink) { (self.brokers, self.sink) = (brokers, sink) }

  func receive(_ segment: TCPSegment, at place: InputPlace) {
    let slot = Int(
      UInt8(truncatingIfNeeded: (segment.source.digest &+ segment.destination.digest) >> 56))
    if recent[slot]?.continues(with: segment) != true { recent[slot] = find(segment, at: place) }
    guard let connection = recent[slot] else {
      // The last acknowledgement of a connection that was read is part of it.
      let isKnown = connections[Key(one: segment.source, other: segment.destination)] != nil
      if !isKnown { sink.passOver("stray TCP frame") }
      return
    }
    if connection.receive(segment, at: place) { close(connection, at: place) }
  }

  func finish(at place: InputPlace) {
    for connection in connections.values.sorted(by: { $0.lastFrame < $1.lastFrame }) {
      connection.end(at: place)
    }
  }

  /// Nil if the segment belongs to no open connection and opens none.
  @inline(never)
  private func find(_ segment: TCPSegment, at place: InputPlace) -> TCPConnection? {
    let key = Key(one: segment.source, other: segment.destination)
    if let known = connections[key] {
      guard known.isReplaced(by: segment) else { return known.isEnded ? nil : known }
      close(known, at: place)
    }
    return open(key, with: segment, at: place)
  }

  private func open(_ key: Key, with segment: TCPSegment, at place: InputPlace) -> TCPConnection? {
    guard segment.isSyn || segment.length > 0, !segment.isReset else { return nil }
    if openCount >= sink.limits.connections { dropIdle(at: place) }
    let connection = TCPConnection(segment, brokers: brokers, sink: sink)
    connections[key] = connection
    openCount += 1
    return connection
  }

  private func close(_ connection: TCPConnection, at place: InputPlace) {
    guard !connection.isEnded else { return }
    connection.end(at: place)
    openCount -= 1
    ended.append(connection)
    guard ended.count == 2 * Self.mostEnded else { return }
    for old in ended.prefix(Self.mostEnded) {
      let key = Key(one: old.sockets.first, other: old.sockets.second)
      if connections[key] === old { connections[key] = nil }
    }
    ended.removeFirst(Self.mostEnded)
  }

  /// Drops a quarter at a time, which keeps the cost of sorting small for each connection.
  private func dropIdle(at place: InputPlace) {
    let idle = connections.values.filter { !$0.isEnded }.sorted { $0.lastFrame < $1.lastFrame }
      .prefix(openCount / 4 + 1)
    sink.lose(
      .overLimit,
      "more than \(sink.limits.connections) connections are open, so the \(idle.count) longest "
        + "idle were dropped", at: place)
    for connection in idle { close(connection, at: place) }
  }
}
