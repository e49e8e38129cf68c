import WirejigCore

/// A union with a leading tag has its tag and its body apart, so that a struct can hold the tag.
extension Planner {
  func read(_ union: BinaryUnion, parameters: [Expression]) {
    guard let reference else { return }
    let start = mark()
    switch union.selection {
    case .tag(let prefix):
      let raw = raw(prefix.integer, prefix.storage, as: "raw tag")
      let tag = raw.value.converted(to: .integer(reference.type.tagKind))
      // The evaluator shows the tag's bytes along with the case, and so needs both at hand.
      guard !isLoose, !style.showsFields else {
        return readCases(of: union, by: tag, at: start, from: start)
      }
      yield(
        compute(
          .call(callee(reference, .readBody)), [tag, raw.offset] + parameters, as: "value",
          .value(ownSort.type, .borrowed)))
    case .sharedByte(let kind, let shift):
      let byte = compute(.read(.peekByte), as: "byte", .integer(.uint64))
      let tag = Expression(.bitField(shift: shift, width: kind.bits), [byte], .integer(kind))
      readCases(
        of: union, by: bind(tag, as: "case tag"), at: .offset, from: start,
        Group(word: byte, start: start, byteCount: 1))
    case .ordered(let selector):
      let index = compute(.read(.select(selector)), as: "case index", .size)
      readCases(of: union, by: index, at: .offset, from: start)
    }
  }

  /// - Parameter tag: In an ordered union, the index of the case.
  func readCases(
    of union: BinaryUnion, by tag: Expression, at offset: Expression, from start: Expression,
    _ group: Group? = nil
  ) {
    var possible = IntegerSet([(tag.sort.machineKind ?? .int64).range])
    var span = Remark.Span(kind: .tag, label: "tag")
    var (width, isOrdered) = (0, false)
    switch union.selection {
    case .tag(let prefix): width = 8 * prefix.storage.extent.minimum
    case .sharedByte(let kind, let shift):
      (width, possible) = (kind.bits, IntegerSet([kind.range]))
      if kind.bits < 8 { span.bits = shift..<shift + kind.bits }
    case .ordered: isOrdered = true
    }
    var arms = union.cases.enumerated().map { index, own in
      arm(.integers(isOrdered ? IntegerSet(WideInteger(index)) : own.tags)) {
        if own.name == Shape.unknownKey {
          note(.warn(.unknownCase(found: "other bytes")), [offset] + (isOrdered ? [] : [tag]))
        }
        noting(.part(Remark.Part(notes: Notes(isConvention: own.notes.isConvention))), [start]) {
          self.span(span, .constant(.string(own.name), .string), from: start, in: group)
        }
        meet(own.name)
        // Where a case has several tags and reads them again, its field counts them.
        let isReadAgain = group != nil && own.tags.onlyValue == nil
        let (width, tags) = isReadAgain ? (0, nil) : (width, own.tags)
        note(.clue(.choice(among: union.cases.count, width: width, tags: tags)))
        about(own.name) { read(own, tag: union.tag == nil ? nil : tag) }
      }
    }
    if !isOrdered, !possible.isSubset(of: IntegerSet(union.cases.flatMap(\.tags.ranges))) {
      arms.append(
        arm(.otherwise) { fail(.unknownValue(expected: union.expectation), [tag], at: offset) })
    }
    emit(.select, [tag], blocks: [arms])
  }

  private func read(_ own: BinaryUnion.Case, tag: Expression?) {
    guard let payload = reference?.type.valueCase(named: own.name)?.payload else { return }
    guard isLoose || payload.reference?.type.isBare != true else { return yield(own.name, nil) }
    let part = Remark.Part(step: own.name, notes: own.notes, caseName: own.name)
    let value = self.part(part, from: .offset) {
      read(
        own.body, as: payload, holdings[own.name] ?? .owned, named: "value", Steering(caseTag: tag))
    }
    yield(own.name, value)
  }

  /// Gives a case as the result.
  func yield(_ name: String, _ value: Expression?) {
    let isHeld =
      isLoose || reference?.type.valueCase(named: name).map { $0.heldValue != nil } ?? true
    let held = isHeld && style.buildsValues ? value : nil
    yield(Expression(.choice(name), held.map { [$0] } ?? [], ownSort))
  }

  func write(_ subject: Expression, as union: BinaryUnion, parameters: [Expression]) {
    guard let reference, let prefix = union.tag else { return writeBody(of: subject, as: union) }
    let tag = compute(
      .call(callee(reference, .tag)), [subject], as: "raw tag", .integer(reference.type.tagKind))
    put(tag.converted(to: .integer(prefix.integer.kind)), prefix, named: "tag")
    emit(.call(callee(reference, .writeBody)), [subject] + parameters)
  }

  func writeBody(of subject: Expression, as union: BinaryUnion) {
    let start = mark()
    match(subject) { index, value in
      let own = union.cases[index]
      within(own.name) {
        if isLoose || value.sort.type.reference?.type.isBare != true {
          write(value, as: own.body, named: "value")
        }
        if case .ordered(let selector) = union.selection {
          emit(.write(.expectBinaryCase(index, selector)), [start])
        }
      }
    }
  }

  /// A case's only tag, or the one that it holds.
  func tag(of subject: Expression, in union: BinaryUnion) {
    let sort = Sort.integer(reference?.type.tagKind ?? .int64)
    match(subject) { index, value in
      let own = union.cases[index]
      guard own.tags.onlyValue == nil,
        let field = value.sort.type.reference?.type.field(named: "tag")
      else { return yield(Expression(.integer(own.tags.onlyValue ?? 0), [], sort)) }
      let held = Expression(
        .member(field.name), [value], Sort.value(field.type).optional(field.isOptional || isLoose))
      let tag = within("\(own.name).\(field.name)") {
        let tag = require(held, as: "own tag", or: .missingField(condition: nil))
        var integer = IntegerType(sort.machineKind ?? .int64)
        integer.allowed = own.tags
        return raw(for: tag, .integer(integer), named: "tag")
      }
      yield(tag)
    }
  }
}
