import WirejigCompiler

extension ValueType {
  var canHoldSecret: Bool { innermostReference?.type.canHoldSecret ?? false }
}

extension NamedType {
  /// Whether any part of it is secret, in any version.
  var canHoldSecret: Bool {
    guard schema.hasSecrets else { return false }
    var (waiting, seen) = ([self], Set([ObjectIdentifier(self)]))
    while let type = waiting.popLast() {
      let shape = type.shape
      let notes = [type.notes] + shape.fields.map(\.notes) + shape.cases.map(\.notes)
      if notes.contains(where: \.isSecret) { return true }
      var parts = shape.fields.map(\.type) + shape.cases.compactMap(\.payload)
      if case .alias(let inner) = shape { parts.append(inner) }
      waiting += parts.compactMap(\.innermostReference?.type).filter {
        seen.insert(ObjectIdentifier($0)).inserted
      }
    }
    return false
  }
}
