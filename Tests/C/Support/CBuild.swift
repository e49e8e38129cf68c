import Foundation
import Testing
import WirejigAdapterSupport
import WirejigCBackend
import WirejigCompiler
import WirejigTestSupport

/// A folder with the C for some specs.
struct CBuild: Workshop {
  static let isPossible = Inputs.uses(program: "clang") && Inputs.uses(program: "gcc")
  /// With the emulators and the fuzzer, as `.ci/c` runs it.
  static let isComplete = ProcessInfo.processInfo.environment["WIREJIG_ALL_OF_C"] != nil
  static let strict = "-std=c99 -Wall -Wextra -Wconversion -Wshadow -Wcast-qual -pedantic -Werror"
  static let sanitized =
    "clang \(strict) -g -Qunused-arguments -fuse-ld=lld -fsanitize=address,undefined -fno-sanitize-recover=all"
  static let sources = Inputs.repository.appendingPathComponent("Tests/C").path

  let folder: URL

  static func with<Value>(_ schemas: [Schema], adapter: Bool = true, _ body: (Self) throws -> Value)
    throws -> Value
  {
    try Inputs.withScratchFolder { folder in
      let build = Self(folder: folder)
      for (name, text) in CGenerator.files(for: schemas, withAdapter: adapter) {
        try build.write(text, to: name)
      }
      return try body(build)
    }
  }

  /// Holds the C, under the sanitizers, to the interpreter.
  /// - Parameter versions: Those that were generated.
  func agree(
    on schemas: [Schema], questions count: Int, seed: UInt64 = 0,
    versions: (Schema) -> [Int] = \.liveVersions
  ) throws {
    try run("\(Self.sanitized) *.c -o adapter")
    try hold(
      "./adapter --offsets", to: schemas, questions: count, seed: seed, versions: versions, by: .c)
  }
}
