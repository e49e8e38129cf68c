import WirejigCompiler

/// Integer arithmetic that means the same where `int` has 16 bits, and that no compiler warns of.
extension Value {
  /// The most that every `size_t` holds.
  private static let smallestSizeMax: WideInteger = 0xFFFF

  var onlyValue: WideInteger? { bounds.lowerBound == bounds.upperBound ? bounds.lowerBound : nil }
  private var isSize: Bool { if case .size = type { true } else { false } }
  private var isBool: Bool { if case .bool = type { true } else { false } }

  /// As an operand of that type.
  func forced(to kind: IntegerKind) -> String {
    type.integerKind == kind && onlyValue == nil
      ? text.grouped() : "(\(kind.cName))\((onlyValue?.cLiteral ?? text).grouped())"
  }

  /// For a variable or parameter of that type. Only its low bits count, if it does not fit.
  func cast(to kind: IntegerKind) -> String {
    if let onlyValue, kind.range.contains(onlyValue) { return onlyValue.cLiteral }
    let own = isSize ? IntegerKind.uint64.range : type.integerKind?.range
    return own.map(kind.range.holds) == true || isBool && text.isPlace ? text : forced(to: kind)
  }

  /// - Precondition: It is not negative.
  var asSize: String {
    if isSize, onlyValue == nil { return text }
    guard bounds.upperBound <= Self.smallestSizeMax else { return "wj_size(\(cast(to: .uint64)))" }
    let isImplicit = type.integerKind.map { !$0.isSigned && $0.bits <= 16 } ?? false
    return onlyValue?.cLiteral ?? (isImplicit ? text : "(size_t)\(text.grouped())")
  }

  var asWhole: String {
    bounds.lowerBound.isNegative
      ? "wj_whole_of(\(cast(to: .int64)))" : "(wj_whole){\(cast(to: .uint64)), false}"
  }

  var asChecked: String {
    if let checked { return checked }
    let known =
      IntegerKind.int64.range.holds(bounds)
      ? "wj_known(\(cast(to: .int64)))" : "wj_known_unsigned(\(text))"
    return isPresent.choosing(known, "wj_unknown()")
  }

  func narrowed(to range: ClosedRange<WideInteger>) -> Self {
    var value = self
    if bounds.overlaps(range) { value.bounds = bounds.clamped(to: range) }
    return value
  }

  func isIn(_ set: IntegerSet) -> Test {
    var test = comparisons(for: set)
    if !test.isConstant { test.membership = (Box(self), set) }
    return test
  }

  private func comparisons(for set: IntegerSet) -> Test {
    let possible = IntegerSet([bounds])
    let (inside, outside) = (possible.intersection(set), possible.subtracting(set))
    guard !inside.isEmpty, !outside.isEmpty else { return Test(outside.isEmpty) }
    guard inside.ranges.count <= outside.ranges.count else { return isIn(outside).negated }
    func test(_ symbol: String, _ bound: WideInteger) -> Test {
      Test(
        isSize && bound >= Self.smallestSizeMax
          ? "wj_wide(\(text))" : isBool ? forced(to: .int32) : text, symbol, bound.cLiteral)
    }
    if inside.onlyValue == nil, let other = outside.onlyValue { return test("!=", other) }
    return .any(
      inside.ranges.map { range in
        guard range.lowerBound != range.upperBound else { return test("==", range.lowerBound) }
        return .all([
          range.lowerBound > bounds.lowerBound ? test(">=", range.lowerBound) : .always,
          range.upperBound < bounds.upperBound ? test("<=", range.upperBound) : .always,
        ])
      })
  }

  func compared(_ comparison: Comparison, _ other: Self) -> Test {
    if let bound = other.onlyValue { return isIn(integers(comparison, bound) { $0 }) }
    if onlyValue != nil { return other.compared(comparison.mirrored, self) }
    guard text != other.text else { return Test(comparison.holds(0, 0) == true) }
    // A compiler may see that the two cannot meet, or only just.
    let ends = [
      (bounds.lowerBound, other.bounds.upperBound), (bounds.upperBound, other.bounds.lowerBound),
    ].map(comparison.holds)
    if comparison == .equal ? !bounds.overlaps(other.bounds) : ends[0] == ends[1] {
      return Test(comparison != .equal && ends[0] == true)
    }
    if isSize && other.isSize
      || type.integerKind != nil && type.integerKind?.isSigned == other.type.integerKind?.isSigned
    {
      return Test(text, comparison.rawValue, other.text)
    }
    if let kind = IntegerKind(holding: bounds.spanning(other.bounds)) {
      return Test(forced(to: kind), comparison.rawValue, other.forced(to: kind))
    }
    guard bounds.lowerBound.isNegative else { return other.compared(comparison.mirrored, self) }
    let asUnsigned = Test(forced(to: .uint64), comparison.rawValue, other.text)
    return Test(text, "<", "0").choosing(Test(comparison.holds(0, 1) == true), asUnsigned)
  }

  /// Those of its integers for which a comparison holds.
  /// - Parameter meaning: It never falls, or else never rises.
  func integers<Number: Comparable>(
    _ comparison: Comparison, _ bound: Number, _ meaning: (WideInteger) -> Number
  ) -> IntegerSet {
    let rises = meaning(bounds.lowerBound) <= meaning(bounds.upperBound)
    func from(_ isPast: (Number) -> Bool) -> IntegerSet {
      guard isPast(meaning(bounds.upperBound)) else { return IntegerSet([]) }
      var (low, high) = (bounds.lowerBound, bounds.upperBound)
      while low < high {
        let middle = ((Rational(low) + Rational(high)) / 2).floor.integer ?? low
        if isPast(meaning(middle)) { high = middle } else { low = middle.next }
      }
      return IntegerSet([low...bounds.upperBound])
    }
    let (reached, passed) = (
      from { rises ? $0 >= bound : $0 <= bound }, from { rises ? $0 > bound : $0 < bound }
    )
    switch rises ? comparison : comparison.mirrored {
    case .equal: return reached.subtracting(passed)
    case .less: return IntegerSet([bounds]).subtracting(reached)
    case .lessOrEqual: return IntegerSet([bounds]).subtracting(passed)
    case .greater: return passed
    case .greaterOrEqual: return reached
    }
  }

  /// What one of `+ - * / % &` can give. Nil if it may overflow 64 bits, or divide by zero.
  func outcome(_ symbol: Character, _ other: Self) -> ClosedRange<WideInteger>? {
    let limits = IntegerKind.int64.range
    guard limits.holds(bounds), limits.holds(other.bounds),
      !"/%".contains(symbol) || !other.bounds.contains(0)
    else { return nil }
    if symbol == "&" {
      let masks = [bounds, other.bounds].filter { !$0.lowerBound.isNegative }
      return masks.map(\.upperBound).min().map { 0...$0 }
        ?? bounds.spanning(other.bounds).machineKind.range
    }
    let corners = [bounds.lowerBound, bounds.upperBound].map(Rational.init).flatMap { left in
      [other.bounds.lowerBound, other.bounds.upperBound].map(Rational.init).map {
        right -> WideInteger? in
        if "+-*".contains(symbol) {
          return (symbol == "+" ? left + right : symbol == "-" ? left - right : left * right)
            .integer
        }
        return ((left / right).isNegative ? (left / right).ceiling : (left / right).floor).integer
      }
    }
    guard case let known = corners.compactMap({ $0 }), known.count == 4, let least = known.min(),
      let most = known.max(), limits.holds(least...most)
    else { return nil }
    guard symbol == "%" else { return least...most }
    let rest = max(other.bounds.lowerBound.magnitude, other.bounds.upperBound.magnitude) - 1
    return WideInteger(
      magnitude: bounds.lowerBound.isNegative ? rest : 0, isNegative: true)...WideInteger(rest)
  }

  /// - Precondition: The result is known to fit 64 bits.
  func exactly(_ symbol: Character, _ other: Self) -> Self {
    if "+-".contains(symbol), other.onlyValue == 0 { return self }
    if "*/".contains(symbol), other.onlyValue == 1 { return self }
    if symbol == "+", let negative = other.onlyValue, negative.isNegative,
      negative > WideInteger(Int64.min)
    {
      return exactly("-", Self(WideInteger(negative.magnitude)))
    }
    let result = outcome(symbol, other) ?? IntegerKind.int64.range
    if result.lowerBound == result.upperBound { return Self(result.lowerBound) }
    if let left = onlyValue?.exactly(Int64.self), let right = other.onlyValue?.exactly(Int64.self),
      "%&".contains(symbol), right > 0
    {
      return Self(WideInteger(symbol == "%" ? left % right : left & right))
    }
    let all = result.spanning(bounds).spanning(other.bounds)
    let kind: IntegerKind =
      IntegerKind.int32.range.holds(all) && all.lowerBound > WideInteger(Int32.min)
      ? .int32 : .int64
    let left =
      onlyValue != nil && other.onlyValue == nil ? text.grouped(above: .primary) : forced(to: kind)
    let right = other.onlyValue?.cLiteral ?? other.forced(to: kind)
    return Self("\(left) \(symbol) \(right)", .integer(kind), within: result)
  }

  /// The integer that a map makes of it, which is absent where that is no integer of 64 bits.
  func mapped(by map: LinearMap) -> Self {
    var plain = unwrapped
    if let kind = type.integerKind { plain.type = .integer(kind) }
    guard map != LinearMap(factor: 1, offset: 0) else { return plain }
    guard let (multiplier, addend, divisor) = map.terms else { return .absent(.integer(.int64)) }
    let (factor, offset, whole) = (
      Self(WideInteger(multiplier)), Self(WideInteger(addend)), Self(WideInteger(divisor))
    )
    guard plain.outcome("*", factor) != nil, case let product = plain.exactly("*", factor),
      product.outcome("+", offset) != nil
    else {
      return Self(
        checked: "wj_rescale(\(plain.asChecked), \(factor.text), \(offset.text), \(whole.text))")
    }
    let sum = product.exactly("+", offset)
    var result = sum.exactly("/", whole)
    result.isPresent = sum.exactly("%", whole).isIn(IntegerSet(0))
    return result
  }

  func bitField(shift: Int, width: Int, isSigned: Bool) -> Self {
    let word: IntegerKind = IntegerKind.uint32.range.holds(bounds) ? .uint32 : .uint64
    let shifted = shift == 0 ? forced(to: word) : "\(forced(to: word)) >> \(shift)"
    let field = IntegerKind(bits: width, isSigned: isSigned)
    if isSigned { return Self(shifted, .integer(word)).signed(width: width) }
    let most = bounds.upperBound.magnitude >> shift
    guard most > field.range.upperBound.magnitude else {
      return Self(shifted, .integer(word), within: 0...WideInteger(most))
    }
    return Self(
      "\(shifted.grouped()) & \(field.range.upperBound.magnitude.hex)u", .integer(word),
      within: field.range)
  }

  /// Its lowest bits as two's complement.
  func signed(width: Int) -> Self {
    let range = IntegerKind(bits: width, isSigned: true).range
    guard width <= 32 else {
      return Self("wj_signed64(\(cast(to: .uint64)), \(width))", .integer(.int64), within: range)
    }
    return Self("wj_signed(\(cast(to: .uint32)), \(width))", .integer(.int32), within: range)
  }
}

extension Comparison {
  /// The one that holds with the sides swapped.
  var mirrored: Self {
    [
      .less: .greater, .lessOrEqual: .greaterOrEqual, .greater: .less,
      .greaterOrEqual: .lessOrEqual,
    ][self] ?? self
  }
}

extension LinearMap {
  static var identity: Self { Self(factor: 1, offset: 0) }

  /// From an integer on this scale to the one with the same value on another.
  func converting(to other: Self) -> Self {
    Self(factor: factor / other.factor, offset: other.invert(offset))
  }
}
