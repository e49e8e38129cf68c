import WirejigCompiler
import WirejigCore

/// Writes the Kotlin for some protocols.
struct KotlinGenerator {
  /// What the compiler can tell from a branch that the plan does not look into.
  private static let suppressed = [
    "REDUNDANT_ELSE_IN_WHEN", "SENSELESS_COMPARISON", "UNNECESSARY_NOT_NULL_ASSERTION",
    "UNNECESSARY_SAFE_CALL",
    "UNREACHABLE_CODE", "USELESS_ELVIS", "USELESS_IS_CHECK",
  ]

  private let schemas: [Schema]
  private let package: String
  private let names: KotlinNames

  init(_ schemas: [Schema], package: String) throws(UnfitForLanguage) {
    let parts = package.split(separator: ".", omittingEmptySubsequences: false).map(String.init)
    guard parts.allSatisfy(\.isPlainIdentifier), !["java", "kotlin"].contains(parts[0]) else {
      throw UnfitForLanguage(
        description: "\(Wording.quote(package)) is no name for a package, as com.example.wire is")
    }
    try Language.kotlin.expectDistinct(schemas, named: \.name.upperCamelCase)
    for type in schemas.flatMap(\.types).flatMap({ [$0] + $0.caseStructs }) {
      try KotlinTypes.expectRoom(for: type)
    }
    let words = Language.kotlin.runtime(withAdapter: true).flatMap {
      $0.text.utf8.split { !$0.isLetter && !$0.isDigit }
    }
    .map { String(decoding: $0, as: UTF8.self) }
    let classes = zip(words, words.dropFirst()).filter {
      ["class", "interface", "object"].contains($0.0)
    }.map(\.1)
    (self.schemas, self.package) = (schemas, parts.map(KotlinNames.escaped).joined(separator: "."))
    names = KotlinNames(schemas, runtime: Set(classes))
  }

  func files(answering answered: [Schema]?) -> [GeneratedFile] {
    let runtime = Language.kotlin.runtime(withAdapter: answered != nil).map { name, text in
      (
        "wirejig/\(name)",
        "// \(runtimeNotice)\npackage \(package).wirejig\n\(text.drop { $0 != "\n" }.dropFirst())"
      )
    }
    return schemas.map(file) + runtime + (answered.map { [adapter(for: $0)] } ?? [])
  }

  private func preamble(_ notice: String, _ lines: [String]) -> Code {
    let code = Code()
    code.line("// \(notice)")
    code.line("@file:Suppress(\(Self.suppressed.map { "\"\($0)\"" }.joined(separator: ", ")))")
    for line in lines {
      code.gap()
      code.line(line)
    }
    code.gap()
    return code
  }

  private func file(for schema: Schema) -> GeneratedFile {
    let dialect = KotlinDialect(names)
    let code = preamble(schema.notice, ["package \(package)", "import \(package).wirejig.*"])
    code.documentation([schema.documentation])
    code.braces("public object \(names.object(of: schema))") {
      if schema.hasVersions {
        code.documentation(["Oldest first."])
        code.line(
          "public enum class Version { \(names.versions(of: schema).joined(separator: ", ")) }")
      }
      for (index, fact) in Fact.all(of: schema).enumerated() {
        let (name, value) = (
          names.scope(of: schema).name(for: "(\(index))", fact.words.upperSnakeCase),
          dialect.constant(fact.value, fact.type)
        )
        code.gap()
        code.documentation([fact.remark])
        code.line("public const val \(name): \(dialect.type(value.sort)) = \(value.text)")
      }
      for type in schema.types { KotlinTypes(dialect: dialect, code: code).write(type) }
    }
    let tables = Tables(dialect)
    for type in schema.types { writeCodec(of: type, dialect, tables, to: code) }
    return ("\(names.object(of: schema)).wire.kt", code.text(indentingBy: 4))
  }

  /// An object for each type keeps every initializer small, and leaves what is unused to a shrinker.
  private func writeCodec(
    of type: NamedType, _ dialect: KotlinDialect, _ tables: Tables, to code: Code
  ) {
    var functions = ([type] + type.caseStructs).flatMap { own in
      own.purposes.map {
        RoutinePrinter(own, $0, dialect, tables).function(
          named: dialect.ownName(ofRoutine: $0, of: own))
      }
    }
    if type.hasEntries {
      let own = names.parameters(of: type)
      let rest =
        (type.schema.hasVersions ? [("version", "Int")] : [])
        + zip(own, type.parameters).map { ($0, dialect.type(.value($1.type))) }
      var printer: EntryPrinter {
        EntryPrinter(type, dialect, tables, version: "version", parameters: own)
      }
      let name = names.name(of: type)
      functions += [
        Function(
          name: "decode", parameters: [("bytes", "ByteArray")] + rest, result: name,
          body: printer.decode("bytes")),
        Function(
          name: "encode", parameters: [("value", name), ("rounding", "Boolean")] + rest,
          result: "ByteArray",
          body: printer.encode("value", rounding: "rounding")),
      ]
      if type.hasStream {
        functions.append(
          Function(
            name: "stream", parameters: [("maximumSize", "Int")] + rest,
            result: "StreamDecoder<\(name)>",
            body: printer.stream(maximumSize: "maximumSize")))
      }
    }
    code.gap()
    code.braces("internal object \(names.codec(of: type))") {
      code.append(dialect.tables)
      for function in functions { dialect.print(function, to: code) }
    }
    dialect.tables = Code()
  }

  private func adapter(for answered: [Schema]) -> GeneratedFile {
    let dialect = KotlinDialect(names)
    let code = preamble(runtimeNotice, [])
    for name in schemas.map(names.object) + ["wirejig.*"] { code.line("import \(package).\(name)") }
    let answers = AdapterWriter.write(answered, dialect, to: code)
    code.gap()
    code.braces("public fun main(arguments: Array<String>)") {
      code.line("serve(arguments) { question ->")
      code.indented {
        code.braces("when (question.message)") {
          for (message, function) in answers {
            code.line("\(dialect.string(message)) -> \(function)(question)")
          }
          code.line("else -> \"error\"")
        }
      }
      code.line("}")
    }
    return ("Adapter.kt", code.text(indentingBy: 4))
  }
}
