import WirejigCore

/// Hands on the bytes of a connection to a bound port, as only a spec can tell where its messages end.
final class PortReader: StreamReader {
  let unreadKind: String? = nil
  private let context: StreamContext
  private let port: NetworkPort
  private var isAtStart: Sides<Bool>

  init(_ context: StreamContext, port: NetworkPort, hasStart: Sides<Bool>) {
    (self.context, self.port, isAtStart) = (context, port, hasStart)
  }

  func receive(_ bytes: Bytes, from side: Side, at place: InputPlace) {
    context.sink.deliver(
      bytes, as: .port(port, isFromStart: isAtStart[side], hasMissed: context.hasMissed), at: place,
      on: context.route(from: side)
    )
    isAtStart[side] = false
  }

  func lose(_ gap: Gap, from side: Side, at place: InputPlace) {
    isAtStart[side] = false
    context.sink.lose(gap.cause, in: .port, gap.phrase, at: place, on: context.route(from: side))
  }

  func end(_ side: Side, isClosed: Bool, at place: InputPlace) {
    context.sink.end(stream: context.route(from: side), isClosed ? .closed : .gap)
  }
}
