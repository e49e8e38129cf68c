import WirejigCompiler

/// Turns the doubts about a message into findings.
extension Exchange {
  /// More reviews than this in one message get no example, as each takes a whole message.
  private static let mostExamples = 20

  func findings(for pair: MessagePair, mayDivide: Bool = true) -> [Finding] {
    let prover = prove(pair, mayDivide: mayDivide)
    let doubts = prover.doubts
    let search = WitnessSearch(pair: pair, doubts: doubts)
    var (groups, indices, reviews) = ([[Doubt]](), [Doubt.Cause: Int](), 0)
    for doubt in doubts {
      let index = indices[Doubt.Cause(doubt)] ?? groups.count
      if index == groups.count { groups.append([]) }
      indices[Doubt.Cause(doubt)] = index
      groups[index].append(doubt)
    }
    var (findings, hidden, unproved) = ([Finding](), [Finding](), [Finding]())
    var (derailments, hasOpenDoubts) = ([Finding](), false)
    for group in groups.filter({ !$0[0].isSymptom }) + groups.filter(\.[0].isSymptom) {
      if group[0].evidence == .none { reviews += 1 }
      let needsSearch = group[0].evidence != .none || reviews <= Self.mostExamples
      let (doubt, outcome) = needsSearch ? best(of: group, search) : (group[0], .notFound(nil))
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
            // Large witnesses are not shrunk so far that those of one cause become equal.
            return witness.bytes == replay.bytes
              || (doubt.isSymptom || witness.written.weight > 100)
                && doubt.site.route.isTaken(by: witness.written)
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
          if doubt.isSymptom { unproved.append(finding) } else { findings.append(finding) }
        } else {
          hasOpenDoubts = true
          finding.cause += "; no message was found that breaks on this, and no proof that none does"
          unproved.append(finding)
        }
      }
    }
    if hasOpenDoubts, derailments.isEmpty, prover.mayGainFromWhole {
      return self.findings(for: pair, mayDivide: false)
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
  fileprivate struct Cause: Hashable {
    let change: Change
    let text: String
    let breaks: [DeliberateBreak]
    let places: [SpecPlace]

    init(_ doubt: Doubt) {
      (change, text, breaks) = (doubt.change, doubt.cause, doubt.site.breaks)
      // All varints of a message pad alike.
      places =
        doubt.spelling.contains(.paddedVarints)
        ? [] : [doubt.site.places.writer, doubt.site.places.reader]
    }
  }
}
