import Testing

@testable import WirejigCompiler

@Suite struct ManualTests {
  @Test func everySpecInTheManualCompilesAndPassesItsTests() throws {
    let specs = try Manual.specs()
    #expect(specs.count > 10)
    for (path, text) in specs {
      let compilation = Compilation(text)
      #expect(compilation.diagnostics == [], "\(path)")
      #expect(compilation.schema != nil, "\(path): \(text)")
    }
  }

  @Test func theReferenceNamesEveryAttributeTypeChecksumAndCode() throws {
    let page = try Manual.page("docs/language.md")
    let names =
      Attributes.purposes.keys.map { "@" + $0 } + BuiltInType.allCases.map(\.rawValue)
      + ChecksumCatalog.names + Diagnostic.Code.allCases.map(\.rawValue)
    #expect(names.filter { !page.contains("`\($0)`") && !page.contains("`\($0)(") } == [])
  }

  @Test func theListOfProtocolsNamesEveryMessage() throws {
    let sections = try Manual.page("docs/protocols.md").split(separator: "\n## ")
    for schema in SpecLibrary.builtIn().compileAll() {
      let section = try #require(sections.first { $0.hasPrefix(schema.name + "\n") })
      let names = schema.types.filter(\.isMessage).map(\.name)
      #expect(names.filter { !section.contains("`\($0)`") } == [], "\(schema.name)")
    }
  }
}
