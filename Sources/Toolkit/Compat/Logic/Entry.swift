import WirejigCompiler
import WirejigCore

/// What one side takes a field to hold, in terms of the writer's choices.
struct Entry {
  enum Source {
    case constant(JSONValue)
    /// A raw integer, and what this side makes of it.
    case integer(Variable, Scalar)
    case float(Variable)
    case run(Run)
    /// Conditions can only ask whether it is there.
    case present
  }

  /// A string, `bytes`, a list or a map.
  struct Run {
    var length: Variable
    /// What the writer allows, if it is a string.
    var text: TextType?
    /// The elements as the writer has them, and as this side does.
    var elements: (written: ValueType, own: ValueType)?
  }

  /// The field has at most one entry for which this holds. Where it has none, it is absent.
  var when: Formula
  var source: Source
}

extension [Entry] {
  var presence: Formula { .any(map(\.when)) }
}

extension Scalar {
  /// The raw integers that a writer may write.
  var written: IntegerSet {
    guard case .enumeration(let reference, let integer) = self else {
      return integer.missing.map { integer.allowed.union(IntegerSet($0)) } ?? integer.allowed
    }
    return integer.allowed.intersection(reference.layout.enumeration?.raws ?? .empty)
  }

  /// Those that a reader takes.
  var accepted: IntegerSet { enumeration?.isOpen == true ? integer.allowed : written }

  var enumeration: Enumeration? {
    if case .enumeration(let reference, _) = self { reference.layout.enumeration } else { nil }
  }

  func value(of raw: WideInteger) -> JSONValue {
    if case .bool = self { return .bool(raw == 1) }
    guard let enumeration else { return integer.value(of: raw) }
    return enumeration.member(numbered: raw).map { .string($0.name) } ?? [
      Shape.unknownKey: raw.json
    ]
  }

  /// All values of a parameter.
  init(_ type: ValueType) {
    switch type {
    case .named(let reference):
      self = .enumeration(
        reference,
        IntegerType(reference.layout.enumeration?.integer ?? IntegerKind(bits: 8, isSigned: false)))
    case .integer(let range):
      var integer = IntegerType(
        IntegerKind(holding: range) ?? IntegerKind(bits: 64, isSigned: true))
      integer.allowed = IntegerSet([range])
      self = .integer(integer)
    default: self = .bool
    }
  }
}
