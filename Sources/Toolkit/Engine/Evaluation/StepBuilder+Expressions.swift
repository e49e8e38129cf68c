import WirejigCompiler
import WirejigCore

/// An expression, ready to be evaluated. The commonest, a slot, takes no call.
struct Source {
  private let slot: Int
  private let compute: (Machine) -> Datum

  init(slot: Int) { (self.slot, compute) = (slot, { _ in .absent }) }
  init(_ compute: @escaping (Machine) -> Datum) { (slot, self.compute) = (-1, compute) }

  @inline(__always)
  func callAsFunction(_ machine: Machine) -> Datum {
    slot >= 0 ? machine.frame[slot] : compute(machine)
  }

  @inline(__always)
  func size(_ machine: Machine) -> Int {
    slot >= 0 ? machine.frame[slot].size : compute(machine).size
  }

  @inline(__always)
  func isPresent(_ machine: Machine) -> Bool {
    slot >= 0 ? machine.frame[slot].isPresent : compute(machine).isPresent
  }
}

extension StepBuilder {
  func offset(back: Int = 0) -> Source {
    switch medium {
    case .bytes: Source { .size($0.input.offset &- back) }
    case .json: Source { .size($0.scanner.offset &- back) }
    case .output: Source { .size($0.output.pointee.offset &- back) }
    }
  }

  private func bytes() -> (Machine, Int, Int) -> UnsafeRawBufferPointer {
    medium == .output
      ? { $0.output.pointee.bytes(from: $1, to: $2) } : { $0.input.bytes(from: $1, to: $2) }
  }

  /// How many bytes of a message are kept whole.
  func room() -> (Machine) -> Int { demand.inspection == .inside ? { _ in .max } : { $0.room } }

  func source(_ expression: Expression) -> Source {
    var parts: [Source] { expression.operands.map(source) }
    var first: Source { source(expression.operands[0]) }
    switch expression.kind {
    case .slot(let slot): return Source(slot: index(of: slot))
    case .integer(let value): return Source { [value = Datum(value)] _ in value }
    case .constant(.bool(let value)): return Source { _ in .bool(value) }
    case .constant(.string(let hex)) where expression.sort.type == .bytes:
      return Source { [value = Datum.data(Hex.bytes(hex) ?? [])] _ in value }
    case .constant(let value): return Source { _ in .json(value) }
    case .absent: return Source { _ in .absent }
    case .offset(let back): return offset(back: back)
    case .remaining: return Source { .size($0.input.remaining) }
    case .carried(let cell):
      return Source { [isWriting = medium == .output] in
        (isWriting ? $0.output.pointee.carried : $0.input.carried)[cell].map(Datum.integer)
          ?? .absent
      }
    case .byteAt:
      return Source { [first, bytes = bytes()] in
        bytes($0, first.size($0), first.size($0) + 1).first.map { .integer(Int64($0)) } ?? .absent
      }
    case .stretch:
      return Source { [first, end = source(expression.operands[1]), bytes = bytes()] in
        .bytes(bytes($0, first.size($0), end.size($0)))
      }
    case .word(let count, let order):
      return Source { [first] in Datum($0.input.word(at: first.size($0), byteCount: count, order)) }
    case .startOfValue: return Source { .size($0.scanner.startOfValue()) }
    case .choose:
      let (holds, one, other) = (
        test(expression.operands[0]), source(expression.operands[1]), source(expression.operands[2])
      )
      return Source { holds($0) ? one($0) : other($0) }
    case .nonNull:
      return Source { [first] in
        let value = first($0)
        return if case .json(.null) = value { .absent } else { value }
      }
    case .orElse:
      return Source { [first, fallback = source(expression.operands[1])] in
        let value = first($0)
        return value.isPresent ? value : fallback($0)
      }
    case .member(let name):
      return Source { [first] in
        switch first($0) {
        case .fields(let fields): Datum(fields[name])
        case .json(let value): Datum(value[name])
        default: .absent
        }
      }
    case .count:
      let type = expression.operands[0].sort.type
      let fallback: Datum = expression.sort.isOptional ? .absent : .integer(0)
      return Source { [first] in first($0).count(of: type).map(Datum.size) ?? fallback }
    case .sum: return Source { [parts] machine in .size(parts.reduce(0) { $0 + $1.size(machine) }) }
    case .difference:
      return Source { [first, second = source(expression.operands[1])] in
        .size(first.size($0) - second.size($0))
      }
    case .arithmetic(let symbol), .exact(let symbol):
      return Source { [first, second = source(expression.operands[1])] in
        first($0).checked.combined(by: symbol, with: second($0).checked).value.map(Datum.integer)
          ?? .absent
      }
    case .convert:
      guard expression.operands[0].sort == .bool else { return first }
      return Source { [holds = test(expression.operands[0])] in .integer(holds($0) ? 1 : 0) }
    case .bitField(let shift, let width):
      guard expression.sort.machineKind?.isSigned == true else {
        return Source { [first] in
          Datum(first($0).bits.bitField(UInt64.self, shift: shift, width: width))
        }
      }
      return Source { [first] in
        .integer(first($0).bits.bitField(Int64.self, shift: shift, width: width))
      }
    case .signMagnitude(let width):
      return Source { [first] in
        .integer(SignMagnitude.value(of: Int64(bitPattern: first($0).bits), width: width))
      }
    case .scaled(let integer): return Source { [first] in Datum(first($0).wide.map(integer.value)) }
    case .checksum(let checksum):
      return Source { [parts, checksum = checksum.withTable] machine in
        Datum(
          parts.reduce(checksum) { sum, part in part(machine).withBytes(sum.after) }.value(
            of: EmptyCollection()))
      }
    case .onStep: return first
    case .copy:
      return demand.wantsLeaves
        ? Source { [first] in .json(first($0).json) } : Source { _ in .opaque }
    case .structure(let names):
      return demand.buildsValues ? structure(names, parts) : Source { _ in .opaque }
    case .choice(let name): return choice(name, of: expression)
    case .caseOfRaw(let callee):
      return Source { [first, procedure = procedure(for: callee)] machine in
        (try? procedure.takeUnretainedValue().run(on: machine) { $0[1] = first(machine) })
          ?? .absent
      }
    case .inVersions, .not, .all, .any, .isPresent, .whenPresent, .compare, .equals, .within,
      .withinFloats, .isCase, .equalsText, .matches, .contains, .isUnique:
      return Source { [holds = test(expression)] in .bool(holds($0)) }
    }
  }

  private func structure(_ names: [String], _ values: [Source]) -> Source {
    Source { [room = room()] machine in
      var object = JSONObject()
      object.members.reserveCapacity(names.count)
      for (name, source) in zip(names, values) {
        guard case let datum = source(machine), datum.isPresent else { continue }
        let value = datum.json(keeping: room(machine))
        if name != Shape.unknownKey || value != [:] { object.append(name, value) }
      }
      return .json(.object(object))
    }
  }

  private func choice(_ name: String, of expression: Expression) -> Source {
    guard demand.buildsValues else {
      let number = expression.sort.type.reference?.type.number(ofCase: name) ?? 0
      return Source { _ in .choice(number) }
    }
    guard let held = expression.operands.first.map(source) else {
      return Source { _ in .json(.string(name)) }
    }
    return Source { [room = room()] in
      .json(JSONValue(case: name, held($0).json(keeping: room($0))))
    }
  }

  func step(for conversion: Conversion, _ statement: Statement) -> Step {
    let (value, slot) = (source(statement.operands[0]), index(of: statement.result))
    let offset = statement.operands.count > 1 ? source(statement.operands[1]) : value
    switch conversion {
    case .fromBCD:
      return { $0.frame[slot] = Datum(try BCD.value(of: value($0).bits, at: offset.size($0))) }
    case .statedLength(let measure):
      return { machine in
        let (stated, offset) = (value(machine), offset.size(machine))
        if case .large(let large) = stated {
          machine.frame[slot] = .size(try measure.length(statedBy: large, at: offset))
        } else {
          let small = Int64(bitPattern: stated.bits)
          machine.frame[slot] = .size(try measure.length(statedBy: small, at: offset))
        }
      }
    case .stating(let measure):
      return { $0.frame[slot] = .integer(try measure.stating(value.size($0))) }
    case .length where medium == .output:
      return { $0.frame[slot] = .size(try value($0).checked.requiredLength()) }
    case .length:
      return { $0.frame[slot] = .size(try value($0).checked.length(at: offset.size($0))) }
    case .unscale(let integer):
      return { $0.frame[slot] = Datum(try integer.raw(for: value($0).json)) }
    }
  }
}
