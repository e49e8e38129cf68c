import WirejigMQTT

@inline(never)
func decodePackets(_ bytes: UnsafeRawBufferPointer, version: MQTT.Version) throws -> UInt64 {
  var input = ByteReader(bytes)
  var sum: UInt64 = 0
  while !input.isAtEnd {
    let view = try MQTT.Packet.View(parsing: &input, version: version)
    if case .publish(let message) = view {
      let sizes = message.topic.utf8.count &<< 16 &+ message.payload.count &<< 32
      sum &+=
        UInt64(message.packetID ?? 0) &+ UInt64(message.qos.rawValue)
        &+ UInt64(truncatingIfNeeded: sizes) &+ 1
    } else {
      sum &+= UInt64(view.packetID ?? 0) &+ 1
    }
  }
  return sum
}
