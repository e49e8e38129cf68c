import WirejigCompiler
import WirejigCore

/// What ``Scope`` does with values, done with slots.
extension ScreenCompiler {
  typealias State = BinaryScreen.State
  typealias Test = (inout State) throws -> Bool

  mutating func test(_ condition: Condition, _ scope: Slots) -> Test {
    switch condition {
    case .not(let inner):
      let inner = test(inner, scope)
      return { try !inner(&$0) }
    case .all(let parts):
      let parts = parts.map { test($0, scope) }
      return { state in try parts.allSatisfy { try $0(&state) } }
    case .any(let parts):
      let parts = parts.map { test($0, scope) }
      return { state in try parts.contains { try $0(&state) } }
    case .isPresent(let path): return test(slot(of: path, scope), ifAbsent: false) { _, _ in true }
    case .isTrue(let path, let ifAbsent):
      return test(slot(of: path, scope), ifAbsent: ifAbsent) { found, _ in
        found.kind == .number ? found.number == 1 : nil
      }
    case .compare(let left, let comparison, let right, let ifAbsent):
      guard left.isInteger, right.isInteger else { return { _ in throw Stop.unsure } }
      let (left, right) = (wide(left, scope), wide(right, scope))
      return { try comparison.holds(left(&$0), right(&$0)) ?? ifAbsent }
    case .isCase(let path, let names, let ifAbsent):
      let slot = slot(of: path, scope)
      let numbers = names.map { WideInteger(number(of: $0, in: slot)) }
      return test(slot, ifAbsent: ifAbsent) { found, _ in
        found.kind == .name ? numbers.contains(found.number) : nil
      }
    case .equalsText(let path, let text, let ifAbsent):
      return test(slot(of: path, scope), ifAbsent: ifAbsent) { found, input in
        found.text(in: input).map {
          JSONValue.string(String(decoding: $0, as: UTF8.self)) == .string(text)
        }
      }
    case .matches(let path, let pattern, let ifAbsent):
      return test(slot(of: path, scope), ifAbsent: ifAbsent) { found, input in
        found.text(in: input).map { pattern.matches($0) }
      }
    case .contains(let path, let name):
      let slot = slot(of: path, scope)
      let bit = bits(of: [name], in: slot)
      return test(slot, ifAbsent: false) { found, _ in
        found.kind == .cases ? found.seen & bit != 0 : nil
      }
    case .isUnique(let path, let field, let except):
      let slot = slot(of: path, scope)
      let (allowed, isByCase) = (bits(of: except, in: slot), field == nil)
      return test(slot, ifAbsent: true) { found, _ in
        if found.kind == .cases && isByCase { return found.repeated & ~allowed == 0 }
        return found.kind != .opaque && found.number <= 1 ? true : nil
      }
    }
  }

  mutating func integer(_ operand: Operand, _ scope: Slots) -> (inout State) throws ->
    CheckedInteger
  {
    guard case .arithmetic(let left, let symbol, let right) = operand else {
      let wide = wide(operand, scope)
      return { CheckedInteger(try wide(&$0)?.exactly(Int64.self)) }
    }
    let (first, second) = (integer(left, scope), integer(right, scope))
    return { try first(&$0).combined(by: symbol, with: second(&$0)) }
  }

  private mutating func wide(_ operand: Operand, _ scope: Slots) -> (inout State) throws ->
    WideInteger?
  {
    switch operand {
    case .number(let value):
      let integer = value.integer
      return { _ in integer }
    case .arithmetic:
      let integer = integer(operand, scope)
      return { try integer(&$0).value.map { WideInteger($0) } }
    case .field(let path), .count(let path):
      let slot = slot(of: path, scope)
      return { state in
        switch state.slots[slot].kind {
        case .absent: nil
        case .opaque, .name: throw Stop.unsure
        case .number, .text, .bytes, .elements, .cases: state.slots[slot].number
        }
      }
    }
  }

  /// - Parameter decide: Returns nil if the slot does not tell.
  private func test(_ slot: Int, ifAbsent: Bool, _ decide: @escaping (Slot, ByteReader) -> Bool?)
    -> Test
  {
    { state in
      guard state.slots[slot].kind != .absent else { return ifAbsent }
      guard let answer = decide(state.slots[slot], state.input) else { throw Stop.unsure }
      return answer
    }
  }

  private mutating func slot(of path: ValuePath, _ scope: Slots) -> Int {
    // What has no slot is a parameter that was given no value, since a parameter has no parts.
    scope[path.names] ?? slot()
  }

  /// A case past the 64th has no bit, and a list that holds one is not of the kind `cases`.
  private mutating func bits(of names: [String], in slot: Int) -> UInt64 {
    names.reduce(0) { $0 | 1 << number(of: $1, in: slot) }
  }
}

extension BinaryScreen.Slot {
  fileprivate func text(in input: ByteReader) -> UnsafeRawBufferPointer? {
    kind == .text ? input.peekBytes(from: offset, to: offset + Int(number.magnitude)) : nil
  }
}
