import WirejigCore

extension MQTT.Packet {
  /// Appends the packet to a writer.
  @inlinable
  public func write(to output: inout ByteWriter, version: MQTT.Version) throws(EncodeError) {
    try write(to: &output, version: version, from: nil)
  }

  /// The packet's bytes, if `sender` may send it.
  @inlinable
  public func encoded(version: MQTT.Version, from sender: MQTT.Sender?) throws(EncodeError)
    -> [UInt8]
  {
    try ByteWriter.collect { output throws(EncodeError) in
      try write(to: &output, version: version, from: sender)
    }
  }

  /// Writes the packet at the start of `buffer`.
  /// - Returns: How many bytes were written.
  @inlinable
  public func encode(into buffer: UnsafeMutableRawBufferPointer, version: MQTT.Version)
    throws(EncodeError) -> Int
  {
    try encode(into: buffer, version: version, from: nil)
  }

  /// Writes the packet at the start of `buffer`, if `sender` may send it.
  /// - Returns: How many bytes were written.
  public func encode(
    into buffer: UnsafeMutableRawBufferPointer, version: MQTT.Version, from sender: MQTT.Sender?
  ) throws(EncodeError) -> Int {
    if let size = writeIfPlain(version: version, from: sender, room: { _ in buffer }) {
      return size
    }
    return try encodeAny(into: buffer, version: version, from: sender)
  }

  /// Its writer would cost the shortcut a large stack frame.
  @inline(never)
  private func encodeAny(
    into buffer: UnsafeMutableRawBufferPointer, version: MQTT.Version, from sender: MQTT.Sender?
  )
    throws(EncodeError) -> Int
  {
    try ByteWriter.fill(buffer) { output throws(EncodeError) in
      try writeAndCheck(to: &output, version: version, from: sender)
    }
  }

  /// Appends the packet to a writer, if `sender` may send it.
  public func write(to output: inout ByteWriter, version: MQTT.Version, from sender: MQTT.Sender?)
    throws(EncodeError)
  {
    if writeIfPlain(version: version, from: sender, room: { output.room(count: $0) }) == nil {
      try writeAndCheck(to: &output, version: version, from: sender)
    }
  }

  /// Writes one of the commonest packets, if it is sure to be valid.
  /// - Parameter room: Gives the buffer for a packet of some size.
  /// - Returns: The size; or nil, with nothing written, for any other packet or too little room.
  @inline(__always)
  private func writeIfPlain(
    version: Version, from sender: MQTT.Sender?, room: (Int) -> UnsafeMutableRawBufferPointer
  ) -> Int? {
    @inline(__always)
    func short(_ type: MQTT.PacketType, _ id: UInt16? = nil) -> Int? {
      let size = id == nil ? 2 : 4
      let fits = ByteWriter.fill(room(size), exactly: size) { output in
        output.byte(type.firstByte)
        output.byte(UInt8(size - 2))
        if let id { output.integer(id, .big) }
      }
      return fits ? size : nil
    }
    switch self {
    case .publish(let publish): return publish.writeIfPlain(version: version, room: room)
    case .publishAck(let ack) where ack.isPlainlyValid: return short(.publishAck, ack.packetID)
    case .pingRequest where sender != .server: return short(.pingRequest)
    case .pingResponse where sender != .client: return short(.pingResponse)
    default: return nil
    }
  }

  /// The writers refuse only what the bytes could not show. Every other rule lives in the parser
  /// alone, so the two directions cannot drift apart.
  @inline(never)
  private func writeAndCheck(
    to output: inout ByteWriter, version: Version, from sender: MQTT.Sender?
  )
    throws(EncodeError)
  {
    let start = output.offset
    do { try writeFrame(to: &output, version: version) } catch { throw error.within(type) }
    var input = ByteReader(output.bytes(from: start, to: output.offset))
    do { _ = try View(parsing: &input, version: version, from: sender) } catch {
      throw EncodeError(error)
    }
  }

  private func writeFrame(to output: inout ByteWriter, version: MQTT.Version) throws(EncodeError) {
    if case .publish(let body) = self { return try body.write(to: &output, version: version) }
    let type = type
    guard type != .auth || version == .v5 else {
      throw EncodeError(.authBeforeVersion5(at: 0, version))
    }
    output.byte(type.firstByte)
    let length = try output.openLength(atLeast: 0)
    switch self {
    case .connect(let body): try body.write(to: &output, version: version)
    case .connectAck(let body): try body.write(to: &output, version: version)
    case .publishAck(let body), .publishReceived(let body), .publishRelease(let body),
      .publishComplete(let body):
      try body.write(to: &output, version: version)
    case .subscribe(let body): try body.write(to: &output, version: version)
    case .unsubscribe(let body): try body.write(to: &output, version: version)
    case .subscribeAck(let body), .unsubscribeAck(let body):
      try body.write(to: &output, type: type, version: version)
    case .disconnect(let body), .auth(let body): try body.write(to: &output, version: version)
    case .pingRequest, .pingResponse, .publish: break
    }
    try output.close(length)
  }
}
