import WirejigCompiler
import WirejigCore

/// The fields that are no part of the reader's value, and what they steer.
extension StructProof {
  private var labels: String { "\(proof.exchange.old.label) and \(proof.exchange.new.label)" }

  func take(_ reading: Reading, for field: BinaryField, _ context: Context, _ cursor: Cursor)
    -> [Cursor]
  {
    switch field.role {
    case .flag: return proof.takeStranger(reading, as: .bool, context, cursor)
    case .constant(let raw):
      var doubt = constantDoubt(context, written: "not constant", read: "\(raw)")
      if case .constant(let written, _) = reading {
        doubt = constantDoubt(context, written: "\(written)", read: "\(raw)")
      }
      return proof.exactly(reading, doubt, cursor).flatMap {
        proof.avoiding(!$1.isMember(of: IntegerSet(raw)), $0, doubt)
      }
    case .echo(let id, let factor, let addend):
      let source = self.context(for: structure.holder(of: id), limit: 0).partner.route
      guard case .echo(let route, factor, addend)? = reading.whole?.role, route == source,
        reading.whole?.integer.allowed.isSubset(of: field.integer.allowed) == true
      else {
        return proof.fail(
          cursor,
          constantDoubt(
            context, written: "something else", read: "a repeat of \(structure.fields[id].name)"))
      }
    case .size(_, let measure), .count(_, let measure):
      readings.add(reading, as: field.id, cursor)
      return proof.length(reading, field.integer, measure, subject(of: field, context), cursor).map
      { cursor, length in
        lengths.add(length, as: field.id, cursor)
        return cursor
      }
    case .checksum, .tag: readings.add(reading, as: field.id, cursor)
    case .value, .caseTag, .computed, .part, .reserved, .constantBytes, .padding: break
    }
    return [cursor]
  }

  /// A size without a name of its own goes by its struct's.
  private func subject(of field: BinaryField, _ context: Context) -> Context {
    var context = context
    if field.name == "_" { context.site.route = self.context.site.route }
    return context
  }

  private func constantDoubt(_ context: Context, written: String, read: String) -> Doubt {
    var doubt = prover.changed(.constantChanged, context.site, "", written, read)
    if context.site.route.last == .field("_") {
      doubt.site.route.removeLast()
      doubt.cause = "a constant of \(doubt.site.name) is \(proof.exchange.contrast(written, read))"
    }
    doubt.evidence = .anywhere
    return doubt
  }

  func expect(_ constant: [UInt8], _ context: Context, _ cursor: Cursor) -> [Cursor] {
    cursor.exposing(constant.count).flatMap { cursor -> [Cursor] in
      let written =
        cursor.constantBytes(constant.count).map { Hex.string($0, separator: " ") }
        ?? "not constant"
      let doubt = constantDoubt(
        context, written: written, read: Hex.string(constant, separator: " "))
      guard cursor.bytes(constant.count) != nil else { return proof.fail(cursor, doubt) }
      let fits = Formula.all(
        constant.enumerated().map { cursor.dropping($0).nextByte(is: $1) ?? .never })
      return proof.avoiding(!fits, cursor, doubt).map { $0.dropping(constant.count) }
    }
  }

  func skip(_ padding: Padding, _ context: Context, _ cursor: Cursor) -> [Cursor] {
    marks.lookUp(0, cursor).flatMap { cursor, start -> [Cursor] in
      guard let start else { return [] }
      guard padding.isAlignment else {
        return proof.skip(to: start + Linear(padding.size), context, cursor)
      }
      if let next = cursor.pending.last, case .fill(_, let own?) = next.kind,
        own.size == padding.size, cursor.simplified(own.since - start) == 0
      {
        return [cursor.dropping(1)]
      }
      let used = cursor.simplified(cursor.position - start)
      if (used - Linear(used.constant)).divided(by: padding.size) != nil {
        return proof.skip(
          to: cursor.position
            + Linear((padding.size - used.constant % padding.size) % padding.size), context, cursor)
      }
      if let next = cursor.pending.last, case .choice = next.kind {
        return cursor.choosing(next).flatMap { skip(padding, context, $0) }
      }
      return proof.fail(cursor, proof.framingDoubt(self.context))
    }
  }

  /// Hands a field the count or tag that an earlier one holds.
  func steer(_ field: BinaryField, _ context: Context, _ cursor: Cursor) -> [(Cursor, Context)] {
    guard case .list(let list) = field.type, case .field(let id) = list.end else {
      return steerByTag(field, context, cursor)
    }
    return lengths.lookUp(id, cursor).flatMap { cursor, count in
      var context = context
      context.count = count ?? 0
      return steerByTag(field, context, cursor)
    }
  }

  private func steerByTag(_ field: BinaryField, _ context: Context, _ cursor: Cursor) -> [(
    Cursor, Context
  )] {
    var context = context
    guard let id = field.tagField else { return [(cursor, context)] }
    let doubt = Doubt(
      .selectionChanged, context.site,
      "the tag of \(context.site.name) does not take the same bits in \(labels)",
      evidence: .anywhere)
    return readings.lookUp(id, cursor).flatMap { cursor, reading in
      proof.exactly(reading ?? .mixed([]), doubt, cursor).map { cursor, tag in
        context.tag = tag
        return (cursor, context)
      }
    }
  }

  func end(of region: Region, limit: Linear, _ cursor: Cursor) -> [(Cursor, Linear)] {
    switch region.bound {
    case .measured(let id, let mark):
      return lengths.lookUp(id, cursor).flatMap { cursor, length in
        let starts = mark.map { marks.lookUp($0, cursor) } ?? [(cursor, cursor.position)]
        return starts.compactMap { cursor, start in start.map { (cursor, $0 + (length ?? 0)) } }
      }
    case .trailer(let parts, let condition):
      let isDue = context.scope.formula(for: condition)
      let ends = parts.reduce(cursor.assuming(isDue).map { [($0, limit)] } ?? []) { ends, part in
        let isThere = context.scope.formula(for: part.condition)
        return ends.flatMap { cursor, end in
          [(isThere, end - Linear(part.size)), (!isThere, end)].compactMap { when, end in
            cursor.assuming(when).map { ($0, end) }
          }
        }
      }
      return ends + (cursor.assuming(!isDue).map { [($0, $0.position)] } ?? [])
    }
  }

  func verify(_ field: BinaryField, _ cursor: Cursor) -> [Cursor] {
    let context = subject(of: field, context(for: field, limit: 0))
    func spanning(
      _ span: Range<Int>, _ cursor: Cursor,
      _ check: (Cursor, _ from: Linear, _ to: Linear) -> [Cursor]
    ) -> [Cursor] {
      marks.lookUp(span.lowerBound, cursor).flatMap { cursor, from in
        marks.lookUp(span.upperBound, cursor).flatMap { cursor, to in
          from.flatMap { from in to.map { check(cursor, from, $0) } } ?? []
        }
      }
    }
    if case .checksum(let covered, let checksum) = field.role {
      return readings.lookUp(field.id, cursor).flatMap { cursor, reading in
        guard let reading else { return [cursor] }
        let doubt = checksumDoubt(
          "\(context.site.name) does not cover the same bytes in \(labels)", context)
        return covers(of: reading, checksum, context, cursor).flatMap { written -> [Cursor] in
          guard written.count == covered.count else { return proof.fail(cursor, doubt) }
          return zip(covered, written).reduce([cursor]) { cursors, pair in
            cursors.flatMap { cursor -> [Cursor] in
              switch pair {
              case (.span(let span), .span(let start, let end)):
                return spanning(span, cursor) {
                  proof.avoiding(
                    !($0.isSurelyZero($1 - start) && $0.isSurelyZero($2 - end)), $0, doubt)
                }
              case (.bytes(let own), .bytes(let other)) where own == other: return [cursor]
              case (.salt(let id), .salt(let union, let tag)):
                let own = structure.fields[id].type.valueType.layout?.binaryUnion?.cases ?? []
                let changed = union.cases.flatMap { written in
                  own.filter { $0.salt != written.salt }.flatMap {
                    $0.tags.intersection(written.tags).ranges
                  }
                }
                return proof.avoiding(.member(tag, IntegerSet(changed)), cursor, doubt)
              default: return proof.fail(cursor, doubt)
              }
            }
          }
        }
      }
    }
    return lengths.lookUp(field.id, cursor).flatMap { cursor, stated -> [Cursor] in
      guard let stated else { return [cursor] }
      func check(_ actual: Linear, _ cursor: Cursor) -> [Cursor] {
        proof.avoiding(!cursor.isSurelyZero(stated - actual), cursor, proof.framingDoubt(context))
      }
      if case .size(let span, _) = field.role {
        return spanning(span, cursor) { check($2 - $1, $0) }
      }
      guard case .count(let id, _) = field.role else { return [cursor] }
      let path = ValuePath(
        names: [structure.fields[id].name], type: structure.fields[id].type.valueType)
      return context.scope.cases(for: [path]).flatMap { when, sources in
        cursor.assuming(when).map {
          check(sources.isEmpty ? 0 : context.scope.linear(.count(path), sources), $0)
        } ?? []
      }
    }
  }

  private func checksumDoubt(_ cause: String, _ context: Context) -> Doubt {
    Doubt(.checksumChanged, context.site, cause, evidence: .error([.badChecksum], naming: ""))
  }

  /// What the writer's checksum covers, unless it is of another kind.
  private func covers(
    of reading: Reading, _ checksum: Checksum, _ context: Context, _ cursor: Cursor
  ) -> [[Cell.Cover]] {
    func doubt(_ cause: String) -> Doubt { checksumDoubt(cause, context) }
    guard let cell = reading.cells.first, case .checksum(let own, let covers) = cell.role
    else {
      var doubt = doubt(
        "\(proof.exchange.writer.label) writes no checksum where \(proof.exchange.reader.label) has \(context.site.name)"
      )
      doubt.evidence = .anywhere
      return proof.fail(cursor, doubt)
    }
    guard own == checksum, case .cell(_, let agreeing) = reading,
      cursor.facts[cell.variable].isSubset(of: agreeing)
    else {
      return proof.fail(
        cursor, doubt("\(context.site.name) is not computed and stored alike in \(labels)"))
    }
    return [covers]
  }
}
