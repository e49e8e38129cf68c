import WirejigCompiler
import WirejigCore

/// What to say when the reader does not find what it looks for.
extension BinaryProof {
  /// The field that encloses a part, if the reader does not know that field.
  func orphan(holding origin: Origin) -> (route: PartPath, field: ValueField)? {
    origin.route.indices.lazy.map { PartPath(origin.route[...$0]) }.compactMap { route in
      self.orphans[route].map { (route, $0) }
    }.first
  }

  /// The next value, if the reader does not know it. The bytes before it are likely its length.
  func nextOrphan(_ cursor: Cursor) -> Origin? {
    cursor.pending.reversed().lazy.compactMap(\.origins.first).first.flatMap {
      orphan(holding: $0) == nil ? nil : $0
    }
  }

  /// Checks that a field which only the reader has may take the bytes of these values.
  /// - Returns: Whether to go on.
  func swallow(_ origins: [Origin], _ context: Context, _ cursor: Cursor) -> Bool {
    guard case .stranger(let stranger, let site) = context.partner else { return true }
    var seen: Set<PartPath> = []
    for origin in origins {
      guard let (route, field) = orphan(holding: origin) else {
        let detail = ", where \(exchange.writer.label) has \(PartPath(origin.route.suffix(1)).path)"
        prover.raise(
          cursor.facts,
          prover.extraField(stranger.name, onReader: true, site, detail, evidence: .anywhere))
        return false
      }
      guard seen.insert(route).inserted else { continue }
      var site = site.entering(writer: nil, field.notes, field.place)
      site.route = route
      var doubt = prover.renamed(site, (field.name, field.notes), stranger)
      if doubt.evidence == .none, (origin.route == route) != (context.route == site.readerRoute) {
        doubt.fix =
          "keep the fields at their level, as 'include' does, or mark the new one with @was(_)"
      }
      prover.raise(cursor.facts, doubt)
    }
    return true
  }

  /// The reader looks for a field of both sides, and the writer has another value there, or none.
  func displaced(_ context: Context, by origin: Origin?) -> Doubt {
    let site = context.site
    if let origin, let (route, field) = orphan(holding: origin) {
      var own = site.entering(writer: nil, field.notes, field.place)
      own.route = route
      return prover.extraField(
        field.name, onReader: false, own, ", where \(exchange.reader.label) has \(site.name)",
        evidence: .anywhere)
    }
    let other = origin.map { PartPath($0.route.suffix(1)).path } ?? "bytes that hold no value"
    return Doubt(
      .fieldMoved, site,
      "\(exchange.reader.label) has \(site.name) where \(exchange.writer.label) has \(other)",
      evidence: .anywhere)
  }

  /// - Parameter isWritten: Whether it is the writer that has the field, where the reader has none.
  func presenceDoubt(_ site: Site, isWritten: Bool) -> Doubt {
    let (with, without) =
      isWritten ? (exchange.writer, exchange.reader) : (exchange.reader, exchange.writer)
    return Doubt(
      .presenceChanged, site,
      "\(with.label) has \(site.name) in messages in which \(without.label) has none",
      evidence: .anywhere)
  }

  /// The reader wants something that the next pieces are not.
  func lost<Way>(
    _ context: Context, _ cursor: Cursor, wanting wanted: String, isInteger: Bool = false
  ) -> [Way] {
    let site = context.site
    let isAtEnd = cursor.facts.imply(cursor.isSurelyZero(context.limit - cursor.position))
    let origin = isAtEnd ? nil : cursor.pending.last?.origins.first
    switch context.partner {
    case .part(let route, let type) where origin?.route.starts(with: route) == true:
      var change = Change.typeChanged
      var written = type.phrase
      switch cursor.pending.last?.kind {
      case .byte(let bits)?:
        (change, written) = (
          isInteger ? .widthChanged : change,
          bits[0].cell?.scalar.map { "\($0.integer.kind)" } ?? written
        )
      case .varint?: (change, written) = (.encodingChanged, "a varint")
      case .enclosed(let framing, _)?: return fail(cursor, spellingDoubt(context, framing))
      case .number?: return fail(cursor, spellingDoubt(context))
      default: break
      }
      guard written != wanted else { return fail(cursor, framingDoubt(context)) }
      let doubt = prover.changed(change, site, "", written, wanted, evidence: .anywhere)
      if change == .encodingChanged {
        prover.raise(cursor.facts, doubt.trying(spelling: .paddedVarints))
      }
      return fail(cursor, doubt)
    case .part:
      return fail(cursor, displaced(context, by: origin ?? (isAtEnd ? nil : nextOrphan(cursor))))
    case .stranger(let stranger, let site):
      guard swallow(origin.map { [$0] } ?? [], context, cursor) else { return [] }
      return fail(
        cursor,
        prover.extraField(
          stranger.name, onReader: true, site, isAtEnd ? ", and needs its bytes" : "",
          evidence: .anywhere))
    case .anything:
      return fail(
        cursor,
        Doubt(
          .framingChanged, site,
          "\(exchange.reader.label) expects \(wanted) for \(site.name), which \(exchange.writer.label) does not write there",
          evidence: .anywhere))
    }
  }

  /// Checks that the reader has used up all bytes before an offset, and no more.
  func expect(_ cursor: Cursor, at end: Linear, _ context: Context) -> [Cursor] {
    let isThere = cursor.isSurelyZero(end - cursor.position)
    if let stray = cursor.assuming(!isThere) {
      for stray in stray.settled() {
        prover.raise(
          if: !stray.isSurelyZero(end - stray.position), stray.facts, leftOver(stray, context))
      }
    }
    return (cursor.facts.imply(isThere) ? [cursor] : cursor.assuming(isThere).map { [$0] } ?? [])
      .flatMap { cursor in
        cursor.advancing(to: end).map(\.cursor)
      }
  }

  private func leftOver(_ cursor: Cursor, _ context: Context) -> Doubt {
    var site = context.site
    guard let origin = cursor.pending.last?.origins.first ?? nextOrphan(cursor) else {
      return Doubt(
        .framingChanged, site,
        "\(site.name) does not end at the same byte in \(exchange.old.label) and \(exchange.new.label)",
        evidence: .anywhere)
    }
    guard let (route, field) = orphan(holding: origin) else {
      // The bytes that a narrower field leaves over have the cause that is known already.
      if let known = prover.doubts.last(where: {
        $0.change == .widthChanged && $0.site.route == origin.route
      }) {
        return known
      }
      (site.route, site.places.writer) = (origin.route, origin.place)
      return Doubt(
        .framingChanged, site,
        "\(exchange.reader.label) does not read all that \(exchange.writer.label) writes for \(site.name)",
        evidence: .anywhere)
    }
    site = site.entering(writer: nil, field.notes, field.place)
    site.route = route
    return prover.extraField(
      field.name, onReader: false, site, ", and \(exchange.reader.label) takes no more bytes there",
      evidence: .anywhere)
  }
}
