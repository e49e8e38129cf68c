import WirejigCore

extension Planner {
  func read(_ structure: JSONStruct) {
    let start = startOfValue()
    // What each field's key has given. For a constant, whether it was there.
    let slots = structure.fields.map { field in
      about(field.key) {
        guard !field.isValue else { return found(field.name) }
        let slot = slot("has \(field.name == "_" ? "constant" : field.name)", .bool)
        if case .constant = field.presence { set(slot, .truth(false)) }
        return slot
      }
    }
    var unknown: Slot?
    if case .kept = structure.undeclaredKeys { unknown = slot("unknownKeys", .value(.object)) }
    func readMembers() {
      let inspections = Inspection.byField(structure.rules.map(\.condition))
      let arms = zip(structure.fields, slots).map { field, slot in
        arm(.keys(field.keys, label: field.label)) {
          about(field.key) { read(field, into: slot, inspection: inspections[field.name]) }
        }
      }
      if structure.others == nil, structure.undeclaredKeys != .kept(isExpected: true) {
        show(.expectKeys(structure.expectedKeys))
      }
      emit(
        .members(
          structure.undeclaredKeys, forbidden: structure.forbiddenKeys, isArray: structure.isArray),
        into: unknown,
        blocks: [arms])
      for (field, slot) in zip(structure.fields, slots) {
        about(field.key) { settle(field, slot, at: start) }
      }
      note(
        .clue(.absentKeys), zip(structure.fields, slots).filter(\.0.isValue).map { Expression($1) })
    }
    let members = capture {
      guard let others = structure.others else { return readMembers() }
      noting(.fields) {
        readMembers()
        about(others.key) { read(others, besides: structure.keyTable, from: start) }
      }
    }
    let value = capture {
      for rule in structure.rules {
        noting(.tolerate) {
          within(FieldPath.step(key: structure.key(for: rule))) {
            check(test(rule.condition), or: .brokenRule(rule.text), at: start)
          }
        }
      }
      yield(self.value(of: structure, unknown: unknown))
    }
    guard let kind = statement(for: .ifSound) else { return emit(members + value) }
    emit(kind, blocks: [members, value])
  }

  private func read(_ others: JSONField, besides declared: KeyTable, from start: Expression) {
    guard case .map(let inner, _, let keys) = others.type else { return }
    let property = property(others.name)
    let sort = property.sort.optional(false)
    // It has no bytes of its own, so it is each value that is secret.
    var notes = others.notes
    notes.isSecret = false
    part(Remark.Part(leadsErrors: false, notes: notes, key: others.name), from: start) {
      let map = compute(
        .scan(.otherMembers(besides: declared, keys: keys)), [start], as: others.name, sort
      ) {
        part(Remark.Part(leadsErrors: false, notes: others.notes), from: startOfValue()) {
          recovering(inner, as: .value(sort.type.element)) {
            read(inner, as: sort.type.element, named: "item")
          }
        }
      }
      set(property, map)
    }
    scope[others.name] = Expression(property)
  }

  /// A field that is optional in any version needs no second slot.
  private func found(_ name: String) -> Slot {
    let property = property(name)
    return property.sort.isOptional ? property : slot(name, property.sort.optional())
  }

  private func value(of structure: JSONStruct, unknown: Slot?) -> Expression {
    guard let type = reference?.type else { return .truth(false) }
    var fields =
      isLoose
      ? structure.allFields.filter(\.isValue).compactMap { field in
        scope[field.name].map { (field.name, $0) }
      } : type.shape.fields.map { ($0.name, Expression(property($0.name))) }
    if type.keepsUnknownKeys {
      fields.append((Shape.unknownKey, unknown.map(Expression.init) ?? .constant([:], .object)))
    }
    return self.structure(fields)
  }

  private func read(_ field: JSONField, into slot: Slot, inspection: Inspection?) {
    let start = startOfValue()
    let part = Remark.Part(
      step: FieldPath.step(key: field.label), leadsErrors: false, notes: field.notes,
      key: field.isValue ? field.name : nil)
    func take(_ build: () -> Void) {
      self.part(part, from: start, build)
      meet(field.name)
      note(.clue(.key(isRequired: field.isRequired)))
    }
    func takeValue() {
      let sort = slot.sort.optional(false)
      func read() -> Expression { self.read(field.type, as: sort.type, named: field.name) }
      take {
        let value = recovering(field.type, as: sort) {
          inspection.map { compute(.inspect($0), as: "value", sort, yielding: read) } ?? read()
        }
        set(slot, value)
      }
    }
    switch field.presence {
    case .tag(let value):
      take {
        emit(.scan(.skip))
        span(Remark.Span(kind: .derived), .constant(value, .any), from: start)
      }
    case .constant(let value):
      take {
        noting(.recover(field.type.valueType)) {
          emit(.scan(.expect(value)))
          note(.clue(.constant(bits: 8)))
          span(Remark.Span(kind: .derived), .constant(value, .any), from: start)
        }
      }
      set(slot, .truth(true))
    case .optional where field.nullIsAbsent, .defaulted where field.nullIsAbsent:
      let null = block {
        noting(.part(Remark.Part(step: part.step, leadsErrors: false)), [start]) {
          note(.warn(.nullValue(expected: field.type.valueType.phrase)), [start])
        }
      }
      emit(.unlessNull, blocks: [block(takeValue), null])
    case .required, .optional, .defaulted: takeValue()
    }
  }

  /// Insists on a required field, or fills in a default.
  private func settle(_ field: JSONField, _ slot: Slot, at start: Expression) {
    let (refusal, property) = (Refusal.missingKey(field.label), property(field.name))
    var value = Expression(slot)
    switch field.presence {
    case .tag: return
    case .constant: return noting(.tolerate) { check(value, or: refusal, at: start) }
    case .optional: break
    case .required where slot == property:
      noting(.tolerate) { check(value.isPresent, or: refusal, at: start) }
    case .required:
      noting(.tolerate) { emit(.require(refusal), [value, start], into: property) }
      value = Expression(property)
    case .defaulted(let fallback):
      if style.showsFields {
        branch(on: value.isPresent.negated) {
          show(.implied(key: field.name), [.constant(fallback, property.sort.type)])
        }
      }
      set(property, value.orElse(.constant(fallback, property.sort.type)))
      value = Expression(property)
    }
    scope[field.name] = value
  }

  func write(_ subject: Expression, as structure: JSONStruct) {
    let stated = open(subject)
    emit(.write(structure.isArray ? .beginElements : .beginObject))
    var last: Expression?
    for field in structure.fields {
      about(field.key) {
        within(field.name) {
          let isFilledIn = !style.spelling.contains(.literal)
          let value = isFilledIn ? scope[field.name] : stated[field.name]
          if field.isElement, !field.isRequired, let value {
            if let last {
              check(.any([last.isPresent, value.isPresent.negated]), or: .followsAbsentField)
            }
            last = value
          }
          write(field, field.isValue ? value : nil)
        }
      }
    }
    if let others = structure.others, let value = scope[others.name] {
      about(others.key) {
        within(others.name) { write(value, as: others, besides: structure.keyTable) }
      }
    }
    if reference?.type.keepsUnknownKeys == true {
      let unknown = Expression(.member(Shape.unknownKey), [subject], .value(.object))
      within(Shape.unknownKey) {
        if case .kept = structure.undeclaredKeys {
          emit(.write(.unknownMembers(besides: structure.keyTable)), [unknown])
        } else {
          check(unknown.count.equals(.size(0)), or: .notInVersion)
        }
      }
    }
    if !structure.isArray { note(.damage(.strangeKey(forbidden: structure.forbiddenKeys))) }
    emit(.write(structure.isArray ? .endElements : .endObject))
    for rule in structure.rules where !style.invitesDamage {
      within(rule.condition.paths.first?.root ?? "") {
        check(test(rule.condition), or: .brokenRule(rule.text))
      }
    }
  }

  private func write(_ value: Expression, as others: JSONField, besides declared: KeyTable) {
    guard case .map(let element, _, let keys) = others.type else { return }
    let (map, item) = (bind(value, as: others.name), slot("item", .value(value.sort.type.element)))
    note(.admit(.map), [map])
    emit(
      .write(.otherMembers(item, besides: declared, keys: keys)), [map],
      blocks: [block { write(Expression(item), as: element, named: "item") }])
  }

  /// Starts a field, and writes its value too if that is constant.
  private func begin(_ field: JSONField, _ constant: JSONValue? = nil) {
    emit(.write(field.isElement ? .element(constant) : .member(field.key, constant)))
  }

  private func write(_ field: JSONField, _ value: Expression?) {
    func putValue(_ value: Expression) {
      noting(.damage(.member)) {
        begin(field)
        write(value, as: field.type, named: field.name)
      }
    }
    switch (field.presence, value) {
    case (.constant(let constant), _): put(constant, as: field)
    case (.tag(let tag), _):
      let union = reference.flatMap { $0.type.parent?.layouts[$0.version] }
      guard case .jsonUnion(let union)? = union?.body, union.ignoresCase else {
        return put(tag, as: field)
      }
      put(style.spelling.cased(tag), as: field)
    case (.required, let value?): putValue(require(value, or: .missingField(condition: nil)))
    case (_, let value?): ifPresent(value, then: putValue)
    case (_, nil): break
    }
  }

  private func put(_ constant: JSONValue, as field: JSONField) {
    noting(.damage(.member)) {
      guard style.invitesDamage else { return begin(field, constant) }
      begin(field)
      write(.constant(constant, .any), as: .any, named: "constant")
    }
  }
}
