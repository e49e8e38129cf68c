import Foundation
import Testing
import WirejigCore
import WirejigTestSupport

/// The built-in protocols on what their senders send.
struct WebTrafficTests {
  /// Each call with what its request and its response are, where they have a body.
  private func table() throws -> [(call: WebCall, expected: [String?])] {
    let file = Inputs.repository.appendingPathComponent("Tests/Fixtures/Captures/web-calls.txt")
    var rows: [(call: WebCall, expected: [String?])] = []
    for line in try String(contentsOf: file, encoding: .utf8).split(separator: "\n") {
      let (words, last) = (line.split(separator: " ").map(String.init), rows.count - 1)
      switch words[0] {
      case "#": break
      case ">":
        (rows[last].expected[0], rows[last].call.body) = (
          words[1], words[2...].joined(separator: " ")
        )
      case "<":
        rows[last].call.status = try #require(Int(words[1]))
        (rows[last].expected[1], rows[last].call.answer) = (
          words[2], words[3...].joined(separator: " ")
        )
      default:
        let fields = words[2...].map { $0.components(separatedBy: ":") }.map { ($0[0], $0[1]) }
        let headers = Dictionary(uniqueKeysWithValues: fields)
        let call = WebCall("\(words[0]) \(words[1])", headers, status: 204, answer: "")
        rows.append((call, [nil, nil]))
      }
    }
    return rows
  }

  @Test(arguments: [true, false])
  func eachBodyGetsItsTypeAndVerdict(isArchive: Bool) throws {
    let rows = try table()
    let calls = rows.map(\.call)
    let records = try Program.records(of: isArchive ? calls.archive : calls.capture, "--strict")
    try #require(records.count == 2 * rows.count)
    for (index, record) in records.enumerated() {
      let (call, expected) = rows[index / 2]
      let found =
        record["status"] == "skipped" ? "-" : (record.isInvalid ? "!" : "") + record.text("message")
      #expect(found == expected[index % 2] ?? "-", "\(call.method) \(call.url) \(call.body)")
    }
  }

  @Test func aProxysErrorPageIsNotBlamedOnTheService() throws {
    let har = """
      {"log": {"entries": [{"request": {"method": "GET", "url": "http://a.test/parse/classes/A"},
        "response": {"status": 502, "content": {"mimeType": "text/html", "text": "<h1>No</h1>"}}}]}}
      """
    #expect(try Program.records(of: har.utf8).map { $0["status"] } == ["skipped", "skipped"])
  }

  @Test func aConvertersTopicsCountOnlyUnderASite() throws {
    let log = "jp/app1/e/lamp/connect {}\nfarm/barn/e/pump/connect {}\n"
    let records = try Program.records(of: log.utf8)
    #expect(records.map { $0.text("message") } == ["ThingIF.ThingProperties", "unknown"])
  }
}
