/// Reads a connection as HTTP/1, and follows it into a WebSocket or a proxy's tunnel.
final class HTTPReader: StreamReader {
  private let exchange: HTTPExchange
  private let parsers: Sides<HTTPParser>

  init(_ context: StreamContext) {
    let exchange = HTTPExchange(context)
    self.exchange = exchange
    parsers = Sides { HTTPParser($0, exchange: exchange) }
  }

  var unreadKind: String? {
    if let tunnel = exchange.tunnel, parsers.first.isInTunnel || parsers.second.isInTunnel {
      return tunnel.unreadKind
    }
    return exchange.hasDelivered ? nil : "unrecognized TCP connection"
  }

  func unfinishedCount(from side: Side) -> Int {
    reader(for: side)?.unfinishedCount(from: side) ?? parsers[side].unfinishedCount
  }

  func receive(_ bytes: Bytes, from side: Side, at place: InputPlace) {
    let rest = parsers[side].receive(bytes, at: place)
    guard !rest.isEmpty else { return }
    // With half of the handshake missing, the capture may hold only one direction.
    if !exchange.isTunnelAgreed { exchange.context.hasMissed = true }
    exchange.tunnel?.receive(rest, from: side, at: place)
  }

  func lose(_ gap: Gap, from side: Side, at place: InputPlace) {
    reader(for: side)?.lose(gap, from: side, at: place) ?? parsers[side].lose(gap, at: place)
  }

  func end(_ side: Side, isClosed: Bool, at place: InputPlace) {
    reader(for: side)?.end(side, isClosed: isClosed, at: place)
      ?? parsers[side].end(isClosed: isClosed)
  }

  private func reader(for side: Side) -> (any StreamReader)? {
    parsers[side].isInTunnel ? exchange.tunnel : nil
  }
}
