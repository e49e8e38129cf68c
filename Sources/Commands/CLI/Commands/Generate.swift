import WirejigArchive
import WirejigCBackend
import WirejigCompiler
import WirejigCore
import WirejigDialects
import WirejigHarness
import WirejigReference
import WirejigSwiftBackend
import WirejigValidator

enum Generate: Command {
  private enum Kind: String, CaseIterable {
    case swift
    case c
    case kotlin
    case typescript
    case python
    case wireshark
    case markdown
    case jsonSchema = "json-schema"
  }

  private static let kinds = Kind.allCases.map(\.rawValue)
  private static let output = Flag(name: "--output", value: "DIR", help: "The folder to write to")

  private static let adapter = Flag(
    name: "--adapter", help: "Also write a program that answers wirejig conform")

  private static let package = Flag(
    name: "--package", value: "NAME", help: "The package for Kotlin or Python; wire unless given")

  static let usage = Usage(
    name: "generate", operands: "\(kinds.joined(separator: "|")) SPEC... --output DIR",
    summary: "Write codecs, dissectors, protocol references or JSON Schemas",
    details: """
        swift         Protocol.wire.swift. It needs WirejigCore, and the library of each built-in
                      protocol that the spec imports
        c             Protocol.wire.h and Protocol.wire.c, the same for each import, and the runtime
                      that they need. SPEC@VERSION writes only that version
        kotlin        Protocol.wire.kt, the same for each import, and a runtime
        typescript    Protocol.wire.ts, the same for each import, and a runtime
        python        A package with a module for each protocol and each import, and a runtime
        wireshark     Protocol.wire.lua, a dissector that needs no other file
        markdown      Protocol.md, a reference for those who implement the other side
        json-schema   Protocol.Type.version.schema.json for each JSON message and version

      Each SPEC is a .wire file, a folder of them, or the name of a built-in protocol. The folder is
      created if need be, and only files that change are written. A file that wirejig did not write is
      never replaced.
      """,
    flags: [output, package, adapter],
    examples: [
      "wirejig generate swift lamp.wire --output Sources/Lamp",
      "wirejig generate c Wearable@v2 --output firmware/wire",
      "wirejig generate kotlin lamp.wire --package com.example.lamp --output src/main/kotlin/wire",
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
    let operands = invocation.operands.dropFirst().map(splitVersion)
    guard kind == .c || operands.allSatisfy({ $0.version == nil }) else {
      throw UsageError("only C can be generated for one version")
    }
    let selection = try SpecSelection(operands.map(\.spec))
    guard selection.diagnostics.isEmpty else {
      throw SpecFaults(diagnostics: selection.diagnostics)
    }

    guard ![.wireshark, .markdown, .jsonSchema].contains(kind) || !invocation.has(adapter) else {
      throw UsageError("only a codec has an --adapter")
    }
    guard kind == .kotlin || kind == .python || invocation[package] == nil else {
      throw UsageError("only Kotlin and Python have a --package")
    }
    var files = selection.schemas.flatMap { schema -> [(name: String, text: String)] in
      switch kind {
      case .swift:
        let modules = modules(for: schema, among: selection.schemas, console)
        let file = SwiftGenerator.file(for: schema, modules: modules)
        return [(file.name, file.text)]
      case .c, .kotlin, .typescript, .python, .wireshark: return []
      case .markdown:
        let file = MarkdownGenerator.file(for: schema)
        return [(file.name, file.text)]
      case .jsonSchema:
        let files = JSONSchemaGenerator.files(for: schema)
        noteOtherMessages(of: schema, hasFiles: !files.isEmpty, console)
        return files.map { ($0.name, $0.text) }
      }
    }
    if kind == .c {
      for case (let spec, let version?) in operands { try selection.narrow(spec, to: version) }
      if let (one, other) = CGenerator.clash(among: selection.schemas) {
        throw UsageError(
          one.name == other.name
            ? "there are two protocols named \(one.name), of which one is imported"
            : "\(one.name) and \(other.name) would have the same names in C; rename one of them")
      }
      files = CGenerator.files(for: selection.schemas, withAdapter: invocation.has(adapter))
    } else if let language = Language(rawValue: word) {
      do {
        files = try language.files(
          for: selection.schemas, package: invocation[package], withAdapter: invocation.has(adapter)
        )
      } catch {
        throw UsageError(error.description)
      }
    } else if invocation.has(adapter) {
      files.append(AdapterGenerator.file(for: selection.schemas, isStandalone: \.canBeWholeMessage))
    }
    try write(files, into: folder.hasSuffix("/") ? folder : folder + "/", console)
    return .fine
  }

  /// A path may hold an @ of its own.
  private static func splitVersion(_ operand: String) -> (spec: String, version: String?) {
    guard !Disk.exists(operand), let mark = operand.lastIndex(of: "@"),
      !operand[mark...].contains("/")
    else { return (operand, nil) }
    return (String(operand[..<mark]), String(operand[mark...].dropFirst()))
  }

  /// A file that is up to date stays untouched, so that builds do not see a change.
  private static func write(
    _ files: [(name: String, text: String)], into folder: String, _ console: Console
  ) throws {
    let olds = try files.map {
      Disk.exists(folder + $0.name) ? try Disk.text(folder + $0.name) : ""
    }
    for (file, old) in zip(files, olds) where !old.isEmpty && !isGenerated(old) {
      throw UsageError(
        "\(folder + file.name) is there already, and wirejig did not write it; "
          + "remove it, or choose another folder")
    }
    for (file, old) in zip(files, olds) {
      let (path, isCurrent) = (folder + file.name, old.utf8.elementsEqual(file.text.utf8))
      if !isCurrent { try Disk.replace(path, with: file.text.utf8) }
      console.output.line(isCurrent ? "\(path) is up to date" : "wrote \(path)")
    }
  }

  /// Each kind of file says so in one of its first lines or in its last.
  private static func isGenerated(_ text: String) -> Bool {
    let lines = text.split(whereSeparator: \.isNewline)
    return (lines.prefix(3) + lines.suffix(1)).contains { line in
      let words = line.lowercased().split { !$0.isLetter }.drop { $0 == "comment" }
      return words.starts(with: ["generated", "by", "wirejig"])
    }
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
