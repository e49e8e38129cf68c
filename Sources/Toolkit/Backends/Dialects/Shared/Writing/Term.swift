import WirejigCompiler

/// An expression in a dialect, with what is known of its value.
struct Term {
  /// How loosely its text holds together.
  enum Binding: Comparable { case atom, arithmetic, bitwise, test, logic }

  enum Constant: Equatable {
    case integer(WideInteger)
    case truth(Bool)
    case absent
    case null
    case other
  }

  var text: String
  var binding: Binding
  var sort: Sort
  /// The least and the most that an integer can be.
  var range: ClosedRange<WideInteger>
  /// An optional or nullable integer always has that of its sort.
  var tier: Tier
  var constant: Constant?
  /// A caller gave it, and nothing says that it lies in its range.
  var isUnchecked = false
  /// The text of a test's negation, if that needs no `not`.
  var opposite: (text: String, binding: Binding)?

  init(_ text: String, _ sort: Sort, _ binding: Binding = .atom) {
    (self.text, self.sort, self.binding) = (text, sort, binding)
    range = sort.range ?? 0...0
    tier = Tier(range)
  }

  /// An integer in the tier that its range needs, unless one is given.
  init(
    _ text: String, in range: ClosedRange<WideInteger>, _ tier: Tier? = nil,
    _ binding: Binding = .atom
  ) {
    self.init(text, .value(.integer(range)), binding)
    self.tier = tier ?? self.tier
  }

  init(test: String, opposite: String) {
    self.init(test, .bool, .test)
    self.opposite = (opposite, .test)
  }

  var grouped: String { text(atMost: .atom) }

  func text(atMost loosest: Binding) -> String { binding > loosest ? "(\(text))" : text }

  var integer: WideInteger? { if case .integer(let value) = constant { value } else { nil } }
  var truth: Bool? { if case .truth(let value) = constant { value } else { nil } }

  /// The same value under another spelling.
  func spelled(_ text: String, _ binding: Binding = .atom) -> Term {
    var term = self
    (term.text, term.binding, term.constant, term.opposite) = (text, binding, nil, nil)
    return term
  }

  func having(_ sort: Sort) -> Term {
    var term = self
    term.sort = sort
    return term
  }
}

/// The kinds of integer that a dialect may need different types for.
enum Tier: Comparable {
  case small
  /// A `Double` holds it.
  case medium
  case long
  case unsigned

  init(_ range: ClosedRange<WideInteger>) {
    self = [.small, .medium, .long].first { $0.range.holds(range) } ?? .unsigned
  }

  var range: ClosedRange<WideInteger> {
    switch self {
    case .small: IntegerKind(bits: 32, isSigned: true).range
    case .medium: WideInteger(Int64(1 - 1 << 53))...WideInteger(Int64(1 << 53 - 1))
    case .long: IntegerKind.int64.range
    case .unsigned: IntegerKind.uint64.range
    }
  }
}

extension ClosedRange<WideInteger> {
  func holds(_ other: Self) -> Bool { contains(other.lowerBound) && contains(other.upperBound) }

  func hull(_ other: Self) -> Self {
    Swift.min(lowerBound, other.lowerBound)...Swift.max(upperBound, other.upperBound)
  }

  var hasNegatives: Bool { lowerBound.isNegative }

  static func bits(_ count: Int, isSigned: Bool = false) -> Self {
    IntegerKind(bits: count, isSigned: isSigned).range
  }
}

extension Sort {
  /// Nil unless it is an integer. No dialect's array is longer than a small integer counts.
  var range: ClosedRange<WideInteger>? {
    switch (base, type.withoutNull) {
    case (.size, _): .bits(31)
    case (.limit, _): Tier.small.range
    case (_, .integer(let range)): range
    case (_, .steps(let kind, _)): kind.range
    default: nil
    }
  }

  /// Neither absent nor null.
  var plain: Sort { isNullable ? .value(type.withoutNull) : optional(false) }

  static func named(_ type: NamedType) -> Sort {
    .value(.named(TypeReference(type, version: type.versions.first ?? 0)))
  }
}
