import WirejigCompiler
import WirejigCore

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
  let route: PartPath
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

  private init(_ aspect: Aspect, of route: PartPath, in domain: IntegerSet, _ counter: Counter) {
    counter.count += 1
    (id, self.route, self.aspect, self.domain, self.counter) = (
      counter.count, route, aspect, domain, counter
    )
  }

  /// A new variable in the same proof.
  func fresh(_ aspect: Aspect, of route: PartPath, in domain: IntegerSet = .bool) -> Variable {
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
  func isInside(_ outer: PartPath) -> Bool {
    route.starts(with: outer) && (route != outer || aspect != .presence && aspect != .isNull)
  }

  var isSet: Formula { .member(self, IntegerSet(1)) }

  static func == (left: Variable, right: Variable) -> Bool { left === right }

  func hash(into hasher: inout Hasher) { hasher.combine(id) }
}
