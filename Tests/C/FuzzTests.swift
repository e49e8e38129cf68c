import Foundation
import Testing
import WirejigAdapterSupport
import WirejigCompiler
import WirejigConformance
import WirejigEngine
import WirejigTestSupport

@Suite(.enabled(if: CBuild.isComplete)) struct FuzzTests {
  private let seconds = ProcessInfo.processInfo.environment["WIREJIG_FUZZ_SECONDS"] ?? "30"

  @Test(arguments: ["Specs", "Specs/Examples", "Tests/Generated/Specs"])
  func libFuzzerFindsNothing(folder: String) throws {
    let schemas = try CBuild.schemas(in: folder)
    try CBuild.with(schemas) { build in
      try build.run("mkdir corpus; rm adapter.c")
      for (index, type) in schemas.flatMap(\.types).enumerated()
      where type.parameters.allSatisfy({ $0.defaultValue != nil }) {
        for version in type.versions {
          let subject = Subject(Interpreter(TypeReference(type, version: version)), seed: 0)
          for turn in 0..<8 {
            let head = [index % 256, index / 256, version].map(UInt8.init)
            try Data(head + subject.nextQuestion()).write(
              to: build.folder.appendingPathComponent("corpus/\(index)-\(version)-\(turn)"))
          }
        }
      }
      try build.run(
        "\(CBuild.sanitized) -O1 -fsanitize=fuzzer -I. *.c \(CBuild.sources)/Programs/fuzzer.c -o fuzzer"
      )
      let log = try build.run(
        "./fuzzer -seed=1 -max_len=1024 -timeout=10 -max_total_time=\(seconds) corpus 2>log2 || { tail -40 log2; exit 1; }; tail -n 1 log2"
      )
      #expect(log.hasPrefix("Done "))
      print(folder, log, terminator: "")
    }
  }
}
