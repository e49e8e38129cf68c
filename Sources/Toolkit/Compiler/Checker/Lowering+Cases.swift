import WirejigCore

/// What enums and unions share, and enums themselves.
extension Lowering {
  typealias PresentCase = (syntax: CaseSyntax, attributes: Attributes)

  /// Has `lower` lower each case that this version has, and throws at the end if any failed.
  func lowerCases<Lowered>(
    _ cases: [CaseSyntax], of declaration: TypeDeclaration,
    _ lower: (CaseSyntax, Attributes, Notes) throws -> Lowered
  ) throws -> [Lowered] {
    var names: Set<String> = []
    let present = try presentCases(cases, including: [owner.name])
    let lowered = present.compactMap { syntax, attributes in
      checker.attempt {
        try names.insert(unique: syntax.name, "case")
        guard syntax.name.text != "_" else {
          throw Diagnostic(
            .syntax, at: syntax.name.place, "a case needs a name", suggestion: "give it one")
        }
        let lowered = try lower(
          syntax, attributes, attributes.notes(documentation: syntax.documentation))
        try attributes.finish(on: "this case")
        return lowered
      }
    }
    guard lowered.count == present.count, !declaration.isDamaged else { throw AlreadyReported() }
    guard !lowered.isEmpty else {
      throw Diagnostic(
        .emptyType, at: declaration.name.place,
        "'\(owner.name)' has no case in \(checker.schema.versions[version])",
        suggestion: cases.isEmpty
          ? "add one" : "give the type the @since or @removed that its cases have")
    }
    return lowered
  }

  private func presentCases(_ cases: [CaseSyntax], including path: [String]) throws -> [PresentCase]
  {
    var present: [PresentCase] = []
    for syntax in cases {
      guard let attributes = attributes(ifPresent: syntax.attributes) else { continue }
      guard syntax.isInclude else {
        present.append((syntax, attributes))
        continue
      }
      try attributes.finish(on: "an include")
      let other = try resolve([syntax.name])
      guard !path.contains(other.type.name), path.count < 8, present.count < 4096 else {
        throw Diagnostic(
          .cycle, at: syntax.name.place, "these includes go round, or too deep",
          suggestion: "remove one")
      }
      switch declaration(of: other)?.body {
      case .union(let cases) where other.type.format == owner.format,
        .enumeration(let cases) where other.type.format == owner.format:
        let included = try presentCases(cases, including: path + [other.type.name])
        for (_, attributes) in included where isSecret(other) { attributes.isSecret = true }
        present += included
      default:
        throw Diagnostic(
          .badType, at: syntax.name.place, "'\(other.type.name)' has no cases that fit here",
          suggestion: "include a union or enum of the same kind")
      }
    }
    return present
  }

  /// The tags of the next case: those given, or one more than the last.
  func tags(
    of syntax: CaseSyntax, after last: WideInteger?, in allowed: IntegerSet, taken: IntegerSet
  ) throws
    -> IntegerSet
  {
    var tags = try syntax.tag?.integers(in: allowed)
    if tags == nil, last != WideInteger(UInt64.max), allowed.contains(last?.next ?? 0) {
      tags = IntegerSet(last?.next ?? 0)
    }
    guard let tags else {
      throw Diagnostic(
        .badValue, at: syntax.name.place, "no tag is left for '\(syntax.name.text)'",
        suggestion: "give it one in \(allowed), or use a wider integer")
    }
    guard taken.intersection(tags).isEmpty else {
      throw Diagnostic(
        .duplicateValue, at: syntax.tag?.place ?? syntax.name.place,
        "an earlier case has \(taken.intersection(tags)) too",
        suggestion: "give '\(syntax.name.text)' another")
    }
    return tags
  }

  /// The strings that name a case: its tag or name, then those of `@also`.
  func spellings(
    of syntax: CaseSyntax, _ attributes: Attributes, ignoresCase: Bool, taken: inout Set<[UInt8]>
  )
    throws -> [JSONValue]
  {
    if let tag = syntax.tag, tag.string == nil {
      throw tag.fault("expected a string", "put it in double quotes")
    }
    let all =
      [syntax.tag?.string ?? syntax.name.text] + (try attributes.take("also")?.strings() ?? [])
    for spelling in all
    where !taken.insert(spelling.utf8.map { ignoresCase && $0.isLetter ? $0 | 0x20 : $0 }).inserted
    {
      throw Diagnostic(
        .duplicateValue, at: syntax.tag?.place ?? syntax.name.place,
        "\(Wording.quote(spelling)) names another case too",
        suggestion: "spell one of them differently")
    }
    return all.map(JSONValue.string)
  }

  /// Lowers the struct that holds a case's fields.
  func caseStruct(_ name: Name, _ lower: (Lowering) throws -> Layout) throws -> TypeReference {
    let known = owner.caseStruct(named: name.text)
    let type =
      known ?? NamedType(schema: checker.schema, name: name, format: owner.format, parent: owner)
    if known == nil { owner.add(caseStruct: type) }
    type.layouts[version] = try lower(
      Lowering(
        checker: checker, owner: type, version: version, byteOrder: byteOrder,
        parameters: parameters))
    return TypeReference(type, version: version)
  }

  func enumeration(_ declaration: TypeDeclaration, _ cases: [CaseSyntax], _ attributes: Attributes)
    throws -> Layout
  {
    let kind = declaration.rawType?.simpleName.flatMap(IntegerKind.init(name:))
    guard kind != nil || declaration.rawType?.simpleName == "string" else {
      throw Diagnostic(
        .badType, at: declaration.rawType?.place ?? owner.place,
        "an enum's values are integers or strings",
        suggestion: "write 'enum \(owner.name): u8' or 'enum \(owner.name): string'")
    }
    let open = attributes.take("open")
    let (isOpen, isQuiet) = (open != nil, open?.arguments.isEmpty == false)
    if isQuiet { _ = try open?.word().oneOf(["quiet"], .badArgument) }
    let ignoresCase = try kind == nil && attributes.flag("ignoreCase")
    let order = kind == nil ? nil : try attributes.takeByteOrder()
    checker.attempt { try attributes.finish(on: "this enum") }
    var (last, taken, spelled) = (WideInteger?.none, IntegerSet([]), Set<[UInt8]>())
    let lowered = try lowerCases(cases, of: declaration) { syntax, attributes, notes in
      guard syntax.type == nil, syntax.members.isEmpty else {
        throw Diagnostic(
          .badType, at: syntax.name.place, "an enum's case has no fields", suggestion: "use a union"
        )
      }
      guard !notes.isSecret || owner.notes.isSecret else {
        throw Diagnostic(
          .misplacedAttribute, at: syntax.name.place, "one case of an enum cannot be secret",
          suggestion: "put @secret on this enum, or on the field")
      }
      var spellings: [JSONValue] = []
      if let kind {
        let tags = try tags(of: syntax, after: last, in: IntegerSet([kind.range]), taken: taken)
        guard let raw = tags.onlyValue else {
          throw Diagnostic(
            .badValue, at: syntax.name.place, "an enum's case has one value",
            suggestion: "use a union for ranges")
        }
        (last, spellings) = (raw, [raw.json])
        taken.formUnion(tags)
      } else {
        spellings = try self.spellings(
          of: syntax, attributes, ignoresCase: ignoresCase, taken: &spelled)
      }
      return Enumeration.Case(
        name: syntax.name.text, spellings: spellings, raw: last ?? 0, notes: notes,
        place: syntax.name.place)
    }
    let enumeration = Enumeration(
      integer: kind, byteOrder: order, cases: lowered, isOpen: isOpen, isQuiet: isQuiet,
      ignoresCase: ignoresCase)
    let values = lowered.map { ValueCase(name: $0.name, notes: $0.notes, place: $0.place) }
    return Layout(
      .enumeration(enumeration),
      shape: .enumeration(values, raw: kind.map { .integer($0.range) } ?? .string, isOpen: isOpen))
  }
}
