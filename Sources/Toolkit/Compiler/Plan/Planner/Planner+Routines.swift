import WirejigCore

extension TypeReference {
  /// What the evaluator runs.
  package func routine(_ purpose: Routine.Purpose, _ style: Style) -> Routine {
    let planner = Planner(self, style: style, isEncoding: purpose.isEncoding)
    let (parameters, body) = planner.plan(purpose)
    return planner.finish(parameters, body)
  }
}

extension NamedType {
  /// What a back end prints: one routine for all versions, which states once what they share.
  package func routine(_ purpose: Routine.Purpose, _ style: Style = Style(for: .codec)) -> Routine {
    let holdings = purpose.isEncoding ? [:] : holdings
    var (parameters, variants) = ([Slot](), [Variant]())
    let slots = SlotSupply()
    // A case's struct is only reached in the versions that have the case.
    for version in schema.liveVersions where layouts[version] != nil || parent == nil {
      let (own, body) = Planner(
        TypeReference(self, version: version), style: style,
        isEncoding: purpose.isEncoding, holdings: holdings, slots: slots
      ).plan(purpose)
      parameters = own
      let flat = body.pruned(slotCount: slots.count).withFlatPaths(style)
      variants.append(Variant(versions: [version], body: flat))
    }
    let body = variants.merged().tidied(slotCount: slots.count)
    return Routine(parameters: parameters, body: body, slotCount: slots.count)
  }
}

extension BinaryType {
  /// A routine that reads or writes it, for the evaluator.
  package func routine(_ purpose: Routine.Purpose, _ style: Style, parameters own: [Parameter])
    -> Routine
  {
    let planner = Planner(nil, style: style, isEncoding: purpose.isEncoding)
    var parameters = own.map { planner.parameter($0.name, $0.type) }
    let body = planner.capture {
      guard purpose.isEncoding else {
        return planner.yield(planner.read(self, as: valueType, .owned, named: "value"))
      }
      parameters.insert(planner.slot("self", .value(valueType)), at: 0)
      planner.write(Expression(parameters[0]), as: self, named: "value")
    }
    return planner.finish(parameters, body)
  }
}

extension JSONType {
  /// A routine that reads it, for the evaluator.
  package func routine(_ style: Style) -> Routine {
    let planner = Planner(nil, style: style, isEncoding: false)
    let body = planner.capture { planner.yield(planner.read(self, as: valueType, named: "value")) }
    return planner.finish([], body)
  }
}

extension [Statement] {
  /// A block whose statement has a result of its own yields to that.
  fileprivate func withoutResult() -> Self {
    filter { $0.kind != .yield }.map { statement in
      guard statement.result == nil || statement.bindsResult else { return statement }
      var own = statement
      own.blocks = statement.blocks.map { $0.withoutResult() }
      return own
    }
  }
}

extension Planner {
  fileprivate func parameter(_ name: String, _ type: ValueType) -> Slot {
    let slot = slots.slot(name, Sort.value(type).optional(isLoose), in: slots.topic("(parameters)"))
    scope[name] = Expression(slot)
    return slot
  }

  fileprivate func finish(_ parameters: [Slot], _ body: [Statement]) -> Routine {
    var body = (style.givesResult ? body : body.withoutResult()).tidied(slotCount: slots.count)
    if style.marksRules, let reference {
      body = body.markingRules(of: reference.type.qualifiedName)
    }
    return Routine(parameters: parameters, body: body, slotCount: slots.count)
  }

  fileprivate func plan(_ purpose: Routine.Purpose) -> (parameters: [Slot], body: [Statement]) {
    guard let reference else { return ([], []) }
    let type = reference.type
    var leading = isEncoding ? [slot("self", ownSort)] : []
    switch purpose {
    case .readBody: leading = [slot("tag", .integer(type.tagKind)), slot("tagOffset", .size)]
    case .caseOfRaw: leading = [slot("wireValue", .integer(type.rawKind))]
    case .read where type.takesCaseTag:
      leading = [slot("tag", .integer(type.parent?.tagKind ?? .int64))]
    default: break
    }
    let own = purpose == .tag ? [] : type.parameters.map { parameter($0.name, $0.type) }
    let body = capture {
      plan(purpose, leading.map(Expression.init), parameters: own.map(Expression.init))
    }
    return (leading + own, body)
  }

  private func plan(_ purpose: Routine.Purpose, _ leading: [Expression], parameters: [Expression]) {
    let layout = reference.flatMap { $0.type.layouts[$0.version] }
    switch (purpose, layout?.body) {
    case (.read, .some), (.write, .some):
      guard let layout else { return }
      if purpose == .read { meet(nil) }
      let isJSON = reference?.type.format != nil && reference?.type.format != .binary
      limitingSize(to: layout.sizeLimit, inJSON: isJSON) {
        isEncoding
          ? write(leading[0], as: layout, parameters: parameters)
          : read(layout, caseTag: leading.first, parameters: parameters)
      }
    case (.readBody, .binaryUnion(let union)) where union.tag != nil:
      meet(nil)
      readCases(of: union, by: leading[0], at: leading[1], from: mark())
    case (.writeBody, .binaryUnion(let union)) where union.tag != nil:
      writeBody(of: leading[0], as: union)
    case (.tag, .binaryUnion(let union)) where union.tag != nil: tag(of: leading[0], in: union)
    case (.caseOfRaw, .enumeration(let enumeration)):
      findCase(numbered: leading[0], in: enumeration)
    case (.rawOfCase, .enumeration(let enumeration)): number(leading[0], in: enumeration)
    case (.caseOfRaw, _): yield(Expression(.absent, [], ownSort.optional()))
    case (.readBody, _): fail(.notInVersion, at: leading[1])
    default: fail(.notInVersion, at: isEncoding ? nil : .offset)
    }
  }

  private func read(_ layout: Layout, caseTag: Expression?, parameters: [Expression]) {
    guard let reference else { return }
    switch layout.body {
    case .binaryStruct(let structure):
      yield(StructReading(self, structure, of: reference, tag: caseTag).read())
    case .binaryUnion(let union): read(union, parameters: parameters)
    case .binaryAlias(let type):
      let holding = holdings[""] ?? .owned
      yield(hiding(from: .offset) { read(type, as: ownSort.type, holding, named: "value") })
    case .jsonStruct(let structure): read(structure)
    case .jsonUnion(let union): read(union)
    case .jsonAlias(let type):
      yield(hiding(from: startOfValue()) { read(type, as: ownSort.type, named: "value") })
    case .enumeration(let enumeration):
      guard case .binary(let type) = reference.root else { return read(enumeration) }
      yield(read(type, as: ownSort.type, .owned, named: "value"))
    }
  }

  private func write(_ subject: Expression, as layout: Layout, parameters: [Expression]) {
    guard let reference else { return }
    switch layout.body {
    case .binaryStruct(let structure):
      StructWriting(self, structure, of: reference, subject).write()
    case .binaryUnion(let union): write(subject, as: union, parameters: parameters)
    case .binaryAlias(let type): write(subject, as: type, named: "value")
    case .jsonStruct(let structure): write(subject, as: structure)
    case .jsonUnion(let union): write(subject, as: union)
    case .jsonAlias(let type): write(subject, as: type, named: "value")
    case .enumeration(let enumeration):
      guard case .binary(let type) = reference.root else { return write(subject, as: enumeration) }
      write(subject, as: type, named: "value")
    }
  }
}
