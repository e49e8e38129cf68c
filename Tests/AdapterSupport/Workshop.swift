import Foundation
import Testing
import WirejigCompiler
import WirejigProcesses
import WirejigTestSupport

/// A folder with generated code, in which a test builds and runs programs.
package protocol Workshop {
  var folder: URL { get }
}

extension Workshop {
  package static func schemas(_ texts: [String]) throws -> [Schema] {
    let library = SpecLibrary(
      texts.enumerated().map { SourceFile(path: "\($0).wire", text: $1) }, parent: .builtIn())
    let schemas = library.compileAll()
    try #require(library.diagnostics.isEmpty, "\(library.diagnostics)")
    return schemas
  }

  package static func schemas(in path: String) throws -> [Schema] {
    let library = try SpecLibrary(paths: [Inputs.repository.appendingPathComponent(path).path])
    let schemas = library.compileAll()
    try #require(library.diagnostics.isEmpty && !schemas.isEmpty)
    return schemas
  }

  package func write(_ text: String, to name: String) throws {
    let file = folder.appendingPathComponent(name)
    try FileManager.default.createDirectory(
      at: file.deletingLastPathComponent(), withIntermediateDirectories: true)
    try Data(text.utf8).write(to: file)
  }

  package func text(of name: String) throws -> String {
    String(decoding: try Data(contentsOf: folder.appendingPathComponent(name)), as: UTF8.self)
  }

  /// Runs a shell line in the folder, which must succeed, and returns all that it printed.
  @discardableResult
  package func run(_ line: String, sourceLocation: SourceLocation = #_sourceLocation) throws
    -> String
  {
    let ending = try Subprocess.run(
      ["sh", "-ec", "cd \(folder.path.quotedForShell); \(line)"],
      log: folder.appendingPathComponent("log").path)
    let (succeeded, output) = (ending.succeeded, try text(of: "log"))
    try #require(succeeded, "\(line)\n\(output.prefix(4000))", sourceLocation: sourceLocation)
    return output
  }

  /// The answers of a program to some lines.
  package func ask(_ questions: [String], _ command: String) throws -> [String] {
    try write(questions.map { $0 + "\n" }.joined(), to: "questions")
    try run("\(command) <questions >answers")
    return try text(of: "answers").utf8.split(separator: 0x0A).map {
      String(decoding: $0, as: UTF8.self)
    }
  }

  /// Those of the seeded random specs that compile.
  package static func randomSchemas(batch: UInt64, size: Int) -> [Schema] {
    let schemas = (batch * UInt64(size)..<(batch + 1) * UInt64(size)).compactMap { seed in
      SpecLibrary([SourceFile(path: "p.wire", text: SpecMaker.anyText(seed: seed))]).compileAll()
        .first
    }
    #expect(schemas.count > size / 4)
    return schemas
  }
}
