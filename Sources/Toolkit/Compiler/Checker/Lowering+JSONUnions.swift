import WirejigCore

extension Lowering {
  func jsonUnion(_ declaration: TypeDeclaration, _ cases: [CaseSyntax], _ attributes: Attributes)
    throws -> Layout
  {
    let method =
      format == .protobuf ? nil : try attributes.take(oneOf: "tagKey", "keyed", "ordered")
    let isOpen = try format != .protobuf && attributes.flag("open")
    let sizeLimit = owner.format == .json ? try attributes.take("maxSize")?.size() : nil
    guard declaration.rawType == nil, owner.format == format || method?.name.text == "tagKey" else {
      throw Diagnostic(
        .badType, at: declaration.rawType?.place ?? owner.place,
        "this union's cases are told by a key",
        suggestion: #"write '@tagKey("type")' after its name, and no type"#)
    }
    let union: JSONUnion
    if format == .protobuf || method != nil && method?.name.text != "ordered" {
      let keys = try keys(method?.name.text == "tagKey" ? method : nil)
      if keys.isEmpty { try method?.bare() }
      guard Set(keys).count == keys.count else {
        throw Diagnostic(
          .duplicateValue, at: method?.place ?? owner.place, "a key is given twice",
          suggestion: "keep one")
      }
      let ignoresCase = try format != .protobuf && attributes.flag("ignoreCase")
      checker.attempt { try attributes.finish(on: "this union") }
      union = try namedCases(
        declaration, cases, tagKeys: keys, isOpen: isOpen, ignoresCase: ignoresCase)
    } else {
      checker.attempt { try attributes.finish(on: "this union") }
      union = try shapedCases(
        declaration, cases, isOrdered: try method?.bare() != nil, isOpen: isOpen)
    }
    let values = union.cases.map {
      ValueCase(name: $0.name, payload: $0.body.valueType, notes: $0.notes, place: $0.place)
    }
    let fields = owner.caseStructs.flatMap { $0.layouts[version]?.jsonStruct?.fields ?? [] }
    return Layout(
      .jsonUnion(union), shape: .union(values), sizeLimit: sizeLimit,
      syntax: try TextSyntax(owner.format, fields, at: owner.place))
  }

  /// Cases that a tag's value names, or with no tag key, an object's only key.
  private func namedCases(
    _ declaration: TypeDeclaration, _ cases: [CaseSyntax], tagKeys: [String], isOpen: Bool,
    ignoresCase: Bool
  ) throws -> JSONUnion {
    let tagKey = tagKeys.first
    let isNumbered =
      tagKey != nil && owner.format == format && cases.contains { $0.tag?.constant != nil }
    var (last, taken, spelled) = (WideInteger?.none, IntegerSet([]), Set<[UInt8]>())
    var lowered = try lowerCases(cases, of: declaration) { syntax, attributes, notes in
      var spellings: [JSONValue] = []
      if isNumbered {
        let tags = try tags(
          of: syntax, after: last, in: IntegerSet([IntegerKind(bits: 64, isSigned: true).range]),
          taken: taken)
        guard let tag = tags.onlyValue, syntax.tag?.string == nil else {
          throw Diagnostic(
            .badValue, at: syntax.name.place, "each case here has one number",
            suggestion: "give it one")
        }
        (last, spellings) = (tag, [tag.json])
        taken.formUnion(tags)
      } else if tagKey == nil, format.hasItems {
        spellings = try keys(ofCase: syntax, attributes, ignoresCase: ignoresCase, taken: &spelled)
          .map(JSONValue.string)
      } else {
        spellings = try self.spellings(
          of: syntax, attributes, ignoresCase: ignoresCase, taken: &spelled)
      }
      let body =
        try tagKey == nil
        ? body(syntax, attributes) : taggedBody(syntax, attributes, keys: tagKeys, spellings[0])
      var notes = notes
      try attributes.complete(&notes)
      var own = JSONUnion.Case(
        name: syntax.name.text, spellings: spellings, shape: .init([.object]), body: body,
        mayBeMisread: false,
        notes: notes, place: syntax.name.place)
      guard tagKey == nil, case .string(let key) = spellings[0] else { return own }
      if label(key: key, name: own.name) != key { own.label = own.name }
      if format == .protobuf {
        own.protobuf = try protobufField(key: key, body, .alone, attributes, at: own.place)
      }
      return own
    }
    if isOpen { lowered.append(unknownCase(.object, kinds: [.object])) }
    return JSONUnion(
      selection: tagKey.map { .tagKey($0, ignoresCase: ignoresCase) }
        ?? .onlyKey(ignoresCase: ignoresCase), cases: lowered,
      otherTagKeys: Array(tagKeys.dropFirst()))
  }

  /// A struct of the tag and the case's fields. A case that names a struct includes it.
  private func taggedBody(
    _ syntax: CaseSyntax, _ attributes: Attributes, keys: [String], _ tag: JSONValue
  ) throws -> JSONType {
    var (members, model) = (syntax.members, Layout?.none)
    if let type = syntax.type {
      guard case .named(let path, let arguments) = type.kind, arguments.isEmpty,
        !BuiltInType.isName(type.place.text)
      else {
        throw Diagnostic(
          .badType, at: type.place, "a tag stands in an object",
          suggestion: "name a struct, or list fields in braces")
      }
      (members, model) = (
        [.include(path, [])], try checker.layout(of: resolve(path), at: type.place)
      )
    }
    return .named(
      try caseStruct(syntax.name) { lowering in
        let builder = JSONStructBuilder(lowering)
        builder.addTag(keys: keys, tag, at: syntax.name.place)
        return try builder.build(members, attributes, model: model)
      })
  }

  private func body(_ syntax: CaseSyntax, _ attributes: Attributes) throws -> JSONType {
    try syntax.type.map { try jsonType($0, attributes) }
      ?? .named(
        caseStruct(syntax.name) { try JSONStructBuilder($0).build(syntax.members, attributes) })
  }

  private func unknownCase(_ body: JSONType, kinds: [JSONKind]) -> JSONUnion.Case {
    JSONUnion.Case(
      name: Shape.unknownKey, spellings: [], shape: .init(kinds), body: body, mayBeMisread: true,
      notes: Notes(),
      place: owner.place)
  }

  /// Cases that are told by their JSON type and, in order, by the keys that they have.
  private func shapedCases(
    _ declaration: TypeDeclaration, _ cases: [CaseSyntax], isOrdered: Bool, isOpen: Bool
  ) throws
    -> JSONUnion
  {
    let drafts = try lowerCases(cases, of: declaration) { syntax, attributes, notes in
      if let tag = syntax.tag {
        throw tag.fault("this union has no tag", #"add @tagKey("type") or @keyed to it"#)
      }
      let isArray = attributes.has("array")
      let when = isOrdered ? attributes.take("when") : nil
      let body = try body(syntax, attributes)
      var notes = notes
      try attributes.complete(&notes)
      let kinds =
        syntax.type == nil
        ? [isArray ? .array : .object] : try kinds(of: body, at: syntax.name.place)
      return (name: syntax.name, body: body, kinds: kinds, when: when, notes: notes)
    }
    var lowered: [JSONUnion.Case] = []
    for (index, draft) in drafts.enumerated() {
      let place = draft.name.place
      let hasRivals =
        isOrdered && (isOpen || drafts.filter { $0.kinds.contains(.object) }.count > 1)
      var structure: JSONStruct?
      if hasRivals || draft.when != nil, draft.kinds != [.array],
        case .named(let reference) = draft.body
      {
        structure = try checker.layout(of: reference, at: place).jsonStruct
      }
      let always = structure?.fields.filter(\.isAlwaysWritten).map(\.key) ?? []
      var keys = structure?.marks ?? []
      if let when = draft.when {
        keys =
          try structure.map { own in
            try when.values(#"("key")"#).map { try key($0, among: own.fields) }
          } ?? self.keys(when)
      } else if keys.isEmpty,
        isOpen || drafts[(index + 1)...].contains(where: { $0.kinds.contains(.object) })
      {
        keys = structure?.fields.filter { $0.isRequired }.map(\.key) ?? []
      }
      let constants = isOrdered ? try constants(ofArray: draft.body, at: place) : [:]
      var mayBeMisread = !keys.allSatisfy(always.contains)
      var reachable = draft.kinds
      for earlier in lowered where earlier.shape.kinds.contains(where: draft.kinds.contains) {
        let hides = earlier.shape.keys.allSatisfy((always + keys).contains)
        let hidesArray = earlier.shape.constants.allSatisfy { constants[$0] == $1 }
        reachable.removeAll {
          earlier.shape.kinds.contains($0) && ($0 == .object ? hides : $0 != .array || hidesArray)
        }
        let isApart = earlier.shape.constants.contains { constants[$0] ?? $1 != $1 }
        mayBeMisread = mayBeMisread || !isApart && structure?.mayWrite(earlier.shape.keys) ?? true
        guard isOrdered, !reachable.isEmpty else {
          throw Diagnostic(
            .ambiguous, at: place, "this case could not be told from '\(earlier.name)'",
            suggestion: draft.kinds == [.array]
              ? "mark the union @ordered, and give each @array struct constants of its own"
              : isOrdered
                ? #"put the more specific case first, and name its keys with @when("key")"#
                : #"add @tagKey("type") or @keyed to the union, or @ordered to go by the keys present"#
          )
        }
      }
      lowered.append(
        JSONUnion.Case(
          name: draft.name.text, spellings: [],
          shape: .init(draft.kinds, keys: keys, constants: constants),
          body: draft.body,
          mayBeMisread: mayBeMisread, notes: draft.notes, place: place))
    }
    if isOpen { lowered.append(unknownCase(.any, kinds: JSONKind.allCases)) }
    guard Set(lowered.flatMap(\.shape.keys)).count <= 64 else {
      throw Diagnostic(
        .tooComplex, at: owner.place, "more than 64 keys tell this union's cases apart",
        suggestion: #"name fewer with @when("key")"#)
    }
    return JSONUnion(selection: .shape, cases: lowered)
  }

  /// By their places; none unless it is an `@array` struct.
  private func constants(ofArray type: JSONType, at place: SpecPlace) throws -> [Int: JSONValue] {
    guard case .named(let reference) = type, try kinds(of: type, at: place) == [.array],
      let structure = try checker.layout(of: reference, at: place).jsonStruct
    else { return [:] }
    var constants: [Int: JSONValue] = [:]
    for (index, field) in structure.fields.enumerated() {
      if case .constant(let value) = field.presence { constants[index] = value }
    }
    return constants
  }
}

extension JSONStruct {
  fileprivate func mayWrite(_ keys: [String]) -> Bool {
    if case .kept = undeclaredKeys {
      true
    } else {
      others != nil || keys.allSatisfy(fields.map(\.key).contains)
    }
  }
}
