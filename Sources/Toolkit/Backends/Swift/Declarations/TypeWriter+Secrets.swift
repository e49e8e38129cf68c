import WirejigCompiler
import WirejigCore

/// What keeps `@secret` values out of `print`, `dump` and errors.
extension TypeWriter {
  private var isAllSecret: Bool { type.isAllSecret }

  var holdsSecrets: Bool {
    if case .enumeration = type.shape { return false }
    return isAllSecret
      || (type.shape.fields.map(\.notes) + type.shape.cases.map(\.notes)).contains(
        where: \.isSecret)
  }

  /// For a type or its view.
  func writeMirror() {
    guard holdsSecrets else { return }
    func child(_ name: String, _ value: String, _ isSecret: Bool) -> String {
      let shown = isAllSecret || isSecret ? "WirejigBinary.Secret(\(value))" : "\(value) as Any"
      return "\(Identifiers.bare(name).swiftLiteral): \(shown)"
    }
    func mirror(_ children: [String], _ style: String) -> String {
      let list = children.isEmpty ? ":" : children.joined(separator: ", ")
      return "Swift.Mirror(self, children: [\(list)], displayStyle: .\(style))"
    }
    code.gap()
    code.line("#if !hasFeature(Embedded)")
    code.documentation(["Masks the secrets for `print` and `dump`."])
    code.block("public var customMirror: Swift.Mirror") {
      guard !type.shape.cases.isEmpty else {
        let marks = type.shape.fields.map(\.notes.isSecret) + [false]
        let names = if case .alias = type.shape { ["value"] } else { storedNames }
        return code.line(mirror(zip(names, marks).map { child($0, "self.\($0)", $1) }, "struct"))
      }
      code.line("switch self {")
      for own in type.shape.cases {
        let name = member(own.name)
        let children = own.heldValue == nil ? [] : [child(name, "value", own.notes.isSecret)]
        code.line(
          "case .\(name)\(children.isEmpty ? "" : "(let value)"): \(mirror(children, "enum"))")
      }
      code.line("}")
    }
    code.line("#endif")
  }
}

extension NamedType {
  fileprivate var isAllSecret: Bool {
    notes.isSecret || parent?.notes.isSecret == true
      || parent?.valueCase(named: name)?.notes.isSecret == true
  }

  /// Whether it has a secret, or any type inside it has.
  var leadsToSecrets: Bool {
    var (pending, seen) = ([self], Set<ObjectIdentifier>())
    while let type = pending.popLast() {
      guard seen.insert(ObjectIdentifier(type)).inserted else { continue }
      if !type.secretSteps(isEncoding: true).isEmpty { return true }
      var values = type.shape.fields.map(\.type) + type.shape.cases.compactMap(\.payload)
      if case .alias(let inner) = type.shape { values.append(inner) }
      pending += values.compactMap(\.innermostType)
    }
    return false
  }

  /// The steps of an error's path under which it could quote a secret. The empty one is all.
  func secretSteps(isEncoding: Bool) -> [String] {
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

extension ValueType {
  fileprivate var innermostType: NamedType? {
    switch self {
    case .list(let inner), .map(let inner), .nullable(let inner): inner.innermostType
    default: reference?.type
    }
  }
}
