/// Reads the two byte streams of a connection, each in order.
protocol StreamReader: AnyObject {
  /// Each call starts where a segment did, which is a likely place for a message to start.
  func receive(_ bytes: Bytes, from side: Side, at place: InputPlace)
  func lose(_ gap: Gap, from side: Side, at place: InputPlace)
  /// - Parameter isClosed: The sender ended the stream; otherwise the capture did.
  func end(_ side: Side, isClosed: Bool, at place: InputPlace)
  /// What to call the connection in the summary, if it gave no messages.
  var unreadKind: String? { get }
}

/// Bytes of a stream that the capture lacks.
struct Gap {
  /// Nil if unknown.
  var count: Int?
  var cause: CaptureNotice.Cause
}

/// What the readers of a connection know about it.
final class StreamContext {
  let route: Route
  let brokers: Brokers
  let sink: EventSink
  /// The side that opened the connection, once that is known.
  var client: Side? {
    didSet {
      routes = Sides { side in route.from(side, as: client.map { $0 == side ? .client : .server }) }
    }
  }
  /// Whether each stream is read from its first byte.
  var hasStart = Sides { _ in false }
  /// Something was sent that the readers did not get, or did not get in turn.
  var hasMissed = false
  /// The latest segment acknowledges bytes that have not been read, which may yet turn up.
  var isAnsweringUnread = false
  /// How many proxy tunnels have been opened within the connection.
  var tunnels = 0
  private var routes: Sides<Route>

  init(from source: Endpoint?, to destination: Endpoint?, brokers: Brokers, sink: EventSink) {
    let route = Route(
      connection: sink.newConnection(), side: .first, source: source, destination: destination)
    (self.route, routes) = (route, Sides { route.from($0) })
    self.brokers = brokers
    self.sink = sink
  }

  @inline(__always)
  func route(from side: Side) -> Route { side == .first ? routes.first : routes.second }
}

/// The endpoints known to serve MQTT, whose other connections need less proof.
final class Brokers {
  private static let mostRemembered = 4096
  private var seen: Set<Endpoint> = []

  func insert(_ endpoint: Endpoint?) {
    if let endpoint, seen.count < Self.mostRemembered { seen.insert(endpoint) }
  }

  func contains(_ endpoint: Endpoint?) -> Bool {
    if case .ip(_, port: 1883) = endpoint { true } else { endpoint.map(seen.contains) ?? false }
  }
}
