import WirejigCompiler

extension Builder {
  /// A fuzzer for users' specs, with one target for each, built from the sources inside this program.
  package func build(fuzzing schemas: [Schema]) throws -> Fuzzer {
    let modules = embeddedModules.map { name, imports, files in
      Module(name, imports: imports, files: Dictionary(files.map { ($0, "\($1)") }) { $1 })
    }
    let entries = schemas.map { schema in
      """
      TargetEntry("\(schema.targetName)", "") {
        try SpecTarget(["\(schema.name)"], in: specs, module: "FuzzedCodecs")
      }
      """
    }
    let entry = Module.entry(
      imports: ["WirejigHarness"], schemas: schemas, entries: "[\(entries.joined(separator: ", "))]"
    )
    return try build(modules + [Module("FuzzedCodecs", generating: schemas), entry])
  }
}

extension Schema {
  /// The name of its fuzz target, and so of its corpus.
  package var targetName: String { name.lowercased() }
}
