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
    /// - Returns: The flags that importing it takes.
    func add(_ name: String) throws -> Set<String> {
      if let known = modules.first(where: { $0.name == name }) { return Set(known.flags) }
      let target = targets.elements?.first { $0["name"]?.string == name }
      func list(_ key: String) -> [String] { target?[key]?.elements?.compactMap(\.string) ?? [] }
      let folder = target?["path"]?.string ?? ""
      guard target?["type"] != "system-target" else { return ["-I\(root)/\(folder)"] }
      let flags = Set(try list("target_dependencies").flatMap(add))
      let files = try list("sources").map {
        ("\(folder)/\($0)", try Disk.text("\(root)/\(folder)/\($0)"))
      }
      var module = Module(
        name, imports: list("target_dependencies"), files: Dictionary(uniqueKeysWithValues: files))
      module.flags = flags.sorted()
      modules.append(module)
      return flags
    }
    let flags = try add("WirejigFuzzTargets")
    let schemas = try fixtures()
    var entry = Module.entry(
      imports: ["WirejigFuzzTargets", "WirejigHarness"], schemas: schemas,
      entries: "fuzzTargets(fixtures: specs, module: \"\(fixtureModule)\") + [Canary.entry]")
    entry.flags = flags.sorted()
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
