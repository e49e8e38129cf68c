import WirejigMQTT

/// What both directions of a possible MQTT connection share, and the way out for its packets.
final class MQTTSession {
  let context: StreamContext
  private(set) var isIdentified = false
  /// The connection is MQTT, or its port or handshake says that it should be.
  private(set) var isExpected: Bool
  private var isWhole = true
  /// Without TCP's handshake, CONNECT and then CONNACK show that both directions are seen from the start.
  @exclusivity(unchecked) private var awaitedOpenings: ArraySlice<UInt8>
  @exclusivity(unchecked) private var guess = VersionGuess()

  init(_ context: StreamContext, hasStart: Sides<Bool>, isAnnounced: Bool) {
    self.context = context
    awaitedOpenings = hasStart.first && hasStart.second ? [] : [0x10, 0x20]
    let (route, brokers) = (context.route, context.brokers)
    let serves = Sides { brokers.contains(route.from($0).source) }
    isExpected = isAnnounced || serves.first || serves.second
    if context.client == nil && serves.first != serves.second {
      context.client = serves.first ? .second : .first
    }
  }

  func identify() { (isIdentified, isExpected) = (true, true) }

  @inline(__always)
  func deliver(_ packet: Bytes, from side: Side, at place: InputPlace) {
    if guess.basis != .seen { learn(from: packet, side: side) }
    if !awaitedOpenings.isEmpty, awaitedOpenings.removeFirst() != packet.first { isWhole = false }
    let about = MQTTContext(
      version: guess.version, basis: guess.basis, isWhole: isWhole && !context.hasMissed)
    context.sink.deliver(packet, as: .mqtt(about), at: place, on: context.route(from: side))
  }

  func lose(
    _ cause: CaptureNotice.Cause, _ text: String, bytes: Bytes = .empty, from side: Side,
    at place: InputPlace
  ) {
    isWhole = false
    context.sink.lose(
      cause, in: .mqtt, text, at: place, on: context.route(from: side), bytes: bytes)
  }

  func loseStart(
    _ prefix: Bytes, to cause: CaptureNotice.Cause, from side: Side, at place: InputPlace
  ) {
    let name = prefix.first.flatMap { MQTT.PacketType(rawValue: $0 >> 4)?.description } ?? "packet"
    var size = ""
    if case .total(let total) = MQTT.packetLength(of: prefix) { size = " of \(total) bytes" }
    let text = "a \(name)\(size) is incomplete, because \(cause.phrase)"
    lose(cause, text, bytes: prefix, from: side, at: place)
  }

  @inline(never)
  private func learn(from packet: Bytes, side: Side) {
    defer { guess.learn(from: packet) }
    guard let type = packet.first.flatMap({ MQTT.PacketType(rawValue: $0 >> 4) }),
      let sender = type.onlySender(in: .v5)
    else { return }
    // A broker may dial out to a client, so CONNECT outranks the TCP handshake.
    if context.client == nil || type == .connect && guess.basis == .unknown {
      context.client = sender == .client ? side : side.other
    }
    if let client = context.client {
      context.brokers.insert(context.route.from(client).destination)
    }
  }
}
