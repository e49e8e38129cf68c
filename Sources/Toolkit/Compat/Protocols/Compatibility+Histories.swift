import WirejigCompiler

extension Compatibility {
  /// Each version of a protocol against each later one.
  package static func matrix(of schema: Schema, requirement: Requirement = .full) -> [Compatibility]
  {
    schema.versions.indices.flatMap { old in
      (old + 1..<schema.versions.count).map {
        Compatibility(
          old: Side(schema, version: old), new: Side(schema, version: $0), requirement: requirement)
      }
    }
  }

  /// Each version that an earlier copy of a spec had against what it is now, and each version that
  /// is new against all others. Deliberate breaks pass.
  /// - Parameters:
  ///   - earlier: Nil for a new protocol.
  ///   - current: Nil for one that is gone.
  ///   - reference: What to call the earlier copy.
  package static func gate(
    from earlier: Schema?, to current: Schema?, reference: String, requirement: Requirement = .full
  ) -> [Compatibility] {
    var results: [Compatibility] = []
    for (index, name) in (earlier?.versions ?? []).enumerated() {
      guard let earlier else { break }
      let old = Side(earlier, version: index, label: "\(name) at \(reference)")
      if let current, let version = current.versions.firstIndex(of: name) {
        let new = Side(current, version: version, label: "\(name) now")
        results.append(Compatibility(old: old, new: new, requirement: requirement))
      } else {
        let wayOut =
          current == nil
          ? "; to retire it, name the other specs one by one"
          : #"; to retire it, put @breaks("the reason") on the protocol"#
        results.append(removal(of: old, from: current, wayOut: wayOut))
      }
    }
    if let current {
      let isNew = current.versions.map { earlier?.versions.contains($0) != true }
      for new in current.versions.indices {
        for old in 0..<new where isNew[old] || isNew[new] {
          results.append(
            Compatibility(
              old: Side(current, version: old), new: Side(current, version: new),
              requirement: requirement))
        }
      }
    }
    for index in results.indices { results[index].acceptsDeliberateBreaks = true }
    return results
  }

  /// What has changed in the other versions of two copies that are compared by their newest.
  /// - Parameter side: Gives the old or new copy in a version.
  package static func olderVersions(
    of earlier: Schema, and current: Schema, requirement: Requirement, side: (Schema, Int) -> Side
  ) -> [Compatibility] {
    // Files with no version in common are not two copies of one history.
    guard earlier.versions.contains(where: current.versions.contains) else { return [] }
    return earlier.versions.indices.compactMap { index -> Compatibility? in
      guard let twin = current.versions.firstIndex(of: earlier.versions[index]) else {
        guard index < earlier.newestVersion else { return nil }
        let fix = "; to compare just two versions, name them as in FILE.wire@version"
        return removal(of: side(earlier, index), from: current, wayOut: fix)
      }
      guard (index, twin) != (earlier.newestVersion, current.newestVersion) else { return nil }
      return Compatibility(
        old: side(earlier, index), new: side(current, twin), requirement: requirement)
    }.filter { !$0.findings.isEmpty }
  }

  private static func removal(of old: Side, from current: Schema?, wayOut: String) -> Compatibility
  {
    let home = current ?? old.schema
    let example = old.messages.lazy.compactMap(Witness.init(exampleOf:)).first
    let cause =
      current == nil
      ? "the protocol is gone" : "the spec no longer has the version \(old.versionName)"
    let finding = Finding(
      change: .versionRemoved, kind: .rejected, direction: .backward,
      message: old.messages.first?.type.qualifiedName ?? home.name,
      place: home.place, cause: cause,
      fix: Change.versionRemoved.advice + wayOut,
      witness: example)
    return Compatibility(
      old: old, new: Side(home, version: home.newestVersion, label: "the spec now"),
      requirement: .full, findings: [finding])
  }
}
