import Foundation
import Testing
import WirejigCore
import WirejigTestSupport

struct LogTests {
  private static let fixtures = Inputs.repository.appendingPathComponent("Tests/Fixtures")
  private static let logs =
    ((try? String(contentsOf: fixtures.appending(path: "Captures/logs.txt"), encoding: .utf8)) ?? "")
    .components(separatedBy: "\n=== ").dropFirst()

  @Test func theLogsAreThere() { #expect(Self.logs.count > 60) }

  @Test func aJSONArrayThatHoldsAnotherIsNoLogLine() throws {
    let run = try Program.run(
      ["validate", "--format=jsonl", "--spec=p.wire", "--as=P.A", "-"],
      input: #"[1,["a"],"x"]"#.utf8,
      files: ["p.wire": "protocol P\njson alias A = [any]"])
    #expect(try run.records.map { $0["value"] } == [[1, ["a"], "x"]])
  }

  @Test(arguments: logs)
  func aLogGivesItsMessagesAndNoOthers(entry: String) throws {
    let heading = entry.prefix { $0 != "\n" }
    let columns = heading.split(separator: "|", omittingEmptySubsequences: false).map {
      $0.split(separator: " ").map(String.init)
    }
    let text = entry.dropFirst(heading.count + 1).replacing(/\\u\{(\w+)\}/) {
      String(Unicode.Scalar(UInt32($0.1, radix: 16) ?? 0) ?? " ")
    }
    let dimmer = try Data(contentsOf: Self.fixtures.appending(path: "Faults/dimmer.wire"))
    let run = try Program.run(
      ["validate", "--format=jsonl", "--show-secrets", "-"] + columns[1], input: text.utf8,
      files: ["dimmer.wire": String(decoding: dimmer, as: UTF8.self)])
    let checked = try run.records.filter { ["valid", "invalid"].contains($0.text("status")) }
    #expect(["\(run.status)"] == columns[2], "\(run)")
    #expect(checked.map { $0.text("hex") } == columns[3], "\(run)")
  }
}
