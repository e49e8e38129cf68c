import WirejigCompiler
import WirejigCore

/// Writes the classes and functions of one protocol.
struct PythonModule {
  private let schema: Schema
  private let dialect: PythonDialect
  private let tables: Tables
  private let code = Code()
  private var names: PythonNames { dialect.names }

  private struct Field {
    let name: String
    let sort: Sort
    var fallback: JSONValue?
    var remarks: [String] = []
    var isSecret = false
  }

  static func code(for schema: Schema, _ names: PythonNames) -> Code {
    let dialect = PythonDialect(names, in: schema)
    let module = Self(schema: schema, dialect: dialect, tables: Tables(dialect))
    module.write()
    return module.code
  }

  private func write() {
    if schema.hasVersions {
      code.line("Version = Literal\(dialect.strings(schema.versions))")
      code.docstring(["Oldest first."])
    }
    for (index, fact) in Fact.all(of: schema).enumerated() {
      let name = names.scope(of: schema).name(for: "(\(index))", fact.words.upperSnakeCase)
      code.gap()
      code.line("\(name) = \(dialect.constant(fact.value, fact.type).text)")
      code.docstring([fact.remark])
    }
    // A default may name the case of an enum.
    for type in schema.types.filter(\.isEnum) + schema.types.filter({ !$0.isEnum }) {
      declare(type)
    }
    for type in schema.types.flatMap({ [$0] + $0.caseStructs }) {
      for purpose in type.purposes {
        let printer = RoutinePrinter(type, purpose, dialect, tables)
        dialect.print(printer.function(named: names.routine(purpose, of: type)), to: code)
      }
    }
    if !dialect.tables.lines.isEmpty { code.gap(2) }
    code.append(dialect.tables)
  }

  private func declare(_ type: NamedType) {
    let name = names.name(of: type)
    switch type.shape {
    case .structure: writeDataClass(name, type.remarks, fields(of: type), entriesOf: type)
    case .alias(let value):
      let field = Field(name: "value", sort: .value(value), isSecret: type.isAllSecret)
      writeDataClass(name, type.remarks, [field], isWrapper: true, entriesOf: type)
    case .enumeration(let cases, _, _):
      code.gap(2)
      dialect.suite("class \(name)(enum.Enum)", in: code) {
        code.docstring(type.remarks)
        code.gap()
        for own in cases {
          code.line("\(names.member(own.name, of: type)) = \(dialect.string(own.name))")
          code.docstring(type.remarks(onCase: own.name))
        }
        writeEntries(of: type)
      }
    case .union(let cases):
      code.gap(2)
      dialect.suite("class \(name)", in: code) {
        code.docstring(type.remarks)
        code.gap()
        code.line("__slots__ = ()")
        writeEntries(of: type)
      }
      for own in cases {
        let held = type.heldType(ofCase: own.name).map {
          [Field(name: "value", sort: .value($0), isSecret: type.isAllSecret || own.notes.isSecret)]
        }
        writeDataClass(
          "\(names.name(ofCase: own.name, of: type))(\(name))", type.remarks(onCase: own.name),
          type.structure(ofCase: own.name).map(fields) ?? held ?? [], isWrapper: held != nil)
      }
    }
  }

  private func fields(of type: NamedType) -> [Field] {
    type.storedFields.map {
      Field(
        name: names.member($0.name, of: type), sort: type.sort(ofField: $0.name),
        fallback: $0.defaultValue,
        remarks: type.remarks(on: $0), isSecret: type.isAllSecret || $0.notes.isSecret)
    }
  }

  private func writeDataClass(
    _ head: String, _ remarks: [String], _ fields: [Field], isWrapper: Bool = false,
    entriesOf type: NamedType? = nil
  ) {
    dialect.hidden = Set(fields.map(\.name))
    defer { dialect.hidden = [] }
    code.gap(2)
    code.line("@dataclasses.dataclass(\(isWrapper ? "" : "kw_only=True, ")slots=True)")
    dialect.suite("class \(head)", in: code) {
      code.docstring(remarks)
      if !fields.isEmpty { code.gap() }
      for field in fields {
        code.line(
          "\(field.name): \(dialect.type(field.sort))\(fallback(of: field).map { " = \($0)" } ?? "")"
        )
        code.docstring(field.remarks)
      }
      if case let secrets = fields.filter(\.isSecret).map(\.name), !secrets.isEmpty {
        code.gap()
        dialect.suite("def __repr__(self) -> \(dialect.builtIn("str"))", in: code) {
          code.line("return " + dialect.call("describe", "self", dialect.strings(secrets)))
        }
      }
      if let type { writeEntries(of: type) }
    }
  }

  private func fallback(of field: Field) -> String? {
    guard !field.sort.isOptional else { return dialect.absent(field.sort) }
    let value = field.fallback.map { dialect.constant($0, field.sort.type).text }
    guard value == "[]" || value == "{}" else { return value }
    return "dataclasses.field(default_factory=\(dialect.builtIn(value == "[]" ? "list" : "dict")))"
  }

  private func writeEntries(of type: NamedType) {
    guard type.hasEntries else { return }
    let (own, subject) = (names.parameters(of: type), dialect.type(.named(type)))
    let version =
      "version: Version"
      + (schema.defaultVersion.map { " = " + dialect.string(schema.versions[$0]) } ?? "")
    var parameters =
      (schema.hasVersions ? [version] : [])
      + zip(own, type.parameters).map { name, parameter in
        "\(name): \(dialect.type(.value(parameter.type)))"
          + (parameter.defaultValue.map { " = " + dialect.constant($0, parameter.type).text } ?? "")
      }
    // One with no default may follow one that has only if it goes by its name.
    let isOutOfOrder = parameters.drop { !$0.contains(" = ") }.contains { !$0.contains(" = ") }
    if isOutOfOrder { parameters.insert("*", at: schema.hasVersions ? 1 : 0) }
    let star = isOutOfOrder ? [] : ["*"]
    tables.owner = type
    let index =
      schema.hasVersions ? dialect.call("versionIndex", tables.versions(of: schema), "version") : ""
    func write(
      _ name: String, _ parameters: [String], _ result: String, _ summary: String,
      isStatic: Bool = true, _ body: (EntryPrinter) -> Code
    ) {
      code.gap()
      if isStatic { code.line("@staticmethod") }
      dialect.suite("def \(name)(\(parameters.joined(separator: ", "))) -> \(result)", in: code) {
        code.docstring([summary])
        code.append(body(EntryPrinter(type, dialect, tables, version: index, parameters: own)))
      }
    }
    write(
      "decode", ["data: wire.Bytes"] + parameters, subject,
      "Reads one whole message, or raises DecodeError."
    ) { $0.decode("data") }
    write(
      "encode",
      [type.isOpenEnum ? "value: \(subject)" : "self"] + parameters + star + [
        "rounding: \(dialect.builtIn("bool")) = False"
      ],
      dialect.builtIn("bytes"),
      "Its bytes, or else EncodeError. With rounding a scaled value goes to its nearest step.",
      isStatic: type.isOpenEnum
    ) { $0.encode(type.isOpenEnum ? "value" : "self", rounding: "rounding") }
    guard type.hasStream else { return }
    write(
      "stream", parameters + star + ["maximum_size: \(dialect.builtIn("int")) = 1 << 20"],
      "wire.StreamDecoder[\(subject)]",
      "A decoder for messages that arrive in any pieces."
    ) { $0.stream(maximumSize: "maximum_size") }
  }
}
