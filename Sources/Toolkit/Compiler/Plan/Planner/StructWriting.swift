import WirejigCore

/// Plans the writing of one binary struct. Sizes and checksums are filled in at the end.
final class StructWriting {
  private let planner: Planner
  private let structure: BinaryStruct
  private let reference: TypeReference
  /// Each field as the value states it, where the scope has defaults filled in.
  private let stated: [String: Expression]
  private let markNames: [String]
  private var marks: [Int: Expression] = [:]
  /// By mark.
  private var groups: [Int: BitGroup] = [:]
  private var raws: KeptRaws
  /// By a field's id: its raw integer if a flag needed that early, and what adds up to it if it is a part.
  private var earlyRaws: [Int: Expression] = [:]
  private var shares: [Int: [Expression]] = [:]
  /// Where the long form of each size in a bit group goes.
  private var tails: [Int: Slot] = [:]
  /// The raw integer of each size and count, by its name.
  private var lengths: [String: Expression] = [:]
  /// The `@sticky` bytes that may be taken out again.
  private var repeats: [(field: BinaryField, offset: Expression, isSame: Expression)] = []
  /// Where the first absent `?` field would have stood.
  private var gap: Slot?
  /// The `?` fields after which nothing is written, so that their absence leaves no gap.
  private var lastOptionals: Set<Int> = []
  /// For each `?` field with a default, whether it must be written.
  private var needs: [Int: Expression] = [:]

  init(
    _ planner: Planner, _ structure: BinaryStruct, of reference: TypeReference,
    _ subject: Expression
  ) {
    (self.planner, self.structure, self.reference) = (planner, structure, reference)
    (markNames, raws) = (structure.markNames, KeptRaws(structure))
    stated = planner.open(subject)
  }

  func write() {
    for field in structure.fields {
      if case .flag(let source) = field.role { derive(field, from: source) }
    }
    for field in structure.fields {
      if case .computed(let composition) = field.role { about(field) { share(field, composition) } }
    }
    for case (.field(let field), .endOfOptionals) in zip(
      structure.steps, structure.steps.dropFirst())
    {
      lastOptionals.insert(field.id)
    }
    let patches = structure.patches.map { structure.fields[$0] }
    let padded = structure.fields.contains { if case .padding = $0.role { true } else { false } }
    let needed = Set(patches.flatMap(\.marks) + (padded ? [0] : []))
    let steps = structure.steps.filter { step in
      switch step {
      case .mark(let mark): needed.contains(mark)
      case .enter, .leave, .verify: false
      case .field, .bits, .endOfOptionals, .rule: true
      }
    }
    for tree in StepTree.grow(steps[...]) {
      planner.follow(tree, follow)
      for field in tree.fields { refuseUnlessPresent(field) }
    }
    for (index, field) in patches.enumerated() {
      planner.branch(on: planner.test(field.condition)) {
        about(field) { fillIn(field, before: patches[(index + 1)...]) }
      }
    }
    for (field, offset, isSame) in repeats.reversed() {
      let isNeeded = planner.startsInteger(field.integer, at: offset.plus(1))
      planner.branch(on: .all([isSame, isNeeded.negated])) {
        planner.emit(.write(.removeByte), [offset])
      }
    }
    for (name, raw) in lengths { planner.scope[name] = raw }
    for flag in structure.fields { checkLengthTest(of: flag) }
  }

  private func checkLengthTest(of flag: BinaryField) {
    guard let condition = flag.lengthTest, let derived = planner.scope[flag.name] else { return }
    planner.branch(on: planner.test(flag.condition)) {
      let holds = planner.about(flag.name) { planner.bind(planner.test(condition), as: "isDue") }
      planner.check(
        .any([.all([holds, derived]), .all([holds.negated, derived.negated])]),
        or: .brokenRule("its fields are there just if \(flag.name)"))
    }
  }

  /// Takes a computed value apart, before any of its parts is written.
  private func share(_ field: BinaryField, _ composition: Composition) {
    var integer = field.integer
    let isNullable = integer.missing.map { !composition.range.contains($0) } ?? false
    func takeApart(_ value: Expression) {
      let raw = planner.raw(for: value, .integer(integer), named: field.name)
      planner.decompose(
        raw, composition, showing: value.nonNull.orElse(.constant(0, value.sort.type.withoutNull))
      ) { id, share in
        let slot = planner.slot(
          structure.fields[id].name, share.sort.optional(isNullable || field.condition != nil))
        planner.set(slot, share)
        shares[id, default: []].append(Expression(slot))
      }
    }
    planner.branch(on: planner.test(field.condition)) {
      let value = planner.refusingNull(required(field), unlessIn: integer.valueType)
      guard isNullable else { return takeApart(value) }
      integer.missing = nil
      planner.ifPresent(value.nonNull, then: takeApart)
    }
  }

  private func value(ofPart field: BinaryField) -> Expression {
    let own = shares[field.id, default: []]
    var value = own.reduce(Expression.int64(0)) { $0.exactly("+", $1.orElse(.int64(0))) }
    if field.type.valueType.withoutNull == .bool { value = value.equals(.int64(1)) }
    if field.type.valueType.isNullable {
      value = .choose(
        .all(own.map(\.isPresent)).negated, .constant(.null, .nullable(value.sort.type)), value)
    }
    return planner.bind(value, as: field.name)
  }

  private func about<Value>(_ field: BinaryField, _ build: () -> Value) -> Value {
    planner.about(field.name) { planner.within(field.pathStep, build) }
  }

  private func derive(_ flag: BinaryField, from source: FlagSource) {
    var (tests, state) = ([Expression](), true)
    switch source {
    case .presence(let names, let own):
      (tests, state) = (names.compactMap { planner.scope[$0]?.isPresent }, own)
    case .width(let fields, let own):
      (tests, state) = ([.truth(planner.style.spelling.contains(.wide))], own)
      for case (let name, let fits) in fields {
        guard let value = planner.scope[name]?.nonNull else { continue }
        tests.append(
          planner.given(value, else: false) { $0.test(.within(IntegerSet([fits]))).negated })
      }
    case .change(let ids, let own):
      state = own
      for field in ids.map({ structure.fields[$0] }) {
        guard let raw = plan(field).map({ planner.bind($0, as: "raw \(field.name)") }) else {
          continue
        }
        earlyRaws[field.id] = raw
        tests.append(isRepeat(raw, of: field).negated)
      }
    }
    let any = Expression.any(tests)
    let test = state ? any : any.negated
    // A test for one value's presence stays as it is, so that a branch on it can unwrap the value.
    let value =
      any.kind == .isPresent ? test : planner.about(flag.name) { planner.bind(test, as: flag.name) }
    if let slot = value.slot { planner.facts.definitions[slot] = test }
    planner.scope[flag.name] = value
  }

  private func isRepeat(_ raw: Expression, of field: BinaryField) -> Expression {
    planner.given(planner.carried(in: field.storage.cell ?? 0), else: false) {
      $0.equals(raw.int64)
    }
  }

  private func follow(_ step: BinaryStep) {
    switch step {
    case .mark(let mark): marks[mark] = planner.mark(markNames[mark])
    case .field(let field):
      guard var raw = plan(field), field.hasBytes else { return }
      about(field) {
        if case .sticky(_, _, nil) = field.storage {
          raw = planner.bind(raw, as: "raw \(field.name)")
          repeats.append(
            (field, planner.mark(), planner.bind(isRepeat(raw, of: field), as: "isRepeat")))
        }
        planner.put(raw, field.stored, named: field.name)
      }
    case .bits(let group): write(group)
    case .endOfOptionals:
      defer { gap = nil }
      guard let gap else { return }
      planner.check(Expression(gap).orElse(.offset).equals(.offset), or: .followsAbsentField)
    case .rule(let rule, let field):
      guard !planner.style.invitesDamage else { return }
      planner.within(field?.name ?? "") {
        planner.check(planner.test(rule.condition), or: .brokenRule(rule.text))
      }
    case .enter, .leave, .verify: break
    }
  }

  private func write(_ group: BitGroup) {
    groups[group.fields[0].mark] = group
    let splits = group.fields.map { field in
      plan(field).map { raw in about(field) { planner.split(raw, field.stored, named: field.name) }
      }
    }
    let present = splits.compactMap { $0 }
    if group.byteCount <= 8, !present.isEmpty {
      let parts = present.map {
        BitGroupPart(integer: $0.stored.integer, shift: $0.stored.bits?.lowerBound ?? 0)
      }
      planner.emit(
        .write(.bitGroup(byteCount: group.byteCount, group.order, parts)), present.map(\.raw))
    } else {
      planner.emit(.write(.zeros(group.byteCount)))
      let start = Expression(.offset(back: group.byteCount), [], .size)
      for part in present { _ = planner.patch(part.raw, part.stored, at: start, in: group) }
    }
    for (field, split) in zip(group.fields, splits) where field.storage.hasLongForm {
      about(field) {
        guard split == nil else { return split?.writeTail?() ?? () }
        let tail = planner.slot("tail", Sort.size.optional())
        planner.set(tail, .offset)
        tails[field.id] = tail
      }
    }
  }

  /// - Returns: Its raw integer, if that is still to be written.
  private func plan(_ field: BinaryField) -> Expression? {
    if let raw = earlyRaws[field.id] { return raw }
    let raw: Expression?
    if case .tag(let id) = field.role {
      raw = about(structure.fields[id]) { tag(of: structure.fields[id]) }?.converted(
        to: .integer(field.integer.kind))
    } else {
      raw = about(field) { planOwn(field) }
    }
    return raw.map { raw in about(field) { raws.keep(raw, of: field, planner) } }
  }

  /// A union's tag, or the one that all in a list share.
  private func tag(of field: BinaryField) -> Expression? {
    guard let target = field.type.valueType.innermostReference else { return nil }
    let (value, sort) = (
      planner.refusingNull(required(field), unlessIn: field.type.valueType),
      Sort.integer(target.type.tagKind)
    )
    func tag(of union: Expression) -> Expression {
      planner.compute(.call(planner.callee(target, .tag)), [union], as: "tag", sort)
    }
    guard case .list = field.type.valueType else { return tag(of: value) }
    let (item, shared) = (
      planner.slot("item", .value(value.sort.type.element)),
      planner.slot("sharedTag", sort.optional())
    )
    let body = planner.block {
      let own = tag(of: Expression(item))
      planner.check(
        Expression(shared).orElse(own).equals(own),
        or: .brokenRule("all elements have the same tag"))
      planner.set(shared, own)
    }
    planner.emit(.write(.list(item, avoiding: nil)), [value], blocks: [body])
    let first = target.layout.binaryUnion?.cases.first?.tags.bounds?.lowerBound
    return Expression(shared).orElse(Expression(.integer(first ?? 0), [], sort))
  }

  private func planOwn(_ field: BinaryField) -> Expression? {
    let sort = Sort.integer(field.integer.kind)
    switch field.role {
    case .value where field.isOptional: writeOptional(field)
    case .value, .part:
      let given = field.isValue ? required(field) : value(ofPart: field)
      guard case .scalar(let scalar, _) = field.type else {
        planner.write(given, as: field.type, named: field.name, omitsTag: field.tagField != nil)
        return nil
      }
      let value = planner.refusingNull(given, unlessIn: scalar.valueType)
      return planner.raw(for: value, scalar, named: field.name)
    case .caseTag:
      planner.scope[field.name] = planner.scope[field.name].map {
        $0.orElse(Expression(.integer(0), [], $0.sort.optional(false)))
      }
    case .flag: return planner.scope[field.name].map(planner.facts.simplified)?.converted(to: sort)
    case .constant(let constant): return Expression(.integer(constant), [], sort)
    case .constantBytes(let bytes):
      let value = Expression.constant(.string(Hex.string(bytes)), .bytes)
      planner.noting(.damage(.bytes(bytes.count...bytes.count)), [value]) {
        planner.emit(.write(.constant(bytes)))
      }
    case .echo(let id, let factor, let addend):
      let raw = planner.bind(raws.echo(id, factor: factor, addend: addend), as: "repeated")
      planner.check(raw, isIn: field.integer.allowed, worded: field.integer.expectation)
      return raw.converted(to: sort)
    case .count(let id, let measure):
      lengths[field.name] = planner.raw(
        stating: planner.count(of: structure.fields[id].name), measure, field.integer,
        as: field.name == "_" ? "count" : field.name)
      return lengths[field.name]
    case .reserved(let bytes?):
      guard field.type.bits == nil else {
        return field.integer.raw(ofBits: field.fillingBits).map {
          Expression(.integer($0), [], sort)
        }
      }
      planner.emit(.write(.constant(bytes)))
    case .reserved, .size, .checksum:
      if field.type.extent.minimum > 0 { planner.emit(.write(.zeros(field.type.extent.minimum))) }
    case .padding(let padding) where padding.isAlignment:
      planner.emit(.write(.align(padding.size, padding.byte)), [at(0)])
    case .padding(let padding):
      planner.emit(.write(.pad(padding.byte)), [.size(padding.size), at(0)])
    case .tag, .computed: break
    }
    return nil
  }

  private func required(_ field: BinaryField) -> Expression {
    planner.require(
      planner.scope[field.name] ?? .truth(false),
      or: .missingField(condition: field.condition?.text))
  }

  private func writeOptional(_ field: BinaryField) {
    func write(_ value: Expression) { planner.write(value, as: field.type, named: field.name) }
    if field.defaultValue != nil, !planner.style.spelling.contains(.literal) {
      return planner.branch(on: need(for: field)) { planner.scope[field.name].map(write) }
    }
    guard let value = stated[field.name] else { return }
    planner.ifPresent(value, then: write) {
      guard !lastOptionals.contains(field.id) else { return }
      let slot = gap ?? planner.about("") { planner.slot("gap", Sort.size.optional()) }
      planner.set(slot, gap.map { Expression($0).orElse(.offset) } ?? .offset)
      gap = slot
    }
  }

  /// A field with a default is written if it, or any after it, has another value.
  private func need(for field: BinaryField) -> Expression {
    if let known = needs[field.id] { return known }
    guard let deciders = structure.deciders(of: field) else { return .truth(true) }
    var later = Expression.truth(false)
    for decider in deciders.reversed() {
      guard let value = planner.scope[decider.name] else { continue }
      guard let fallback = decider.defaultValue else {
        later = .any([value.isPresent, later])
        continue
      }
      later = .any([value.test(.equals, .constant(fallback, value.sort.type)).negated, later])
      later = planner.about(decider.name) { planner.bind(later, as: "needs \(decider.name)") }
      needs[decider.id] = later
    }
    return later
  }

  /// Refuses a value for a field whose condition does not hold, once its last branch has passed.
  private func refuseUnlessPresent(_ field: BinaryField) {
    let twins = structure.fields(named: field.name)
    guard field.isValue, field.condition != nil, twins.last?.id == field.id,
      reference.layout.valueField(named: field.name)?.isOptional == true,
      let isPresent = planner.scope[field.name]?.isPresent
    else { return }
    var facts = Facts()
    facts.definitions = planner.facts.definitions
    facts.assume(isPresent, is: true)
    let isAllowed = facts.simplified(.any(twins.map { planner.test($0.condition) }))
    let words = twins.compactMap(\.condition?.text).joined(separator: ", or if ")
    about(field) {
      planner.check(.any([isPresent.negated, isAllowed]), or: .unexpectedField(condition: words))
    }
  }

  private func at(_ mark: Int) -> Expression { marks[mark] ?? .offset }

  private func fillIn(_ field: BinaryField, before later: ArraySlice<BinaryField>) {
    let raw: Expression
    switch field.role {
    case .size(let span, let measure):
      raw = planner.raw(
        stating: at(span.upperBound).minus(at(span.lowerBound)), measure, field.integer,
        as: field.name == "_" ? "size" : field.name)
      lengths[field.name] = raw
    case .checksum(let covered, let checksum):
      let pieces = raws.bytes(of: covered, in: structure, planner, at: at)
      raw = planner.bind(
        Expression(.checksum(checksum), pieces, .integer(.uint64)),
        as: field.name == "_" ? "checksum" : field.name)
    case .value, .caseTag, .computed, .part, .reserved, .constant, .constantBytes, .count, .echo,
      .tag, .flag, .padding:
      return
    }
    let tail = tails[field.id].map { Expression($0).orElse(.size(0)) }
    let inserted = planner.patch(
      raw, field.stored, at: at(field.mark), in: groups[field.mark], tail: tail)
    // One that has grown pushes back all that follows it.
    guard !field.storage.extent.isFixed else { return }
    for tail in later.filter({ $0.id > field.id }).compactMap({ tails[$0.id] }) {
      planner.set(tail, Expression(.sum, [Expression(tail).orElse(.size(0)), inserted], .size))
    }
    for mark in Set(later.flatMap(\.marks)).sorted() where mark > field.mark {
      if let slot = at(mark).slot {
        planner.set(slot, Expression(.sum, [at(mark), inserted], .size))
      }
    }
  }
}
