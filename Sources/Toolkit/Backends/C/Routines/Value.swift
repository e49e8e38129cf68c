import WirejigCompiler
import WirejigCore

/// The C for a value, or for a place that holds one. Its presence and its null stand apart from it.
struct Value {
  /// A value has tests, so a test cannot hold one in place.
  final class Box: Sendable {
    nonisolated(unsafe) let value: Value

    init(_ value: Value) { self.value = value }
  }

  /// No size in memory is larger, and sums and products with small numbers then fit 64 bits.
  static let sizes: ClosedRange<WideInteger> = 0...WideInteger(Int64(1) << 48)

  /// It is not nullable, defined or a pointer.
  var type: CType
  /// For a list, its elements.
  var text: String
  var count = ""
  var isPresent = Test.always
  var isNull = Test.never
  /// What an integer can be. It is never more than its type holds, as compilers warn of needless comparisons.
  var bounds: ClosedRange<WideInteger>
  /// Set for a constant, whose text depends on the type that is to hold it.
  var constant: JSONValue?
  /// Set for a bool that is no variable.
  var condition: Test?
  /// The `wj_checked` that an integer is part of.
  var checked: String?
  /// For a type inside itself, what points to it.
  var pointer: String?
  /// Whether statements to come may set it.
  var isVariable = false

  init(_ text: String, _ type: CType, within bounds: ClosedRange<WideInteger>? = nil) {
    (self.text, self.type) = (text, type)
    switch type {
    case .size: self.bounds = bounds ?? Self.sizes
    default: self.bounds = bounds ?? type.integerKind?.range ?? 0...1
    }
  }

  /// What a variable or a member holds.
  init(at place: String, _ type: CType) {
    switch type {
    case .defined(_, let inner): self.init(at: place, inner)
    case .nullable(let inner):
      self.init(at: place.member("value"), inner)
      isNull = Test(place.member("is_null"))
    case .pointer(let named):
      self.init(place.pointee, .named(named))
      pointer = place
    case .list:
      self.init(place.member("items"), type)
      count = place.member("count")
    default: self.init(place, type)
    }
  }

  init(_ test: Test) {
    self.init(test.yes, .bool, within: test == .always ? 1...1 : test == .never ? 0...0 : nil)
    condition = test
  }

  init(_ integer: WideInteger) {
    self.init(
      integer.cLiteral, .integer((integer...integer).machineKind), within: integer...integer)
  }

  init(checked: String) {
    self.init(checked.member("value"), .integer(.int64))
    (self.checked, isPresent) = (checked, Test(checked.member("is_known")))
  }

  static func size(_ text: String) -> Self { Self(text, .size) }

  static func absent(_ type: CType) -> Self {
    var value = Self("0", type)
    value.isPresent = .never
    return value
  }

  var test: Test { condition ?? Test(text) }
  /// Whether it is neither absent nor null.
  var isThere: Test { .all([isPresent, isNull.negated]) }

  /// The same, known to be present.
  var unwrapped: Self {
    var value = self
    (value.isPresent, value.checked) = (.always, nil)
    return value
  }

  /// The same in the place of another, whose presence and null it takes.
  func standing(for other: Self) -> Self {
    var value = self
    (value.isPresent, value.isNull) = (other.isPresent, other.isNull)
    return value
  }

  var element: CType { type.inner ?? type }
  var capacity: Int? { if case .list(_, let capacity) = type { capacity } else { nil } }

  /// A list's count, cut to what its array holds. What bounds the list refuses a larger one.
  var safeCount: String { capacity.map { "wj_at_most(\(count), \($0))" } ?? count }
}

extension Catalog {
  func member(_ name: String, of subject: Value) -> Value {
    guard let owner = subject.type.namedType else {
      preconditionFailure("only a struct has fields")
    }
    let names = names(owner)
    var value = Value(
      at: subject.text.member(names.member(name, of: owner)), type(of: name, in: owner))
    if owner.field(named: name)?.isOptional == true {
      let pointer = value.isNull == .never ? value.pointer : nil
      value.isPresent =
        pointer.map { Test($0, "!=", "NULL") }
        ?? Test(subject.text.member(names.flag(for: name, of: owner)))
    }
    value.isPresent = .all([subject.isPresent, value.isPresent])
    return value
  }

  /// What tells the case of an enum or union.
  func kind(of subject: Value) -> String {
    subject.type.namedType.map { $0.isEnum && !$0.isOpenEnum } == true
      ? subject.text : subject.text.member("kind")
  }

  func isCase(_ subject: Value, _ cases: [String]) -> Test {
    guard let owner = subject.type.namedType else { return .never }
    return .any(
      cases.filter(owner.caseNames.contains).map {
        Test(kind(of: subject), "==", names(owner).name(ofCase: $0, in: owner))
      })
  }

  func payload(_ name: String, of subject: Value) -> Value {
    guard let owner = subject.type.namedType else { preconditionFailure("only a union has cases") }
    let member = owner.isEnum ? "unknown" : "as.\(names(owner).member(name, of: owner))"
    return Value(at: subject.text.member(member), type(of: name, in: owner))
  }

  /// A whole value at a place. For an alias, that is what it stands for.
  func subject(at place: String, _ type: NamedType) -> Value {
    Value(at: place, type.aliasedType == nil ? .named(type) : self.type(of: "", in: type))
  }
}
