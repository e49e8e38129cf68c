import WirejigCompiler

/// How two sides get along, in both directions.
package struct Compatibility {
  /// The worst last.
  package enum Verdict: Comparable, Sendable {
    case compatible, undecided, breaking
  }

  /// Which findings count.
  package enum Requirement: Equatable, Sendable {
    case direction(Direction)
    case full
    /// This peer moves to the new side, and all others stay at the old one.
    case upgrade(String)
  }

  package let old: Side
  package let new: Side
  package let requirement: Requirement
  /// Misreads first, then rejections, then reviews.
  package internal(set) var findings: [Finding]
  /// Whether a break that the spec acknowledges is left out of ``verdict``.
  package internal(set) var acceptsDeliberateBreaks = false

  package init(old: Side, new: Side, requirement: Requirement = .full) {
    var findings = Direction.allCases.flatMap {
      Exchange(old: old, new: new, direction: $0).findings()
    }
    if case .upgrade(let peer) = requirement {
      let senders: [Direction: Set<String>] = [
        .backward: Set(old.schema.peers).subtracting([peer]), .forward: [peer],
      ]
      let twins = Dictionary(grouping: findings.indices) { findings[$0].root }
      for var finding in Direction.allCases.flatMap({
        Exchange(
          old: old, new: new, direction: $0, senders: senders[$0],
          receivers: $0 == .backward
            ? [peer] : Set(old.schema.peers + new.schema.peers).subtracting([peer])
        ).findings()
      }) {
        finding.blocksUpgrade = true
        let twin = twins[finding.root]?.first {
          !findings[$0].blocksUpgrade && findings[$0].message == finding.message
        }
        if let twin { findings[twin] = finding } else { findings.append(finding) }
      }
    }
    self.init(old: old, new: new, requirement: requirement, findings: findings)
  }

  init(old: Side, new: Side, requirement: Requirement, findings: [Finding]) {
    (self.old, self.new, self.requirement) = (old, new, requirement)
    self.findings = Finding.Kind.allCases.flatMap { kind in findings.filter { $0.kind == kind } }
    for index in self.findings.indices {
      self.findings[index].acknowledgement =
        (self.findings[index].breaks + new.schema.breaks).first(where: applies)?.reason
    }
  }

  /// Whether it is one version in two copies of a spec.
  package var isSameVersion: Bool { old.versionName == new.versionName }

  package var verdict: Verdict { verdict(on: findings.filter(counts)) }

  package func verdict(_ direction: Direction) -> Verdict {
    verdict(on: findings.filter { $0.direction == direction })
  }

  /// Whether a finding bears on ``verdict``.
  package func counts(_ finding: Finding) -> Bool {
    guard !isAccepted(finding) else { return false }
    return switch requirement {
    case .direction(let direction): finding.direction == direction
    case .full: true
    case .upgrade: finding.blocksUpgrade
    }
  }

  package func isAccepted(_ finding: Finding) -> Bool {
    acceptsDeliberateBreaks && finding.acknowledgement != nil
  }

  package func sides(of finding: Finding) -> (writer: Side, reader: Side) {
    finding.direction == .backward ? (old, new) : (new, old)
  }

  private func verdict(on findings: [Finding]) -> Verdict {
    findings.map { $0.kind == .review ? .undecided : .breaking }.max()
      ?? .compatible
  }

  /// A reason covers the step to its version. One that the old copy of the spec lacks also covers
  /// the edit that came with it. So no reason that stays in a spec can hide a later break.
  private func applies(_ reason: DeliberateBreak) -> Bool {
    let isFresh = !([old.schema] + old.schema.everyImport).contains {
      $0.everyBreak.contains(reason)
    }
    guard let name = reason.version else { return isFresh }
    if isSameVersion { return isFresh && name == new.versionName }
    guard let step = new.schema.versions.firstIndex(of: name),
      let start = new.schema.versions.firstIndex(of: old.versionName)
    else { return false }
    return min(start, new.version) < step && step <= max(start, new.version)
  }
}
