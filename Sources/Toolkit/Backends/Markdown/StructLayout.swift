import WirejigCompiler
import WirejigCore
import WirejigEngine

/// A binary struct as the stretches of bytes that a reader meets.
struct StructLayout {
  let scope: ConditionWords
  let structure: BinaryStruct
  let describer: Describer
  /// For the struct of a union's case, how the case is chosen.
  private var choice: (selection: BinaryUnion.Selection, tags: IntegerSet)?
  private var showsTag = false

  init(_ structure: BinaryStruct, _ reference: TypeReference, describer: Describer) {
    (self.structure, self.describer) = (structure, describer)
    scope = ConditionWords(layout: reference.layout)
    guard let parent = reference.type.parent,
      let union = parent.layouts[reference.version]?.binaryUnion,
      let own = parent.layouts[reference.version]?.index(of: reference.type.name).map({
        union.cases[$0]
      })
    else { return }
    choice = (union.selection, own.tags)
    showsTag = describer.tagHolders(of: parent).isEmpty
  }

  var parts: [WirePart] {
    var parts: [WirePart] = []
    if showsTag, case (.tag(let prefix), let tags)? = choice {
      let notes = tags.onlyValue.map { "Always \($0.words(bits: prefix.integer.kind.bits))." }
      parts.append(
        part(
          prefix, named: notes == nil ? "tag" : "(tag)", notes: notes ?? "Allowed: \(tags.words())."
        ))
    }
    var regions: [Region] = []
    for step in structure.steps {
      switch step {
      case .enter(let region): regions.append(region)
      case .leave: regions.removeLast()
      case .bits(let group):
        parts.append(part(group))
        for field in group.fields where field.storage.hasLongForm {
          let entry = WirePart.Entry(
            name: "(long form of \(field.label))", type: "",
            notes: "Present only if \(field.reference) says so.")
          parts.append(WirePart(entries: [entry], isConditional: true))
        }
      case .field(let field):
        guard field.hasBytes else { continue }
        parts += self.parts(of: field, in: regions.last)
      default: break
      }
    }
    return parts
  }

  private func part(_ prefix: Prefix, named name: String, notes: String) -> WirePart {
    let words = describer.words(prefix)
    let entry = WirePart.Entry(
      name: name, type: words.name, notes: ([notes] + words.facts).paragraph)
    return WirePart(entry, prefix.type)
  }

  private func part(_ group: BitGroup) -> WirePart {
    describer.using(.bits)
    let entries = group.fields.map { field in
      var entry = entry(
        for: field, field.type, presence: presence(of: field, group.condition, in: nil))
      entry.bits = field.type.bits
      if case .sharedByte? = choice?.selection, field.id == 0, field.name == "_" {
        entry.name = "(tag)"
      }
      return entry
    }
    return WirePart(
      entries: entries, size: group.byteCount, isConditional: group.condition != nil,
      order: group.order)
  }

  /// A length or count before the content gets a part of its own.
  private func parts(of field: BinaryField, in region: Region?) -> [WirePart] {
    let (head, type) = field.split
    let presence = presence(of: field, field.condition, in: region)
    var parts = [WirePart(entry(for: field, type, presence: presence), type)]
    if case .padding = field.role {
      (parts[0].size, parts[0].sizeWords) = (nil, "varies")
    } else if case .list(let list) = type, case .field = list.end {
      parts[0].sizeWords = "by count"
    } else if head != nil {
      parts[0].sizeWords = "by length"
    } else if type.extent.runsToEnd, type.extent.stop == nil, let region {
      parts[0].sizeWords = words(region)
    }
    if let head {
      let notes = presence + ["The number of \(head.noun) in \(field.reference)."]
      parts.insert(part(head.prefix, named: head.name, notes: notes.paragraph), at: 0)
    }
    for index in parts.indices {
      parts[index].isConditional = field.condition != nil || field.isOptional
    }
    return parts
  }

  private func words(_ region: Region) -> String {
    switch region.bound {
    case .measured(let id, _):
      guard case .size(let span, _) = structure.fields[id].role, span.count == 1 else {
        return "what the length leaves"
      }
      return "by length"
    case .trailer(let parts, _):
      guard parts.allSatisfy({ $0.condition == nil }) else {
        return "the rest, less the later fields"
      }
      return "the rest, less \(parts.map(\.size).reduce(0, +))"
    }
  }

  private func entry(for field: BinaryField, _ type: BinaryType, presence: [String])
    -> WirePart.Entry
  {
    var words = describer.words(type, scope)
    if let id = field.tagField {
      words.facts.append("The body alone: its tag is in \(structure.fields[id].reference).")
    }
    let role = self.words(roleOf: field)
    switch field.role {
    case .constant, .constantBytes, .reserved, .padding: words.facts = []
    case .value, .caseTag, .computed, .part, .size, .count, .checksum, .echo, .tag, .flag: break
    }
    return WirePart.Entry(
      name: field.label, type: words.name,
      notes: describer.cell(field.notes, presence + [role] + words.facts),
      identities: field.name == "_" ? [] : [field.name] + field.notes.formerNames)
  }

  private func presence(of field: BinaryField, _ condition: Guard?, in region: Region?) -> [String]
  {
    var bound = ""
    if case .trailer? = region?.bound { bound = " besides those of the fixed fields at the end" }
    let fallback = field.defaultValue.map {
      "; if absent, it is \(Markdown.code($0.string ?? $0.description))"
    }
    return [
      condition.map { "Present only if \(scope.words($0.condition))." } ?? "",
      field.isOptional ? "Optional: present if bytes remain\(bound)\(fallback ?? "")." : "",
    ]
  }

}

extension WirePart {
  fileprivate init(_ entry: Entry, _ type: BinaryType) {
    let extent = type.extent
    self.init(
      entries: [entry], size: extent.isFixed ? extent.minimum : nil,
      sizeWords: extent.runsToEnd && extent.stop == nil ? "the rest" : "varies")
    if case .scalar(_, .varint(let varint)) = type { sizeWords = "1 to \((varint.bits + 6) / 7)" }
  }
}
