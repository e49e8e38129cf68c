import WirejigCompiler

/// Arithmetic in the narrowest tier that the ranges allow.
extension Dialect {
  func literal(_ value: WideInteger, _ tier: Tier? = nil, inHex: Bool = false) -> Term {
    let tier = tier ?? Tier(value...value)
    let digits = inHex ? "0x" + value.magnitude.hexDigits(2) : "\(value.magnitude)"
    var term = Term(integer(digits, value, tier), in: value...value, tier)
    if term.text.hasPrefix("-") { term.binding = .arithmetic }
    term.constant = .integer(value)
    return term
  }

  func literal(_ value: Int) -> Term { literal(WideInteger(min(value, Int(Int32.max)))) }

  func integer(_ term: Term, as tier: Tier) -> Term {
    guard term.tier != tier else { return term }
    if let value = term.integer {
      guard tier == .long, !tier.range.contains(value) else { return literal(value, tier) }
      return literal(WideInteger(Int64(bitPattern: value.bitPattern)), tier)
    }
    var converted = converting(term, to: tier)
    converted.tier = tier
    return converted
  }

  /// What one of `+ - * / % &` can give; nil if it may overflow 64 bits or divide by zero.
  func range(of symbol: Character, _ left: Term, _ right: Term) -> ClosedRange<WideInteger>? {
    let (one, other) = (left.range, right.range)
    guard Tier.long.range.holds(one.hull(other)) else { return nil }
    if symbol == "&" {
      return [one, other].filter { !$0.hasNegatives }.map(\.upperBound).min().map { 0...$0 }
    }
    guard !"/%".contains(symbol) || !other.contains(0) else { return nil }
    if symbol == "%" {
      let most = max(other.lowerBound.magnitude, other.upperBound.magnitude) - 1
      return WideInteger(
        magnitude: one.hasNegatives ? most : 0, isNegative: true)...WideInteger(most)
    }
    let ends = [one.lowerBound, one.upperBound].flatMap { first in
      [other.lowerBound, other.upperBound].map { second -> Int64? in
        let (first, second) = (
          Int64(bitPattern: first.bitPattern), Int64(bitPattern: second.bitPattern)
        )
        let (value, overflows) =
          switch symbol {
          case "+": first.addingReportingOverflow(second)
          case "-": first.subtractingReportingOverflow(second)
          case "*": first.multipliedReportingOverflow(by: second)
          default: first.dividedReportingOverflow(by: second)
          }
        return overflows ? nil : value
      }
    }.compactMap { $0 }.sorted()
    return ends.count == 4 ? WideInteger(ends[0])...WideInteger(ends[3]) : nil
  }

  /// - Precondition: The result fits 64 bits.
  func exactly(_ symbol: Character, _ left: Term, _ right: Term) -> Term {
    let range = range(of: symbol, left, right) ?? Tier.long.range
    var tier = min(.long, Tier(range.hull(left.range).hull(right.range)))
    if symbol == "&", tier == .medium { tier = .long }
    let (text, binding) = operation(
      String(symbol), integer(left, as: tier), integer(right, as: tier))
    return Term(text, in: range, tier, binding)
  }

  /// Absent on overflow, or if an operand is.
  func checked(_ symbol: Character, _ left: Term, _ right: Term) -> Term {
    if !left.sort.isOptional, !right.sort.isOptional, range(of: symbol, left, right) != nil {
      return exactly(symbol, left, right)
    }
    let text = call("checked", long(left).text, string(String(symbol)), long(right).text)
    return Term(text, Sort.integer(.int64).optional())
  }

  /// Absent if it is, or if it is too large for a signed integer of 64 bits.
  func long(_ term: Term) -> Term {
    let sort = Sort.integer(.int64).optional()
    guard Tier.long.range.holds(term.range) else {
      return mapping(term, to: sort) {
        Term(call("fitting", integer($0, as: .unsigned).text), sort)
      }
    }
    return term.sort.isOptional ? fit(term, to: sort) : integer(term, as: .long)
  }

  func bits(_ shift: Int, _ width: Int, of word: Term, isSigned: Bool) -> Term {
    var part = word
    if !ClosedRange.bits(32).holds(part.range), part.tier == .medium {
      part = integer(part, as: .long)
    }
    if shift > 0 {
      let (text, binding) = operation(">>", part, literal(shift))
      part = Term(
        text, in: 0...WideInteger(part.range.upperBound.magnitude >> shift), part.tier, binding)
    }
    if !ClosedRange.bits(width).holds(part.range) { part = masked(part, width: width) }
    guard isSigned else { return part }
    let range = ClosedRange.bits(width, isSigned: true)
    return width < 32
      ? Term(call("signExtend", integer(part, as: .small).text, "\(width)"), in: range)
      : Term(
        call("signExtendWord", integer(part, as: .unsigned).text, "\(width)"), in: range, .long)
  }

  func masked(_ term: Term, width: Int) -> Term {
    let mask = literal(ClosedRange.bits(width).upperBound, term.tier, inHex: true)
    let (text, binding) = operation("&", term, mask)
    return Term(text, in: .bits(width), term.tier, binding)
  }

  /// The low bits of an integer, moved up to their place in a group.
  func placed(_ raw: Term, shift: Int, width: Int, _ tier: Tier) -> Term {
    if let value = raw.integer {
      let bits = (value.bitPattern & ClosedRange.bits(width).upperBound.magnitude) << shift
      return tier == .small || bits <= Int64.max
        ? literal(WideInteger(bits), tier, inHex: true)
        : integer(literal(WideInteger(bits)), as: tier)
    }
    var part = integer(raw, as: tier)
    if raw.range.hasNegatives, width < 64 { part = masked(part, width: width) }
    guard shift > 0 else { return part }
    let (text, binding) = operation("<<", part, literal(shift))
    return Term(text, in: tier.range, tier, binding)
  }

  func compare(_ left: Term, _ comparison: Comparison, _ right: Term) -> Term {
    guard left.sort.range != nil, right.sort.range != nil else {
      let sides = [left, right].map { double($0).text(atMost: .arithmetic) }
      let sign = comparison == .equal ? words.equal : comparison.rawValue
      return Term("\(sides[0]) \(sign) \(sides[1])", .bool, .test)
    }
    let hull = left.range.hull(right.range)
    guard !Tier(hull).range.holds(hull) else {
      return compare(left, comparison, right, as: Tier(hull))
    }
    // No tier holds both, so the sign goes first.
    var signed = left.range.hasNegatives ? left : right
    let ifNegative = left.range.hasNegatives ? comparison.holds(-1, 0) : comparison.holds(0, -1)
    guard !signed.range.upperBound.isNegative else { return truth(ifNegative == true) }
    let isNegative = compare(signed, .less, literal(0))
    signed.range = 0...signed.range.upperBound
    let rest =
      left.range.hasNegatives
      ? compare(signed, comparison, right) : compare(left, comparison, signed)
    return ifNegative == true ? any([isNegative, rest]) : all([not(isNegative), rest])
  }

  private func compare(_ left: Term, _ comparison: Comparison, _ right: Term, as least: Tier)
    -> Term
  {
    if let holds = comparison.holds(left.integer, right.integer) { return truth(holds) }
    // What a caller gave may not fit the tier of its range.
    let own = [left, right].filter { $0.integer == nil }.map(\.tier)
    let tier = own.first { $0 >= least && $0.range.holds(left.range.hull(right.range)) } ?? least
    let (left, right) = (integer(left, as: tier), integer(right, as: tier))
    guard comparison != .equal else { return equal(left, right) }
    let opposite: [Comparison: String] = [
      .less: ">=", .lessOrEqual: ">", .greater: "<=", .greaterOrEqual: "<",
    ]
    let sides = [left, right].map { $0.text(atMost: .arithmetic) }
    return Term(
      test: "\(sides[0]) \(comparison.rawValue) \(sides[1])",
      opposite: "\(sides[0]) \(opposite[comparison] ?? "") \(sides[1])")
  }

  func test(_ value: Term, isIn set: IntegerSet) -> Term {
    var value = value
    let possible = value.isUnchecked ? limits(of: value.tier) : value.range
    value.range = possible ?? value.tier.range
    let tests = set.intersection(IntegerSet([value.range])).ranges.map { range -> Term in
      let (least, most) = (literal(range.lowerBound), literal(range.upperBound))
      if range.lowerBound == range.upperBound, range != possible {
        return compare(value, .equal, least)
      }
      return all([
        possible?.lowerBound == range.lowerBound
          ? truth(true) : compare(value, .greaterOrEqual, least),
        possible?.upperBound == range.upperBound ? truth(true) : compare(value, .lessOrEqual, most),
      ])
    }
    return all([value.isUnchecked ? isInteger(value) : nil, any(tests)].compactMap { $0 })
  }
}
