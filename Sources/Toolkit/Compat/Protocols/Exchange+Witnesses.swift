import WirejigSpec

/// Turns the doubts about a message into findings.
extension Exchange {
  func findings(for pair: MessagePair) -> [Finding] {
    let doubts = doubts(about: pair)
    let search = WitnessSearch(pair: pair, doubts: doubts)
    var groups: [[Doubt]] = []
    for doubt in doubts {
      if let index = groups.firstIndex(where: { $0[0].hasSameCause(as: doubt) }) {
        groups[index].append(doubt)
      } else {
        groups.append([doubt])
      }
    }
    var (findings, hidden, unproved) = ([Finding](), [Finding](), [Finding]())
    var derailments: [Finding] = []
    for group in groups.filter({ !$0[0].isSymptom }) + groups.filter(\.[0].isSymptom) {
      let (doubt, outcome) = best(of: group, search)
      var finding = Finding(
        change: doubt.change, kind: .review, direction: direction,
        message: pair.writer.type.qualifiedName,
        path: doubt.site.namedRoute.path,
        place: byAge(written: doubt.site.places.writer, read: doubt.site.places.reader).new,
        cause: doubt.cause, fix: doubt.fix ?? doubt.change.advice)
      (finding.breaks, finding.origin) = (doubt.site.breaks, (pair, group, doubts))
      switch outcome {
      case .found(let replay, let harm):
        (finding.kind, finding.witness) = (
          replay.read == nil ? .rejected : .misread, Witness(replay, harm, of: pair.writer)
        )
        if doubt.evidence == .anywhere {
          let isExplained = derailments.contains { earlier in
            guard let witness = earlier.witness, earlier.covers(finding) else { return false }
            return witness.bytes == replay.bytes
              || doubt.isSymptom && doubt.site.route.isTaken(by: witness.written)
          }
          guard !isExplained else { continue }
          derailments.append(finding)
        }
        findings.append(finding)
      case .hidden(let replay):
        (finding.kind, finding.witness) = (
          .rejected, Witness(replay, replay.harms.first, of: pair.writer)
        )
        hidden.append(finding)
      case .notFound(let example):
        if doubt.evidence == .none {
          finding.witness = example.map { Witness($0, nil, of: pair.writer) }
          findings.append(finding)
        } else {
          finding.cause += "; no message was found that breaks on this, and no proof that none does"
          unproved.append(finding)
        }
      }
    }
    // What lies behind a refusal, or behind a reader's losing its place, shows once that is mended.
    for finding in hidden
    where !findings.contains(where: { $0.kind == .rejected && $0.covers(finding) }) {
      findings.append(finding)
    }
    return findings + unproved.filter { finding in !derailments.contains { $0.covers(finding) } }
  }

  /// One type may stand in many places, and a witness for any will do.
  private func best(of group: [Doubt], _ search: WitnessSearch) -> (Doubt, WitnessSearch.Outcome) {
    var best: (Doubt, WitnessSearch.Outcome)?
    for doubt in group.prefix(group[0].evidence == .none ? 1 : 4) {
      let outcome = search.run(for: doubt)
      if case .found = outcome { return (doubt, outcome) }
      if case .notFound(_?) = outcome { best = (doubt, outcome) }
      if case .hidden = outcome, case .notFound(nil)? = best?.1 { best = (doubt, outcome) }
      best = best ?? (doubt, outcome)
    }
    return best ?? (group[0], .notFound(nil))
  }
}

extension Finding {
  /// Whether each `@breaks` that would let this pass also speaks for another.
  fileprivate func covers(_ other: Finding) -> Bool { breaks.allSatisfy(other.breaks.contains) }
}

extension Doubt {
  fileprivate func hasSameCause(as other: Doubt) -> Bool {
    // All varints of a message pad alike.
    change == other.change && cause == other.cause && site.breaks == other.site.breaks
      && (site.places == other.site.places || spelling.contains(.paddedVarints))
  }
}
