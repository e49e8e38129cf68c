import Testing
import WirejigCapture
import WirejigCaptureSupport

struct HARTests {
  static let good = #"{"request": {"url": "http://h/a"}}"#
  static let connect = #"{"type": "send", "opcode": 2, "data": "EA0ABE1RVFQEAgA8AAFj"}"#

  @Test(arguments: [
    (#""postData": {"mimeType": "application/json"}"#, #"{"size": 0}"#),
    (#""headers": [{"name": "Content-Length", "value": "9"}]"#, #"{"size": 0}"#),
    (#""bodySize": 0"#, #"{"size": -1}"#),
    (#""bodySize": 0"#, #"{"size": 5000, "text": "[1, 2"}"#),
  ])
  func aBodyThatAnArchiveLeftOutOrCutIsALoss(request: String, content: String) {
    let recording = Recording(
      text: """
        {"log": {"entries": [{"request": {"method": "POST", "url": "http://h/a", \(request)},
          "response": {"status": 200, "content": \(content)}}]}}
        """)
    #expect(recording.texts == [""] && recording.losses == [.gap])
  }

  @Test func anArchiveGivesItsEntries() {
    let recording = Recording(text: Paste.har)
    #expect(recording.summary.format == .har)
    #expect(recording.httpLines == [#"POST /things {"on":true}"#, "POST /things 201 {}", "GET / "])
    #expect(recording.bytes.last == Packets.connect)
    #expect(recording.numbers == [1, 1, 2, 3])
    #expect(recording.messages[0].http?.mediaType == "application/vnd.thing+json")
    #expect(recording.messages[0].http?.headers["x-app"] == "7")
    #expect(recording.messages[0].place.time?.description == "2025-03-01T10:15:02.345Z")
    #expect(recording.losses == [.gap])
  }

  @Test func aResponseWithAQuotedStatusIsReported() {
    let entry = #"{"request":{"url":"http://a/"},"response":{"status":"200"}}"#
    let recording = Recording(text: #"{"log":{"version":"1.2","entries":[\#(entry)]}}"#)
    #expect(recording.losses == [.damaged])
  }

  @Test func anArchiveThatIsCutOffGivesTheEntriesBeforeTheCut() {
    let recording = Recording(text: String(Paste.har.dropLast(40)))
    #expect(recording.messages.count == 3)
    #expect(recording.losses.last == .cutOff)
  }

  @Test func aMessageWithALogKeyIsNoArchive() {
    #expect(
      Recording(text: #"{"log": {"entries": [{"level": 1}]}}"#).messages.map(\.kind) == ["json"])
  }

  @Test func aResponseWithABodyButNoStatusIsReported() {
    let request = #""request": {"url": "http://h/a"}"#
    let recording = archive(
      #"{\#(request), "response": {"content": {"text": "{}"}}}"#, #"{\#(request), "response": {}}"#)
    #expect(recording.losses == [.damaged] && recording.notices.map(\.number) == [1])
  }

  @Test func anEntryWithNoURLIsReportedWhereverItStands() {
    let recording = archive("{}", #"{"request": {}}"#, Self.good, "7", Self.good)
    #expect(recording.numbers == [3, 5])
    #expect(recording.losses == [.damaged, .damaged, .damaged])
    #expect(recording.notices.map(\.number) == [1, 2, 4])
  }

  @Test func aTimeIsReadOrNoted() {
    func entry(_ time: String) -> String {
      #"{"startedDateTime": \#(time), "request": {"url": "http://h/a"}}"#
    }
    let recording = archive(entry(#""2025-03-01 11:15:02+01:00""#), entry("17"), entry(#""noon""#))
    #expect(
      recording.messages.map(\.place.time?.description) == ["2025-03-01T10:15:02.000Z", nil, nil])
    #expect(recording.notices.map(\.kind) == [.note] && recording.notices[0].number == 2)
  }

  @Test func aFrameHasItsOwnTime() {
    let ping = #"{"type": "send", "opcode": 2, "time": 1700000000.1234562, "data": "wAA="}"#
    let times = socket(Self.connect, ping).messages.map(\.place.time?.description)
    #expect(times == ["2023-11-14T22:00:00.000Z", "2023-11-14T22:13:20.123456Z"])
  }

  @Test(arguments: [#", "data": "w?A=""#, #", "data": null"#, ""])
  func aFrameThatCannotBeReadIsALoss(data: String) {
    let ping = #"{"type": "send", "opcode": 2, "data": "wAA="}"#
    let recording = socket(Self.connect, #"{"type": "send", "opcode": 2\#(data)}"#, ping)
    #expect(recording.losses == [.damaged])
    #expect(recording.bytes == [Packets.connect, [0xC0, 0]])
  }

  @Test func anEmptyFrameIsNoLossAndTextFramesAreCounted() {
    let recording = socket(
      Self.connect, #"{"type": "send", "opcode": 2, "data": ""}"#,
      #"{"type": "receive", "opcode": 1, "data": "hello"}"#)
    #expect(recording.notices.isEmpty)
    #expect(recording.summary.passedOver == ["WebSocket text frame": 1])
  }

  private func archive(_ entries: String...) -> Recording {
    Recording(text: #"{"log": {"entries": [\#(entries.joined(separator: ","))]}}"#)
  }

  private func socket(_ frames: String...) -> Recording {
    archive(
      """
      {"startedDateTime": "2023-11-14T22:00:00Z", "request": {"url": "ws://h/mqtt"},
       "_webSocketMessages": [\(frames.joined(separator: ","))]}
      """)
  }
}
