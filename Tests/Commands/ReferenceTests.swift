import Foundation
import Testing
import WirejigCore
import WirejigTestSupport

/// What the references say. `.ci/references` tries them on a validator and a renderer.
struct ReferenceTests {
  private static let spec = """
    protocol P { versions v1, v2, peers app, byteOrder big }
    binary struct Frame @from(app) {
      length: u8 = size(name...heat) / 2 + 1
      name: string @sizePrefix(u8) @secret
      bits u16 @msbFirst { mode: u3, hasHeat: bool, _: u12 }
      heat: i16 @scale(0.5) @offset(-40) @unit("°C") @missing(0x8000) @convention if hasHeat
      check: u16 = crc16XModem(length...heat) @littleEndian
      require mode != 7 || heat < 10
    }
    binary union Command: u8 @from(app) { stop @since(v2), go, note: Note }
    json struct Note @maxSize(64) { text: string @length(0...8) @secret }
    test Frame hex("03 01 61 20 00 09 0F") fails
    """

  private func generate(_ kind: String, from spec: String = spec) throws -> (
    run: Program.Run, files: [String: String]
  ) {
    try Inputs.withScratchFolder { folder in
      let run = try Program.run("generate", kind, "-", "--output", folder.path, input: spec.utf8)
      let files = try FileManager.default.contentsOfDirectory(atPath: folder.path).map { name in
        (name, try String(contentsOf: folder.appendingPathComponent(name), encoding: .utf8))
      }
      return (run, Dictionary(uniqueKeysWithValues: files))
    }
  }

  @Test func aPageHasAllThatItTakesToBuildAFrame() throws {
    let page = try #require(generate("markdown").files["P.md"])
    for text in [
      "The number of bytes in (length of name) through `heat`, divided by 2, plus 1.",
      "| 1 | 1 | (length of name) | u8 |", "| by length | `name` | UTF-8 text | **Secret** |",
      "  15-13    12        11-0\n", "| bits 15-13 of u16 BE | `mode` | u3 |",
      "Write 1 if `heat` is present, else 0.", "Unit: °C. Present only if `hasHeat` is true.",
      "value = raw × 0.5 - 40", "-32768 (0x8000) means no value. **[Convention](#conventions)**",
      "| 2 | `check` | u16 LE |", "polynomial 0x1021", "initial value 0x0000, input not reflected",
      "`123456789` it gives 0x31C3", "`mode` is not 7 or `heat` is below 10 (or is absent).",
      "| `03 01 61 20 00 09 0f` | `check`: ", "**Generated example** of `go` (v2): `01`",
      "  - Adds `stop`.\n  - The tag of `go`: was 0; now 1.",
    ] {
      #expect(page.contains(text), "\(text)")
    }
  }

  @Test func namelessFieldsAndNestedRulesAreUnambiguous() throws {
    let spec = """
      protocol P {}
      binary struct A {
        _: u8 = 1, _: u8 = 2, a: u8, b: u8, _: bytes @align(8)
        require a == 1 || a == 2 || a == 3 && b != 0
      }
      """
    let page = try #require(generate("markdown", from: spec).files["P.md"])
    #expect(page.contains("Fills all from (constant) number 1 on up to a multiple of 8 bytes."))
    #expect(page.contains("`a` is 1 or `a` is 2 or (`a` is 3 and `b` is not 0)."))
  }

  @Test func jsonInsideABinaryMessageGetsASchema() throws {
    let (run, files) = try generate("json-schema")
    #expect(files.keys.sorted() == ["P.Note.v1.schema.json", "P.Note.v2.schema.json"])
    #expect(run.status == 0 && run.errors.contains("none for P.Frame or P.Command"))
    let schema = try JSONValue(decoding: files["P.Note.v2.schema.json", default: ""].utf8)
    #expect(schema["properties"]?["text"]?.text("description").contains("Secret") == true)
    let rules =
      schema["x-unstatedRules"]?.elements.map { "\($0.text("at")) \($0.text("code"))" } ?? []
    #expect(rules.contains("# too-large") && rules.contains("#/properties/text out-of-range"))
  }

  @Test func aProtocolWithoutVersionsHasV1() throws {
    let (run, files) = try generate("json-schema", from: "protocol P {}\njson struct A { a: u8 }")
    #expect(Array(files.keys) == ["P.A.v1.schema.json"] && run.errors.isEmpty)
  }

  @Test func writingNoSchemaIsNotSilent() throws {
    let (run, files) = try generate("json-schema", from: "protocol P {}\nbinary struct A { a: u8 }")
    #expect(files.isEmpty && run.status == 0 && run.errors.contains("P has no JSON message"))
  }
}
