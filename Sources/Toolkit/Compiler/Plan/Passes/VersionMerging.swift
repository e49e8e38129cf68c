/// The statements that some versions have in one place.
struct Variant {
  var versions: [Int]
  var body: [Statement]
}

extension [Variant] {
  /// One body for all, which states once what they share and branches on the version elsewhere.
  func merged() -> [Statement] {
    let shared = merged(sharing: true)
    return shared.setsSlotsBeforeReading ? shared : merged(sharing: false)
  }

  fileprivate func merged(sharing: Bool) -> [Statement] {
    var distinct: [Variant] = []
    for variant in self {
      if let twin = distinct.lastIndex(where: { $0.body == variant.body }) {
        distinct[twin].versions += variant.versions
      } else {
        distinct.append(variant)
      }
    }
    guard distinct.count > 1 else { return distinct.first?.body ?? [] }
    let anchors = sharing ? distinct.anchors() : []
    guard !anchors.isEmpty else { return distinct.branched(sharing: sharing) }
    var (body, starts) = ([Statement](), distinct.map { _ in 0 })
    for ends in anchors + [distinct.map(\.body.count)] {
      let gaps = distinct.indices.map {
        Variant(
          versions: distinct[$0].versions, body: .init(distinct[$0].body[starts[$0]..<ends[$0]]))
      }
      body += gaps.merged(sharing: true)
      starts = ends.map { $0 + 1 }
      guard ends[0] < distinct[0].body.count else { break }
      body.append(
        zip(distinct, ends).map { Variant(versions: $0.versions, body: [$0.body[$1]]) }.joined())
    }
    return body
  }

  /// Sets the shortest apart, as the others may still have something in common.
  private func branched(sharing: Bool) -> [Statement] {
    var others = self
    let own = others.remove(at: indices.min { self[$0].weight < self[$1].weight } ?? 0)
    let (rest, restVersions) = (
      others.merged(sharing: sharing), others.flatMap(\.versions).sorted()
    )
    let (isOwn, isOther) = (
      Expression(.inVersions(own.versions.sorted()), [], .bool),
      Expression(.inVersions(restVersions), [], .bool)
    )
    for (body, test, remainder) in [(own.body, isOther, rest), (rest, isOwn, own.body)] {
      guard body.count == 1, case .fail(let refusal) = body[0].kind,
        remainder.count != 1 || !remainder[0].isFailure
      else { continue }
      return [
        Statement(kind: .check(refusal), operands: [test] + body[0].operands, path: body[0].path)
      ]
        + remainder
    }
    guard own.body.isEmpty else {
      return [Statement(kind: .branch, operands: [isOwn], blocks: [own.body, rest])]
    }
    // Versions that each add to the last would otherwise nest ever deeper.
    var (head, tail) = (rest, [Statement]())
    while let last = head.last, last.isForSomeVersions, last.isIndependent(of: head.dropLast()) {
      tail.insert(head.removeLast(), at: 0)
    }
    return
      (head.isEmpty ? [] : [Statement(kind: .branch, operands: [isOther], blocks: [head, []])])
      + tail
  }

  /// For each statement that all have in the same order, its index in each.
  private func anchors() -> [[Int]] {
    var common = self.min { $0.body.count < $1.body.count }?.body ?? []
    for variant in self where variant.places(of: common) == nil {
      let changes = variant.body.difference(from: common) { $0.isLike($1) }
      for case .remove(let offset, _, _) in changes { common.remove(at: offset) }
    }
    let places = compactMap { $0.places(of: common) }
    var anchors = common.indices.map { index in places.map { $0[index] } }
    anchors.removeAll { row in !zip(self, row).map { $0.body[$1] }.canBeJoined }
    while let range = firstCrossed(anchors) { anchors.removeSubrange(range) }
    return anchors
  }

  /// Some anchors that lie between where only some versions set a slot, and where they read it.
  private func firstCrossed(_ anchors: [[Int]]) -> Range<Int>? {
    // Gap n lies before anchor n.
    var gaps: [Slot: [Int?]] = [:]
    var reaches: [Slot: Int] = [:]
    for (number, variant) in enumerated() {
      var gap = 0
      for (index, statement) in variant.body.enumerated() {
        let isAnchor = gap < anchors.count && anchors[gap][number] == index
        if !isAnchor {
          statement.forEachWrite { slot in
            guard !slot.sort.isOptional, gaps[slot]?[number] == nil else { return }
            gaps[slot, default: map { _ in nil }][number] = gap
          }
        }
        if isAnchor { gap += 1 }
        statement.forEachRead { reaches[$0] = Swift.max(gap, reaches[$0] ?? 0) }
      }
    }
    let crossed = gaps.compactMap { slot, own -> Range<Int>? in
      guard own.contains(where: { $0 != own[0] }), let first = own.compactMap({ $0 }).min(),
        let reach = reaches[slot], reach > first
      else { return nil }
      return first..<reach
    }
    return crossed.min { ($0.lowerBound, $0.upperBound) < ($1.lowerBound, $1.upperBound) }
  }

  /// One statement for those of an anchor.
  private func joined() -> Statement {
    var statement = self[0].body[0]
    statement.blocks = statement.blocks.indices.map { index in
      let blocks = map { Variant(versions: $0.versions, body: $0.body[0].blocks[index]) }
      guard case .members = statement.kind else { return blocks.merged(sharing: true) }
      return blocks.mergedByKey()
    }
    return statement
  }

  /// The order of an object's keys means nothing, and each has one arm.
  private func mergedByKey() -> [Statement] {
    var (keys, arms) = ([[String]](), [[String]: [Variant]]())
    for variant in self {
      for arm in variant.body {
        if arms[arm.keys] == nil { keys.append(arm.keys) }
        arms[arm.keys, default: []].append(Variant(versions: variant.versions, body: [arm]))
      }
    }
    return keys.compactMap { arms[$0] }.map { own in
      guard own.count < count else { return own.joined() }
      let test = Expression(.inVersions(own.flatMap(\.versions).sorted()), [], .bool)
      return Statement(kind: .branch, operands: [test], blocks: [[own.joined()], []])
    }
  }
}

extension Variant {
  /// Where it first has the like of each statement, in their order; nil if it lacks one.
  fileprivate func places(of statements: [Statement]) -> [Int]? {
    var places: [Int] = []
    for index in body.indices where places.count < statements.count {
      if body[index].isLike(statements[places.count]) { places.append(index) }
    }
    return places.count == statements.count ? places : nil
  }

  fileprivate var weight: Int {
    var count = 0
    for statement in body { statement.visit { _ in count += 1 } }
    return count
  }
}

extension Statement {
  /// Whether the two differ only inside their blocks.
  fileprivate func isLike(_ other: Statement) -> Bool {
    // A view keeps what reads a list's elements, and has little room for what that needs.
    if case .read(.list) = kind { return self == other }
    return kind == other.kind && path == other.path && operands == other.operands
      && result == other.result
  }

  fileprivate var keys: [String] { if case .arm(.keys(let keys, _)) = kind { keys } else { [] } }

  fileprivate var isForSomeVersions: Bool {
    guard kind == .branch, case .inVersions = operands[0].kind else { return false }
    return blocks[1].isEmpty
  }

  fileprivate func isIndependent(of others: ArraySlice<Statement>) -> Bool {
    var written: Set<Slot> = []
    for other in others { other.forEachWrite { if !$0.sort.isOptional { written.insert($0) } } }
    var isIndependent = true
    forEachRead { if written.contains($0) { isIndependent = false } }
    return isIndependent
  }
}

extension [Statement] {
  /// Objects share one table of keys, in which a spelling must mean the same in every version.
  fileprivate var canBeJoined: Bool {
    guard case .members = self[0].kind else { return true }
    let all = flatMap { $0.blocks[0].map(\.keys) }
    let counts = Dictionary(all.map { ($0, 1) }, uniquingKeysWith: +)
    let spellings = counts.keys.flatMap { $0 }
    let arms = Dictionary(grouping: flatMap { $0.blocks[0] }, by: \.keys).values
    return Set(spellings).count == spellings.count
      && arms.allSatisfy { own in own.allSatisfy { $0.kind == own[0].kind } }
      && counts.allSatisfy { $0.key.count == 1 || $0.value == count }
  }

  /// Whether a compiler that knows nothing of versions can see that no slot is read unset.
  fileprivate var setsSlotsBeforeReading: Bool {
    var written: Set<Slot> = []
    for statement in self {
      statement.forEachWrite { if !$0.sort.isOptional { written.insert($0) } }
    }
    var (isSet, isSound) = (ScopedTable<Slot, Bool>(), true)
    // Returns the slots that it has set, or nil if it never ends.
    func walk(_ block: [Statement]) -> Set<Slot>? {
      var own: Set<Slot> = []
      let mark = isSet.mark
      defer { isSet.undo(to: mark) }
      for statement in block {
        for operand in statement.operands {
          operand.forEachSlot { if written.contains($0), isSet[$0] == nil { isSound = false } }
        }
        if statement.isFailure { return nil }
        let outcomes = statement.blocks.compactMap(walk)
        var added = outcomes.dropFirst().reduce(outcomes.first ?? []) { $0.intersection($1) }
        if ![.branch, .ifPresent, .unlessNull].contains(statement.kind) { added = [] }
        if let result = statement.result, !statement.bindsResult { added.insert(result) }
        for slot in added { isSet[slot] = true }
        own.formUnion(added)
      }
      return own
    }
    _ = walk(self)
    return isSound
  }
}
