import WirejigCore

/// A computation that cannot fail, and reads no bytes.
package struct Expression: Hashable {
  package indirect enum Kind: Equatable {
    case slot(Slot)
    case integer(WideInteger)
    /// Any other constant, as values are written in JSON.
    case constant(JSONValue)
    case absent

    /// Where the reader or writer stands, less so many bytes.
    case offset(back: Int)
    case remaining
    /// What the last element of a list left in this cell, if there was one.
    case carried(Int)
    /// The byte at an offset, if there is one.
    case byteAt
    /// The unsigned integer at an offset that has been passed.
    case word(byteCount: Int, ByteOrder)
    /// The bytes between two offsets.
    case stretch
    /// Where the next JSON value starts.
    case startOfValue
    /// Only in a routine that spans versions.
    case inVersions([Int])

    case not
    case all
    case any
    /// The second operand if the first holds, and else the third.
    case choose
    case isPresent
    /// Absent for null.
    case nonNull
    /// The first operand, or the second if that is absent.
    case orElse
    /// The second operand, with the first in this slot; or the third if the first is absent.
    case whenPresent(Slot)

    /// A struct's field. It is absent if the struct is.
    case member(String)
    /// The elements of a list or map, or the bytes of anything else. It is absent if that is.
    case count
    case compare(Comparison)
    /// Two scalars are the same value.
    case equals
    case within(IntegerSet)
    case withinFloats([ClosedRange<Double>])
    case isCase([String])
    case equalsText(String)
    case matches(TextPattern)
    /// A list has one of these cases, perhaps not counting its last element.
    case contains([String], beforeLast: Bool)
    /// No two elements have the same value, case or field. Of enums and unions only `cases` count.
    case isUnique(cases: [String], field: String?)

    /// On sizes, which cannot overflow.
    case sum
    case difference
    /// One of `+ - * / % &` in 64 bits. It is absent on overflow, or if an operand is.
    case arithmetic(Character)
    /// One of `+ - * / %` on signed 64-bit integers that are known not to overflow.
    case exact(Character)
    /// A bool, or an integer that fits, as the integer of this sort.
    case convert
    case bitField(shift: Int, width: Int)
    case signMagnitude(width: Int)
    /// The value for a raw integer.
    case scaled(IntegerType)
    /// A scaled value as it will be written, which is on its nearest step if the writer rounds.
    case onStep(Scale)
    /// Of some runs of bytes in turn.
    case checksum(Checksum)

    /// An owned value for a borrowed one, or for a token.
    case copy
    /// A struct with these fields, one for each operand.
    case structure([String])
    /// A case, with any operand as what it holds.
    case choice(String)
    case caseOfRaw(Callee)
  }

  package let kind: Kind
  package var operands: [Expression]
  package let sort: Sort

  package init(_ kind: Kind, _ operands: [Expression] = [], _ sort: Sort) {
    (self.kind, self.operands, self.sort) = (kind, operands, sort)
  }

  package init(_ slot: Slot) { self.init(.slot(slot), [], slot.sort) }

  package var slot: Slot? { if case .slot(let slot) = kind { slot } else { nil } }

  package var integer: WideInteger? { if case .integer(let value) = kind { value } else { nil } }

  /// Nil unless it is a constant bool.
  package var truth: Bool? { if case .constant(.bool(let value)) = kind { value } else { nil } }

  package func forEachSlot(_ body: (Slot) -> Void) {
    if let slot { body(slot) }
    for operand in operands { operand.forEachSlot(body) }
  }

  package func hash(into hasher: inout Hasher) {
    if case .member(let name) = kind { hasher.combine(name) }
    hasher.combine(slot)
    hasher.combine(operands)
  }
}

/// Constructors that leave out what is settled already.
extension Expression {
  static var offset: Self { Self(.offset(back: 0), [], .size) }
  static var remaining: Self { Self(.remaining, [], .size) }

  static func size(_ value: Int) -> Self { Self(.integer(WideInteger(value)), [], .size) }
  static func int64(_ value: Int64) -> Self {
    Self(.integer(WideInteger(value)), [], .integer(.int64))
  }

  static func bytes(_ bytes: [UInt8]) -> Self { constant(.string(Hex.string(bytes)), .bytes) }

  static func truth(_ value: Bool) -> Self { Self(.constant(.bool(value)), [], .bool) }

  static func constant(_ value: JSONValue, _ type: ValueType) -> Self {
    guard case .integer = type.withoutNull, let integer = WideInteger(value) else {
      return Self(.constant(value), [], .value(value == .null ? type : type.withoutNull))
    }
    return Self(.integer(integer), [], .value(type.withoutNull))
  }

  static func all(_ parts: [Self]) -> Self { join(parts, .all, neutral: true) }
  static func any(_ parts: [Self]) -> Self { join(parts, .any, neutral: false) }

  private static func join(_ parts: [Self], _ kind: Kind, neutral: Bool) -> Self {
    let open = parts.flatMap { $0.kind == kind ? $0.operands : [$0] }.filter { $0.truth != neutral }
    if open.contains(where: { $0.truth != nil }) { return .truth(!neutral) }
    return open.count > 1 ? Self(kind, open, .bool) : open.first ?? .truth(neutral)
  }

  static func choose(_ test: Self, _ first: Self, _ second: Self) -> Self {
    test.truth.map { $0 ? first : second } ?? Self(.choose, [test, first, second], first.sort)
  }

  package var negated: Self {
    truth.map { .truth(!$0) } ?? (kind == .not ? operands[0] : Self(.not, [self], .bool))
  }

  var isPresent: Self { sort.isOptional ? Self(.isPresent, [self], .bool) : .truth(true) }

  var nonNull: Self {
    guard sort.isNullable else { return self }
    return Self(.nonNull, [self], Sort.value(sort.type.withoutNull, sort.holding).optional())
  }

  var count: Self { Self(.count, [self], Sort.size.optional(sort.isOptional)) }

  func orElse(_ fallback: Self) -> Self {
    sort.isOptional ? Self(.orElse, [self, fallback], sort.optional(false)) : self
  }

  func test(_ kind: Kind, _ others: Self...) -> Self { Self(kind, [self] + others, .bool) }

  func equals(_ other: Self) -> Self { test(.compare(.equal), other) }

  func minus(_ other: Self) -> Self { Self(.difference, [self, other], .size) }

  func plus(_ count: Int) -> Self {
    if case .offset(let back) = kind, back >= count {
      return Self(.offset(back: back - count), [], .size)
    }
    return count == 0 ? self : Self(.sum, [self, .size(count)], .size)
  }

  var int64: Self { converted(to: .integer(.int64)) }

  /// - Precondition: Both are signed 64-bit integers, and so is the result.
  func exactly(_ symbol: Character, _ other: Self) -> Self {
    if integer == 0, symbol == "+" { return other }
    let isNeutral = symbol != "%" && other.integer == ("+-".contains(symbol) ? 0 : 1)
    return isNeutral ? self : Self(.exact(symbol), [self, other], sort)
  }

  /// Absent on overflow.
  func checked(_ symbol: Character, _ other: Self) -> Self {
    Self(.arithmetic(symbol), [self, other], Sort.integer(.int64).optional())
  }

  func isIn(_ set: IntegerSet) -> Self {
    let machine = IntegerSet([(sort.machineKind ?? .int64).range])
    return machine.isSubset(of: set) || set.isEmpty
      ? .truth(!set.isEmpty) : test(.within(set.intersection(machine)))
  }

  /// As another integer, which holds its value.
  func converted(to target: Sort) -> Self {
    if let integer { return Self(.integer(integer), [], target) }
    let isSame = sort.machineKind == target.machineKind && sort.base != .value(.bool)
    return isSame ? self : Self(.convert, [self], target)
  }
}
