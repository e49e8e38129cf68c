import WirejigCore

/// Joins a type's shapes in each version into the one that spans them all.
extension Checker {
  func mergeShapes(of type: NamedType) {
    var merged: Shape?
    for version in type.versions {
      guard let layout = type.layouts[version] else { continue }
      merged = attempt { try merge(layout.shape, of: version, into: merged, type) } ?? merged
      let sameParameters = layout.parameters.elementsEqual(type.parameters) { own, first in
        own.name == first.name && own.defaultValue == first.defaultValue
          && (own.type == first.type
            || own.type.reference != nil && own.type.joined(with: first.type) != nil)
      }
      if !sameParameters {
        report(changed("the parameters of '\(type.name)'", in: version, at: type.place))
      }
    }
    if case .structure(var fields, let keeps) = merged {
      for index in fields.indices where fields[index].versions != type.versions {
        fields[index].isOptional = true
      }
      merged = .structure(fields, keepsUnknownKeys: keeps)
    }
    if let merged { type.shape = merged }
  }

  private func merge(_ shape: Shape, of version: Int, into merged: Shape?, _ type: NamedType) throws
    -> Shape
  {
    switch (shape, merged) {
    case (.structure(let fields, let keeps), nil):
      return .structure(merge(fields, of: version, into: []), keepsUnknownKeys: keeps)
    case (.structure(let fields, let keeps), .structure(let known, let kept)):
      return .structure(merge(fields, of: version, into: known), keepsUnknownKeys: keeps || kept)
    case (.union(let cases), nil): return .union(merge(cases, of: version, into: []))
    case (.union(let cases), .union(let known)):
      return .union(merge(cases, of: version, into: known))
    case (.enumeration(let cases, let raw, let isOpen), nil):
      return .enumeration(merge(cases, of: version, into: []), raw: raw, isOpen: isOpen)
    case (
      .enumeration(let cases, let raw, let isOpen),
      .enumeration(let known, let knownRaw, let wasOpen)
    ):
      guard let raw = raw.joined(with: knownRaw) else { break }
      return .enumeration(
        merge(cases, of: version, into: known), raw: raw, isOpen: isOpen || wasOpen)
    case (.alias, nil): return shape
    case (.alias(let own), .alias(let known)):
      if let joined = own.joined(with: known) { return .alias(joined) }
    default: break
    }
    throw changed(
      "'\(type.name)'", in: version, at: declarations[type.name]?[version]?.name.place ?? type.place
    )
  }

  private func merge(_ fields: [ValueField], of version: Int, into known: [ValueField])
    -> [ValueField]
  {
    var merged = known
    let positions = Shape.structure(known, keepsUnknownKeys: false).positions
    for var field in fields {
      field.versions = [version]
      guard let index = positions[field.name] else {
        // A new field goes last, so that it changes no earlier argument of the initializer.
        merged.append(field)
        continue
      }
      let old = merged[index]
      guard let type = old.type.joined(with: field.type) else {
        report(
          changed("'\(field.name)'", in: version, at: field.place, from: old.type, to: field.type))
        continue
      }
      (field.type, field.versions) = (type, old.versions + [version])
      field.isOptional = field.isOptional || old.isOptional
      if field.defaultValue != old.defaultValue { field.defaultValue = nil }
      if field.notes.documentation.isEmpty { field.notes.documentation = old.notes.documentation }
      if old.notes.isSecret { field.notes.isSecret = true }
      merged[index] = field
    }
    return merged
  }

  private func merge(_ cases: [ValueCase], of version: Int, into known: [ValueCase]) -> [ValueCase]
  {
    var merged = known
    let positions = Shape.union(known).positions
    for var valueCase in cases {
      valueCase.versions = [version]
      guard let index = positions[valueCase.name] else {
        merged.append(valueCase)
        continue
      }
      merged[index].versions.append(version)
      if valueCase.notes.isSecret { merged[index].notes.isSecret = true }
      guard let old = merged[index].payload, let new = valueCase.payload else { continue }
      merged[index].payload = old.joined(with: new) ?? old
      if old.joined(with: new) == nil {
        report(changed("'\(valueCase.name)'", in: version, at: valueCase.place, from: old, to: new))
      }
    }
    return merged
  }

  private func changed(
    _ subject: String, in version: Int, at place: SpecPlace, from old: ValueType? = nil,
    to new: ValueType? = nil
  )
    -> Diagnostic
  {
    let detail = old.flatMap { old in new.map { ", from \(old.phrase) to \($0.phrase)" } } ?? ""
    return Diagnostic(
      .changedType, at: place,
      "the type of \(subject) changes in \(schema.versions[version])\(detail)",
      suggestion: "a value that changes its type takes a new name")
  }
}
