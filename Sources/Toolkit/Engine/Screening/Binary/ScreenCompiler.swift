import WirejigCompiler
import WirejigCore

/// Turns a binary type into a check. No such type contains itself, so each use of one is compiled
/// anew, and each field has a slot that is known beforehand.
struct ScreenCompiler {
  typealias Check = BinaryScreen.Check
  typealias Slot = BinaryScreen.Slot
  typealias Stop = BinaryScreen.Stop
  /// Slots by the path to their value.
  typealias Slots = [[String]: Int]

  /// What the enclosing struct says of a field, and asks of it.
  struct Use {
    /// The empty path is the field itself.
    var wanted = Slots()
    /// The number that holds a list's count.
    var count: Int?
    /// The slot that holds a union's tag, or the tag of a case's struct.
    var tag: Int?
  }

  /// Types that use each other many times over would multiply past any benefit.
  private var budget = 20_000
  private(set) var state = BinaryScreen.State()
  /// For each slot, the numbers that stand for case names in it.
  private var names: [[String: Int]] = []

  static var unsure: Check { { _ in throw Stop.unsure } }

  mutating func slot(holding value: JSONValue? = nil) -> Int {
    names.append([:])
    let index = state.slots.count
    let content = content(value, of: index)
    state.slots.append(content)
    return index
  }

  mutating func numbers(_ count: Int) -> Int {
    defer { state.numbers += repeatElement(0, count: count) }
    return state.numbers.count
  }

  mutating func number(of name: String, in slot: Int) -> Int {
    let number = names[slot][name] ?? names[slot].count
    names[slot][name] = number
    return number
  }

  /// A value from the spec as a slot would hold it. A string may be a case's name, and counts as one.
  mutating func content(_ value: JSONValue?, of slot: Int) -> Slot {
    switch value {
    case nil, .null?: Slot()
    case .bool(let flag)?: Slot(kind: .number, number: flag ? 1 : 0)
    case .string(let name)?: Slot(kind: .name, number: WideInteger(number(of: name, in: slot)))
    case let value?:
      WideInteger(value).map { Slot(kind: .number, number: $0) } ?? Slot(kind: .opaque)
    }
  }

  mutating func check(_ type: BinaryType, _ scope: Slots, _ use: Use = Use()) -> Check {
    budget -= 1
    guard budget > 0 else { return Self.unsure }
    if case .framed(let framing, let inner) = type { return check(inner, in: framing, scope, use) }
    if case .named(let reference, let arguments) = type {
      return check(
        reference.layout, binding(arguments, to: reference.layout.parameters, scope), use)
    }
    guard use.wanted.keys.allSatisfy(\.isEmpty) else { return Self.unsure }
    let slot = use.wanted[[]] ?? slot()
    switch type {
    case .scalar(let scalar, let storage): return check(scalar, storage, into: slot)
    case .list(let list): return check(list, scope, use, into: slot)
    case .text(let text): return check(text, into: slot)
    case .bytes(let length):
      return { state in
        try state.input.expectRest(length)
        state.slots[slot] = Slot(kind: .bytes, number: WideInteger(state.input.rest().count))
      }
    default:
      let check = opaque(type)
      let isAsked = use.wanted[[]] != nil
      // JSON can be null, which counts as absent.
      if isAsked, case .json = type { return Self.unsure }
      return { state in
        try check(&state)
        state.slots[slot].kind = .opaque
      }
    }
  }

  private mutating func binding(_ arguments: [Argument], to parameters: [Parameter], _ scope: Slots)
    -> Slots
  {
    var inner = Slots()
    for (parameter, argument) in zip(parameters, arguments) {
      switch argument {
      // A parameter of the whole message that was given no value has no slot.
      case .field(let path): inner[[parameter.name]] = scope[path.names] ?? slot()
      case .literal(let value): inner[[parameter.name]] = slot(holding: value)
      }
    }
    return inner
  }

  private mutating func check(_ layout: Layout, _ scope: Slots, _ use: Use) -> Check {
    let body: Check =
      switch layout.body {
      case .binaryStruct(let structure): check(structure, scope, use)
      case .binaryUnion(let union): check(union, scope, use)
      case .binaryAlias(let type): check(type, scope, Use(wanted: use.wanted))
      default: Self.unsure
      }
    guard let limit = layout.sizeLimit else { return body }
    return { state in
      let start = state.input.offset
      try body(&state)
      try state.input.expectSize(atMost: limit, since: start)
    }
  }
}
