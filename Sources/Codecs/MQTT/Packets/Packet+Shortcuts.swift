import WirejigCore

/// The packets that make up most traffic, in code that is small enough to inline. A shortcut takes
/// only what is plainly valid. It leaves all else, and every error, to the parser.
extension MQTT.Packet.View {
  /// Reads a PUBACK that is its identifier alone, or a ping.
  @inlinable @inline(__always)
  static func plain(in input: ByteWindow, from sender: MQTT.Sender?) -> (view: Self, size: Int)? {
    let head = input.paddedWord(at: 0)
    let (first, length) = (UInt8(truncatingIfNeeded: head), head &>> 8 & 0xFF)
    guard input.count >= 2 &+ Int(truncatingIfNeeded: length) else { return nil }
    let id = UInt16(truncatingIfNeeded: head &>> 16).byteSwapped
    if first == MQTT.PacketType.publishAck.firstByte, length == 2, id != 0 {
      return (.publishAck(.init(packetID: id)), 4)
    }
    guard length == 0 else { return nil }
    if first == MQTT.PacketType.pingRequest.firstByte, sender != .server {
      return (.pingRequest, 2)
    }
    if first == MQTT.PacketType.pingResponse.firstByte, sender != .client {
      return (.pingResponse, 2)
    }
    return nil
  }
}

extension MQTT.Publish.View {
  /// Reads a PUBLISH below 16 KiB that has a topic and is no duplicate.
  @inlinable @inline(__always) static func plain(
    in input: ByteWindow, version: MQTT.Version, from sender: MQTT.Sender?
  )
    -> (view: Self, size: Int)?
  {
    // The six first bytes from 0x30 on are QoS 0 to 2, each retained or not.
    guard _fastPath(input.count >= 8), let first = input.peek(at: 0), _fastPath(first &- 0x30 < 6)
    else { return nil }
    // Whether the length has a second byte is hard to predict, so this computes with it.
    guard let low = input.peek(Int8.self, at: 1), let second = input.peek(at: 2) else { return nil }
    let hasSecond = Int(low) &>> 8
    // Read with its sign, a first byte that goes on is 128 below its seven bits.
    let size = Int(low) &+ 2 &+ (Int(second) &<< 7 &+ 129) & hasSecond
    let extra = 0 &- hasSecond
    guard Int(second &- 1) & hasSecond < 0x7F, size <= input.count else { return nil }
    let topicSize = Int(UInt16(bigEndian: input.peek(UInt16.self, at: 2 &+ extra) ?? 0))
    // So is whether an identifier follows. Adding 6 carries into bit 3 just above QoS 0.
    let hasID = UInt16((first &+ 6) &>> 3 & 1)
    let topicEnd = 4 &+ extra &+ topicSize
    let afterID = topicEnd &+ 2 &* Int(hasID)
    guard afterID <= size, let topic = input.peekBytes(from: 4 &+ extra, to: topicEnd),
      _fastPath(ByteWindow(topic).isFewBlocksOfASCII(above: 0x2B)) || topic.isTopicName
    else { return nil }
    let packetID = UInt16(bigEndian: input.peek(UInt16.self, at: afterID &- 2) ?? 0) & (0 &- hasID)
    guard packetID >= hasID else { return nil }
    var (properties, payloadStart) = (UnsafeRawBufferPointer.noBytes, afterID)
    if version == .v5 {
      let length = Int(input.peek(at: afterID) ?? 0xFF)
      payloadStart = afterID &+ 1 &+ length
      guard length < 0x80, payloadStart <= size,
        let block = input.peekBytes(from: afterID &+ 1, to: payloadStart),
        length == 0
          || input.hasPlainProperties(from: afterID &+ 1, to: payloadStart, sender: sender)
      else { return nil }
      properties = block
    }
    guard let payload = input.peekBytes(from: payloadStart, to: size) else { return nil }
    let view = Self(
      topic: WireText(checked: topic), payload: payload, propertyBytes: properties,
      packetIDOrZero: packetID, flags: first)
    return (view, size)
  }
}

extension ByteWindow {
  /// Whether these properties are plainly valid in a PUBLISH. False only leaves them to the parser.
  @usableFromInline @_transparent  // The optimiser finds it too large to heed `@inline(__always)`.
  func hasPlainProperties(from start: Int, to end: Int, sender: MQTT.Sender?) -> Bool {
    // Offsets that are plainly small let the compiler drop half of the checks.
    let end = end & 0xFFFF
    var (offset, present) = (start & 0xFFFF, MQTT.PropertySet())
    while UInt(bitPattern: offset) < UInt(end) {
      guard let (id, high, low) = peek((UInt8, UInt8, UInt8).self, at: offset) else { return false }
      let number = Int(high) &<< 8 | Int(low)
      offset &+= 1
      guard present.insert(.init(rawValue: id)) || id == 0x26 else { return false }
      switch id {
      // payloadFormat
      case 0x01: offset &+= 1
      // messageExpiryInterval
      case 0x02: offset &+= 4
      // contentType, responseTopic and userProperty
      case 0x03, 0x08, 0x26:
        let text = offset &+ 2
        offset = text &+ number
        guard isASCII(above: id == 0x08 ? 0x2B : 0, from: text, to: offset) else { return false }
        guard id == 0x26 else { continue }
        guard let length = peek(UInt16.self, at: offset), case let value = offset &+ 2 else {
          return false
        }
        offset = value &+ Int(length.bigEndian)
        guard isASCII(above: 0, from: value, to: offset) else { return false }
      // correlationData
      case 0x09: offset &+= 2 &+ number
      // subscriptionID
      case 0x0B where sender != .client && (1..<0x80).contains(high): offset &+= 1
      // topicAlias
      case 0x23 where number != 0: offset &+= 2
      default: return false
      }
    }
    return offset == end
  }
}
