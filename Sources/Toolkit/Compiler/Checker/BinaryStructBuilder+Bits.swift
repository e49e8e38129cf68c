import WirejigCore

extension BinaryStructBuilder {
  func addBitGroup(
    _ storage: TypeSyntax, _ attributes: Attributes, _ members: [MemberSyntax], condition: Guard?
  )
    throws
  {
    let direction = try attributes.take(oneOf: "lsbFirst", "msbFirst")?.bare()
    let kind = storage.simpleName.flatMap(IntegerKind.init(name:))
    var present: [MemberSyntax] = []
    for member in members where isPresent(member) {
      if case .rule = member {
        add(member, condition: condition, isInBits: true)
      } else {
        present.append(member)
      }
    }
    var used = 0
    let ids = present.compactMap { member -> Int? in
      guard case .field(let syntax) = member else {
        return attempt {
          throw bitsFault(
            storage.place, "a bit group holds only plain fields and rules",
            "put 'if' on the whole group")
        }
      }
      return attempt(for: syntax) {
        let attributes =
          lowering.attributes(ifPresent: syntax.attributes) ?? Attributes([], checker)
        guard let scalar = try lowering.scalar(syntax.type, attributes, takesCode: true),
          !syntax.isOptional
        else {
          throw bitsFault(
            syntax.type.place, "this cannot be part of a bit group",
            "use a bool, an integer or an enum, with no '?'")
        }
        let width = scalar.integer.kind.bits
        // One byte has no order, but the bytes of a wider field follow the group's.
        if width <= 8 { try attributes.takeByteOrder() }
        let shift = direction == "msbFirst" ? (kind?.bits ?? 0) - used - width : used
        used += width
        return try add(
          syntax, .scalar(scalar, .bits(shift: shift)), attributes, condition: condition)
      }
    }
    units.append(Unit(fields: ids, condition: condition))
    guard let kind, !kind.isSigned, kind.bits % 8 == 0 else {
      throw bitsFault(
        storage.place, "a bit group fills whole bytes", "use u8, u16, u24 and so on up to u64")
    }
    guard direction != nil else {
      throw bitsFault(
        storage.place, "this bit group has no order",
        "add @lsbFirst, or @msbFirst if the first field takes the highest bits")
    }
    let order = try lowering.order(
      attributes, or: kind.bits == 8 ? .little : nil, at: storage.place)
    units[units.count - 1].group = (kind.bits / 8, order)
    try attributes.finish(on: "a bit group")
    guard used == kind.bits || ids.count < present.count else {
      let versions = checker.schema.versions
      throw bitsFault(
        storage.place,
        "the fields take \(used) of \(kind.bits) bits\(versions.count > 1 ? " in \(versions[lowering.version])" : "")",
        used < kind.bits
          ? "add '_: u\(kind.bits - used)' for the reserved ones"
          : "use a wider group or narrower fields")
    }
  }

  private func bitsFault(_ place: SpecPlace, _ message: String, _ suggestion: String) -> Diagnostic
  {
    Diagnostic(.badBits, at: place, message, suggestion: suggestion)
  }
}
