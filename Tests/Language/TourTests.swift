import Testing
import WirejigCompiler
import WirejigEngine
import WirejigTestSupport

@Suite struct TourTests {
  @Test(.enabled(if: Inputs.usesShared))
  func theFixtureIsTheTourOfTheDesign() throws {
    let fixture = Inputs.repository.appendingPathComponent("Tests/Generated/Specs/Tour.wire").path
    #expect(try SourceFile(contentsOf: fixture).utf8 == Inputs.sharedBytes("design/tour.wire"))
  }

  @Test func theTourCompilesAndPassesItsTests() throws {
    let library = try SpecLibrary(paths: [
      Inputs.repository.appendingPathComponent("Tests/Generated/Specs/Tour.wire").path
    ])
    let schemas = library.compileAll()
    #expect(library.diagnostics == [])
    let tour = try #require(schemas.first)
    #expect(tour.tests.count == 7)
    #expect(tour.runTests() == [])
    #expect(tour.types.filter(\.isMessage).map(\.name) == ["Command", "Frame", "Status", "Dialog"])
  }
}
