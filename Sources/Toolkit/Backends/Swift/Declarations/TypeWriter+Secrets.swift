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
