import WirejigCompiler
import WirejigSwiftBackend

/// Swift source to be compiled into a fuzzer.
package struct Module {
  package enum Mode {
    /// Optimised, with AddressSanitizer and with the counters that guide libFuzzer.
    case instrumented
    /// The same, not optimised. For large generated files, whose time goes to Core anyway.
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

  package init(_ name: String, imports: [String], files: [String: String]) {
    (self.name, self.imports, self.files) = (name, imports, files)
    mode =
      switch name {
      case "WirejigHarness": .plain
      case "WirejigSwiftBackend", "WirejigCompat": .unoptimised
      default:
        files.keys.allSatisfy { $0.hasSuffix(".wire.swift") } ? .instrumentedQuickly : .instrumented
      }
  }

  /// The generated code of some specs, and of all that they import.
  package init(_ name: String, generating schemas: [Schema]) {
    let files = schemas.withImports.map { SwiftGenerator.file(for: $0) }.map { ($0.name, $0.text) }
    self.init(name, imports: ["WirejigCore"], files: Dictionary(files) { first, _ in first })
  }

  /// The module with libFuzzer's entry points.
  /// - Parameters:
  ///   - schemas: Their text is compiled in as `specs`, so that the fuzzer needs no other file.
  ///   - entries: Swift for an array of `TargetEntry`.
  package static func entry(imports: [String], schemas: [Schema], entries: String) -> Module {
    let specs = schemas.withImports.map { schema in
      let text = String(decoding: schema.place.file.utf8, as: UTF8.self)
      let escaped = text.unicodeScalars.map { $0.escaped(asASCII: true) }.joined()
      return "  \"\(schema.name).wire\": \"\(escaped)\",\n"
    }
    let text = """
      \(imports.map { "import \($0)" }.joined(separator: "\n"))

      let specs = [
      \(specs.joined())]

      @_silgen_name("LLVMFuzzerMutate")
      func mutateBytes(_ data: UnsafeMutablePointer<UInt8>?, _ size: Int, _ room: Int) -> Int

      nonisolated(unsafe) let engine = Engine(\(entries), mutate: mutateBytes)

      // Swift keeps enum tags in the top bits of pointers, which makes live objects look leaked.
      @_cdecl("__lsan_is_turned_off")
      public func ignoresLeaks() -> Int32 { 1 }

      @_cdecl("LLVMFuzzerInitialize")
      public func start(_: UnsafeRawPointer?, _: UnsafeRawPointer?) -> Int32 {
        withExtendedLifetime(engine) { 0 }
      }

      @_cdecl("LLVMFuzzerTestOneInput")
      public func test(_ data: UnsafePointer<UInt8>?, _ size: Int) -> Int32 {
        engine.test(data, size: size)
        return 0
      }

      @_cdecl("LLVMFuzzerCustomMutator")
      public func mutate(_ data: UnsafeMutablePointer<UInt8>, _ size: Int, _ room: Int, _ seed: UInt32) -> Int {
        engine.mutate(data, size: size, room: room, seed: seed)
      }

      """
    var module = Module("FuzzerEntry", imports: imports, files: ["Entry.swift": text])
    module.mode = .instrumentedQuickly
    return module
  }
}

extension [Schema] {
  fileprivate var withImports: [Schema] {
    var names: Set<String> = []
    return (self + flatMap(\.everyImport)).filter { names.insert($0.name).inserted }
  }
}
