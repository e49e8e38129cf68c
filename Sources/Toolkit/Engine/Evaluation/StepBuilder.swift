import WirejigCompiler
import WirejigCore

/// Turns one routine's statements into closures. What it can decide beforehand, it does.
final class StepBuilder {
  /// What offsets count.
  enum Medium { case bytes, json, output }

  unowned let evaluator: Evaluator
  let reference: TypeReference?
  let style: Style
  private(set) var demand: Demand
  private(set) var medium: Medium
  /// The slot that a `yield` sets.
  private(set) var target = 0
  /// By the number of each slot: its place in a frame, how often it is read, whether by more
  /// than checks and remarks, and how often it is set.
  private(set) var uses: [(index: Int?, reads: Int, steers: Bool, writes: Int)] = []
  private var optionals: [Int] = []
  private var slotCount = 1

  init(
    _ evaluator: Evaluator, _ reference: TypeReference?, _ style: Style, _ demand: Demand,
    medium: Medium
  ) {
    (self.evaluator, self.reference, self.style) = (evaluator, reference, style)
    (self.demand, self.medium) = (demand, medium)
  }

  func body(of routine: Routine) -> Procedure.Body {
    uses = Array(repeating: (nil, 0, false, 0), count: routine.slotCount)
    for parameter in routine.parameters { _ = index(of: parameter) }
    for statement in routine.body {
      statement.visit { inner in
        for operand in inner.operands {
          operand.forEachSlot {
            uses[$0.number].reads += 1
            if !inner.onlyJudges { uses[$0.number].steers = true }
          }
        }
        if let result = inner.result, !inner.bindsResult { uses[result.number].writes += 1 }
      }
    }
    let step = step(routine.body)
    return Procedure.Body(
      step: step, slotCount: slotCount, optionals: optionals,
      holdsValues: demand.buildsValues || medium == .output)
  }

  func freeSlot() -> Int {
    slotCount += 1
    return slotCount - 1
  }

  /// A result that nobody reads still gets a place.
  func index(of slot: Slot?) -> Int {
    guard let slot else { return freeSlot() }
    if let known = uses[slot.number].index { return known }
    uses[slot.number].index = slotCount
    if slot.sort.isOptional, uses[slot.number].reads > 0 { optionals.append(slotCount) }
    return freeSlot()
  }

  /// The step for a block that yields to a slot of its own.
  func step(
    _ block: [Statement], yieldingTo slot: Int, _ wanted: Demand? = nil, in inner: Medium? = nil
  )
    -> Step
  {
    let outer = (target, demand, medium)
    (target, demand, medium) = (slot, wanted ?? demand, inner ?? medium)
    defer { (target, demand, medium) = outer }
    return step(block)
  }

  func step(_ block: [Statement]) -> Step {
    guard !style.skims || medium != .bytes else { return skimming(block[...]) }
    return Self.chain(block.compactMap { sharesSlot($0) ? nil : StoredStep(run: step($0)) }[...])
      .run
  }

  func steps(_ arms: [Statement]) -> [StoredStep] { arms.map { StoredStep(run: step($0)) } }

  /// Gives a copy the place of its original, if neither ever changes. All integers are alike here.
  func sharesSlot(_ statement: Statement) -> Bool {
    guard case .set = statement.kind, let copy = statement.result,
      case let value = statement.operands[0],
      let original = value.kind == .convert ? value.operands[0].slot : value.slot,
      original.sort != .bool || value.kind != .convert, !copy.sort.isOptional,
      uses[copy.number].writes == 1,
      uses[original.number].writes <= 1
    else { return false }
    let shared = index(of: original)
    uses[copy.number].index = shared
    return true
  }

  /// Closures that call their parts by name run faster than a loop over an array of them.
  static func chain(_ steps: ArraySlice<StoredStep>) -> StoredStep {
    guard steps.count > 1 else { return steps.first ?? StoredStep { _ in } }
    let size = (steps.count + 3) / 4
    let parts = stride(from: 0, to: steps.count, by: size).map {
      chain(steps.dropFirst($0).prefix(size))
    }
    let (first, second, last) = (parts[0].run, parts[1].run, parts[parts.count - 1].run)
    switch parts.count {
    case 2:
      return StoredStep {
        try first($0)
        try second($0)
      }
    case 3:
      return StoredStep {
        try first($0)
        try second($0)
        try last($0)
      }
    default:
      let third = parts[2].run
      return StoredStep {
        try first($0)
        try second($0)
        try third($0)
        try last($0)
      }
    }
  }

  func step(_ statement: Statement) -> Step {
    let (operands, blocks) = (statement.operands, statement.blocks)
    switch statement.kind {
    case .set, .yield:
      let slot = statement.kind == .set ? index(of: statement.result) : target
      let value = source(operands[0])
      return { $0.frame[slot] = value($0) }
    case .branch:
      let (holds, then, otherwise) = (test(operands[0]), step(blocks[0]), step(blocks[1]))
      guard !blocks[1].isEmpty else { return { if holds($0) { try then($0) } } }
      return { try holds($0) ? then($0) : otherwise($0) }
    case .ifPresent:
      let (value, slot) = (source(operands[0]), index(of: statement.result))
      let (then, otherwise) = (step(blocks[0]), step(blocks[1]))
      return { machine in
        machine.frame[slot] = value(machine)
        try machine.frame[slot].isPresent ? then(machine) : otherwise(machine)
      }
    case .unlessNull:
      let (value, null) = (step(blocks[0]), step(blocks[1]))
      return { try $0.scanner.skipNull() ? null($0) : value($0) }
    case .fail(let refusal):
      let error = error(for: refusal, operands[...])
      return { throw error($0) }
    case .check(let refusal):
      let (holds, error) = (test(operands[0]), error(for: refusal, operands.dropFirst()))
      return { if !holds($0) { throw error($0) } }
    case .require(let refusal):
      let (value, slot) = (source(operands[0]), index(of: statement.result))
      let error = error(for: refusal, operands.dropFirst())
      return { machine in
        machine.frame[slot] = value(machine)
        if !machine.frame[slot].isPresent { throw error(machine) }
      }
    case .select: return select(by: source(operands[0]), among: blocks[0])
    case .match: return match(source(operands[0]), among: blocks[0])
    case .members(let undeclared, let forbidden, _):
      return members(blocks[0], undeclared, forbidden: forbidden, keepingIn: statement.result)
    case .arm: return step(blocks[0])
    case .carry(let cell):
      let value = source(operands[0])
      guard medium == .output else {
        return { machine in
          let number = value(machine).checked.value
          machine.input.carried[cell] = number
        }
      }
      return { machine in
        let number = value(machine).checked.value
        machine.output.pointee.carried[cell] = number
      }
    case .isPacked:
      return medium == .output
        ? { $0.output.pointee.carried.isPacked = true } : { $0.input.carried.isPacked = true }
    case .continues:
      return medium == .output
        ? { $0.output.pointee.carried.continues = true } : { $0.input.carried.continues = true }
    case .endBits:
      guard medium != .output else { return { $0.output.pointee.endBits() } }
      return { machine in
        if !machine.input.carried.isPacked { try machine.checkSpareBits() }
        machine.input.endBits()
      }
    case .descend:
      return medium == .output ? { try $0.output.pointee.nest() } : { try $0.input.nest() }
    case .ascend: return medium == .output ? { $0.output.pointee.unnest() } : { $0.input.unnest() }
    case .call(let callee): return call(callee, operands, into: index(of: statement.result))
    case .path(let name):
      let body = step(blocks[0])
      return { do { try body($0) } catch { throw error.prefixed(by: name) } }
    case .inspect(let inspection):
      var wanted = demand
      wanted.inspection = max(inspection, demand.inspection ?? .surface)
      return step(blocks[0], yieldingTo: index(of: statement.result), wanted)
    case .note(let box): return step(for: box.remark, statement)
    case .read(let reading): return step(for: reading, statement)
    case .scan(let scanning): return step(for: scanning, statement)
    case .write(let writing): return step(for: writing, statement)
    case .convert(let conversion): return step(for: conversion, statement)
    }
  }

  private func select(by subject: Source, among arms: [Statement]) -> Step {
    let sets = arms.map {
      if case .arm(.integers(let set)) = $0.kind { set } else { IntegerSet([]) }
    }
    let (index, steps) = (SetIndex(sets), self.steps(arms))
    // Most tags and enums are small, and a table is quicker than a search.
    let end = sets.compactMap { $0.bounds?.lowerBound.exactly(Int.self) }.filter { $0 < 256 }.max()
    let table = (0...max(0, end ?? 0)).map {
      steps[index.owner(of: WideInteger($0)) ?? steps.count - 1]
    }
    return { machine in
      let number = subject(machine)
      if case .integer(let small) = number, UInt64(bitPattern: small) < table.count {
        return try table[Int(small)].run(machine)
      }
      try steps[number.wide.flatMap(index.owner) ?? steps.count - 1].run(machine)
    }
  }

  private func match(_ subject: Source, among arms: [Statement]) -> Step {
    guard let reference else { return { _ in } }
    let (steps, slots) = (self.steps(arms), arms.map { index(of: $0.result) })
    return { machine in
      let (name, payload) = try subject(machine).json.asCase(of: reference)
      let number = reference.type.number(ofCase: name)
      machine.frame[slots[number]] = .json(payload)
      try steps[number].run(machine)
    }
  }

  func procedure(for callee: Callee) -> Unmanaged<Procedure> {
    // Versions can share a procedure unless it names its version, as an encoder and a trace do.
    let isShared =
      !(callee.type.parent ?? callee.type).differsByVersion && medium != .output
      && style.audience != .survey
    let target = TypeReference(
      callee.type, version: isShared ? 0 : callee.version ?? reference?.version ?? 0)
    let hasParts =
      switch callee.type.shape {
      case .structure, .union: true
      case .enumeration, .alias: false
      }
    // The evaluator owns it, and a type may contain itself.
    return .passUnretained(
      evaluator.procedure(
        callee.purpose, of: target, style, hasParts ? demand.inner : demand,
        isResultWanted: demand.wantsLeaves))
  }

  private func call(_ callee: Callee, _ operands: [Expression], into slot: Int) -> Step {
    let (procedure, arguments) = (procedure(for: callee), operands.map(source))
    guard arguments.isEmpty else {
      return { machine in
        machine.frame[slot] = try procedure.takeUnretainedValue().run(on: machine) { frame in
          for index in arguments.indices { frame[index + 1] = arguments[index](machine) }
        }
      }
    }
    guard medium == .json, demand.keepsValues, demand.inspection != .inside,
      case .structure = callee.type.shape
    else { return { $0.frame[slot] = try procedure.takeUnretainedValue().run(on: $0) } }
    return { machine in
      let start = machine.scanner.offset
      let value = try procedure.takeUnretainedValue().run(on: machine)
      machine.frame[slot] = machine.scanner.offset - start <= machine.room ? value : .json([:])
    }
  }
}

extension Error {
  /// The same error, as seen from one step further out.
  func prefixed(by step: String) -> any Error {
    (self as? DecodeError)?.within(path: step) ?? narrowed(to: EncodeError.self).within(path: step)
  }
}
