/// Tells what a connection carries by its bytes, whatever its ports, and hands it to that reader.
///
/// MQTT has no marker, so its reader searches everything that is not plainly something else.
final class ProtocolSniffer: StreamReader {
  private enum State {
    case mqtt(MQTTReader)
    case other(any StreamReader)
    case skipped(String)
  }

  /// Enough for the longest HTTP method, or a TLS record header.
  private static let openingSize = 8

  private let context: StreamContext
  private var state: State
  /// Each stream's first bytes, in case they come in tiny segments; nil once they are past.
  private var openings = Sides<[UInt8]?> { _ in [] }

  init(_ context: StreamContext) {
    self.context = context
    state = .mqtt(MQTTReader(context, hasStart: context.hasStart))
  }

  var unreadKind: String? {
    if case .skipped(let kind) = state { kind } else { reader?.unreadKind }
  }

  func receive(_ bytes: Bytes, from side: Side, at place: InputPlace) {
    guard case .mqtt(let mqtt) = state else {
      reader?.receive(bytes, from: side, at: place)
      return
    }
    if mqtt.isIdentified || !divert(bytes, from: side, at: place) {
      mqtt.receive(bytes, from: side, at: place)
    }
  }

  func lose(_ gap: Gap, from side: Side, at place: InputPlace) {
    openings[side] = nil
    context.hasMissed = true
    reader?.lose(gap, from: side, at: place)
  }

  func end(_ side: Side, isClosed: Bool, at place: InputPlace) {
    reader?.end(side, isClosed: isClosed, at: place)
  }

  private var reader: (any StreamReader)? {
    switch state {
    case .mqtt(let reader): reader
    case .other(let reader): reader
    case .skipped: nil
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
    if Self.isTLSRecord(bytes) {
      state = .skipped("TLS connection")
      context.sink.skip(.tls, "TLS is encrypted and cannot be read", at: place, on: route)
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

  private static func isTLSRecord(_ bytes: Bytes) -> Bool {
    guard let type = bytes.uint8(0), let version = bytes.uint16(1, .big),
      let length = bytes.uint16(3, .big)
    else { return false }
    return (20...23).contains(type) && (0x0300...0x0304).contains(version)
      && (1...18_432).contains(length)
  }
}
