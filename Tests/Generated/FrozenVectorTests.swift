import Foundation
import Testing
import WirejigCompiler
import WirejigCore
import WirejigEngine
import WirejigHarness
import WirejigTestSupport

/// What the first release made of every construct. Executors that share their code may agree on a
/// mistake, but not with these.
struct FrozenVectorTests {
  private static let folder = Inputs.repository.appendingPathComponent("Tests/Fixtures/Release1")

  private static func rows(_ name: String) throws -> [JSONValue] {
    try Data(contentsOf: folder.appendingPathComponent(name)).split(separator: 0x0A)
      .map { try JSONValue(decoding: $0) }
  }

  private func reference(_ row: JSONValue, in schema: Schema) throws -> TypeReference {
    let name = String(row.string(at: "message").drop { $0 != "." }.dropFirst())
    return TypeReference(
      try #require(schema.type(named: name), "\(row)"),
      version: try #require(schema.versions.firstIndex(of: row.string(at: "version"))))
  }

  private func outline(_ error: DecodeError) -> JSONValue {
    [
      "code": .string(error.code.rawValue), "path": .string(error.path),
      "offset": .integer(error.offset),
    ]
  }

  @Test(arguments: [("messages.jsonl", 345), ("damaged.jsonl", 1530)])
  func theEngineAndGeneratedSwiftHoldToThem(file: String, count: Int) throws {
    let stored = try SpecLibrary(paths: [Self.folder.appendingPathComponent("Specs").path])
    let rows = try Self.rows(file)
    #expect(rows.count == count)
    for row in rows {
      let name = String(row.string(at: "message").prefix { $0 != "." })
      let interpreter = Interpreter(
        try reference(row, in: try #require(stored.schema(named: name))))
      let bytes = hex(row.string(at: "hex"))
      let decoding = interpreter.decode(bytes)
      #expect(decoding.value == row["value"], "\(row)")
      #expect(decoding.errors.first.map(outline) == row["error"], "\(row)")
      if file == "messages.jsonl" {
        #expect(try interpreter.encode(try #require(row["value"])) == bytes, "\(row)")
      } else if row["value"] != nil {
        #expect(decoding.warnings.map(outline) == row["warnings"]?.elements ?? [], "\(row)")
      }
      // These specs have all that the stored ones have, and the oracle allows no difference.
      guard let spec = GeneratedSpec.fixtures.first(where: { $0.schema.name == name }) else {
        continue
      }
      let current = try reference(row, in: spec.schema)
      guard spec.schema.standaloneTypes.contains(where: { $0 === current.type }) else { continue }
      let agreement = Agreement(try spec.codec(for: current.type), current)
      let same = agreement.interpreter.decode(bytes)
      #expect(
        same.value == row["value"] && same.errors.first.map(outline) == row["error"], "\(row)")
      try agreement.check(bytes)
    }
  }
}

extension JSONValue {
  fileprivate func string(at key: String) -> String { self[key]?.string ?? "" }
}
