import WirejigArchive
import WirejigCodecTargets
import WirejigCompiler
import WirejigCore
import WirejigFuzzTargets
import WirejigFuzzing
import WirejigHarness
import WirejigPrimitiveTargets
import WirejigProcesses

/// The repository that this program was built in.
package enum Checkout {
  package static let root = String(#filePath.dropLast("/Fuzz/Runner/Checkout.swift".count))
  package static let store = CorpusStore("\(root)/Corpus")
  static let scratch = "\(root)/.build/fuzz"

  /// The targets with these names, made of the source as it stands on disk.
  static func trials(_ names: [String], of given: [Module]? = nil) throws -> [Trial] {
    let (schemas, modules) = (try fixtures(), try given ?? modules())
    let texts = Dictionary(
      schemas.map { ("\($0.name).wire", String(decoding: $0.place.file.utf8, as: UTF8.self)) }
    ) { $1 }

    let entries = fuzzTargets(fixtures: texts) + Canary.entries
    return try names.compactMap { name in entries.first { $0.name == name } }.map { entry in
      let target = try entry.make()
      if let specs = (target as? SpecTarget)?.specs {
        let own = Module.entry(entry.name, fuzzing: specs.map(\.schema), in: specs[0].module)
        return Trial(entry.name, target, entry: own, from: modules)
      }
      let isTool = toolTargets(fixtures: [:]).contains { $0.name == entry.name }
      let (module, list) =
        isTool
        ? ("WirejigFuzzTargets", "toolTargets(fixtures: specs)")
        : codecTargets.contains { $0.name == entry.name }
          ? ("WirejigCodecTargets", "codecTargets")
          : ("WirejigPrimitiveTargets", "primitiveTargets + Canary.entries")
      return Trial(
        entry.name, target,
        entry: .entry(imports: [module], schemas: isTool ? schemas : [], entries: list),
        from: isTool ? modules.map(\.underTestAsTool) : modules)
    }
  }

  /// All that the project's fuzzers are made of, each after those that it imports.
  static func modules() throws -> [Module] {
    let schemas = try fixtures()
    var constructs = Module("Constructs", generating: schemas.filter { $0.name != "Tour" })
    constructs.mode = .instrumentedQuickly
    let tour = Module("TourCodecs", generating: schemas.filter { $0.name == "Tour" })
    return try packageModules() + [constructs, tour]
  }

  private static func packageModules() throws -> [Module] {
    let log = "\(scratch)/describe.log"
    let answer = try Subprocess.run(
      ["swift", "package", "--package-path", root, "describe", "--type", "json"], log: log)
    guard answer.succeeded,
      let targets = try? JSONValue(decoding: answer.output.utf8.drop { $0 != .ascii("{") })[
        "targets"]?.elements
    else { throw FuzzError("cannot read the package:\n\(answer.output)") }

    var modules: [Module] = []
    func add(_ name: String) throws {
      guard !modules.contains(where: { $0.name == name }) else { return }
      let target = targets.first { $0["name"]?.string == name }
      func list(_ key: String) -> [String] { target?[key]?.elements?.compactMap(\.string) ?? [] }
      let folder = target?["path"]?.string ?? ""
      try list("target_dependencies").forEach(add)
      let sources =
        try target?["type"] == "system-target"
        ? Disk.files(in: "\(root)/\(folder)") : list("sources")
      let files = try sources.map {
        ("\(folder)/\($0)", try Disk.text("\(root)/\(folder)/\($0)"))
      }
      modules.append(
        Module(
          name, imports: list("target_dependencies"), files: Dictionary(uniqueKeysWithValues: files)
        ))
    }
    let codecs = targets.filter { $0["path"]?.string?.hasPrefix("Sources/Codecs/") == true }
    try (["WirejigFuzzTargets"] + codecs.compactMap { $0["name"]?.string }).forEach(add)
    return modules
  }

  package static func fixtures() throws -> [Schema] {
    let library = try SpecLibrary(
      paths: fixtureNames.map { "\(root)/Tests/Generated/Specs/\($0).wire" })
    let schemas = library.compileAll()
    guard library.diagnostics.isEmpty else { throw FuzzError("\(library.diagnostics[0])") }
    return schemas
  }
}

extension Module {
  /// To the program's targets the compiler and the interpreter are no judges, but code under test.
  fileprivate var underTestAsTool: Module {
    var module = self
    if mode == .plain, ["WirejigCompiler", "WirejigEngine"].contains(name) {
      module.mode = .instrumented
    }
    return module
  }
}
