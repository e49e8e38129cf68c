import WirejigCore

extension BinaryStructBuilder {
  func addBitGroup(
    _ storage: TypeSyntax, _ attributes: Attributes, _ members: [MemberSyntax], condition: Guard?
  )
    throws
  {
    let direction = try attributes.take(oneOf: "lsbFirst", "msbFirst")?.bare()
    let total = storage.simpleName.flatMap { $0.first == "u" ? Int($0.dropFirst()) : nil }.flatMap {
      (1...4096).contains($0) ? $0 : nil
    }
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
        let placement = Lowering.Placement.group { width in
          used += width
          return direction == "msbFirst" ? (total ?? 0) - used : used - width
        }
        guard let type = try lowering.storedScalar(syntax.type, attributes, scope, in: placement),
          !syntax.isOptional, !syntax.isComputed
        else {
          throw bitsFault(
            syntax.type.place, "this cannot be part of a bit group",
            "use a bool, an integer or an enum, with no '?'")
        }
        if let bits = type.bits, bits.lowerBound >= 0, bits.lowerBound % 8 + bits.count > 64 {
          throw bitsFault(
            syntax.type.place, "this field would touch nine bytes",
            "split it, and join the halves with 'let'")
        }
        return try add(syntax, type, attributes, condition: condition)
      }
    }
    units.append(Unit(fields: ids, condition: condition))
    guard let total, total % 8 == 0 else {
      throw bitsFault(
        storage.place, "a bit group fills whole bytes", "use u8, u16, u24 and so on up to u4096")
    }
    guard direction != nil else {
      throw bitsFault(
        storage.place, "this bit group has no order",
        "add @lsbFirst, or @msbFirst if the first field takes the highest bits")
    }
    let order = try lowering.order(
      attributes, or: total == 8 ? .little : nil, at: storage.place)
    units[units.count - 1].group = (total / 8, order)
    try attributes.finish(on: "a bit group")
    guard used == total || ids.count < present.count else {
      let versions = checker.schema.versions
      throw bitsFault(
        storage.place,
        "the fields take \(used) of \(total) bits\(versions.count > 1 ? " in \(versions[lowering.version])" : "")",
        used < total
          ? "add '_: u\(total - used)' for the reserved ones"
          : "use a wider group or narrower fields")
    }
  }

  private func bitsFault(_ place: SpecPlace, _ message: String, _ suggestion: String) -> Diagnostic
  {
    Diagnostic(.badBits, at: place, message, suggestion: suggestion)
  }
}
