import Testing
import WirejigCompiler
import WirejigFuzzing
import WirejigHarness

struct ReachTests {
  private func report(_ inputs: [(label: String, bytes: [UInt8])]) throws -> [String] {
    let text = """
      protocol P { versions v1, v2, byteOrder big }
      enum Mode: u8 { slow, fast }
      binary union Order: u8 { stop, run { mode: Mode, level: u8 @range(0...9) }, rest @since(v2) }
      json struct Note {
        text: string
        count: u8?
        /// A count needs a text.
        require !has(count) || text != ""
      }
      """
    let library = SpecLibrary([SourceFile(path: "p.wire", text: text)])
    let schema = try #require(library.compileAll().first, "\(library.diagnostics)")
    let reach = Reach(
      of: inputs.map { LabelledInput($0.label, $0.bytes).bytes },
      in: try SpecTarget([GeneratedSpec(schema, module: "None")]))
    return reach.lines.map { $0.split(separator: " ").joined(separator: " ") }
  }

  @Test func whatNoInputReachedIsNamed() throws {
    let lines = try report([
      ("P.Order@v1", [0]), ("P.Order@v1", [1, 0, 10]), ("P.Order@v2", [1, 1, 9]),
      ("P.Order@v1", [2]),
      ("P.Note@v2", Array("{}".utf8)),
    ])
    #expect(
      lines.contains("P.Order 2 2 2 of 3 2 of 4") && lines.contains("P.Note 0 1 - 1 of 2"),
      "\(lines)")
    #expect(
      lines.filter { $0.hasPrefix("never") } == [
        "never accepted: P.Mode.slow", "never accepted: P.Order.rest",
        "never broken: P.Order.run.mode: 0 (slow) or 1 (fast)",
        "never broken: P.Order: 0 (stop), 1 (run) or 2 (rest)", "never accepted: P.Note",
        "never broken: P.Note.count: A count needs a text.",
      ])
  }
}
