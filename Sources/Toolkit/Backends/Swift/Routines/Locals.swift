import WirejigCompiler

/// What each slot is called in Swift. Names are free again at the end of a block.
struct Locals {
  private var names = ScopedTable<Slot, String>()
  /// Each name, with the last number that has been put after it to make another.
  private var taken = ScopedTable<String, Int>()

  subscript(slot: Slot) -> String? {
    get { names[slot] }
    set { names[slot] = newValue }
  }

  var mark: (Int, Int) { (names.mark, taken.mark) }

  mutating func undo(to mark: (Int, Int)) {
    names.undo(to: mark.0)
    taken.undo(to: mark.1)
  }

  /// - Parameter hint: One or more words.
  mutating func newName(_ hint: String) -> String {
    let words = hint.split(separator: " ").map {
      Identifiers.typeName(String($0.drop { !$0.isLetter }))
    }
    var stem = Identifiers.memberName(words.first ?? "") + words.dropFirst().joined()
    if stem.isEmpty { stem = "value" }
    if Identifiers.keywords.contains(stem) || ["init", "self"].contains(stem) { stem += "Value" }
    var (name, number) = (stem, taken[stem] ?? 1)
    while taken[name] != nil || Identifiers.reservedLocals.contains(name) {
      (name, number) = ("\(stem)\(number + 1)", number + 1)
    }
    taken[name] = 1
    taken[stem] = number
    return name
  }
}

extension SlotUses {
  func isYielded(_ slot: Slot, at index: Int) -> Bool {
    isInlined(slot, at: index) && block[index + 1].kind == .yield
      && block[index + 1].operands[0].slot == slot
  }

  /// Whether the statement after this one is all that reads its result, and reads nothing else.
  func isInlined(_ slot: Slot, at index: Int) -> Bool {
    guard let use = uses[slot], use.reads == 1, use.writers == 1, use.last == index + 1,
      case let next = block[index + 1], next.operands.count == 1, !slot.sort.isOptional,
      !slot.sort.isNullable, !block[index].isCompound,
      !next.canFail || next.path == block[index].path
    else { return false }
    // What an earlier statement has put into this one may fail, and under a path of its own.
    if index > 0, block[index].kind == .set, let earlier = block[index - 1].result,
      block[index].operands[0].onlyWraps(earlier)
    {
      return false
    }
    switch next.kind {
    case .set, .yield, .select, .write(.integer), .write(.jsonInteger), .read(.narrow),
      .read(.skip):
      return next.operands[0].onlyWraps(slot)
    default: return false
    }
  }
}

/// Where a statement's result goes.
struct Destination {
  let slot: Slot?
  let uses: SlotUses
  private let index: Int

  init(_ slot: Slot?, at index: Int, _ uses: SlotUses) {
    (self.slot, self.index, self.uses) = (slot, index, uses)
  }

  static var nowhere: Self { Self(nil, at: 0, SlotUses([]) { _ in false }) }

  var isRead: Bool { slot.map(uses.isRead) ?? false }
  var isVariable: Bool { slot.map(uses.isReassigned) ?? false }
  var isYielded: Bool { slot.map { uses.isYielded($0, at: index) } ?? false }
  var isInlined: Bool { slot.map { uses.isInlined($0, at: index) } ?? false }
}

extension Statement {
  /// Whether its text would need parentheses inside another.
  fileprivate var isCompound: Bool {
    guard kind == .set else { return false }
    return ![.convert, .copy].contains(operands[0].kind) && !operands[0].isBitField
  }
}

extension Expression {
  fileprivate var isBitField: Bool { if case .bitField = kind { true } else { false } }

  fileprivate func onlyWraps(_ inner: Slot) -> Bool {
    if slot == inner { return true }
    switch kind {
    case .convert, .bitField, .signMagnitude, .scaled, .copy, .choice, .compare:
      return operands.first?.onlyWraps(inner) == true
        && operands.dropFirst().allSatisfy { $0.integer != nil }
    default: return false
    }
  }
}
