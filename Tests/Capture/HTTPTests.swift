import Testing
import WirejigArchive
import WirejigCapture
import WirejigCaptureSupport
import WirejigTestSupport

struct HTTPTests {
  /// curl and Python's http.server, recorded with tcpdump. The frame numbers are tshark's.
  static let loopback = Inputs.repository.path + "/Tests/Fixtures/Captures/http-loopback.pcap"

  @Test func aRecordedExchangeGivesItsMessages() throws {
    let recording = Recording().read(try FileSource(path: Self.loopback))
    #expect(
      recording.httpLines == [
        #"POST /classes/Device {"name":"lamp"}"#,
        #"POST /classes/Device 201 {"objectId":"made-up-1"}"#, "GET /classes/Device ",
        #"GET /classes/Device 200 {"results":[{"name":"lamp","on":true}]}"#,
        "HEAD /classes/Device ", "HEAD /classes/Device 200 ",
        #"PUT /classes/Device/made-up-1 {"on":false}"#, "PUT /classes/Device/made-up-1 204 ",
        "GET /classes/Device ", "GET /classes/Device 304 ",
      ])
    #expect(recording.numbers == [8, 11, 13, 16, 18, 19, 20, 21, 22, 23])
    #expect(recording.messages[1].http?.mediaType == "application/json")
    #expect(recording.messages[2].http?.target == "/classes/Device?limit=1")
    #expect(recording.notices.isEmpty)
  }

  @Test(arguments: [1, 7, 1000])
  func pipelinedRequestsArePairedInOrder(segmentSize: Int) {
    var talk = Conversation(port: 80)
    let requests = "HEAD /a HTTP/1.1\r\n\r\nGET http://h/b HTTP/1.1\r\n\r\nGET /c HTTP/1.0\r\n\r\n"
    let responses =
      "HTTP/1.1 200 OK\r\nContent-Length: 5\r\n\r\nHTTP/1.1 103 Hints\r\n\r\n"
      + "HTTP/1.1 200 OK\r\nTransfer-Encoding: Chunked\r\n\r\n2;x=y\r\nhi\r\n0\r\nSum: 1\r\n\r\n"
      + "HTTP/1.0 404\r\n\r\nuntil the close"
    var frames = talk.handshake() + utf8(requests).pieces(of: segmentSize).map { talk.client($0) }
    frames += utf8(responses).pieces(of: segmentSize).map { talk.server($0) } + talk.close()
    #expect(
      Recording(pcap(frames)).httpLines.suffix(3) == [
        "HEAD /a 200 ", "GET /b 200 hi", "GET /c 404 until the close",
      ])
  }

  @Test func aGapInABodyCostsOnlyThatMessage() {
    var talk = Conversation(port: 80)
    let parts = [
      "POST /a HTTP/1.1\r\nContent-Length: 6\r\n\r\nab", "cd", "efGET /b HTTP/1.1\r\n\r\n",
    ]
    let frames = parts.map { talk.client(utf8($0)) }
    let recording = Recording(pcap([frames[0], frames[2]]))
    #expect(recording.httpLines == ["GET /b "])
    #expect(recording.losses == [.gap])
  }

  @Test func bodiesThatCannotBeUnpackedAreNotDelivered() {
    var talk = Conversation(port: 80)
    var options = CaptureOptions()
    options.limits.messageSize = 10_000
    let bomb = Gzip.compress(repeatElement(0, count: 20_000))
    // The last is "hi" from Python's zlib.compress.
    let bodies = [
      ("gzip", bomb), ("gzip", [1, 2, 3]), ("br", [1]), ("deflate", hex("789ccbc80400013b00d2")),
    ]
    let frames = bodies.map { coding, body in
      let head = "POST / HTTP/1.1\r\nContent-Encoding: \(coding)\r\nContent-Length: \(body.count)"
      return talk.client(utf8(head + "\r\n\r\n") + body)
    }
    let recording = Recording(pcap(frames), options)
    #expect(recording.notices.map(\.kind) == [.loss(.overLimit), .loss(.damaged), .skipped])
    #expect(recording.texts == ["hi"])
  }

  @Test func mqttIsFollowedThroughAProxy() {
    var talk = Conversation(port: 3128)
    let frames =
      talk.handshake() + [
        talk.client(utf8("CONNECT broker:1883 HTTP/1.1\r\n\r\n")),
        talk.server(utf8("HTTP/1.1 200 OK\r\n\r\n")), talk.client(Packets.connect),
      ]
    #expect(Recording(pcap(frames)).bytes == [Packets.connect])
  }

  @Test func aResponseCapturedBeforeItsRequestShiftsNoPairs() {
    var talk = Conversation(port: 80)
    var frames = talk.handshake()
    for name in ["a", "b"] {
      frames.append(talk.client(utf8("GET /\(name) HTTP/1.1\r\n\r\n")))
      frames.append(talk.server(utf8("HTTP/1.1 200 OK\r\nContent-Length: 1\r\n\r\n\(name)")))
    }
    frames.swapAt(3, 4)
    #expect(Recording(pcap(frames)).httpLines == ["200 a", "GET /a ", "GET /b ", "GET /b 200 b"])
  }

  @Test(arguments: [true, false])
  func aWebSocketIsWholeOnlyWithBothDirections(hasServer: Bool) {
    var talk = Conversation(port: 80)
    let upgrade = "\r\nUpgrade: websocket\r\nSec-WebSocket-Protocol: mqtt\r\n\r\n"
    let frames =
      talk.handshake() + [
        talk.client(utf8("GET / HTTP/1.1" + upgrade)), talk.server(utf8("HTTP/1.1 101" + upgrade)),
        talk.client(join(hex("82 8f 00000000"), Packets.connect)),
      ]
    let kept = hasServer ? frames : [0, 2, 3, 5].map { frames[$0] }
    #expect(Recording(pcap(kept)).messages.map(\.mqtt?.isWhole) == [hasServer])
  }
}

extension Recording {
  var httpLines: [String] {
    messages.compactMap { message in
      message.http.map { http in
        [http.method, http.path, http.status.map(String.init), message.text].compactMap { $0 }
          .joined(separator: " ")
      }
    }
  }
}
