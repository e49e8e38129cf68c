import WirejigCompiler
import WirejigHarness

/// The modules with libFuzzer's entry points.
extension Module {
  /// For one target, whose judge is the interpreter.
  /// - Parameter module: Where the generated code is.
  package static func entry(_ name: String, fuzzing schemas: [Schema], in module: String) -> Module
  {
    entry(
      imports: ["WirejigHarness", module], schemas: schemas,
      entries: """
        [TargetEntry("\(name)", "") {
          try SpecTarget(\(schemas.map(\.name)), in: specs, module: "\(module)")
        }]
        """)
  }

  /// For the lean twin of a target.
  package static func entry(_ name: String, twinOf target: any MessageTarget) -> Module {
    entry(
      imports: ["WirejigLean"] + Set(target.messages.map(\.spec.module)).sorted(), schemas: [],
      entries: """
        [TargetEntry("\(name + LeanTarget.suffix)", "") {
          try LeanTarget(table: \(literal(target.leanTable)))
        }]
        """)
  }

  /// - Parameters:
  ///   - imports: The first has the targets. The others are only linked.
  ///   - schemas: Their text is compiled in as `specs`, so that the fuzzer needs no other file.
  ///   - entries: Swift for an array of `TargetEntry`.
  package static func entry(imports: [String], schemas: [Schema], entries: String) -> Module {
    let specs = schemas.withImports.map {
      "\"\($0.name).wire\": \(literal(String(decoding: $0.place.file.utf8, as: UTF8.self)))"
    }
    let text = """
      import WirejigLean
      import \(imports[0])

      let specs: [String: String] = [\(specs.isEmpty ? ":" : specs.joined(separator: ",\n"))]

      @_silgen_name("LLVMFuzzerMutate")
      func mutateBytes(_ data: UnsafeMutablePointer<UInt8>?, _ size: Int, _ room: Int) -> Int

      @_silgen_name("__sanitizer_install_malloc_and_free_hooks")
      func watchBlocks(_ allocated: @convention(c) () -> Void, _ freed: @convention(c) () -> Void) -> Int32

      @_silgen_name("__sanitizer_cov_8bit_counters_init")
      func addCounters(_ start: UnsafeRawPointer?, _ end: UnsafeRawPointer?)

      @_silgen_name("__sanitizer_cov_pcs_init")
      func addPlaces(_ start: UnsafeRawPointer?, _ end: UnsafeRawPointer?)

      @exclusivity(unchecked) nonisolated(unsafe) var blocks = (allocated: 0, freed: 0)
      nonisolated(unsafe) let engine = Engine(\(entries), mutate: mutateBytes) { blocks }

      // LeakCheck says why.
      @_cdecl("__lsan_is_turned_off")
      public func ignoresLeaks() -> Int32 { 1 }

      @_cdecl("LLVMFuzzerInitialize")
      public func start(_: UnsafeRawPointer?, _: UnsafeRawPointer?) -> Int32 {
        _ = watchBlocks({ blocks.allocated &+= 1 }, { blocks.freed &+= 1 })
        // Each counter needs a place in the code, of two words.
        let counters = Milestones.counters
        let places = UnsafeMutablePointer<Int>.allocate(capacity: 2 * counters.count)
        places.initialize(repeating: 0, count: 2 * counters.count)
        addCounters(counters.baseAddress, counters.baseAddress.map { $0 + counters.count })
        addPlaces(places, places + 2 * counters.count)
        return withExtendedLifetime(engine) { 0 }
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
    var module = Module("EntryPoints", imports: imports, files: ["Entry.swift": text])
    module.mode = .plain
    return module
  }

  private static func literal(_ text: String) -> String {
    "\"\(text.unicodeScalars.map { $0.escaped(asASCII: true) }.joined())\""
  }
}
