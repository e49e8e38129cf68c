import Testing
import WirejigCapture
import WirejigCaptureSupport
import WirejigMQTT
import WirejigTestSupport

struct MQTTFindingTests {
  let opening = [Packets.connect, Packets.connectAck]
  let good = Packets.publish("{\"ok\":true}")

  @Test(arguments: [
    "60 02 0005", "00 00", "36 05 0001 74 0001", "30 04 0002 ff23", "30 ff ff ff ff",
  ])
  func aMalformedPacketIsDeliveredAndHidesNothing(_ bad: String) {
    var talk = Conversation(port: 4000)
    let frames = talk.connect() + [talk.client(hex(bad) + good), talk.client(good)]
    #expect(Recording(pcap(frames)).bytes == opening + [hex(bad), good, good])
  }

  @Test func aLengthThatIsTooSmallHidesNothing() {
    var talk = Conversation()
    var short = good
    short[1] -= 4
    let frames =
      talk.connect() + [talk.client(short), talk.client(good), talk.client(Packets.ping)]
    #expect(Recording(pcap(frames)).bytes.suffix(2) == [good, Packets.ping])
  }

  @Test func aLengthThatIsTooLargeHidesNothing() {
    var talk = Conversation()
    var long = good
    long[1] = 0x7F
    let frames = talk.connect() + [talk.client(long), talk.client(good), talk.client(Packets.ping)]
    let recording = Recording(pcap(frames + talk.close()))
    #expect(recording.bytes == opening + [good, Packets.ping])
    #expect(recording.numbers == [4, 5, 7, 8])
    #expect(recording.losses == [.closed])
  }

  @Test(arguments: [
    (1883, "10 0d 0004 4d515458 04 02 003c 0001 63"),
    (4000, "11 0d 0004 4d515454 09 03 003c 0001 63"),
  ])
  func aMalformedConnectIsDelivered(port: Int, connect: String) {
    var talk = Conversation(port: port)
    let frames = talk.handshake() + [talk.client(hex(connect)), talk.server(hex("2002 0001"))]
    #expect(Recording(pcap(frames)).bytes == [hex(connect), hex("2002 0001")])
  }

  @Test func segmentsOfOneByteAreEnough() {
    var talk = Conversation(port: 4000)
    let frames = talk.handshake() + (Packets.connect + good).map { talk.client([$0]) }
    let recording = Recording(pcap(frames))
    #expect(recording.bytes == [Packets.connect, good])
    #expect(recording.numbers == [18, 36])
  }

  @Test func aStartInsideAPacketIsSearchedPast() {
    var talk = Conversation(port: 4000)
    let recording = Recording(pcap([talk.client(good.dropFirst(9) + good + good)]))
    #expect(recording.bytes == [good, good])
    #expect(recording.losses == [.gap])
  }

  @Test(arguments: 0..<3 as Range<UInt64>)
  func nothingIsFoundInABinaryPayloadAfterAGap(seed: UInt64) {
    var random = SeededGenerator(seed: seed)
    var talk = Conversation()
    let frames = talk.connect()
    _ = talk.client([0])
    let segments = (random.bytes(count: 100_000) + good).pieces(of: 1400).map { talk.client($0) }
    #expect(Recording(pcap(frames + segments)).bytes == opening + [good])
  }

  @Test(arguments: [true, false])
  func otherProtocolsAreNotTakenForMQTT(hasStart: Bool) {
    var random = SeededGenerator(seed: 1)
    let known = [
      utf8("SSH-2.0-OpenSSH_9.2\r\n"), utf8("0123456789 {\"a\":1}\n"), utf8("GET key\r\n"),
      hex("0001 0000 0006 11 03 006b 0003"), hex("300c 020101 6007 020103 0400 8000"), Packets.ping,
    ]
    let frames = (0..<200).flatMap { index in
      var talk = Conversation(port: 4000, clientPort: 50_000 + index)
      let data =
        index < known.count ? [known[index]] : (0..<4).map { _ in random.bytes(count: 1 + index) }
      return (hasStart ? talk.handshake() : [])
        + data.flatMap { [talk.client($0), talk.server($0)] }
    }
    let recording = Recording(pcap(frames))
    #expect(recording.messages.isEmpty)
    #expect(recording.notices.isEmpty)
  }

  @Test(arguments: [
    ("30 06 0001 74 7b2261", MQTT.Version.v3_1_1, MQTTContext.Basis.inferred),
    ("30 06 0001 74 00 7b7d", .v5, .inferred), ("40 03 0007 10", .v5, .inferred),
    ("30 06 0001 74 020101", .v5, .unknown), ("c0 00", .v5, .unknown),
  ])
  func theVersionIsInferredOnlyFromEvidence(
    packet: String, version: MQTT.Version, basis: MQTTContext.Basis
  ) {
    var talk = Conversation()
    let context = Recording(pcap([talk.client(hex(packet))])).messages.first?.mqtt
    #expect(context == MQTTContext(version: version, basis: basis, isWhole: false))
  }

  @Test func packetsNeedNotLineUpWithWebSocketFrames() {
    var talk = Conversation(port: 8080)
    let request = "GET /mqtt HTTP/1.1\r\nUpgrade: WebSocket\r\nSec-WebSocket-Protocol: mqtt\r\n\r\n"
    let stream = Packets.connect + good
    let data = join(
      masked(0x02, Array(stream[..<5])), masked(0x89, [1]), masked(0x80, Array(stream[5...])))
    var frames = talk.handshake() + utf8(request).pieces(of: 3).map { talk.client($0) }
    frames += [talk.server(utf8("HTTP/1.1 101 OK\r\nUpgrade: websocket\r\n\r\n"))]
    frames += data.pieces(of: 3).map { talk.client($0) }
    frames += [talk.server(hex("827f 0000000000000004") + Packets.connectAck)]
    #expect(Recording(pcap(frames)).bytes == [Packets.connect, good, Packets.connectAck])
  }

  @Test func aWebSocketIsFoundWithoutItsHandshakeAndAfterAGap() {
    var talk = Conversation(port: 8080)
    var frames = (0..<3).map { _ in talk.client(masked(0x82, good)) }
    frames.remove(at: 1)
    let recording = Recording(pcap(frames))
    #expect(recording.bytes == [good, good])
    #expect(recording.losses == [.gap])
    #expect(recording.messages.first?.route?.sender == .client)
  }

  @Test(arguments: ["16 0301 0004 01000000", "17 0303 0002 abcd"])
  func tlsIsNamedOnce(_ record: String) {
    var talk = Conversation()
    let recording = Recording(pcap([talk.client(hex(record)), talk.server(hex(record))]))
    #expect(recording.notices.map(\.kind) == [.skipped])
    #expect(
      recording.summary.description == "a pcap file of 2 frames, with 1 TLS connection (2 frames)")
  }

  private func masked(_ first: UInt8, _ payload: [UInt8]) -> [UInt8] {
    let key = hex("37fa213d")
    return join(
      [first, 0x80 | UInt8(payload.count)], key, payload.enumerated().map { $1 ^ key[$0 % 4] })
  }
}
