/// A variable of a routine. An optional one starts out absent; any other is set before it is read.
package struct Slot: Hashable {
  /// A suggestion for printers.
  package let name: String
  /// Tells it from the routine's others. It is the same in each version that does the same with it.
  package let key: String
  package let sort: Sort

  package func hash(into hasher: inout Hasher) { hasher.combine(key) }
}

/// What a slot or an expression holds.
package struct Sort: Equatable {
  package enum Base: Equatable {
    case value(ValueType)
    /// An offset, a length or an index.
    case size
    /// How far a reader could go before it was confined.
    case limit
    /// A JSON string that is still in the input.
    case token
  }

  package var base: Base
  package var holding = Holding.owned
  package var isOptional = false

  package static var size: Self { Self(base: .size) }
  package static var bool: Self { .value(.bool) }

  package static func value(_ type: ValueType, _ holding: Holding = .owned) -> Self {
    Self(base: .value(type), holding: holding)
  }

  /// The machine integer that holds a kind.
  package static func integer(_ kind: IntegerKind) -> Self {
    .value(.integer(kind.range.machineKind.range))
  }

  /// Bool for what is no value.
  package var type: ValueType { if case .value(let type) = base { type } else { .bool } }

  /// The machine integer that holds it, if it is one.
  package var machineKind: IntegerKind? {
    switch base {
    case .value(.integer(let range)): range.machineKind
    case .value(.steps(let kind, _)): kind.range.machineKind
    default: nil
    }
  }

  package var isNullable: Bool { type != type.withoutNull }

  package func optional(_ isOptional: Bool = true) -> Self {
    Self(base: base, holding: holding, isOptional: isOptional)
  }
}

/// How a view holds a value.
package indirect enum Holding: Equatable {
  /// As the owned type does: a number, or JSON inside binary.
  case owned
  case borrowed
  case list(Holding)
  /// A list of integers that need no check.
  case numbers

  init(_ type: BinaryType) {
    switch type.unframed {
    case .text, .bytes, .named: self = .borrowed
    case .list(let list):
      self = list.plainIntegers == nil ? .list(Holding(list.element).asList) : .numbers
    default: self = .owned
    }
  }

  /// One way that serves a value in all its forms.
  init(_ types: [BinaryType]) {
    var all = types.map(Holding.init)
    if !all.allSatisfy({ $0 == .numbers }) { all = all.map(\.asList) }
    self = all.allSatisfy { $0 == all[0] } ? all.first ?? .owned : .owned
  }

  /// The way that also serves numbers which need a check.
  var asList: Holding { self == .numbers ? .list(.owned) : self }
}

extension ClosedRange<WideInteger> {
  /// The smallest integer of 8, 16, 32 or 64 bits that holds it.
  package var machineKind: IntegerKind { IntegerKind(holding: self) ?? .int64 }
}

extension IntegerKind {
  package static let int64 = IntegerKind(bits: 64, isSigned: true)
  package static let uint64 = IntegerKind(bits: 64, isSigned: false)
}
