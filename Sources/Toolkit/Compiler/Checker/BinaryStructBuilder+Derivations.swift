import WirejigCore

/// What stands after a field's `=`.
extension BinaryStructBuilder {
  func derive(_ id: Int, from syntax: ExpressionSyntax) throws {
    let field = fields[id]
    if case .call(let function, _) = syntax.kind, !["hex", "text"].contains(function.text),
      !field.isInteger
    {
      throw syntax.fault(
        "\(function.text)() gives an integer",
        field.type.unframed.isScalar && !field.type.isScalar
          ? #"leave this field bare, and put what frames it beside it, as in _: string = ":""#
          : "make this field a plain integer, such as u8", .badType)
    }
    switch field.type {
    case .scalar(.enumeration(let reference, let integer), _):
      let name = try lowering.value(syntax, as: .named(reference))
      let raw = reference.layout.enumeration?.cases.first { .string($0.name) == name }?.raw ?? 0
      fields[id].type = .scalar(.integer(IntegerType(integer.kind)), field.storage)
      fields[id].role = .constant(raw)
    case .scalar(.bool, let storage):
      let bits = if case .bits = storage { 1 } else { 8 }
      fields[id].type = .scalar(
        .integer(IntegerType(IntegerKind(bits: bits, isSigned: false))), storage)
      fields[id].role = .constant(try lowering.value(syntax, as: .bool) == true ? 1 : 0)
    case .scalar(.integer(let integer), _) where integer.scale == nil && integer.missing == nil:
      fields[id].role = try role(of: field, integer, from: syntax)
    case .framed(.led(let lead), .text), .framed(.led(let lead), .bytes):
      let bytes = lead + (try syntax.bytes())
      (fields[id].type, fields[id].role) = (.constant(bytes), .constantBytes(bytes))
    case .text, .bytes, .framed(.sized(_, nil), .text), .framed(.sized(_, nil), .bytes):
      let bytes = try syntax.bytes()
      guard !bytes.isEmpty, !field.type.extent.isFixed || field.type.extent.minimum == bytes.count
      else {
        throw syntax.fault(
          "this has \(Wording.count(bytes.count, "byte"))",
          "a constant has at least one, and needs no @size")
      }
      fields[id].type = .constant(bytes)
      fields[id].role = .constantBytes(bytes)
    default:
      throw syntax.fault(
        "this field cannot be derived",
        "derive a plain integer, or make a bool, enum, string or bytes constant", .badType)
    }
    switch fields[id].role {
    case .constant, .constantBytes: break
    case _ where field.isOptional:
      throw Diagnostic(
        .notInvertible, at: field.place, "a value cannot tell whether this derived field is there",
        suggestion: "remove the '?', or put it with what it describes into an optional struct")
    case .value, .caseTag, .computed, .part, .reserved, .size, .count, .checksum, .echo, .tag,
      .flag, .padding:
      break
    }
  }

  private func role(of field: BinaryField, _ integer: IntegerType, from syntax: ExpressionSyntax)
    throws
    -> BinaryField.Role
  {
    if syntax.constant != nil || syntax.string != nil {
      return .constant(try syntax.integer(in: integer.allowed))
    }
    var (call, map) = try linearForm(
      of: syntax, largest: integer.kind.isSigned ? -1 : integer.kind.range.upperBound)
    if call.name != nil {
      let source = try only(call)
      // A size is not known until the end, so one that repeats it measures for itself.
      guard let stated = derivations[source.id], stated.statesLength, source.id != field.id else {
        if source.notes.isSecret { fields[field.id].notes.isSecret = true }
        return try echo(of: source, map, in: field, syntax)
      }
      let (inner, own) = try linearForm(of: stated, largest: source.integer.kind.range.upperBound)
      map = LinearMap(factor: map.factor * own.factor, offset: map.apply(own.offset))
      call = inner
      if case .call(let function, _) = inner.kind, function.text == "remaining",
        let terms = map.terms, terms.multiplier != 0
      {
        return .size(
          source.mark + 1..<units.count,
          Measure(multiplier: terms.multiplier, addend: terms.addend, divisor: terms.divisor))
      }
    }
    guard case .call(let function, let arguments) = call.kind else { throw notInvertible(syntax) }
    let name = try function.oneOf(
      ["size", "count", "remaining", "tag"] + ChecksumCatalog.names, .unknownFunction, "function")
    let target = arguments.first.flatMap { $0.label == nil ? $0.value : nil }
    guard let (multiplier, addend, divisor) = map.terms, multiplier != 0 else {
      throw notInvertible(syntax)
    }
    let measure = Measure(multiplier: multiplier, addend: addend, divisor: divisor)
    switch (name, target) {
    case ("remaining", nil) where arguments.isEmpty:
      return .size(field.mark + 1..<units.count, measure)
    case ("size", let target?) where arguments.count == 1: return .size(try span(target), measure)
    case ("count", let target?) where arguments.count == 1:
      let counted = try only(target)
      switch counted.type.valueType {
      case .list where counted.isValue: return .count(counted.id, measure)
      case .string where counted.type.extent.runsToEnd, .bytes where counted.type.extent.runsToEnd:
        return .size(try span(target), measure)
      default:
        throw target.fault(
          "'\(counted.name)' is not a list", "use size(\(counted.name)) for its bytes", .badArgument
        )
      }
    case ("tag", let target?) where arguments.count == 1 && measure == Measure():
      return .tag(try union(target, taggedBy: field, integer))
    case (_, _?) where ChecksumCatalog.names.contains(name):
      guard measure == Measure() else {
        throw syntax.fault(
          "a checksum takes no arithmetic", "use its 'initial:' and 'xorOut:' arguments",
          .badExpression)
      }
      let covered = arguments.prefix { $0.label == nil }
      let checksum = try ChecksumCatalog.checksum(
        function, Array(arguments[covered.endIndex...]), fieldBits: integer.kind.bits)
      guard checksum.width <= integer.kind.bits,
        integer.allowed == IntegerSet([integer.kind.range]),
        !integer.kind.isSigned, field.type.extent.isFixed
      else {
        throw call.fault(
          "this checksum does not fit its field",
          field.type.extent.stop == nil
            ? "make the field a plain u\(checksum.width)" : "give its digits a @size",
          .badType)
      }
      var pieces: [Covered] = []
      for piece in try covered.flatMap({ try self.covered($0.value, by: field) }) {
        if case .span(let next) = piece, case .span(let last)? = pieces.last,
          last.upperBound == next.lowerBound
        {
          pieces[pieces.count - 1] = .span(last.lowerBound..<next.upperBound)
        } else {
          pieces.append(piece)
        }
      }
      guard !pieces.isEmpty else {
        throw call.fault(
          "'\(field.name)' depends on its own bytes", "name the fields that it covers",
          .notInvertible)
      }
      return .checksum(pieces, checksum)
    default:
      throw call.fault(
        "'\(name)' has the wrong arguments",
        "write size(a), size(a...b), count(list), tag(body) or remaining()", .badArgument)
    }
  }

  private func echo(
    of source: BinaryField, _ map: LinearMap, in field: BinaryField, _ syntax: ExpressionSyntax
  ) throws -> BinaryField.Role {
    var isKnown = source.isValue && !source.isOptional && source.hasBytes
    if case .tag = source.role { isKnown = true }
    if case .part = source.role { isKnown = true }
    let isCopy = map == LinearMap(factor: 1, offset: 0)
    guard isKnown, source.type.isScalar, source.id < field.id,
      Guard.implies(field.condition, source.condition),
      let factor = map.factor.int64, let addend = map.offset.int64, factor != 0,
      isCopy
        || source.integer.kind.bits <= 32 && factor.magnitude < 1 << 24
          && addend.magnitude < 1 << 56
    else {
      throw syntax.fault(
        "this cannot repeat '\(source.name)'",
        "name an earlier integer, bool, enum or tag that is there too; with arithmetic, one of up to 32 bits",
        .notInvertible)
    }
    if source.notes.isSecret { fields[field.id].notes.isSecret = true }
    return .echo(source.id, factor: factor, addend: addend)
  }

  /// A range leaves out the checksum itself.
  private func covered(_ syntax: ExpressionSyntax, by checksum: BinaryField) throws -> [Covered] {
    if syntax.constant != nil {
      return [.bytes([UInt8(try syntax.integer(in: 0...255).magnitude)])]
    }
    guard case .call(let function, let arguments) = syntax.kind else {
      if syntax.string != nil { return [.bytes(try syntax.bytes())] }
      let span = try span(syntax)
      guard span.contains(checksum.mark), checksum.type.bits == nil else { return [.span(span)] }
      return [span.lowerBound..<checksum.mark, checksum.mark + 1..<span.upperBound].filter {
        !$0.isEmpty
      }.map(Covered.span)
    }
    guard function.text == "salt", arguments.count == 1 else { return [.bytes(try syntax.bytes())] }
    let body = try only(arguments[0].value)
    guard let reference = body.type.valueType.reference, body.tagField != nil,
      Guard.implies(checksum.condition, body.condition)
    else {
      throw syntax.fault(
        "'\(body.name)' has no salt",
        "name a union whose tag an earlier field holds with '= tag(…)'", .badArgument)
    }
    checker.afterwards {
      guard let bare = reference.layout.binaryUnion?.cases.first(where: { $0.salt == nil }) else {
        return
      }
      throw Diagnostic(
        .notInvertible, at: bare.place,
        "the checksum of \(bare.name == Shape.unknownKey ? "an unknown case" : "this case") could not be computed",
        suggestion: "give each case a @salt(…), and the union no @open")
    }
    return [.salt(body.id)]
  }

  /// Splits arithmetic into its one part that is not a number, and what is done to that part.
  /// - Parameter largest: What `~0` is.
  private func linearForm(of syntax: ExpressionSyntax, largest: WideInteger) throws -> (
    ExpressionSyntax, LinearMap
  ) {
    if case .complement(let inner) = syntax.kind {
      let (call, map) = try linearForm(of: inner, largest: largest)
      return (call, LinearMap(factor: -map.factor, offset: Rational(largest) - map.offset))
    }
    guard case .binary(let left, let symbol, let right) = syntax.kind else {
      return (syntax, LinearMap(factor: 1, offset: 0))
    }
    guard let number = right.constant ?? left.constant else { throw notInvertible(syntax) }
    let isLeft = right.constant != nil
    let (call, map) = try linearForm(of: isLeft ? left : right, largest: largest)
    switch symbol {
    case "+": return (call, LinearMap(factor: map.factor, offset: map.offset + number))
    case "-" where isLeft: return (call, LinearMap(factor: map.factor, offset: map.offset - number))
    case "-": return (call, LinearMap(factor: -map.factor, offset: number - map.offset))
    case "*": return (call, LinearMap(factor: map.factor * number, offset: map.offset * number))
    case "/" where isLeft && number != 0:
      return (call, LinearMap(factor: map.factor / number, offset: map.offset / number))
    case "&", "%":
      throw syntax.fault(
        "a decoder could not work back from this",
        "drop the mask: a checksum is as wide as its field", .notInvertible)
    default: throw notInvertible(syntax)
    }
  }

  private func notInvertible(_ syntax: ExpressionSyntax) -> Diagnostic {
    syntax.fault(
      "a decoder could not work back from this",
      "use a constant, a checksum, or one field, size(a...b) or count(list) with + - * / and numbers",
      .notInvertible)
  }

  private func named(_ syntax: ExpressionSyntax) throws -> [BinaryField] {
    guard let name = syntax.name else {
      throw syntax.fault("expected a field's name", "as in size(payload)", .badArgument)
    }
    if case .failed = scope.entries[name.text] { throw AlreadyReported() }
    _ = try name.oneOf(fields.map(\.name).filter { $0 != "_" }, .unknownField, "field")
    return fields.filter { $0.name == name.text }
  }

  private func only(_ syntax: ExpressionSyntax) throws -> BinaryField {
    let found = try named(syntax)
    guard found.count == 1 else {
      throw syntax.fault("two fields have this name", "rename one", .badArgument)
    }
    return found[0]
  }

  /// The marks around a field or a range of fields. A field in a bit group stands for the group.
  private func span(_ syntax: ExpressionSyntax) throws -> Range<Int> {
    let (lower, upper) =
      if case .range(let lower, let upper) = syntax.kind { (lower, upper) } else {
        (syntax, syntax)
      }
    let start = try lower.flatMap { try named($0).first?.mark } ?? 0
    let end = try upper.flatMap { try named($0).last?.mark }.map { $0 + 1 } ?? units.count
    guard start < end else {
      throw syntax.fault("this range runs backwards", "name the earlier field first", .badArgument)
    }
    return start..<end
  }

  private func union(
    _ target: ExpressionSyntax, taggedBy field: BinaryField, _ integer: IntegerType
  ) throws -> Int {
    let body = try only(target)
    var content = body.type.unframed
    if case .list(let list) = content { content = list.element.unframed }
    let noUnion = target.fault(
      "'\(body.name)' is not a union that needs a tag", "name one such as 'union U: u8'",
      .badArgument)
    guard case .named(let reference, _) = content, body.isValue, body.tagField == nil,
      !body.type.valueType.isNullable, !body.type.valueType.element.isNullable
    else { throw noUnion }
    guard field.mark < body.mark, field.condition == body.condition, !body.isOptional else {
      throw target.fault(
        "the tag would not be there when this union is read",
        "put the tag first, under the same condition, and remove any '?'", .ambiguous)
    }
    func check() throws {
      guard let union = reference.layout.binaryUnion, let tag = union.tag else { throw noUnion }
      // The kind of a sum or of a long form is not the spec's to choose.
      guard tag.integer.kind == integer.kind || field.storage.inner != nil,
        union.cases.allSatisfy({ $0.tags.isSubset(of: integer.allowed) })
      else {
        throw Diagnostic(
          .badType, at: field.place,
          "this field has another type than the tag of '\(reference.type.name)'",
          suggestion: "give both the same integer type")
      }
    }
    if body.type.isNested { checker.afterwards(check) } else { try check() }
    fields[body.id].tagField = field.id
    return body.id
  }
}

extension BinaryField {
  fileprivate var isInteger: Bool { if case .scalar(.integer, _) = type { true } else { false } }
}

extension BinaryType {
  /// The type of a field that always holds these bytes.
  static func constant(_ bytes: [UInt8]) -> Self {
    .framed(
      .sized(.number(Rational(WideInteger(bytes.count))), pad: nil), .bytes(length: anyLength))
  }
}
