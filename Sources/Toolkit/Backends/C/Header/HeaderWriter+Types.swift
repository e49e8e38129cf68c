import WirejigCompiler
import WirejigCore

extension HeaderWriter {
  /// Writes the definition of a type, after those that it needs.
  func define(_ type: CType) {
    switch type {
    case .named(let named)
    where named.schema === names.schema && defined.insert(catalog.spelling(type)).inserted:
      for (name, _) in named.memberTypes { define(catalog.type(of: name, in: named)) }
      write(named)
    case .defined(let name, let inner) where defined.insert(name).inserted:
      define(inner)
      code.gap()
      writeStruct(name) { writeMembers(of: inner) }
    case .pointer(let named): mention(.named(named))
    case .list(let element, nil): mention(element)
    case .list(let inner, _), .entry(let inner), .nullable(let inner): define(inner)
    default: break
    }
  }

  /// A struct that is only pointed to may be defined later, as one inside itself must be.
  private func mention(_ type: CType) {
    let named = type.layers.last?.namedType
    guard let named, named.schema === names.schema, catalog.isInsideItself(named) else {
      return define(type)
    }
    if case .named = type, named.aliasedType != nil,
      !catalog.type(of: "", in: named).isAnonymousStruct
    {
      guard defined.insert(catalog.spelling(type)).inserted else { return }
      mention(catalog.type(of: "", in: named))
      return write(named)
    }
    let name = catalog.spelling(type)
    if case .defined = type { later.append(type) }
    guard !finished.contains(name), announced.insert(name).inserted else { return }
    code.gap()
    code.line("typedef struct \(name) \(name);")
  }

  private func write(_ type: NamedType) {
    let name = names.name(of: type)
    let cases = type.caseNames.map { own -> (String, [String]) in
      let number = catalog.wireNumbers(of: type)?[own].map { " = \($0)" } ?? ""
      let notes = type.valueCase(named: own).map {
        remarks($0.notes, $0.versions, of: type.versions)
      }
      return (
        names.name(ofCase: own, in: type) + number,
        own == Shape.unknownKey ? ["Any that the spec does not know."] : notes ?? []
      )
    }
    let hasKind = !cases.isEmpty && (!type.isEnum || type.isOpenEnum)
    code.gap()
    if hasKind { writeEnum(names.name(of: type, "kind"), cases) }
    code.gap()
    let senders = type.senders.isEmpty ? "" : "Sent by \(Wording.list(type.senders, "and"))."
    code.comment(
      type.parent == nil
        ? remarks(type.notes, type.versions, of: type.schema.liveVersions) + [senders] : [])
    switch type.shape {
    case .enumeration where !hasKind: writeEnum(name, cases)
    case .enumeration:
      writeStruct(name) {
        code.line("\(names.name(of: type, "kind")) kind;")
        writeMember("unknown", catalog.type(of: Shape.unknownKey, in: type))
      }
    case .union:
      writeStruct(name) {
        code.line("\(names.name(of: type, "kind")) kind;")
        guard !type.memberTypes.isEmpty else { return }
        code.block("union", closing: "} as;") {
          for (own, _) in type.memberTypes {
            writeMember(names.member(own, of: type), catalog.type(of: own, in: type))
          }
        }
      }
    case .structure(let fields, let keepsUnknownKeys):
      writeStruct(name) {
        for field in fields { write(field, of: type) }
        if keepsUnknownKeys {
          code.comment(["The members that the spec does not declare. With none, its size is 0."])
          writeMember(names.member(Shape.unknownKey, of: type), .any)
        } else if fields.isEmpty {
          code.line("uint8_t unused; /* C has no empty struct. */")
        }
      }
    case .alias:
      let inner = catalog.type(of: "", in: type)
      inner.isAnonymousStruct
        ? writeStruct(name) { writeMembers(of: inner) }
        : code.line("typedef \(catalog.declaration(inner, name));")
    }
    writeScales(of: type)

  }

  private func write(_ field: ValueField, of type: NamedType) {
    let (held, name) = (catalog.type(of: field.name, in: type), names.member(field.name, of: type))
    let fallback = field.defaultValue.map { $0 == [] || $0 == [:] ? "" : "The default is \($0)." }
    let isPointer = if case .pointer = held { true } else { false }
    if field.isOptional, !isPointer { code.line("bool \(names.flag(for: field.name, of: type));") }
    code.comment(remarks(field.notes, field.versions, of: type.versions, held, fallback ?? ""))
    writeMember(name, held)
  }

  private func remarks(
    _ notes: Notes, _ versions: [Int], of all: [Int], _ held: CType? = nil, _ more: String = ""
  ) -> [String] {
    var facts = notes.unit.map { ["In \($0)."] } ?? []
    if let scale = held?.layers.last?.scale {
      let offset = scale.offset == 0 ? "" : ", from \(scale.offset)"
      facts = ["In steps of \(scale.factor)\(notes.unit.map { " \($0)" } ?? "")\(offset)."]
    }
    if !versions.isEmpty, versions != all {
      facts.append("Only in \(Wording.list(versions.map { names.schema.versions[$0] }, "and")).")
    }
    if notes.isConvention { facts.append("A convention of this spec, which no vendor documents.") }
    let sentences = (facts + [more]).filter { !$0.isEmpty }.joined(separator: " ")
    return notes.documentation.contains("\n")
      ? [notes.documentation, sentences]
      : [[notes.documentation, sentences].filter { !$0.isEmpty }.joined(separator: " ")]
  }

  private func writeScales(of type: NamedType) {
    for (member, _) in type.memberTypes {
      guard let scale = catalog.type(of: member, in: type).layers.last?.scale else { continue }
      let terms = scale.terms.map {
        [$0.multiplier, $0.addend, $0.divisor].map { WideInteger($0).cLiteral }
      }
      let stem = names.macro(of: type, member.isEmpty ? "step" : member)
      code.gap()
      for (word, value) in zip(
        ["MULTIPLIER", "ADDEND", "DIVISOR"],
        terms ?? [scale.factor.double.cLiteral, scale.offset.double.cLiteral, "1"])
      {
        macro(names.claim("\(stem)_\(word)", for: "\(stem)_\(word)"), value)
      }
    }
  }

  func writeEnum(_ name: String, _ cases: [(text: String, remarks: [String])]) {
    code.block("typedef enum \(name)", closing: "} \(name);") {
      for (index, own) in cases.enumerated() {
        code.comment(own.remarks)
        code.line(own.text + (index < cases.count - 1 ? "," : ""))
      }
    }
  }

  private func writeStruct(_ name: String, _ members: () -> Void) {
    finished.insert(name)
    guard announced.contains(name) else {
      return code.block("typedef struct \(name)", closing: "} \(name);", members)
    }
    code.block("struct \(name)", closing: "};", members)
  }

  private func writeMember(_ name: String, _ type: CType) {
    guard type.isAnonymousStruct else { return code.line(catalog.declaration(type, name) + ";") }
    code.block("struct", closing: "} \(name);") { writeMembers(of: type) }
  }

  private func writeMembers(of type: CType) {
    switch type {
    case .list(let element, let capacity):
      code.line(
        capacity.map { "\(catalog.spelling(element)) items[\($0)];" }
          ?? "const \(catalog.spelling(element)) *items;")
      code.line("size_t count;")
    case .entry(let value):
      code.line("wj_text key;")
      writeMember("value", value)
    case .nullable(let value):
      code.line("bool is_null;")
      writeMember("value", value)
    default: break
    }
  }
}
