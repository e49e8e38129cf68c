import Peers
import WirejigMQTT

extension Race {
  static var mqtt: [Race] {
    [
      Race(
        work: "MQTT 3.1.1 to views", file: "mqtt311.bin",
        wirejig: { chunk in Trial { try decodePackets(chunk.bytes, version: .v3_1_1) } },
        peers: [
          Peer(name: "aws-c-mqtt", target: 3.5) { chunk in Trial { aws_decode(chunk.messages) } },
          Peer(name: "Wirejig 0.1.0", target: 1.3) { chunk in
            Trial { first_packets(chunk.bytes.baseAddress, chunk.bytes.count, false) }
          },
        ]),
      Race(
        work: "MQTT 5 to views", file: "mqtt5.bin",
        wirejig: { chunk in Trial { try decodePackets(chunk.bytes, version: .v5) } },
        peers: [
          Peer(name: "Boost.MQTT5", target: 3) { chunk in Trial { boost_decode(chunk.messages) } },
          Peer(name: "Wirejig 0.1.0", target: 1.6) { chunk in
            Trial { first_packets(chunk.bytes.baseAddress, chunk.bytes.count, true) }
          },
        ]),
      Race(
        work: "MQTT 3.1.1 into a buffer", file: "mqtt311.bin",
        wirejig: { chunk in
          var packets = try chunk.map { try MQTT.Packet(decoding: $0, version: .v3_1_1) }
          return Trial(writing: { try encodePackets(&packets, to: $0, version: .v3_1_1) })
        },
        peers: [
          Peer(name: "aws-c-mqtt", target: 2) { chunk in
            aws_hold(chunk.messages)
            return Trial(writing: { aws_encode($0.buffer.baseAddress, $0.buffer.count) })
          }
        ]),
    ]
  }
}

@inline(never)
private func encodePackets(_ packets: inout [MQTT.Packet], to output: Output, version: MQTT.Version)
  throws -> Int
{
  var count = 0
  // Only `inout` lends an array's element in place, as a pointer does for the peer.
  func encode(_ packet: inout MQTT.Packet) throws {
    count += try packet.encode(into: output.rest(from: count), version: version)
  }
  try packets.withUnsafeMutableBufferPointer { packets in
    for index in packets.indices { try encode(&packets[index]) }
  }
  return count
}

extension Trial {
  /// An encoder that returns how many bytes it wrote. Those bytes make the checksum.
  fileprivate init(writing encode: @escaping (Output) throws -> Int) {
    let output = Output()
    self.init {
      _ = try encode(output)
    } checksum: {
      var digest = Digest()
      digest.add(bytes: output.buffer[..<(try encode(output))])
      return digest.sum
    }
  }
}
