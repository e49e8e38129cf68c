import WirejigMQTT

/// Weighs whether bytes are the start of an MQTT packet, as the protocol has no marker for that.
enum MQTTEvidence {
  enum Verdict: Equatable {
    case enough
    /// Nothing speaks against it yet. The weight is that of the whole packets so far.
    case tooEarly(weight: Int)
    case refuted
  }

  /// The weight of a packet that is unlikely to arise by chance, as it holds a topic.
  static let strong = 4
  /// Packets with no topic to check are doubted past this size, so that chance bytes cannot hold
  /// up the search for long.
  private static let largestUnchecked = 2048

  /// Follows the chain of valid packets from the first byte.
  /// - Parameter isLikelyStart: A segment starts here, which counts as evidence too.
  static func weigh(_ bytes: Bytes, needing needed: Int, isLikelyStart: Bool) -> Verdict {
    var rest = bytes
    var weight = 0
    while !rest.isEmpty {
      if namesProtocol(rest) { return .enough }
      guard isPlausible(rest) else { return .refuted }
      guard case .total(let size) = MQTT.packetLength(of: rest), size <= rest.count else {
        return weight >= max(needed, strong) ? .enough : .tooEarly(weight: weight)
      }
      guard let more = self.weight(of: rest.upTo(size)) else { return .refuted }
      weight += more
      rest = rest.from(size)
      if weight >= max(needed, strong) + (isLikelyStart ? 0 : strong) { return .enough }
    }
    return weight >= needed ? .enough : .tooEarly(weight: weight)
  }

  /// Whether a valid packet could start so.
  static func isPlausible(_ prefix: Bytes) -> Bool {
    guard let first = prefix.uint8(0), isPossible(firstByte: first) else { return false }
    let size: Int
    switch MQTT.packetLength(of: prefix) {
    case .needsMoreBytes: return true
    case .malformed: return false
    case .total(let total): size = total
    }
    let start = headerSize(of: prefix)
    let body = prefix.upTo(size).from(start)
    switch first >> 4 {
    case 1: return size <= largestUnchecked && body.first ?? 0 == 0
    case 3:
      guard let length = body.uint16(0, .big) else { return size - start >= 2 }
      guard length > 0 else { return size <= largestUnchecked }
      let topic = body.from(2).upTo(length)
      guard length < 1024, length + 2 <= size - start,
        topic.allSatisfy({ $0 >= 0x20 && $0 != .ascii("#") && $0 != .ascii("+") })
      else { return false }
      // A topic that is not all there may end inside a character.
      return UTF8Check.firstFault(in: topic).map { topic.count < length && topic.count - $0 < 4 }
        ?? true
    case 12, 13: return size == 2
    default: return size <= largestUnchecked
    }
  }

  /// Whether a packet could start here though no segment does. Every byte of a binary payload is
  /// tried, so this lets through only what chance almost never makes.
  @inline(__always)
  static func standsOut(_ prefix: Bytes) -> Bool {
    guard let first = prefix.first else { return false }
    switch first >> 4 {
    case 1: return first == 0x10 && namesProtocol(prefix)
    case 3:
      guard case .total(let size) = MQTT.packetLength(of: prefix),
        let length = prefix.uint16(headerSize(of: prefix), .big)
      else { return true }
      // A false start with a large length would hold up all that follows.
      return length >= (size > 1 << 14 ? 8 : 3)
    case 4...7: return prefix.uint8(1) ?? 2 == 2
    case 8, 10: return prefix.uint8(1) ?? 0 < 0x80 && prefix.uint8(4) ?? 0 == 0
    case 12, 13: return prefix.uint8(1) ?? 0 == 0
    default: return false
    }
  }

  /// Whether the bytes are exactly one packet, valid or not, in a way that text or the tail of
  /// another packet would not be: most bodies open with the zero of a short length or identifier.
  static func isFramed(_ bytes: Bytes) -> Bool {
    MQTT.packetLength(of: bytes) == .total(bytes.count)
      && bytes.uint8(headerSize(of: bytes)) ?? 0 == 0
  }

  /// Whether this opens a CONNECT, whatever else is wrong with it.
  private static func namesProtocol(_ prefix: Bytes) -> Bool {
    guard let first = prefix.first, first >> 4 == 1 else { return false }
    let body = prefix.from(headerSize(of: prefix))
    return body.starts(with: "\0\u{4}MQTT".utf8) || body.starts(with: "\0\u{6}MQIsdp".utf8)
  }

  private static func headerSize(of prefix: Bytes) -> Int {
    2 + prefix.from(1).upTo(4).prefix { $0 >= 0x80 }.count
  }

  private static func isPossible(firstByte: Int) -> Bool {
    switch firstByte >> 4 {
    case 0: false
    case 3: firstByte & 0x06 != 0x06 && firstByte & 0x0E != 0x08
    case 6, 8, 10: firstByte & 0x0F == 2
    default: firstByte & 0x0F == 0
    }
  }

  private static func weight(of packet: Bytes) -> Int? {
    switch MQTT.Version.v3_1_1.view(of: packet) ?? MQTT.Version.v5.view(of: packet) {
    case nil: nil
    case .publish(let message): message.topic.utf8.count > 0 ? strong : 2
    case .subscribe, .unsubscribe: strong
    default: packet.count > 2 ? 2 : 1
    }
  }
}

extension MQTT.Version {
  /// Nil if the packet is not valid in this version.
  func view(of packet: Bytes) -> MQTT.Packet.View? {
    try? MQTT.Packet.View(decoding: packet, version: self, from: nil)
  }
}
