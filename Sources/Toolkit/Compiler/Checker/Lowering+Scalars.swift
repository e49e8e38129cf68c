import WirejigCore

/// Numbers and strings, as far as binary and JSON agree on them.
extension Lowering {
  /// Turns the integer that a type's name gives into the one that its way of storage makes of it.
  typealias Storing = (inout IntegerType, _ named: Scalar) throws -> Void

  /// A bool, an integer or an enum of integers; nil for any other type.
  /// - Parameter storing: Nil outside binary types.
  func scalar(_ syntax: TypeSyntax, _ attributes: Attributes, storing: Storing? = nil) throws
    -> Scalar?
  {
    guard case .named(let path, let arguments) = syntax.kind else { return nil }
    if let first = arguments.first, path.count == 1, BuiltInType.isName(path[0].text) {
      throw first.value.fault(
        "'\(path[0].text)' takes no arguments",
        "give a size with @size(8) or @length(1...8), and a count as in [8 of u8]", .badArgument)
    }
    guard arguments.isEmpty else { return nil }
    if let name = syntax.simpleName {
      let shortUUID = checker.isUndeclared(name) ? ["uuid16": "u16", "uuid32": "u32"][name] : nil
      if let kind = IntegerKind(name: shortUUID ?? name) {
        if try attributes.flag("showHex") || shortUUID != nil { attributes.isShownInHex = true }
        return .integer(try integer(kind, attributes, storing))
      }
      if name == "bool" {
        var integer = Scalar.bool.integer
        try storing?(&integer, .bool)
        return .bool
      }
      if BuiltInType(rawValue: name) != nil || name == "f16" && checker.isUndeclared(name) {
        return nil
      }
    }
    let expanded = try expandAlias(syntax, attributes) { lowering, target, _ in
      try lowering.scalar(target, attributes, storing: storing)
    }
    if let expanded { return expanded }
    let reference = try resolve(path)
    guard reference.type.format == nil,
      let enumeration = try checker.layout(of: reference, at: syntax.place).enumeration,
      let kind = enumeration.integer
    else { return nil }
    if isSecret(reference) { attributes.isSecret = true }
    var integer = IntegerType(kind)
    try storing?(&integer, .enumeration(reference, integer))
    if let range = attributes.take("range") {
      let parts = try range.values("(0, 0x80...0x8A)").flatMap {
        try $0.integers(in: integer.allowed).ranges
      }
      integer.allowed = IntegerSet(parts)
    }
    return .enumeration(reference, integer)
  }

  private func integer(_ kind: IntegerKind, _ attributes: Attributes, _ storing: Storing?) throws
    -> IntegerType
  {
    var integer = IntegerType(kind)
    if storing != nil, let code = try attributes.take(oneOf: "bcd", "signMagnitude") {
      let isBCD = try code.bare() == "bcd"
      guard isBCD ? !kind.isSigned && kind.bits >= 4 : kind.isSigned, !attributes.has("varint")
      else {
        throw Diagnostic(
          .misplacedAttribute, at: code.place,
          "'@\(code.name.text)' does not apply to this integer",
          suggestion: "use @bcd on u4 to u64 and @signMagnitude on i2 to i64, with no @varint")
      }
      // The top digit of a BCD number may have fewer than four bits.
      let nines = BigUnsigned.powerOfTen(kind.bits / 4) * BigUnsigned(1 << UInt64(kind.bits % 4))
      let top = kind.range.upperBound
      integer.code = isBCD ? .bcd : .signMagnitude
      integer.allowed = IntegerSet([
        isBCD
          ? 0...WideInteger((nines.uint64 ?? 1) - 1)
          : WideInteger(magnitude: top.magnitude, isNegative: true)...top
      ])
    }
    try storing?(&integer, .integer(integer))
    let (scale, offset) = (attributes.take("scale"), attributes.take("offset"))
    let map = LinearMap(
      factor: try (scale?.value("(0.01)").number() ?? 1) * (integer.scale?.factor ?? 1),
      offset: try offset?.value("(-40)").number() ?? 0)
    if let scale, map.factor == 0 {
      throw try scale.value("").fault("a scale cannot be zero", "leave it out")
    }
    integer.scale = map == LinearMap(factor: 1, offset: 0) ? nil : map
    integer.missing = try attributes.take("missing").map {
      try missing($0.value("(0xFF)"), of: integer)
    }
    let range = attributes.take("range")
    if let range {
      let parts = try range.values("(-100, 0...100)").flatMap {
        try raws(in: $0, of: integer, map).ranges
      }
      integer.allowed = IntegerSet(parts)
    }
    if let missing = integer.missing {
      integer.allowed = integer.allowed.subtracting(IntegerSet(missing))
    }
    if let range, integer.allowed.isEmpty {
      throw Diagnostic(
        .badValue, at: range.place, "this range leaves no value", suggestion: "widen it")
    }
    try attributes.takeUnit()
    return integer
  }

  /// Data sheets give a signed integer's marker by its bits, as in 0x8000 for -32768.
  private func missing(_ literal: ExpressionSyntax, of integer: IntegerType) throws -> WideInteger {
    let bits = integer.kind.bits
    guard integer.kind.isSigned, integer.code == .plain, literal.isHex,
      let pattern = literal.constant?.integer?.exactly(UInt64.self), pattern >> (bits - 1) == 1
    else { return try literal.integer(in: integer.allowed) }
    return WideInteger(pattern.bitField(Int64.self, shift: 0, width: bits))
  }

  /// The raw integers whose values lie in a range.
  private func raws(in range: ExpressionSyntax, of integer: IntegerType, _ map: LinearMap) throws
    -> IntegerSet
  {
    guard integer.scale != nil, let all = integer.allowed.bounds else {
      return try range.integers(in: integer.allowed)
    }
    var (lower, upper) = try range.bounds()
    if map.factor.isNegative { swap(&lower, &upper) }
    guard let first = lower.map({ map.invert($0).ceiling.integer }) ?? all.lowerBound,
      let last = upper.map({ map.invert($0).floor.integer }) ?? all.upperBound,
      first <= last, all.contains(first), all.contains(last)
    else {
      throw range.fault(
        "\(range.place.text) does not fit here",
        "@range is in scaled values, within \(integer.expectation)")
    }
    return IntegerSet([first...last])
  }

  /// - Parameter isHalf: It is sent in 16 bits.
  func float(bits: Int, isHalf: Bool = false, _ attributes: Attributes) throws -> FloatType {
    var float = FloatType(bits: bits)
    try attributes.takeUnit()
    guard let ranges = try attributes.take("range")?.values("(0...1)") else { return float }
    func nearest(_ bound: Rational) -> Double {
      let single = bound.number.decimal.rounded(to: Float.self)
      let half = isHalf ? HalfFloat.bits(of: single).map(HalfFloat.value) : nil
      return bits == 32 ? Double(half ?? single) : bound.double
    }
    float.allowed = try ranges.map { range in
      let (lower, upper) = try range.bounds()
      return (lower.map(nearest) ?? -.infinity)...(upper.map(nearest) ?? .infinity)
    }
    float.expectation = ranges.map(\.place.text).joined(separator: " or ")
    return float
  }

  func length(_ attributes: Attributes) throws -> ClosedRange<Int> {
    guard let range = try attributes.take("length")?.value("(1...20)") else { return anyLength }
    let largest = WideInteger(Extent.largest)
    guard case let lengths = try range.integers(in: IntegerSet([0...largest])),
      lengths.ranges.count == 1,
      let bounds = lengths.bounds
    else { throw range.fault("a length is one number or one range", "such as 4, 1... or 1...20") }
    let upper = bounds.upperBound == largest ? Int.max : Int(bounds.upperBound.magnitude)
    return Int(bounds.lowerBound.magnitude)...upper
  }

  func text(_ attributes: Attributes) throws -> TextType {
    TextType(length: try length(attributes), pattern: try pattern(attributes))
  }

  func pattern(_ attributes: Attributes) throws -> TextPattern? {
    try attributes.take("pattern")?.value(##"(#"[a-z]+"#)"##).pattern(in: checker)
  }
}
