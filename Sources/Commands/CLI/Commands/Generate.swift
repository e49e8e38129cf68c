import WirejigGenerator
import WirejigSpec
import WirejigValidator

enum Generate: Command {
  private static let output = Flag(name: "--output", value: "DIR", help: "The folder to write to")

  static let usage = Usage(
    name: "generate", operands: "swift SPEC... --output DIR",
    summary: "Write the Swift codec for each spec",
    details: """
      Each SPEC is a .wire file, a folder of them, or the name of a built-in protocol. The folder is
      created if need be, and only files that change are written. The code needs WirejigCore, and
      the library of each built-in protocol that a spec imports.
      """,
    flags: [output],
    examples: ["wirejig generate swift lamp.wire --output Sources/Lamp"])

  static func run(_ invocation: Invocation, _ console: Console) throws -> ExitStatus {
    guard let kind = invocation.operands.first, kind == "swift" || !Files.exists(kind) else {
      throw invocation.misuse("say what to generate")
    }
    guard kind == "swift" else { throw UsageError("cannot generate", kind, among: ["swift"]) }
    guard invocation.operands.count > 1 else { throw invocation.misuse("name a spec") }
    guard let folder = invocation[output] else { throw invocation.misuse("name a folder") }
    let selection = try SpecSelection(Array(invocation.operands.dropFirst()))
    guard selection.diagnostics.isEmpty else {
      throw SpecFaults(diagnostics: selection.diagnostics)
    }

    let generated = Set(selection.schemas.map(\.name))
    let builtIn = Set(SpecLibrary.builtIn().names)
    for schema in selection.schemas {
      var modules: [String: String] = [:]
      for name in schema.everyImport.map(\.name) where !generated.contains(name) {
        if !builtIn.contains(name) {
          console.errors.line("note: \(schema.name) imports \(name), so generate that too")
        } else if SwiftGenerator.library(ofBuiltIn: name)
          != SwiftGenerator.library(ofBuiltIn: schema.name)
        {
          modules[name] = SwiftGenerator.library(ofBuiltIn: name)
        }
      }
      let file = SwiftGenerator.file(for: schema, modules: modules)
      let path = (folder.hasSuffix("/") ? folder : folder + "/") + file.name
      let isWritten = try Files.update(path, in: folder, to: file.text)
      console.output.line(isWritten ? "wrote \(path)" : "\(path) is up to date")
    }
    return .fine
  }
}
