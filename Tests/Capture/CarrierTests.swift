import Testing
import WirejigCapture
import WirejigCaptureSupport
import WirejigTestSupport

/// Datagrams, exported PDUs and compressed WebSockets.
struct CarrierTests {
  @Test func datagramsAreJoinedAndTellTheirSender() {
    let (large, whole) = ([UInt8](0..<100), datagram(Array(0..<100)))
    let parts = Array(whole[20...]).pieces(of: 48).enumerated().map { index, part in
      let frame = ipv4(part, fragment: 6 * index | (index < 2 ? 0x2000 : 0))
      return Array(frame[..<9] + [17] + frame[10...])
    }
    let recording = Recording(
      pcap(
        parts.reversed() + [datagram([1], fromClient: false) + [0, 0], datagram([2], port: 53)]))
    #expect(recording.bytes == [large, [1]] && recording.numbers == [3, 4])
    #expect(recording.messages.map(\.route?.sender) == [.client, .server])
    #expect(recording.summary.advice?.hasSuffix("--bind udp:53=Protocol.Type") == true)
    #expect(Recording(pcap([whole], snapLength: 60)).losses == [.snapLength])
  }

  @Test func aClientsPortBindsNothing() {
    var talk = Conversation(clientPort: 7000)
    #expect(Recording(pcap(talk.connect())).messages.map(\.kind) == ["mqtt", "mqtt"])
  }

  /// tshark 4.0 exports in this way.
  @Test func whatAnExportRepeatsIsReadOnce() {
    let (one, two) = (Packets.publish("one"), Packets.publish("two"))
    let mqtt = [
      Packets.connect, one + two[..<4], two, Array(one[..<1]), one, one, Packets.ping, Packets.ping,
    ]
    #expect(
      Recording(pcap(mqtt.map { exportedPDU($0, as: "mqtt") }, linkType: 252)).bytes
        == [Packets.connect, one, two, one, one, Packets.ping, Packets.ping])
    let thirds = [Packets.connect, Array(one[..<3]), Array(one[3..<5]), one, two]
    #expect(
      Recording(pcap(thirds.map { exportedPDU($0, as: "mqtt") }, linkType: 252)).bytes == [
        Packets.connect, one, two,
      ])
    let request = utf8("PUT / HTTP/1.1\r\nContent-Length: 4\r\n\r\n1234")
    let http = [request.dropLast(20), request.dropLast(2), request, request].map {
      exportedPDU($0, as: "http")
    }
    #expect(Recording(pcap(http, linkType: 252)).texts == ["1234", "1234"])
  }

  /// The examples of RFC 7692, section 7.2.3, each of which is "Hello".
  private let compressed = [
    "c1 07 f248cdc9c90700", "c1 05 f200110000", "41 03 f248cd 8900 80 04 c9c90700",
    "c1 0b 00 0500 faff 48656c6c6f 00",
    "c1 08 f348cdc9c90700 00", "c1 05 f200110000", "81 05 48656c6c6f",
    "c1 0d f24805000000ffffcac9c90700",
  ]

  private func webSocket(_ segments: [[UInt8]]) -> [[UInt8]] {
    var talk = Conversation(port: 7000)
    let upgrade = "\r\nUpgrade: websocket\r\n\r\n"
    return talk.handshake() + [
      talk.client(utf8("GET / HTTP/1.1" + upgrade)), talk.server(utf8("HTTP/1.1 101" + upgrade)),
    ]
      + segments.map { talk.server($0) }
  }

  @Test(arguments: [1, 2, 7, 1000]) func compressedFramesAreUnpacked(size: Int) {
    let recording = Recording(
      pcap(webSocket(compressed.flatMap(WirejigTestSupport.hex).pieces(of: size))))
    #expect(
      recording.texts.joined() == String(repeating: "Hello", count: 8) && recording.notices == [])
  }

  @Test func whatRefersToALostMessageIsLostToo() {
    var frames = webSocket([0, 3, 1, 0].map { hex(compressed[$0]) })
    frames.remove(at: 6)
    let recording = Recording(pcap(frames))
    #expect(recording.texts == ["Hello", "Hello"] && recording.losses == [.gap, .gap])
  }

  @Test func framesThatShareASegmentAreFoundAfterAGap() {
    var frames = webSocket(["8101 61", "8101 62", "8101 63 8101 64"].map(WirejigTestSupport.hex))
    frames.remove(at: 6)
    #expect(Recording(pcap(frames)).texts == ["a", "c", "d"])
  }

  @Test func anUpgradeMaySpanSegments() {
    var talk = Conversation(port: 7000)
    let head = utf8("GET / HTTP/1.1\r\nUpgrade:websocket\r\n\r\n").pieces(of: 7)
    let frames =
      talk.handshake() + head.map { talk.client($0) } + [
        talk.server(utf8("HTTP/1.1 101\r\nUpgrade: websocket\r\n\r\n") + hex("8101 61"))
      ]
    #expect(Recording(pcap(frames)).texts == ["a"])
  }

  @Test func aCompressedBombIsCutShort() {
    let bomb = deflated(Array(repeating: 0, count: 1 << 22))
    var options = CaptureOptions()
    (options.limits.messageSize, options.limits.gzipExpansion) = (1 << 16, 10)
    let recording = Recording(pcap(webSocket([[0xC2, 126] + big(bomb.count, 2) + bomb])), options)
    #expect(recording.losses == [.overLimit] && recording.bytes.joined().count < 1 << 17)
  }
}
