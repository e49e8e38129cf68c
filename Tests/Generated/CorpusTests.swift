import Testing
import WirejigArchive
import WirejigFuzzTargets
import WirejigFuzzing
import WirejigHarness
import WirejigTestSupport

/// Replays Corpus/ with no libFuzzer. It lives here because this module has the fixtures' code.
@Suite struct CorpusTests {
  private static let store = CorpusStore(Inputs.repository.appendingPathComponent("Corpus").path)
  private static let targets = fuzzTargets(
    fixtures: Dictionary(
      uniqueKeysWithValues: GeneratedSpec.fixtures.filter { fixtureNames.contains($0.schema.name) }
        .map {
          ("\($0.schema.name).wire", String(decoding: $0.schema.place.file.utf8, as: UTF8.self))
        }), module: { _ in "WirejigGeneratedTests" })

  @Test(arguments: targets)
  func everyStoredInputPasses(entry: TargetEntry) throws {
    let (target, files) = (try entry.make(), try Self.store.files(of: entry.name))
    #expect(!files.isEmpty)
    for (name, bytes) in files {
      #expect(throws: Never.self, "\(name)") { try target.replay(bytes) }
    }
  }

  @Test func nothingIsStoredThatNoTargetReadsAndAllIsSmall() throws {
    let files = try Corpus(folder: Self.store.folder).files
    let owners = files.map { String($0.path.prefix { $0 != "." && $0 != "/" }) }
    #expect(Set(owners) == Set(Self.targets.map(\.name)))
    #expect(files.map(\.bytes.count).reduce(0, +) < 5_000_000)
  }
}
