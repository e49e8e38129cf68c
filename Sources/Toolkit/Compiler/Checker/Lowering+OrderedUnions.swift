import WirejigCore

/// Binary unions with no tag, whose cases are told by the constants they start with, or by size.
extension Lowering {
  func orderedUnion(_ declaration: TypeDeclaration, _ cases: [CaseSyntax], isOpen: Bool) throws
    -> BinaryUnion
  {
    func lower(_ syntax: CaseSyntax, _ attributes: Attributes, _ notes: Notes) throws
      -> BinaryUnion.Case
    {
      if let tag = syntax.tag {
        throw tag.fault("this union has no tag", "start the case with a constant field")
      }
      let body =
        try syntax.type.map { try binaryType($0, attributes, Scope(parameters)) }
        ?? caseBody(syntax.name, syntax.members, attributes)
      var notes = notes
      try attributes.complete(&notes)
      return BinaryUnion.Case(
        name: syntax.name.text, tags: IntegerSet([]), body: body, notes: notes,
        place: syntax.name.place)
    }
    var lowered = try lowerCases(cases, of: declaration, lower)
    if isOpen {
      lowered.append(try lower(unknownCase(otherBits: 0), Attributes([], checker), Notes()))
    }
    var signs: [BinarySelector.Sign] = []
    var runsToEnd = false
    for (index, unionCase) in lowered.enumerated() {
      let (prefix, extent) = (unionCase.body.leadingConstants, unionCase.body.extent)
      let sign: BinarySelector.Sign =
        !prefix.isEmpty
        ? .prefix(prefix)
        : index + 1 < lowered.count && extent.isFixed ? .size(extent.minimum) : .always
      for (earlier, other) in zip(signs, lowered) {
        var hides = earlier == .always
        if case .size(let size) = earlier { (hides, runsToEnd) = (extent == .fixed(size), true) }
        if case .prefix(let start) = earlier {
          hides = prefix.starts(with: start)
          // Bytes after a short case could make it look like the start of an earlier one.
          runsToEnd = runsToEnd || start.starts(with: prefix) && extent.minimum < start.count
        }
        guard !hides else {
          throw Diagnostic(
            .ambiguous, at: unionCase.place, "these bytes would always be read as '\(other.name)'",
            suggestion:
              "each case but the last needs its own leading constants, or its own fixed size")
        }
      }
      signs.append(sign)
    }
    runsToEnd = runsToEnd || lowered.contains { $0.body.extent.runsToEnd }
    return BinaryUnion(
      selection: .ordered(BinarySelector(signs, runsToEnd: runsToEnd)), cases: lowered)
  }
}
