import WirejigCompiler
import WirejigCore

/// Puts types into words, and notes which encodings they use.
final class Describer {
  let outline: Outline
  let everyTagHolder: [ObjectIdentifier: [String]]
  private(set) var terms: Set<Term> = []

  init(_ outline: Outline) { (self.outline, everyTagHolder) = (outline, outline.tagHolders) }

  /// Notes that the page uses a term, and passes the text on.
  @discardableResult
  func using(_ term: Term, _ text: String = "") -> String {
    terms.insert(term)
    return text
  }

  func describe(_ reference: TypeReference) -> Description {
    let layout = reference.layout
    var description =
      switch layout.body {
      case .enumeration(let enumeration): describe(enumeration)
      case .binaryStruct(let structure): describe(structure, reference)
      case .binaryUnion(let union): describe(union, reference)
      case .binaryAlias(let type):
        alias("On the wire", words(type, ConditionWords(layout: nil)), unit: layout.unit)
      case .jsonStruct(let structure): describe(structure, reference)
      case .jsonUnion(let union): describe(union, layout.syntax)
      case .jsonAlias(let type):
        alias("In \(name(of: layout.syntax))", words(type), unit: layout.unit)
      }
    if reference.type.parent == nil { description.lead += layout.parameters.map(words) }
    if let limit = layout.sizeLimit {
      description.rules.append("It takes at most \(Wording.count(limit, "byte")) in all.")
    }
    return description
  }

  /// What the spec says of a field or case, then the facts, then its marks.
  func cell(_ notes: Notes, _ facts: [String] = []) -> String {
    let former = notes.formerNames.filter { $0 != "_" }.map(Markdown.code)
    return
      ([
        Markdown.prose(notes.documentation), notes.unit.map { "Unit: \(Markdown.text($0))." } ?? "",
      ] + facts + [
        former.isEmpty ? "" : "Formerly \(Wording.list(former)).",
        notes.isConvention ? "**\(outline.link(to: .conventions, "Convention"))**" : "",
        notes.isSecret ? using(.secret, "**Secret**") : "",
      ]).paragraph
  }

  /// The range, scale and special value of a number.
  func facts(_ scalar: Scalar) -> [String] {
    let integer = scalar.integer
    let whole = IntegerSet([integer.kind.range]).subtracting(
      IntegerSet(integer.missing.map { [$0...$0] } ?? []))
    var facts: [String] = []
    if let scale = integer.scale, let formula = integer.formula {
      let values = integer.allowed.words { scale.apply(Rational($0)).description }
      facts.append(
        using(.scale, "Scaled: \(formula); raw \(integer.allowed.words()) gives \(values)."))
    } else if !whole.isSubset(of: integer.allowed) {
      facts.append("Allowed: \(integer.allowed.words()).")
    }
    if let missing = integer.missing {
      facts.append(
        "\(integer.scale == nil ? "" : "Raw ")\(missing.words(bits: integer.kind.bits)) means no value."
      )
    }
    return facts
  }

  func facts(_ text: TextType) -> [String] {
    using(.text)
    return [
      text.length.counting("byte")?.sentence ?? "",
      text.pattern.map { using(.pattern, "Matches \(Markdown.code($0.source)).") } ?? "",
    ]
  }

  func facts(_ float: FloatType) -> [String] {
    [using(.float, float.rangeWords.map { "Allowed: \($0)." } ?? "")]
  }

  private func alias(_ format: String, _ words: TypeWords, unit: String?) -> Description {
    let unit = unit.map { "Unit: \(Markdown.text($0))." } ?? ""
    return Description(lead: [(["\(format): \(words.name).", unit] + words.facts).paragraph])
  }

  private func words(_ parameter: Parameter) -> String {
    let type =
      switch parameter.type {
      case .named(let reference): outline.link(to: reference)
      case .integer(let range): range.words(\.description)
      default: "true or false"
      }
    let fallback =
      parameter.defaultValue.map { "; \(Markdown.code($0.string ?? $0.description)) unless given" }
      ?? ""
    return
      "It depends on \(Markdown.code(parameter.name)) (\(type)\(fallback)), which is known from outside and is not in these bytes."
  }

  private func describe(_ enumeration: Enumeration) -> Description {
    let kind = enumeration.integer
    let form =
      kind.map { using(.integer, "An integer (\($0)).") }
      ?? "A string\(enumeration.ignoresCase ? ", read in any ASCII letter case" : "")."
    let others =
      enumeration.isOpen ? "A reader must tolerate other values." : "Any other value is an error."
    return Description(
      lead: ["\(form) \(others)"], headers: ["Value", "Name", "Notes"],
      rows: enumeration.cases.map { member in
        let value =
          kind.map { member.raw.words(bits: $0.bits) } ?? words(spellings: member.spellings)
        return .init(
          member.name, member.notes, [value, Markdown.code(member.name), cell(member.notes)])
      })
  }

  func words(spellings: [JSONValue]) -> String {
    let all = spellings.map(Markdown.code)
    return all.count > 1
      ? "\(all[0]) (also read: \(all.dropFirst().joined(separator: ", ")))" : all.joined()
  }
}

extension Description.Row {
  init(_ name: String, _ notes: Notes, _ cells: [String]) {
    self.init(name: Markdown.code(name), cells: cells, identities: [name] + notes.formerNames)
  }
}
