import WirejigCompiler
import WirejigCore

extension Describer {
  func describe(_ structure: JSONStruct, _ reference: TypeReference) -> Description {
    let syntax = reference.layout.syntax
    let noun = syntax.keyNoun
    let others =
      switch structure.undeclaredKeys {
      case .ignored: "A reader ignores other \(noun)s."
      case .kept: "Other \(noun)s are allowed, and a reader keeps them."
      case .refused: "Any other \(noun) is an error."
      }
    var rules = structure.rules.map(ConditionWords(layout: reference.layout).rule)
    if !structure.forbiddenKeys.isEmpty {
      rules.append("It must not have \(Wording.list(structure.forbiddenKeys.map(Markdown.code))).")
    }
    if !structure.marks.isEmpty {
      rules.append(
        "It is told from other objects by \(Wording.list(structure.marks.map(Markdown.code), "and"))."
      )
    }
    return Description(
      lead: ["\(words(syntax).sentence) \(others)"],
      headers: [String(noun.sentence.dropLast()), "Type", "Presence", "Notes"],
      rows: structure.fields.map { row(for: $0, syntax) }, rules: rules)
  }

  func describe(_ union: JSONUnion, _ syntax: TextSyntax) -> Description {
    let anyCase = union.ignoresCase ? ", in any ASCII letter case" : ""
    let (lead, header): (String, String) =
      switch union.selection {
      case .tagKey(let key, _):
        (
          "\(words(syntax).sentence) The value of its \(syntax.keyNoun) \(Markdown.code(key)) tells the case\(anyCase).",
          "Tag"
        )
      case .onlyKey:
        (
          using(
            .json,
            "A JSON object with one key, which names the case\(anyCase). The content stands under it."
          ), "Key"
        )
      case .shape:
        (
          using(
            .json,
            "JSON in one of these forms. A reader takes the first that fits, and tries no other if its content is wrong."
          ), "Form"
        )
      }
    let others =
      union.isOpen ? "A reader must tolerate unknown cases." : "Anything else is an error."
    return Description(
      lead: ["\(lead) \(others)"], headers: [header, "Case", "Content", "Notes"],
      rows: union.knownCases.map { member in
        var content = words(member.body)
        if case .named(let inner) = member.body, outline.section(of: inner.type) == nil {
          content.name =
            union.wrappingKey(of: member) == nil ? "no further \(syntax.keyNoun)s" : "`{}`"
        }
        let sign =
          member.spellings.isEmpty ? words(member.shape) : words(spellings: member.spellings)
        return .init(
          member.name, member.notes,
          [sign, Markdown.code(member.name), content.name, cell(member.notes, content.facts)])
      })
  }

  func words(_ type: JSONType) -> TypeWords {
    switch type {
    case .scalar(.bool): return TypeWords("boolean")
    case .scalar(let scalar):
      if case .enumeration(let reference, _) = scalar {
        return TypeWords("integer, \(outline.link(to: reference))", facts(scalar))
      }
      return TypeWords(using(.integer, "integer (\(scalar.integer.kind))"), facts(scalar))
    case .spelledBool(let yes, let no):
      return TypeWords(
        "string",
        ["\(Markdown.code(.string(yes))) for true, \(Markdown.code(.string(no))) for false."])
    case .float(let float): return TypeWords("number (f\(float.bits))", facts(float))
    case .string(let text): return TypeWords("string", facts(text))
    case .base64(let length):
      return TypeWords(
        using(.base64, "base64 string"), [length.counting("decoded byte")?.sentence ?? ""])
    case .hex(let length, let isUpperCase):
      return TypeWords(
        using(.hex, "hex string"),
        [
          length.counting("decoded byte")?.sentence ?? "",
          "Written in \(isUpperCase ? "upper" : "lower") case.",
        ])
    case .dataURI(let length):
      using(.base64)
      return TypeWords(
        using(.dataURI, "data URI string"), [length.counting("decoded byte")?.sentence ?? ""])
    case .uuid(let isUpperCase):
      return TypeWords(
        using(.uuid, "UUID string"), ["Written in \(isUpperCase ? "upper" : "lower") case."])
    case .date: return TypeWords(using(.date, "date string"))
    case .any: return TypeWords("any value")
    case .object: return TypeWords("any object")
    case .list(let element, let length):
      let inner = words(element)
      return TypeWords(
        "array of \(inner.grouped)",
        [length.counting("element")?.sentence ?? ""] + inner.facts(ofEach: "element"))
    case .map(let value, let length, let keys):
      let inner = words(value)
      let pattern = keys.map { using(.pattern, "Keys match \(Markdown.code($0.source)).") } ?? ""
      return TypeWords(
        "map to \(inner.grouped)",
        [length.counting("key")?.sentence ?? "", pattern] + inner.facts(ofEach: "member"))
    case .nullable(let inner):
      let words = words(inner)
      return TypeWords("null or \(words.name)", words.facts)
    case .quoted(let inner):
      let words = words(inner)
      return TypeWords(using(.quoted, "\(words.name), as a string"), words.facts)
    case .named(let reference): return TypeWords(outline.link(to: reference))
    }
  }

  private func words(_ syntax: TextSyntax) -> String {
    switch syntax.kind {
    case .json, .word: using(.json, "a JSON object")
    case .form: using(.form, "a URL-encoded form")
    case .envelope: using(.json) + using(.envelope, "an envelope: a first line, headers and a body")
    }
  }

  private func words(_ shape: JSONSelector.Shape) -> String {
    guard Set(shape.kinds).count < JSONKind.allCases.count || !shape.keys.isEmpty else {
      return "any JSON"
    }
    let keys =
      shape.keys.isEmpty ? "" : " with \(Wording.list(shape.keys.map(Markdown.code), "and"))"
    return Wording.list(shape.kinds.map { $0.phrase + ($0 == .object ? keys : "") })
  }

  private func row(for field: JSONField, _ syntax: TextSyntax) -> Description.Row {
    var key = Markdown.code(field.key)
    if case .envelope = syntax.kind {
      key =
        [EnvelopeSyntax.firstLineKey: "(first line)", EnvelopeSyntax.bodyKey: "(body)"][field.key]
        ?? key
    }
    if field.keys.count > 1 {
      key += " (also read: \(field.keys.dropFirst().map(Markdown.code).joined(separator: ", ")))"
    }
    var type = words(field.type)
    var presence = field.isRequired ? "required" : "optional"
    switch field.presence {
    case .constant(let value), .tag(let value): type = TypeWords("always \(Markdown.code(value))")
    default: presence += field.wireDefault.map { ", default \(Markdown.code($0))" } ?? ""
    }
    return Description.Row(
      name: Markdown.code(field.key),
      cells: [key, type.name, presence, cell(field.notes, type.facts)],
      identities: field.name == "_" ? [] : [field.name] + field.notes.formerNames)
  }
}

extension TextSyntax {
  fileprivate var keyNoun: String { if case .envelope = kind { "header" } else { "key" } }
}
