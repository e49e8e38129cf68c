import WirejigCore

/// A message of another format, as the bytes in a string or byte string.
extension Lowering {
  /// Nil unless `syntax` names such a message.
  func embeddedType(_ syntax: TypeSyntax) throws -> TypeReference? {
    guard case .named(let path, _) = syntax.kind,
      !(path.count == 1 && BuiltInType.isName(path[0].text)),
      case let reference = try resolve(path), let other = reference.type.format, other != format,
      other == .binary || other.hasItems
    else { return nil }
    return reference
  }

  func bytesSpelling(_ attributes: Attributes) throws -> BytesSpelling {
    switch try attributes.take(oneOf: "hex", "base64")?.bare() {
    case "hex": try attributes.flag("upperCase") ? .upperCaseHex : .hex
    case nil where format.hasItems: .byteString
    default: .base64
    }
  }
}

extension Checker {
  /// The bytes hold a whole message. Each starts to count its depth anew, so none may lead to itself.
  func checkEmbeddedTypes(in layout: Layout, of owner: NamedType) {
    for (type, place) in layout.jsonTypes(at: owner.place) {
      guard let inner = type.embeddedReference else { continue }
      attempt {
        try inner.layout.binaryUnion?.requireWholeTag(at: place)
        guard inner.layout.parameters.isEmpty, !inner.isBareNumber else {
          throw Diagnostic(
            .badType, at: place, "'\(inner.type.name)' is no message that bytes could hold here",
            suggestion: "use a JSON type, or a binary struct or union with no parameters")
        }
        guard !inner.leads(to: owner) else {
          throw Diagnostic(
            .cycle, at: place, "the bytes of '\(inner.type.name)' could hold '\(owner.name)' again",
            suggestion: "keep the inner one as 'bytes', and decode it in turn")
        }
      }
    }
  }
}

extension Layout {
  fileprivate func jsonTypes(at place: SpecPlace) -> [(JSONType, SpecPlace)] {
    switch body {
    case .jsonStruct(let structure): structure.allFields.map { ($0.type, $0.place) }
    case .jsonUnion(let union): union.cases.map { ($0.body, $0.place) }
    case .jsonAlias(let type): [(type, place)]
    default: []
    }
  }
}

extension JSONType {
  fileprivate var embeddedReference: TypeReference? {
    switch self {
    case .embedded(let reference, _): reference
    case .list(let inner, _), .map(let inner, _, _), .nullable(let inner), .quoted(let inner),
      .tagged(let inner, _):
      inner.embeddedReference
    default: nil
    }
  }
}

extension TypeReference {
  /// An alias for a number is far more likely meant as one than as base64.
  fileprivate var isBareNumber: Bool {
    switch layout.body {
    case .binaryAlias(.scalar), .binaryAlias(.float), .jsonAlias(.scalar), .jsonAlias(.float): true
    default: false
    }
  }

  fileprivate func leads(to target: NamedType) -> Bool {
    var (waiting, seen) = ([self], Set([self]))
    while let next = waiting.popLast() {
      if next.type === target { return true }
      var types =
        next.layout.shape.fields.map(\.type) + next.layout.shape.cases.compactMap(\.payload)
      if case .alias(let type) = next.layout.shape { types = [type] }
      waiting += types.compactMap(\.innermostReference).filter { seen.insert($0).inserted }
    }
    return false
  }
}
