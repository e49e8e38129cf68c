import WirejigCore

/// The packets that make up most traffic, in code that is small enough to inline. A shortcut takes
/// only what is plainly valid. It leaves all else, and every error, to the parser.
extension MQTT.Packet.View {
  /// Reads a PUBACK that is its identifier alone, or a ping.
  /// - Parameter head: The first eight bytes of `input`, the first one lowest.
  @inlinable @inline(__always)
  static func plain(in input: ByteReader, head: UInt64, from sender: MQTT.Sender?)
    -> (view: Self, size: Int)?
  {
    let (first, length) = (UInt8(truncatingIfNeeded: head), head &>> 8 & 0xFF)
    guard input.remaining >= 2 &+ Int(truncatingIfNeeded: length) else { return nil }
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
  /// Reads a PUBLISH below 16 KiB with an ASCII topic, which starts at offset 0.
  /// - Parameter head: The first eight bytes of `input`, the first one lowest.
  @inlinable @inline(__always)
  static func plain(
    in input: ByteReader, head: UInt64, version: MQTT.Version, from sender: MQTT.Sender?
  )
    -> (view: Self, size: Int)?
  {
    // One bit for each first byte from 0x30 on: all but QoS 3, and DUP at QoS 0.
    let first = UInt8(truncatingIfNeeded: head)
    guard _fastPath(first &>> 4 == 3), UInt16(0x3C3F) &>> (first & 0x0F) & 1 == 1 else {
      return nil
    }
    // Whether the length has a second byte is hard to predict, so this computes with it.
    let extra = Int(truncatingIfNeeded: head &>> 15 & 1)
    let high = Int(truncatingIfNeeded: head &>> 16 & 0xFF) & (0 &- extra)
    let size = 2 &+ extra &+ Int(truncatingIfNeeded: head &>> 8 & 0x7F) &+ high &<< 7
    guard high >= extra, high < 0x80, size <= input.remaining else { return nil }
    let topicSize = Int(UInt16(truncatingIfNeeded: head &>> (16 &+ 8 &* extra)).byteSwapped)
    // So is whether an identifier follows.
    let hasID = UInt16((first &>> 1 | first &>> 2) & 1)
    let topicEnd = 4 &+ extra &+ topicSize
    let payloadStart = topicEnd &+ 2 &* Int(hasID)
    guard topicSize > 0, var payload = input.peekBytes(from: payloadStart, to: size),
      let topic = input.peekBytes(from: 4 &+ extra, to: topicEnd),
      topic.isPlainASCII(allowingWildcards: false)
    else { return nil }
    let beforePayload = input.peek(UInt16.self, at: payloadStart &- 2) ?? 0
    let packetID = UInt16(bigEndian: beforePayload) & (0 &- hasID)
    guard packetID >= hasID else { return nil }
    var properties = UnsafeRawBufferPointer.noBytes
    if version == .v5 {
      guard let parts = payload.splittingOffProperties(from: sender) else { return nil }
      (properties, payload) = parts
    }
    let view = Self(
      topic: WireText(checked: topic), payload: payload, propertyBytes: properties,
      packetIDOrZero: packetID, flags: first)
    return (view, size)
  }
}

extension UnsafeRawBufferPointer {
  /// The properties of a PUBLISH that these bytes start with, and the rest; nil if they are invalid.
  @usableFromInline
  func splittingOffProperties(from sender: MQTT.Sender?) -> (Self, Self)? {
    var body = MQTT.Parser(ByteReader(self), version: .v5, sender: sender)
    return (try? body.properties(in: .publish)).map { ($0.bytes, body.input.rest()) }
  }
}
