import WirejigCore
import WirejigSpec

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

  private mutating func check(_ inner: BinaryType, in framing: Framing, _ scope: Slots, _ use: Use)
    -> Check
  {
    let content = check(inner, scope, use)
    switch framing {
    case .prefixed(let prefix):
      return { state in
        let outer = try state.input.narrow(toCount: state.input.length(prefix))
        try content(&state)
        try state.input.widen(to: outer)
      }
    case .terminated(let terminator):
      return { state in
        let outer = try state.input.narrow(before: terminator)
        try content(&state)
        try state.input.widen(to: outer)
        try state.input.skip(terminator.count)
      }
    case .sized(let operand, let pad):
      let (size, trimmed) = (integer(operand, scope), inner.trimsPadding ? pad : nil)
      return { state in
        let outer = try state.input.narrow(toCount: size(&state).length(at: 0))
        let padded = try trimmed.map { try state.input.narrow(trimming: $0) }
        try content(&state)
        if let padded { try state.input.widen(to: padded) }
        if pad != nil { _ = state.input.rest() }
        try state.input.widen(to: outer)
      }
    }
  }

  private mutating func check(_ list: BinaryList, _ scope: Slots, _ use: Use, into slot: Int)
    -> Check
  {
    // Each element leaves its case in the list's own slot.
    let hasCases =
      !use.wanted.isEmpty && list.element.valueType.reference?.layout.shape.cases.isEmpty == false
    let element = check(list.element, scope, Use(wanted: hasCases ? [[]: slot] : [:]))
    let end: (inout BinaryScreen.State) throws -> ListEnd
    switch list.end {
    case .limit: end = { _ in .limit }
    case .sentinel(let byte): end = { _ in .sentinel(byte) }
    case .prefixed(let prefix): end = { .count(try $0.input.length(prefix)) }
    case .field: end = { [count = use.count] state in .count(count.map { state.numbers[$0] } ?? 0) }
    case .counted(let operand):
      let count = integer(operand, scope)
      end = { .count(try count(&$0).length(at: 0)) }
    }
    let (filler, length) = (list.filler, list.length)
    return { state in
      var (found, count) = (Slot(kind: hasCases ? .cases : .elements), 0)
      let end = try end(&state)
      while true {
        if let filler { state.input.skip(filler: filler) }
        guard !end.isReached(state.input, after: count) else { break }
        try element(&state)
        count += 1
        if found.kind == .cases { found.add(case: state.slots[slot]) }
      }
      if case .sentinel = end { try state.input.skip(1) }
      guard length.contains(count) else { throw Stop.faulty }
      found.number = WideInteger(count)
      state.slots[slot] = found
    }
  }

  private mutating func check(_ union: BinaryUnion, _ scope: Slots, _ use: Use) -> Check {
    guard use.wanted.keys.allSatisfy(\.isEmpty) else { return Self.unsure }
    let (slot, tag) = (use.wanted[[]] ?? slot(), slot())
    let cases = union.cases.map { item -> Check in
      guard item.name != Shape.unknownKey else { return { _ in throw Stop.faulty } }
      let body = check(item.body, scope, Use(tag: item.body.isCaseStruct ? tag : nil))
      let found = content(.string(item.name), of: slot)
      return { state in
        try body(&state)
        state.slots[slot] = found
      }
    }
    let (selection, given) = (union.selection, use.tag)
    let tags = union.cases.enumerated().flatMap { index, item in
      item.tags.ranges.map { ($0, index) }
    }
    return { state in
      var raw = given.flatMap { state.slots[$0].kind == .absent ? nil : state.slots[$0].number }
      var index: Int?
      switch selection {
      case .ordered(let selector): index = try selector.select(state.input)
      case .tag(let prefix): raw = try raw ?? state.input.raw(prefix.integer, prefix.storage)
      case .sharedByte(let kind, let shift):
        let byte = UInt64(try state.input.peekByte())
        raw = WideInteger(byte.bitField(UInt8.self, shift: shift, width: kind.bits))
      }
      let found = raw ?? 0
      guard let index = index ?? tags.first(where: { $0.0.contains(found) })?.1 else {
        throw Stop.faulty
      }
      state.slots[tag] = Slot(kind: .number, number: found)
      try cases[index](&state)
    }
  }
}

extension BinaryScreen.Slot {
  fileprivate mutating func add(case element: Self) {
    guard element.kind == .name, element.number.magnitude < 64 else {
      kind = .elements
      return
    }
    let bit = 1 << element.number.magnitude as UInt64
    repeated |= seen & bit
    seen |= bit
  }
}

extension ByteReader {
  fileprivate mutating func length(_ prefix: Prefix) throws(DecodeError) -> Int {
    let raw = try raw(prefix.integer, prefix.storage)
    try prefix.integer.check(raw, at: offset)
    return try Measure().length(statedBy: raw, at: offset)
  }
}
