/// Joins the payloads of WebSocket frames into two streams, and reads those as MQTT or as a bound port's.
final class WebSocketReader: StreamReader {
  private struct Direction {
    var header: [UInt8] = []
    var frame: WebSocketFrame?
    /// How much of the frame's payload has passed.
    var offset = 0
    var isLost: Bool
    /// Only the first frame of a message says so.
    var isCompressed = false
    var inflater: MessageInflater?
    /// The rest of a message that could not be unpacked is passed over.
    var isSpoiled = false
    /// Why later messages may refer to bytes that are not known.
    var loss: CaptureNotice.Cause?
  }

  private let context: StreamContext
  private let inner: any StreamReader
  private var directions: Sides<Direction>

  /// - Parameter isMQTT: The handshake names MQTT as the subprotocol.
  init(_ context: StreamContext, isMQTT: Bool, hasStart: Bool) {
    self.context = context
    let starts = Sides { _ in hasStart }
    if let (port, use) = context.boundPort(.tcp), use == .ownProtocol {
      inner = PortReader(context, port: port, hasStart: starts)
    } else {
      inner = MQTTReader(context, hasStart: starts, isAnnounced: isMQTT)
    }
    directions = Sides { _ in Direction(isLost: !hasStart, loss: hasStart ? nil : .gap) }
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

  var unreadKind: String? { inner.unreadKind.map { _ in "unread WebSocket connection" } }

  func unfinishedCount(from side: Side) -> Int {
    directions[side].frame.map { $0.headerSize + directions[side].offset }
      ?? directions[side].header.count
  }

  func receive(_ bytes: Bytes, from side: Side, at place: InputPlace) {
    guard !directions[side].isLost || Self.startsMQTTFrame(bytes) || Self.isInStep(bytes) else {
      return context.sink.passOver("unaligned WebSocket segment")
    }
    directions[side].isLost = false
    var rest = bytes
    while !rest.isEmpty && !directions[side].isLost {
      guard let frame = directions[side].frame else {
        rest = readHeader(rest, from: side, at: place)
        continue
      }
      let offset = directions[side].offset
      let part = rest.upTo(frame.length - offset)
      if !frame.isControl { frame.unmask(part, at: offset) { pass($0, from: side, at: place) } }
      advance(side, by: part.count, at: place)
      rest = rest.from(part.count)
    }
  }

  func lose(_ gap: Gap, from side: Side, at place: InputPlace) {
    guard let frame = directions[side].frame, let count = gap.count,
      count <= frame.length - directions[side].offset
    else {
      directions[side] = Direction(isLost: true, loss: gap.cause)
      return inner.lose(Gap(count: nil, cause: gap.cause), from: side, at: place)
    }
    if directions[side].isCompressed, !frame.isControl {
      spoil(side, gap.cause, at: place)
    } else if !frame.isControl {
      inner.lose(gap, from: side, at: place)
    }
    advance(side, by: count, at: place)
  }

  func end(_ side: Side, isClosed: Bool, at place: InputPlace) {
    inner.end(side, isClosed: isClosed, at: place)
  }

  /// Whether a message starts the segment: frames fill it exactly, or three come in a row.
  private static func isInStep(_ segment: Bytes) -> Bool {
    guard let first = WebSocketFrame(segment), first.startsMessage else { return false }
    var rest = segment
    for _ in 0..<3 {
      guard let frame = WebSocketFrame(rest), frame.isWellFormed,
        (frame.mask == nil) == (first.mask == nil),
        frame.headerSize + frame.length <= rest.count
      else { return false }
      rest = rest.from(frame.headerSize + frame.length)
      if rest.isEmpty { return frame.isLast }
    }
    return true
  }

  /// - Parameter payload: Nil at the end of a compressed message.
  private func pass(_ payload: Bytes?, from side: Side, at place: InputPlace) {
    func take(_ bytes: Bytes) { inner.receive(bytes, from: side, at: place) }
    guard directions[side].isCompressed else { return payload.map(take) ?? () }
    guard !directions[side].isSpoiled else { return }
    guard let inflater = directions[side].inflater ?? MessageInflater(sink: context.sink) else {
      return spoil(side, .overLimit, at: place)
    }
    directions[side].inflater = inflater
    let failure =
      if let payload { inflater.unpack(payload, take) } else { inflater.endMessage(take) }
    if let failure {
      spoil(side, failure == .damaged ? directions[side].loss ?? failure : failure, at: place)
    }
  }

  private func spoil(_ side: Side, _ cause: CaptureNotice.Cause, at place: InputPlace) {
    guard !directions[side].isSpoiled else { return }
    (directions[side].isSpoiled, directions[side].inflater, directions[side].loss) = (
      true, nil, cause
    )
    inner.lose(Gap(count: nil, cause: cause), from: side, at: place)
  }

  private func advance(_ side: Side, by count: Int, at place: InputPlace) {
    directions[side].offset += count
    guard let frame = directions[side].frame, directions[side].offset == frame.length else {
      return
    }
    (directions[side].frame, directions[side].offset) = (nil, 0)
    if frame.isLast, !frame.isControl { pass(nil, from: side, at: place) }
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
    } else {
      if frame.startsMessage {
        (directions[side].isCompressed, directions[side].isSpoiled) = (frame.isCompressed, false)
      }
      directions[side].frame = frame
      context.client = context.client ?? (frame.mask == nil ? side.other : side)
      advance(side, by: 0, at: place)
    }
    return bytes.from(frame.headerSize - earlier.count)
  }
}
