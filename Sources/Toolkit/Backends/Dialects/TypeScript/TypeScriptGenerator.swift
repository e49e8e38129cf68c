import WirejigCompiler

/// Writes the TypeScript for some protocols.
struct TypeScriptGenerator {
  private let schemas: [Schema]
  private let names = TypeScriptNames()

  init(_ schemas: [Schema]) throws(UnfitForLanguage) {
    try Language.typescript.expectDistinct(schemas, named: \.name.upperCamelCase)
    self.schemas = schemas
  }

  func files(answering answered: [Schema]?) -> [GeneratedFile] {
    let modules = schemas.map { schema in
      let body = TypeScriptModule.code(for: schema, names)
      return (
        "\(names.file(of: schema)).ts", text(schema.notice, about: schema.documentation, body)
      )
    }
    let runtime = Language.typescript.runtime(withAdapter: answered != nil).map {
      ("wirejig/\($0.name)", "// \(runtimeNotice)\n\n\($0.text)")
    }
    return modules + runtime
      + (answered.map { [("adapter.ts", text(runtimeNotice, adapter(for: $0)))] } ?? [])
  }

  private func text(_ notice: String, about documentation: String = "", _ body: Code) -> String {
    let code = Code()
    code.line("// \(notice)")
    code.gap()
    code.documentation([documentation])
    let modules =
      schemas.map { (names.module($0), names.file(of: $0)) } + [
        ("answering", "wirejig/answering"), ("wire", "wirejig/internal"),
      ]
    let used = body.names
    for (name, file) in modules where used.contains(name + ".") {
      code.line("import * as \(name) from \"./\(file).js\";")
    }
    if !used.contains("wire.") { code.line("export {};") }
    code.gap()
    code.append(body)
    return code.text(indentingBy: 2)
  }

  private func adapter(for answered: [Schema]) -> Code {
    let (dialect, code) = (TypeScriptDialect(names, in: nil), Code())
    let answers = AdapterWriter.write(answered, dialect, to: code).map {
      dialect.list([dialect.string($0), $1])
    }
    code.gap()
    code.line("answering.serve(new Map(\(dialect.list(answers))));")
    return code
  }
}
