import WirejigCapture
import WirejigCore

/// The open streams of an input: one for each connection, channel and direction.
final class StreamTable {
  /// Where a stream's pieces come from. It owns all that it holds.
  struct Source {
    let type: MessageType
    let route: Route?
    let sender: Role?
    let isOutgoing: Bool?
    fileprivate let channel: Channel?
    fileprivate let topic: [UInt8]?

    func withChannel(_ body: (Channel?) -> Void) {
      guard let topic else { return body(channel) }
      topic.withUnsafeBytes { body(.topic($0)) }
    }
  }

  private struct Key: Hashable {
    var side: Side?
    var sender: Role?
    var isOutgoing: Bool?
    var topic: [UInt8]?
    var handle: UInt16?
    var uuid: WireUUID?
    var isRead = false
  }

  private final class Entry {
    let number: Int
    let stream: JoinedStream
    var source: Source

    init(number: Int, _ stream: JoinedStream, _ source: Source) {
      (self.number, self.stream, self.source) = (number, stream, source)
    }
  }

  /// What a stream costs before it holds any bytes.
  private static let overhead = 1024

  /// The input is still being written, so nothing is held back for long.
  var isLive = false
  private let limits: CaptureLimits
  private let take: (JoinedStream.Part, Source) -> Void
  /// By connection. Text has 0.
  private var entries: [Int: [Key: Entry]] = [:]
  private var opened = 0
  private var cost = 0

  init(limits: CaptureLimits, take: @escaping (JoinedStream.Part, Source) -> Void) {
    (self.limits, self.take) = (limits, take)
  }

  var isEmpty: Bool { entries.isEmpty }

  func has(_ message: CapturedMessage, on channel: Channel?, from sender: Role?) -> Bool {
    !isEmpty && entries[message.route?.connection ?? 0]?[key(message, channel, sender)] != nil
  }

  /// - Returns: False if all streams had to be cut short to make room.
  func append(
    _ bytes: UnsafeRawBufferPointer, as type: MessageType, of message: CapturedMessage,
    on channel: Channel?,
    from sender: Role?
  ) -> Bool {
    guard let judge = type.judge(from: sender) else { return true }
    let (connection, key) = (message.route?.connection ?? 0, key(message, channel, sender))
    let source = Source(
      type: type, route: message.route, sender: sender, isOutgoing: key.isOutgoing,
      channel: key.topic == nil ? channel : nil,
      topic: key.topic)
    if entries[connection]?[key] == nil {
      let isFromStart = if case .port(_, true, _) = message.carrier { true } else { false }
      let stream = JoinedStream(
        judge, limit: limits.messageSize, isFromStart: isFromStart, isLive: isLive)
      entries[connection, default: [:]][key] = Entry(number: opened, stream, source)
      (opened, cost) = (opened + 1, cost + Self.overhead + (key.topic?.count ?? 0))
    }
    guard let entry = entries[connection]?[key] else { return true }
    // Discovery may show late that a handle has another type.
    guard entry.source.type === type else {
      end(connection, .gap) { $0 == key }
      return append(bytes, as: type, of: message, on: channel, from: sender)
    }
    entry.source = source
    change(entry) { $0.append(bytes, at: message.place, $1) }
    guard cost > limits.bufferedBytes else { return true }
    endAll(.overLimit)
    return false
  }

  /// Tells the streams that may have lost bytes.
  /// - Parameter handle: That of the value that was lost, if it is known.
  func interrupt(_ route: Route?, handle: UInt16?, _ cause: CaptureNotice.Cause) {
    let chosen = sorted(route?.connection ?? 0).filter { key, _ in
      key.side == route?.side && (handle == nil || key.handle == handle)
    }
    for (_, entry) in chosen { change(entry) { $0.interrupt(cause, $1) } }
  }

  func pause() {
    for connection in entries.keys.sorted() {
      for (_, entry) in sorted(connection) { change(entry) { $0.pause($1) } }
    }
  }

  func end(_ connection: Int, _ cause: CaptureNotice.Cause) { end(connection, cause) { _ in true } }

  func endAll(_ cause: CaptureNotice.Cause) {
    for connection in entries.keys.sorted() { end(connection, cause) }
  }

  private func end(_ connection: Int, _ cause: CaptureNotice.Cause, where isOver: (Key) -> Bool) {
    for (key, entry) in sorted(connection) where isOver(key) {
      change(entry) { $0.interrupt(cause, $1) }
      cost -= Self.overhead + (key.topic?.count ?? 0)
      entries[connection]?[key] = nil
    }
    if entries[connection]?.isEmpty == true { entries[connection] = nil }
  }

  private func sorted(_ connection: Int) -> [(key: Key, value: Entry)] {
    entries[connection]?.sorted { $0.value.number < $1.value.number } ?? []
  }

  private func change(_ entry: Entry, _ body: (JoinedStream, (JoinedStream.Part) -> Void) -> Void) {
    cost -= entry.stream.cost
    body(entry.stream) { take($0, entry.source) }
    cost += entry.stream.cost
  }

  private func key(_ message: CapturedMessage, _ channel: Channel?, _ sender: Role?) -> Key {
    var key = Key(side: message.route?.side, sender: sender)
    switch channel {
    case .topic(let utf8): key.topic = Array(utf8)
    case .gatt(let access):
      (key.handle, key.uuid) = (access.handle, access.handle == nil ? access.uuid : nil)
      key.isRead = access.operation == .read
      if access.operation == .update, message.isOutgoing == true { key.isOutgoing = true }
    case nil: key.isOutgoing = message.isOutgoing
    case .http, .port: break
    }
    return key
  }
}
