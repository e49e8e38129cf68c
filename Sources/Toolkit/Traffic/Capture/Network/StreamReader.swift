import WirejigCore

/// Reads the two byte streams of a connection, each in order.
protocol StreamReader: AnyObject {
  /// Each call starts where a segment did, which is a likely place for a message to start.
  func receive(_ bytes: Bytes, from side: Side, at place: InputPlace)
  func lose(_ gap: Gap, from side: Side, at place: InputPlace)
  /// - Parameter isClosed: The sender ended the stream; otherwise the capture did.
  func end(_ side: Side, isClosed: Bool, at place: InputPlace)
  /// What to call the connection in the summary, if it gave no messages.
  var unreadKind: String? { get }
  /// How many of the latest bytes are the start of a message whose end has not come.
  func unfinishedCount(from side: Side) -> Int
}

extension StreamReader {
  func unfinishedCount(from side: Side) -> Int { 0 }
}

/// Bytes of a stream that the capture lacks.
struct Gap {
  /// Nil if unknown.
  var count: Int?
  var cause: CaptureNotice.Cause

  var phrase: String {
    let amount = count.map { Wording.count($0, "byte") } ?? "part"
    return switch cause {
    case .snapLength: "the snap length cut \(amount) of the stream"
    case .overLimit: "part of the stream is past the limit on message size or buffered bytes"
    case .damaged: "part of the stream is damaged"
    default: "the capture lacks \(amount) of the stream"
    }
  }
}

/// What the readers of a connection know about it.
final class StreamContext {
  private static let mostTunnels = 4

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
  /// How many proxy tunnels and layers of TLS have been opened within the connection.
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

  var mayNest: Bool { tunnels < Self.mostTunnels }

  /// The server's port, if something is bound to it. With no handshake in view, that tells who the server is.
  func boundPort(_ transport: NetworkPort.Transport) -> (port: NetworkPort, use: NetworkPort.Use)? {
    for server in client.map({ [$0.other] }) ?? [.second, .first] {
      guard case .ip(_, let number) = route(from: server).source,
        case let port = NetworkPort(transport, number),
        let use = sink.use(of: port)
      else { continue }
      if client == nil { client = server.other }
      return (port, use)
    }
    return nil
  }

  /// Counts a connection that gave no messages.
  func passOver(_ kind: String, frames: Int) {
    sink.passOver(kind, frames: frames)
    guard kind == CaptureSummary.unrecognizedConnection, case .ip(_, let first) = route.source,
      case .ip(_, let second) = route.destination
    else { return }
    let port = client.map { $0 == .first ? second : first } ?? min(first, second)
    sink.summary.unreadPorts[NetworkPort(.tcp, port), default: 0] += frames
  }
}

/// The endpoints known to serve MQTT, whose other connections need less proof.
final class Brokers {
  private static let mostRemembered = 4096
  private var seen: Set<Endpoint> = []

  func insert(_ endpoint: Endpoint?) {
    if let endpoint, seen.count < Self.mostRemembered { seen.insert(endpoint) }
  }

  func contains(_ endpoint: Endpoint?) -> Bool {
    switch endpoint {
    case .ip(_, port: 1883), .ip(_, port: 8883): true
    default: endpoint.map(seen.contains) ?? false
    }
  }
}
