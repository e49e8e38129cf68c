import WirejigCompiler
import WirejigHarness

extension Trial {
  /// For a user's spec. Its fuzzers are built from the sources inside this program.
  package init(_ schema: Schema) throws {
    let (name, module) = (schema.targetName, "FuzzedCodecs")
    let embedded = embeddedModules.map { name, imports, files in
      Module(name, imports: imports, files: Dictionary(files.map { ($0, "\($1)") }) { $1 })
    }
    self.init(
      name, try SpecTarget([GeneratedSpec(schema, module: module)]),
      entry: .entry(name, fuzzing: [schema], in: module),
      from: embedded + [Module(module, generating: [schema])])
  }
}

extension Schema {
  /// The name of its fuzz target, and so of its corpus.
  package var targetName: String { name.lowercased() }
}
