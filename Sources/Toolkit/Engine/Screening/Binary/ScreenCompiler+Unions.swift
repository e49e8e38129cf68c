import WirejigCompiler
import WirejigCore

extension ScreenCompiler {
  mutating func check(_ union: BinaryUnion, _ scope: Slots, _ use: Use) -> Check {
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
