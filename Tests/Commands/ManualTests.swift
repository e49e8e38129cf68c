import Foundation
import Testing
import WirejigTestSupport

struct ManualTests {
  private static let folder = Inputs.repository.appendingPathComponent("docs")
  private static let pages =
    ((try? FileManager.default.subpathsOfDirectory(atPath: folder.path)) ?? [])
    .filter { $0.hasSuffix(".md") }.sorted() + ["../README.md"]

  private func text(of page: String) throws -> String {
    try String(contentsOf: Self.folder.appendingPathComponent(page), encoding: .utf8)
  }

  private func examples(in text: String) -> [String] {
    blocks("console", in: text).flatMap {
      ("\n" + $0.dropLast()).components(separatedBy: "\n$ ").dropFirst()
    }
  }

  @Test func theManualHasExamples() throws {
    #expect(try Self.pages.flatMap { examples(in: try text(of: $0)) }.count >= 20)
  }

  /// In the manual's output, `...` stands for any text. A page's commands run in turn, in a folder
  /// that has the repository's samples and the spec that the page says to save.
  @Test(arguments: pages)
  func eachCommandPrintsWhatTheManualShows(page: String) throws {
    let text = try text(of: page)
    try Inputs.withScratchFolder { folder in
      for name in ["Corpus", "Specs", "Tests"] {
        try FileManager.default.createSymbolicLink(
          at: folder.appendingPathComponent(name),
          withDestinationURL: Inputs.repository.appendingPathComponent(name))
      }
      for rest in text.components(separatedBy: "Save this as `").dropFirst() {
        let file = folder.appendingPathComponent(String(rest.prefix { $0 != "`" }))
        try Data(try #require(blocks("wire", in: rest).first).utf8).write(to: file)
      }
      for example in examples(in: text) {
        let command = String(example.prefix { $0 != "\n" })
        let parts = (example + "\n").dropFirst(command.count + 1).components(separatedBy: "...")
        let pattern = parts.map(NSRegularExpression.escapedPattern).joined(separator: ".*")
        let run = try Program.shell(command, in: folder)
        let shown = run.errors + run.output
        #expect(
          shown.isEmpty && pattern.isEmpty
            || shown.range(of: "(?s)\\A\(pattern)\\z", options: .regularExpression) != nil,
          "\(command)\n\(shown)")
      }
    }
  }

  @Test(arguments: pages)
  func eachLinkLeadsSomewhere(page: String) throws {
    let prose = try text(of: page).components(separatedBy: "```").enumerated()
      .filter { $0.offset.isMultiple(of: 2) }.map(\.element).joined()
    let base = (page as NSString).deletingLastPathComponent
    for rest in prose.components(separatedBy: "](").dropFirst() where !rest.hasPrefix("http") {
      let parts = rest.prefix { $0 != ")" }.split(separator: "#", omittingEmptySubsequences: false)
      let path = parts[0].isEmpty ? page : "./\(base)/\(parts[0])"
      guard parts.count > 1 else {
        #expect(FileManager.default.fileExists(atPath: Inputs.repository.path + "/docs/" + path))
        continue
      }
      let target = try text(of: path)
      let anchors = target.split(separator: "\n").filter { $0.hasPrefix("#") }.map { heading in
        heading.lowercased().filter { $0.isLetter || $0.isNumber || " -".contains($0) }
          .split(separator: " ").joined(separator: "-")
      }
      #expect(anchors.contains(String(parts[1])), "\(parts)")
    }
  }
}
