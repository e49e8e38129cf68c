import Peers

extension Race {
  static var items: [Race] {
    [
      Race(
        work: "Sensor CBOR to the owned type", file: "sensor-cbor.bin",
        wirejig: { chunk in Trial { try decodeCBOR(chunk) } },
        peers: [
          Peer(name: "libcbor", target: 1) { chunk in Trial { libcbor_sensors(chunk.messages) } }
        ]),
      Race(
        work: "Sensor protobuf to the owned type", file: "sensor-protobuf.bin",
        wirejig: { chunk in Trial { try decodeProtobuf(chunk) } },
        peers: [
          Peer(name: "nanopb", target: 1) { chunk in Trial { nanopb_sensors(chunk.messages) } }
        ]),
      Race(
        work: "1 KiB with a CRC-32 to a view", file: "block.bin",
        wirejig: { chunk in Trial { try decodeBlocks(chunk) } },
        peers: [Peer(name: "zlib", target: 0.5) { chunk in Trial { zlib_blocks(chunk.messages) } }]),
    ]
  }
}

private func decodeCBOR(_ chunk: Chunk) throws -> UInt64 {
  func bits(_ vector: Bench.CBORVector?) -> UInt64 {
    vector.map { $0.x.bitPattern &+ $0.y.bitPattern &+ $0.z.bitPattern } ?? 0
  }
  var sum: UInt64 = 0
  try chunk.forEachMessage { bytes in
    let value = try Bench.CBORSensors(decoding: bytes)
    sum &+= UInt64(value.timestamp ?? 0) &+ UInt64(value.battery ?? 0)
    sum &+= value.proximity == true ? 1 : 0
    sum &+= bits(value.acceleration) &+ bits(value.gps) &+ bits(value.gravity)
    sum &+= bits(value.field) &+ bits(value.orientation) &+ bits(value.rotation)
    sum &+= value.altitude.map { $0.pressure.bitPattern &+ $0.relative.bitPattern } ?? 0
  }
  return sum
}

private func decodeProtobuf(_ chunk: Chunk) throws -> UInt64 {
  func bits(_ vector: Bench.ProtobufVector?) -> UInt64 {
    vector.map { $0.x.bitPattern &+ $0.y.bitPattern &+ $0.z.bitPattern } ?? 0
  }
  var sum: UInt64 = 0
  try chunk.forEachMessage { bytes in
    let value = try Bench.ProtobufSensors(decoding: bytes)
    sum &+= UInt64(value.timestamp) &+ UInt64(value.battery)
    sum &+= value.proximity ? 1 : 0
    sum &+= bits(value.acceleration) &+ bits(value.gps) &+ bits(value.gravity)
    sum &+= bits(value.field) &+ bits(value.orientation) &+ bits(value.rotation)
    sum &+= value.altitude.map { $0.pressure.bitPattern &+ $0.relative.bitPattern } ?? 0
  }
  return sum
}

private func decodeBlocks(_ chunk: Chunk) throws -> UInt64 {
  var sum: UInt64 = 0
  try chunk.forEachMessage { sum &+= UInt64(try Bench.Block.View(decoding: $0).data[0]) }
  return sum
}
