import WirejigArchive
import WirejigCapture
import WirejigCompiler
import WirejigFiles
import WirejigValidator

/// The specs that `check` and `generate` are given: files, folders and built-in protocols.
struct SpecSelection {
  /// Those that compile.
  let schemas: [Schema]
  let diagnostics: [Diagnostic]
  let library: SpecLibrary

  init(_ operands: [String]) throws {
    let builtIn = SpecLibrary.builtIn()
    // A folder of generated code is often named after its protocol, and holds no spec.
    let names = operands.filter { name in
      builtIn.names.contains(name)
        && Folder.files(in: name)?.contains { $0.hasSuffix(".wire") } != true
    }
    let paths = operands.filter { !names.contains($0) }
    if let name = paths.first(where: { !Disk.exists($0) && $0.allSatisfy(\.isLetter) }) {
      throw UsageError("no file or built-in protocol named", name, among: builtIn.names)
    }
    let library = try SpecLibrary.reading(paths)
    let chosen = builtIn.names.filter { names.contains($0) && !library.ownNames.contains($0) }
    schemas = library.compileAll() + chosen.compactMap(builtIn.schema(named:))
    (self.library, diagnostics) = (library, library.diagnostics + builtIn.diagnostics)
  }
}

extension SpecSelection {
  /// Keeps only one version of the protocols that an operand names.
  func narrow(_ operand: String, to name: String) throws {
    let folder = operand.hasSuffix("/") ? operand : operand + "/"
    let own = schemas.filter {
      $0.place.file.path == operand || $0.place.file.path.hasPrefix(folder)
    }
    for schema in own.isEmpty ? schemas.filter({ $0.name == operand }) : own {
      guard let version = schema.versions.firstIndex(of: name) else {
        throw UsageError("\(schema.name) has no version", name, among: schema.versions)
      }
      guard schema.liveVersions.contains(version) else {
        throw UsageError("name one version of \(schema.name), or none for all")
      }
      for importer in schemas + schemas.flatMap(\.everyImport) {
        let used = importer.types.flatMap { [$0] + $0.caseStructs }.flatMap(\.layouts).compactMap {
          $0?.shape
        }.flatMap(\.references)
        guard importer !== schema,
          let other = used.first(where: { $0.type.schema === schema && $0.version != version })
        else { continue }
        throw UsageError(
          "\(importer.name) uses \(schema.name)@\(other.versionName), so that cannot be left out")
      }
      schema.narrow(to: version)
    }
  }
}

extension Shape {
  fileprivate var references: [TypeReference] {
    if case .alias(let value) = self { return [value.innermostReference].compactMap { $0 } }
    return (fields.map(\.type) + cases.compactMap(\.payload)).compactMap(\.innermostReference)
  }
}

extension SpecLibrary {
  /// Files and folders, or else one spec from standard input.
  static func reading(_ paths: [String]) throws -> SpecLibrary {
    guard paths.contains("-") else { return try SpecLibrary(paths: paths) }
    guard paths.count == 1 else {
      throw UsageError("a spec from standard input must be the only one")
    }
    let source = try Input.standard.open()
    var (text, piece) = ([UInt8](), [UInt8](repeating: 0, count: 1 << 16))
    while text.count <= 16 << 20 {
      guard let count = try piece.withUnsafeMutableBytes(source.read(into:)) else { continue }
      guard count > 0 else { return SpecLibrary(files: [SourceFile(path: "-", bytes: text)]) }
      text += piece.prefix(count)
    }
    throw UsageError("standard input is larger than the 16 MB that a spec may be")
  }
}
