import WirejigCompiler
import WirejigEngine
import WirejigSwiftBackend

#if canImport(FoundationEssentials)
  import FoundationEssentials
  import Glibc
#else
  import Foundation
#endif

/// The build plugin's tool. It stands apart from `wirejig` so that users' builds need no zlib.
///
/// Usage: `WirejigGenerate FOLDER SPEC... [-- MODULE SPEC ...]`. Each spec before `--` becomes
/// `FOLDER/NAME.wire.swift`. Those after it can be imported, and have their code in other modules.
/// If `WIREJIG_MODULES` is set, it lists the modules that the code may import, with spaces between.
@main
enum Generate {
  static func main() {
    let arguments = Array(CommandLine.arguments.dropFirst())
    let own = arguments.prefix { $0 != "--" }
    let others = Array(arguments.dropFirst(own.count + 1))
    guard let folder = own.first, own.count > 1, others.count % 2 == 0 else {
      fail("usage: WirejigGenerate FOLDER SPEC... [-- MODULE SPEC ...]")
    }
    let modules = stride(from: 0, to: others.count, by: 2).map { (others[$0 + 1], others[$0]) }
    do {
      try generate(Array(own.dropFirst()), into: folder, modulesByPath: Dictionary(modules) { $1 })
    } catch {
      fail("error: \(error)")
    }
  }

  private static func generate(
    _ paths: [String], into folder: String, modulesByPath: [String: String]
  ) throws {
    let imported = try modulesByPath.keys.sorted().map { try SourceFile(contentsOf: $0) }
    let library = SpecLibrary(try paths.map { try SourceFile(contentsOf: $0) }, parent: .builtIn())
    { _, _ in imported }
    let schemas = library.compileAll()
    let faults = library.diagnostics + schemas.flatMap { $0.runTests() }
    guard faults.isEmpty else { fail(faults.map(\.description).joined(separator: "\n")) }
    try FileManager.default.createDirectory(atPath: folder, withIntermediateDirectories: true)
    for schema in schemas {
      var modules: [String: String] = [:]
      for other in schema.everyImport where !library.ownNames.contains(other.name) {
        modules[other.name] =
          modulesByPath[other.place.file.path] ?? SwiftGenerator.library(ofBuiltIn: other.name)
      }
      let file = SwiftGenerator.file(for: schema, modules: modules)
      expect(file.library, and: modules, for: schema)
      let name = URL(fileURLWithPath: schema.place.file.path).lastPathComponent + ".swift"
      let (target, text) = (
        URL(fileURLWithPath: folder).appendingPathComponent(name),
        Data(file.text.utf8)
      )
      // An untouched file spares the compiler its work.
      if FileManager.default.contents(atPath: target.path) != text { try text.write(to: target) }
    }
  }

  /// The compiler would complain of each use of what a missing module holds.
  private static func expect(_ library: String, and modules: [String: String], for schema: Schema) {
    guard let listed = ProcessInfo.processInfo.environment["WIREJIG_MODULES"] else { return }
    let needs = schema.imports.compactMap { other in
      modules[other.name].map { ($0, schema.importPlaces[other.name] ?? schema.place) }
    }
    for (module, place) in needs + [(library, schema.place)]
    where !listed.split(separator: " ").contains(module[...]) {
      let fault = Diagnostic(
        .unknownProtocol, at: place,
        "\(module == "WirejigCore" ? "its JSON or text" : "this") needs \(module), which the target lacks",
        suggestion: #"add .product(name: "\#(module)", package: "wirejig") to its dependencies"#)
      fail(fault.description)
    }
  }

  private static func fail(_ message: String) -> Never {
    _ = (message + "\n").withCString { write(STDERR_FILENO, $0, strlen($0)) }
    exit(1)
  }
}
