import Testing
import WirejigAdapterSupport
import WirejigCompiler
import WirejigTestSupport

@Suite(.enabled(if: CBuild.isPossible)) struct AgreementTests {
  @Test(
    arguments: ["Tests/Generated/Specs", "Tests/C/Specs"]
      + (Effort.isThorough ? ["Specs", "Specs/Examples"] : []))
  func theCAgreesWithTheInterpreter(folder: String) throws {
    let schemas = try CBuild.schemas(in: folder)
    try CBuild.with(schemas) { build in
      try build.run(
        "gcc \(CBuild.strict) \(Effort.isThorough ? "-O2 -c" : "-fsyntax-only") -DWJ_FIELD_NAMES *.c"
      )
      try build.run(
        "cat *.wire.h >all.hpp; clang++ -std=c++11 -Wall -Wextra -Wconversion -pedantic -Werror -fsyntax-only -xc++ all.hpp"
      )
      try build.agree(on: schemas, questions: Effort.rounds(60, thorough: 600))
    }
  }

  @Test func oneVersionAloneAgreesToo() throws {
    for last in [false, true] where Effort.isThorough || !last {
      func version(_ schema: Schema) -> Int { last ? schema.newestVersion : 0 }
      let both = try (0..<2).map { _ in
        try CBuild.schemas(in: "Tests/Generated/Specs").filter {
          ["Documents", "Frames", "Items", "Tour"].contains($0.name)
        }
      }
      for schema in both[0] { schema.narrow(to: version(schema)) }
      try CBuild.with(both[0]) {
        try $0.agree(on: both[1], questions: Effort.rounds(12, thorough: 120)) { [version($0)] }
      }
    }
  }

  @Test(arguments: 0..<UInt64(Effort.rounds(1, thorough: 12))) func soDoRandomSpecs(batch: UInt64)
    throws
  {
    let schemas = CBuild.randomSchemas(batch: batch, size: Effort.rounds(40, thorough: 120))
    try CBuild.with(schemas) { build in
      try build.run("gcc \(CBuild.strict) -fsyntax-only *.wire.c")
      try build.agree(on: schemas, questions: Effort.rounds(30, thorough: 90), seed: batch)
    }
  }
}
