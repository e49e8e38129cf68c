/// Sends a link's PDUs to ATT: those of its fixed channel, and of channels opened for Enhanced ATT.
final class L2CAPChannels {
  private struct Channel: Hashable {
    var number: Int
    /// Each side numbers the channels that it receives on.
    var sender: Side?
  }

  private static let (att, signalling, enhancedATT) = (4, 5, 0x27)
  private static let dynamicNumbers = 0x40...0x7F
  private static let classicNumbers: Set = [1, 2, 3, 7]

  /// An event has said so, or a channel was used that Low Energy lacks.
  var isClassic = false

  private let route: Route
  private let databases: Sides<GATTDatabase>
  private let sink: EventSink
  private let fixed: ATTBearer
  private var enhanced: [Channel: (bearer: ATTBearer, pending: Fragments)] = [:]
  /// The latest request for Enhanced ATT.
  private var request: (identifier: Int, mtu: Int, numbers: [Int])?

  init(_ route: Route, databases: Sides<GATTDatabase>, sink: EventSink) {
    (self.route, self.databases, self.sink) = (route, databases, sink)
    fixed = ATTBearer(route, databases: databases, mtu: nil, sink: sink)
  }

  func carriesATT(_ number: Int, from side: Side) -> Bool {
    number == Self.att || enhanced[Channel(number: number, sender: side)] != nil
  }

  /// Counts frames of a channel that does not carry ATT.
  func passOver(_ frames: Int, on number: Int) {
    if Self.classicNumbers.contains(number) { isClassic = true }
    let isLowEnergy = !isClassic && number <= Self.dynamicNumbers.upperBound
    sink.passOver(frame: isLowEnergy ? .otherChannel : .classic, count: frames)
  }

  func receive(
    _ payload: Bytes, in frames: Int, on number: Int, from side: Side?, at place: InputPlace
  ) {
    if number == Self.att { return fixed.receive(payload, from: side, at: place) }
    guard let (bearer, pending) = enhanced[Channel(number: number, sender: side)] else {
      if number == Self.signalling { signal(payload, from: side) }
      return passOver(frames, on: number)
    }
    // On these channels a PDU comes in pieces of its own, after its length.
    guard pending.append(payload, frames: frames) else {
      let text = "an ATT PDU is incomplete, because \(CaptureNotice.Cause.overLimit.phrase)"
      sink.lose(.overLimit, in: .att, text, at: place, on: route)
      sink.passOver(frame: .incomplete, count: pending.frames)
      return pending.removeAll()
    }
    if let length = pending.bytes.uint16(0, .little), let pdu = pending.bytes.exactly(length, at: 2)
    {
      bearer.receive(pdu, from: side, at: place)
      pending.removeAll()
    }
  }

  /// A PDU was lost, so whatever spans several cannot be trusted.
  func interrupt() {
    fixed.interrupt()
    for channel in enhanced.values { channel.bearer.interrupt() }
  }

  func end() {
    fixed.end()
    for (_, channel) in enhanced.sorted(by: { $0.key.number < $1.key.number }) {
      close(channel)
    }
  }

  private func close(_ channel: (bearer: ATTBearer, pending: Fragments)?) {
    guard let channel else { return }
    sink.passOver(frame: .incomplete, count: channel.pending.frames)
    channel.bearer.end()
  }

  /// Follows credit-based connection requests (0x17), their responses (0x18) and closing (0x06).
  private func signal(_ command: Bytes, from side: Side?) {
    guard let identifier = command.uint8(1), let first = command.uint16(4, .little),
      let second = command.uint16(6, .little)
    else { return }
    let numbers = stride(from: 12, to: 22, by: 2).compactMap { command.uint16($0, .little) }
    switch command.first {
    case 0x17 where first == Self.enhancedATT: request = (identifier, second, numbers)
    case 0x18:
      guard let request, request.identifier == identifier else { return }
      self.request = nil
      for (theirs, ours) in zip(request.numbers, numbers)
      where Self.dynamicNumbers.contains(theirs) && Self.dynamicNumbers.contains(ours) {
        let bearer = ATTBearer(
          route, databases: databases, mtu: min(request.mtu, first), sink: sink)
        let ends = [
          Channel(number: theirs, sender: side), Channel(number: ours, sender: side?.other),
        ]
        for end in ends {
          close(enhanced.updateValue((bearer, Fragments(sink: sink)), forKey: end))
        }
      }
    case 0x06:
      close(enhanced.removeValue(forKey: Channel(number: first, sender: side)))
      close(enhanced.removeValue(forKey: Channel(number: second, sender: side?.other)))
    default: break
    }
  }
}
