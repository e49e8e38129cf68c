import Testing
import WirejigCompiler
import WirejigCore
import WirejigEngine
import WirejigHarness
import WirejigTestSupport

/// Generated code and the interpreter, side by side, on every type of every spec in every version.
@Suite struct AgreementTests {
  @Test func everySpecIsCovered() {
    let fixtures = [
      "Device", "Documents", "Frames", "Items", "MQTT", "Names", "Numbers", "Spellings", "Tour",
    ]
    #expect(
      Set(GeneratedSpec.all.map(\.schema.name)) == Set(fixtures + SpecLibrary.builtIn().names))
  }

  @Test(arguments: GeneratedSpec.all)
  func generatedCodePassesTheSpecsOwnTests(spec: GeneratedSpec) throws {
    #expect(spec.schema.runTests() == [])
    for test in spec.schema.tests
    where test.arguments.isEmpty
      && spec.schema.standaloneTypes.contains(where: { $0 === test.type })
    {
      let codec = try spec.codec(for: test.type)
      for version in test.versions {
        try Agreement(codec, TypeReference(test.type, version: version)).check(test.bytes)
      }
    }
  }

  @Test(arguments: GeneratedSpec.all)
  func bothAgreeOnValidTruncatedAndMutatedInput(spec: GeneratedSpec) throws {
    var random = SeededGenerator(seed: 11)
    for type in spec.schema.standaloneTypes {
      let codec = try spec.codec(for: type)
      // The fixtures hold each construct once, so they get the most samples.
      let most = spec.module.hasSuffix("Tests") ? 30 : type.isMessage ? 10 : 3
      let count = Effort.rounds(1, thorough: max(3, most / type.versions.count))
      for reference in type.versions.map({ TypeReference(type, version: $0) }) {
        let agreement = Agreement(codec, reference)
        var sampler = Sampler(agreement.interpreter, seed: 5)
        for _ in 0..<count {
          let next = sampler.next()
          let sample = try #require(next, "no sample of \(type.qualifiedName)")
          let isValid = try agreement.check(sample.bytes)
          #expect(isValid, "a sample of \(type.qualifiedName) is invalid")
          for _ in 0..<2 {
            try agreement.check(
              Array(sample.bytes.prefix(Int.random(in: 0...sample.bytes.count, using: &random)))
            )
          }
          for _ in 0..<Effort.rounds(3, thorough: 8) {
            try agreement.check(random.mutate(sample.bytes))
          }
        }
      }
    }
  }
}

extension GeneratedSpec {
  static let fixtures: [GeneratedSpec] = {
    let folder = Inputs.repository.appendingPathComponent("Tests/Generated/Specs").path
    let schemas = (try? SpecLibrary(paths: [folder]))?.compileAll() ?? []
    return schemas.map { GeneratedSpec($0, module: "WirejigGeneratedTests") }
  }()

  static let all =
    fixtures
    + SpecLibrary.builtIn().compileAll().filter { $0.name != "MQTT" }.map(GeneratedSpec.init)
}
