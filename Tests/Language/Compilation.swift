import Testing
import WirejigCompiler
import WirejigEngine

/// A spec's text, compiled and with its `test` lines run.
struct Compilation {
  static let header = "protocol Example { versions v1, v2, peers app, device, byteOrder little }\n"

  let schema: Schema?
  let diagnostics: [Diagnostic]

  init(file: SourceFile) {
    let library = SpecLibrary([file], parent: .builtIn())
    schema = library.compileAll().first
    diagnostics = library.diagnostics + (schema?.runTests() ?? [])
  }

  /// A text that names no protocol gets one in a line before it.
  init(_ text: String) {
    let hasHeader = text.split(separator: "\n").contains { $0.hasPrefix("protocol ") }
    self.init(file: SourceFile(path: "example.wire", text: hasHeader ? text : Self.header + text))
  }

  var codes: [Diagnostic.Code] { diagnostics.map(\.code) }

  /// For the newest version of the type `M`.
  func interpreter(sourceLocation: SourceLocation = #_sourceLocation) throws -> Interpreter {
    let type = try #require(
      schema?.type(named: "M"), "\(diagnostics)", sourceLocation: sourceLocation)
    return Interpreter(TypeReference(type, version: type.schema.newestVersion))
  }
}
