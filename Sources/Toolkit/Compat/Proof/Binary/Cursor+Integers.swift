import WirejigCompiler
import WirejigCore
import WirejigEngine

/// What a reader's integer turns out to be.
enum Reading {
  case constant(WideInteger, of: Cell?)
  /// One of the writer's integers, which comes out the same if it lies in the set.
  case cell(Cell, agreeing: IntegerSet)
  /// Bits of these, in no order that keeps their value.
  case mixed([Cell])

  var cells: [Cell] {
    switch self {
    case .constant(_, let cell): cell.map { [$0] } ?? []
    case .cell(let cell, _): [cell]
    case .mixed(let cells): cells
    }
  }
}

extension Cursor {
  /// - Parameter bits: From the lowest.
  func reading(_ bits: [Bit], as integer: IntegerType) -> Reading {
    let known = bits.map(value)
    let first = bits.first.flatMap { if case .of(let cell, 0) = $0 { cell } else { nil } }
    if known.allSatisfy({ $0 != nil }) {
      let word = known.reversed().reduce(UInt64(0)) { $0 << 1 | ($1 == true ? 1 : 0) }
      var stored = IntegerType(IntegerKind(bits: bits.count, isSigned: integer.kind.isSigned))
      stored.code = integer.code
      guard let raw = stored.raw(ofBits: word) else { return .mixed(first.map { [$0] } ?? []) }
      return .constant(raw, of: first.flatMap { facts[$0.variable].onlyValue == raw ? $0 : nil })
    }
    let count = bits.enumerated().prefix {
      if case .of(let cell, $0.offset) = $0.element { cell === first } else { false }
    }.count
    guard let cell = first, known[count...].allSatisfy({ $0 == false }) else {
      var seen: Set<Variable> = []
      return .mixed(
        zip(bits, known).compactMap { $1 == nil ? $0.cell : nil }.filter {
          seen.insert($0.variable).inserted
        })
    }
    let own = cell.integer
    if count == cell.width, count == bits.count, own.code == integer.code,
      own.kind.isSigned == integer.kind.isSigned
    {
      return .cell(cell, agreeing: .everything)
    }
    let plainBits = min(
      count, cell.width - (own.kind.isSigned ? 1 : 0), bits.count - (integer.kind.isSigned ? 1 : 0))
    var largest = plainBits == 0 ? 0 : UInt64.max >> (64 - plainBits)
    if own.code == .bcd, integer.code == .bcd {
      largest = (0..<count / 4).reduce(1 << (count % 4)) { product, _ in product * 10 } - 1
    } else if own.code == .bcd || integer.code == .bcd {
      largest = min(largest, 9)
    }
    return .cell(cell, agreeing: IntegerSet([0...WideInteger(largest)]))
  }

  /// Nil unless the bit is the same in all messages.
  func value(of bit: Bit) -> Bool? {
    switch bit {
    case .fixed(let value): return value
    case .of(let cell, let index):
      guard let ends = facts[cell.variable].bounds else { return nil }
      let highest = cell.integer.bits(of: ends.upperBound)
      if ends.lowerBound == ends.upperBound { return highest >> index & 1 == 1 }
      return !ends.lowerBound.isNegative && highest >> index == 0 ? false : nil
    }
  }

  /// The next bytes, if they are exposed and the same in all messages.
  func constantBytes(_ count: Int) -> [UInt8]? {
    let byte = IntegerType(IntegerKind(bits: 8, isSigned: false))
    let values = bytes(count)?.compactMap {
      if case .constant(let raw, _) = reading($0, as: byte) { raw.exactly(UInt8.self) } else { nil }
    }
    return values?.count == count ? values : nil
  }
}
