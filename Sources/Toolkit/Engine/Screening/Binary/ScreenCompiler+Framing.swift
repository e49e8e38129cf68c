import WirejigCompiler
import WirejigCore

extension ScreenCompiler {
  mutating func check(_ inner: BinaryType, in framing: Framing, _ scope: Slots, _ use: Use)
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

  mutating func check(_ list: BinaryList, _ scope: Slots, _ use: Use, into slot: Int)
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
      let outer = list.tolerance == .mayBeCut ? try list.narrowToWholeElements(&state.input) : nil
      while true {
        if let filler { state.input.skip(filler: filler) }
        guard !end.isReached(state.input, after: count) else { break }
        try element(&state)
        count += 1
        if found.kind == .cases { found.add(case: state.slots[slot]) }
      }
      if let outer {
        try state.input.widen(to: outer)
        _ = state.input.rest()
      }
      if case .sentinel = end { try state.input.skip(1) }
      guard length.contains(count) else { throw Stop.faulty }
      found.number = WideInteger(count)
      state.slots[slot] = found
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
  mutating func length(_ prefix: Prefix) throws(DecodeError) -> Int {
    let raw = try raw(prefix.integer, prefix.storage)
    try prefix.integer.check(raw, at: offset)
    return try Measure().length(statedBy: raw, at: offset)
  }
}
