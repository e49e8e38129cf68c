import Foundation
import Testing
import WirejigCore
import WirejigTestSupport

/// Inputs as real tools and devices make them, each with its right result. The table's results are
/// model-labelled, and its last column gives the reason.
struct FaultCaseTests {
  private static let fixtures = Inputs.repository.appendingPathComponent("Tests/Fixtures")
  private static let rows = ["Faults", "Streams", "Conversations"].flatMap { folder in
    ((try? String(
      contentsOf: fixtures.appendingPathComponent("\(folder)/cases.tsv"), encoding: .utf8)) ?? "")
      .split(separator: "\n").dropFirst().map { [folder] + $0.components(separatedBy: "\t") }
  }

  @Test func theTablesAreThere() { #expect(Self.rows.count >= 49 + 13 + 11) }

  @Test(arguments: rows.map { ($0[0], $0[1], $0[2]) })
  func anInputGivesItsRightResult(folder: String, arguments: String, expected: String) throws {
    func run(_ format: String) throws -> Program.Run {
      try Program.shell(
        "wirejig \(arguments) --format \(format)", in: Self.fixtures.appendingPathComponent(folder))
    }
    let lines = try run("jsonl")
    let layers = try lines.records.flatMap {
      [$0] + [$0["payload"]].compactMap { $0 } + ($0["morePayloads"]?.elements ?? [])
    }
    for claim in expected.components(separatedBy: "; ") {
      let parts = claim.split(separator: "=", maxSplits: 1).map(String.init)
      switch parts[0] {
      case "exit": #expect(parts[1].contains("\(lines.status)"), "\(lines)")
      case "value": #expect(layers.contains { $0.text("value").contains(parts[1]) }, "\(lines)")
      case "says": #expect(try run("text").output.contains(parts[1]))
      case "hides":
        for shown in try [lines] + ["text", "json", "junit", "html"].map(run) {
          let text = shown.output + shown.errors
          #expect(!text.contains(parts[1]) && !text.contains(Hex.string(parts[1].utf8)))
        }
      default:
        let count = layers.count { "\($0.text("message")):\($0.text("status"))" == parts[0] }
        #expect(count == Int(parts[1]), "\(lines)")
      }
    }
  }
}
