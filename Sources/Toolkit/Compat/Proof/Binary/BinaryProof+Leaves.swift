import WirejigCompiler
import WirejigCore
import WirejigEngine

/// Floats, identifiers, text, bytes and embedded JSON.
extension BinaryProof {
  func readLeaf(_ type: BinaryType, _ context: Context, _ cursor: Cursor) -> [Cursor] {
    if case .bytes(let length) = type, context.partner.route == nil {
      return readAnyBytes(length, context, cursor)
    }
    return cursor.settled().flatMap { cursor -> [Cursor] in
      guard let piece = cursor.pending.last, let origin = piece.origin,
        context.partner.route ?? origin.route == origin.route
      else {
        return lost(context, cursor, wanting: type.phrase)
      }
      guard swallow([origin], context, cursor) else { return [] }
      var context = context
      (context.site.units.writer, context.site.places.writer) = (origin.unit, origin.place)
      let (site, facts) = (context.site, cursor.facts)
      switch (piece.kind, type) {
      case (.atom(let written, let rank), _) where written.phrase == type.phrase:
        valueSources.add(
          check(written, rank, as: type, site, facts), at: context.route, when: cursor.when)
        return [cursor.dropping(1)]
      case (.text(let run, let pad), .text(let text)):
        prover.checkText(run, text, site, facts)
        valueSources.add(.run(run), at: context.route, when: cursor.when)
        return finish(pad: pad, context, cursor)
      case (.bytes(let run), .bytes(let length)):
        prover.checkLength(run, length, site, facts)
        valueSources.add(.run(run), at: context.route, when: cursor.when)
        return finish(pad: nil, context, cursor)
      case (.document(let written, let own, let pad), .json(let read, let syntax)):
        compare(written, own, read, syntax, site, facts)
        valueSources.add(written, as: read, at: context.route, when: cursor.when)
        return finish(pad: pad, context, cursor)
      default: return lost(context, cursor, wanting: type.phrase)
      }
    }
  }

  private func check(
    _ written: BinaryType, _ rank: Variable, as read: BinaryType, _ site: Site, _ facts: Facts
  ) -> Entry.Source {
    if let own = written.order, let other = read.order, own != other {
      prover.raise(
        facts,
        prover.changed(.byteOrderChanged, site, "byte order", "\(own)-endian", "\(other)-endian"))
    } else if case .float(let own, _) = written, case .float(let other, _) = read {
      prover.checkRange(rank, own, other, site, facts)
      return .float(rank)
    } else {
      prover.checkUnits(site, facts)
    }
    return .present
  }

  private func compare(
    _ written: WrittenJSON, _ own: TextSyntax, _ read: JSONType, _ syntax: TextSyntax, _ site: Site,
    _ facts: Facts
  ) {
    switch (own.kind, syntax.kind) {
    case (.json, .json), (.word, .word), (.envelope, .envelope), (.cbor, .cbor),
      (.protobuf, .protobuf):
      break
    case (.form(let lists), .form(let others)):
      // A key is a list in all cases of a union if it is one in any.
      let keys = Set(lists).symmetricDifference(others).filter { written.hasKey($0) != .never }
        .sorted()
      let declared = Set(
        (read.union?.cases.map(\.body) ?? (written.type.union == nil ? [] : [read])).flatMap {
          $0.structure?.fields.flatMap(\.keys) ?? []
        })
      let cause =
        "\(Wording.list(keys, "and")) may repeat in only one of \(exchange.old.label) and \(exchange.new.label)"
      prover.raise(
        if: .any(keys.filter(declared.contains).map(written.hasKey)), facts,
        Doubt(.typeChanged, site, cause, evidence: .within))
    default:
      prover.raise(
        facts,
        prover.changed(.typeChanged, site, "syntax", own.phrase, syntax.phrase, evidence: .within))
      return
    }
    prover.comparesCBOR = syntax == .cbor
    JSONProof(prover: prover, syntax: syntax).compare(written, read, site, facts)
  }

  /// Passes a piece that the reader takes to run up to its limit, or up to its padding.
  private func finish(pad: UInt8?, _ context: Context, _ cursor: Cursor) -> [Cursor] {
    let after = cursor.dropping(1)
    guard pad == context.pad else {
      let texts = [pad, context.pad].map { $0.map(Wording.hex) ?? "none" }
      return fail(
        cursor,
        prover.changed(
          .framingChanged, context.site, "padding", texts[0], texts[1], evidence: .anywhere))
    }
    guard let pad else { return expect(after, at: context.limit, context) }
    let isCut =
      after.simplified(context.limit - after.position).isMember(of: IntegerSet(through: -1))
      ?? .never
    let cause = "\(exchange.reader.label) has less room for \(context.site.name)"
    return avoiding(
      isCut, after,
      Doubt(.lengthChanged, context.site, cause, fix: "keep its size", evidence: .anywhere)
    )
    .flatMap { $0.advancing(to: context.limit) }.flatMap { cursor, passed in
      let isPadding =
        passed?.allSatisfy { if case .fill(pad, _) = $0.kind { true } else { false } } ?? false
      return isPadding ? [cursor] : fail(cursor, framingDoubt(context))
    }
  }

  /// Bytes that stand for no field of the writer can take whatever is left.
  private func readAnyBytes(_ length: ClosedRange<Int>, _ context: Context, _ cursor: Cursor)
    -> [Cursor]
  {
    let size = context.limit - cursor.position
    return skip(to: context.limit, context, cursor).filter { end in
      let fits =
        end.isNeverNegative(size - Linear(length.lowerBound))
        && (length.upperBound == .max || end.isNeverNegative(Linear(length.upperBound) - size))
      valueSources.add(
        .run(Entry.Run(length: context.scope.unknown(in: IntegerSet(length: length)))),
        at: context.route, when: end.when)
      let cause = "\(exchange.reader.label) limits the length of \(context.site.name)"
      return fits
        || !prover.raise(
          if: end.resolved(size).isMember(of: IntegerSet(length)).map(!) ?? .always, end.facts,
          Doubt(.lengthChanged, context.site, cause))
    }
  }

  /// Passes over bytes whatever they hold.
  func skip(to end: Linear, _ context: Context, _ cursor: Cursor) -> [Cursor] {
    cursor.advancing(to: end).flatMap { cursor, passed -> [Cursor] in
      guard let passed else { return lost(context, cursor, wanting: "other bytes") }
      return swallow(passed.flatMap(\.origins), context, cursor) ? [cursor] : []
    }
  }

  /// Has the interpreter read a field that only the reader has, if its bytes are always the same.
  func readConstant(_ type: BinaryType, _ context: Context, _ cursor: Cursor) -> [Cursor]? {
    guard context.partner.route == nil, context.pad == nil else { return nil }
    let extent = type.extent
    let size =
      extent.isFixed
      ? extent.minimum
      : extent.runsToEnd ? cursor.simplified(context.limit - cursor.position).value : nil
    guard let size, (0...4096).contains(size), type.paths.isEmpty, !type.isScalar, !type.isNested,
      context.tag == nil, context.count == nil,
      case let exposed = cursor.exposing(size), exposed.count == 1,
      let bytes = exposed[0].constantBytes(size),
      exposed[0].pending.suffix(size).allSatisfy(\.origins.isEmpty)
    else { return nil }
    guard let value = type.decode(bytes) else {
      return .some(lost(context, cursor, wanting: type.phrase))
    }
    valueSources.add(.constant(value), at: context.route, when: exposed[0].when)
    return [exposed[0].dropping(size)]
  }
}

extension BinaryType {
  var phrase: String {
    switch self {
    case .float(let float, _): "an f\(float.bits)"
    case .medicalFloat(let bits, _): "a medfloat\(bits)"
    case .json(_, let syntax): syntax.phrase
    default: valueType.phrase
    }
  }

  fileprivate var order: ByteOrder? {
    switch self {
    case .float(_, let order), .medicalFloat(_, let order), .uuid(let order), .address(let order):
      order
    default: nil
    }
  }
}

extension TextSyntax {
  fileprivate var phrase: String {
    switch kind {
    case .json: "JSON"
    case .form: "a form"
    case .word: "a bare word"
    case .envelope: "an envelope"
    case .cbor: "CBOR"
    case .protobuf: "protobuf"
    }
  }
}
