import WirejigCaptureSupport

extension Traffic {
  /// To and from port 7000, which a recording takes as bound.
  static var ports: [Traffic] {
    var (talk, late) = (Conversation(port: 7000), Conversation(port: 7000))
    let whole =
      talk.handshake() + [talk.client([0x16]), talk.client([3, 9]), talk.server([1, 2])]
      + talk.close()
    let lossy = [late.server([1]), late.server([2]), late.server([3]), late.client([4])]
    let datagrams = [datagram([1, 2]), datagram([], fromClient: false), datagram([3], port: 53)]
    let parts = fragments(datagram(Array(0..<60))).map { $0[..<9] + [17] + $0[10...] }.map(
      Array.init)
    return [whole, [lossy[0]] + lossy[2...], datagrams, parts].map {
      Traffic(linkType: 101, frames: $0.map(unmeasured))
    }
  }

  static var compressedWebSockets: [Traffic] {
    let upgrade = "\r\nUpgrade: websocket\r\nSec-WebSocket-Protocol: mqtt\r\n\r\n"
    func frame(_ first: UInt8, _ payload: some Collection<UInt8>) -> [UInt8] {
      [first, UInt8(payload.count)] + payload
    }
    let (stored, packed) = (
      bytes("00 0f00 f0ff") + Packets.connect + [0], deflated(Packets.publish("aaaaaaaa"))
    )
    return [80, 7000].map { port in
      var talk = Conversation(port: port)
      let frames =
        talk.handshake() + [
          talk.client(utf8("GET / HTTP/1.1" + upgrade)),
          talk.server(utf8("HTTP/1.1 101" + upgrade)),
          talk.client(frame(0xC2, stored)), talk.server(frame(0x82, Packets.connectAck)),
          talk.client(frame(0x42, packed[..<4]) + frame(0x89, [])),
          talk.client(frame(0x80, packed[4...] + [0])),
          talk.client(frame(0xC2, packed + [0])),
        ]
      return Traffic(linkType: 101, frames: frames.map(unmeasured))
    }
  }

  static var exported: [Traffic] {
    let (publish, request) = (
      Packets.publish("1"), utf8("PUT / HTTP/1.1\r\nContent-Length: 2\r\n\r\n{}")
    )
    let others = [
      "000c 0004 6d717474 0000 0000 c000", "000c 0002 6970 0000 0000",
      "0018 0004 00000003 001a 0004 00001b58 0000 0000 01",
    ]
    return [
      [Packets.connect + publish[..<3], publish].map { exportedPDU($0, as: "mqtt") },
      [request.dropLast(), request].map { exportedPDU($0, as: "http") },
      [
        exportedPDU([1], as: "data", port: 7000),
        exportedPDU([2], as: "data", fromClient: false, port: 7000),
      ],
      others.map(bytes),
    ].map { Traffic(linkType: 252, frames: $0) }
  }
}
