import WirejigCore

extension MQTT.Packet {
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

  /// Writes the packet at the start of `buffer`, if `sender` may send it.
  /// - Returns: How many bytes were written.
  @inlinable
  public func encode(
    into buffer: UnsafeMutableRawBufferPointer, version: MQTT.Version, from sender: MQTT.Sender?
  ) throws(EncodeError) -> Int {
    try ByteWriter.fill(buffer) { output throws(EncodeError) in
      try write(to: &output, version: version, from: sender)
    }
  }

  /// Appends the packet to a writer, if `sender` may send it.
  public func write(to output: inout ByteWriter, version: MQTT.Version, from sender: MQTT.Sender?)
    throws(EncodeError)
  {
    switch self {
    case .publish(let publish): if publish.writeIfPlain(to: &output, version: version) { return }
    case .publishAck(let ack) where ack.isPlainlyValid: return ack.writeShortPublishAck(to: &output)
    default: break
    }
    try writeAndCheck(to: &output, version: version, from: sender)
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
