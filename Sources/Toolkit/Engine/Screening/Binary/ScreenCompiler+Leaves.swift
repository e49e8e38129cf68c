import WirejigCompiler
import WirejigCore

extension ScreenCompiler {
  mutating func check(_ scalar: Scalar, _ storage: IntegerStorage, into slot: Int) -> Check {
    let integer = scalar.integer
    if case .enumeration(let reference, _) = scalar {
      let cases = (reference.layout.enumeration?.cases ?? []).filter {
        integer.allowed.contains($0.raw) || $0.raw == integer.missing
      }.map { (raw: $0.raw, content: content(.string($0.name), of: slot)) }
      let stranger: Stop = reference.layout.enumeration?.isQuiet == true ? .unsure : .faulty
      return { state in
        let raw = try state.input.raw(integer, storage, group: (state.groupBits, 0))
        guard let match = cases.first(where: { $0.raw == raw }) else { throw stranger }
        state.slots[slot] = match.content
      }
    }
    let kind: Slot.Kind = integer.scale == nil ? .number : .opaque
    return { state in
      let raw = try state.input.raw(integer, storage, group: (state.groupBits, 0))
      try integer.check(raw, at: 0)
      state.slots[slot] = Slot(kind: raw == integer.missing ? .absent : kind, number: raw)
    }
  }

  func check(_ type: TextType, into slot: Int) -> Check {
    { state in
      let start = state.input.offset
      try state.input.expectRest(type.length)
      let text = try state.input.text(count: state.input.remaining)
      guard type.pattern?.matches(text.utf8) != false else { throw Stop.faulty }
      state.slots[slot] = Slot(kind: .text, number: WideInteger(text.utf8.count), offset: start)
    }
  }

  /// For a type of which a slot knows only that it is there.
  func opaque(_ type: BinaryType) -> Check {
    let size = type.extent.minimum
    switch type {
    case .uuid, .address, .medicalFloat: return { try $0.input.skip(size) }
    case .float(let float, _) where float.allowed == nil: return { try $0.input.skip(size) }
    case .json(let type, .json):
      let plan = JSONPlan(type)
      return { guard plan.passes($0.input.rest()) else { throw Stop.faulty } }
    default:
      return { state in
        var decoder = Decoder(detail: .problems)
        _ = try decoder.read(type, from: &state.input, Scope([:]))
        guard decoder.result.isClean else { throw Stop.faulty }
      }
    }
  }
}
