import WirejigCore

/// What generated code must keep out of descriptions and errors.
extension NamedType {
  package var isAllSecret: Bool {
    notes.isSecret || parent?.notes.isSecret == true
      || parent?.valueCase(named: name)?.notes.isSecret == true
  }

  /// Whether it has a secret, or any type inside it has.
  package var leadsToSecrets: Bool {
    everyPart.contains { !$0.secretSteps(isEncoding: true).isEmpty }
  }

  /// The steps of an error's path under which it could quote a secret. The empty one is all.
  package func secretSteps(isEncoding: Bool) -> [String] {
    guard !isAllSecret else { return [""] }
    let names =
      shape.fields.filter(\.notes.isSecret).map(\.name)
      + shape.cases.filter(\.notes.isSecret).map(\.name)
    guard !isEncoding, format != .binary, !names.isEmpty else { return names }
    // A reader names the keys on the wire. A case or the other keys may have none.
    let structures = layouts.compactMap { $0?.jsonStruct }
    guard shape.cases.isEmpty, !structures.contains(where: { $0.others?.notes.isSecret == true })
    else { return [""] }
    let fields = structures.flatMap(\.fields).filter { names.contains($0.name) }
    guard !fields.contains(where: \.isElement) else { return [""] }
    return Set(fields.flatMap { [$0.label] + $0.keys }.map { FieldPath.step(key: $0) }).sorted()
  }
}
