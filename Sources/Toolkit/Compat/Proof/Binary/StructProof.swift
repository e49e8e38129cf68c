import WirejigCompiler
import WirejigCore
import WirejigEngine

/// Follows the steps of one of the reader's binary structs.
final class StructProof {
  typealias Context = BinaryProof.Context

  /// What earlier steps found, which may differ from one set of messages to the next.
  struct Memory<Value> {
    private var values: [Int: [(when: Formula, value: Value)]] = [:]

    mutating func add(_ value: Value, as id: Int, _ cursor: Cursor) {
      values[id, default: []].append((cursor.when, value))
    }

    /// Nil stands for the messages that had none.
    func lookUp(_ id: Int, _ cursor: Cursor) -> [(Cursor, Value?)] {
      let all = values[id] ?? []
      let found = all.compactMap { when, value in
        cursor.assuming(when).map { ($0, Optional(value)) }
      }
      let missing = cursor.assuming(!.any(all.map(\.when))).map { [($0, Value?.none)] } ?? []
      return found.count + missing.count == 1 ? [(cursor, found.first?.1)] : found + missing
    }
  }

  let structure: BinaryStruct
  let context: Context
  unowned let proof: BinaryProof
  var marks = Memory<Linear>()
  var lengths = Memory<Linear>()
  var readings = Memory<Reading>()
  private let layout: Layout
  /// Nil if the writer has no struct here.
  let written: Layout?
  private let pairing: Pairing
  /// By the index of their first step.
  private var runs: [Int: FieldRun] = [:]

  var prover: Prover { proof.prover }

  init(_ structure: BinaryStruct, _ layout: Layout, _ context: Context, _ proof: BinaryProof) {
    (self.structure, self.layout, self.context, self.proof) = (structure, layout, context, proof)
    written = context.partner.type?.fields == nil ? nil : context.partner.type?.layout
    pairing = proof.prover.pairings[written, layout]
  }

  func run(_ cursor: Cursor) -> [Cursor] {
    if case .part(let route, let type) = context.partner {
      guard type.fields != nil, type.resolved.reference?.type.format == .binary else {
        return proof.fail(
          cursor,
          prover.changed(
            .typeChanged, context.site, "", type.phrase, "a binary struct", evidence: .anywhere))
      }
      for field in type.fields ?? [] where pairing.readerNames[field.name] == nil {
        proof.orphans[route + [.field(field.name)]] = field
      }
      prover.meetings[LayoutPair(written, layout)] = []
      for run in written.map({ proof.writer.division.runs($0, layout) }) ?? [] {
        runs[run.read.lowerBound] = run
      }
    }
    proof.testedNames.formUnion(structure.paths.flatMap(\.names))
    proof.valueSources.add(.present, at: context.route, when: cursor.when)
    var cursors = run(structure.steps[...], limit: context.limit, cursor)
    if structure.ignoresTrailingBytes {
      cursors = cursors.flatMap { proof.skip(to: context.limit, ignoring(context), $0) }
    }
    return cursors
  }

  private func run(_ steps: ArraySlice<BinaryStep>, limit: Linear, _ cursor: Cursor) -> [Cursor] {
    var (rest, cursors) = (steps, [cursor])
    while let step = rest.first, !cursors.isEmpty {
      if let fields = runs.removeValue(forKey: rest.startIndex) {
        cursors = cursors.flatMap { proof.merged($0) { run(fields, limit: limit, $0) } }
        runs[rest.startIndex] = fields
        rest = rest[fields.read.upperBound...]
        continue
      }
      rest.removeFirst()
      var inside = rest.prefix(0)
      if case .enter(let region) = step {
        inside = rest.prefix {
          if case .leave(let left) = $0 { left.id != region.id } else { true }
        }
        rest = rest.dropFirst(inside.count + 1)
      }
      cursors = cursors.flatMap { proof.merged($0) { run(step, inside, limit: limit, $0) } }
    }
    return cursors
  }

  /// Reads each field from the writer's own pieces for it.
  private func run(_ fields: FieldRun, limit: Linear, _ cursor: Cursor) -> [Cursor] {
    let steps = structure.steps[fields.read]
    // The field before them may be absent, and is then still ahead.
    return cursor.settled().flatMap { cursor -> [Cursor] in
      guard let piece = cursor.pending.last, case .fields(let parts, let reader) = piece.kind,
        reader === layout, piece.origin?.route == context.partner.route,
        case let units = steps.filter({ $0.firstField != nil }), units.count == parts.count
      else { return run(steps, limit: limit, cursor) }
      prover.hasDivided = true
      for (step, part) in zip(units, parts) {
        guard let field = step.firstField, let start = cursor.starting(on: part) else { return [] }
        let ends = run(step, [], limit: part.end, start).flatMap {
          proof.expect($0, at: part.end, context(for: field, limit: part.end))
        }
        if ends.isEmpty { return [] }
      }
      return [cursor.dropping(1)]
    }
  }

  private func run(
    _ step: BinaryStep, _ inside: ArraySlice<BinaryStep>, limit: Linear, _ cursor: Cursor
  ) -> [Cursor] {
    guard prover.step() else { return [] }
    switch step {
    case .mark(let mark): marks.add(cursor.position, as: mark, cursor)
    case .field(let field):
      return branch(on: field.condition, [field], cursor) {
        read(field, context(for: field, limit: limit), $0)
      }
    case .bits(let group):
      return branch(on: group.condition, group.fields, cursor) { read(group, limit: limit, $0) }
    case .enter(let region):
      var outer = context
      outer.limit = limit
      return end(of: region, limit: limit, cursor).flatMap { cursor, end in
        run(inside, limit: end, cursor).flatMap { proof.expect($0, at: end, outer) }
      }
    case .verify(let field): return verify(field, cursor)
    case .rule(let rule, _): prover.check(rule, context.scope, context.site, cursor.facts)
    case .leave, .endOfOptionals: break
    }
    return [cursor]
  }

  private func branch(
    on condition: Guard?, _ guarded: [BinaryField], _ cursor: Cursor, _ read: (Cursor) -> [Cursor]
  ) -> [Cursor] {
    let holds = context.scope.formula(for: condition)
    let present = cursor.assuming(holds).map(read) ?? []
    return present
      + guarded.reduce(cursor.assuming(!holds).map { [$0] } ?? []) { cursors, field in
        cursors.flatMap { leaveOut(field, context(for: field, limit: 0), $0) }
      }
  }

  func context(for field: BinaryField, limit: Linear) -> Context {
    let site = context.site.entering(
      reader: .field(field.name), field.notes, field.place, errorStep: field.pathStep)
    var inner = Context(
      site: site.strange, partner: context.partner, limit: limit, scope: context.scope)
    if let route = context.partner.route, let partner = partner(ofPart: field) {
      inner.site = site.entering(writer: .field(partner.name), partner.notes, partner.place)
      inner.partner = .part(route + [.field(partner.name)], partner.type.valueType)
      return inner
    }
    guard field.isValue else { return ignoring(inner) }
    guard let route = context.partner.route else { return inner }
    guard let partner = written?.valueField(named: pairing.writerNames[field.name])
    else {
      inner.partner = .stranger((field.name, field.notes), inner.site)
      return inner
    }
    inner.site = site.entering(writer: .field(partner.name), partner.notes, partner.place)
    inner.partner = .part(route + [.field(partner.name)], partner.type)
    return inner
  }

  private func ignoring(_ context: Context) -> Context {
    var context = context
    context.partner = .anything
    return context
  }

  private func read(_ field: BinaryField, _ context: Context, _ cursor: Cursor) -> [Cursor] {
    guard field.isOptional else { return readPresent(field, context, cursor) }
    let isAtEnd = cursor.isSurelyZero(context.limit - cursor.position)
    let absent = cursor.assuming(isAtEnd)
    if let absent, let fallback = field.defaultValue {
      proof.valueSources.add(.constant(fallback), at: context.route, when: absent.when)
    }
    return (cursor.assuming(!isAtEnd).map { readPresent(field, context, $0) } ?? [])
      + (absent.map { leaveOut(field, context, $0) } ?? [])
  }

  private func readPresent(_ field: BinaryField, _ context: Context, _ cursor: Cursor) -> [Cursor] {
    switch field.role {
    case .value:
      return expectWritten(context, cursor).flatMap { steer(field, context, $0) }.flatMap {
        cursor, context in
        proof.read(field.type, context, cursor)
      }
    case .caseTag: return takeCaseTag(field, context, cursor)
    case .part: return aboutPart(context, cursor) { proof.read(field.type, context, cursor) }
    case .computed(let composition):
      return expectWritten(context, cursor).flatMap { compute(field, composition, context, $0) }
    case .flag where field.lengthTest != nil: return testLength(field, context, cursor)
    case .reserved:
      return proof.skip(to: cursor.position + Linear(field.type.extent.minimum), context, cursor)
    case .padding(let padding): return skip(padding, context, cursor)
    case .constantBytes(let bytes): return expect(bytes, context, cursor)
    case .constant, .size, .count, .checksum, .echo, .tag, .flag:
      return proof.readInteger(field.integer, field.storage, context, cursor).flatMap {
        take($1, for: field, context, $0)
      }
    }
  }

  private func read(_ group: BitGroup, limit: Linear, _ cursor: Cursor) -> [Cursor] {
    let first = group.fields.first { $0.isValue } ?? group.fields[0]
    return proof.readBits(
      count: group.byteCount, group.order, context(for: first, limit: limit), cursor
    ).flatMap { cursor, bits in
      group.fields.reduce([cursor]) { cursors, field in
        guard case .scalar(let scalar, let storage) = field.type, let place = field.type.bits else {
          return cursors
        }
        let context = context(for: field, limit: limit)
        return cursors.flatMap { expectWritten(context, $0) }.flatMap { cursor -> [Cursor] in
          let head = IntegerType(IntegerKind(bits: place.count, isSigned: false))
          let reading = cursor.reading(
            Array(bits[place]), as: storage.inner == nil ? scalar.integer : head)
          let readings =
            storage.inner == nil
            ? [(cursor, reading)]
            : proof.readNumber(scalar.integer, storage, head: reading, context, cursor)
          return readings.flatMap { cursor, reading in
            if case .part = field.role {
              return aboutPart(context, cursor) { proof.take(reading, as: scalar, context, cursor) }
            }
            return field.isValue
              ? proof.take(reading, as: scalar, context, cursor)
              : take(reading, for: field, context, cursor)
          }
        }
      }
    }
  }

  private func takeCaseTag(_ field: BinaryField, _ context: Context, _ cursor: Cursor) -> [Cursor] {
    guard let tag = self.context.tag else { return [cursor] }
    proof.valueSources.add(
      tag.source(.integer(field.integer)), at: context.route, when: cursor.when)
    guard let route = context.partner.route else { return [cursor] }
    let isSame = proof.writer.valueSources[route].filter { entry in
      guard case .integer(let variable, _) = entry.source else { return false }
      if case .cell(let cell) = tag { return cell.variable === variable }
      return cursor.facts.imply(
        !entry.when
          || .given(
            cursor.facts[variable].onlyValue.map { tag.isMember(of: IntegerSet($0)) == .always }
              ?? false)
      )
    }
    return proof.avoiding(!isSame.presence, cursor, proof.displaced(context, by: nil))
  }

  /// When the writer writes its field for one of the reader's. Nil if it has none.
  private func isWritten(_ context: Context) -> Formula? {
    guard let route = context.partner.route, case .field(let name)? = route.last,
      let partner = written?.valueField(named: name)
    else { return nil }
    let entries = proof.writer.valueSources[route]
    return (partner.defaultValue == nil ? entries : entries.filter { !$0.source.isConstant })
      .presence
  }

  private func expectWritten(_ context: Context, _ cursor: Cursor) -> [Cursor] {
    proof.avoiding(
      !(isWritten(context) ?? .always), cursor, proof.presenceDoubt(context.site, isWritten: false))
  }

  /// Checks that a field which the reader finds absent is so to the writer, with the same default.
  private func leaveOut(_ field: BinaryField, _ context: Context, _ cursor: Cursor) -> [Cursor] {
    guard let isWritten = isWritten(context),
      structure.fields(named: field.name).last?.id == field.id,
      let partner = written?.valueField(named: pairing.writerNames[field.name]),
      let own = layout.valueField(named: field.name)
    else { return [cursor] }
    // It may have stood in an earlier branch.
    let isMissed = !proof.valueSources[context.route].filter {
      field.defaultValue == nil || !$0.source.isConstant
    }.presence
    prover.checkDefaults(partner, own, if: isMissed && !isWritten, context.site, cursor.facts)
    return proof.avoiding(
      isMissed && isWritten, cursor, proof.presenceDoubt(context.site, isWritten: true))
  }
}

extension BinaryStep {
  fileprivate var firstField: BinaryField? {
    switch self {
    case .field(let field): field
    case .bits(let group): group.fields.first
    default: nil
    }
  }
}

extension BinaryStruct {
  /// All that its conditions, sizes, arguments and rules read.
  fileprivate var paths: [ValuePath] {
    var paths = fields.flatMap {
      ($0.condition?.condition.paths ?? []) + $0.type.paths + ($0.lengthTest?.paths ?? [])
    }
    for case .rule(let rule, _) in steps { paths += rule.condition.paths }
    return paths
  }
}
