import WirejigCompiler
import WirejigCore
import WirejigEngine

/// Follows a reader's JSON type through all that a writer may have put in its place.
struct JSONProof {
  let prover: Prover
  /// How the outermost struct is spelled. All inside it is JSON.
  var syntax = TextSyntax.json
  /// The reader's union is a oneof that is left unset by a case that it lacks.
  var toleratesNewCases = false

  /// An envelope's header names match in any case.
  var foldsKeys: Bool { if case .envelope = syntax.kind { true } else { false } }

  var exchange: Exchange { prover.exchange }

  func compare(_ written: WrittenJSON, _ reader: JSONType, _ site: Site, _ facts: Facts) {
    guard prover.step(atDepth: site.route.count) else { return }
    let (read, limit) = reader.resolved
    var site = site.noting(writer: written.declared.valueType, reader: reader.valueType)
    guard let facts = visit(written, reader, &site, facts) else { return }
    if let limit, written.ceiling ?? .max > limit, written.type.largestSize > limit {
      prover.raise(facts, prover.sizeDoubt(site, written: written.ceiling, read: limit))
    }
    if let spellings = written.spellings { return compare(written, spellings, read, site, facts) }
    switch (written.type, read) {
    case (.any, .any): break
    case (.any, _) where prover.comparesCBOR:
      prover.raise(
        facts,
        typeDoubt(written, read, site).trying([JSONValue(case: ItemSpelling.bytesKey, "00"), true]))
    case (.any, _):
      // Once one JSON type is in doubt, what lies inside arrays and objects adds nothing.
      let known = prover.doubts.count
      for (when, form) in written.freeForms where !form.holdsParts || prover.doubts.count == known {
        if let facts = facts.assuming(when) { compare(form, read, site, facts) }
      }
    case (.nullable, _):
      if read.decode(.null) != .null {
        prover.raise(if: written.isNull, facts, nullDoubt(site, exchange.writer))
      }
      if let facts = facts.assuming(!written.isNull) { compare(written.inner, read, site, facts) }
    case (_, .nullable(let inner)):
      prover.raise(if: written.isKind(.null), facts, nullDoubt(site, exchange.reader))
      compare(written, inner, site, facts)
    case _ where written.type.union != nil || read.union != nil:
      compareUnions(written, read, site, facts)
    case (.embedded(let own, let spelling), .embedded(let other, let readSpelling))
    where spelling.isRead(as: readSpelling):
      compareEmbedded(own, other, site, facts)
    case (.tagged(_, let own), .tagged(let inner, let other)) where own == other:
      JSONProof(prover: prover).compare(written.inner, inner, site, facts)
    case (.byteString, _), (.embedded, _), (.tagged, _): compareLeaves(written, read, site, facts)
    case _ where written.type.structure != nil || written.isKind(.object) == .always:
      compareObjects(written, read, site, facts)
    case (.quoted, .quoted(let inner)): compare(written.inner, inner, site, facts)
    case (.list, .list(let element, let length)):
      compareElements(written, element, length, site.element, site, facts)
    case (.list, .any): compareElements(written, .any, anyLength, site.element, site, facts)
    default: compareLeaves(written, read, site, facts)
    }
  }

  func compareElements(
    _ written: WrittenJSON, _ element: JSONType, _ length: ClosedRange<Int>, _ inner: Site,
    _ site: Site, _ facts: Facts
  ) {
    guard let run = written.run else { return }
    prover.checkLength(run, length, site, facts)
    let isFilled = Formula.member(run.length, IntegerSet(length).subtracting(IntegerSet(0)))
    if let facts = facts.assuming(isFilled) {
      JSONProof(prover: prover).compare(written.inner, element, inner, facts)
    }
  }

  /// A pair that has been met needs no second look, which also ends recursion. But what rules say of
  /// one place does not hold in the next.
  /// - Returns: The facts to go on with, or nil if there is no need.
  private func visit(_ written: WrittenJSON, _ reader: JSONType, _ site: inout Site, _ facts: Facts)
    -> Facts?
  {
    let (writer, read) = (written.declared.reference?.layout, reader.reference?.layout)
    guard written.constant == nil, writer?.enumeration == nil, writer != nil || written.type.isAny,
      read != nil || reader.isAny
    else { return facts }
    if case .nullable = written.type, !facts.allow(written.isNull) || !facts.allow(!written.isNull)
    {
      return facts
    }
    let visit = Prover.Visit(
      writer: writer.map(ObjectIdentifier.init), reader: read.map(ObjectIdentifier.init),
      ceiling: written.ceiling,
      isShared: site.isShared,
      units: [site.units.writer, site.units.reader], breaks: site.breaks,
      toleratesNewCases: toleratesNewCases)
    if site.ancestors.insert(visit).inserted, facts.concern(written.route) { return facts }
    guard let first = prover.visited[visit] else {
      prover.visited[visit] = site
      return facts.forgetting(written.route)
    }
    prover.repeats.append((first, site))
    return nil
  }

  private func nullDoubt(_ site: Site, _ side: Side) -> Doubt {
    Doubt(
      .nullChanged, site, "only \(side.label) has null as a value of \(site.name)",
      evidence: .within)
  }

  /// Has the reader read each of a few values.
  private func compare(
    _ written: WrittenJSON, _ spellings: [(when: Formula, value: JSONValue, json: JSONValue)],
    _ read: JSONType,
    _ site: Site, _ facts: Facts
  ) {
    let (own, other) = (written.type.valueType, read.valueType)
    let enumeration = written.constant == nil ? own.reference : nil
    for (when, value, json) in spellings {
      guard let facts = facts.assuming(when) else { continue }
      let result = read.decode(json)
      if let enumeration, let name = value.string, other.cases != nil, !other.isUnion,
        result != nil
          || (other.resolved.reference?.layout.enumeration?.integer == nil) == (json.string != nil)
      {
        prover.checkCase(name, of: enumeration, readAs: result?.caseName, of: other, site, facts)
      } else if let result,
        !site.isShared
          || Meaning(written: .init(value, own), read: .init(result, other), prover.pairings)
            .differences.isEmpty
      {
        continue
      } else if written.constant != nil, !written.isFree {
        prover.raise(
          facts,
          Doubt(.constantChanged, site, "\(exchange.writer.label) writes \(json) for \(site.name)"))
      } else {
        prover.raise(facts, typeDoubt(written, read, site))
      }
    }
    if enumeration?.layout.enumeration?.ignoresCase == true,
      other.resolved.reference?.layout.enumeration?.ignoresCase != true
    {
      let hasLetters = spellings.filter { Spelling.otherCase.cased($0.json) != $0.json }.map(\.when)
      prover.raise(if: .any(hasLetters), facts, letterCaseDoubt(site))
    }
  }

  func letterCaseDoubt(_ site: Site) -> Doubt {
    let cause = "only \(exchange.writer.label) lets \(site.name) be written in any letter case"
    return Doubt(
      .encodingChanged, site, cause, fix: "keep @ignoreCase as it was", evidence: .within
    ).trying(spelling: .otherCase)
  }

  func typeDoubt(_ written: WrittenJSON, _ read: JSONType, _ site: Site) -> Doubt {
    // Only the writer may have a union here, so the case's name would mean nothing to the reader.
    var subject = site
    if case .choice = site.route.last, site.readerRoute.last != site.route.last {
      subject.route.removeLast()
    }
    let cause =
      "\(subject.name) is \(exchange.contrast(written.isFree ? "any JSON" : written.type.phrase, read.phrase))"
    return Doubt(.typeChanged, site, cause, evidence: .within)
  }
}

extension JSONType {
  /// The type as it stands on the wire.
  fileprivate var phrase: String {
    switch self {
    case .quoted(let inner): "\(inner.phrase) in a string"
    case .tagged(let inner, let number): "\(inner.phrase) with the tag \(number)"
    case .spelledBool(let yes, let no): "\(Wording.quote(yes)) or \(Wording.quote(no))"
    case .float(let float): "an f\(float.bits)"
    case .scalar(.integer(let integer)): integer.scale == nil ? "an integer" : "a scaled integer"
    case .nullable(let inner): "\(inner.phrase) or null"
    case .base64: "bytes in base64"
    case .hex: "bytes in hex"
    case .embedded(let reference, let spelling):
      "\(reference.type.name) in \(spelling == .base64 ? "base64" : spelling == .byteString ? "bytes" : "hex")"
    case _ where structure?.isArray == true: "an array of fields"
    case .list: "a list"
    case .map: "a map"
    case .named(let reference):
      reference.layout.enumeration.map { _ in "an enum of strings" }
        ?? (structure == nil ? "a union" : "a struct")
    case .scalar(.enumeration): "an enum of integers"
    default: valueType.phrase
    }
  }
}
