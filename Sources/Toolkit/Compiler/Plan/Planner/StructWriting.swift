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
  /// By mark, the bytes that each bit group takes.
  private var groups: [Int: IntegerStorage] = [:]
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
    markNames = structure.markNames
    stated = planner.open(subject)
  }

  func write() {
    for field in structure.fields {
      if case .flag(let source) = field.role { derive(field, from: source) }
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
    }
    let any = Expression.any(tests)
    let test = state ? any : any.negated
    // A test for one value's presence stays as it is, so that a branch on it can unwrap the value.
    let value =
      any.kind == .isPresent ? test : planner.about(flag.name) { planner.bind(test, as: flag.name) }
    if let slot = value.slot { planner.facts.definitions[slot] = test }
    planner.scope[flag.name] = value
  }

  private func follow(_ step: BinaryStep) {
    switch step {
    case .mark(let mark): marks[mark] = planner.mark(markNames[mark])
    case .field(let field):
      if let raw = plan(field) {
        planner.emit(.write(.integer(field.integer, field.storage)), [raw])
      }
    case .bits(let group):
      var (parts, raws) = ([BitGroupPart](), [Expression]())
      for field in group.fields {
        groups[field.mark] = .bytes(group.byteCount, group.order)
        guard let raw = plan(field), let bits = field.type.bits else { continue }
        parts.append(BitGroupPart(integer: field.integer, shift: bits.lowerBound))
        raws.append(raw)
      }
      planner.emit(
        .write(
          parts.isEmpty
            ? .zeros(group.byteCount) : .bitGroup(byteCount: group.byteCount, group.order, parts)),
        raws)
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

  /// - Returns: Its raw integer, if that is still to be written.
  private func plan(_ field: BinaryField) -> Expression? {
    guard case .tag(let id) = field.role else { return about(field) { planOwn(field) } }
    let union = structure.fields[id]
    guard let target = union.type.valueType.reference else { return nil }
    return about(union) {
      let value = planner.refusingNull(required(union), unlessIn: union.type.valueType)
      return planner.compute(
        .call(planner.callee(target, .tag)), [value], as: "tag", .integer(target.type.tagKind)
      ).converted(to: .integer(field.integer.kind))
    }
  }

  private func planOwn(_ field: BinaryField) -> Expression? {
    let sort = Sort.integer(field.integer.kind)
    switch field.role {
    case .value where field.isOptional: writeOptional(field)
    case .value:
      guard case .scalar(let scalar, _) = field.type else {
        planner.write(
          required(field), as: field.type, named: field.name, omitsTag: field.tagField != nil)
        return nil
      }
      let value = planner.refusingNull(required(field), unlessIn: scalar.valueType)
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
    case .count(let id, let measure):
      return planner.raw(
        stating: planner.count(of: structure.fields[id].name), measure, field.integer,
        as: field.name == "_" ? "count" : field.name)
    case .reserved, .size, .checksum:
      if field.type.extent.minimum > 0 { planner.emit(.write(.zeros(field.type.extent.minimum))) }
    case .padding(let padding) where padding.isAlignment:
      planner.emit(.write(.align(padding.size, padding.byte)), [at(0)])
    case .padding(let padding):
      planner.emit(.write(.pad(padding.byte)), [.size(padding.size), at(0)])
    case .tag: break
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
    case .checksum(let span, let checksum):
      let ends = [at(span.lowerBound), at(span.upperBound)]
      raw = planner.bind(
        Expression(.checksum(checksum), ends, .integer(.uint64)),
        as: field.name == "_" ? "checksum" : field.name)
    case .value, .caseTag, .reserved, .constant, .constantBytes, .count, .tag, .flag, .padding:
      return
    }
    let inserted = planner.compute(
      .write(.patch(field.integer, field.storage, group: groups[field.mark])),
      [raw, at(field.mark)], as: "inserted", .size)
    // A varint pushes back all that follows it.
    guard case .varint = field.storage else { return }
    for mark in Set(later.flatMap(\.marks)).sorted() where mark > field.mark {
      if let slot = at(mark).slot {
        planner.set(slot, Expression(.sum, [at(mark), inserted], .size))
      }
    }
  }
}
