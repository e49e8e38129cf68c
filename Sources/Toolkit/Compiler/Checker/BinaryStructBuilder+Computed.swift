import WirejigCore

/// `let`: values that are made of earlier fields, in a way that an encoder can take back.
extension BinaryStructBuilder {
  private struct Sum {
    var digits: [Composition.Digit] = []
    var sign: (field: Int, state: Bool)?
    var addend: Int64 = 0
  }

  private static let largest = Composition.largest

  func addComputed(_ syntax: FieldSyntax, _ attributes: Attributes, condition: Guard?) throws -> Int
  {
    guard let formula = syntax.value, !syntax.isOptional, syntax.name.text != "_",
      case .integer(var integer)? = try lowering.scalar(syntax.type, attributes)
    else {
      throw Diagnostic(
        .badType, at: syntax.name.place, "a computed value is a named integer with a formula",
        suggestion: "as in 'let celsius: i16 @scale(0.1) = whole * 10 + tenths'")
    }
    let sum = try sum(of: formula, under: condition)
    let digits = sum.digits.sorted { $0.weight > $1.weight }
    guard let top = digits.first,
      zip(digits, digits.dropFirst()).allSatisfy({ $0.weight > $1.weight }),
      digits.dropFirst().allSatisfy({ $0.range.lowerBound == 0 }),
      sum.sign == nil || top.range.lowerBound == 0
    else { throw Self.notInvertible(formula) }
    let below = digits.dropFirst().reversed().reduce(Int64(0)) {
      min(top.weight - 1, $0 + $1.weight * $1.range.upperBound)
    }
    let highest = top.weight * top.range.upperBound + below
    let lowest = sum.sign == nil ? top.weight * top.range.lowerBound : -highest
    let range = WideInteger(lowest + sum.addend)...WideInteger(highest + sum.addend)
    integer.allowed = integer.allowed.intersection(IntegerSet([range]))
    let composition = Composition(
      digits: digits, sign: sum.sign, addend: sum.addend, range: range,
      text: formula.place.text.split(whereSeparator: \.isWhitespace).joined(separator: " "))
    let nullable = composition.parts.filter { fields[$0].type.valueType.isNullable }
    if !nullable.isEmpty {
      // A raw integer that no parts can make stands for their nulls.
      let spare = IntegerSet([integer.kind.range.clamped(to: IntegerKind.int64.range)]).subtracting(
        IntegerSet([range]))
      guard let missing = spare.bounds?.upperBound else {
        throw Diagnostic(
          .badType, at: syntax.type.place, "this type has no room for a missing value",
          suggestion: "widen it past \(IntegerSet([range])), or give the parts a @range")
      }
      guard integer.missing == nil, digits.allSatisfy({ nullable.contains($0.field) })
      else {
        throw formula.fault(
          "this value is missing if its parts are",
          "give all of them a @missing, and the value none",
          .notInvertible)
      }
      integer.missing = missing
    } else if let missing = integer.missing,
      !range.contains(missing)
    {
      throw formula.fault("this never gives the raw integer of @missing", "change one of them")
    }
    guard !integer.allowed.isEmpty else {
      throw formula.fault("this never gives a value that its type allows", "widen the type")
    }
    let id = try add(
      syntax, .scalar(.integer(integer), .bytes(0, .little)), attributes, condition: condition,
      role: .computed(composition))
    if (composition.parts + [id]).contains(where: { fields[$0].notes.isSecret }) {
      for id in composition.parts + [id] { fields[id].notes.isSecret = true }
    }
    return id
  }

  private func sum(of syntax: ExpressionSyntax, under condition: Guard?) throws -> Sum {
    if syntax.constant != nil { return Sum(addend: try number(syntax)) }
    if syntax.name != nil {
      let part = try part(syntax, under: condition)
      guard case .scalar(let scalar, _) = part.type.unframed, scalar.integer.scale == nil,
        part.type.valueType.reference == nil, let bounds = scalar.integer.allowed.bounds
      else {
        throw syntax.fault(
          "'\(part.name)' cannot be a part", "use integers with no scale, and bools", .badType)
      }
      // A wider part is held to what the sum can hold when it is read.
      let ends = [bounds.lowerBound, bounds.upperBound].map {
        max(-Self.largest, min(Self.largest, $0.exactly(Int64.self) ?? .max))
      }
      return Sum(digits: [Composition.Digit(field: part.id, range: ends[0]...ends[1])])
    }
    guard case .binary(var left, let symbol, var right) = syntax.kind else {
      throw Self.notInvertible(syntax)
    }
    if symbol == "*", left.constant != nil || left.isSign { swap(&left, &right) }
    var sum = try sum(of: left, under: condition)
    switch symbol {
    case "+", "-":
      let other = try self.sum(of: right, under: condition)
      guard
        other.digits.isEmpty
          || symbol == "+" && (sum.digits.isEmpty || sum.sign == nil && other.sign == nil)
      else { throw Self.notInvertible(syntax) }
      (sum.digits, sum.sign) = (sum.digits + other.digits, sum.sign ?? other.sign)
      sum.addend = try bounded(
        CheckedInteger(sum.addend) + CheckedInteger(symbol == "+" ? other.addend : -other.addend),
        syntax)
    case "*" where right.isSign && sum.sign == nil && sum.addend == 0:
      sum.sign = try sign(right, under: condition)
    case "*" where right.constant ?? 0 > 0:
      let factor = CheckedInteger(try number(right))
      sum.addend = try bounded(CheckedInteger(sum.addend) * factor, syntax)
      for (index, digit) in sum.digits.enumerated() {
        sum.digits[index].weight = try bounded(CheckedInteger(digit.weight) * factor, syntax)
        let most = CheckedInteger(max(-digit.range.lowerBound, digit.range.upperBound))
        _ = try bounded(CheckedInteger(digit.weight) * factor * most, syntax)
      }
    case "/", "%":
      guard right.constant ?? 0 > 1, sum.digits.count == 1, sum.sign == nil, sum.addend == 0,
        case var digit = sum.digits[0], digit.weight == 1, digit.range.lowerBound >= 0,
        case let number = try number(right),
        digit.modulus ?? 0 == 0 || (digit.modulus ?? 0) % number == 0
      else { throw Self.notInvertible(syntax) }
      if symbol == "/" {
        digit.divisor = try bounded(CheckedInteger(digit.divisor) * CheckedInteger(number), syntax)
        digit.modulus = digit.modulus.map { $0 / number }
        digit.range = 0...digit.range.upperBound / number
      } else {
        (digit.modulus, digit.range) = (number, 0...min(digit.range.upperBound, number - 1))
      }
      sum.digits = [digit]
    default: throw Self.notInvertible(syntax)
    }
    return sum
  }

  private func sign(_ syntax: ExpressionSyntax, under condition: Guard?) throws -> (Int, Bool) {
    guard case .call(_, let arguments) = syntax.kind, arguments.count == 1 else {
      throw Self.notInvertible(syntax)
    }
    var (name, state) = (arguments[0].value, true)
    if case .not(let inner) = name.kind { (name, state) = (inner, false) }
    let part = try part(name, under: condition)
    guard part.type.valueType.withoutNull == .bool else {
      throw name.fault("'\(part.name)' is no bool", "name one that is true below zero", .badType)
    }
    return (part.id, state)
  }

  private func part(_ syntax: ExpressionSyntax, under condition: Guard?) throws -> BinaryField {
    guard let name = syntax.name else { throw Self.notInvertible(syntax) }
    if fields(named: name.text).isEmpty { _ = try scope.value(name) }
    guard let part = fields(named: name.text).last, case .part = part.role, !part.isOptional,
      part.condition == condition
    else {
      throw syntax.fault(
        "'\(name.text)' cannot be a part of this value",
        "use an earlier field with no '=' and no '?', under the same condition", .notInvertible)
    }
    return part
  }

  private func number(_ syntax: ExpressionSyntax) throws -> Int64 {
    let limit = WideInteger(Self.largest)
    return try syntax.integer(in: IntegerSet([WideInteger(-Self.largest)...limit])).exactly(
      Int64.self) ?? 0
  }

  private func bounded(_ number: CheckedInteger, _ syntax: ExpressionSyntax) throws -> Int64 {
    guard let value = number.value, value.magnitude <= Self.largest else {
      throw syntax.fault("this may not fit 62 bits", "give the parts a @range", .tooComplex)
    }
    return value
  }

  private static func notInvertible(_ syntax: ExpressionSyntax) -> Diagnostic {
    syntax.fault(
      "an encoder could not work back from this",
      "add up parts with a different factor each, such as sign(below) * (whole * 10 + n / 100 % 10)",
      .notInvertible)
  }

  /// Checks that the values hold all of each part, and none of it twice.
  func checkParts() throws {
    let compositions = fields.compactMap {
      if case .computed(let own) = $0.role { own } else { nil }
    }
    var digits = Dictionary(grouping: compositions.flatMap(\.digits), by: \.field)
    for sign in compositions.compactMap(\.sign) {
      digits[sign.field, default: []].append(Composition.Digit(field: sign.field, range: 0...1))
    }
    for (id, own) in digits.sorted(by: { $0.key < $1.key }) {
      var (next, isWhole) = (Int64?(1), true)
      for digit in own.sorted(by: { $0.divisor < $1.divisor }) {
        isWhole = isWhole && digit.divisor == next
        next = (CheckedInteger(digit.modulus) * CheckedInteger(digit.divisor)).value
      }
      var largest = WideInteger(1)
      if case .scalar(let scalar, _) = fields[id].type.unframed {
        largest = scalar.integer.allowed.bounds?.upperBound ?? 0
      }
      let isShared = compositions.count { $0.parts.contains(id) } > 1
      guard isWhole, next.map({ WideInteger($0) > largest }) ?? true,
        !isShared || !fields[id].type.valueType.isNullable
      else {
        throw Diagnostic(
          .notInvertible, at: fields[id].place,
          "the computed values do not hold all of '\(fields[id].name)', or hold some of it twice",
          suggestion: "use it once, or in pieces that fit together such as n / 1000 and n % 1000")
      }
    }
  }
}

extension ExpressionSyntax {
  fileprivate var isSign: Bool {
    if case .call(let name, _) = kind { name.text == "sign" } else { false }
  }
}
