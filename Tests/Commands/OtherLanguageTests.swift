import Foundation
import Testing
import WirejigAdapterSupport
import WirejigCore
import WirejigTestSupport

/// Follows the guide's pages for Kotlin, TypeScript, Python and Wireshark.
@Suite(.enabled(if: DialectTools.areInstalled), .serialized) struct OtherLanguageTests {
  private func block(_ language: String, of page: String) throws -> String {
    let text = try String(
      contentsOf: Inputs.repository.appendingPathComponent("docs/guide/\(page).md"), encoding: .utf8
    )
    return blocks(language, in: text)[0]
  }

  /// Saves the page's program, and runs its commands.
  private func follow(_ page: String, saving name: String?, _ body: (Desk, String) throws -> Void)
    throws
  {
    try Desk.with { desk in
      if let name { try desk.write(block(page, of: page), to: name) }
      let tests = Inputs.repository.path + "/Tests"
      try desk.run("ln -s '\(tests)' . && cp Tests/Examples/App/Sources/Tutorial/Kettle.wire .")
      try body(desk, desk.output(of: block("sh", of: page)))
    }
  }

  private func conform(_ language: String, at desk: Desk, building: String, running adapter: String)
    throws
  {
    _ = try desk.output(
      of: "wirejig generate \(language) Kettle.wire --adapter --output asked; cd asked; \(building)"
    )
    let report = try desk.output(
      of: "cd asked; wirejig conform ../Kettle.wire --seconds 2 -- \(adapter)")
    #expect(report.contains("nothing found"), "\(report)")
  }

  @Test func kotlinRunsOnTheJVMAndCompilesForJavaScript() throws {
    try follow("kotlin", saving: "src/main/kotlin/Main.kt") { desk, _ in
      let shown = try desk.output(
        of: "\(DialectTools.kotlinc) src -d all.jar && \(DialectTools.java) MainKt")
      #expect(try shown == block("text", of: "kotlin"))
      // That target has nothing of Java's, not even what the JVM's imports by itself.
      try desk.run(
        "\(DialectTools.kotlin)/bin/kotlinc-js -Werror src -libraries \(DialectTools.kotlin)/lib/kotlin-stdlib-js.klib -Xir-produce-klib-file -ir-output-dir out -ir-output-name kettle"
      )
    }
  }

  @Test(.enabled(if: Browser.isAvailable)) func typeScriptRunsInNodeAndChromium() throws {
    try follow("typescript", saving: "main.ts") { desk, _ in
      try desk.write(#"{"type": "module"}"#, to: "package.json")
      let expected = try block("text", of: "typescript")
      #expect(
        try desk.output(
          of: "\(DialectTools.tsc) --target es2020 --module nodenext main.ts && node main.js")
          == expected)

      let bundle = try desk.output(of: "\(DialectTools.esbuild) main.js --bundle --log-level=error")
      #expect(bundle.contains("function encodeFrame"))
      for unused in ["decodeStatus", "Scanner", "Cbor", "Protobuf", "Crc", "Timestamp"] {
        #expect(!bundle.contains(unused), "\(unused)")
      }
      let seen = try Browser.run(
        "seen.lines = lines.join('')",
        in:
          "<title></title><script>const lines = []; console.log = line => lines.push(line + '\\n'); \(bundle)</script>"
      )
      #expect(seen["lines"] == .string(expected) && seen["mishaps"] == [])
      try conform(
        "typescript", at: desk,
        building: "\(DialectTools.tsc) --target es2020 --module nodenext adapter.ts",
        running: "node adapter.js")
    }
  }

  @Test func pythonTalksToABumbleDevice() throws {
    try follow("python", saving: "main.py") { desk, _ in
      #expect(
        try desk.output(of: "\(DialectTools.python)/python main.py") == block("text", of: "python"))
      try conform("python", at: desk, building: "", running: "python3 adapter.py")
    }
  }

  @Test(.enabled(if: Desk.hasTshark)) func tsharkFindsTheFault() throws {
    try follow("wireshark", saving: nil) { _, shown in
      let expected = try block("text", of: "wireshark")
      #expect(shown == expected)
    }
  }
}
