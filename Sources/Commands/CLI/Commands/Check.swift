import WirejigCompiler
import WirejigCore
import WirejigEngine

enum Check: Command {
  static let usage = Usage(
    name: "check", operands: "SPEC...",
    summary: "Compile specs and run their tests",
    details: """
      Each SPEC is a .wire file, a folder of them, or the name of a built-in protocol.
      Exits with 1 if a spec has an error or a test fails.
      """,
    flags: [.format(["text", "json"])],
    examples: ["wirejig check lamp.wire", "wirejig check --format json Specs/"])

  static func run(_ invocation: Invocation, _ console: Console) throws -> ExitStatus {
    guard !invocation.operands.isEmpty else { throw invocation.misuse("name a spec") }
    let selection = try SpecSelection(invocation.operands)
    let results = selection.schemas.map { (schema: $0, failures: $0.runTests()) }
    let diagnostics = selection.diagnostics + results.flatMap(\.failures)
    if invocation.format == "json" {
      let protocols: [JSONValue] = results.map { schema, failures in
        [
          "protocol": .string(schema.name), "file": .string(schema.place.file.path),
          "tests": .integer(schema.testCount), "failedTests": .integer(failures.count),
        ]
      }
      let report: JSONValue = [
        "protocols": .array(protocols), "diagnostics": .array(diagnostics.map(\.json)),
      ]
      console.output.line(report.description)
    } else {
      for diagnostic in diagnostics { console.output.lines(diagnostic.description) }
      for (schema, failures) in results {
        let tests = Wording.count(schema.testCount, "test")
        let outcome =
          !failures.isEmpty
          ? "\(failures.count) of \(tests) failed"
          : schema.testCount == 0 ? "no tests" : "\(tests) passed"
        console.output.line(
          "\(schema.name): \(Wording.count(schema.types.count, "type")), \(outcome)")
      }
      if !diagnostics.isEmpty { console.output.line(Wording.count(diagnostics.count, "error")) }
    }
    return diagnostics.isEmpty ? .fine : .findings
  }
}

extension Diagnostic {
  fileprivate var json: JSONValue {
    [
      "file": .string(place.file.path), "line": .integer(place.line),
      "column": .integer(place.column), "code": .string(code.rawValue), "text": .string(message),
      "suggestion": .string(suggestion),
    ]
  }
}
