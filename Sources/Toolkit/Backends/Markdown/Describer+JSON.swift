import WirejigCompiler
import WirejigCore

extension Describer {
  func describe(_ structure: JSONStruct, _ reference: TypeReference) -> Description {
    let syntax = reference.layout.syntax
    let noun = structure.isArray ? "element" : syntax.keyNoun
    let others =
      switch structure.undeclaredKeys {
      case _ where structure.others != nil: "Any other \(noun) is data."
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
      lead: [
        "\((structure.isArray ? "an array in \(name(of: syntax))" : words(syntax)).sentence) \(others)"
      ],
      headers: [String(noun.sentence.dropLast()), "Type", "Presence", "Notes"],
      rows: structure.allFields.map { row(for: $0, syntax) }, rules: rules)
  }

  func describe(_ union: JSONUnion, _ syntax: TextSyntax) -> Description {
    let anyCase = union.ignoresCase ? ", in any ASCII letter case" : ""
    let also = union.otherTagKeys.map { " or \(Markdown.code($0))" }.joined()
    let (lead, header): (String, String) =
      switch union.selection {
      case .onlyKey where syntax.source == .protobuf:
        (
          using(.protobuf, "A protobuf oneof. The last of these fields on the wire is the case."),
          "Field"
        )
      case .tagKey(let key, _):
        (
          "\(words(syntax).sentence) The value of its \(syntax.keyNoun) \(Markdown.code(key))\(also) tells the case\(anyCase).",
          "Tag"
        )
      case .onlyKey:
        (
          "\(words(syntax).sentence.dropLast()) with one key, which names the case\(anyCase). The content stands under it.",
          "Key"
        )
      case .shape:
        (
          "\(name(of: syntax)) in one of these forms. A reader takes the first that fits, and tries no other if its content is wrong.",
          "Form"
        )
      }
    let others =
      syntax.source == .protobuf
      ? "" : union.isOpen ? "A reader must tolerate unknown cases." : "Anything else is an error."
    return Description(
      lead: [others.isEmpty ? lead : "\(lead) \(others)"],
      headers: [header, "Case", "Content", "Notes"],
      rows: union.knownCases.map { member in
        var content = words(member.body)
        if case .named(let inner) = member.body, outline.section(of: inner.type) == nil {
          content.name =
            union.wrappingKey(of: member) == nil ? "no further \(syntax.keyNoun)s" : "`{}`"
        }
        if let protobuf = member.protobuf {
          content.name = protobuf.adding(to: content.name, of: member.body)
        }
        let sign =
          member.spellings.isEmpty
          ? words(member.shape, of: member.body, syntax)
          : member.label != nil
            ? Markdown.code(union.wrappingKey(of: member) ?? "")
            : words(spellings: member.spellings)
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
    case .byteString(let length):
      return TypeWords("bytes", [length.counting("byte")?.sentence ?? ""])
    case .embedded(let reference, let spelling):
      let carrier: JSONType =
        switch spelling {
        case .base64: .base64(length: anyLength)
        case .hex, .upperCaseHex: .hex(length: anyLength, isUpperCase: spelling == .upperCaseHex)
        case .byteString: .byteString(length: anyLength)
        }
      let words = words(carrier)
      return TypeWords("\(outline.link(to: reference)) as \(words.name)", words.facts)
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
      let pattern =
        keys.map {
          $0.keyType.map { "Keys are \(Markdown.code($0))." }
            ?? using(.pattern, "Keys match \(Markdown.code($0.source)).")
        } ?? ""
      return TypeWords(
        "map to \(inner.grouped)",
        [length.counting("key")?.sentence ?? "", pattern] + inner.facts(ofEach: "member"))
    case .nullable(let inner):
      let words = words(inner)
      return TypeWords("null or \(words.name)", words.facts)
    case .tagged(let inner, let number):
      let words = words(inner)
      return TypeWords("\(words.name), with the tag \(number)", words.facts)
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
    case .cbor: using(.cbor, "a CBOR map")
    case .protobuf: using(.protobuf, "a protobuf message")
    }
  }

  func name(of syntax: TextSyntax) -> String {
    switch syntax.source {
    case .json: using(.json, "JSON")
    case .cbor: using(.cbor, "CBOR")
    case .protobuf: using(.protobuf, "protobuf")
    }
  }

  private func words(_ shape: JSONSelector.Shape, of body: JSONType, _ syntax: TextSyntax) -> String
  {
    switch body {
    case .byteString, .embedded(_, .byteString): return "bytes"
    case .tagged: return "a tagged item"
    default: break
    }
    guard Set(shape.kinds).count < JSONKind.allCases.count || !shape.keys.isEmpty else {
      return "any \(name(of: syntax))"
    }
    let keys =
      shape.keys.isEmpty ? "" : " with \(Wording.list(shape.keys.map(Markdown.code), "and"))"
    let constants = shape.constants.sorted { $0.key < $1.key }.map {
      "\(Markdown.code($1.description)) at index \($0)"
    }
    guard constants.isEmpty else { return "an array with \(Wording.list(constants, "and"))" }
    return Wording.list(
      shape.kinds.map { $0 == .object ? syntax.source.objectPhrase + keys : $0.phrase })
  }

  private func row(for field: JSONField, _ syntax: TextSyntax) -> Description.Row {
    var key = Markdown.code(field.key)
    if case .envelope = syntax.kind {
      key =
        [EnvelopeSyntax.firstLineKey: "(first line)", EnvelopeSyntax.bodyKey: "(body)"][field.key]
        ?? key
    }
    if field.label != field.key {
      key =
        field.label.isEmpty
        ? "(any other)" : "\(field.isOneof ? "(oneof)" : key) \(Markdown.code(field.label))"
    }
    if field.keys.count > 1 {
      key += " (also read: \(field.keys.dropFirst().map(Markdown.code).joined(separator: ", ")))"
    }
    var type = words(field.type)
    var presence = field.isRequired ? "required" : "optional"
    switch field.presence {
    case .constant(let value), .tag(let value): type = TypeWords("always \(Markdown.code(value))")
    case _ where field.label.isEmpty: break
    default: presence += field.wireDefault.map { ", default \(Markdown.code($0))" } ?? ""
    }
    if let protobuf = field.protobuf, !field.isOneof {
      type.name = protobuf.adding(to: type.name, of: field.type)
    }
    return Description.Row(
      name: Markdown.code(field.label.isEmpty ? field.name : field.label),
      cells: [key, type.name, presence, cell(field.notes, type.facts)],
      identities: field.name == "_" ? [] : [field.name] + field.notes.formerNames)
  }
}

extension TextSyntax {
  fileprivate var keyNoun: String {
    if case .envelope = kind { "header" } else { source == .protobuf ? "field" : "key" }
  }
}
