import WirejigCompiler
import WirejigLean
import WirejigSwiftBackend

/// Swift source to be compiled into a fuzzer.
package struct Module {
  package enum Mode {
    /// Optimised, with the sanitizers and with the counters that guide libFuzzer.
    case instrumented
    /// The same, not optimised, which compiles several times as fast.
    case instrumentedQuickly
    /// Optimised alone: oracles and mutators, whose branches must not pass for coverage.
    case plain
    /// For code that is linked, but hardly runs.
    case unoptimised
    /// With line counters for a coverage report.
    case profiled
  }

  package var name: String
  package var imports: [String]
  /// The text of each file, by the path that reports show.
  package var files: [String: String]
  package var mode: Mode

  var isHeaders: Bool { files.keys.contains { $0.hasSuffix(".modulemap") } }
  var size: Int { files.values.reduce(0) { $0 + $1.utf8.count } }

  /// Its mode suits a fuzzer of codecs, to which the interpreter is only a judge.
  package init(_ name: String, imports: [String], files: [String: String]) {
    // Code for binary types alone needs no JSON, whose counters would slow every input.
    let isBinary = files.allSatisfy {
      $0.hasSuffix(".wire.swift") && $1.after("import WirejigCore") == nil
    }
    self.imports = imports.map { $0 == "WirejigCore" && isBinary ? "WirejigBinary" : $0 }
    (self.name, self.files) = (name, files)
    mode =
      switch name.dropFirst("Wirejig".count) {
      case "Chance", "Compiler", "Engine", "Harness", "Lean", "CaptureSupport": .plain
      case "Compat", "Files", "SwiftBackend": .unoptimised
      default: .instrumented
      }
  }

  /// The generated code of some specs, and of all that they import.
  package init(_ name: String, generating schemas: [Schema]) {
    let files = schemas.withImports.map { SwiftGenerator.file(for: $0) }.map { ($0.name, $0.text) }
    self.init(name, imports: ["WirejigCore"], files: Dictionary(files) { first, _ in first })
  }
}

extension [Module] {
  /// Those with these names and all that they import, in the same order.
  package func needed(by names: [String]) -> Self {
    var wanted = Set(names)
    for module in reversed() where wanted.contains(module.name) { wanted.formUnion(module.imports) }
    return filter { wanted.contains($0.name) }
  }
}

extension [Schema] {
  package var withImports: [Schema] {
    var names: Set<String> = []
    return (self + flatMap(\.everyImport)).filter { names.insert($0.name).inserted }
  }
}
