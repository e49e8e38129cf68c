import WirejigSpec
import WirejigValidator

/// The specs that `check` and `generate` are given: files, folders and built-in protocols.
struct SpecSelection {
  /// Those that compile.
  let schemas: [Schema]
  let diagnostics: [Diagnostic]

  init(_ operands: [String]) throws {
    let builtIn = SpecLibrary.builtIn()
    // A folder of generated code is often named after its protocol, and holds no spec.
    let names = operands.filter { name in
      builtIn.names.contains(name)
        && Files.list(in: name)?.contains { $0.hasSuffix(".wire") } != true
    }
    let paths = operands.filter { !names.contains($0) }
    if let name = paths.first(where: { !Files.exists($0) && $0.allSatisfy(\.isLetter) }) {
      throw UsageError("no file or built-in protocol named", name, among: builtIn.names)
    }
    let library = try SpecLibrary(paths: paths)
    let chosen = builtIn.names.filter { names.contains($0) && !library.ownNames.contains($0) }
    schemas = library.compileAll() + chosen.compactMap(builtIn.schema(named:))
    diagnostics = library.diagnostics + builtIn.diagnostics
  }
}
