import WirejigCore

/// Between computed values and their parts.
extension Planner {
  /// - Parameter part: The value of the field with an id, which has been read.
  func compose(
    _ composition: Composition, _ integer: IntegerType, as name: String, at offset: Expression,
    part: (Int) -> Expression
  ) -> Raw {
    func sum(of part: (Int) -> Expression) -> Expression {
      var (sum, most) = (Expression.int64(0), Int64(0))
      for digit in composition.digits.reversed() {
        if most >= digit.weight {
          sum = bind(sum, as: "rest")
          check(
            sum, isIn: IntegerSet([0...WideInteger(digit.weight - 1)]),
            worded: "less than \(digit.weight) in the lower parts", at: offset)
        }
        most = min(most, digit.weight - 1) + digit.weight * digit.range.upperBound
        let (value, limit) = (part(digit.field), WideInteger(Composition.largest))
        if value.sort != .bool {
          check(
            value, isIn: IntegerSet([WideInteger(-Composition.largest)...limit]),
            worded: "a part of at most \(limit)", at: offset)
        }
        var term = value.int64.exactly("/", .int64(digit.divisor))
        if let modulus = digit.modulus { term = term.exactly("%", .int64(modulus)) }
        sum = sum.exactly("+", term.exactly("*", .int64(digit.weight)))
      }
      if let (id, state) = composition.sign {
        let (size, flag) = (bind(sum, as: "size"), part(id))
        sum = .choose(state ? flag : flag.negated, Expression.int64(0).exactly("-", size), size)
      }
      sum = bind(sum.exactly("+", .int64(composition.addend)), as: "raw \(name)")
      let kind = IntegerSet([integer.kind.range])
      check(
        sum, isIn: kind, possible: IntegerSet([composition.range]),
        worded: "a raw integer in \(kind)",
        at: offset)
      return sum.converted(to: .integer(integer.kind))
    }
    var possible = IntegerSet([composition.range]).intersection(IntegerSet([integer.kind.range]))
    guard let missing = integer.missing, !composition.range.contains(missing) else {
      let raw = sum { id in
        let value = part(id)
        let nothing =
          value.sort.type == .bool
          ? .truth(false) : Expression(.integer(0), [], value.sort.optional(false))
        return bind(value.orElse(nothing), as: value.name)
      }
      return Raw(value: bind(raw, as: "raw \(name)"), offset: offset, possible: possible)
    }
    let result = slot("raw \(name)", .integer(integer.kind))
    branch(on: .any(composition.digits.map { part($0.field).nonNull.isPresent })) {
      let refusal = Refusal.brokenRule("its parts are all there, or all missing")
      set(result, sum { require(part($0).nonNull, or: refusal, at: offset) })
    } else: { [self] in
      set(result, Expression(.integer(missing), [], result.sort))
    }
    possible.formUnion(IntegerSet(missing))
    return Raw(value: Expression(result), offset: offset, possible: possible)
  }

  /// Takes a checked raw integer apart.
  /// - Parameter keep: Is given each part's id, and an integer that adds to the part.
  func decompose(
    _ raw: Expression, _ composition: Composition, showing value: Expression,
    keep: (Int, Expression) -> Void
  ) {
    var rest = raw.int64.exactly("-", .int64(composition.addend))
    if let (id, state) = composition.sign {
      rest = bind(rest, as: "signed")
      let isNegative = rest.test(.compare(.less), .int64(0))
      keep(id, (state ? isNegative : isNegative.negated).int64)
      rest = .choose(isNegative, Expression.int64(0).exactly("-", rest), rest)
    }
    let refusal = Refusal.outOfRange(allowed: "a value that its parts can make")
    var most = composition.digits[0].weight * (composition.digits[0].range.upperBound + 1) - 1
    for digit in composition.digits {
      // Division rounds towards zero, so a negative digit is counted from its lowest.
      let (weight, lowest) = (Expression.int64(digit.weight), min(0, digit.range.lowerBound))
      rest = bind(rest.exactly("-", .int64(lowest * digit.weight)), as: "rest")
      let own = bind(rest.exactly("/", weight).exactly("+", .int64(lowest)), as: "digit")
      if most / digit.weight > digit.range.upperBound {
        check(
          own.test(.compare(.lessOrEqual), .int64(digit.range.upperBound)), or: refusal, [value])
      }
      keep(digit.field, own.exactly("*", .int64(digit.divisor)))
      (rest, most) = (rest.exactly("%", weight), digit.weight - 1)
    }
    if most > 0 { check(rest.equals(.int64(0)), or: refusal, [value]) }
  }
}
