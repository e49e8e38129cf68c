import WirejigCompiler
import WirejigCore

/// A reader's place among the writer's pieces, for all messages of which some facts hold.
struct Cursor {
  /// The pieces still to be read, the next one last.
  private(set) var pending: [WirePiece] = []
  private(set) var facts: Facts
  /// What sets these messages apart from those of other cursors.
  private(set) var decisions: [Formula] = []
  private(set) var end: Linear = 0
  /// The sizes of the choices that have been made.
  private(set) var sizes: [Variable: Linear] = [:]
  private(set) var equations: [Linear] = []
  private(set) var slacks: [Linear] = []
  unowned let writer: PieceWriter

  init(_ writer: PieceWriter, _ facts: Facts) { (self.writer, self.facts) = (writer, facts) }

  var position: Linear { pending.last?.start ?? end }

  var when: Formula { .all(decisions) }

  /// Keeps what is known, and starts on other pieces.
  func starting(on branch: Branch) -> Cursor? {
    var cursor = self
    (cursor.pending, cursor.end) = (branch.pieces.reversed(), branch.end)
    return cursor.learning(from: branch)
  }

  /// Nil if no such message is left.
  func assuming(_ formula: Formula) -> Cursor? {
    guard formula != .always else { return self }
    guard let facts = facts.assuming(formula) else { return nil }
    var cursor = self
    cursor.facts = facts
    cursor.decisions.append(formula)
    return cursor
  }

  private func learning(from branch: Branch) -> Cursor? {
    guard let facts = facts.assuming(.all(branch.facts)) else { return nil }
    var cursor = self
    cursor.facts = facts
    cursor.equations += branch.equations
    cursor.slacks += branch.slacks
    return cursor
  }

  /// Makes the choice whose size is this variable, in each way that is possible.
  func choosing(_ piece: WirePiece) -> [Cursor] {
    guard case .choice(let branches) = piece.kind, let size = piece.size.variables.first,
      writer.prover.step()
    else { return [] }
    return branches.candidates(facts).compactMap { branch in
      guard var cursor = assuming(branch.when)?.learning(from: branch) else { return nil }
      let total = branch.end - piece.start
      if let known = facts[size].onlyValue, total.value == nil {
        cursor.equations.append(total - Linear(known.clamped))
      }
      guard let fits = cursor.facts.assuming(total.isMember(of: facts[size]) ?? .always) else {
        return nil
      }
      (cursor.facts, cursor.sizes[size]) = (fits, total)
      if let index = pending.lastIndex(where: { $0 === piece }) {
        cursor.pending.replaceSubrange(index...index, with: branch.pieces.reversed())
      }
      return cursor
    }
  }

  /// Makes choices until the next piece is none.
  /// - Parameter route: Where a deferred type is to be left closed.
  func settled(keeping route: PartPath? = nil) -> [Cursor] {
    guard let next = pending.last else { return [self] }
    if case .choice(let branches) = next.kind,
      branches.deferred == nil || next.origin?.route != route
    {
      return choosing(next).flatMap { $0.settled(keeping: route) }
    }
    if case .fill = next.kind, resolved(next.size) == 0 {
      return dropping(1).settled(keeping: route)
    }
    return [self]
  }

  func dropping(_ count: Int) -> Cursor {
    var cursor = self
    cursor.pending.removeLast(count)
    return cursor
  }

  /// Makes the next pieces single bytes, as far as they can be.
  func exposing(_ count: Int, from first: Int = 0) -> [Cursor] {
    var cursor = self
    var depth = first
    while depth < count, case let index = cursor.pending.count - 1 - depth, index >= 0 {
      let piece = cursor.pending[index]
      switch piece.kind {
      case .byte: depth += 1
      case .choice: return cursor.choosing(piece).flatMap { $0.exposing(count, from: depth) }
      case _ where cursor.resolved(piece.size) == 0: cursor.pending.remove(at: index)
      case .fill(let byte, _) where cursor.isNeverNegative(piece.size - 1):
        let rest =
          piece.size == 1
          ? [] : [WirePiece(.fill(byte), start: piece.start + 1, size: piece.size - 1)]
        cursor.pending.replaceSubrange(
          index...index,
          with: rest + [
            WirePiece(.byte(Bit.bits(of: UInt64(byte), count: 8)), start: piece.start, size: 1)
          ])
      case .varint(let cell, let format)
      where (format.isMinimal || format.mostBytes == 1) && !cell.integer.kind.isSigned
        && cursor.facts[cell.variable].isSubset(of: IntegerSet(0...127)):
        cursor.sizes[piece.size.variables[0]] = 1
        cursor.pending[index] = WirePiece(
          .byte((0..<8).map { $0 < min(7, cell.width) ? .of(cell, $0) : .fixed(false) }),
          start: piece.start, size: 1)
      default: return [cursor]
      }
    }
    return [cursor]
  }

  /// The bits of the next bytes, if they are exposed.
  func bytes(_ count: Int) -> [[Bit]]? {
    let bytes = pending.suffix(count).reversed().compactMap {
      if case .byte(let bits) = $0.kind { bits } else { nil }
    }
    return bytes.count == count ? bytes : nil
  }

  /// Skips to an offset. The pieces are those passed, and nil where the offset may lie elsewhere.
  func advancing(to target: Linear) -> [(cursor: Cursor, passed: [WirePiece]?)] {
    let starts = pending.map(\.start).reversed() + [end]
    if let count = starts.firstIndex(of: target)
      ?? starts.firstIndex(where: { simplified(target - $0) == 0 })
    {
      return [(dropping(count), pending.suffix(count).reversed())]
    }
    if facts.imply(isSurelyZero(target - position)) { return [(self, [])] }
    guard let next = pending.last, writer.prover.step() else { return [(self, nil)] }
    let after = dropping(1)
    if isNeverNegative(target - after.position) {
      return after.advancing(to: target).map { ($0, $1.map { [next] + $0 }) }
    }
    if case .choice = next.kind { return choosing(next).flatMap { $0.advancing(to: target) } }
    guard isNeverNegative(target - position), isNeverNegative(after.position - target) else {
      return [(self, nil)]
    }
    var cursor = after
    let kind =
      if case .fill(let byte, _) = next.kind { WirePiece.Kind.fill(byte) } else {
        WirePiece.Kind.unknown
      }
    cursor.pending.append(
      WirePiece(kind, start: target, size: after.position - target, origin: next.origin))
    return [(cursor, [next])]
  }

  /// One cursor for several that came from this one and stand at the same piece again. It forgets
  /// what set them apart, so that independent fields do not multiply.
  /// - Parameter isComplete: Whether they cover all of its messages.
  func merging(_ cursors: [Cursor], isComplete: Bool) -> [Cursor] {
    guard cursors.count > 1 else { return cursors }
    let own = Set(pending.map(ObjectIdentifier.init))
    let count =
      cursors.map { $0.pending.prefix { own.contains(ObjectIdentifier($0)) }.count }.min() ?? 0
    for cursor in cursors {
      let skipped = cursor.pending[count...]
      guard zip(cursor.pending, pending[..<count]).allSatisfy({ $0 === $1 }),
        skipped.allSatisfy(cursor.isAbsent)
      else { return cursors }
    }
    var merged = dropping(pending.count - count)
    let covered = Formula.any(cursors.map { .all($0.decisions[decisions.count...]) })
    guard let facts = facts.assuming(covered) else { return cursors }
    if !isComplete { merged.decisions.append(covered) }
    if !isComplete || !self.facts.imply(covered) { merged.facts = facts }
    return [merged]
  }

  private func isAbsent(_ piece: WirePiece) -> Bool {
    guard case .choice(let branches) = piece.kind else {
      return piece.origin == nil && resolved(piece.size) == 0
    }
    return branches.deferred == nil
      && branches.candidates(facts).allSatisfy { $0.pieces.isEmpty || !facts.allow($0.when) }
  }
}
