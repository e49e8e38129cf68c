import Foundation
import Testing
import WirejigCapture
import WirejigCaptureSupport
import WirejigTestSupport

struct TLSTests {
  private struct Session {
    var tls: SealedConversation
    var talk: Conversation
    var frames: [[UInt8]]

    init(isTLS13: Bool, port: Int = 8883, suite: Int? = nil, segmentSize: Int = 1000) {
      (tls, talk) = (SealedConversation(isTLS13: isTLS13), Conversation(port: port))
      frames = talk.handshake()
      for (turn, flight) in tls.handshake(suite: suite).enumerated() {
        for piece in flight.pieces(of: segmentSize) {
          frames.append(turn % 2 == 0 ? talk.client(piece) : talk.server(piece))
        }
      }
    }

    mutating func send(_ content: [UInt8], segmentSize: Int = 1 << 15) {
      frames += tls.seal(content, fromClient: true).pieces(of: segmentSize).map { talk.client($0) }
    }

    func read(log: String? = nil) -> Recording {
      Recording(pcapng(frames, keyLog: log ?? tls.keyLog))
    }
  }

  private let packets =
    [Packets.connect] + (0..<5).map { Packets.publish(String(repeating: "x", count: 40 * $0)) }

  @Test(arguments: [true, false], [1, 2, 5, 6, 23])
  func recordsMaySpanSegments(isTLS13: Bool, size: Int) {
    for port in [8883, 7000] {
      var session = Session(isTLS13: isTLS13, port: port, segmentSize: size)
      for packet in packets { session.send(packet, segmentSize: size) }
      #expect(session.read().bytes == packets && session.read().notices == [])
    }
  }

  @Test(arguments: [true, false])
  func aLostSegmentCostsOnlyItsRecords(isTLS13: Bool) {
    var session = Session(isTLS13: isTLS13, port: 7000)
    let first = session.frames.count
    let records = packets.map { session.tls.seal($0, fromClient: true) }
    let owners = records.enumerated().flatMap { index, record in record.map { _ in index } }.pieces(
      of: 70)
    session.frames += Array(records.joined()).pieces(of: 70).map { session.talk.client($0) }
    for (lost, spoiled) in owners.enumerated().dropLast() {
      var lossy = session
      lossy.frames.remove(at: first + lost)
      #expect(
        lossy.read().bytes == packets.indices.filter { !spoiled.contains($0) }.map { packets[$0] })
      #expect(lossy.read().losses == [.gap])
    }
  }

  @Test func keysMayChangeInsideAGap() {
    var session = Session(isTLS13: true, port: 7000)
    session.send([1])
    _ = session.talk.client(
      session.tls.updateKeys(ofClient: true) + session.tls.seal([2], fromClient: true))
    session.send([3])
    #expect(session.read().bytes == [[1], [3]])
  }

  @Test func aGapThatTakesTheFirstDataAndAKeyUpdateIsALoss() {
    var session = Session(isTLS13: true, port: 7000)
    _ = session.talk.client(
      session.tls.seal([1], fromClient: true) + session.tls.updateKeys(ofClient: true))
    session.send([2])
    #expect(session.read().bytes == [[2]] && session.read().losses == [.gap])
  }

  @Test func earlyDataThatWasRefusedIsPassedOver() {
    var (tls, talk) = (SealedConversation(isTLS13: true), Conversation(port: 7000))
    let flights = tls.handshake()
    let early = Array(repeatElement([23, 3, 3, 0, 20] + [UInt8](1...20), count: 40).joined())
    let frames =
      talk.handshake() + [
        talk.client(flights[0] + early), talk.server(flights[1]),
        talk.client(flights[2] + tls.seal([5], fromClient: true)),
      ]
    #expect(Recording(pcapng(frames, keyLog: tls.keyLog)).bytes == [[5]])
  }

  @Test func theAnswerMayComeBeforeTheHello() {
    var session = Session(isTLS13: true, port: 7000)
    session.frames.swapAt(3, 4)
    session.send([1])
    #expect(session.read().bytes == [[1]] && session.read().notices == [])
  }

  @Test func aBoundPortThatIsJoinedLateIsStillTLS() {
    var session = Session(isTLS13: true, port: 7000)
    session.frames = [
      session.talk.client(
        session.tls.seal([1], fromClient: true) + session.tls.seal([2], fromClient: true))
    ]
    #expect(session.read().messages == [] && session.read().notices.map(\.kind) == [.skipped])
  }

  @Test(arguments: [true, false])
  func aChangedRecordIsALossAndNoMessage(isTLS13: Bool) {
    var session = Session(isTLS13: isTLS13)
    for packet in packets { session.send(packet) }
    session.frames[session.frames.count - 2][50] ^= 1
    #expect(session.read().bytes == packets[..<4] + [packets[5]])
    #expect(session.read().losses == [.damaged])
  }

  @Test func secretsMayComeAfterTheirPackets() {
    var session = Session(isTLS13: true)
    for packet in packets { session.send(packet) }
    let file = pcapng(
      session.frames, keyLog: session.tls.keyLog, secretsBefore: session.frames.count)
    #expect(Recording(file).bytes == packets)
  }

  @Test func whatKeepsAConnectionShutIsNamed() {
    func reasons(
      isTLS13: Bool = true, suite: Int? = nil, dropping lost: Int = 0, _ change: (String) -> String
    ) -> [String] {
      var session = Session(isTLS13: isTLS13, suite: suite)
      for packet in packets { session.send(packet) }
      session.frames.removeFirst(lost)
      let recording = session.read(log: change(session.tls.keyLog))
      #expect(recording.messages == [] && recording.notices.allSatisfy { $0.kind == .skipped })
      return recording.notices.map {
        $0.text.replacing("TLS from 10.0.0.1:50000 to 10.0.0.2:8883 cannot be read: ", with: "")
      }
    }
    #expect(reasons { _ in "" } == ["TLS is encrypted; give its secrets with --keylog"])
    #expect(
      reasons { $0.replacing(" 0102", with: " ff02") } == ["the key log has no secret for it"])
    #expect(
      reasons { $0.replacing(" 9697", with: " 0000") } == [
        "its CLIENT_TRAFFIC_SECRET_0 in the key log is wrong"
      ])
    #expect(
      reasons { $0.replacing("CLIENT_TRAFFIC", with: "X") } == [
        "its CLIENT_TRAFFIC_SECRET_0 is missing from the key log"
      ])
    #expect(
      reasons(isTLS13: false) { $0.replacing(" 0001", with: " ff01") } == [
        "its CLIENT_RANDOM in the key log is wrong"
      ])
    #expect(
      reasons(isTLS13: false, suite: 0xC027) { $0 } == ["its cipher suite 0xC027 is not supported"])
    #expect(reasons(dropping: 6) { $0 } == ["the capture lacks its handshake"])
  }

  @Test func httpIsReadInsideAndHTTP2IsNamed() {
    var (old, new) = (Session(isTLS13: true, port: 443), Session(isTLS13: true, port: 443))
    old.send(utf8("PUT /a HTTP/1.1\r\nContent-Length: 2\r\n\r\n{}"))
    new.send(utf8("PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n"))
    #expect(old.read().texts == ["{}"])
    #expect(new.read().notices.map(\.text) == ["HTTP/2 is not supported"])
  }

  @Test func aKeyLogMayGrowAndBeSavedInAnyWay() throws {
    var session = Session(isTLS13: true)
    for packet in packets { session.send(packet) }
    let log = session.tls.keyLog
    let variants = [
      log.data(using: .utf16),
      Data(("\u{FEFF}# keys\r\n" + log.uppercased().replacing("\n", with: " \r\n")).utf8),
      Data(log.replacing("CLIENT_", with: "I (120) tls: CLIENT_").dropLast().utf8),
    ]
    try Inputs.withScratchFolder { folder in
      let file = folder.appendingPathComponent("keys")
      for (variant, isLate) in zip(variants, [false, true, true]) {
        try (isLate ? variant?.prefix(0) : variant)?.write(to: file)
        let (keys, recording) = (try KeyLog(path: file.path), Recording())
        try variant?.write(to: file)
        _ = Capture.read(bytes: pcap(session.frames), keys: keys, into: recording)
        #expect(recording.bytes == packets)
      }
    }
  }

  @Test func aKeyLogIsNeverTakenForMessages() {
    let recording = Recording(
      text: SealedConversation(isTLS13: true).keyLog, input: .hex, expects: .binary)
    #expect(recording.messages == [] && recording.summary.passedOver == ["key log line": 4])
  }
}
