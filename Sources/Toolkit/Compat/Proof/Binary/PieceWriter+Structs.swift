import WirejigCompiler
import WirejigCore

extension PieceWriter {
  /// What is known of a struct while its fields are written.
  private struct Progress {
    var marks: [Linear] = []
    /// The sizes, counts and checksums, with the conditions under which they are written.
    var derived: [(field: BinaryField, cell: Cell, when: Formula)] = []
    /// By the id of their field: each list's count, and each tag that an earlier field holds.
    var counts: [Int: Linear] = [:]
    var tags: [Int: Variable] = [:]
    var counted: Set<Int> = []
    /// Since the first `?` field: when one was left out.
    var gap = Formula.never
  }

  func write(structure layout: Layout, _ context: Context, to branch: inout Branch) {
    valueSources.add(.present, at: context.route, when: context.when)
    guard let structure = layout.binaryStruct, prover.step(weight: 5 * structure.fields.count)
    else { return }
    var progress = Progress()
    for field in structure.fields {
      if case .count(let id, _) = field.role { progress.counted.insert(id) }
    }
    var (steps, runs) = (structure.steps[...], division.runs(of: layout, at: context.route)[...])
    while let step = steps.first {
      if let run = runs.first, run.written.lowerBound == steps.startIndex {
        write(run, of: structure, context, &progress, to: &branch)
        (steps, runs) = (steps[run.written.upperBound...], runs.dropFirst())
      } else {
        write(step, of: structure, context, &progress, to: &branch)
        steps.removeFirst()
      }
    }
    for (field, cell, when) in progress.derived {
      let when = when == context.when ? .always : when
      switch field.role {
      case .size(let span, let measure):
        state(
          progress.marks[span.upperBound] - progress.marks[span.lowerBound], in: cell, measure,
          &branch, when: when)
      case .count(let id, let measure):
        if let count = progress.counts[id] { state(count, in: cell, measure, &branch, when: when) }
      case .checksum(let covered, let checksum):
        let covers = covered.map { piece -> Cell.Cover in
          switch piece {
          case .span(let span):
            return .span(from: progress.marks[span.lowerBound], to: progress.marks[span.upperBound])
          case .bytes(let bytes): return .bytes(bytes)
          case .salt(let id):
            guard let union = structure.fields[id].type.valueType.layout?.binaryUnion,
              let tag = progress.tags[id]
            else { return .bytes([]) }
            return .salt(union, tag: tag)
          }
        }
        cell.role = .checksum(checksum, covers)
      case .value, .caseTag, .computed, .part, .reserved, .constant, .constantBytes, .echo, .tag,
        .flag, .padding:
        break
      }
    }
  }

  private func write(
    _ step: BinaryStep, of structure: BinaryStruct, _ context: Context, _ progress: inout Progress,
    to branch: inout Branch
  ) {
    switch step {
    case .mark: progress.marks.append(branch.end)
    case .field(let field): write(field, of: structure, context, &progress, to: &branch)
    case .bits(let group):
      write(if: context.scope.formula(for: group.condition), context, &progress, to: &branch) {
        context, progress, branch in
        var bits = Bit.bits(of: 0, count: 8 * group.byteCount)
        var tails: [(cell: Cell, storage: IntegerStorage, head: Cell)] = []
        for field in group.fields {
          guard let place = field.type.bits else { continue }
          bits.replaceSubrange(place, with: Bit.bits(of: field.fillingBits, count: place.count))
          guard var cell = cell(for: field, of: structure, context, &progress) else { continue }
          if field.storage.inner != nil {
            let head = self.cell(
              derived: IntegerType(IntegerKind(bits: place.count, isSigned: false)),
              .bits(shift: 0), context)
            tails.append((cell, field.storage, head))
            cell = head
          }
          bits.replaceSubrange(place, with: (0..<place.count).map { .of(cell, $0) })
        }
        branch.add(bits, group.order)
        for (cell, storage, head) in tails {
          write(cell, storage, head: head, context, to: &branch)
        }
      }
    case .endOfOptionals: progress.gap = .never
    case .rule(let rule, _): branch.facts.append(context.scope.formula(for: rule.condition))
    case .enter, .leave, .verify: break
    }
  }

  /// Writes each field from an offset of its own, and one piece for them all.
  private func write(
    _ run: FieldRun, of structure: BinaryStruct, _ context: Context, _ progress: inout Progress,
    to branch: inout Branch
  ) {
    let gap = progress.gap
    var (parts, least, most) = ([Branch](), 0.0, 0.0)
    for step in structure.steps[run.written] {
      if case .mark = step {
        progress.marks.append(branch.end)
        continue
      }
      let start = Linear(variable(.other("start"), context, in: IntegerSet(length: anyLength)))
      var part = Branch(end: start)
      progress.gap = .never
      write(step, of: structure, context, &progress, to: &part)
      let sizes = (part.end - start).bounds(Facts().assuming(.all(part.facts)) ?? Facts())
      (least, most) = (least + max(0, sizes.lowerBound), most + max(0, sizes.upperBound))
      parts.append(part)
    }
    progress.gap = gap
    let sizes = IntegerSet(lengths: least...most)
    let size =
      sizes.onlyValue.map { Linear($0.clamped) } ?? Linear(variable(.size, context, in: sizes))
    write(if: .always, context, &progress, to: &branch) { context, _, branch in
      branch.add(.fields(parts, reader: run.reader), size: size, origin: context.origin)
    }
  }

  private func write(
    _ field: BinaryField, of structure: BinaryStruct, _ context: Context,
    _ progress: inout Progress, to branch: inout Branch
  ) {
    let own = context.entering(.field(field.name), unit: field.notes.unit, field.place)
    let isDue = context.scope.formula(for: field.condition)
    let isGiven = field.isOptional ? variable(.presence, own).isSet : .always
    var count: Linear?
    write(if: isDue && isGiven, context, &progress, to: &branch, isOptional: field.isOptional) {
      context, progress, branch in
      var own = own
      (own.when, own.tag) = (context.when, progress.tags[field.id])
      switch field.role {
      case .value where field.tagField != nil || !field.type.isScalar,
        .part where !field.type.isScalar:
        count = write(field.type, own, to: &branch)
      case .caseTag:
        if let tag = context.tag {
          valueSources.add(.integer(tag, .integer(field.integer)), at: own.route, when: own.when)
        }
      case .reserved(let bytes?): branch.add(constant: bytes)
      case .reserved: branch.add(.fill(0), size: Linear(field.type.extent.minimum))
      case .constantBytes(let bytes): branch.add(constant: bytes)
      case .padding(let padding): write(padding, since: progress.marks[0], own, to: &branch)
      case .value, .computed, .part, .constant, .size, .count, .checksum, .echo, .tag, .flag:
        if let cell = cell(for: field, of: structure, context, &progress), field.hasBytes {
          write(cell, field.storage, context, to: &branch)
        }
      }
    }
    if field.isOptional {
      // A field that is always due is left out wherever an earlier one is.
      progress.gap = isDue == .always ? !isGiven : progress.gap || isDue && !isGiven
      if let fallback = field.defaultValue {
        valueSources.add(.constant(fallback), at: own.route, when: context.when && !isGiven)
      }
    }
    guard let count, progress.counted.contains(field.id) else { return }
    // An absent list counts as empty.
    var aside = Branch(end: 0)
    choose(
      among: [
        Branch(when: isDue && isGiven, end: count), Branch(when: !(isDue && isGiven), end: 0),
      ], own, to: &aside)
    progress.counts[field.id] = (isDue && isGiven) == .always ? count : aside.end
  }

  /// Has `body` write something that is there only if a condition holds.
  private func write(
    if condition: Formula, _ context: Context, _ progress: inout Progress, to branch: inout Branch,
    isOptional: Bool = false,
    _ body: (Context, inout Progress, inout Branch) -> Void
  ) {
    guard condition != .never else { return }
    let (gap, start) = (progress.gap, branch.end)
    func keepGap(_ branch: inout Branch) {
      let size = branch.end - start
      guard gap != .never, size.terms.values.allSatisfy({ $0 > 0 }) else { return }
      branch.facts.append(
        !gap
          || .given(size.constant == 0) && .all(size.variables.map { .member($0, IntegerSet(0)) }))
    }
    guard condition != .always else {
      body(context, &progress, &branch)
      return keepGap(&branch)
    }
    var (inner, present) = (context, Branch(when: condition, end: start))
    inner.when = context.when && condition
    body(inner, &progress, &present)
    if isOptional { branch.facts.append(!gap || !condition) } else { keepGap(&present) }
    choose(among: [present, Branch(when: !condition, end: start)], context, to: &branch)
  }

  /// Nil for reserved bits.
  private func cell(
    for field: BinaryField, of structure: BinaryStruct, _ context: Context,
    _ progress: inout Progress
  ) -> Cell? {
    let own = context.entering(.field(field.name), unit: field.notes.unit, field.place)
    guard case .scalar(let scalar, let storage) = field.type else { return nil }
    switch field.role {
    case .value, .part: return cell(for: scalar, storage, own)
    case .computed:
      namedCells[own.route] = cell(for: scalar, storage, own)
      return nil
    case .echo(let id, let factor, let addend):
      let cell = cell(derived: field.integer, storage, own)
      cell.role = .echo(
        context.route + [.field(structure.holder(of: id).name)], factor: factor, addend: addend)
      return cell
    case .flag:
      let cell = cell(for: scalar, storage, own)
      (cell.origin, cell.role) = (nil, .plain)
      namedCells[own.route] = cell
      return cell
    case .constant(let raw): return cell(derived: field.integer, storage, own, in: IntegerSet(raw))
    case .tag(let id):
      let body = structure.fields[id]
      var target = context.entering(.field(body.name), unit: nil, body.place)
      if case .list = body.type.valueType { target.origin.route.append(.element) }
      guard let union = body.type.valueType.innermostReference?.layout.binaryUnion else {
        return nil
      }
      let tag = variable(.choice, target, in: union.writtenTags)
      progress.tags[id] = tag
      return Cell(tag, field.integer, storage, origin: target.origin)
    case .size, .count, .checksum:
      let cell = cell(derived: field.integer, storage, own)
      progress.derived.append((field, cell, context.when))
      namedCells[own.route] = cell
      return cell
    case .caseTag, .reserved, .constantBytes, .padding: return nil
    }
  }

  private func write(
    _ padding: Padding, since start: Linear, _ context: Context, to branch: inout Branch
  ) {
    let used = branch.end - start
    if !padding.isAlignment {
      branch.limit(used, to: IntegerSet(0...padding.size))
      branch.add(.fill(padding.byte), size: Linear(padding.size) - used)
    } else if (used - Linear(used.constant)).divided(by: padding.size) != nil {
      branch.add(
        .fill(padding.byte),
        size: Linear((padding.size - used.constant % padding.size) % padding.size))
    } else {
      let size = variable(.other("padding"), context, in: IntegerSet(0...padding.size - 1))
      branch.add(.fill(padding.byte, alignment: (padding.size, start)), size: Linear(size))
    }
  }
}

extension BinaryStruct {
  /// The field with an id, or for a tag, the one whose tag it is.
  func holder(of id: Int) -> BinaryField {
    if case .tag(let body) = fields[id].role { fields[body] } else { fields[id] }
  }
}
