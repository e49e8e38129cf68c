import WirejigCompiler
import WirejigCore

extension StepBuilder {
  func step(for remark: Remark, _ statement: Statement) -> Step {
    var body: Step { step(statement.blocks[0]) }
    let operands = statement.operands.map(source)
    switch remark {
    case .part(let part): return step(for: part, from: operands.first, body)
    case .show: return { _ in }
    case .fields:
      return { [body] machine in
        machine.observer.printer?.openObject(isSecret: machine.observer.isInSecret)
        try body(machine)
        machine.observer.printer?.closeObject()
      }
    case .span(let span):
      return { [isBinary = medium == .bytes] machine in
        guard machine.observer.survey != nil else { return }
        // An element of a packed list may end inside a byte.
        let end = operands[2].size(machine) + (isBinary && machine.input.carried.bit > 0 ? 1 : 0)
        machine.observer.note(
          operands[0](machine), span, at: operands[1].size(machine)..<end,
          group: operands.count > 3 ? operands[3](machine).bits : 0, room: machine.room)
      }
    case .implied(let key):
      return { machine in
        guard let printer = machine.observer.printer else { return }
        printer.key(key)
        printer.leaf(operands[0](machine).json, at: 0..<0, isSecret: machine.observer.isInSecret)
      }
    case .clue(let clue):
      return { [end = offset()] machine in
        machine.observer.trace?.evidence.add(
          clue, operands.map { $0(machine) }, upTo: end.size(machine), in: machine.input)
      }
    case .meet(let reference, let member):
      return { machine in
        machine.observer.trace?.meet(
          member ?? operands.first.flatMap { reference.type.name(ofCase: $0(machine)) },
          of: reference)
      }
    case .rule(let rule):
      return { [body] machine in
        do { try body(machine) } catch {
          if rule.isBroken(by: error.narrowed()) {
            machine.observer.trace?.brokenRules?.insert(rule)
          }
          throw error
        }
      }
    case .warn(let warning):
      return { machine in
        try machine.observer.warn(of: warning, operands.map { $0(machine) }, in: machine.input)
      }
    case .recover(let type):
      let slot = index(of: statement.result)
      return recover(step(statement.blocks[0], yieldingTo: slot), type, into: slot)
    case .tolerate:
      return { [body] in do { try body($0) } catch { try $0.observer.tolerate(error.narrowed()) } }
    case .ifSound:
      return { [body, then = step(statement.blocks[1]), target] machine in
        let count = machine.observer.result.errors.count
        try body(machine)
        guard machine.observer.result.errors.count == count else {
          machine.frame[target] = .opaque
          return
        }
        try then(machine)
      }
    case .admit(.fields(let reference)):
      let slot = index(of: statement.operands[0].slot)
      return { $0.frame[slot] = .fields(try $0.frame[slot].json.asFields(of: reference)) }
    case .admit(let admission): return { try operands[0]($0).json.expect(admission) }
    case .damage(let site):
      return step(
        for: site, operands.first ?? Source(slot: 0), into: index(of: statement.result),
        step(statement.blocks.first ?? []))
    }
  }

  /// - Parameter start: Nil unless the fields are being watched.
  private func step(for part: Remark.Part, from start: Source?, _ body: @escaping Step) -> Step {
    let (step, notes) = (part.step, part.notes)
    let led: Step =
      part.leadsErrors ? { do { try body($0) } catch { throw error.prefixed(by: step) } } : body
    guard let start else {
      return { machine in try machine.observer.noting(under: step) { try led(machine) } }
    }
    let (end, isUnknown) = (offset(), part.caseName == Shape.unknownKey)
    return { machine in
      let observer = machine.observer
      if let key = part.key { observer.printer?.key(key) }
      if let name = part.caseName {
        observer.printer?.openCase(name, isSecret: observer.isInSecret)
      }
      try observer.noting(under: step, notes: notes) {
        let (start, wasUnknown) = (start.size(machine), observer.isInUnknownCase)
        let secret = observer.enterSecret(if: notes.isSecret)
        let (printer, wasDerived) = (observer.printer, observer.isInDerivedPart)
        if part.isDerived { (observer.printer, observer.isInDerivedPart) = (nil, true) }
        observer.isInUnknownCase = wasUnknown || isUnknown
        defer {
          (observer.printer, observer.isInDerivedPart) = (printer, wasDerived)
          observer.isInUnknownCase = wasUnknown
          observer.leaveSecret(secret, from: start, to: end.size(machine))
        }
        try led(machine)
      }
      if part.caseName != nil { observer.printer?.closeObject() }
    }
  }

  private func recover(_ body: @escaping Step, _ type: ValueType, into slot: Int) -> Step {
    { machine in
      _ = machine.scanner.startOfValue()
      let start = machine.scanner
      do { try body(machine) } catch {
        var ahead = start
        if machine.observer.survey != nil, (try? ahead.skipValue()) != nil {
          machine.observer.mark(.refused(type), at: start.offset..<ahead.offset, isNeeded: true)
        }
        try machine.observer.tolerate(error.narrowed())
        (machine.scanner, machine.frame[slot]) = (start, .opaque)
        try machine.scanner.skipValue()
      }
    }
  }

  private func step(
    for site: Remark.DamageSite, _ value: Source, into slot: Int, _ body: @escaping Step
  )
    -> Step
  {
    /// For bytes that may stand in place of the block's.
    func replacing(_ wrong: @escaping (Damage, JSONValue) -> [UInt8]?) -> Step {
      { machine in
        guard let bytes = machine.damage.flatMap({ wrong($0, value(machine).json) }) else {
          return try body(machine)
        }
        machine.output.pointee.bytes(bytes)
      }
    }
    switch site {
    case .float(let float):
      return { machine in
        let wrong = machine.damage?.float(float).map { JSONValue(float: $0, bits: 64) }
        machine.frame[slot] = wrong.map(Datum.json) ?? value(machine)
      }
    case .list(let length):
      return { machine in
        let elements = value(machine).json.elements ?? []
        machine.frame[slot] = .json(.array(machine.damage?.list(elements, length) ?? elements))
      }
    case .text(let length): return replacing { $0.bytes(($1.string ?? "").utf8, length) }
    case .bytes(let length): return replacing { $0.bytes((try? $1.asBytes()) ?? [], length) }
    case .json(let type): return replacing { $0.json($1, type) }
    case .key:
      return replacing { damage, _ in damage.strikes() ? Array(#""unlisted":"#.utf8) : nil }
    case .member: return { for _ in 0..<($0.damage?.timesToWriteMember() ?? 1) { try body($0) } }
    case .strangeKey(let forbidden):
      return { machine in
        guard let key = machine.damage?.strangeKey(besides: forbidden) else { return }
        machine.output.pointee.member(key: key)
        machine.output.pointee.json("1")
      }
    case .spaces(let limit):
      return { machine in
        let size = machine.output.pointee.offset - value.size(machine)
        machine.output.pointee.bytes(machine.damage?.spaces(past: limit - size) ?? [])
      }
    }
  }
}
