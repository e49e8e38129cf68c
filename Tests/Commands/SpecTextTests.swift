import Foundation
import Testing
import WirejigTestSupport

/// Text from a spec stays text in all that is made of it.
struct SpecTextTests {
  private static let raw = "\u{2028}\u{202E}\u{85}\u{1B}[31m\u{0C}"
  /// As it stands in a string of a spec.
  private static let text = #"a\rEVIL\r\nEVIL\nEVIL\u0000\#(raw) */ \\(EVIL) <EVIL> ]]>"#.replacing(
    "\u{1B}", with: #"\u001b"#
  )
  .replacing("\u{0C}", with: #"\f"#)

  private static func spec(_ mark: String) -> String {
    """
    /// About \(raw) */ <EVIL>
    protocol P { versions v1, v2, peers app }
    enum E: string { one = "\(text)\(mark)" @also("b\(text)") }
    json struct M @from(app) @breaks(v2: "\(text)") {
      /// A \(raw)
      a: u8 @unit("\(text)\(mark)") @key("\(text)")
      b: string @default("\(text)\(mark)")
      c: string @pattern("x|\\r|\\n\(mark)")
      e: E
      f: bool @inString(true: "\(text)", false: "no")
      /// Rule \(raw)
      require b != "\(text)!"
    }
    binary struct B @from(app) { _: string = "\(text)", a: u8 @unit("\(text)") }
    """
  }

  private func expectPlain(_ output: String, _ comment: Comment) {
    let hidden = output.unicodeScalars.filter {
      $0 != "\n" && [.control, .format, .lineSeparator].contains($0.properties.generalCategory)
    }
    #expect(hidden.isEmpty && output.contains("EVIL"), comment)
    #expect(
      !output.split(separator: "\n").contains { $0.drop { " /".contains($0) }.hasPrefix("EVIL") },
      comment)
  }

  @Test(arguments: ["swift", "markdown", "json-schema"]) func generatedFilesKeepItAsText(
    kind: String
  ) throws {
    try Inputs.withScratchFolder { folder in
      let (spec, out) = (
        folder.appendingPathComponent("a\rEVIL\u{202E}.wire"), folder.appendingPathComponent("out")
      )
      try Data(Self.spec("").utf8).write(to: spec)
      let run = try Program.run("generate", kind, spec.path, "--output", out.path)
      try #require(run.status == 0, "\(run.errors)")
      let files = try FileManager.default.contentsOfDirectory(
        at: out, includingPropertiesForKeys: nil)
      expectPlain(try files.map { try String(contentsOf: $0, encoding: .utf8) }.joined(), "\(kind)")
    }
  }

  @Test(arguments: ["text", "json", "junit", "github", "html"]) func soDoesCompat(format: String)
    throws
  {
    let names = ["old\nEVIL.wire", "new\rEVIL<EVIL>.wire"]
    let run = try Program.run(
      ["compat", "--format", format] + names,
      files: [names[0]: Self.spec(""), names[1]: Self.spec("2")])
    #expect(run.status == 1, "\(run.errors)")
    expectPlain(run.output, "\(format)")
    #expect(!["junit", "html"].contains(format) || !run.output.contains("<EVIL>"))
  }
}
