import WirejigCompiler
import WirejigCore

/// Finds what the user names, or says what was probably meant.
extension Catalog {
  package func schema(named name: String) throws(UsageError) -> Schema {
    if let schema = library.schema(named: name) { return schema }
    guard name.hasSuffix(".wire") else {
      let advice = Suggestion.closest(to: name, among: library.names).map {
        "did you mean '\($0)'?"
      }
      let known = "use \(Wording.list(library.names)), or add your own with --spec"
      throw UsageError("no protocol named '\(name)'; \(advice ?? known)")
    }
    throw UsageError("'\(name)' is a file, not a protocol; add it with --spec")
  }

  /// Takes `Protocol.Type[@version]`.
  func find(_ text: String) throws(UsageError) -> (type: NamedType, version: Int?) {
    let (path, version) = text.splitVersion
    guard let dot = path.firstIndex(of: ".") else { throw unqualified(path) }
    let schema = try schema(named: String(path[..<dot]))
    let name = String(path[dot...].dropFirst())
    guard let type = schema.type(named: name) else {
      let isNear = Suggestion.closest(to: name, among: schema.types.map(\.name)) != nil
      let choices = schema.types.filter { isNear || $0.isMessage }.map(\.name)
      throw UsageError("\(schema.name) has no message", name, among: choices)
    }
    return (type, try version.map { name throws(UsageError) in try schema.version(named: name) })
  }

  /// The name may be that of a protocol, or of a type.
  private func unqualified(_ name: String) -> UsageError {
    let protocolName =
      library.names.contains(name) ? name : Suggestion.closest(to: name, among: library.names)
    let types = library.names.compactMap(library.schema(named:)).flatMap(\.types).filter {
      $0.name.lowercased() == name.lowercased() || $0.isMessage && $0.schema.name == protocolName
    }
    let choices = types.map(\.qualifiedName)
    let advice = Suggestion.text(for: "", among: choices, ifNone: "'wirejig list' shows them")
    return UsageError("a message is named Protocol.Type, not '\(name)'; \(advice)")
  }
}

extension Schema {
  package func version(named name: String) throws(UsageError) -> Int {
    if let index = versions.firstIndex(of: name) { return index }
    // People write 3.1.1 for v3_1_1. Short names are all alike, so those get the whole list.
    let digits = name.filter(\.isNumber)
    let match = versions.first {
      [$0.filter(\.isNumber), $0.filter(\.isNumber) + "0"].contains(digits)
    }
    let meant = digits.isEmpty ? Suggestion.closest(to: name, among: versions) : match
    let advice = meant.map { "did you mean '\($0)'?" } ?? "use \(Wording.list(versions))"
    throw UsageError("\(self.name) has no version '\(name)'; \(advice)")
  }
}

extension String {
  var splitVersion: (name: String, version: String?) {
    guard let at = firstIndex(of: "@") else { return (self, nil) }
    return (String(self[..<at]), String(self[at...].dropFirst()))
  }
}
