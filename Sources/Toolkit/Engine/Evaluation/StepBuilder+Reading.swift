import WirejigCompiler
import WirejigCore

extension StepBuilder {
  func step(for reading: Reading, _ statement: Statement) -> Step {
    let (slot, operands) = (index(of: statement.result), statement.operands.map(source))
    let first = operands.first ?? Source(slot: 0)
    /// For a value of a fixed size, all of whose bit patterns are valid.
    func leaf(size: Int, _ read: @escaping (inout ByteReader) throws -> JSONValue) -> Step {
      guard !demand.wantsLeaves else { return { $0.frame[slot] = .json(try read(&$0.input)) } }
      return { machine in
        try machine.input.skip(size)
        machine.frame[slot] = .opaque
      }
    }
    switch reading {
    case .integer(let kind, let storage): return readInteger(kind, storage, into: slot)
    case .bits(let kind, let order) where kind.isSigned:
      return {
        $0.packing = order
        $0.frame[slot] = .integer(try $0.input.integer(Int64.self, bitCount: first.size($0), order))
      }
    case .bits(_, let order):
      return {
        $0.packing = order
        $0.frame[slot] = Datum(try $0.input.integer(UInt64.self, bitCount: first.size($0), order))
      }
    case .digits(let kind, let digits, let allowed):
      let type = kind.machineType
      return { $0.frame[slot] = try $0.input.datum(type, digits, allowed: allowed) }
    case .separator(let bytes): return { try $0.input.expect(separator: bytes) }
    case .skipFiller(let byte): return { $0.input.skip(filler: byte) }
    case .marker(let marker): return { $0.frame[slot] = .bool(marker.take(from: &$0.input)) }
    case .coded(let coding):
      return coded(coding, step(statement.blocks[0], yieldingTo: slot), into: slot)
    case .peekByte: return { $0.frame[slot] = .integer(Int64(try $0.input.peekByte())) }
    case .float(32, let order):
      return {
        $0.frame[slot] = .float(
          Double(Float(bitPattern: try $0.input.integer(UInt32.self, order))), bits: 32)
      }
    case .float(_, let order):
      return {
        $0.frame[slot] = .float(
          Double(bitPattern: try $0.input.integer(UInt64.self, order)), bits: 64)
      }
    case .medicalFloat(16, let order):
      return leaf(size: 2) { JSONValue(MedicalFloat(bits: try $0.integer(UInt16.self, order))) }
    case .medicalFloat(_, let order):
      return leaf(size: 4) { JSONValue(MedicalFloat(bits: try $0.integer(UInt32.self, order))) }
    case .uuid(let order): return leaf(size: 16) { .string(try $0.uuid(order).description) }
    case .address(let order):
      return leaf(size: 6) {
        .string(
          DeviceAddress(truncating: try $0.integer(UInt64.self, byteCount: 6, order)).description)
      }
    case .text: return { $0.frame[slot] = .text(try $0.input.text(count: $0.input.remaining).utf8) }
    case .rest: return { $0.frame[slot] = .bytes($0.input.rest()) }
    case .skip: return { try $0.input.skip(first.size($0)) }
    case .skipPadding(let size, true):
      return { try $0.input.skipPadding(toMultipleOf: size, since: first.size($0)) }
    case .skipPadding(let size, false):
      return { try $0.input.skipPadding(to: size, since: first.size($0)) }
    case .expect(let bytes): return { try $0.input.expect(bytes) }
    case .expectRest(let length): return { try $0.input.expectRest(length) }
    case .expectSize(let limit):
      return { try $0.input.expectSize(atMost: limit, since: first.size($0)) }
    case .verifyText(let pattern):
      return { [start = operands[1]] machine in
        guard case .text(let utf8) = first(machine) else { return }
        try pattern.verify(WireText(checked: utf8), at: start.size(machine))
      }
    case .verifyChecksum(let checksum, let storage):
      return verify(checksum.withTable, storage, operands)
    case .select(let selector): return { $0.frame[slot] = .size(try selector.select($0.input)) }
    case .narrow where operands.count == 1:
      return { $0.frame[slot] = .limit(try $0.input.narrow(toCount: first.size($0))) }
    case .narrow:
      return { [start = operands[1]] in
        $0.frame[slot] = .limit(try $0.input.narrow(toCount: first.size($0), from: start.size($0)))
      }
    case .narrowLeaving:
      return { $0.frame[slot] = .limit(try $0.input.narrow(leaving: first.size($0))) }
    case .narrowBefore(let terminator, let escape):
      return { $0.frame[slot] = .limit(try $0.input.narrow(before: terminator, escape: escape)) }
    case .narrowUpTo(let stop): return { $0.frame[slot] = .limit(try $0.input.narrow(upTo: stop)) }
    case .narrowTrimming(let pad):
      return { $0.frame[slot] = .limit(try $0.input.narrow(trimming: pad)) }
    case .narrowToWholeElements(let filler):
      let stepOver = step(statement.blocks[0])
      return { machine in
        var input = machine.input
        let outer = try input.narrow { ahead throws(DecodeError) in
          try machine.run(stepOver, on: &ahead)
          if let filler { ahead.skip(filler: filler) }
        }
        (machine.input, machine.frame[slot]) = (input, .limit(outer))
      }
    case .widen: return { if case .limit(let outer) = first($0) { try $0.input.widen(to: outer) } }
    case .list(let bound, let filler):
      return list(statement, bound, first, filler: filler, into: slot)
    case .numbers: preconditionFailure("only views hold numbers in place")
    case .document(let syntax):
      let body = step(statement.blocks[0], yieldingTo: slot, in: .json)
      return { machine in
        var input = machine.input
        let bytes = input.bytes(from: input.offset, to: input.offset + input.remaining)
        defer { machine.input = input }
        try machine.observer.reading(bytes, as: syntax, at: input.offset) {
          try syntax.read(from: &input, packsFloats: false) { scanner throws(DecodeError) in
            scanner.keepsValues = false
            try machine.run(body, on: &scanner)
          }
        }
      }
    }
  }

  private func readInteger(_ kind: IntegerKind, _ storage: IntegerStorage, into slot: Int) -> Step {
    switch (storage, kind.isSigned) {
    case (.bytes(1, _), false): { $0.frame[slot] = .integer(Int64(try $0.input.byte())) }
    case (.bytes(let count, let order), false):
      { $0.frame[slot] = Datum(try $0.input.integer(UInt64.self, byteCount: count, order)) }
    case (.bytes(let count, let order), true):
      { $0.frame[slot] = .integer(try $0.input.integer(Int64.self, byteCount: count, order)) }
    case (.varint(let format), false):
      { $0.frame[slot] = Datum(try $0.input.integer(UInt64.self, format)) }
    case (.varint(let format), true):
      { $0.frame[slot] = .integer(try $0.input.integer(Int64.self, format)) }
    default: preconditionFailure("the planner reads this by other primitives")
    }
  }

  private func verify(_ checksum: Checksum, _ storage: IntegerStorage, _ operands: [Source]) -> Step
  {
    let givesHints = style.audience != .screen
    return { machine in
      let (stated, offset) = (operands[0](machine).bits, operands[1].size(machine))
      let sum = operands.dropFirst(2).dropLast().reduce(checksum) {
        $1(machine).withBytes($0.after)
      }
      let last = operands[operands.count - 1](machine)
      let fault = last.withBytes { bytes -> DecodeError? in
        do throws(DecodeError) { try sum.verify(stated, of: bytes, at: offset) } catch {
          return error
        }
        return nil
      }
      guard let fault else { return }
      let all =
        givesHints
        ? operands.dropFirst(2).flatMap { $0(machine).withBytes { Array($0.prefix(1 << 17)) } } : []
      guard givesHints,
        let hint = all.withUnsafeBytes({ checksum.hint(for: stated, of: $0, in: storage) })
      else { throw fault }
      throw DecodeError(
        fault.code, at: offset, expected: fault.expected, found: fault.found,
        message: "\(fault.message); \(hint)")
    }
  }

  private func coded(_ coding: Coding, _ body: @escaping Step, into slot: Int) -> Step {
    { machine in
      var input = machine.input
      defer { machine.input = input }
      let wire = input.bytes(from: input.offset, to: input.offset + input.remaining)
      try machine.observer.reading(wire, in: coding, at: input.offset) {
        try coding.read(from: &input) { content throws(DecodeError) in
          try machine.run(body, on: &content)
          machine.frame[slot] = machine.frame[slot].detached
        }
      }
    }
  }

  private func list(
    _ statement: Statement, _ bound: ListBound, _ operand: Source, filler: UInt8?, into slot: Int
  ) -> Step {
    let item = freeSlot()
    let type = statement.result?.sort.type.element ?? .any
    let element = step(statement.blocks[0], yieldingTo: item, demand.ofElements(type))
    let isScreening = style.audience == .screen
    // An element that is left out brings a warning, which is all that a screen asks.
    let stepOver =
      statement.blocks.count > 1 && !isScreening ? StoredStep(run: step(statement.blocks[1])) : nil
    let (empty, room) = (Gathering(of: type, demand), room())
    return { machine in
      let end: ListEnd =
        switch bound {
        case .limit: .limit
        case .count: .count(operand.size(machine))
        case .sentinel(let byte): .sentinel(byte)
        case .before(let byte): .before(byte)
        case .bits: .bits(operand.size(machine))
        }
      let outer = machine.input.beginList()
      var elements = empty
      let (observer, room) = (machine.observer, room(machine))
      observer.printer?.openList(isSecret: observer.isInSecret)
      while true {
        if let filler {
          let start = machine.input.offset
          machine.input.skip(filler: filler)
          observer.note(.null, .ignored, at: start..<machine.input.offset, path: "(filler)")
        }
        guard !end.isReached(machine.input, after: elements.count) else { break }
        if isScreening {
          try element(machine)
        } else if let stepOver, let fault = machine.fault(in: element) {
          // Its path has no index, as the value has no such element.
          let start = machine.input.offset
          try observer.within(FieldPath.step(index: elements.count)) { try stepOver.run(machine) }
          try observer.warn(fault.code, fault)
          let bytes = start..<machine.input.offset
          observer.note(.null, .ignored, at: bytes, path: "(left out)", content: .unknown)
          continue
        } else {
          try observer.within(FieldPath.step(index: elements.count)) { try element(machine) }
        }
        elements.append(machine.frame[item], endingAt: machine.input.offset, room: room)
      }
      observer.printer?.closeList()
      try machine.checkSpareBits()
      machine.input.endList(outer)
      if case .sentinel = bound {
        try machine.input.skip(1)
        let end = machine.input.offset
        observer.note(.null, .ignored, at: end - 1..<end, path: "(end)")
      }
      machine.frame[slot] = elements.value
    }
  }
}

extension Machine {
  /// The bits that packed values leave of their last byte are reserved.
  func checkSpareBits() throws(DecodeError) {
    let used = Int(input.carried.bit)
    guard used > 0, let byte = input.peek(at: input.offset) else { return }
    try observer.warn(
      of: .reservedBits(packing == .little ? used..<8 : 0..<8 - used, 0, above: 0),
      [.integer(Int64(input.offset)), Datum(UInt64(byte))], in: input)
  }

  /// Tries a step and takes it back, as what has been printed or watched could not be.
  fileprivate func fault(in step: Step) -> DecodeError? {
    let before = (input, observer)
    observer = Observer(detail: .problems)
    defer { (input, observer) = before }
    do { try step(self) } catch { return error.narrowed(to: DecodeError.self) }
    return nil
  }
}

extension IntegerKind {
  fileprivate var machineType: any FixedWidthInteger.Type {
    let types: [any FixedWidthInteger.Type] =
      isSigned
      ? [Int8.self, Int16.self, Int32.self, Int64.self]
      : [UInt8.self, UInt16.self, UInt32.self, UInt64.self]
    return types[range.machineKind.bits.trailingZeroBitCount - 3]
  }
}

extension ByteReader {
  fileprivate mutating func datum(
    _ type: (some FixedWidthInteger).Type, _ digits: Digits, allowed: String
  ) throws -> Datum {
    Datum(WideInteger(try integer(type, digits, allowed: allowed)))
  }
}
