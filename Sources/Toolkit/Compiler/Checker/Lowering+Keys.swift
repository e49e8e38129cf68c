import WirejigCore

/// The keys of fields, cases and maps, which in CBOR and protobuf may be numbers.
extension Lowering {
  /// What the JSON types at hand are written in. Forms and envelopes hold JSON.
  var format: Format {
    innerFormat ?? (owner.format?.hasItems == true ? owner.format : nil) ?? .json
  }

  /// A key as the JSON that is read has it.
  func key(_ syntax: ExpressionSyntax) throws -> String {
    switch (format, syntax.string) {
    case (.protobuf, nil):
      return ItemSpelling.key(number: try syntax.integer(in: 1...ProtobufField.mostNumber))
    case (.protobuf, _): throw syntax.fault("expected a field's number", "such as 1", .badArgument)
    case (.cbor, nil):
      return ItemSpelling.key(number: try syntax.integer(in: IntegerSet([IntegerKind.int64.range])))
    case (_, let text?): return key(text: text)
    case (_, nil): throw syntax.fault("expected a key", "put it in double quotes", .badArgument)
    }
  }

  func key(text: String) -> String { format == .cbor ? ItemSpelling.key(text: text) : text }

  func keys(_ attribute: AttributeSyntax?) throws -> [String] {
    guard let attribute else { return [] }
    return try format.hasItems ? attribute.values("(1)").map(key) : attribute.strings()
  }

  func onlyKey(_ attribute: AttributeSyntax) throws -> String {
    try format.hasItems ? key(attribute.value("(1)")) : attribute.string()
  }

  /// A key that one of some fields has.
  func key(_ syntax: ExpressionSyntax, among fields: [JSONField]) throws -> String {
    try Name(text: key(syntax), place: syntax.place).oneOf(fields.map(\.key), .unknownField, "key")
  }

  /// The keys that name a case in CBOR or protobuf: its tag or name, then those of `@also`.
  func keys(
    ofCase syntax: CaseSyntax, _ attributes: Attributes, ignoresCase: Bool,
    taken: inout Set<[UInt8]>
  ) throws -> [String] {
    guard syntax.tag != nil || format != .protobuf else {
      throw Diagnostic(
        .badValue, at: syntax.name.place, "this case has no number",
        suggestion: "write '\(syntax.name.text) = 1'")
    }
    let others = format == .protobuf ? [] : try keys(attributes.take("also"))
    let all = [try syntax.tag.map(key) ?? syntax.name.text] + others
    for key in all
    where !taken.insert(key.utf8.map { ignoresCase && $0.isLetter ? $0 | 0x20 : $0 }).inserted {
      throw Diagnostic(
        .duplicateValue, at: syntax.tag?.place ?? syntax.name.place,
        "\(Wording.quote(key)) names another case too",
        suggestion: "give one of them another key")
    }
    return all
  }

  /// What paths call a field or case. A number would tell a reader nothing.
  func label(key: String, name: String) -> String {
    format == .protobuf || format == .cbor && ItemSpelling.digits(ofKey: key) != nil && name != "_"
      ? name : key
  }

  /// The pattern of a map's keys, which values hold as text whatever their type.
  func mapKeys(_ syntax: TypeSyntax, _ attributes: Attributes) throws -> TextPattern? {
    let own = Attributes(syntax.attributes, checker)
    let name = syntax.simpleName ?? ""
    var source: String?
    if let kind = IntegerKind(name: name), format.hasItems {
      source = "\(format == .cbor ? "#" : "")(\(kind.digitsPattern))"
      if format == .protobuf { attributes.mapKey = try protobufKind(of: kind, own) }
    } else if name == "bool", format == .protobuf {
      (source, attributes.mapKey) = ("true|false", .bool)
    } else if name != "string" {
      throw Diagnostic(
        .badType, at: syntax.place, "a map cannot have such keys here",
        suggestion: "use string; CBOR also has integer keys, and protobuf those and bools")
    }
    try own.finish(on: "these keys")
    if source == nil, let given = try pattern(attributes) { return given }
    guard let source = source ?? (format == .cbor ? #"(([^#$]|##|\$\$).*)?"# : nil) else {
      return nil
    }
    let pattern = try checker.patterns[Array(source.utf8)] ?? PatternCompiler.compile(source)
    checker.patterns[Array(source.utf8)] = pattern
    return TextPattern("*\(name)", columns: pattern.columns, rows: pattern.rows)
  }
}

extension IntegerKind {
  /// Matches the plain digits of just its values.
  fileprivate var digitsPattern: String {
    let positive = "0|\(Self.pattern(from1To: range.upperBound.magnitude))"
    return isSigned
      ? "\(positive)|-(\(Self.pattern(from1To: range.lowerBound.magnitude)))" : positive
  }

  private static func pattern(from1To most: UInt64) -> String {
    let digits = String(most).compactMap(\.wholeNumberValue)
    var options = [String(most)]
    if digits.count > 1 { options.append("[1-9]\\d{0,\(digits.count - 2)}") }
    for (index, digit) in digits.enumerated() where digit > (index == 0 ? 1 : 0) {
      let (same, rest) = (digits[..<index].map(String.init).joined(), digits.count - index - 1)
      options.append(
        "\(same)[\(index == 0 ? 1 : 0)-\(digit - 1)]\(rest == 0 ? "" : "\\d{\(rest)}")")
    }
    return options.joined(separator: "|")
  }
}
