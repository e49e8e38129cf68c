import WirejigCompiler
import WirejigCore

/// Writes a Python package for some protocols.
struct PythonGenerator {
  private let schemas: [Schema]
  private let package: String
  private let names = PythonNames()

  init(_ schemas: [Schema], package: String) throws(UnfitForLanguage) {
    let parts = package.split(separator: ".", omittingEmptySubsequences: false).map(String.init)
    guard parts.allSatisfy({ $0.isPlainIdentifier && !PythonNames.keywords.contains($0) }) else {
      throw UnfitForLanguage(
        description: "\(Wording.quote(package)) is no name for a package, as lamp.wire is")
    }
    try Language.python.expectDistinct(schemas, named: names.module)
    (self.schemas, self.package) = (schemas, package)
  }

  func files(answering answered: [Schema]?) -> [GeneratedFile] {
    let folder = package.split(separator: ".").joined(separator: "/")
    let modules = schemas.map { schema in
      let body = PythonModule.code(for: schema, names)
      return (
        "\(folder)/\(names.module(schema)).py",
        text([schema.notice, schema.documentation], from: ".", body)
      )
    }
    let runtime = Language.python.runtime(withAdapter: answered != nil).map {
      ("\(folder)/\($0.name)", "# \(runtimeNotice)\n\($0.text)")
    }
    return modules + runtime
      + (answered.map { [("adapter.py", text([runtimeNotice], from: package, adapter(for: $0)))] }
        ?? [])
  }

  private func text(_ documentation: [String], from home: String, _ body: Code) -> String {
    let (code, used) = (Code(), body.names)
    let standard =
      ["builtins", "dataclasses", "enum", "math"].map { ($0 + ".", "import \($0)") }
      + [
        ("Literal", "from typing import Literal"), ("cast(", "from typing import cast"),
      ]
    let modules = (schemas.map { (names.module($0), names.alias($0)) } + [("wirejig", "wire")])
      .sorted { $0.0.withPaddedNumbers < $1.0.withPaddedNumbers }
    let own =
      modules.map { ($1 + ".", "from \(home) import \($0) as \($1)") } + [
        ("answering.", "from \(home).wirejig import answering")
      ]
    code.docstring(documentation)
    code.gap()
    code.line("from __future__ import annotations")
    for group in [standard, own] {
      code.gap()
      for (name, line) in group where used.contains(name) { code.line(line) }
    }
    code.gap()
    if body.lines.first.map({ ["@", "class ", "def "].contains(where: $0.text.hasPrefix) }) == true
    {
      code.line("")
    }
    code.append(body)
    return code.text(indentingBy: 4)
  }

  private func adapter(for answered: [Schema]) -> Code {
    let (dialect, code) = (PythonDialect(names, in: nil), Code())
    let answers = AdapterWriter.write(answered, dialect, to: code).map {
      "\(dialect.string($0)): \($1)"
    }
    code.gap(2)
    code.line("answering.serve({\(answers.joined(separator: ", "))})")
    return code
  }
}

extension String {
  /// Linters want p2 imported before p10.
  fileprivate var withPaddedNumbers: String {
    replacing(/[0-9]+/) {
      String(repeating: "0", count: Swift.max(20 - $0.output.count, 0)) + $0.output
    }
  }
}
