import WirejigArchive
import WirejigCaptureSupport
import WirejigCodecTargets
import WirejigHarness

extension Traffic {
  /// MQTT, HTTP and WebSocket over TCP, under each link header in turn.
  static func network() throws -> [Traffic] {
    let links: [(type: Int, header: String)] = [
      (101, ""), (1, "020000000001 020000000002 0800"), (0, "02000000"),
      (1, "020000000001 020000000002 8100 0007 0800"),
      (113, "0000 0001 0006 0200000000010000 0800"),
      (276, "0800 0000 00000001 0001 00 06 0200000000010000"), (258, "0c000000 01000000 0c000000"),
      (1, "020000000001 020000000002 8864 1100 0001 0000 0021"),
    ]
    let talks = try mqtt() + http()
    let varied = talks + [talks[0].map(overIPv6), talks[0].flatMap(fragments)]
    return varied.enumerated().map { index, packets in
      let link = links[index % links.count]
      return Traffic(linkType: link.type, frames: packets.map { bytes(link.header) + $0 })
    }
  }

  private static func mqtt() throws -> [[[UInt8]]] {
    try ["v3_1_1", "v5", "v3_1"].flatMap { version in
      let packets = try samples("MQTT", "Packet", version: version)
      let connect = packets.first { $0.first == 0x10 } ?? Packets.connect
      return packets.pieces(of: 10).enumerated().map { index, group in
        var talk = Conversation()
        // Every other one starts in the middle of its connection.
        let opening = index % 2 == 0 ? talk.handshake() + [talk.client(connect)] : []
        let sent = Array(group.dropLast(3).joined()).pieces(of: 40).map { talk.client($0) }
        let frames = opening + sent + group.suffix(3).map { talk.server($0) } + talk.close()
        return frames.map(unmeasured)
      }
    }
  }

  private static func http() -> [[[UInt8]]] {
    let upgrade = "\r\nUpgrade: websocket\r\nSec-WebSocket-Protocol: mqtt\r\n\r\n"
    let (body, publish) = (Gzip.compress(utf8(#"{"on":true}"#)), Packets.publish("1"))
    let exchanges: [[[UInt8]]] = [
      words(
        "POST /classes/A HTTP/1.1\r\nContent-Type: application/json\r\nContent-Length: 2\r\n\r\n{}",
        "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n2;a\r\n{}\r\n0\r\nB: 1\r\n\r\n",
        "HEAD http://h/a?b HTTP/1.0\r\n\r\nGET / HTTP/1.0\r\n\r\n",
        "HTTP/1.1 100 \r\n\r\nHTTP/1.1 204 \r\n\r\nHTTP/1.0 404\r\n\r\nrest"),
      [
        utf8("PUT / HTTP/1.1\r\nContent-Encoding: gzip\r\nContent-Length: \(body.count)\r\n\r\n")
          + body
      ],
      words("GET / HTTP/1.1" + upgrade, "HTTP/1.1 101" + upgrade) + [
        bytes("82 8f 00000000") + Packets.connect, bytes("8900 82 7e 0004") + Packets.connectAck,
        bytes("82 88 00000000") + publish,
      ],
      [bytes("82 08") + publish, bytes("82 02") + Packets.ping],
      words("CONNECT h:1883 HTTP/1.1\r\n\r\n", "HTTP/1.1 200 OK\r\n\r\n") + [Packets.connect],
      [bytes("16 0303 0004 01000000")], words("PRI * HTTP/2.0\r\n\r\n"),
    ]
    return exchanges.map { turns in
      var talk = Conversation(port: 80)
      let opening = turns[0][0] == 0x82 ? [] : talk.handshake()
      let frames = turns.enumerated().map { $0 % 2 == 0 ? talk.client($1) : talk.server($1) }
      return (opening + frames + talk.close()).map(unmeasured)
    }
  }

  /// With no length in its IPv4 header, as after segmentation offload, a packet is free to grow.
  static func unmeasured(_ packet: [UInt8]) -> [UInt8] {
    packet[..<2] + [0, 0] + packet[4...]
  }

  /// Behind a hop-by-hop header.
  private static func overIPv6(_ packet: [UInt8]) -> [UInt8] {
    let prefix = bytes("fd000000 00000000 00000000")
    return join(
      bytes("60000000"), big(packet.count - 12, 2), bytes("00 40"), prefix + packet[12..<16],
      prefix + packet[16..<20], bytes("0600 0104 00000000") + packet[20...])
  }

  static func fragments(_ packet: [UInt8]) -> [[UInt8]] {
    let parts = Array(packet[20...]).pieces(of: 24)
    return parts.enumerated().map { index, part in
      ipv4(
        part, fromClient: packet[15] == 1,
        fragment: 3 * index | (index < parts.count - 1 ? 0x2000 : 0))
    }
  }
}
