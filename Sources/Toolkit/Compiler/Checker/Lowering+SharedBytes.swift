import WirejigCore

/// The first member of a case whose tag shares a byte with other bits.
extension Lowering {
  /// The bit group of the tag and the case's own first bits, which are reserved if it has none.
  func firstByte(
    _ tags: IntegerSet, _ kind: IntegerKind, _ direction: AttributeSyntax,
    takingFrom members: inout [MemberSyntax], at place: SpecPlace
  ) throws -> MemberSyntax {
    let others = "u\(8 - kind.bits)"
    var rest = [
      MemberSyntax.field(
        FieldSyntax(name: Name(text: "_", place: place), type: TypeSyntax(named: others, at: place))
      )
    ]
    members.removeAll {
      if case .bits(_, let syntax, _) = $0 { attributes(ifPresent: syntax) == nil } else { false }
    }
    if case .bits(let storage, let syntax, let fields) = members.first,
      storage.simpleName == others,
      let attributes = attributes(ifPresent: syntax)
    {
      _ = attributes.take(direction.name.text)
      try attributes.finish(on: "the bits beside a tag, which follow the union's order")
      members.removeFirst()
      rest = fields
    }
    return .bits(
      TypeSyntax(named: "u8", at: place), [direction], [field(for: tags, kind, at: place)] + rest)
  }

  /// A tag of one byte, less the low bits that the case takes for its first bit group.
  func lentByte(_ tags: IntegerSet, takingFrom members: inout [MemberSyntax], at place: SpecPlace)
    throws -> MemberSyntax
  {
    guard let count = members.first?.bitsShortOfAByte, case .bits(let storage, _, _) = members[0]
    else { return field(for: tags, IntegerKind(bits: 8, isSigned: false), at: place) }
    let lowest = (Int(tags.bounds?.lowerBound.magnitude ?? 0) >> count) << count
    guard tags == IntegerSet([WideInteger(lowest)...WideInteger(lowest + 1 << count - 1)]) else {
      throw Diagnostic(
        .badBits, at: storage.place, "these bits are not what this case's tags differ in",
        suggestion:
          "give it the tags \(Wording.hex(lowest))...\(Wording.hex(lowest + 1 << count - 1))")
    }
    return try firstByte(
      IntegerSet(WideInteger(lowest >> count)), IntegerKind(bits: 8 - count, isSigned: false),
      AttributeSyntax(name: Name(text: "msbFirst", place: place), arguments: [], place: place),
      takingFrom: &members, at: place)
  }

  /// A constant, or the field `tag` if there are several.
  private func field(for tags: IntegerSet, _ kind: IntegerKind, at place: SpecPlace) -> MemberSyntax
  {
    var tag = FieldSyntax(
      name: Name(text: tags.onlyValue == nil ? "tag" : "_", place: place),
      type: TypeSyntax(named: "\(kind)", at: place),
      value: tags.onlyValue.map { .number($0, at: place) })
    guard tags.onlyValue == nil else { return .field(tag) }
    let ranges = tags.ranges.map {
      ExpressionSyntax(
        kind: .range(.number($0.lowerBound, at: place), .number($0.upperBound, at: place)),
        place: place)
    }
    tag.attributes = [
      AttributeSyntax(
        name: Name(text: "range", place: place),
        arguments: ranges.map { ArgumentSyntax(value: $0) }, place: place)
    ]
    return .field(tag)
  }
}

extension MemberSyntax {
  /// The width of a bit group of less than a byte.
  var bitsShortOfAByte: Int? {
    guard case .bits(let storage, _, _) = self,
      let kind = storage.simpleName.flatMap(IntegerKind.init(name:)), kind.bits < 8
    else { return nil }
    return kind.bits
  }
}

extension ExpressionSyntax {
  static func number(_ value: WideInteger, at place: SpecPlace) -> Self {
    Self(kind: .number(Rational(value)), place: place)
  }
}
