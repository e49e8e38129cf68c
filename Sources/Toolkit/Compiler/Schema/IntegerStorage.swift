import WirejigCore

/// How an integer stands on the wire.
package indirect enum IntegerStorage: Equatable, Sendable {
  case bytes(Int, ByteOrder)
  case varint(Varint)
  /// So many bits above the lowest of the enclosing bit group.
  case bits(shift: Int)
  /// The next bits of a packed list.
  case packed(width: Operand, ByteOrder)
  case digits(Digits)
  /// Some values of a first integer say that the number follows it, or its bit group.
  case longForm(Prefix, [LongForm])
  /// As the difference from the last element's, which a list carries in this cell.
  case delta(Prefix, cell: Int, DeltaStart)
  /// Left out if it equals the last element's. Without a flag, the next byte tells.
  case sticky(Prefix, cell: Int, flag: Flag?)

  package struct Flag: Equatable, Sendable {
    package let path: ValuePath
    /// What it is if the integer is sent.
    package let state: Bool
  }

  package var extent: Extent {
    switch self {
    case .bytes(let count, _): .fixed(count)
    case .varint: .variable(atLeast: 1)
    case .bits: .fixed(0)
    case .packed, .sticky: .variable(atLeast: 0)
    case .digits(let digits): digits.size.map(Extent.fixed) ?? .until(.nonDigit(digits), atLeast: 1)
    case .longForm(let head, _): .variable(atLeast: head.storage.extent.minimum)
    case .delta(let step, _, .first(let first)): step.storage.extent.or(first.storage.extent)
    case .delta(let step, _, _): step.storage.extent
    }
  }

  /// The integer that stands on the wire for it, if that is another.
  package var inner: Prefix? {
    switch self {
    case .longForm(let inner, _), .delta(let inner, _, _), .sticky(let inner, _, _): inner
    case .bytes, .varint, .bits, .packed, .digits: nil
    }
  }

  package var innermost: Self { inner?.storage.innermost ?? self }

  package var cell: Int? {
    switch self {
    case .delta(_, let cell, _), .sticky(_, let cell, _): cell
    default: nil
    }
  }

  package var hasLongForm: Bool {
    if case .longForm = self { true } else { inner?.storage.hasLongForm ?? false }
  }

  /// The fields and parameters that reading it depends on.
  package var paths: [ValuePath] {
    switch self {
    case .packed(let width, _): width.paths
    case .delta(let step, _, .value(let start)): start.paths + step.storage.paths
    case .sticky(_, _, let flag?): [flag.path]
    default: inner?.storage.paths ?? []
    }
  }
}

/// A plain integer on the wire, such as one that measures or selects what follows it.
package struct Prefix: Equatable, Sendable {
  package let integer: IntegerType
  package let storage: IntegerStorage
  /// How it states a size or count.
  package var measure = Measure()

  package init(integer: IntegerType, storage: IntegerStorage) {
    (self.integer, self.storage) = (integer, storage)
  }

  package var type: BinaryType { .scalar(.integer(integer), storage) }
}

package struct LongForm: Equatable, Sendable {
  /// What the first integer holds.
  package let marker: WideInteger
  package let number: Prefix
  package let addend: Int64
  /// The values that it can hold.
  package let values: IntegerSet
}

/// What the first element of a list is the difference from.
package enum DeltaStart: Equatable, Sendable {
  case value(Operand)
  /// It is no difference, and stands on the wire in this form.
  case first(Prefix)
}

extension Prefix {
  /// Those of a first integer's values that stand for themselves.
  package func shortValues(besides forms: [LongForm]) -> IntegerSet {
    integer.allowed.subtracting(IntegerSet(forms.map { $0.marker...$0.marker }))
  }

  /// Which bits of its group it takes, if it shares one.
  package var bits: Range<Int>? {
    guard case .bits(let shift) = storage else { return storage.inner?.bits }
    return shift..<shift + integer.kind.bits
  }
}

extension BinaryType {
  package var bits: Range<Int>? {
    guard case .scalar(let scalar, let storage) = self else { return nil }
    return Prefix(integer: scalar.integer, storage: storage).bits
  }
}
