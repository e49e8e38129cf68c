import WirejigCompiler
import WirejigConformance
import WirejigCore
import WirejigValidator

/// What `conform` and `fuzz --against` ask about.
extension Invocation {
  /// That of `--as`, or else every message; in the version named, or else in all.
  func subjects(in specs: [String], seed: UInt64, _ console: Console) throws -> (Catalog, [Subject])
  {
    let selection = try SpecSelection(specs)
    let faults = selection.diagnostics + selection.schemas.flatMap { $0.runTests() }
    guard faults.isEmpty else { throw SpecFaults(diagnostics: faults) }
    let catalog = Catalog(selection.library)
    var types = selection.schemas.flatMap(\.types).filter(\.isMessage)
    var versions: [Int]?
    if let reference = try messageType(in: catalog)?.reference {
      (types, versions) = (
        [reference.type], self[.type]?.contains("@") == true ? [reference.version] : nil
      )
    }
    let arguments =
      all(.parameter)
      + (types.first?.parameters.contains { $0.name == "sender" } == true
        ? all(.from).map { "sender=\($0)" } : [])
    var subjects: [Subject] = []
    for type in types {
      guard has(.type) || type.parameters.allSatisfy({ $0.defaultValue != nil }) else {
        console.errors.line("note: \(type.qualifiedName) is left out, as it needs --as and --param")
        continue
      }
      for version in versions ?? type.versions {
        let message = try catalog.choose(
          "\(type.qualifiedName)@\(type.schema.versions[version])", parameters: arguments)
        subjects +=
          message.interpreter.map { [Subject($0, arguments: arguments, seed: seed)] } ?? []
      }
    }
    guard !subjects.isEmpty else {
      throw UsageError("there is no message to ask about; name a type with --as")
    }
    return (catalog, subjects)
  }

  func seed(_ flag: Flag) throws(UsageError) -> UInt64 {
    guard let seed = UInt64(self[flag] ?? "0") else {
      throw UsageError("\(flag.name) takes a whole number from 0 to \(UInt64.max)")
    }
    return seed
  }

  func messages(_ flag: Flag) throws -> [[UInt8]] {
    try all(flag).map { text in
      guard let bytes = text == "-" ? [] : Hex.bytes(text) else {
        throw UsageError("\(flag.name) takes hex, not '\(text)'")
      }
      return bytes
    }
  }
}
