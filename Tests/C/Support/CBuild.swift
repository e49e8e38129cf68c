import Foundation
import Testing
import WirejigCBackend
import WirejigCompiler
import WirejigProcesses
import WirejigTestSupport

/// A folder with the C for some specs.
struct CBuild {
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

  static func schemas(_ texts: [String]) throws -> [Schema] {
    let library = SpecLibrary(
      texts.enumerated().map { SourceFile(path: "\($0).wire", text: $1) }, parent: .builtIn())
    let schemas = library.compileAll()
    try #require(library.diagnostics.isEmpty, "\(library.diagnostics)")
    return schemas
  }

  static func schemas(in path: String) throws -> [Schema] {
    let library = try SpecLibrary(paths: [Inputs.repository.appendingPathComponent(path).path])
    let schemas = library.compileAll()
    try #require(library.diagnostics.isEmpty && !schemas.isEmpty)
    return schemas
  }

  func write(_ text: String, to name: String) throws {
    try Data(text.utf8).write(to: folder.appendingPathComponent(name))
  }

  func text(of name: String) throws -> String {
    String(decoding: try Data(contentsOf: folder.appendingPathComponent(name)), as: UTF8.self)
  }

  /// Runs a shell line in the folder, which must succeed, and returns all that it printed.
  @discardableResult
  func run(_ line: String, sourceLocation: SourceLocation = #_sourceLocation) throws -> String {
    let ending = try Subprocess.run(
      ["sh", "-ec", "cd \(folder.path.quotedForShell); \(line)"],
      log: folder.appendingPathComponent("log").path)
    let (succeeded, output) = (ending.succeeded, try text(of: "log"))
    try #require(succeeded, "\(line)\n\(output.prefix(4000))", sourceLocation: sourceLocation)
    return output
  }

  /// The answers of a program to some lines.
  func ask(_ questions: [String], _ command: String) throws -> [String] {
    try write(questions.map { $0 + "\n" }.joined(), to: "questions")
    try run("\(command) <questions >answers")
    return try text(of: "answers").utf8.split(separator: 0x0A).map {
      String(decoding: $0, as: UTF8.self)
    }
  }
}
