import WirejigCompiler

/// An offset, size or count, as a sum of multiples of variables.
struct Linear: Equatable, ExpressibleByIntegerLiteral {
  /// No length in a message comes near this, and sums of such lengths cannot overflow.
  static let endless = 1 << 40

  private(set) var terms: [Variable: Int] = [:]
  private(set) var constant = 0

  init(_ constant: Int) { self.constant = constant }

  init(integerLiteral constant: Int) { self.constant = constant }

  init(_ variable: Variable) { terms = [variable: 1] }

  var value: Int? { terms.isEmpty ? constant : nil }

  /// In the order in which they were made.
  var variables: [Variable] { terms.keys.sorted { $0.id < $1.id } }

  /// Whether it is small enough to multiply by another such.
  var isModest: Bool { (terms.values + [constant]).allSatisfy { $0.magnitude <= 1 << 30 } }

  static func += (sum: inout Self, other: Self) {
    sum.constant &+= other.constant
    for (variable, factor) in other.terms {
      let total = sum.terms[variable, default: 0] &+ factor
      sum.terms[variable] = total == 0 ? nil : total
    }
  }

  static func + (left: Self, right: Self) -> Self {
    var sum = left
    sum += right
    return sum
  }

  static func - (left: Self, right: Self) -> Self { left + right * -1 }

  static func * (left: Self, factor: Int) -> Self {
    var product = Self(left.constant &* factor)
    if factor != 0 { product.terms = left.terms.mapValues { $0 &* factor } }
    return product
  }

  /// Nil unless each term divides evenly.
  func divided(by divisor: Int) -> Self? {
    guard (terms.values + [constant]).allSatisfy({ $0.isMultiple(of: divisor) }) else { return nil }
    var quotient = Self(constant / divisor)
    quotient.terms = terms.mapValues { $0 / divisor }
    return quotient
  }

  func replacing(_ variable: Variable, with other: Self) -> Self {
    self + (other - Self(variable)) * terms[variable, default: 0]
  }

  /// The least and the most that it can be. `Double` holds every length that matters exactly.
  func bounds(_ facts: Facts) -> ClosedRange<Double> {
    terms.reduce(Double(constant)...Double(constant)) { sum, term in
      let ends = (facts[term.key].bounds ?? 0...0)
      let (first, last) = (
        ends.lowerBound.double * Double(term.value), ends.upperBound.double * Double(term.value)
      )
      return sum.lowerBound + min(first, last)...sum.upperBound + max(first, last)
    }
  }

  /// That it lies in a set. Nil if it has more than one variable, or a huge factor.
  func isMember(of set: IntegerSet) -> Formula? {
    guard let (variable, factor) = terms.first else {
      return .given(set.contains(WideInteger(constant)))
    }
    guard terms.count == 1, isModest else { return nil }
    if factor == 1, constant == 0 { return .member(variable, set) }
    let ranges = set.ranges.compactMap { range -> ClosedRange<WideInteger>? in
      let ends = [range.lowerBound, range.upperBound].map {
        (min(max($0.double, -0x1p52), 0x1p52) - Double(constant)) / Double(factor)
      }
      let (low, high) = (
        Int(min(ends[0], ends[1]).rounded(.up)), Int(max(ends[0], ends[1]).rounded(.down))
      )
      return low <= high ? WideInteger(low)...WideInteger(high) : nil
    }
    return .member(variable, IntegerSet(ranges))
  }
}

extension WideInteger {
  var double: Double { isNegative ? -Double(magnitude) : Double(magnitude) }

  var clamped: Int { exactly(Int.self) ?? (isNegative ? .min : .max) }
}
