import Foundation
import Testing
import WirejigTestSupport

/// The manual's Swift is quoted from the example package and from tests, which CI compiles and runs.
@Suite struct QuotedCodeTests {
  @Test(arguments: ["README.md", "docs/guide/describe.md", "docs/guide/link.md", "docs/library.md"])
  func eachExampleStandsInCompiledCode(page: String) throws {
    func lines(_ path: String) throws -> String {
      try String(contentsOf: Inputs.repository.appendingPathComponent(path), encoding: .utf8)
        .split(separator: "\n").map { $0.trimmingCharacters(in: .whitespaces) }.joined(
          separator: "\n")
    }
    let example = [
      "Package.swift", "Sources/App/main.swift", "Sources/App/Lamp.wire",
      "Sources/Tutorial/main.swift", "Sources/Tutorial/Kettle.wire",
      "Sources/Tutorial/KettleLink.swift",
    ]
    let sources = try
      (example.map { "Tests/Examples/App/\($0)" } + ["Tests/Generated/LibraryTests.swift"]).map(
        lines)
    let quoted = try lines(page).components(separatedBy: "```").filter {
      $0.hasPrefix("swift\n") || $0.hasPrefix("wire\n")
    }
    #expect(!quoted.isEmpty)
    for block in quoted.map({ $0.drop { $0 != "\n" }.trimmingCharacters(in: .newlines) }) {
      #expect(sources.contains { $0.contains(block) }, "\(block)")
    }
  }
}
