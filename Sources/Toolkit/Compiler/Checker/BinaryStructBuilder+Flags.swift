/// The flags that go by a length, or by the last element of a list.
extension BinaryStructBuilder {
  /// Puts a flag with no bytes in place of a condition that names a size or count. An encoder
  /// derives it as any other, and checks it once the length is known.
  func withLengthTests(_ syntax: ExpressionSyntax, within outer: Guard?) throws -> ExpressionSyntax
  {
    var own = scope
    var isAboutLength = false
    for name in syntax.names {
      guard case .length(let integer) = scope.entries[name.text] else { continue }
      (own.entries[name.text], isAboutLength) = (.value(integer.valueType, terms: []), true)
      guard fields(named: name.text)[0].condition == nil else {
        throw syntax.fault("'\(name.text)' is not always there", "test one that is", .badExpression)
      }
    }
    guard isAboutLength else { return syntax }
    let words = syntax.place.text.split(whereSeparator: \.isWhitespace)
    let name = Name(text: words.joined(separator: " "), place: syntax.place)
    if fields(named: name.text).isEmpty {
      var flag = BinaryField(
        id: fields.count, name: name.text, type: .scalar(.bool, .bytes(0, .little)),
        place: syntax.place)
      (flag.condition, flag.mark) = (outer, units.count)
      flag.lengthTest = try ExpressionLowering(lowering: lowering, scope: own).condition(
        syntax, ifAbsent: false)
      try add(flag)
      units.append(Unit(fields: [flag.id], condition: outer))
    }
    return ExpressionSyntax(kind: .path([name]), place: syntax.place)
  }

  func checkLengthTests() throws {
    guard let flag = fields.first(where: { $0.lengthTest != nil && $0.isValue }) else { return }
    throw Diagnostic(
      .notInvertible, at: flag.place, "a value could not tell whether this holds",
      suggestion: "put a field of the value under it, or test count(…) of what is measured")
  }

  func deriveStickyFlags() throws {
    var users: [String: [(id: Int, state: Bool)]] = [:]
    for field in fields {
      guard field.storage.cell != nil else { continue }
      var isAllowed = !field.isOptional
      switch (field.role, field.storage) {
      case (.value, .sticky(_, _, let flag?)), (.tag, .sticky(_, _, let flag?)):
        users[flag.path.root, default: []].append((field.id, flag.state))
        isAllowed = isAllowed && field.condition == nil
      case (.value, .sticky), (.tag, .sticky):
        // It is taken out once the next byte is known, which would move what others cover.
        isAllowed =
          isAllowed && field.condition == nil && !fields.contains(where: \.isMeasuring)
          && narrowToSentBytes(field)
      case (.value, _), (.tag, _), (.part, .delta): isAllowed = true
      default: isAllowed = false
      }
      guard isAllowed else {
        throw Diagnostic(
          .notInvertible, at: field.place, "'\(field.name)' cannot go by the last element",
          suggestion:
            "use a value or a tag; @sticky takes no 'if' or '?', and with no flag it must rule out some bytes, in a struct with no size, checksum or padding"
        )
      }
    }
    for (name, own) in users.sorted(by: { $0.key < $1.key }) {
      let paths = fields.flatMap { $0.condition?.condition.paths ?? [] } + ruledPaths
      let uses = fields.count { $0.type.paths.contains { $0.root == name } }
      guard let flag = fields(named: name).first, case .value = flag.role, flag.type.isScalar,
        flag.condition == nil, !flag.isOptional, uses == own.count,
        own.allSatisfy({ $0.state == own[0].state }), !paths.contains(where: { $0.root == name })
      else {
        throw Diagnostic(
          .notInvertible, at: fields[own[0].id].place, "an encoder could not work out '\(name)'",
          suggestion:
            "make it a bool that is always there, and that only @sticky uses, in one sense")
      }
      fields[flag.id].role = .flag(.change(own.map(\.id), state: own[0].state))
    }
  }

  /// Has a field allow only the bytes by which a reader knows that it was sent.
  /// - Returns: Whether that leaves any others.
  private func narrowToSentBytes(_ field: BinaryField) -> Bool {
    guard case .scalar(var scalar, let storage) = field.type, field.integer.missing == nil else {
      return false
    }
    var integer = field.integer
    if case .tag(let id) = field.role {
      guard !fields[id].type.isNested,
        let union = fields[id].type.valueType.reference?.layout.binaryUnion
      else { return false }
      integer.allowed = IntegerSet(union.cases.flatMap(\.tags.ranges))
      scalar = .integer(integer)
    } else if case .enumeration(let reference, _) = scalar, let own = reference.layout.enumeration,
      !own.isOpen
    {
      integer.allowed = integer.allowed.intersection(own.raws)
      scalar = .enumeration(reference, integer)
    }
    fields[field.id].type = .scalar(scalar, storage)
    return integer.allowed.ranges != [integer.kind.range]
  }
}

extension BinaryField {
  fileprivate var isMeasuring: Bool { if case .padding = role { true } else { !spans.isEmpty } }
}

extension ExpressionSyntax {
  var statesLength: Bool {
    switch kind {
    case .call(let function, _): ["size", "count", "remaining"].contains(function.text)
    case .binary(let left, _, let right): left.statesLength || right.statesLength
    default: false
    }
  }
}
