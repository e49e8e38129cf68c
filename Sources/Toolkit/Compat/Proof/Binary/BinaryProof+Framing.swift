import WirejigCompiler
import WirejigCore

/// Lists, and what tells where a value ends.
extension BinaryProof {
  func read(_ inner: BinaryType, in framing: Framing, _ context: Context, _ cursor: Cursor)
    -> [Cursor]
  {
    var frames: [(Cursor, end: Linear)]
    switch framing {
    case .sized(let operand, _):
      frames = length(operand, context, cursor).map { ($0, $0.position + $1) }
    case .prefixed(let prefix):
      frames = length(prefix, context, cursor).map { ($0, $0.position + $1) }
    case .terminated(let terminator, _): frames = find(terminator, context, cursor)
    case .led(let bytes):
      return cursor.exposing(bytes.count).flatMap {
        $0.constantBytes(bytes.count) == bytes
          ? read(inner, context, $0.dropping(bytes.count)) : fail($0, framingDoubt(context))
      }
    case .separated, .skipping, .coded, .upTo, .missing, .nested:
      return cursor.settled().flatMap { read(inner, enclosedIn: framing, context, $0) }
    }
    return frames.flatMap { cursor, end -> [Cursor] in
      var content = context
      (content.limit, content.isLenient) = (end, false)
      if case .sized(_, let pad) = framing, inner.trimsPadding { content.pad = pad }
      var outside = context
      outside.partner = .anything
      return read(inner, content, cursor).flatMap { cursor -> [Cursor] in
        switch framing {
        case .sized(_, _?): return skip(to: end, outside, cursor)
        case .prefixed where context.isLenient: return skip(to: end, outside, cursor)
        case .terminated(let terminator, _):
          return expect(cursor, at: end, context).flatMap {
            skip(to: end + Linear(terminator.count), outside, $0)
          }
        default: return expect(cursor, at: end, context)
        }
      }
    }
  }

  /// Only a writer with the same terminator keeps it out of the content.
  private func find(_ terminator: [UInt8], _ context: Context, _ cursor: Cursor) -> [(
    Cursor, end: Linear
  )] {
    let piece = cursor.pending.last { piece in
      piece.terminator.map {
        $0.bytes == terminator && cursor.simplified($0.since - cursor.position) == 0
      } ?? false
    }
    if let piece { return [(cursor, piece.start)] }
    if let next = cursor.pending.last, case .choice = next.kind {
      return cursor.choosing(next).flatMap { find(terminator, context, $0) }
    }
    guard
      cursor.pending.last?.origins.first?.route.isInLine(with: context.partner.route ?? []) == true
    else {
      return lost(context, cursor, wanting: "a terminator")
    }
    return fail(cursor, framingDoubt(context))
  }

  func framingDoubt(_ context: Context) -> Doubt {
    Doubt(
      .framingChanged, context.site,
      "\(exchange.old.label) and \(exchange.new.label) tell the length of \(context.site.name) differently",
      evidence: .anywhere)
  }

  private func length(_ operand: Operand, _ context: Context, _ cursor: Cursor) -> [(
    Cursor, Linear
  )] {
    context.scope.cases(for: operand.paths).flatMap { when, sources -> [(Cursor, Linear)] in
      guard let cursor = cursor.assuming(when) else { return [] }
      guard sources.isEmpty == operand.paths.isEmpty else {
        return fail(cursor, framingDoubt(context))
      }
      var length = context.scope.linear(operand, sources)
      for variable in length.variables {
        if case (let stated, let measure)? = writer.measures[variable],
          let raw = measure.stating(stated)
        {
          length = length.replacing(variable, with: raw)
        }
      }
      return [(cursor, length)]
    }
  }

  private func length(_ prefix: Prefix, _ context: Context, _ cursor: Cursor) -> [(Cursor, Linear)]
  {
    readInteger(prefix.integer, prefix.storage, context, cursor).flatMap {
      length($1, prefix.integer, prefix.measure, context, $0)
    }
  }

  /// The size or count that an integer states.
  func length(
    _ reading: Reading, _ integer: IntegerType, _ measure: Measure, _ context: Context,
    _ cursor: Cursor
  ) -> [(Cursor, Linear)] {
    let doubt = framingDoubt(context)
    return exactly(reading, doubt, cursor).flatMap { cursor, number -> [(Cursor, Linear)] in
      var limit = Doubt(
        .lengthChanged, context.site,
        "\(exchange.reader.label) allows only \(integer.expectation) as the length of \(context.site.name)",
        evidence: .anywhere)
      limit.isSymptom = true
      var (stated, own) = (Linear(0), Measure())
      switch number {
      case .constant(let raw):
        stated = Linear(max(-Linear.endless, min(raw.clamped, Linear.endless)))
      case .cell(let cell):
        (stated, own) = writer.measures[cell.variable] ?? (Linear(cell.variable), own)
      }
      // The reader solves (length × multiplier + addend) / divisor = what the writer stated.
      var length: Linear? = stated
      if own != measure {
        let scaled =
          own.isModest && measure.isModest && stated.isModest
          ? stated * Int(own.multiplier) + Linear(Int(own.addend)) : nil
        length = scaled.flatMap {
          (cursor.resolved($0) * Int(measure.divisor) - Linear(Int(measure.addend * own.divisor)))
            .divided(by: Int(measure.multiplier * own.divisor))
        }
      }
      guard let length else { return fail(cursor, doubt) }
      let exact = own.stating(stated).flatMap { cursor.resolved($0).isMember(of: integer.allowed) }
      prover.raise(
        if: !number.isMember(of: integer.allowed) && !(exact ?? .never), cursor.facts, limit)
      return [(cursor, length)]
    }
  }

  func read(_ list: BinaryList, _ context: Context, _ cursor: Cursor) -> [Cursor] {
    let counts: [(Cursor, Linear?)] =
      switch list.end {
      case .counted(let operand): length(operand, context, cursor)
      case .prefixed(let prefix): length(prefix, context, cursor)
      case .field: [(cursor, context.count)]
      case .limit, .sentinel, .before: [(cursor, nil)]
      }
    return counts.flatMap { cursor, count in
      cursor.settled().flatMap { read(list, count: count, context, $0) }
    }
  }

  private func read(_ list: BinaryList, count: Linear?, _ context: Context, _ cursor: Cursor)
    -> [Cursor]
  {
    guard let piece = cursor.pending.last, case .list(let written) = piece.kind,
      let origin = piece.origin,
      context.partner.route ?? origin.route == origin.route
    else {
      // A list that only the reader has may well be empty.
      let isEmpty =
        count.map(cursor.isSurelyZero)
        ?? (list.end.isLimit ? cursor.isSurelyZero(context.limit - cursor.position) : .never)
      guard context.partner.route == nil, list.length.contains(0), cursor.facts.imply(isEmpty)
      else { return lost(context, cursor, wanting: "a list") }
      valueSources.add(.constant([]), at: context.route, when: cursor.when)
      return [cursor]
    }
    guard swallow([origin], context, cursor) else { return [] }
    guard written.isContinued == list.isContinued else {
      return fail(cursor, spellingDoubt(context))
    }
    if list.isContinued { continuation = (cursor.facts, spellingDoubt(context)) }
    var run = written.run
    run.elements?.own = list.element.valueType
    valueSources.add(.run(run), at: context.route, when: cursor.when)
    prover.checkLength(run, list.length, context.site, cursor.facts)
    var sentinel: UInt8?
    if case .sentinel(let byte) = list.end { sentinel = byte }
    var stop = list.element.extent.stop
    if case .before(let byte) = list.end { (sentinel, stop) = (byte, .bytes([byte])) }
    if let byte = sentinel ?? list.filler, byte != written.avoided {
      checkNoElement(of: written, startsWith: byte, context, cursor)
    }
    guard readElement(list, of: written, at: origin.route, context, cursor) else { return [] }
    let after = cursor.dropping(1)
    if count == nil, written.needsItsCount { return fail(after, framingDoubt(context)) }
    if let stop, !list.end.isLimit { expect(stop, context, after) }
    if case .before = list.end { return [after] }
    if let count {
      var doubt = after.simplified(count).value.flatMap { own in
        after.simplified(written.count).value.map {
          prover.changed(.lengthChanged, context.site, "length", $0, own, evidence: .anywhere)
        }
      }
      doubt?.fix = "keep the count"
      return avoiding(
        !after.isSurelyZero(count - written.count), after, doubt ?? framingDoubt(context))
    }
    guard let sentinel else {
      if let filler = list.filler, case .fill(filler, _)? = after.pending.last?.kind,
        after.simplified(context.limit - after.position) != 0
      {
        return expect(after.dropping(1), at: context.limit, context)
      }
      return expect(after, at: context.limit, context)
    }
    return after.exposing(1).flatMap {
      $0.constantBytes(1) == [sentinel] ? [$0.dropping(1)] : fail($0, framingDoubt(context))
    }
  }

  /// Shows that the reader takes each element for one element.
  /// - Returns: Whether it can for some.
  private func readElement(
    _ list: BinaryList, of written: WrittenList, at route: PartPath, _ context: Context,
    _ cursor: Cursor
  ) -> Bool {
    guard
      let start = cursor.assuming(!.member(written.run.length, IntegerSet(0)))?.starting(
        on: written.element)
    else { return true }
    var inner = Context(
      site: context.site.element, partner: context.partner, limit: written.element.end,
      scope: context.scope)
    (inner.isLenient, inner.tag) = (list.tolerance == .lenient, context.tag)
    if let element = context.partner.type?.element {
      inner.partner = .part(route + [.element], element)
    }
    var isAligned = false
    for end in read(list.element, inner, start) {
      isAligned = !expect(end, at: written.elementEnd, inner).isEmpty || isAligned
    }
    return isAligned || cursor.facts.allow(.member(written.run.length, IntegerSet(0)))
  }

  private func checkNoElement(
    of written: WrittenList, startsWith byte: UInt8, _ context: Context, _ cursor: Cursor
  ) {
    let start = cursor.assuming(!.member(written.run.length, IntegerSet(0)))?.starting(
      on: written.element)
    for cursor in start?.exposing(1) ?? [] {
      prover.raise(if: cursor.nextByte(is: byte) ?? .always, cursor.facts, framingDoubt(context))
    }
  }
}

extension Cursor {
  /// Nil if that cannot be told.
  func nextByte(is byte: UInt8) -> Formula? {
    switch bytes(1).map({ reading($0[0], as: IntegerType(IntegerKind(bits: 8, isSigned: false))) })
    {
    case .constant(let raw, _)?: .given(raw == WideInteger(byte))
    case .cell(let cell, let agreeing)? where facts.imply(.member(cell.variable, agreeing)):
      .member(cell.variable, IntegerSet(WideInteger(byte)))
    default: nil
    }
  }
}

extension BinaryList.End {
  var isLimit: Bool { if case .limit = self { true } else { false } }
}

extension Measure {
  /// What a field holds for a length; nil unless that is always whole.
  func stating(_ length: Linear) -> Linear? {
    isModest && length.isModest
      ? (length * Int(multiplier) + Linear(Int(addend))).divided(by: Int(divisor)) : nil
  }
}
