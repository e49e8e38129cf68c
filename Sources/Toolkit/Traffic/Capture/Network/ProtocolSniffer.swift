/// Tells what a connection carries by its bytes, and hands it to that reader.
///
/// MQTT has no marker, so its reader searches everything that is not plainly something else. On a
/// bound port, all is the user's own protocol but for the TLS or WebSocket around it.
final class ProtocolSniffer: StreamReader {
  private enum State {
    case bound(NetworkPort)
    case mqtt(MQTTReader)
    case tls(TLSReader)
    case other(any StreamReader)
    case skipped(String)
  }

  /// Enough for the longest HTTP method, or a TLS record header.
  private static let openingSize = 8
  private static let longestUpgrade = 8192

  private let context: StreamContext
  private var state: State
  /// Each stream's first bytes, in case they come in tiny segments; nil once they are past.
  private var openings = Sides<[UInt8]?> { _ in [] }

  /// - Parameter isMQTT: Something other than its bytes says so.
  init(_ context: StreamContext, isMQTT: Bool = false) {
    self.context = context
    let bound = context.boundPort(.tcp)
    if let bound, bound.use == .ownProtocol {
      state = .bound(bound.port)
    } else {
      state = .mqtt(
        MQTTReader(context, hasStart: context.hasStart, isAnnounced: isMQTT || bound != nil))
    }
  }

  var unreadKind: String? {
    if case .skipped(let kind) = state { kind } else { reader?.unreadKind }
  }

  func unfinishedCount(from side: Side) -> Int { reader?.unfinishedCount(from: side) ?? 0 }

  func receive(_ bytes: Bytes, from side: Side, at place: InputPlace) {
    switch state {
    case .mqtt(let mqtt):
      if mqtt.isIdentified || !divert(bytes, from: side, at: place) {
        mqtt.receive(bytes, from: side, at: place)
      }
    case .tls(let tls): tls.receive(bytes, from: side, at: place)
    case .other(let reader): reader.receive(bytes, from: side, at: place)
    case .bound:
      openings[side]? += bytes
      if openings[side].map(Self.needsMore) != true { openBoundPort(at: place) }
    case .skipped: break
    }
  }

  func lose(_ gap: Gap, from side: Side, at place: InputPlace) {
    openBoundPort(at: place)
    openings[side] = nil
    context.hasMissed = true
    reader?.lose(gap, from: side, at: place)
  }

  func end(_ side: Side, isClosed: Bool, at place: InputPlace) {
    openBoundPort(at: place)
    reader?.end(side, isClosed: isClosed, at: place)
  }

  private var reader: (any StreamReader)? {
    switch state {
    case .mqtt(let reader): reader
    case .tls(let reader): reader
    case .other(let reader): reader
    case .bound, .skipped: nil
    }
  }

  /// Whether the first bytes on a bound port may yet turn out to be a ClientHello or an upgrade.
  private static func needsMore(_ opening: [UInt8]) -> Bool {
    if opening.count < 6, [0x16, 3].starts(with: opening.prefix(2)) { return true }
    let (text, line) = (Text(opening), Text(opening.prefix { $0 != .ascii("\n") }))
    return opening.count < longestUpgrade && "GET /".utf8.starts(with: opening.prefix(5))
      && opening.count > 1
      && (line.count == text.count || line.has(" HTTP/1.1")) && !text.has("\r\n\r\n")
  }

  @inline(never)
  private func openBoundPort(at place: InputPlace) {
    guard case .bound(let port) = state else { return }
    let first = openings.first?.isEmpty == false ? Side.first : .second
    let opening = Text(openings[first] ?? [])
    let isTLS = opening.withUnsafeBytes { bytes in
      guard TLSRecord.size(at: bytes) != nil, context.mayNest else { return false }
      // A ClientHello or its answer; or in mid-connection, a record of data.
      return bytes[0] == TLSRecord.handshake && [1, 2].contains(bytes.uint8(5))
        || !context.hasStart[first] && bytes.starts(with: [UInt8(TLSRecord.data), 3, 3])
    }
    let isUpgrade =
      opening.begins("GET ")
      && Text(opening.prefix(Self.longestUpgrade).string.lowercased().utf8.filter { !$0.isBlank })
        .has("\nupgrade:websocket")
    if isTLS {
      state = .tls(TLSReader(context))
    } else if isUpgrade {
      state = .other(HTTPReader(context))
    } else {
      state = .other(PortReader(context, port: port, hasStart: context.hasStart))
    }
    for side in [first, first.other] {
      guard let bytes = openings[side].take(), !bytes.isEmpty else { continue }
      bytes.withUnsafeBytes { reader?.receive($0, from: side, at: place) }
    }
  }

  private func divert(_ bytes: Bytes, from side: Side, at place: InputPlace) -> Bool {
    let earlier = openings[side] ?? []
    if openings[side] != nil {
      openings[side] = earlier.count + bytes.count < Self.openingSize ? earlier + bytes : nil
    }
    return !earlier.isEmpty
      && (earlier + bytes).withUnsafeBytes { claim($0, from: side, at: place) }
      || claim(bytes, from: side, at: place)
  }

  private func claim(_ bytes: Bytes, from side: Side, at place: InputPlace) -> Bool {
    let route = context.route(from: context.client ?? side)
    if TLSRecord.size(at: bytes) != nil, context.mayNest {
      state = .tls(TLSReader(context))
    } else if bytes.starts(with: "PRI * HT".utf8) {
      state = .skipped("HTTP/2 connection")
      context.sink.skip(.http, "HTTP/2 is not supported", at: place, on: route)
    } else if HTTPHead.isStart(bytes) {
      state = .other(HTTPReader(context))
    } else if !context.hasStart[side] && WebSocketReader.startsMQTTFrame(bytes) {
      state = .other(WebSocketReader(context, isMQTT: false, hasStart: false))
    } else {
      return false
    }
    reader?.receive(bytes, from: side, at: place)
    return true
  }

}
