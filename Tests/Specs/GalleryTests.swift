import Foundation
import Testing
import WirejigCompiler
import WirejigCore
import WirejigEngine
import WirejigTestSupport

/// The specs in `Specs/Examples`, which are not built in.
@Suite struct GalleryTests {
  private static let folder = Inputs.repository.appendingPathComponent("Specs/Examples")
  private static let files =
    (try? FileManager.default.contentsOfDirectory(atPath: folder.path))?.sorted() ?? []

  private func schema(_ file: String) throws -> Schema {
    let library = try SpecLibrary(paths: [Self.folder.appendingPathComponent(file).path])
    return try #require(library.compileAll().first, "\(library.diagnostics)")
  }

  @Test(arguments: files) func eachPassesItsTests(file: String) throws {
    let schema = try schema(file)
    #expect(!schema.tests.isEmpty)
    #expect(schema.runTests() == [])
  }

  @Test(arguments: files) func samplesAreValidAndReachEveryCase(file: String) throws {
    let schema = try schema(file)
    defer { withExtendedLifetime(schema) {} }
    for type in schema.types {
      let interpreter = Interpreter(TypeReference(type, version: 0))
      var unreached = Set(interpreter.reference.layout.shape.cases.map(\.name))
      var sampler = Sampler(interpreter, seed: 1)
      for round in 0..<200 where round < 10 || !unreached.isEmpty {
        let sample = sampler.next()
        let (value, bytes) = try #require(sample, "\(type.qualifiedName)")
        #expect(try interpreter.roundTrip(bytes) == value)
        unreached.remove(value.caseName ?? "")
      }
      #expect(unreached == [], "\(type.qualifiedName)")
    }
  }

  /// The checksum or stuffing around a change is right, so a near miss gets as far as the content.
  @Test(arguments: [
    ("DFU", "Packet", "create.kind"), ("Modbus", "Request", "body.readCoils.count"),
    ("NMEA", "Line", "body.fix.time.hour"), ("Matter", "Element", "value.text"),
  ])
  func nearMissesReachTheContent(spec: String, name: String, path: String) throws {
    let schema = try schema("\(spec).wire")
    defer { withExtendedLifetime(schema) {} }
    let type = try #require(schema.type(named: name))
    var misses = NearMisses(Interpreter(TypeReference(type, version: 0)), seed: 1)
    #expect((0..<100).contains { _ in misses.next()?.error.path == path })
  }
}
