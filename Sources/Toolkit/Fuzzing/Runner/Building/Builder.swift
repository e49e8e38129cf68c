import WirejigArchive
import WirejigHarness
import WirejigProcesses

#if canImport(Glibc)
  import Glibc
#else
  import Darwin
#endif

/// Compiles modules into a fuzzer. SwiftPM cannot, as it gives every module the same sanitizers.
///
/// Each module is built in a folder named after its source, flags and imports, and only once.
package struct Builder {
  package let toolchain: Toolchain
  package var linkFlags: [String] = []
  private let cache: String
  private let jobs: Int
  private let progress: (String) -> Void

  package init(cache: String, jobs: Int, progress: @escaping (String) -> Void) throws {
    try Disk.makeFolder(cache)
    toolchain = try Self.locking(cache) { try Toolchain(scratch: cache) }
    (self.cache, self.jobs, self.progress) = (cache, jobs, progress)
  }

  /// The same, for fuzzers that run where Swift is not installed.
  package var standingAlone: Builder {
    var builder = self
    #if os(Linux)
      builder.linkFlags += [
        "-static-stdlib", "-l_FoundationCShims", "-l_FoundationCollections",
        "-lswiftSynchronization",
      ]
    #endif
    return builder
  }

  /// - Parameter modules: Each after those that it imports.
  package func build(_ modules: [Module]) throws -> Fuzzer {
    try Self.locking(cache) { try buildAlone(modules) }
  }

  /// Two runs that share a cache take turns.
  private static func locking<Value>(_ cache: String, _ body: () throws -> Value) throws -> Value {
    let lock = open("\(cache)/lock", O_CREAT | O_RDWR | O_CLOEXEC, 0o666)
    guard lock >= 0 else { throw FuzzError("cannot write in \(cache)") }
    defer { close(lock) }
    guard lockf(lock, F_LOCK, 0) == 0 || errno != EINTR else { throw FuzzError("interrupted") }
    return try body()
  }

  private func buildAlone(_ modules: [Module]) throws -> Fuzzer {
    var folders: [String: String] = [:]
    var needs: [String: Set<String>] = [:]
    for module in modules {
      let direct = module.imports.filter { folders[$0] != nil }
      needs[module.name] = Set(direct + direct.flatMap { needs[$0] ?? [] })
      let texts = module.files.sorted { $0.key < $1.key }.flatMap { [$0, $1] }
      let imported = (needs[module.name] ?? []).sorted().compactMap { folders[$0]?.after(cache) }
      folders[module.name] = folder(
        module.name, for: options(for: module) + imported.map(String.init) + texts)
    }
    func object(_ name: String) -> String { "\(folders[name] ?? "")/\(name).o" }

    let workers = Workers(limit: jobs)
    // Headers need no compiling.
    for module in modules where module.isHeaders {
      for (path, text) in module.files {
        try Disk.replace(
          "\(folders[module.name] ?? "")/\(path.split(separator: "/").last ?? "")", with: text.utf8)
      }
    }
    let compiled = modules.filter { !$0.isHeaders }
    var built = Set(modules.filter { $0.isHeaders || Disk.exists(object($0.name)) }.map(\.name))
    var waiting = modules.filter { !built.contains($0.name) }
    while built.count < modules.count {
      guard let index = waiting.firstIndex(where: { built.isSuperset(of: needs[$0.name] ?? []) })
      else {
        try workers.awaitOne()
        continue
      }
      let module = waiting.remove(at: index)
      let (folder, imports) = (folders[module.name] ?? "", needs[module.name] ?? [])
      try workers.start {
        try compile(module, in: folder, importing: imports.sorted().compactMap { folders[$0] })
      } then: { ending in
        guard ending.succeeded else {
          throw FuzzError("\(module.name) does not compile:\n\(ending.output)")
        }
        try Disk.move("\(folder)/draft.o", to: object(module.name))
        built.insert(module.name)
      }
    }
    return try link(compiled.map { object($0.name) })
  }

  private func folder(_ name: String, for parts: [String]) -> String {
    "\(cache)/\(name)-\(Corpus.name(of: ([toolchain.identity] + parts).joined(separator: "\0").utf8))"
  }

  private func options(for module: Module) -> [String] {
    let own =
      switch module.mode {
      case .instrumented: ["-Osize", Toolchain.sanitizers]
      case .instrumentedQuickly: ["-Onone", Toolchain.sanitizers]
      case .plain: ["-Osize"]
      case .unoptimised: ["-Onone"]
      case .profiled: ["-Onone", "-profile-generate", "-profile-coverage-mapping"]
      }
    return own + [
      "-swift-version", "6", "-package-name", "wirejig", "-wmo", "-parse-as-library",
      "-gline-tables-only", "-suppress-warnings", "-module-name", module.name,
    ]
  }

  private func compile(_ module: Module, in folder: String, importing folders: [String]) throws
    -> Subprocess
  {
    progress("compiling \(module.name)")
    for (path, text) in module.files { try Disk.replace("\(folder)/\(path)", with: text.utf8) }
    return try Subprocess(
      ["swiftc", "-c", "-o", "\(folder)/draft.o", "-emit-module", "-emit-module-path"]
        + ["\(folder)/\(module.name).swiftmodule"] + options(for: module)
        + folders.flatMap { ["-I", $0] } + module.files.keys.sorted().map { "\(folder)/\($0)" },
      log: "\(folder)/log")
  }

  private func link(_ objects: [String]) throws -> Fuzzer {
    let options = Toolchain.linkFlags + linkFlags
    let folder = folder("Fuzzer", for: options + objects)
    if !Disk.exists("\(folder)/fuzzer") {
      let ending = try Subprocess.run(
        ["swiftc", "-o", "\(folder)/draft"] + options + objects, log: "\(folder)/log")
      guard ending.succeeded else { throw FuzzError("the fuzzer does not link:\n\(ending.output)") }
      try Disk.move("\(folder)/draft", to: "\(folder)/fuzzer")
    }
    return Fuzzer(program: "\(folder)/fuzzer")
  }
}
