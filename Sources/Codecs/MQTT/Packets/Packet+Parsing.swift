import WirejigCore

extension MQTT.Packet.View {
  /// Reads and checks the packet at the cursor, and leaves the cursor after it. With a `sender`,
  /// it also applies the rules for what that side may send.
  @inlinable @inline(__always)
  public init(parsing input: inout ByteReader, version: MQTT.Version, from sender: MQTT.Sender?)
    throws(DecodeError)
  {
    // Offsets from the packet's start are plainly small, which lets the compiler merge their checks.
    let packet = input.ahead
    // Each branch skips for itself, so that a caller's `switch` on the case can join it.
    if let (publish, size) = MQTT.Publish.View.plain(in: packet, version: version, from: sender) {
      try input.skip(size)
      self = .publish(publish)
    } else if let (view, size) = Self.plain(in: packet, from: sender) {
      try input.skip(size)
      self = view
    } else {
      let (view, size) = try Self.parse(at: input.place, version: version, from: sender)
      try input.skip(size)
      self = view
    }
  }

  /// Takes a copy of the cursor, so that the caller's can stay in registers.
  @usableFromInline @inline(never)
  static func parse(at place: ByteReader.Place, version: MQTT.Version, from sender: MQTT.Sender?)
    throws(DecodeError) -> (view: Self, size: Int)
  {
    var input = ByteReader(at: place)
    let start = input.offset
    let first = try input.byte()
    guard let type = MQTT.PacketType(firstByte: first) else {
      throw .broken(.knownType, "type", found: "0", at: start, version)
    }
    do throws(DecodeError) {
      try type.check(flags: first & 0x0F, at: start, version: version, sender: sender)
      let length: Int
      do { length = try input.variableInteger(version: version) } catch {
        throw error.within("remainingLength")
      }
      _ = try input.narrow(toCount: length)
      var body = MQTT.Parser(input, version: version, sender: sender)
      return (try parse(type, flags: first, from: &body), input.offset &+ length &- start)
    } catch {
      throw error.within(type, version)
    }
  }

  private static func parse(_ type: MQTT.PacketType, flags: UInt8, from body: inout MQTT.Parser)
    throws(DecodeError) -> Self
  {
    let view: Self =
      switch type {
      case .connect: .connect(try .init(parsing: &body))
      case .connectAck: .connectAck(try .init(parsing: &body))
      case .publish: .publish(try .init(parsing: &body, flags: flags))
      case .publishAck: .publishAck(try .init(parsing: &body, type: type))
      case .publishReceived: .publishReceived(try .init(parsing: &body, type: type))
      case .publishRelease: .publishRelease(try .init(parsing: &body, type: type))
      case .publishComplete: .publishComplete(try .init(parsing: &body, type: type))
      case .subscribe: .subscribe(try .init(parsing: &body))
      case .subscribeAck: .subscribeAck(try .init(parsing: &body, type: type))
      case .unsubscribe: .unsubscribe(try .init(parsing: &body))
      case .unsubscribeAck: .unsubscribeAck(try .init(parsing: &body, type: type))
      case .pingRequest: .pingRequest
      case .pingResponse: .pingResponse
      case .disconnect: .disconnect(try .init(parsing: &body, type: type))
      case .auth: .auth(try .init(parsing: &body, type: type))
      }
    try body.input.expectEnd()
    return view
  }
}

extension MQTT.PacketType {
  /// Applies the rules that the first byte alone decides.
  fileprivate func check(flags: UInt8, at offset: Int, version: MQTT.Version, sender: MQTT.Sender?)
    throws(DecodeError)
  {
    if self == .publish {
      guard flags & 0x06 != 0x06 else {
        throw .broken(.publishQoS, "qos", found: "3", at: offset, version)
      }
      guard flags & 0x0E != 0x08 else {
        throw .broken(.duplicateNeedsQoS, "isDuplicate", found: "it set", at: offset, version)
      }
      return
    }
    guard self != .auth || version == .v5 else { throw .authBeforeVersion5(at: offset, version) }
    // 3.1 reads only the QoS bits, and only of the types that are sent at QoS 1.
    let checked: UInt8 = version != .v3_1 ? 0x0F : fixedFlags == 0 ? 0 : 0x06
    guard flags & checked == fixedFlags else {
      throw .wrongFlags(flags, for: self, at: offset, version)
    }
    if let sender, let only = onlySender(in: version), sender != only {
      throw .wrongSender(sender, of: self, at: offset, version)
    }
  }
}
