import Testing
import WirejigCompiler
import WirejigEngine

@Suite struct BuiltInSpecTests {
  @Test(arguments: SpecLibrary.builtIn().names)
  func compilesAndPassesItsOwnTests(name: String) throws {
    let library = SpecLibrary.builtIn()
    let schema = library.schema(named: name)
    #expect(library.diagnostics == [])
    #expect(schema?.name == name)
    #expect(schema?.tests.isEmpty == false)
    #expect(schema?.runTests() == [])
  }
}
