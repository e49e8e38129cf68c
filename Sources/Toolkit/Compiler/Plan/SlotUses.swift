/// How one block uses the slots that no block around it has declared.
package final class SlotUses {
  package struct Use {
    package let first: Int
    package var last: Int
    package var reads = 0
    package var writers = 0
  }

  package let block: [Statement]
  package private(set) var uses: [Slot: Use] = [:]
  /// By statement, the slots that it is the first to name.
  private var fresh: [Int: [Slot]] = [:]

  package init(_ block: [Statement], isDeclared: (Slot) -> Bool) {
    self.block = block
    for (index, statement) in block.enumerated() {
      func meet(_ slot: Slot) -> Bool {
        guard !isDeclared(slot) else { return false }
        if uses[slot] == nil { fresh[index, default: []].append(slot) }
        uses[slot, default: Use(first: index, last: index)].last = index
        return true
      }
      var written: Set<Slot> = []
      statement.forEachWrite { if meet($0), written.insert($0).inserted { uses[$0]?.writers += 1 } }
      statement.forEachRead { if meet($0) { uses[$0]?.reads += 1 } }
    }
  }

  /// The slots that a statement sets inside its blocks, and that outlive it.
  package func toDeclare(before index: Int) -> [Slot] {
    fresh[index, default: []].filter { slot in
      guard let use = uses[slot], use.writers > 0 else { return false }
      return use.last > index && block[index].result != slot
    }
  }

  package func isRead(_ slot: Slot) -> Bool { uses[slot]?.reads ?? 0 > 0 }
  package func isReadOnce(_ slot: Slot) -> Bool { uses[slot]?.reads == 1 }

  package func isReassigned(_ slot: Slot) -> Bool {
    guard let use = uses[slot] else { return false }
    return use.writers > 1 || block[use.first].reassigns(slot)
  }
}

extension Statement {
  /// Whether a compiler would see a second assignment on some way through it.
  fileprivate func reassigns(_ slot: Slot) -> Bool {
    if case .members = kind { return true }
    return blocks.contains { block in
      let writers = block.filter { statement in
        var writes = false
        statement.forEachWrite { if $0 == slot { writes = true } }
        return writes
      }
      return writers.count > 1 || writers.first?.reassigns(slot) == true
    }
  }
}
