/// A variable of a routine. An optional one starts out absent; any other is set before it is read.
package final class Slot: Hashable {
  /// A suggestion for printers.
  package let name: String
  package let sort: Sort
  /// The slots of a routine count from 0, though not all may be left in it.
  package let number: Int

  fileprivate init(name: String, sort: Sort, number: Int) {
    (self.name, self.sort, self.number) = (name, sort, number)
  }

  package static func == (left: Slot, right: Slot) -> Bool { left === right }

  package func hash(into hasher: inout Hasher) { hasher.combine(number) }
}

/// Makes the slots of one routine. Versions that ask alike get the same slot, and so can share statements.
final class SlotSupply {
  private(set) var count = 0
  /// By topic, the slots that have been made for it.
  private var topics: [String: Topic] = [:]

  /// A field or case, or something else that tells slots of one name apart.
  final class Topic {
    fileprivate var made: [(slot: Slot, turn: Int)] = []
    /// The slots that the version at hand has taken.
    fileprivate var taken: [Slot] = []
  }

  func topic(_ name: String) -> Topic {
    if let known = topics[name] { return known }
    let topic = Topic()
    topics[name] = topic
    return topic
  }

  func startVersion() { for topic in topics.values { topic.taken = [] } }

  /// A slot that this version does not have yet.
  func fresh(_ name: String, _ sort: Sort, in topic: Topic) -> Slot {
    let slot = slot(name, sort, in: topic, turn: topic.taken.count { $0.name == name })
    topic.taken.append(slot)
    return slot
  }

  /// The same slot each time.
  func slot(_ name: String, _ sort: Sort, in topic: Topic, turn: Int = -1) -> Slot {
    let known = topic.made.first { $0.turn == turn && $0.slot.name == name && $0.slot.sort == sort }
    if let known { return known.slot }
    let slot = Slot(name: name, sort: sort, number: count)
    topic.made.append((slot, turn))
    count += 1
    return slot
  }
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
    // A copy must be made of what is coded, and a view cannot hold a view of its own type.
    let isCopied =
      type.isNested || type.framings.contains { if case .coded = $0 { true } else { false } }
    switch type.unframed {
    case _ where isCopied: self = .owned
    case .text, .bytes, .named: self = .borrowed
    case .list(let list) where list.isContinued: self = .owned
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
