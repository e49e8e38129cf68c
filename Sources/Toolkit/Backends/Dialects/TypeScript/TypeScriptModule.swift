import WirejigCompiler
import WirejigCore

/// Writes the types and functions of one protocol.
struct TypeScriptModule {
  private let schema: Schema
  private let dialect: TypeScriptDialect
  private let tables: Tables
  private let code = Code()
  private var names: TypeScriptNames { dialect.names }

  static func code(for schema: Schema, _ names: TypeScriptNames) -> Code {
    let dialect = TypeScriptDialect(names, in: schema)
    let module = Self(schema: schema, dialect: dialect, tables: Tables(dialect))
    module.write()
    return module.code
  }

  private func write() {
    if schema.hasVersions {
      code.documentation(["Oldest first."])
      writeAlternatives("Version", schema.versions.map { ([], dialect.string($0)) })
    }
    for (index, fact) in Fact.all(of: schema).enumerated() {
      let name = names.scope(of: schema).name(for: "(\(index))", fact.words.upperSnakeCase)
      code.gap()
      code.documentation([fact.remark])
      code.line("export const \(name) = \(dialect.constant(fact.value, fact.type).text);")
    }
    for type in schema.types {
      for own in [type] + type.caseStructs { declare(own) }
      if type.hasEntries { writeEntries(of: type) }
    }
    code.gap()
    code.line("// The rest is for generated code.")
    if schema.hasVersions, schema.types.contains(where: \.hasEntries) { writeVersionIndex() }
    for type in schema.types.flatMap({ [$0] + $0.caseStructs }) {
      for purpose in type.purposes {
        let printer = RoutinePrinter(type, purpose, dialect, tables)
        dialect.print(printer.function(named: names.routine(purpose, of: type)), to: code)
      }
    }
    if !dialect.tables.lines.isEmpty { code.gap() }
    code.append(dialect.tables)
  }

  private func writeVersionIndex() {
    code.gap()
    code.braces("function $versionIndex(version: Version): number") {
      for (index, name) in schema.versions.enumerated() {
        code.line("if (version === \(dialect.string(name))) return \(index);")
      }
      let allowed = dialect.string(schema.versions.joined(separator: ", "))
      code.line("throw \(dialect.call("badArgument", "version", "\"version\"", allowed));")
    }
  }

  private func writeAlternatives(
    _ name: String, _ alternatives: [(remarks: [String], type: String)]
  ) {
    let line = "export type \(name) = \(alternatives.map(\.type).joined(separator: " | "));"
    guard line.count > 100 || alternatives.contains(where: { !$0.remarks.joined().isEmpty }) else {
      return code.line(line)
    }
    code.line("export type \(name) =")
    code.indented {
      for (index, own) in alternatives.enumerated() {
        code.documentation(own.remarks)
        code.line("| \(own.type)\(index == alternatives.count - 1 ? ";" : "")")
      }
    }
  }

  private func declare(_ type: NamedType) {
    let name = names.name(of: type)
    code.gap()
    code.documentation(type.parent?.remarks(onCase: type.name) ?? type.remarks)
    switch type.shape {
    case .alias(let value): code.line("export type \(name) = \(dialect.type(.value(value)));")
    case .enumeration, .union:
      writeAlternatives(name, type.caseNames.map { alternative($0, of: type) })
    case .structure:
      code.braces("export interface \(name)") {
        if type.parent != nil { code.line("$case: \(dialect.string(type.name));") }
        for field in type.storedFields {
          let sort = type.sort(ofField: field.name).optional(
            field.isOptional || field.name == Shape.unknownKey)
          code.documentation(type.remarks(on: field))
          code.line(
            "\(names.field(field.name, of: type))\(sort.isOptional ? "?" : ""): \(dialect.type(sort));"
          )
        }
      }
    }
  }

  private func alternative(_ name: String, of type: NamedType) -> ([String], String) {
    if let own = type.structure(ofCase: name) { return ([], names.name(of: own)) }
    let held = type.heldType(ofCase: name).map { dialect.type(.value($0)) }
    let text =
      type.isEnum
      ? held.map { "{ $unknown: \($0) }" } ?? dialect.string(name)
      : "{ $case: \(dialect.string(name)); value: \(held ?? "null") }"
    return (type.remarks(onCase: name), text)
  }

  private func writeEntries(of type: NamedType) {
    let (name, own) = (names.name(of: type), names.parameters(of: type))
    let version =
      "version: Version"
      + (schema.defaultVersion.map { " = " + dialect.string(schema.versions[$0]) } ?? "")
    let parameters =
      (schema.hasVersions ? [version] : [])
      + zip(own, type.parameters).map { name, parameter in
        let sort = Sort.value(parameter.type)
        let fallback = parameter.defaultValue.map {
          " = " + dialect.fit(dialect.constant($0, parameter.type), to: sort).text
        }
        return "\(name): \(dialect.type(sort))\(fallback ?? "")"
      }
    var printer: EntryPrinter {
      EntryPrinter(type, dialect, tables, version: "$versionIndex(version)", parameters: own)
    }
    func write(
      _ summary: String, _ verb: String, _ parameters: [String], _ result: String, _ body: Code
    ) {
      code.gap()
      code.documentation([summary])
      code.braces(
        "export function \(verb)\(name)(\(parameters.joined(separator: ", "))): \(result)"
      ) { code.append(body) }
    }
    write(
      "Reads one whole message, or throws a `DecodeError`.", "decode",
      ["bytes: wire.Bytes"] + parameters, name,
      printer.decode("bytes"))
    write(
      "The bytes of a message, or else an `EncodeError`.", "encode",
      ["value: \(name)"] + parameters + ["options?: wire.EncodeOptions"], "wire.OwnBytes",
      printer.encode("value", rounding: "options"))
    guard type.hasStream else { return }
    write(
      "A decoder for messages that arrive in any pieces.", "stream",
      parameters + ["options?: wire.StreamOptions"],
      "wire.StreamDecoder<\(name)>", printer.stream(maximumSize: "options"))
  }
}
