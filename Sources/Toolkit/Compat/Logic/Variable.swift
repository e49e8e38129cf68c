import WirejigCore
import WirejigSpec

/// One thing that a writer is free to choose, as an integer.
final class Variable: Hashable {
  enum Aspect: Hashable {
    /// A bool, a raw integer, or a float in its place among all floats.
    case value
    case presence
    case isNull
    /// A binary union's tag, and otherwise the index of a case.
    case choice
    /// The index of a ``JSONKind``, for JSON that may be anything.
    case kind
    /// The bytes of a string or `bytes`, or the elements of a list or map.
    case length
    /// The bytes that it takes on the wire.
    case size
    /// Whether an object with free keys has this one.
    case key(String)
    /// How often a list has this case: never, once, or 2 for more.
    case occurrences(String)
    case equals(String)
    /// Whether it fits the pattern with this source.
    case matches(String)
    /// Whether a list repeats an element, or this field of one.
    case repeats(String?)
    /// What is known only by its spelling, such as the product of two fields.
    case other(String)
  }

  let id: Int
  let route: Route
  let aspect: Aspect
  let domain: IntegerSet
  /// For ``Aspect/matches(_:)``.
  var pattern: TextPattern?
  private var related: [Aspect: Variable] = [:]
  private let counter: Counter

  /// Numbers the variables of one proof, so that its course does not depend on addresses.
  private final class Counter { var count = 0 }

  /// The first variable of a proof.
  convenience init() { self.init(.other(""), of: [], in: .bool, Counter()) }

  private init(_ aspect: Aspect, of route: Route, in domain: IntegerSet, _ counter: Counter) {
    counter.count += 1
    (id, self.route, self.aspect, self.domain, self.counter) = (
      counter.count, route, aspect, domain, counter
    )
  }

  /// A new variable in the same proof.
  func fresh(_ aspect: Aspect, of route: Route, in domain: IntegerSet = .bool) -> Variable {
    Variable(aspect, of: route, in: domain, counter)
  }

  /// Another aspect of the same part. It is the same variable each time.
  func aspect(_ aspect: Aspect, in domain: @autoclosure () -> IntegerSet = .bool) -> Variable {
    if let known = related[aspect] { return known }
    let variable = fresh(aspect, of: route, in: domain())
    related[aspect] = variable
    return variable
  }

  /// Whether it speaks of the value at a route, and not just of whether there is one.
  func isInside(_ outer: Route) -> Bool {
    route.starts(with: outer) && (route != outer || aspect != .presence && aspect != .isNull)
  }

  var isSet: Formula { .member(self, IntegerSet(1)) }

  static func == (left: Variable, right: Variable) -> Bool { left === right }

  func hash(into hasher: inout Hasher) { hasher.combine(id) }
}

extension IntegerSet {
  static var bool: Self { Self([0...1]) }
  static var empty: Self { Self([]) }
  static var everything: Self { Self([WideInteger(Int64.min)...WideInteger(UInt64.max)]) }

  init(_ range: ClosedRange<Int>) {
    self.init([WideInteger(range.lowerBound)...WideInteger(range.upperBound)])
  }

  init(from lowest: WideInteger) { self.init([lowest...WideInteger(UInt64.max)]) }

  init(through highest: WideInteger) {
    self.init(highest < WideInteger(Int64.min) ? [] : [WideInteger(Int64.min)...highest])
  }

  init(each values: some Sequence<WideInteger>) { self.init(values.map { $0...$0 }) }

  /// The member nearest to a number.
  func nearest(to target: WideInteger) -> WideInteger? {
    if contains(target) { return target }
    return ranges.first { $0.lowerBound > target }?.lowerBound ?? bounds?.upperBound
  }

  /// Nil if there are more than `limit`.
  func members(atMost limit: Int) -> [WideInteger]? {
    var members: [WideInteger] = []
    for range in ranges {
      members.append(range.lowerBound)
      while let last = members.last, last < range.upperBound, members.count <= limit {
        members.append(last.next)
      }
      guard members.count <= limit else { return nil }
    }
    return members
  }
}

/// Floats as integers in the same order, so that ranges of them are sets of integers.
enum FloatRank {
  static func of(_ value: Double) -> WideInteger {
    WideInteger(magnitude: value.magnitude.bitPattern, isNegative: value < 0)
  }

  static func value(of rank: WideInteger) -> Double {
    rank.isNegative ? -Double(bitPattern: rank.magnitude) : Double(bitPattern: rank.magnitude)
  }

  static var numbers: IntegerSet { IntegerSet([of(-.infinity)...of(.infinity)]) }

  /// - Parameter hasSpecials: Whether the format can hold NaN and the infinities.
  static func allowed(by float: FloatType, hasSpecials: Bool) -> IntegerSet {
    let ranges = float.allowed?.map { of($0.lowerBound)...of($0.upperBound) }
    let allowed = ranges.map(IntegerSet.init) ?? numbers.union(IntegerSet(of(.nan)))
    let largest =
      float.bits == 32 ? Double(Float.greatestFiniteMagnitude) : .greatestFiniteMagnitude
    return hasSpecials ? allowed : allowed.intersection(IntegerSet([of(-largest)...of(largest)]))
  }
}
