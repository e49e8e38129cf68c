import WirejigCore

extension Lowering {
  /// How a union's tag is held.
  private struct Tagging {
    let prefix: Prefix
    /// `@msbFirst` or `@lsbFirst`, if the tag shares its byte with each case's first bits.
    var direction: AttributeSyntax?
    /// The integer, after the tag, that measures each case's body.
    var bodySize: AttributeSyntax?
    /// Some cases take the low bits of a tag of one byte, so each reads that byte again.
    var isLent = false
  }

  func binaryUnion(_ declaration: TypeDeclaration, _ cases: [CaseSyntax], _ attributes: Attributes)
    throws -> Layout
  {
    let isOpen = try attributes.flag("open")
    let sizeLimit = try attributes.take("maxSize")?.size()
    let union: BinaryUnion
    if let type = declaration.rawType {
      var tagging = try tagging(type, attributes)
      tagging.isLent =
        tagging.prefix.storage.extent == .fixed(1) && tagging.prefix.storage.textuality == .ruledOut
        && tagging.prefix.integer == IntegerType(IntegerKind(bits: 8, isSigned: false))
        && cases.contains { $0.tag != nil && $0.members.first?.bitsShortOfAByte != nil }
      checker.attempt { try attributes.finish(on: "this union") }
      union = try taggedUnion(declaration, cases, tagging, isOpen: isOpen)
    } else {
      guard try attributes.flag("ordered") else {
        throw Diagnostic(
          .ambiguous, at: owner.place, "nothing tells this union's cases apart",
          suggestion: "give it a tag, as in 'union \(owner.name): u8', or mark it @ordered")
      }
      checker.attempt { try attributes.finish(on: "this union") }
      union = try orderedUnion(declaration, cases, isOpen: isOpen)
    }
    var extent = union.bodyExtent
    if case .tag(let tag) = union.selection { extent = tag.storage.extent + extent }
    if case .ordered(let selector) = union.selection, selector.runsToEnd {
      extent = .rest(atLeast: extent.minimum)
    }
    let values = union.cases.map {
      ValueCase(name: $0.name, payload: $0.body.valueType, notes: $0.notes, place: $0.place)
    }
    return Layout(
      .binaryUnion(union), shape: .union(values), parameters: parameters, sizeLimit: sizeLimit,
      extent: extent)
  }

  private func tagging(_ type: TypeSyntax, _ attributes: Attributes) throws -> Tagging {
    let bodySize = attributes.take("bodySize")
    guard let kind = type.simpleName.flatMap(IntegerKind.init(name:)), kind.bits % 8 != 0,
      !attributes.has("varint"), !attributes.has("digits")
    else { return Tagging(prefix: try prefix(type, attributes), bodySize: bodySize) }
    let direction =
      kind.bits < 8 && !kind.isSigned ? try attributes.take(oneOf: "msbFirst", "lsbFirst") : nil
    try direction?.bare()
    let prefix = Prefix(
      integer: IntegerType(kind), storage: .bytes((kind.bits + 7) / 8, byteOrder ?? .little))
    return Tagging(prefix: prefix, direction: direction, bodySize: bodySize)
  }

  private func taggedUnion(
    _ declaration: TypeDeclaration, _ cases: [CaseSyntax], _ tagging: Tagging, isOpen: Bool
  )
    throws -> BinaryUnion
  {
    let integer = tagging.prefix.integer
    var (last, taken) = (WideInteger?.none, IntegerSet([]))
    var lowered = try lowerCases(cases, of: declaration) { syntax, attributes, notes in
      let tags =
        syntax.tag?.name?.text == "else"
        ? integer.allowed.subtracting(taken)
        : try self.tags(of: syntax, after: last, in: integer.allowed, taken: taken)
      if tags.isEmpty, syntax.tag?.name?.text == "else" {
        throw Diagnostic(
          .duplicateValue, at: syntax.name.place, "no tag is left for this case",
          suggestion: "remove it")
      }
      last = tags.bounds?.upperBound
      taken.formUnion(tags)
      let salt = try attributes.take("salt")?.bytes()
      var own = try taggedCase(syntax, attributes, notes, tags: tags, tagging)
      own.salt = salt
      return own
    }
    if isOpen, case let tags = integer.allowed.subtracting(taken), !tags.isEmpty {
      let syntax = unknownCase(otherBits: tagging.direction == nil ? 0 : 8 - integer.kind.bits)
      lowered.append(try taggedCase(syntax, Attributes([], checker), Notes(), tags: tags, tagging))
    }
    guard let direction = tagging.direction else {
      return BinaryUnion(
        selection: tagging.isLent ? .sharedByte(integer.kind, shift: 0) : .tag(tagging.prefix),
        cases: lowered)
    }
    let shift = direction.name.text == "msbFirst" ? 8 - integer.kind.bits : 0
    return BinaryUnion(selection: .sharedByte(integer.kind, shift: shift), cases: lowered)
  }

  private func taggedCase(
    _ syntax: CaseSyntax, _ attributes: Attributes, _ notes: Notes, tags: IntegerSet,
    _ tagging: Tagging
  ) throws -> BinaryUnion.Case {
    let place = syntax.name.place
    var notes = notes
    if let type = syntax.type, tags.onlyValue != nil, tagging.direction == nil {
      var body = try binaryType(type, attributes, Scope(parameters))
      if let size = tagging.bodySize {
        body = .framed(.prefixed(try prefix(of: size, orderedAs: Attributes([], checker))), body)
      }
      if tagging.isLent, let tag = tags.onlyValue {
        body = .framed(.led([UInt8(tag.magnitude)]), body)
      }
      try attributes.complete(&notes)
      return BinaryUnion.Case(
        name: syntax.name.text, tags: tags, body: body, notes: notes, place: place)
    }
    // The tag, or the bits beside it, must be part of the value, so a bare type becomes a field.
    var members = syntax.members
    if let type = syntax.type {
      members = [
        .field(
          FieldSyntax(
            name: Name(text: "value", place: place), type: type, attributes: attributes.takeAll()))
      ]
    }
    var head: [MemberSyntax] = []
    if let direction = tagging.direction {
      head = [
        try firstByte(tags, tagging.prefix.integer.kind, direction, takingFrom: &members, at: place)
      ]
    } else if tagging.isLent {
      head = [try lentByte(tags, takingFrom: &members, at: place)]
    }
    if let size = tagging.bodySize {
      let (type, addend) = try size.lengthForm()
      let remaining = ExpressionSyntax(
        kind: .call(Name(text: "remaining", place: place), []), place: place)
      let stated = ExpressionSyntax(
        kind: .binary(remaining, "+", .number(WideInteger(addend), at: place)), place: place)
      head.append(
        .field(FieldSyntax(name: Name(text: "_", place: place), type: type, value: stated)))
    }
    let body = try caseBody(syntax.name, head + members, attributes) { builder in
      guard tags.onlyValue == nil, tagging.direction == nil, !tagging.isLent else { return }
      var integer = IntegerType(tagging.prefix.integer.kind)
      integer.allowed = tags
      builder.addCaseTag(integer, at: place)
    }
    return BinaryUnion.Case(
      name: syntax.name.text, tags: tags, body: body, notes: notes, place: place)
  }

  func caseBody(
    _ name: Name, _ members: [MemberSyntax], _ attributes: Attributes,
    prepare: (BinaryStructBuilder) -> Void = { _ in }
  ) throws -> BinaryType {
    let reference = try caseStruct(name) { lowering in
      var lowering = lowering
      lowering.byteOrder = try attributes.takeByteOrder() ?? byteOrder
      let builder = BinaryStructBuilder(lowering, attributes)
      prepare(builder)
      return try builder.build(members)
    }
    return .named(reference, parameters.map { .field(ValuePath(names: [$0.name], type: $0.type)) })
  }

  /// The case that keeps all that an `@open` union does not know.
  func unknownCase(otherBits: Int) -> CaseSyntax {
    let place = owner.place
    func field(_ name: String, _ type: String) -> MemberSyntax {
      .field(
        FieldSyntax(name: Name(text: name, place: place), type: TypeSyntax(named: type, at: place)))
    }
    let bits = MemberSyntax.bits(
      TypeSyntax(named: "u\(otherBits)", at: place), [], [field("flags", "u\(otherBits)")])
    return CaseSyntax(
      name: Name(text: Shape.unknownKey, place: place),
      members: (otherBits > 0 ? [bits] : []) + [field("bytes", "bytes")])
  }
}
