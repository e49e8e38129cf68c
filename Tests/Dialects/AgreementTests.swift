import Testing
import WirejigAdapterSupport
import WirejigDialects
import WirejigTestSupport

/// A compiler for the JVM takes a gigabyte and both cores, so one runs at a time.
@Suite(.enabled(if: DialectTools.areInstalled), .serialized) struct AgreementTests {
  @Test(arguments: Language.codecs) func theConstructsAgreeWithTheInterpreter(
    in language: Language
  ) throws {
    let schemas =
      try ["Tests/Generated/Specs", "Tests/C/Specs", "Tests/Dialects/Specs"].flatMap(
        DialectBuild.schemas)

    try DialectBuild.with(schemas, in: language) { build in
      try build.compile()
      try build.agree(on: schemas, questions: Effort.rounds(60, thorough: 600))
    }
  }

  @Test(.enabled(if: Effort.isThorough), arguments: Language.codecs, ["Specs", "Specs/Examples"])
  func soDoTheSpecs(in language: Language, folder: String) throws {
    let schemas = try DialectBuild.schemas(in: folder)
    try DialectBuild.with(schemas, in: language) { build in
      try build.compile()
      try build.agree(on: schemas, questions: 300)
    }
  }

  @Test(.enabled(if: Effort.isThorough), arguments: Language.codecs, 0..<UInt64(4))
  func soDoRandomSpecs(in language: Language, batch: UInt64) throws {
    let schemas = DialectBuild.randomSchemas(batch: batch, size: 150)
    try DialectBuild.with(schemas, in: language) { build in
      try build.compile()
      try build.agree(on: schemas, questions: 60, seed: batch)
    }
  }

  @Test(.enabled(if: Effort.isThorough), arguments: Language.codecs)
  func theFrozenVectorsHold(in language: Language) throws {
    let schemas = try DialectBuild.schemas(in: FrozenVectors.specs)
    try DialectBuild.with(schemas, in: language) { build in
      try build.compile()
      try FrozenVectors.hold(for: schemas, includingParts: false) {
        try build.ask($0, build.adapter)
      }
    }
  }
}
