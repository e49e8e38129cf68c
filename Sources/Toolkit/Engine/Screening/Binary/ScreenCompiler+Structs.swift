import WirejigCompiler
import WirejigCore

extension ScreenCompiler {
  /// Where one use of a struct keeps what it has read.
  private struct Frame {
    let structure: BinaryStruct
    var scope: Slots
    let caseTag: Int?
    /// The first of its marks, and of the lengths by field id, among the state's numbers.
    let marks: Int
    let lengths: Int
    /// By field id, the slots of derived fields' raw integers.
    var raws: [Int: Int] = [:]

    /// The slots for a field and what is inside it.
    func slots(of field: BinaryField) -> Slots {
      scope.filter { $0.key.first == field.name }.reduce(into: [:]) {
        $0[Array($1.key.dropFirst())] = $1.value
      }
    }
  }

  mutating func check(_ structure: BinaryStruct, _ parameters: Slots, _ use: Use) -> Check {
    var own = use.wanted.filter { !$0.key.isEmpty }
    let names = Set(structure.fields.map(\.name))
    for path in structure.paths where own[path.names] == nil && names.contains(path.root) {
      own[path.names] = slot()
    }
    var frame = Frame(
      structure: structure, scope: parameters.merging(own) { $1 }, caseTag: use.tag,
      marks: numbers(structure.steps.count + 1), lengths: numbers(structure.fields.count))
    for field in structure.fields where !field.isValue { frame.raws[field.id] = slot() }

    let steps = structure.steps.compactMap { check($0, frame) }
    let (stale, whole) = (Array(own.values) + frame.raws.values, use.wanted[[]])
    let lengths = frame.raws.keys.map { frame.lengths + $0 }
    let refusesRest = structure.ignoresTrailingBytes
    return { state in
      for slot in stale { state.slots[slot].kind = .absent }
      for index in lengths { state.numbers[index] = 0 }
      for step in steps { try step(&state) }
      // What such a struct ignores brings a warning.
      if refusesRest { try state.input.expectEnd() }
      if let whole { state.slots[whole].kind = .opaque }
    }
  }

  private mutating func check(_ step: BinaryStep, _ frame: Frame) -> Check? {
    switch step {
    case .mark(let index):
      let mark = frame.marks + index
      return { $0.numbers[mark] = $0.input.offset }
    case .field(let field):
      let read = check(field, frame)
      return guarded(field.isOptional ? optional(read, field, frame) : read, field.condition, frame)
    case .bits(let group):
      let (fields, size, order) = (
        group.fields.map { check($0, frame) }, group.byteCount, group.order
      )
      let read: Check = { state in
        state.groupBits = try state.input.integer(UInt64.self, byteCount: size, order)
        for field in fields { try field(&state) }
      }
      return guarded(read, group.condition, frame)
    case .enter(let region): return enter(region, frame)
    case .leave: return { try $0.input.widen(to: $0.limits.removeLast()) }
    case .verify(let field): return verify(field, frame)
    case .rule(let rule, _):
      let holds = test(rule.condition, frame.scope)
      return { guard try holds(&$0) else { throw Stop.faulty } }
    case .endOfOptionals: return nil
    }
  }

  private mutating func guarded(_ check: @escaping Check, _ condition: Guard?, _ frame: Frame)
    -> Check
  {
    guard let condition else { return check }
    let holds = test(condition.condition, frame.scope)
    return { if try holds(&$0) { try check(&$0) } }
  }

  private mutating func optional(_ read: @escaping Check, _ field: BinaryField, _ frame: Frame)
    -> Check
  {
    guard let fallback = field.defaultValue else {
      return { if !$0.input.isAtEnd { try read(&$0) } }
    }
    let defaults = frame.slots(of: field).map { path, slot in
      (slot, content(path.reduce(Optional(fallback)) { $0?[$1] }, of: slot))
    }
    return { state in
      guard state.input.isAtEnd else { return try read(&state) }
      for (slot, content) in defaults { state.slots[slot] = content }
    }
  }

  private mutating func check(_ field: BinaryField, _ frame: Frame) -> Check {
    var use = Use(wanted: frame.slots(of: field), tag: field.tagField.flatMap { frame.raws[$0] })
    let start = frame.marks
    switch field.role {
    case .value, .flag:
      if case .list(let list) = field.type, case .field(let id) = list.end {
        use.count = frame.lengths + id
      }
      return check(field.type, frame.scope, use)
    case .caseTag:
      guard let slot = use.wanted[[]], let tag = frame.caseTag else { return { _ in } }
      return { $0.slots[slot] = $0.slots[tag] }
    case .reserved:
      let size = field.type.extent.minimum
      return { try $0.input.skip(size) }
    case .padding(let padding) where padding.isAlignment:
      return { try $0.input.skipPadding(toMultipleOf: padding.size, since: $0.numbers[start]) }
    case .padding(let padding):
      return { try $0.input.skipPadding(to: padding.size, since: $0.numbers[start]) }
    case .constantBytes(let bytes): return { try $0.input.expect(bytes) }
    case .constant, .size, .count, .checksum, .tag: return derived(field, frame)
    }
  }

  private func derived(_ field: BinaryField, _ frame: Frame) -> Check {
    guard let slot = frame.raws[field.id] else { return Self.unsure }
    let (integer, storage, length) = (field.integer, field.storage, frame.lengths + field.id)
    var (constant, measure) = (WideInteger?.none, Measure?.none)
    switch field.role {
    case .constant(let value): constant = value
    case .size(_, let own), .count(_, let own): measure = own
    case .value, .caseTag, .reserved, .constantBytes, .checksum, .tag, .flag, .padding: break
    }
    return { [constant, measure] state in
      let raw = try state.input.raw(integer, storage, group: (state.groupBits, 0))
      guard raw == constant ?? raw else { throw Stop.faulty }
      state.slots[slot] = Slot(kind: .number, number: raw)
      guard let measure else { return }
      try integer.check(raw, at: 0)
      state.numbers[length] = try measure.length(statedBy: raw, at: 0)
    }
  }

  private mutating func enter(_ region: Region, _ frame: Frame) -> Check {
    switch region.bound {
    case .measured(let id, let mark):
      let (length, mark) = (frame.lengths + id, mark.map { frame.marks + $0 })
      return { state in
        let start = mark.map { state.numbers[$0] } ?? state.input.offset
        state.limits.append(try state.input.narrow(toCount: state.numbers[length], from: start))
      }
    case .trailer(let parts, let branch):
      let isTaken = test(branch?.condition ?? .all([]), frame.scope)
      let parts = parts.map { ($0.size, test($0.condition?.condition ?? .all([]), frame.scope)) }
      return { state in
        var kept = state.input.remaining
        if try isTaken(&state) { kept = try parts.reduce(0) { try $1.1(&state) ? $0 + $1.0 : $0 } }
        state.limits.append(try state.input.narrow(leaving: kept))
      }
    }
  }

  private func verify(_ field: BinaryField, _ frame: Frame) -> Check? {
    guard let slot = frame.raws[field.id] else { return nil }
    let (marks, length) = (frame.marks, frame.lengths + field.id)
    let isRight: Test
    switch field.role {
    case .checksum(let span, let checksum):
      isRight = { state in
        let (start, end) = (
          state.numbers[marks + span.lowerBound], state.numbers[marks + span.upperBound]
        )
        try checksum.verify(
          state.slots[slot].number.magnitude, of: state.input.bytes(from: start, to: end), at: start
        )
        return true
      }
    case .size(let span, _):
      isRight = {
        $0.numbers[length] == $0.numbers[marks + span.upperBound]
          - $0.numbers[marks + span.lowerBound]
      }
    case .count(let id, _):
      guard let list = frame.scope[[frame.structure.fields[id].name]] else { return Self.unsure }
      isRight = { state in
        let list = state.slots[list]
        guard list.kind != .opaque else { throw Stop.unsure }
        return WideInteger(state.numbers[length]) == (list.kind == .absent ? 0 : list.number)
      }
    case .value, .caseTag, .reserved, .constant, .constantBytes, .tag, .flag, .padding: return nil
    }
    return { guard try $0.slots[slot].kind == .absent || isRight(&$0) else { throw Stop.faulty } }
  }
}

extension BinaryStruct {
  /// All that its steps look up.
  fileprivate var paths: [ValuePath] {
    steps.flatMap { step -> [ValuePath] in
      switch step {
      case .field(let field): return field.type.paths + (field.condition?.condition.paths ?? [])
      case .bits(let group): return group.condition?.condition.paths ?? []
      case .rule(let rule, _): return rule.condition.paths
      case .enter(let region):
        guard case .trailer(let parts, let branch) = region.bound else { return [] }
        return (parts.map(\.condition) + [branch]).flatMap { $0?.condition.paths ?? [] }
      case .verify(let field):
        guard case .count(let id, _) = field.role else { return [] }
        return [ValuePath(names: [fields[id].name], type: fields[id].type.valueType)]
      case .mark, .leave, .endOfOptionals: return []
      }
    }
  }
}
