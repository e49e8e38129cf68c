/// Joins the payloads of WebSocket frames into two streams, and reads those as MQTT.
final class WebSocketReader: StreamReader {
  private struct Direction {
    var header: [UInt8] = []
    var frame: WebSocketFrame?
    /// How much of the frame's payload has passed.
    var offset = 0
    var isLost: Bool
  }

  private let context: StreamContext
  private let mqtt: MQTTReader
  private var directions: Sides<Direction>
  private var isCompressed = false

  /// - Parameter isMQTT: The handshake names MQTT as the subprotocol.
  init(_ context: StreamContext, isMQTT: Bool, hasStart: Bool) {
    self.context = context
    mqtt = MQTTReader(context, hasStart: Sides { _ in hasStart }, isAnnounced: isMQTT)
    directions = Sides { _ in Direction(isLost: !hasStart) }
  }

  /// Whether a segment opens with a binary frame that opens with an MQTT packet.
  static func startsMQTTFrame(_ bytes: Bytes) -> Bool {
    guard bytes.first == 0x82, let frame = WebSocketFrame(bytes) else { return false }
    let payload = bytes.from(frame.headerSize).upTo(frame.length)
    return !payload.isEmpty
      && frame.unmask(payload, at: 0) {
        switch MQTTEvidence.weigh($0, needing: 1, isLikelyStart: true) {
        case .enough: true
        case .tooEarly: $0.count > 64 && $0.count < frame.length && $0[0] >> 4 == 3
        case .refuted: false
        }
      }
  }

  var unreadKind: String? { mqtt.isIdentified ? nil : "unread WebSocket connection" }

  func receive(_ bytes: Bytes, from side: Side, at place: InputPlace) {
    guard !directions[side].isLost || Self.startsMQTTFrame(bytes) else { return }
    directions[side].isLost = false
    var rest = bytes
    while !rest.isEmpty && !directions[side].isLost && !isCompressed {
      guard let frame = directions[side].frame else {
        rest = readHeader(rest, from: side, at: place)
        continue
      }
      let offset = directions[side].offset
      let part = rest.upTo(frame.length - offset)
      if !frame.isControl {
        frame.unmask(part, at: offset) { mqtt.receive($0, from: side, at: place) }
      }
      advance(side, by: part.count)
      rest = rest.from(part.count)
    }
  }

  func lose(_ gap: Gap, from side: Side, at place: InputPlace) {
    guard !isCompressed else { return }
    if let frame = directions[side].frame, let count = gap.count,
      count <= frame.length - directions[side].offset
    {
      if !frame.isControl { mqtt.lose(gap, from: side, at: place) }
      advance(side, by: count)
    } else {
      directions[side] = Direction(isLost: true)
      mqtt.lose(Gap(count: nil, cause: gap.cause), from: side, at: place)
    }
  }

  func end(_ side: Side, isClosed: Bool, at place: InputPlace) {
    mqtt.end(side, isClosed: isClosed, at: place)
  }

  private func advance(_ side: Side, by count: Int) {
    directions[side].offset += count
    if directions[side].offset == directions[side].frame?.length {
      (directions[side].frame, directions[side].offset) = (nil, 0)
    }
  }

  private func readHeader(_ bytes: Bytes, from side: Side, at place: InputPlace) -> Bytes {
    let earlier = directions[side].header
    let found =
      earlier.isEmpty
      ? WebSocketFrame(bytes)
      : (earlier + bytes.upTo(WebSocketFrame.longestHeader)).withUnsafeBytes(WebSocketFrame.init)
    guard let frame = found else {
      directions[side].header += bytes
      return .empty
    }
    directions[side].header = []
    if !frame.isWellFormed {
      lose(Gap(count: nil, cause: .damaged), from: side, at: place)
    } else if frame.isCompressed {
      isCompressed = true
      context.sink.skip(
        .http, "compressed WebSocket frames are not supported", at: place,
        on: context.route(from: side))
    } else if frame.length > 0 {
      directions[side].frame = frame
      context.client = context.client ?? (frame.mask == nil ? side.other : side)
    }
    return bytes.from(frame.headerSize - earlier.count)
  }
}
