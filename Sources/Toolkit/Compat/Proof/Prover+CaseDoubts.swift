import WirejigCompiler
import WirejigCore

/// What to say of a case that is not read as itself.
extension Prover {
  func caseDoubt(
    _ written: ValueCase, _ partner: ValueCase?, _ read: ValueCase?, _ writer: TypeReference,
    _ reader: TypeReference, _ site: Site
  ) -> Doubt {
    let tag = writer.tag(of: written.name)
    let isBackward = exchange.direction == .backward
    guard let partner else {
      guard let read else {
        let owner = exchange.writer.label
        return Doubt(
          isBackward ? .caseRemoved : .caseAdded, site, "only \(owner) has the case \(written.name)"
        )
      }
      var doubt = renamed(site, (written.name, written.notes), (read.name, read.notes))
      doubt.evidence = .within
      guard pairings[writer.layout, reader.layout].writerNames[read.name] != nil else {
        return doubt
      }
      guard let tag else { return selectionDoubt(site, written.name, read.name) }
      let cause = "the tag \(tag) is \(exchange.contrast(written.name, read.name))"
      return Doubt(
        .tagChanged, site, cause, fix: tagFix(read.name, ofReader: true, writer, reader),
        evidence: .within)
    }
    guard let tag, let other = reader.tag(of: partner.name) else {
      return selectionDoubt(site, written.name, read?.name)
    }
    guard tag != other else {
      return Doubt(
        .rangeChanged, site, "\(exchange.reader.label) does not allow \(partner.name) here")
    }
    var doubt = changed(.tagChanged, site, "tag", tag, other, evidence: .within)
    doubt.fix = tagFix(written.name, ofReader: false, writer, reader)
    return doubt
  }

  private func selectionDoubt(_ site: Site, _ written: String, _ read: String?) -> Doubt {
    let outcome =
      read.flatMap { $0 == Shape.unknownKey ? nil : "it for \($0)" } ?? "it for none of its cases"
    return Doubt(
      .selectionChanged, site,
      "\(exchange.reader.label) tells \(written) apart otherwise, and takes \(outcome)",
      evidence: .within)
  }

  /// How to give a case that both sides know its old tag back.
  private func tagFix(
    _ name: String, ofReader: Bool, _ writer: TypeReference, _ reader: TypeReference
  ) -> String {
    let (old, new) = exchange.byAge(written: writer, read: reader)
    let ages = pairings[old.layout, new.layout]
    let isOldName = ofReader != (exchange.direction == .backward)
    let (oldName, newName) =
      isOldName ? (name, ages.readerNames[name] ?? name) : (ages.writerNames[name] ?? name, name)
    let pair = LayoutPair(old.layout, new.layout)
    let fix = tagFixes[pair] ?? intruderFix(old, new)
    tagFixes[pair] = .some(fix)
    return fix ?? "give \(newName) the tag \(old.tag(of: oldName) ?? "that it had")"
  }

  /// Where to put the new cases that have taken the tags of old ones. Nil if none has.
  private func intruderFix(_ old: TypeReference, _ new: TypeReference) -> String? {
    let ages = pairings[old.layout, new.layout]
    let (before, after) = (old.numberedCases, new.numberedCases)
    let taken = IntegerSet(before.flatMap(\.tags.ranges))
    let intruders = after.filter {
      ages.writerNames[$0.name] == nil && !$0.tags.intersection(taken).isEmpty
    }
    guard var free = taken.bounds?.upperBound, free < WideInteger(Int64.max), !intruders.isEmpty
    else { return nil }
    let unmoved = IntegerSet(
      after.filter { ages.writerNames[$0.name] == nil }.flatMap(\.tags.ranges))
    let moves = intruders.map { intruder in
      repeat {
        free = free.next
      } while unmoved.contains(free) && unmoved.bounds?.upperBound.clamped ?? 0 < 1 << 20
      return "\(intruder.name) the tag \(free)"
    }
    let isFew = intruders.count <= 8
    let all =
      isFew ? Wording.list(intruders.map(\.name), "and") : "the \(intruders.count) new cases"
    guard new.tagRange?.contains(free) ?? true else {
      return "no tag is free, so send \(all) only to peers that know it"
    }
    let advice = isFew ? Wording.list(moves, "and") : "\(all) free tags"
    return "give \(advice), last in the list, so that the others keep theirs"
  }
}

extension TypeReference {
  /// A case's number or spelling. Nil where something else tells the cases apart.
  fileprivate func tag(of name: String) -> String? {
    guard let index = layout.index(of: name) else { return nil }
    return switch layout.body {
    case .enumeration(let enumeration): enumeration.cases[index].spellings.first?.description
    case .jsonUnion(let union): union.cases[index].spellings.first?.description
    case .binaryUnion(let union) where !union.cases[index].tags.isEmpty:
      union.cases[index].tags.description
    default: nil
    }
  }

  fileprivate var numberedCases: [(name: String, tags: IntegerSet)] {
    switch layout.body {
    case .enumeration(let enumeration) where enumeration.integer != nil:
      enumeration.cases.map { ($0.name, IntegerSet($0.raw)) }
    case .binaryUnion(let union):
      union.cases.filter { $0.name != Shape.unknownKey }.map { ($0.name, $0.tags) }
    case .jsonUnion(let union):
      union.cases.compactMap { item in
        item.spellings.first.flatMap(WideInteger.init).map { (item.name, IntegerSet($0)) }
      }
    default: []
    }
  }

  fileprivate var tagRange: ClosedRange<WideInteger>? {
    switch layout.binaryUnion?.selection {
    case .tag(let prefix): prefix.integer.kind.range
    case .sharedByte(let kind, _): kind.range
    default: layout.enumeration?.integer?.range
    }
  }
}
