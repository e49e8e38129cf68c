import Testing
import WirejigCapture
import WirejigCaptureSupport

struct JSONTextTests {
  static let pretty =
    "{\n  \"a\": [\n    {\"b\": \"}\\\"\"}\n  ],\n\n  \"c\": {\n    \"d\": 1\n  }\n}"

  @Test func documentsMayBePrettyOrOneALine() {
    let text = "Title\n\(Self.pretty)\n# next\n{\"e\":1}\n{\n\"f\":\n{\"g\":2}\n}\n[\n{},\n{}\n]\n"
    let recording = Recording(text: text)
    #expect(
      recording.texts == [Self.pretty, "{\"e\":1}", "{\n\"f\":\n{\"g\":2}\n}", "[\n{},\n{}\n]"])
    #expect(recording.numbers == [2, 12, 13, 17])
  }

  @Test(arguments: [CaptureOptions.Expectation.anything, .json])
  func aMalformedDocumentIsOneMessage(expects: CaptureOptions.Expectation) {
    for index in Self.pretty.indices.dropFirst() {
      var broken = Self.pretty
      broken.remove(at: index)
      let recording = Recording(text: broken + "\n" + Self.pretty, expects: expects)
      #expect(recording.messages.count == 2 && recording.texts.last == Self.pretty, "\(broken)")
    }
  }

  @Test func aLineThatIsCutShortDoesNotSwallowTheNext() {
    let line = #"{"a":[1,{"b":"x"}],"c":2}"#
    for count in 2..<line.count {
      let lines = [line, String(line.prefix(count)), line, line]
      let recording = Recording(text: lines.joined(separator: "\n"))
      #expect(recording.texts == lines)
      #expect(recording.numbers == [1, 2, 3, 4])
    }
  }

  @Test func theExpectationSettlesWhatIsJSON() {
    #expect(Recording(text: "[1, 2]", expects: .json).texts == ["[1, 2]"])
    #expect(Recording(text: "7b7d\nface", expects: .json).texts == ["{}"])
    #expect(Recording(text: "not json", expects: .json).texts == ["not json"])
  }

  @Test func aLoneValueIsAMessageWhereJSONIsExpected() {
    let lines = ["{}", "null", "12", "\"x\""]
    #expect(
      Recording(text: "Title\n" + lines.joined(separator: "\n"), expects: .json).texts == lines)
  }

  @Test func aTopicsPayloadMaySpanLinesOrBeCutShort() {
    let text = "a/b \(Self.pretty)\nmy room/c {\"x\":\nd/e {\"y\":2}\nf/g (null)"
    let recording = Recording(text: text)
    #expect(recording.messages.map(\.topic) == ["a/b", "my room/c", "d/e", "f/g"])
    #expect(recording.texts == [Self.pretty, "{\"x\":", "{\"y\":2}", ""])
  }

  @Test func aTopicWithSpacesEndsWhereItsJSONStarts() {
    let recording = Recording(text: "a/b c \(Self.pretty)\na/b c 7b7d\nSensor <2024>")
    #expect(recording.messages.map(\.topic) == ["a/b c", "a/b c"])
    #expect(recording.texts == [Self.pretty, "{}"])
  }

  @Test func digitsAfterAPayloadInHexReadTwoWays() {
    let text = "a/b 3432\na/b 7b7d\na/b 3432\na/b {}\na/b 3432"
    let recording = Recording(text: text, expects: .json)
    #expect(recording.texts == ["3432", "{}", "{}", "3432"])
    #expect(recording.notices.map(\.number) == [3])
  }

  @Test func aDocumentPastTheLimitIsRefused() {
    var options = CaptureOptions()
    options.limits.messageSize = 30
    #expect(
      Recording(utf8(Self.pretty), options).summary.ending
        == .failed("the message at line 1 is past the limit of 30 bytes"))
  }
}
