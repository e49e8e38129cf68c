/// Drops what nobody reads, and the copies that lowering leaves behind.
extension [Statement] {
  func pruned(slotCount: Int) -> Self { tidied(slotCount: slotCount, mergesCopies: false) }

  /// Copies are merged only at the end, as versions that use a value differently would no longer look alike.
  consuming func tidied(slotCount: Int, mergesCopies: Bool = true) -> Self {
    var tidier = Tidier(slotCount: slotCount, mergesCopies: mergesCopies)
    tidier.tidy(&self)
    return self
  }
}

/// Walks backwards, and so knows which slots are still to be read.
private struct Tidier {
  private let mergesCopies: Bool
  private var isLive: [Bool]
  /// The slots in the order in which they were found live, so that one arm can be hidden from another.
  private var found: [Int] = []

  init(slotCount: Int, mergesCopies: Bool) {
    self.mergesCopies = mergesCopies
    isLive = Array(repeating: false, count: slotCount)
  }

  mutating func tidy(_ block: inout [Statement]) {
    var kept = block.count
    for index in block.indices.reversed() where isNeeded(at: index, in: &block) {
      kept -= 1
      block.swapAt(index, kept)
    }
    block.removeFirst(kept)
  }

  private mutating func isNeeded(at index: Int, in block: inout [Statement]) -> Bool {
    guard case .set = block[index].kind, let target = block[index].result else {
      return tidy(&block[index])
    }
    guard isLive[target.number] else { return false }
    guard mergesCopies, let source = block[index].operands[0].slot, !isLive[source.number],
      let origin = block[..<index].lastIndex(where: { $0.result === source }),
      !block[origin].bindsResult,
      source.sort == target.sort || origin == index - 1 && block[origin].canWiden
    else { return tidy(&block[index]) }
    for earlier in origin..<index { block[earlier].rename(source, to: target) }
    return false
  }

  /// - Returns: Whether it still does anything.
  private mutating func tidy(_ statement: inout Statement) -> Bool {
    var reads: [Int] = []
    for index in statement.blocks.indices.reversed() {
      let mark = found.count
      tidy(&statement.blocks[index])
      guard !statement.kind.runsBlocksInTurn else { continue }
      for slot in found[mark...] { isLive[slot] = false }
      reads += found[mark...]
      found.removeLast(found.count - mark)
    }
    let bound = statement.bindsResult ? statement.result?.number : nil
    if let result = statement.result, !(bound.map(reads.contains) ?? isLive[result.number]) {
      statement.dropResult()
    }
    if statement.kind.isOnlyItsBlocks, statement.blocks.allSatisfy(\.isEmpty) { return false }
    for operand in statement.operands { operand.forEachSlot { find($0.number) } }
    for slot in reads where slot != bound { find(slot) }
    return true
  }

  private mutating func find(_ slot: Int) {
    guard !isLive[slot] else { return }
    isLive[slot] = true
    found.append(slot)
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
