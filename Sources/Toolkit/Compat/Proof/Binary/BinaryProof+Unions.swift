import WirejigCompiler
import WirejigCore
import WirejigEngine

extension BinaryProof {
  func read(_ union: BinaryUnion, of reference: TypeReference, _ context: Context, _ cursor: Cursor)
    -> [Cursor]
  {
    let own = writtenCases(context)
    let caseIndex = CaseIndex(own?.1.map { $0.1 } ?? [])
    return select(union, context, cursor).flatMap { cursor, index, tag -> [Cursor] in
      let item = index.map { union.cases[$0] }
      func readBody(_ site: Site, _ partner: Partner, _ cursor: Cursor) -> [Cursor] {
        guard let item else { return [] }
        var inner = Context(
          site: site, partner: partner, limit: context.limit, scope: context.scope)
        inner.site.errorPath = FieldPath.join(context.site.errorPath, item.name)
        inner.tag = item.body.isCaseStruct ? tag : nil
        valueSources.add(
          .constant(JSONValue(case: item.name, [:])), at: context.route, when: cursor.when)
        return read(item.body, inner, cursor)
      }
      guard let (writer, cases) = own else {
        guard let item else {
          return fail(
            cursor,
            Doubt(
              .typeChanged, context.site,
              "\(exchange.reader.label) has no case for what \(exchange.writer.label) writes as \(context.site.name)",
              evidence: .within))
        }
        let site = context.site.entering(reader: .choice(item.name), item.notes, item.place)
        return item.name == Shape.unknownKey
          ? readBody(site.unshared, .anything, cursor) : readBody(site, context.partner, cursor)
      }
      return caseIndex.candidates(cursor.facts).map { cases[$0] }.flatMap {
        written, when -> [Cursor] in
        guard let cursor = cursor.assuming(when), isSent(written, context) else { return [] }
        var outer = context.site
        if item == nil { outer.errorPath += "*" }
        guard
          let site = prover.checkCase(
            written.name, of: writer, readAs: item?.name, of: .named(reference), outer, cursor.facts
          )
        else { return [] }
        guard site.isShared, let payload = written.payload else {
          return readBody(site.unshared, .anything, cursor)
        }
        return readBody(site, .part(site.route, payload), cursor)
      }
    }
  }

  /// Against any other type, a union is just its cases' bodies.
  /// - Returns: Nil unless the writer has a union here and the reader has no cases.
  func splitByWrittenCase(_ type: BinaryType, _ context: Context, _ cursor: Cursor) -> [Cursor]? {
    guard type.valueType.cases == nil,
      context.partner.type?.resolved.reference?.layout.binaryUnion != nil,
      let (_, cases) = writtenCases(context)
    else { return nil }
    return cases.flatMap { written, when -> [Cursor] in
      guard let cursor = cursor.assuming(when), let payload = written.payload else { return [] }
      var inner = context
      inner.site = context.site.entering(
        writer: .choice(written.name), written.notes, written.place)
      inner.partner = .part(inner.site.route, payload)
      return read(type, inner, cursor)
    }
  }

  /// An enum that reads a union's tag.
  func checkTags(_ tag: Variable, as scalar: Scalar, _ context: Context, _ cursor: Cursor) {
    guard let (writer, cases) = writtenCases(context), let enumeration = scalar.enumeration else {
      prover.raise(
        cursor.facts, prover.typeDoubt(context.site, context.partner.type ?? .any, scalar.valueType)
      )
      return
    }
    let named = enumeration.raws
    let accepted = scalar.accepted
    var outcomes: [(name: String?, raws: IntegerSet)] = enumeration.cases.map {
      ($0.name, IntegerSet($0.raw).intersection(accepted))
    }
    outcomes += [
      (Shape.unknownKey, accepted.subtracting(named)),
      (nil, tag.domain.subtracting(accepted)),
    ]
    let index = CaseIndex(outcomes.map { .member(tag, $0.raws) })
    for (written, when) in cases {
      guard let facts = cursor.facts.assuming(when) else { continue }
      for (name, raws) in index.candidates(facts).map({ outcomes[$0] }) {
        guard let facts = facts.assuming(.member(tag, raws)) else { continue }
        prover.checkCase(
          written.name, of: writer, readAs: name, of: scalar.valueType, context.site, facts)
      }
    }
  }

  /// Where a message names no sender, its cases' types may.
  private func isSent(_ written: ValueCase, _ context: Context) -> Bool {
    guard context.site.route.isEmpty, let message = context.partner.type?.reference?.type,
      let type = written.payload?.reference?.type
    else { return true }
    return exchange.sends(type, in: message)
  }

  /// The cases of the writer's union or enum here, and when each is written.
  private func writtenCases(_ context: Context) -> (TypeReference, [(ValueCase, Formula)])? {
    guard case .part(let route, let type) = context.partner,
      let reference = type.resolved.reference, let cases = type.cases?.known
    else { return nil }
    var whens: [String: [Formula]] = [:]
    for entry in writer.valueSources[route] {
      switch entry.source {
      case .constant(let value): whens[value.caseName ?? "", default: []].append(entry.when)
      case .integer(let variable, let scalar):
        for item in scalar.enumeration?.cases ?? [] {
          whens[item.name, default: []].append(
            entry.when && .member(variable, IntegerSet(item.raw)))
        }
      default: break
      }
    }
    return (reference, cases.map { ($0, .any(whens[$0.name] ?? [])) })
  }

  /// Each case that the reader may take, or nil where it takes none.
  private func select(_ union: BinaryUnion, _ context: Context, _ cursor: Cursor) -> [(
    Cursor, Int?, Number?
  )] {
    var doubt = Doubt(
      .selectionChanged, context.site,
      "the tag of \(context.site.name) does not take the same bits in \(exchange.old.label) and \(exchange.new.label)",
      evidence: .anywhere)
    doubt.fix = "keep the tag's width, order and place"
    let tags: [(Cursor, Number)]
    switch union.selection {
    case .ordered(let selector):
      return select(selector, from: 0, context, cursor).map { ($0, $1, nil) }
    case .tag(let prefix):
      tags =
        context.tag.map { [(cursor, $0)] }
        ?? readInteger(prefix.integer, prefix.storage, context, cursor).flatMap { cursor, reading in
          swallow(reading.cells.compactMap(\.origin), context, cursor)
            ? exactly(reading, doubt, cursor) : []
        }
    case .sharedByte(let kind, let shift):
      tags = cursor.exposing(1).flatMap { cursor -> [(Cursor, Number)] in
        guard let bits = cursor.bytes(1)?[0] else {
          return lost(context, cursor, wanting: "a tag")
        }
        let own = Array(bits[shift..<shift + kind.bits])
        if let tag = union.tag(toldByHighBitsOf: own.map(cursor.value)) {
          return [(cursor, .constant(tag))]
        }
        return exactly(cursor.reading(own, as: IntegerType(kind)), doubt, cursor)
      }
    }
    let known = IntegerSet(union.cases.flatMap(\.tags.ranges))
    return tags.flatMap { cursor, tag in
      let options =
        union.cases.indices.map { (Optional($0), tag.isMember(of: union.cases[$0].tags)) } + [
          (nil, !tag.isMember(of: known))
        ]
      return options.compactMap { index, when in
        cursor.assuming(when).map { ($0, index, Optional(tag)) }
      }
    }
  }

  private func select(
    _ selector: BinarySelector, from index: Int, _ context: Context, _ cursor: Cursor
  ) -> [(Cursor, Int?)] {
    guard index < selector.signs.count else { return [(cursor, nil)] }
    return cursor.settled().flatMap { cursor in
      test(selector.signs[index], of: selector, context, cursor).flatMap { cursor, fits in
        fits ? [(cursor, index)] : select(selector, from: index + 1, context, cursor)
      }
    }
  }

  /// Whether the bytes ahead fit a sign. Where that cannot be told, both answers are given.
  private func test(
    _ sign: BinarySelector.Sign, of selector: BinarySelector, _ context: Context, _ cursor: Cursor
  ) -> [(Cursor, Bool)] {
    func split(_ cursor: Cursor, _ fits: Formula) -> [(Cursor, Bool)] {
      [(fits, true), (!fits, false)].compactMap { when, answer in
        cursor.assuming(when).map { ($0, answer) }
      }
    }
    let remaining = context.limit - cursor.position
    let isOpen = !isRuledOut(sign, context, cursor)
    switch sign {
    case .always: return [(cursor, true)]
    case .size(let size):
      let (sure, difference) = (
        cursor.isSurelyZero(remaining - Linear(size)), cursor.simplified(remaining - Linear(size))
      )
      let isExact =
        !difference.bounds(cursor.facts).contains(0)
        || difference.terms.count <= 1
          && difference.variables.allSatisfy { writer.choices[$0] == nil }
      return split(
        cursor,
        sure && .given(isOpen) || .given(isOpen && !isExact) && context.scope.unknown().isSet)
    case .prefix(let prefix):
      return cursor.exposing(prefix.count).flatMap { cursor in
        var fits = Formula.given(isOpen)
        for (offset, byte) in prefix.enumerated() where fits != .never {
          if cursor.simplified(remaining - Linear(offset)) == 0 {
            fits = fits && .given(!selector.runsToEnd)
            break
          }
          let isSame =
            cursor.bytes(offset) == nil ? nil : cursor.dropping(offset).nextByte(is: byte)
          fits = fits && (isSame ?? context.scope.unknown().isSet)
        }
        return split(cursor, fits)
      }
    }
  }

  /// An encoder refuses a case whose bytes fit the sign of an earlier one.
  private func isRuledOut(_ sign: BinarySelector.Sign, _ context: Context, _ cursor: Cursor) -> Bool
  {
    writer.orderedCases.contains { written in
      guard cursor.simplified(written.start - cursor.position) == 0,
        cursor.facts.imply(written.when)
      else { return false }
      let isWhole = cursor.simplified(context.limit - written.end) == 0
      return written.earlierSigns.contains { earlier in
        guard case .prefix(let own) = earlier, case .prefix(let other) = sign else {
          return earlier == sign && isWhole
        }
        return other.starts(with: own)
          && (isWhole || cursor.isNeverNegative(written.end - written.start - Linear(own.count)))
      }
    }
  }
}

extension BinaryUnion {
  /// A tag of the case that the constant high bits pick, whatever the others are.
  fileprivate func tag(toldByHighBitsOf bits: [Bool?]) -> WideInteger? {
    let open = bits.lastIndex(of: nil).map { $0 + 1 } ?? 0
    let lowest = bits.indices.dropFirst(open).reduce(0) { sum, index in
      bits[index] == true ? sum + 1 << index : sum
    }
    guard open > 0, open < bits.count, let index = index(ofTag: WideInteger(lowest)),
      IntegerSet(lowest...lowest + 1 << open - 1).isSubset(of: cases[index].tags)
    else { return nil }
    return WideInteger(lowest)
  }
}
