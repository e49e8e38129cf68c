import Testing
import WirejigCompat
import WirejigCompiler

/// Two texts of a spec, compiled and compared.
struct SpecPair {
  static let header = "protocol P { peers app, device, byteOrder little }\n"

  let old: Schema
  let new: Schema

  /// A text that names no protocol gets one.
  static func compile(_ text: String, path: String = "p.wire") -> (
    schema: Schema?, diagnostics: [Diagnostic]
  ) {
    let library = SpecLibrary(
      [SourceFile(path: path, text: text.contains("protocol ") ? text : header + text)],
      parent: .builtIn())
    return (library.compileAll().first, library.diagnostics)
  }

  init(old: Schema, new: Schema) { (self.old, self.new) = (old, new) }

  init(_ old: String, _ new: String, sourceLocation: SourceLocation = #_sourceLocation) throws {
    let (first, second) = (Self.compile(old, path: "old.wire"), Self.compile(new, path: "new.wire"))
    self.old = try #require(first.schema, "\(first.diagnostics)", sourceLocation: sourceLocation)
    self.new = try #require(second.schema, "\(second.diagnostics)", sourceLocation: sourceLocation)
  }

  func compare(_ requirement: Compatibility.Requirement = .full) -> Compatibility {
    Compatibility(
      old: Side(old, version: old.newestVersion, label: "old"),
      new: Side(new, version: new.newestVersion, label: "new"),
      requirement: requirement)
  }
}

extension Compatibility {
  var verdicts: [String] { Direction.allCases.map { "\(verdict($0))" } }

  /// For the message of a failed expectation.
  var summary: String {
    findings.map {
      "\($0.kind) \($0.direction) \($0.change.rawValue) \($0.message) \($0.path): \($0.cause)"
    }.joined(separator: "\n")
  }
}
