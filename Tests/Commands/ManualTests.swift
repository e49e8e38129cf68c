import Foundation
import Testing
import WirejigTestSupport

struct ManualTests {
  /// In the manual's output, `...` stands for any text.
  @Test(arguments: [("command-line", 9), ("compatibility", 5), ("fuzzing", 1)])
  func eachCommandPrintsWhatTheManualShows(name: String, leastCount: Int) throws {
    let page = Inputs.repository.appendingPathComponent("docs/\(name).md")
    let blocks = try String(contentsOf: page, encoding: .utf8).components(separatedBy: "```console")
    let examples = blocks.dropFirst().flatMap { block in
      block.components(separatedBy: "\n```")[0].components(separatedBy: "\n$ ").dropFirst()
    }
    #expect(examples.count >= leastCount)
    for example in examples {
      let command = String(example.prefix { $0 != "\n" })
      let parts = (example.dropFirst(command.count + 1) + "\n").components(separatedBy: "...")
      let pattern = parts.map(NSRegularExpression.escapedPattern).joined(separator: ".*")
      let run = try Program.shell(command)
      let shown = run.errors + run.output
      #expect(
        shown.range(of: "(?s)\\A\(pattern)\\z", options: .regularExpression) != nil, "\(shown)")
    }
  }
}
