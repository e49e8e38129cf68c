import WirejigCompiler
import WirejigCore
import WirejigEngine

/// The checks of single values, whatever their format.
extension Prover {
  /// Checks a raw integer that both sides see alike.
  /// - Parameter written: Nil if it is not the same field to the writer.
  func check(_ raw: Variable, written: Scalar?, read: Scalar, _ site: Site, _ facts: Facts) {
    guard let written, site.isShared else {
      let allowed = read.enumeration?.expectation ?? read.integer.expectation
      raise(
        if: !.member(raw, read.accepted), facts,
        Doubt(
          .rangeChanged, site, "\(exchange.reader.label) takes only \(allowed) for \(site.name)"))
      return
    }
    switch (written, read) {
    case (.bool, .bool): break
    case (.integer(let own), .integer(let other)): check(raw, own, other, site, facts)
    case (.enumeration(let reference, _), .enumeration):
      let accepted = read.accepted
      for item in written.enumeration?.cases ?? [] {
        guard let facts = facts.assuming(.member(raw, IntegerSet(item.raw))) else { continue }
        let name = accepted.contains(item.raw) ? read.value(of: item.raw).caseName : nil
        checkCase(item.name, of: reference, readAs: name, of: read.valueType, site, facts)
      }
    default: raise(facts, typeDoubt(site, written.valueType, read.valueType))
    }
  }

  private func check(
    _ raw: Variable, _ written: IntegerType, _ read: IntegerType, _ site: Site, _ facts: Facts
  ) {
    let nulls = IntegerSet(each: [written.missing, read.missing].compactMap { $0 })
    let isNumber = !Formula.member(raw, nulls)
    if written.missing != read.missing {
      let texts = [written, read].map { $0.missing?.description ?? "none" }
      raise(if: !isNumber, facts, changed(.nullChanged, site, "@missing", texts[0], texts[1]))
    }
    let isAllowed = Formula.member(raw, read.allowed)
    let maps = [written, read].map { $0.scale ?? LinearMap(factor: 1, offset: 0) }
    if maps[0] != maps[1] {
      // Two lines cross in at most one point.
      let crossing =
        maps[0].factor == maps[1].factor
        ? nil : ((maps[1].offset - maps[0].offset) / (maps[0].factor - maps[1].factor)).integer
      raise(
        if: isNumber && isAllowed && !.member(raw, crossing.map({ IntegerSet($0) }) ?? .empty),
        facts,
        changed(.scaleChanged, site, "", maps[0].phrase, maps[1].phrase))
    } else {
      checkUnits(site, facts, if: isNumber && isAllowed)
    }
    raise(
      if: isNumber && !isAllowed, facts,
      changed(.rangeChanged, site, "range", written.expectation, read.expectation))
  }

  /// A unit that only one side states contradicts nothing.
  func checkUnits(_ site: Site, _ facts: Facts, if isNumber: Formula = .always) {
    guard site.isShared, let written = site.units.writer, let read = site.units.reader,
      written != read
    else { return }
    raise(if: isNumber, facts, changed(.unitChanged, site, "unit", written, read))
  }

  func checkRange(
    _ rank: Variable, _ written: FloatType, _ read: FloatType, _ site: Site, _ facts: Facts
  ) {
    let isAllowed = Formula.member(rank, FloatRank.allowed(by: read, hasSpecials: true))
    let texts = [written, read].map { $0.allowed == nil ? "open" : $0.expectation }
    raise(if: !isAllowed, facts, changed(.rangeChanged, site, "range", texts[0], texts[1]))
    checkUnits(site, facts, if: isAllowed)
  }

  func checkLength(_ run: Entry.Run, _ allowed: ClosedRange<Int>, _ site: Site, _ facts: Facts) {
    let others = facts[run.length].subtracting(IntegerSet(allowed))
    guard !others.isEmpty,
      run.text?.pattern == nil || TextSearch(run.text?.demands ?? []).find(length: others) != .none
    else { return }
    raise(
      if: .member(run.length, others), facts,
      changed(
        .lengthChanged, site, "length", facts[run.length].lengthPhrase,
        IntegerSet(allowed).lengthPhrase))
  }

  func checkText(_ run: Entry.Run, _ read: TextType, _ site: Site, _ facts: Facts) {
    checkLength(run, read.length, site, facts)
    guard let pattern = read.pattern, pattern != run.text?.pattern else { return }
    let lengths = facts[run.length].intersection(IntegerSet(read.length))
    guard TextSearch((run.text?.demands ?? []) + [(pattern, false)]).find(length: lengths) != .none
    else { return }
    raise(
      if: !run.matches(pattern) && .member(run.length, lengths), facts,
      changed(.patternChanged, site, "pattern", run.text?.pattern?.source ?? "none", pattern.source)
    )
  }

  /// Compares what a field is where it is left out.
  func checkDefaults(
    _ written: ValueField, _ read: ValueField, if isLeftOut: Formula, _ site: Site, _ facts: Facts
  ) {
    var differ = written.defaultValue != nil || read.defaultValue != nil
    if let own = written.defaultValue, let other = read.defaultValue {
      differ = !Meaning(written: .init(own, written.type), read: .init(other, read.type), pairings)
        .differences.isEmpty
    }
    guard differ else { return }
    let texts = [written, read].map { $0.defaultValue?.description ?? "none" }
    raise(if: isLeftOut, facts, changed(.defaultChanged, site, "default", texts[0], texts[1]))
  }

  func typeDoubt(_ site: Site, _ written: ValueType, _ read: ValueType) -> Doubt {
    changed(.typeChanged, site, "", written.phrase, read.phrase, evidence: .within)
  }
}

extension LinearMap {
  fileprivate var phrase: String {
    "raw" + (factor == 1 ? "" : " × \(factor)")
      + (offset == 0 ? "" : offset.isNegative ? " - \(-offset)" : " + \(offset)")
  }
}

extension IntegerSet {
  fileprivate var lengthPhrase: String { describe { $0.clamped >= Linear.endless ? "" : "\($0)" } }
}
