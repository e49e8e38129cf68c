import WirejigCore

/// How the integers of binary types stand on the wire.
extension Lowering {
  enum Placement {
    case bytes
    /// The shift for the next field of a bit group, given its width.
    case group((Int) -> Int)
    case packed(ByteOrder)
  }

  /// A bool, an integer or an enum of integers; nil for any other type.
  func storedScalar(
    _ syntax: TypeSyntax, _ attributes: Attributes, _ scope: Scope, in placement: Placement = .bytes
  ) throws -> BinaryType? {
    var (storage, marker) = (IntegerStorage.bytes(1, .little), AttributeSyntax?.none)
    let scalar = try scalar(syntax, attributes) { integer, named in
      storage = try self.storage(of: &integer, named, attributes, scope, placement, syntax.place)
      if case .digits = storage, attributes["missing"]?.arguments.first?.value.string != nil {
        marker = attributes.take("missing")
      }
      if case .integer = named {
        try addLongForms(to: &integer, &storage, attributes)
        try addDelta(to: &integer, &storage, attributes, scope)
      }
      try addStickiness(to: integer, &storage, attributes, scope)
    }
    // It is text, and not a raw integer, so it is for the framing.
    if let marker { attributes.add([marker]) }
    return scalar.map { .scalar($0, storage) }
  }

  private func storage(
    of integer: inout IntegerType, _ named: Scalar, _ attributes: Attributes, _ scope: Scope,
    _ placement: Placement, _ place: SpecPlace
  ) throws -> IntegerStorage {
    let bits = integer.kind.bits
    switch placement {
    case .group(let shift):
      // One byte has no order, but the bytes of a wider field follow the group's.
      if bits <= 8 { try attributes.takeByteOrder() }
      return .bits(shift: shift(bits))
    case .packed(let order):
      guard case .integer = named, integer.code == .plain,
        let width = try attributes.take("width")?.value("(bitCount)")
      else { return .packed(width: .number(Rational(WideInteger(bits))), order) }
      guard width.constant == nil else {
        throw width.fault("this width is constant", "give it in the type, as in u11")
      }
      return .packed(
        width: try ExpressionLowering(lowering: self, scope: scope).integer(width), order)
    case .bytes: break
    }
    if let picture = attributes.take("digits") {
      return .digits(try digits(picture, of: &integer, named, attributes, isPart: scope.isPart))
    }
    if case .bool = named { return .bytes(1, .little) }
    if let varint = attributes.take("varint") {
      let options = try (varint.arguments.isEmpty ? [] : varint.words())
        .map { try $0.oneOf(["minimal", "bigEndian"], .badArgument) }
      return .varint(
        Varint(
          bits: bits, options.contains("bigEndian") ? .big : .little,
          minimal: options.contains("minimal")))
    }
    guard bits % 8 == 0 else {
      throw Diagnostic(
        .badBits, at: place, "\(Wording.count(bits, "bit")) do not fill whole bytes",
        suggestion: scope.isInList
          ? "pack the list with @lsbFirst or @msbFirst after its brackets"
          : "put it in a group such as 'bits u8 @lsbFirst { … }'")
    }
    let own = named.valueType.reference?.layout.enumeration?.byteOrder
    return .bytes(bits / 8, try order(attributes, or: bits == 8 ? .little : own, at: place))
  }

  private func digits(
    _ attribute: AttributeSyntax, of integer: inout IntegerType, _ named: Scalar,
    _ attributes: Attributes, isPart: Bool
  ) throws -> Digits {
    var rest = try attribute.string()[...]
    func run(of sign: Character) -> Int {
      defer { rest = rest.drop { $0 == sign } }
      return rest.prefix { $0 == sign }.count
    }
    let digit = rest.first.flatMap { "xX".contains($0) ? $0 : nil } ?? "0"
    let (signs, whole, points) = (run(of: "+"), run(of: digit), run(of: "."))
    let least = run(of: "0")
    let places = least...least + run(of: "#")
    let isInteger = if case .integer = named { true } else { false }
    guard rest.isEmpty, signs <= 1, (1...32).contains(whole), places.upperBound <= 18,
      points == min(1, places.upperBound), digit == "0" || points == 0 && !integer.kind.isSigned,
      points == 0 || isInteger, integer.code == .plain
    else { throw attribute.misuse(#"("00"), @digits("+0.0##") or, if unsigned, @digits("XX")"#) }
    if points > 0, !isPart {
      integer.scale = LinearMap(
        factor: Rational(BigUnsigned(1), .powerOfTen(places.upperBound), isNegative: false),
        offset: 0)
    }
    let (radix, size) = (digit == "0" ? 10 : 16, attributes["size"])
    var byteCount: Int?
    if !attributes.has("pad"), let value = size?.arguments.first?.value, value.constant != nil {
      let count = Int(try value.integer(in: signs + 1 + points + places.upperBound...64).magnitude)
      func largest(_ digits: Int) -> UInt64 {
        (0..<digits).reduce(0) { value, _ in
          value > (.max - 15) / UInt64(radix) ? .max : value * UInt64(radix) + UInt64(radix - 1)
        }
      }
      let room = count - points - 1
      let lowest = WideInteger(
        magnitude: room > places.upperBound ? largest(room) : 0, isNegative: true)
      integer.allowed = integer.allowed.intersection(
        IntegerSet([lowest...WideInteger(largest(room + 1 - signs))]))
      (byteCount, _) = (count, attributes.take("size"))
    }
    return Digits(
      radix: UInt64(radix), upperCase: digit == "X", plus: signs > 0, whole: whole, places: places,
      size: byteCount)
  }

  private func addLongForms(
    to integer: inout IntegerType, _ storage: inout IntegerStorage, _ attributes: Attributes
  ) throws {
    guard let attribute = attributes.take("longForm") else { return }
    let misuse = attribute.misuse("(13: u8 + 13, 14: u16 + 269, reserved: 15)")
    switch storage {
    case .bytes, .bits: guard !integer.kind.isSigned, integer.code == .plain else { fallthrough }
    default:
      throw attribute.misplaced(
        "this integer cannot have a long form", "use a plain unsigned one of a fixed width")
    }
    var (head, forms) = (integer, [LongForm]())
    for argument in attribute.arguments {
      guard argument.label?.text != "reserved" else {
        head.allowed = head.allowed.subtracting(try argument.value.integers(in: integer.allowed))
        continue
      }
      guard let marker = argument.label.flatMap({ UInt64($0.text) }).map({ WideInteger($0) }),
        integer.allowed.contains(marker), !forms.contains(where: { $0.marker == marker })
      else { throw misuse }
      forms.append(try longForm(argument.value, marker: marker, attributes))
    }
    guard !forms.isEmpty else { throw misuse }
    head.allowed = head.allowed.union(IntegerSet(forms.map { $0.marker...$0.marker }))
    let first = Prefix(integer: head, storage: storage)
    let values = forms.reduce(first.shortValues(besides: forms)) { $0.union($1.values) }
    integer = IntegerType(values.bounds?.machineKind ?? head.kind)
    (integer.allowed, storage) = (values, .longForm(first, forms))
  }

  private func longForm(_ syntax: ExpressionSyntax, marker: WideInteger, _ outer: Attributes) throws
    -> LongForm
  {
    var (name, addend) = (syntax, Int64(0))
    if case .binary(let left, "+", let right) = syntax.kind {
      (name, addend) = (left, Int64(try right.integer(in: 0...1 << 30).magnitude))
    }
    let number = try prefix(name.typeName(), orderedAs: outer)
    guard !number.integer.kind.isSigned, addend == 0 || number.integer.kind.bits <= 48,
      number.storage.inner == nil
    else {
      throw syntax.fault(
        "this cannot be a long form", "use an unsigned integer, of up to 48 bits if you add to it")
    }
    func shifted(_ value: WideInteger) -> WideInteger {
      WideInteger(value.magnitude + UInt64(addend))
    }
    let values = number.integer.allowed.ranges.map {
      shifted($0.lowerBound)...shifted($0.upperBound)
    }
    return LongForm(marker: marker, number: number, addend: addend, values: IntegerSet(values))
  }

  private func addDelta(
    to integer: inout IntegerType, _ storage: inout IntegerStorage, _ attributes: Attributes,
    _ scope: Scope
  ) throws {
    guard let attribute = attributes.take("delta") else { return }
    let example = ", @delta(from: field) or @delta(first: i16)"
    let given = try attribute.labelled(["from", "first"], example)
    guard given.count < 2 else { throw attribute.misuse(example) }
    var start = DeltaStart.value(.number(0))
    var (kind, isSigned) = (IntegerKind?.none, integer.kind.isSigned)
    if let from = given["from"] {
      let operand = try ExpressionLowering(lowering: self, scope: scope).integer(from)
      (start, isSigned) = (.value(operand), true)
    } else if let name = given["first"] {
      let first = try prefix(name.typeName(), orderedAs: attributes)
      guard first.storage.inner == nil, Prefix(integer: integer, storage: storage).bits == nil
      else {
        throw name.fault(
          "this cannot be the first element", "use a plain integer, outside a bit group")
      }
      (start, kind) = (.first(first), first.integer.kind)
    }
    let sum = kind ?? IntegerKind(bits: 48, isSigned: isSigned)
    let step = Prefix(integer: integer, storage: storage)
    integer = IntegerType(sum)
    integer.allowed = integer.allowed.intersection(IntegerSet([IntegerKind.int64.range]))
    storage = .delta(step, cell: try cell(for: attribute, scope), start)
  }

  private func addStickiness(
    to integer: IntegerType, _ storage: inout IntegerStorage, _ attributes: Attributes,
    _ scope: Scope
  ) throws {
    guard let attribute = attributes.take("sticky") else { return }
    let example = ", @sticky(if: flag) or @sticky(unless: flag)"
    let given = try attribute.labelled(["if", "unless"], example)
    guard given.count < 2 else { throw attribute.misuse(example) }
    let flag = try given.first.map { label, name in
      let path = try ExpressionLowering(lowering: self, scope: scope).path(name)
      guard path.type == .bool, path.names.count == 1 else { throw attribute.misuse(example) }
      return IntegerStorage.Flag(path: path, state: label == "if")
    }
    let isByte =
      integer == IntegerType(IntegerKind(bits: 8, isSigned: false)) && storage.extent == .fixed(1)
    if case .digits = storage, flag == nil { throw attribute.misuse(example) }
    guard !scope.isInList, storage.inner == nil, !storage.extent.runsToEnd,
      storage.extent.minimum > 0, integer.kind != .uint64, flag != nil || isByte
    else {
      throw attribute.misplaced(
        "this cannot be left out",
        "use it on a struct's field of up to 63 bits in whole bytes; with no flag, on a u8")
    }
    storage = .sticky(
      Prefix(integer: integer, storage: storage), cell: try cell(for: attribute, scope), flag: flag)
  }

  private func cell(for attribute: AttributeSyntax, _ scope: Scope) throws -> Int {
    guard scope.cells.count < Carried.capacity else {
      throw Diagnostic(
        .tooComplex, at: attribute.place, "too many fields go by the last element",
        suggestion: "keep at most \(Carried.capacity) in a struct")
    }
    scope.cells.count += 1
    return scope.cells.count - 1
  }

  /// A plain integer that measures or selects what follows it.
  func prefix(_ syntax: TypeSyntax, _ attributes: Attributes) throws -> Prefix {
    guard
      case .scalar(.integer(let integer), let storage) = try binaryType(syntax, attributes, Scope()),
      integer.scale == nil, integer.missing == nil, storage.cell == nil, !storage.extent.runsToEnd
    else {
      throw Diagnostic(
        .badType, at: syntax.place, "expected a plain integer that tells its own end",
        suggestion: "such as u8 or u16")
    }
    return Prefix(integer: integer, storage: storage)
  }

  /// That of `@sizePrefix`, `@countPrefix` or `@bodySize`.
  func prefix(of attribute: AttributeSyntax, orderedAs outer: Attributes) throws -> Prefix {
    let (type, addend) = try attribute.lengthForm()
    var prefix = try prefix(type, orderedAs: outer)
    prefix.measure = Measure(multiplier: 1, addend: addend, divisor: 1)
    return prefix
  }

  func prefix(_ syntax: TypeSyntax, orderedAs outer: Attributes) throws -> Prefix {
    let attributes = Attributes([], checker)
    attributes.byteOrder = try outer.takeByteOrder()
    return try prefix(syntax, attributes)
  }
}

extension AttributeSyntax {
  /// The integer that states a length, and how much more than that it holds.
  func lengthForm() throws -> (type: TypeSyntax, addend: Int64) {
    let labels = arguments.map { $0.label?.text }
    guard labels == [nil] || labels == [nil, "adding"] else {
      throw misuse("(u8), or with (u8, adding: 2) if it counts more")
    }
    let addend = try arguments.dropFirst().first?.value.integer(in: IntegerSet([-1024...1024]))
    return (try arguments[0].value.typeName(), addend?.exactly(Int64.self) ?? 0)
  }
}
