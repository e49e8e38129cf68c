import WirejigCompiler
import WirejigCore
import WirejigEngine

/// Comparisons, and the arithmetic of sizes and counts.
extension Translator {
  private enum Term {
    case number(Rational)
    case integer(Variable, LinearMap?)
    case float(Variable)
    case absent

    var variable: Variable? {
      switch self {
      case .integer(let variable, _), .float(let variable): variable
      default: nil
      }
    }

    /// The same on both sides for the same quantity.
    var key: String {
      switch self {
      case .number(let value): "\(value)"
      case .integer(let variable, let scale):
        "#\(variable.id)" + (scale.map { "*\($0.factor)+\($0.offset)" } ?? "")
      case .float(let variable): "#\(variable.id)"
      case .absent: "absent"
      }
    }
  }

  func compare(
    _ left: Operand, _ comparison: Comparison, _ right: Operand, ifAbsent: Bool, _ sources: Sources
  ) -> Formula {
    if case .arithmetic = left,
      let exact = tabulate(.compare(left, comparison, right, ifAbsent: ifAbsent), sources)
    {
      return exact
    }
    var overflow = Formula.never
    let (first, second) = (term(left, sources, &overflow), term(right, sources, &overflow))
    let holds: Formula
    switch (first, second) {
    case (.absent, _), (_, .absent): holds = .given(ifAbsent)
    case (_, .number(let bound)): holds = compare(first, comparison, bound)
    case (.number(let bound), _): holds = compare(second, comparison.mirrored, bound)
    case _ where first.key > second.key: holds = order(second, comparison.mirrored, first)
    default: holds = order(first, comparison, second)
    }
    return ifAbsent ? holds || overflow : holds && !overflow
  }

  /// A size or count. It is the same on both sides if they compute it alike from the same fields.
  func linear(_ operand: Operand, _ sources: Sources) -> Linear {
    if case .arithmetic(let left, let symbol, let right) = operand {
      let (first, second) = (linear(left, sources), linear(right, sources))
      switch symbol {
      case _ where !first.isModest || !second.isModest: break
      case "+": return first + second
      case "-": return first - second
      case "*":
        if let product = first.value.map({ second * $0 }) ?? second.value.map({ first * $0 }) {
          return product
        }
      default: break
      }
    }
    var overflow = Formula.never
    switch term(operand, sources, &overflow) {
    case .number(let value):
      if let number = value.int64, number.magnitude < Linear.endless { return Linear(Int(number)) }
    case .integer(let variable, nil): return Linear(variable)
    case let other:
      return Linear(root.aspect(.other(other.key), in: IntegerSet(0...Linear.endless)))
    }
    return Linear(unknown(in: .everything))
  }

  /// Tries each value, if the test reads one small integer.
  private func tabulate(_ condition: Condition, _ sources: Sources) -> Formula? {
    let free = sources.filter { !$0.value.isConstant }
    guard free.count == 1, case (let names, .integer(let variable, let scalar))? = free.first,
      let raws = variable.domain.members(atMost: 256)
    else { return nil }
    var sources = sources
    let holding = raws.filter { raw in
      sources[names] = .constant(scalar.value(of: raw))
      return Scope(sources).holds(condition)
    }
    return .member(variable, IntegerSet(each: holding))
  }

  private func term(_ operand: Operand, _ sources: Sources, _ overflow: inout Formula) -> Term {
    switch (operand, operand.paths.first.flatMap { sources[$0.names] }) {
    case (.number(let value), _): return .number(value)
    case (.field, .integer(let variable, let scalar)?):
      return .integer(variable, scalar.integer.scale)
    case (.field, .float(let variable)?): return .float(variable)
    case (.count, .run(let run)?): return .integer(run.length, nil)
    case (.field(let path), .constant(let value)?) where !operand.isInteger:
      let number = value.float(bits: path.type == .float32 ? 32 : 64).flatMap(JSONNumber.init)
      return number.flatMap(Rational.init).map(Term.number) ?? .float(unknown(in: .everything))
    case (.field, .constant(let value)?):
      return WideInteger(value).map { .number(Rational($0)) } ?? .absent
    case _ where operand.paths.allSatisfy { sources[$0.names]?.isConstant ?? true }:
      return Scope(sources).integer(operand).value.map { .number(Rational(WideInteger($0))) }
        ?? .absent
    case (.arithmetic(let left, let symbol, let right), _):
      let parts = [term(left, sources, &overflow), term(right, sources, &overflow)]
      let range = Self.range(of: parts.map(Self.range), symbol)
      let variable = (parts[0].variable ?? parts[1].variable ?? root).aspect(
        .other("(\(parts[0].key)\(symbol)\(parts[1].key))"), in: IntegerSet(range ?? .min ... .max))
      if range == nil { overflow = overflow || variable.aspect(.presence).isSet }
      return .integer(variable, nil)
    default: return .float(unknown(in: .everything))
    }
  }

  private static func range(of term: Term) -> ClosedRange<Int>? {
    let ends: [Int?] =
      switch term {
      case .number(let value): [value.integer?.exactly(Int.self)]
      case .integer(let variable, nil):
        [variable.domain.bounds?.lowerBound, variable.domain.bounds?.upperBound].map {
          $0?.exactly(Int.self)
        }
      default: [nil]
      }
    guard let low = ends[0], let high = ends[ends.count - 1] else { return nil }
    return low...high
  }

  /// Nil if the operation may fail.
  private static func range(of parts: [ClosedRange<Int>?], _ symbol: Character) -> ClosedRange<Int>?
  {
    guard let left = parts[0], let right = parts[1] else { return nil }
    if symbol == "&" || symbol == "%" {
      guard left.lowerBound >= 0, right.lowerBound >= (symbol == "%" ? 1 : 0) else { return nil }
      return 0...min(left.upperBound, right.upperBound - (symbol == "%" ? 1 : 0))
    }
    guard symbol != "/" || !right.contains(0) else { return nil }
    let corners = [left.lowerBound, left.upperBound].flatMap { first in
      [right.lowerBound, right.upperBound].compactMap { second in
        Scope.empty.integer(
          .arithmetic(
            .number(Rational(WideInteger(first))), symbol, .number(Rational(WideInteger(second))))
        ).value
      }
    }.sorted()
    return corners.count == 4 ? Int(corners[0])...Int(corners[3]) : nil
  }

  private func compare(_ term: Term, _ comparison: Comparison, _ bound: Rational) -> Formula {
    switch term {
    case .integer(let variable, let scale):
      let isFalling = scale?.factor.isNegative ?? false
      return .member(
        variable,
        (isFalling ? comparison.mirrored : comparison).integers(
          against: scale?.invert(bound) ?? bound))
    case .float(let variable):
      return .member(
        variable,
        comparison.integers(against: Rational(FloatRank.of(bound.double))).intersection(
          FloatRank.numbers))
    case .number(let value):
      return .given(
        comparison.integers(against: 0).contains(value < bound ? -1 : value == bound ? 0 : 1))
    case .absent: return .never
    }
  }

  /// One variable says whether the first is less (-1), equal, greater (1), or NaN is involved (2).
  private func order(_ first: Term, _ comparison: Comparison, _ second: Term) -> Formula {
    var outcomes = IntegerSet(-1...2)
    if case .integer = first, case .integer = second { outcomes = IntegerSet(-1...1) }
    if let left = Self.range(of: first), let right = Self.range(of: second) {
      let least =
        left.lowerBound < right.upperBound ? -1 : left.lowerBound == right.upperBound ? 0 : 1
      let most =
        left.upperBound > right.lowerBound ? 1 : left.upperBound == right.lowerBound ? 0 : -1
      outcomes = IntegerSet(least...most)
    }
    let variable = (first.variable ?? root).aspect(
      .other("\(first.key)<>\(second.key)"), in: outcomes)
    return .member(variable, comparison.integers(against: 0).intersection(IntegerSet(-1...1)))
  }
}

extension Comparison {
  fileprivate var mirrored: Self {
    switch self {
    case .equal: .equal
    case .less: .greater
    case .lessOrEqual: .greaterOrEqual
    case .greater: .less
    case .greaterOrEqual: .lessOrEqual
    }
  }

  /// The integers x for which `x self bound` holds.
  fileprivate func integers(against bound: Rational) -> IntegerSet {
    func atMost(_ whole: Rational) -> IntegerSet {
      whole.integer.map(IntegerSet.init(through:)) ?? (whole.isNegative ? .empty : .everything)
    }
    return switch self {
    case .equal: bound.integer.map { IntegerSet($0) } ?? .empty
    case .less: atMost(bound.ceiling - 1)
    case .lessOrEqual: atMost(bound.floor)
    case .greater: IntegerSet.everything.subtracting(atMost(bound.floor))
    case .greaterOrEqual: IntegerSet.everything.subtracting(atMost(bound.ceiling - 1))
    }
  }
}
