import WirejigCompiler
import WirejigCore
import WirejigEngine

extension Describer {
  func describe(_ structure: BinaryStruct, _ reference: TypeReference) -> Description {
    using(.layout)
    let layout = StructLayout(structure, reference, describer: self)
    var description = Description()
    let parts = layout.parts
    description.lay(out: parts)
    if parts.isEmpty { description.lead = ["It has no fields."] }
    if let parent = reference.type.parent, !tagHolders(of: parent).isEmpty {
      description.lead = ["This is the body alone, without the tag."]
    }
    description.rules =
      layout.computations + layout.checksums + structure.rules.map(layout.scope.rule)
    if structure.fields.filter(\.isOptional).count > 1 {
      description.rules.append(
        "Once an optional field is left out, so are the optional ones after it.")
    }
    if structure.ignoresTrailingBytes {
      description.rules.append("A reader ignores any bytes after the last field.")
    }
    return description
  }

  /// The fields that hold a union's tag apart from its body.
  func tagHolders(of union: NamedType) -> [String] { everyTagHolder[ObjectIdentifier(union)] ?? [] }
}

extension Outline {
  var tagHolders: [ObjectIdentifier: [String]] {
    var holders: [ObjectIdentifier: [String]] = [:]
    for section in sections {
      for structure in section.versions.compactMap({ section.type.layouts[$0]?.binaryStruct }) {
        for field in structure.fields {
          guard let id = field.tagField, let union = field.type.valueType.innermostReference?.type
          else {
            continue
          }
          let holder = "\(structure.fields[id].reference) of \(link(to: section.type))"
          guard holders[ObjectIdentifier(union)]?.contains(holder) != true else { continue }
          holders[ObjectIdentifier(union), default: []].append(holder)
        }
      }
    }
    return holders
  }
}
