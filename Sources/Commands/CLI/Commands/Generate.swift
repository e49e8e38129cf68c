import WirejigArchive
import WirejigCore
import WirejigGenerator
import WirejigReference
import WirejigSpec
import WirejigValidator

enum Generate: Command {
  private enum Kind: String, CaseIterable {
    case swift
    case markdown
    case jsonSchema = "json-schema"
  }

  private static let kinds = Kind.allCases.map(\.rawValue)
  private static let output = Flag(name: "--output", value: "DIR", help: "The folder to write to")

  static let usage = Usage(
    name: "generate", operands: "\(kinds.joined(separator: "|")) SPEC... --output DIR",
    summary: "Write Swift codecs, protocol references or JSON Schemas",
    details: """
        swift         Protocol.wire.swift. It needs WirejigCore, and the library of each built-in
                      protocol that the spec imports
        markdown      Protocol.md, a reference for those who implement the other side
        json-schema   Protocol.Type.version.schema.json for each JSON message and version

      Each SPEC is a .wire file, a folder of them, or the name of a built-in protocol. The folder is
      created if need be, and only files that change are written.
      """,
    flags: [output],
    examples: [
      "wirejig generate swift lamp.wire --output Sources/Lamp",
      "wirejig generate markdown Wearable --output docs",
      "wirejig generate json-schema Specs --output schemas",
    ])

  static func run(_ invocation: Invocation, _ console: Console) throws -> ExitStatus {
    guard let word = invocation.operands.first, kinds.contains(word) || !Disk.exists(word) else {
      throw invocation.misuse("say what to generate")
    }
    guard let kind = Kind(rawValue: word) else {
      throw UsageError("cannot generate", word, among: kinds)
    }
    guard invocation.operands.count > 1 else { throw invocation.misuse("name a spec") }
    guard let folder = invocation[output] else { throw invocation.misuse("name a folder") }
    let selection = try SpecSelection(Array(invocation.operands.dropFirst()))
    guard selection.diagnostics.isEmpty else {
      throw SpecFaults(diagnostics: selection.diagnostics)
    }

    func write(_ text: String, to name: String) throws(ArchiveError) {
      let path = (folder.hasSuffix("/") ? folder : folder + "/") + name
      let isWritten = try Disk.update(path, to: text)
      console.output.line(isWritten ? "wrote \(path)" : "\(path) is up to date")
    }
    for schema in selection.schemas {
      switch kind {
      case .swift:
        let modules = modules(for: schema, among: selection.schemas, console)
        let file = SwiftGenerator.file(for: schema, modules: modules)
        try write(file.text, to: file.name)
      case .markdown:
        let file = MarkdownGenerator.file(for: schema)
        try write(file.text, to: file.name)
      case .jsonSchema:
        let files = JSONSchemaGenerator.files(for: schema)
        for file in files { try write(file.text, to: file.name) }
        noteOtherMessages(of: schema, hasFiles: !files.isEmpty, console)
      }
    }
    return .fine
  }

  /// The library of each built-in import that is not generated along with the spec.
  private static func modules(for schema: Schema, among generated: [Schema], _ console: Console)
    -> [String: String]
  {
    let builtIn = Set(SpecLibrary.builtIn().names)
    var modules: [String: String] = [:]
    for name in schema.everyImport.map(\.name) where !generated.map(\.name).contains(name) {
      if !builtIn.contains(name) {
        console.errors.line("note: \(schema.name) imports \(name), so generate that too")
      } else if SwiftGenerator.library(ofBuiltIn: name)
        != SwiftGenerator.library(ofBuiltIn: schema.name)
      {
        modules[name] = SwiftGenerator.library(ofBuiltIn: name)
      }
    }
    return modules
  }

  private static func noteOtherMessages(of schema: Schema, hasFiles: Bool, _ console: Console) {
    let others = JSONSchemaGenerator.otherMessages(of: schema).map(\.qualifiedName)
    guard !hasFiles || !others.isEmpty else { return }
    let cause =
      hasFiles
      ? "only JSON gets a schema, so there is none for \(Wording.list(others))"
      : "\(schema.name) has no JSON message, so no schema was written"
    console.errors.line("note: \(cause); 'generate markdown' describes every format")
  }
}
