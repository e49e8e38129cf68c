import WirejigArchive
import WirejigCompiler
import WirejigCore
import WirejigFuzzTargets
import WirejigFuzzing
import WirejigProcesses

/// The repository that this program was built in.
package enum Checkout {
  package static let root = String(#filePath.dropLast("/Fuzz/Runner/Checkout.swift".count))
  package static let store = CorpusStore("\(root)/Corpus")
  static let scratch = "\(root)/.build/fuzz"
  private static let fixtureModule = "WirejigFixtures"

  /// All that the project's fuzzer is made of, as it stands on disk.
  static func modules() throws -> [Module] {
    let log = "\(scratch)/describe.log"
    let answer = try Subprocess.run(
      ["swift", "package", "--package-path", root, "describe", "--type", "json"], log: log)
    guard answer.succeeded,
      let targets = try? JSONValue(decoding: answer.output.utf8.drop { $0 != .ascii("{") })[
        "targets"]
    else { throw FuzzError("cannot read the package:\n\(answer.output)") }

    var modules: [Module] = []
    func add(_ name: String) throws {
      guard !modules.contains(where: { $0.name == name }) else { return }
      let target = targets.elements?.first { $0["name"]?.string == name }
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
    try add("WirejigFuzzTargets")
    let schemas = try fixtures()
    let entry = Module.entry(
      imports: ["WirejigFuzzTargets", "WirejigHarness"], schemas: schemas,
      entries: "fuzzTargets(fixtures: specs, module: \"\(fixtureModule)\") + [Canary.entry]")
    return modules + [Module(fixtureModule, generating: schemas), entry]
  }

  package static func fixtures() throws -> [Schema] {
    let library = try SpecLibrary(
      paths: fixtureNames.map { "\(root)/Tests/Generated/Specs/\($0).wire" })
    let schemas = library.compileAll()
    guard library.diagnostics.isEmpty else { throw FuzzError("\(library.diagnostics[0])") }
    return schemas
  }
}
