import WirejigCore

/// The packets that make up most traffic, in code that is small enough to inline. A shortcut takes
/// only what is plainly valid. It leaves all else, and every error, to the parser.
extension MQTT.Packet.View {
  /// Reads a PUBACK that is its identifier alone, or a PUBLISH below 16 KiB with an ASCII topic.
  @inlinable @inline(__always)
  static func plain(in input: ByteReader, version: MQTT.Version, from sender: MQTT.Sender?)
    -> (view: Self, size: Int)?
  {
    let start = input.offset
    if input.peek(at: start) == MQTT.PacketType.publishAck.firstByte {
      guard input.peek(at: start &+ 1) == 2, let id = input.peekPacketID(at: start &+ 2) else {
        return nil
      }
      return (.publishAck(.init(packetID: id)), 4)
    }
    guard let head = input.peekWord(at: start),
      let (publish, size) = MQTT.Publish.View.plain(
        in: input, head: head, version: version, from: sender)
    else { return nil }
    return (.publish(publish), size)
  }
}

extension MQTT.Publish.View {
  /// - Parameter head: The first eight bytes, the first one lowest.
  @inlinable @inline(__always)
  static func plain(
    in input: ByteReader, head: UInt64, version: MQTT.Version, from sender: MQTT.Sender?
  )
    -> (view: Self, size: Int)?
  {
    // One bit for each first byte from 0x30 on: all but QoS 3, and DUP at QoS 0.
    let first = UInt8(truncatingIfNeeded: head)
    guard first &>> 4 == 3, UInt16(0x3C3F) &>> (first & 0x0F) & 1 == 1 else { return nil }
    // Whether the length has a second byte is hard to predict, so this computes with it.
    let extra = Int(truncatingIfNeeded: head &>> 15 & 1)
    let high = Int(truncatingIfNeeded: head &>> 16 & 0xFF) & (0 &- extra)
    let size = 2 &+ extra &+ Int(truncatingIfNeeded: head &>> 8 & 0x7F) &+ high &<< 7
    guard high >= extra, high < 0x80, size <= input.remaining else { return nil }
    let topicSize = Int(UInt16(truncatingIfNeeded: head &>> (16 &+ 8 &* extra)).byteSwapped)
    let (topicStart, end) = (input.offset &+ 4 &+ extra, input.offset &+ size)
    var offset = topicStart &+ topicSize
    guard topicSize > 0, let topic = input.peekBytes(from: topicStart, to: offset),
      topic.isPlainASCII(allowingWildcards: false)
    else { return nil }
    var packetID: UInt16 = 0
    if first & 0x06 != 0 {
      guard let id = input.peekPacketID(at: offset) else { return nil }
      (packetID, offset) = (id, offset &+ 2)
    }
    guard offset <= end, var payload = input.peekBytes(from: offset, to: end) else { return nil }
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

extension ByteReader {
  /// Nil for 0, which is no identifier.
  @inlinable @inline(__always)
  func peekPacketID(at offset: Int) -> UInt16? {
    guard let high = peek(at: offset), let low = peek(at: offset &+ 1), high | low != 0 else {
      return nil
    }
    return UInt16(high) &<< 8 | UInt16(low)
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
