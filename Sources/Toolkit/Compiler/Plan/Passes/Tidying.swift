/// Drops what nobody reads, and the copies that lowering leaves behind.
extension [Statement] {
  func pruned() -> Self {
    var tidier = Tidier(mergesCopies: false)
    return tidier.tidy(self)
  }

  /// For the end, as versions that use a value differently would no longer look alike.
  func tidied() -> Self {
    var tidier = Tidier(mergesCopies: true)
    return tidier.tidy(self)
  }
}

/// Walks backwards, and so knows which slots are still to be read.
private struct Tidier {
  let mergesCopies: Bool
  private var live = ScopedTable<Slot, Bool>()

  init(mergesCopies: Bool) { self.mergesCopies = mergesCopies }

  mutating func tidy(_ block: [Statement]) -> [Statement] {
    var block = block
    var kept: [Statement] = []
    var origins: [Slot: Int] = [:]
    for (index, statement) in block.enumerated() where mergesCopies && !statement.bindsResult {
      if let result = statement.result { origins[result] = origins[result] ?? index }
    }
    for index in block.indices.reversed() {
      var statement = block[index]
      if statement.kind == .set, let target = statement.result {
        guard live[target] != nil else { continue }
        if let source = statement.operands[0].slot, live[source] == nil,
          let origin = origins[source], origin < index,
          source.sort == target.sort || origin == index - 1 && block[origin].canWiden
        {
          for earlier in origin..<index { block[earlier].rename(source, to: target) }
          origins[target] = Swift.min(origin, origins[target] ?? origin)
          continue
        }
      }
      if tidy(&statement) { kept.append(statement) }
    }
    return kept.reversed()
  }

  /// - Returns: Whether it still does anything.
  private mutating func tidy(_ statement: inout Statement) -> Bool {
    let isSequence = statement.kind.runsBlocksInTurn
    var reads: [Slot] = []
    var isRead = false
    for index in statement.blocks.indices.reversed() {
      let mark = live.mark
      statement.blocks[index] = tidy(statement.blocks[index])
      guard !isSequence else { continue }
      live.undo(to: mark)
      for inner in statement.blocks[index] { inner.forEachRead { reads.append($0) } }
    }
    if let result = statement.result {
      isRead = statement.bindsResult ? reads.contains(result) : live[result] != nil
    }
    if !isRead { statement.dropResult() }
    if statement.kind.isOnlyItsBlocks, statement.blocks.allSatisfy(\.isEmpty) { return false }
    for operand in statement.operands { operand.forEachSlot { live[$0] = true } }
    for slot in reads where !statement.bindsResult || slot != statement.result { live[slot] = true }
    return true
  }
}

extension Statement.Kind {
  fileprivate var runsBlocksInTurn: Bool {
    switch self {
    case .path, .note: true
    default: false
    }
  }

  fileprivate var isOnlyItsBlocks: Bool {
    switch self {
    case .branch, .ifPresent, .path: true
    default: false
    }
  }
}

extension Statement {
  /// Whether its result can go straight into a slot that may also be absent or null.
  fileprivate var canWiden: Bool {
    switch kind {
    case .require, .members: false
    default: true
    }
  }

  fileprivate mutating func dropResult() {
    switch kind {
    case .ifPresent: (kind, operands[0]) = (.branch, operands[0].isPresent)
    case .require(let refusal): (kind, operands[0]) = (.check(refusal), operands[0].isPresent)
    case .read(.integer(_, .bytes(let count, _))): (kind, operands) = (.read(.skip), [.size(count)])
    case .read(.rest), .write: break
    default: return
    }
    result = nil
  }

  fileprivate mutating func rename(_ source: Slot, to target: Slot) {
    if result == source { result = target }
    for index in operands.indices { operands[index].rename(source, to: target) }
    for outer in blocks.indices {
      for index in blocks[outer].indices { blocks[outer][index].rename(source, to: target) }
    }
  }
}

extension Expression {
  fileprivate mutating func rename(_ source: Slot, to target: Slot) {
    if slot == source { self = Expression(target) }
    for index in operands.indices { operands[index].rename(source, to: target) }
  }
}
