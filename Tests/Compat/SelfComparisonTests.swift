import Foundation
import Testing
import WirejigCompat
import WirejigCompiler
import WirejigTestSupport

/// The prover has no short cut for equal types, so this takes it through every construct in use.
struct SelfComparisonTests {
  @Test(arguments: SpecLibrary.builtIn().names)
  func everyBuiltInVersionIsCompatibleWithItself(name: String) throws {
    try expectCompatible(
      SpecLibrary.builtIn().schema(named: name), SpecLibrary.builtIn().schema(named: name))
  }

  @Test(arguments: ["Documents", "Frames", "Items", "Names", "Numbers", "Spellings", "Tour"])
  func soIsEveryTestSpec(name: String) throws {
    let path = Inputs.repository.appendingPathComponent("Tests/Generated/Specs/\(name).wire").path
    try expectCompatible(
      SpecLibrary(paths: [path]).compileAll().first, SpecLibrary(paths: [path]).compileAll().first)
  }

  @Test func soIsTheGallery() throws {
    let path = Inputs.repository.appendingPathComponent("Specs/Examples").path
    let sides = try (0..<2).map { _ in try SpecLibrary(paths: [path]).compileAll() }
    #expect(sides[0].count >= 13)
    for (old, new) in zip(sides[0], sides[1]) { try expectCompatible(old, new) }
  }

  @Test(arguments: [false, true]) func soAreRandomSpecs(areSpelled: Bool) throws {
    let makers = (1 << 40..<1 << 40 + 400).map { SpecMaker(seed: $0) }
    let texts = makers.map { areSpelled ? $0.spelledText() : $0.text() }.filter {
      SpecPair.compile($0).schema != nil
    }
    #expect(texts.count > 150)
    for text in texts {
      let result = try SpecPair(text, text).compare()
      #expect(result.findings.isEmpty, "\(text)\n\(result.summary)")
    }
  }

  private func expectCompatible(_ old: Schema?, _ new: Schema?) throws {
    let (old, new) = (try #require(old), try #require(new))
    for version in old.versions.indices {
      let result = Compatibility(old: Side(old, version: version), new: Side(new, version: version))
      #expect(
        result.verdict == .compatible, "\(old.name) \(old.versions[version]): \(result.summary)")
    }
  }
}
