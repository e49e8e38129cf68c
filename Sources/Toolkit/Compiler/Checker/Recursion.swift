/// The binary types that contain themselves. A use of one cannot wait for its layout, so it goes by
/// an assumption, and the spec is checked again until all assumptions hold.
struct Recursion: Equatable {
  private struct Assumption: Equatable {
    var whole = Extent.variable(atLeast: 1)
    /// For a union whose tag stands elsewhere.
    var body = Extent.variable(atLeast: 1)
  }

  /// By the name of the type, for each version.
  private var assumptions: [String: [Assumption]] = [:]

  /// Nil unless both types contain themselves.
  func framing(for reference: TypeReference, in owner: NamedType, hasOutsideTag: Bool) -> Framing? {
    let user = owner.parent ?? owner
    guard reference.type.schema === owner.schema, assumptions[user.name] != nil,
      let assumed = assumptions[reference.type.name]?[reference.version]
    else { return nil }
    // Every round has a step that does not lead to a later name.
    return .nested(
      hasOutsideTag ? assumed.body : assumed.whole, isCounted: reference.type.name <= user.name)
  }

  /// Takes in what a run of the checker has found.
  mutating func learn(from checker: Checker) {
    for (name, assumed) in assumptions {
      guard let type = checker.schema.type(named: name) else { continue }
      assumptions[name] = zip(assumed, type.layouts).map { assumed, layout in
        guard let layout else { return assumed }
        let body = layout.binaryUnion?.bodyExtent ?? layout.extent
        return Assumption(
          whole: assumed.whole.weakened(by: layout.extent), body: assumed.body.weakened(by: body))
      }
    }
    guard !checker.cycles.isEmpty else { return }
    let uses = checker.uses
    for name in checker.cycles where assumptions[name] == nil {
      for member in uses.reach(from: [name]).intersection(checker.users.reach(from: [name]))
      where assumptions[member] == nil && checker.schema.type(named: member)?.format == .binary {
        assumptions[member] = checker.schema.versions.map { _ in Assumption() }
      }
    }
  }

}

extension [String: Set<String>] {
  func reach(from starts: [String]) -> Set<String> {
    var (found, waiting) = (Set(starts), starts)
    while let next = waiting.popLast() {
      waiting += self[next, default: []].filter { found.insert($0).inserted }
    }
    return found
  }
}

extension Extent {
  fileprivate func weakened(by real: Extent) -> Extent {
    let least = min(minimum, real.minimum)
    return runsToEnd || real.runsToEnd ? .rest(atLeast: least) : .variable(atLeast: least)
  }
}
