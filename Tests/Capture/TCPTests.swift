import Testing
import WirejigCapture
import WirejigCaptureSupport
import WirejigTestSupport

struct TCPTests {
  let opening = [Packets.connect, Packets.connectAck]
  let publishes = (0..<20).map { Packets.publish("{\"n\":\($0)}") }

  @Test(arguments: 0..<20 as Range<UInt64>)
  func shuffledRepeatedAndOverlappingSegmentsGiveTheSamePackets(seed: UInt64) {
    var random = SeededGenerator(seed: seed)
    var talk = Conversation(port: 4000, clientNext: (1 << 32) - 100)
    var frames = talk.connect()
    let (stream, origin) = (publishes.flatMap { $0 }, talk.clientNext)
    var segments: [[UInt8]] = []
    var start = 0
    while start < stream.count {
      let from = max(0, start - Int.random(in: 0...5, using: &random))
      start = min(stream.count, start + Int.random(in: 1...40, using: &random))
      talk.clientNext = origin + from
      segments += repeatElement(talk.client(Array(stream[from..<start])), count: 1 + start % 2)
    }
    frames += segments.shuffled(using: &random)
    let recording = Recording(pcap(frames))
    #expect(recording.bytes == opening + publishes)
    #expect(recording.notices.isEmpty)
  }

  @Test func aPacketBelongsToTheFrameThatCompletesIt() {
    var talk = Conversation()
    let frames = talk.connect()
    let parts = publishes[0].pieces(of: 5).map { talk.client($0) }
    #expect(Recording(pcap(frames + [parts[2], parts[1], parts[0]])).numbers == [4, 5, 8])
  }

  @Test(arguments: [1000, 77_000])
  func portsCanBeUsedAgain(sequence: Int) {
    var (first, second) = (Conversation(), Conversation(clientNext: sequence))
    let recording = Recording(pcap(first.connect() + first.close() + second.connect()))
    #expect(recording.messages.map(\.route?.connection) == [1, 1, 2, 2])
    #expect(recording.ended == [1, 2])
  }

  @Test func aRetransmissionAfterTheCloseIsNotReadAgain() {
    var talk = Conversation()
    let frames = talk.connect() + [talk.client(publishes[0])] + talk.close()
    #expect(Recording(pcap(frames + [frames[5]])).bytes == opening + [publishes[0]])
  }

  @Test(arguments: 0..<8)
  func readingPicksUpAfterAGap(lost: Int) {
    var talk = Conversation()
    let frames = talk.connect()
    var segments = publishes.flatMap { $0 }.pieces(of: 33).map { talk.client($0) }
    segments.remove(at: lost)
    var end = 0
    let untouched = publishes.filter { packet in
      end += packet.count
      return end <= lost * 33 || end - packet.count >= (lost + 1) * 33
    }
    let recording = Recording(pcap(frames + segments + [talk.server([])]))
    #expect(recording.bytes == opening + untouched)
    #expect(Set(recording.losses) == [.gap])
    #expect(recording.messages.last?.mqtt?.isWhole == false)
  }

  @Test func aGapWithinAPacketCostsOnlyThatPacket() {
    var talk = Conversation()
    let frames = talk.connect()
    let large = Packets.publish(String(repeating: "x", count: 300))
    var segments = (large + Packets.ping).pieces(of: 100).map { talk.client($0) }
    segments.remove(at: 1)
    let recording = Recording(pcap(frames + segments))
    #expect(recording.bytes == opening + [Packets.ping])
    #expect(
      recording.notices.map(\.text) == [
        "a PUBLISH of 308 bytes is incomplete, because the capture lacks the rest"
      ])
  }

  @Test func anAnswerToALostPacketIsNotHeldToTheConnectionRules() {
    var talk = Conversation()
    let frames = talk.connect()
    _ = talk.client(hex("32 07 0003 612f62 0001"))
    let recording = Recording(pcap(frames + [talk.server(hex("4002 0001"))]))
    #expect(recording.messages.map(\.mqtt?.isWhole) == [true, true, false])
    #expect(recording.losses == [.gap])
  }

  @Test func aSnapLengthThatLeavesNoDataIsNamed() {
    var talk = Conversation()
    #expect(Recording(pcap(talk.connect(), snapLength: 40)).losses == [.snapLength, .snapLength])
  }

  @Test func aCloseInsideAPacketIsALoss() {
    var talk = Conversation()
    let frames = talk.connect() + [talk.client(Array(publishes[0].prefix(9)))] + talk.close()
    #expect(Recording(pcap(frames)).losses == [.closed])
  }

  @Test func ipv4FragmentsAreJoinedInAnyOrder() {
    var talk = Conversation()
    let frames = talk.connect()
    let pieces = Array(talk.client(publishes[0]).dropFirst(20)).pieces(of: 16)
    let fragments = pieces.enumerated().map {
      ipv4($1, fragment: 2 * $0 | ($0 == pieces.count - 1 ? 0 : 0x2000))
    }
    #expect(Recording(pcap(frames + fragments.reversed())).bytes == opening + [publishes[0]])
  }

  @Test func ipv6ExtensionHeadersAndFragmentsAreFollowed() {
    var talk = Conversation()
    let segment = Array(talk.client(Packets.connect).dropFirst(20))
    let addresses = hex("20010db8 00000000 00000000 00000001 20010db8 00000001 00000000 00000002")
    let frames = segment.pieces(of: 24).enumerated().map { index, piece in
      let headers = hex(
        "2c00 0104 00000000" + (index == 0 ? "0600 0001" : "0600 0018") + "00000009")
      return join(hex("60000000"), big(16 + piece.count, 2), hex("0040"), addresses, headers, piece)
    }
    let recording = Recording(pcap(frames, linkType: 229))
    #expect(recording.bytes == [Packets.connect])
    #expect(recording.messages.first?.route?.destination?.description == "[2001:db8:0:1::2]:1883")
  }

  @Test func offloadMayLeaveTheLengthZero() {
    var talk = Conversation()
    var frame = talk.client(Packets.connect)
    frame[2...3] = [0, 0]
    #expect(Recording(pcap([frame])).bytes == [Packets.connect])
  }

  @Test(arguments: [
    (0, "00000002"), (108, "00000002"), (228, ""), (12, ""),
    (1, "000000000000 000000000000 88a8 0001 8100 0002 0800"),
    (1, "000000000000 000000000000 8864 1100 0001 0000 0021"),
    (258, "0c000000 01000000 0c000000"),
  ])
  func linkHeadersAreTakenOff(linkType: Int, header: String) {
    var talk = Conversation()
    let frames = talk.connect().map { hex(header) + $0 }
    #expect(Recording(pcap(frames, linkType: linkType)).bytes == opening)
  }

  @Test func theLongestIdleConnectionsGoPastTheLimit() {
    var options = CaptureOptions()
    options.limits.connections = 4
    let frames = (0..<6).flatMap { index in
      var talk = Conversation(clientPort: 50_000 + index)
      return talk.connect()
    }
    let recording = Recording(pcap(frames), options)
    #expect(recording.messages.count == 12)
    #expect(recording.losses == [.overLimit])
    #expect(recording.ended == [1, 2, 3, 4, 5, 6])
  }

  @Test(
    arguments: [\CaptureLimits.messageSize, \.bufferedBytes]
      as [any WritableKeyPath<CaptureLimits, Int> & Sendable])
  func aPacketPastALimitIsRefusedAndTheNextIsRead(
    limit: any WritableKeyPath<CaptureLimits, Int> & Sendable
  ) {
    var options = CaptureOptions()
    options.limits[keyPath: limit] = 1000
    var talk = Conversation()
    let stream = Packets.publish(String(repeating: "x", count: 5000)) + publishes[0]
    let recording = Recording(
      pcap(talk.connect() + stream.pieces(of: 400).map { talk.client($0) }), options)
    #expect(recording.bytes == opening + [publishes[0]])
    #expect(recording.losses.first == .overLimit)
  }
}
