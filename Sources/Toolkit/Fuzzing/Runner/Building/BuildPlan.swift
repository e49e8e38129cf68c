import WirejigArchive
import WirejigHarness

/// The runs of `swiftc` that make some programs. Each product is named after all that goes into it, and so is made once.
///
/// A module's interface takes a moment, and is all that its importers wait for. So the slow objects are built side by side.
struct BuildPlan {
  struct Step {
    let subject: String
    /// Nil for one that takes only a moment.
    var title: String?
    let product: String
    var needs: [String] = []
    /// Those that must be on disk first, by their paths.
    var files: [String: String] = [:]
    /// Long steps start early, after those that others wait for.
    var urgency = Int.max
    let command: [String]

    var draft: String { product + ".draft" }
    var arguments: [String] { command + [draft] }
  }

  private struct Interface {
    let folder: String
    var product: String?
    var headers: [String: String] = [:]
  }

  private(set) var steps: [Step] = []
  private let cache: String
  private let compiler: String

  init(cache: String, compiler: String) { (self.cache, self.compiler) = (cache, compiler) }

  /// - Returns: Where the program will be.
  mutating func add(program modules: [Module], linkFlags: [String]) -> String {
    var (interfaces, objects) = ([String: Interface](), [String]())
    for module in modules {
      let imported = modules.needed(by: module.imports).compactMap { interfaces[$0.name] }
      let texts = module.files.sorted { $0.key < $1.key }.flatMap { [$0, $1] }
      let common = module.commonOptions
      let folder =
        "\(cache)/\(module.name)-\(key(common + module.interfaceOptions + imported.map(\.folder) + texts))"
      guard !module.isHeaders else {
        let headers = module.files.map { ("\(folder)/\($0.split(separator: "/").last ?? "")", $1) }
        interfaces[module.name] = Interface(folder: folder, headers: Dictionary(headers) { $1 })
        continue
      }
      let sources = Dictionary(module.files.map { ("\(folder)/\($0)", $1) }) { $1 }
      let (needs, files) = (
        imported.compactMap(\.product), imported.reduce(sources) { $0.merging($1.headers) { $1 } }
      )
      let inputs = common + imported.flatMap { ["-I", $0.folder] } + sources.keys.sorted()
      let (interface, object) = (
        "\(folder)/\(module.name).swiftmodule", "\(folder)/\(key(module.objectOptions)).o"
      )
      if modules.contains(where: { $0.imports.contains(module.name) }) {
        add(
          Step(
            subject: module.name, product: interface, needs: needs, files: files,
            command: inputs + module.interfaceOptions + ["-emit-module", "-emit-module-path"]))
        interfaces[module.name] = Interface(folder: folder, product: interface)
      }
      add(
        Step(
          subject: module.name,
          title: module.name == "EntryPoints" ? nil : "compiling \(module.name)", product: object,
          needs: needs,
          files: files, urgency: module.size, command: inputs + module.objectOptions + ["-c", "-o"])
      )
      objects.append(object)
    }
    // Links that run at once share a temporary file, unless each program's name is an identifier of its own.
    let program = "\(cache)/fuzzer_\(key(linkFlags + objects))"
    add(
      Step(
        subject: "the fuzzer", product: program, needs: objects,
        command: linkFlags + objects + ["-o"]))
    return program
  }

  private mutating func add(_ step: Step) {
    if !steps.contains(where: { $0.product == step.product }) { steps.append(step) }
  }

  /// It stays the same when the cache is moved.
  private func key(_ parts: [String]) -> String {
    let own = parts.map { $0.hasPrefix(cache) ? String($0.dropFirst(cache.count)) : $0 }
    return Corpus.name(of: ([compiler] + own).joined(separator: "\0").utf8)
  }
}

extension Module {
  fileprivate var commonOptions: [String] {
    [
      "-swift-version", "6", "-package-name", "wirejig", "-wmo", "-parse-as-library",
      "-suppress-warnings", "-module-name", name,
    ]
  }

  fileprivate var interfaceOptions: [String] {
    (mode == .profiled ? objectOptions : ["-Osize"]) + [
      "-Xfrontend", "-experimental-skip-non-inlinable-function-bodies-without-types",
      "-disable-cmo",
    ]
  }

  fileprivate var objectOptions: [String] {
    // Swift has no UndefinedBehaviorSanitizer, but the C that it inlines can trap by itself.
    let sanitized = [
      Toolchain.sanitizers, "-Xcc", "-fsanitize=undefined", "-Xcc", "-fsanitize-trap=undefined",
    ]
    let own =
      switch mode {
      case .instrumented: ["-Osize"] + sanitized
      case .instrumentedQuickly: ["-Onone"] + sanitized
      case .plain: ["-Osize"]
      case .unoptimised: ["-Onone"]
      case .profiled: ["-Onone", "-profile-generate", "-profile-coverage-mapping"]
      }
    return own + ["-gline-tables-only"]
  }
}
