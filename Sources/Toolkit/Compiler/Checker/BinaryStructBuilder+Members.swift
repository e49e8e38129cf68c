/// What is settled about a binary struct's members before any is lowered.
extension BinaryStructBuilder {
  /// Notes the names to come, so that using one too early gets a clear error.
  func announce(_ members: [MemberSyntax]) {
    for member in members where isPresent(member) {
      switch member {
      case .field(let field):
        if field.name.text != "_", scope.entries[field.name.text] == nil {
          scope.entries[field.name.text] = .later
        }
        if field.isComputed { partNames.formUnion(field.value?.names.map(\.text) ?? []) }
        if let value = field.value, value.isTag { tagged.formUnion(value.names.map(\.text)) }
      case .bits(_, _, let members): announce(members)
      case .group(_, let members, let others): announce(members + others)
      case .include, .rule: break
      }
    }
  }

  func isPresent(_ member: MemberSyntax) -> Bool {
    switch member {
    case .field(let field): lowering.attributes(ifPresent: field.attributes) != nil
    case .bits(_, let attributes, _), .include(_, let attributes), .rule(_, _, let attributes):
      lowering.attributes(ifPresent: attributes) != nil
    case .group(_, let members, let others): (members + others).contains(where: isPresent)
    }
  }

  func expandIncludes(_ members: [MemberSyntax]) throws -> [MemberSyntax] {
    try members.flatMap { member -> [MemberSyntax] in
      switch member {
      case .group(let condition, let members, let others):
        return [
          .group(condition, then: try expandIncludes(members), else: try expandIncludes(others))
        ]
      case .include(let name, let attributes):
        guard let attributes = lowering.attributes(ifPresent: attributes) else { return [] }
        try attributes.finish(on: "an include")
        includeCount += 1
        guard includeCount < 1024 else {
          throw Diagnostic(
            .tooComplex, at: lowering.owner.place, "this comes to more than 1023 includes",
            suggestion: "use fields in place of some")
        }
        let other = try lowering.resolve(name)
        let layout = try checker.layout(of: other, at: name[0].place)
        guard let declaration = lowering.declaration(of: other),
          case .structure(let members) = declaration.body,
          let structure = layout.binaryStruct, structure.fields.count < 1024,
          layout.parameters.isEmpty, !lowering.isSecret(other),
          !declaration.attributes.contains(where: {
            $0.name.text.hasSuffix("Endian") || $0.name.text == "separator"
          })
        else {
          throw Diagnostic(
            .badType, at: name[0].place, "'\(other.type.name)' cannot be included here",
            suggestion:
              "include a binary struct of this spec with no parameters, byte order, @separator or @secret of its own, or use a field"
          )
        }
        return try expandIncludes(members)
      default: return [member]
      }
    }
  }
}

extension ExpressionSyntax {
  var isTag: Bool {
    if case .call(let function, _) = kind { function.text == "tag" } else { false }
  }
}
