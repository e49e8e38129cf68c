import WirejigCompiler
import WirejigCore
import WirejigEngine

extension BinaryProof {
  /// The bits of the next bytes as one integer, from the lowest.
  func readBits(
    count: Int, _ order: ByteOrder, as name: String? = nil, _ context: Context, _ cursor: Cursor
  ) -> [(
    Cursor, [Bit]
  )] {
    cursor.exposing(count).flatMap { cursor -> [(Cursor, [Bit])] in
      guard let bytes = cursor.bytes(count),
        cursor.resolved(context.limit - cursor.position).value ?? count >= count
      else {
        return lost(context, cursor, wanting: name ?? Wording.count(count, "byte"), isInteger: true)
      }
      return [
        (cursor.dropping(count), Array((order == .little ? bytes : bytes.reversed()).joined()))
      ]
    }
  }

  func readInteger(
    _ integer: IntegerType, _ storage: IntegerStorage, _ context: Context, _ cursor: Cursor
  ) -> [(Cursor, Reading)] {
    guard case .varint(let format) = storage else {
      guard case .bytes(let count, let order) = storage else {
        return readNumber(integer, storage, context, cursor)
      }
      return readBits(count: count, order, as: "\(integer.kind)", context, cursor).map {
        ($0, $0.reading($1, as: integer))
      }
    }
    return cursor.settled().flatMap { cursor -> [(Cursor, Reading)] in
      if case .varint(let cell, let own)? = cursor.pending.last?.kind {
        checkPadding(own, format, context, cursor)
        let isAlike = cell.integer.kind.isSigned == integer.kind.isSigned
        let agreeing =
          isAlike && own.order == format.order
          ? .everything : isAlike && own.mostBytes == 1 ? .everything : IntegerSet(0)
        if own.order != format.order, !own.isMinimal, own.mostBytes > 1 {
          return [(cursor.dropping(1), .mixed([cell]))]
        }
        return [(cursor.dropping(1), .cell(cell, agreeing: agreeing))]
      }
      // A byte below 128 is a varint too.
      return readBits(count: 1, .little, context, cursor).map { cursor, bits in
        switch cursor.reading(bits, as: IntegerType(IntegerKind(bits: 8, isSigned: false))) {
        case .constant(let raw, let cell) where raw == 0 || raw < 128 && !integer.kind.isSigned:
          (cursor, .constant(raw, of: cell))
        case .cell(let cell, let agreeing):
          (
            cursor,
            .cell(
              cell,
              agreeing: agreeing.intersection(IntegerSet(0...(integer.kind.isSigned ? 0 : 127))))
          )
        case let other: (cursor, .mixed(other.cells))
        }
      }.filter { cursor, reading in
        // Any other byte leaves the reader at a place that is not known.
        guard case .cell(let cell, let agreeing) = reading else {
          if case .constant = reading { return true }
          return !prover.raise(cursor.facts, encodingDoubt(context))
        }
        return !prover.raise(
          if: !.member(cell.variable, agreeing), cursor.facts, encodingDoubt(context))
      }
    }
  }

  private func checkPadding(_ written: Varint, _ read: Varint, _ context: Context, _ cursor: Cursor)
  {
    guard !written.isMinimal, written.mostBytes > (read.isMinimal ? 1 : read.mostBytes) else {
      return
    }
    let cause =
      "\(exchange.writer.label) lets a varint be padded to \(written.mostBytes) bytes, and \(exchange.reader.label) does not"
    let doubt = Doubt(
      .encodingChanged, context.site, cause,
      fix: "keep the varint's width and @varint(minimal) as they were",
      evidence: .error([.invalidFormat, .outOfRange], naming: "varint"))
    prover.raise(cursor.facts, doubt.trying(spelling: .paddedVarints))
  }

  private func encodingDoubt(_ context: Context) -> Doubt {
    Doubt(
      .encodingChanged, context.site,
      "only \(exchange.reader.label) has a varint for \(context.site.name)", evidence: .anywhere)
  }

  /// For an integer that steers the reading, and so must come out as it was written.
  func exactly(_ reading: Reading, _ doubt: Doubt, _ cursor: Cursor) -> [(Cursor, Number)] {
    switch reading {
    case .constant(let raw, _): return [(cursor, .constant(raw))]
    case .cell(let cell, let agreeing):
      return avoiding(!.member(cell.variable, agreeing), cursor, doubt).map { ($0, .cell(cell)) }
    case .mixed: return fail(cursor, doubt)
    }
  }

  /// Checks a value, and notes its source.
  func take(
    _ reading: Reading, as scalar: Scalar, _ context: Context, _ cursor: Cursor
  ) -> [Cursor] {
    guard let route = context.partner.route else {
      return takeStranger(reading, as: scalar, context, cursor)
    }
    let own = reading.cells.first { $0.origin?.route == route }
    guard let cell = own, reading.cells.count == 1 else {
      if let own, own.integer.kind.bits != scalar.integer.kind.bits {
        return fail(cursor, layoutDoubt(own, scalar, context))
      }
      let others = reading.cells.filter { $0 !== own }.compactMap(\.origin)
      return fail(
        cursor,
        displaced(
          context,
          by: others.first { orphan(holding: $0) != nil } ?? others.first ?? nextOrphan(cursor)))
    }
    var site = context.site
    (site.units.writer, site.places.writer) = (
      cell.origin?.unit, cell.origin?.place ?? site.places.writer
    )
    var cursors = [cursor]
    switch reading {
    case .mixed: return fail(cursor, layoutDoubt(cell, scalar, context))
    case .cell(_, let agreeing):
      cursors = avoiding(
        !.member(cell.variable, agreeing), cursor, layoutDoubt(cell, scalar, context))
    case .constant: break
    }
    for cursor in cursors {
      if let written = cell.scalar {
        prover.check(cell.variable, written: written, read: scalar, site, cursor.facts)
      } else {
        checkTags(cell.variable, as: scalar, context, cursor)
      }
      valueSources.add(.integer(cell.variable, scalar), at: context.route, when: cursor.when)
    }
    return cursors.compactMap { $0.assuming(.member(cell.variable, scalar.accepted)) }
  }

  /// Checks an integer that is not the same field to the writer.
  func takeStranger(_ reading: Reading, as scalar: Scalar, _ context: Context, _ cursor: Cursor)
    -> [Cursor]
  {
    guard swallow(reading.cells.compactMap(\.origin), context, cursor) else { return [] }
    var number = Number.cell(
      Cell(
        context.scope.unknown(in: IntegerSet([scalar.integer.kind.range])), scalar.integer,
        .bits(shift: 0)))
    var isSure = scalar.integer.code != .bcd && scalar.valueType != .bool
    switch reading {
    case .constant(let raw, _): (number, isSure) = (.constant(raw), true)
    case .cell(let cell, let agreeing) where cursor.facts.imply(.member(cell.variable, agreeing)):
      (number, isSure) = (.cell(cell), true)
    default: break
    }
    valueSources.add(number.source(scalar), at: context.route, when: cursor.when)
    let allowed = scalar.enumeration?.expectation ?? scalar.integer.expectation
    let doubt = Doubt(
      .rangeChanged, context.site,
      "\(exchange.reader.label) takes only \(allowed) for \(context.site.name)")
    if !isSure { prover.raise(cursor.facts, doubt) }
    return avoiding(!number.isMember(of: scalar.accepted), cursor, doubt)
  }

  /// Says how two forms of the same field differ.
  private func layoutDoubt(_ cell: Cell, _ read: Scalar, _ context: Context) -> Doubt {
    let (site, written) = (context.site, cell.integer)
    if written.kind.bits != read.integer.kind.bits {
      return prover.changed(
        .widthChanged, site, "", written.kind, read.integer.kind, evidence: .anywhere)
    }
    if written.kind != read.integer.kind || written.code != read.integer.code {
      return prover.changed(.encodingChanged, site, "", written.phrase, read.integer.phrase)
    }
    return Doubt(
      .byteOrderChanged, site,
      "the bits of \(site.name) have another order or place in \(exchange.new.label)",
      evidence: .anywhere)
  }
}

extension IntegerType {
  fileprivate var phrase: String { "\(kind)" + (code == .plain ? "" : " @\(code)") }
}
