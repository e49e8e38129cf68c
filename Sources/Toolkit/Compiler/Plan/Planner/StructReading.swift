import WirejigCore

/// Plans the reading of one binary struct.
final class StructReading {
  private let planner: Planner
  private let structure: BinaryStruct
  private let reference: TypeReference
  private let caseTag: Expression?
  private let inspections: [String: Inspection]
  private let markNames: [String]
  private var marks: [Int: Expression] = [:]
  private var limits: [Expression] = []
  private var raws: KeptRaws
  /// The fields that are set on every way through the struct.
  private var certain: Set<String> = []
  /// Where each field that has a condition is kept, by its key in the scope.
  private var homes: [String: Slot] = [:]
  /// For the evaluator, the values in the order of their bytes.
  private var inOrder: [(name: String, value: Expression)] = []

  init(_ planner: Planner, _ structure: BinaryStruct, of reference: TypeReference, tag: Expression?)
  {
    (self.planner, self.structure, self.reference, caseTag) = (planner, structure, reference, tag)
    (markNames, raws) = (structure.markNames, KeptRaws(structure))
    inspections = planner.isLoose ? structure.inspections : [:]
  }

  func read() -> Expression {
    let needed = Set(structure.steps.flatMap(neededMarks))
    let steps = structure.steps.filter {
      if case .mark(let mark) = $0 { needed.contains(mark) } else { true }
    }
    let trees = StepTree.grow(steps[...])
    certain = Set(trees.flatMap(\.certainNames))
    planner.noting(.fields) {
      for tree in trees {
        planner.follow(tree, follow)
        for field in tree.fields { settle(field) }
      }
      if structure.ignoresTrailingBytes { planner.ignoreRest() }
    }
    let fields = reference.type.shape.fields
    return planner.structure(
      planner.isLoose ? inOrder : fields.map { ($0.name, Expression(planner.property($0.name))) })
  }

  private func neededMarks(_ step: BinaryStep) -> [Int] {
    switch step {
    case .field, .bits:
      return step.fields.flatMap { field in
        if case .padding = field.role { return [0] }
        if case .computed(let composition) = field.role { return marks(around: composition) }
        return field.tagField.map { [structure.fields[$0].mark] } ?? []
      }
    case .enter(let region):
      if case .measured(_, let mark?) = region.bound { return [mark] } else { return [] }
    case .verify(let field): return field.marks
    case .rule(_, let field): return [field?.mark ?? 0]
    case .mark, .leave, .endOfOptionals: return []
    }
  }

  private func marks(around composition: Composition) -> [Int] {
    let marks = composition.parts.map { structure.fields[$0].mark }
    return [marks[0], marks[marks.count - 1] + 1]
  }

  private func follow(_ step: BinaryStep) {
    switch step {
    case .mark(let mark): marks[mark] = planner.mark(markNames[mark])
    case .field(let field) where field.isOptional:
      planner.branch(on: Expression.remaining.equals(.size(0)).negated) {
        read(field)
      } else: { [self] in
        guard let fallback = field.defaultValue, field.isValue else { return }
        imply(.constant(fallback, planner.property(field.name).sort.type), as: field)
      }
    case .field(let field): read(field)
    case .bits(let group): read(group)
    case .enter(let region):
      limits.append(planner.about(region.first) { planner.within(region.first) { enter(region) } })
    case .leave(let region):
      planner.within(region.last) { planner.emit(.read(.widen), [limits.removeLast()]) }
    case .verify(let field):
      guard let stated = planner.scope[key(of: field)] else { return }
      planner.within(field.pathStep) { planner.ifPresent(stated) { verify(field, $0) } }
    case .rule(let rule, let field):
      planner.within(field?.name ?? "") {
        planner.check(
          planner.test(rule.condition), or: .brokenRule(rule.text), at: marks[field?.mark ?? 0])
      }
    case .endOfOptionals: break
    }
  }

  private func read(_ group: BitGroup) {
    var start = Expression(.offset(back: group.byteCount), [], .size)
    var word: Expression?
    planner.about(group.pathStep) {
      planner.within(group.pathStep) {
        guard group.byteCount <= 8 else {
          return planner.emit(.read(.skip), [.size(group.byteCount)])
        }
        word = planner.compute(
          .read(.integer(.uint64, .bytes(group.byteCount, group.order))), as: "bits",
          .integer(.uint64))
      }
      // The long forms after it move the reader on.
      if group.fields.contains(where: \.storage.hasLongForm) {
        start = planner.bind(start, as: "bitsStart")
      }
    }
    for field in group.fields {
      let (offset, count, shift) = group.window(around: field.type.bits ?? 0..<0)
      let own =
        word
        ?? Expression(.word(byteCount: count, group.order), [start.plus(offset)], .integer(.uint64))
      read(
        field,
        in: Planner.Group(word: own, start: start.plus(offset), byteCount: count, shift: shift))
    }
  }

  private func read(_ field: BinaryField, in group: Planner.Group? = nil) {
    let start = group?.start ?? .offset
    var part = Remark.Part(step: field.pathStep, notes: field.notes)
    switch field.role {
    case .value, .computed: part.key = field.name
    case .part: part.isDerived = true
    case .caseTag, .reserved, .constant, .constantBytes, .size, .count, .checksum, .echo, .tag,
      .flag, .padding:
      break
    }
    planner.about(field.name) {
      planner.part(part, from: start) {
        planner.meet(field.name)
        read(field, from: planner.bind(start, as: "start"), in: group)
      }
    }
  }

  private func read(_ field: BinaryField, from start: Expression, in group: Planner.Group?) {
    let name = field.name == "_" ? "stated" : field.name
    func raw() -> Planner.Raw {
      planner.raw(field.integer, field.storage, as: "raw \(name)", in: group)
    }
    func note(_ value: Expression, _ label: String, _ content: Remark.Span.Content = .typed) {
      var span = Remark.Span(
        kind: .derived, content: content, label: field.name == "_" ? label : "",
        bits: field.type.bits)
      span.isShownInHex =
        content == .checksum || ["(tag)", "(constant)"].contains(label) && field.type.bits == nil
      if !isTagOfSharedByte(field) { planner.span(span, value, from: start, in: group) }
    }
    switch field.role {
    case .value, .part: keep(value(of: field, in: group), as: field)
    case .computed(let composition):
      let ends = marks(around: composition).map(at)
      let raw = planner.compose(composition, field.integer, as: name, at: ends[0]) {
        planner.scope["#\($0)"] ?? .int64(0)
      }
      let type = planner.property(name).sort.type
      let value = planner.bind(
        planner.value(of: raw, .integer(field.integer), as: type, named: name), as: name)
      planner.span(Remark.Span(), value, from: ends[0], to: ends[1])
      keep(value, as: field)
    case .flag where field.lengthTest != nil:
      keep(planner.bind(planner.test(field.lengthTest ?? .all([])), as: "isDue"), as: field)
    case .echo(let id, let factor, let addend):
      let (raw, right) = (
        raw(), planner.bind(raws.echo(id, factor: factor, addend: addend), as: "repeated")
      )
      planner.check(
        raw.value.equals(right), or: .wrongConstant, [raw.value, right], at: raw.offset)
      planner.note(.clue(.constant(bits: field.integer.kind.bits)))
      note(raw.value, "(repeat)")
    case .caseTag:
      let sort = planner.property(field.name).sort.optional(false)
      if let caseTag { imply(caseTag.converted(to: sort), as: field) }
    case .flag:
      let value = planner.bind(planner.value(of: raw(), .bool, as: .bool, named: name), as: name)
      note(value, "")
      keep(value, as: field)
    case .reserved(let filling):
      let (size, bits) = (field.type.extent.minimum, field.type.bits)
      let operands = [start] + (group.map { [$0.word] } ?? [])
      if size > 0 { planner.emit(.read(.skip), [.size(size)]) }
      let span = Remark.Span(kind: .ignored, label: "(reserved)", bits: bits)
      planner.span(span, .constant(.null, .any), from: start, in: group)
      let own = bits.flatMap { group?.own($0) }
      if filling == nil { planner.note(.clue(.reserved(bits: own)), operands) }
      planner.note(
        .warn(
          own.map { .reservedBits($0, field.fillingBits, above: group?.shift ?? 0) }
            ?? .filling(filling ?? [0], what: "the reserved bytes")), operands)
    case .padding(let padding):
      planner.emit(
        .read(.skipPadding(size: padding.size, isAlignment: padding.isAlignment)), [at(0)])
      planner.note(.warn(.filling([padding.byte], what: "the padding")), [start])
      planner.ignored(field.name == "_" ? "(padding)" : "", from: start)
    case .constantBytes(let bytes):
      planner.emit(.read(.expect(bytes)))
      planner.note(.clue(.constant(bits: 8 * bytes.count)))
            if field.isSeparator { return planner.ignored("(separator)", from: start, content: .separator) }
let isText = bytes.allSatisfy { (0x20..<0x7F).contains($0) }
      let shown = isText ? String(decoding: bytes, as: UTF8.self) : Hex.string(bytes)
      note(.constant(.string(shown), .string), "(constant)")
    case .constant(let constant):
      let raw = raw()
      let right = Expression(.integer(constant), [], raw.value.sort)
      planner.check(
        raw.value.equals(right), or: .wrongConstant, [raw.value, right], at: raw.offset)
      if !isTagOfSharedByte(field) {
        planner.note(
          .clue(.constant(bits: field.type.bits?.count ?? 8 * field.type.extent.minimum)))
      }
      note(raw.value, "(constant)")
    case .size(_, let measure), .count(_, let measure):
      let raw = raw()
      keep(planner.length(statedBy: raw, field.integer, measure, as: name), as: field)
      planner.note(.clue(.length(field.storage)))
      planner.scope[field.name] = raw.value
      if case .size = field.role {
        note(raw.value, "(size)", .length)
      } else {
        note(raw.value, "(count)", .length)
      }
    case .checksum:
      let value = raw().value
      note(value, "(checksum)", .checksum)
      keep(value, as: field)
    case .tag(let id):
      let raw = raw()
      let (value, kind) = (
        raws.keep(raw.value, of: field, planner),
        structure.fields[id].type.valueType.innermostReference?.type.tagKind
      )
      let tags = IntegerSet([(kind ?? .int64).range])
      planner.check(
        value, isIn: tags, possible: raw.possible, worded: "a tag in \(tags)", at: raw.offset)
      note(value, "(tag)")
      keep(value, as: field)
    }
  }

  private func value(of field: BinaryField, in group: Planner.Group?) -> Expression {
    var steering = Planner.Steering(
      group: group, watch: { [self] in raws.keep($0, of: field, planner) })
    if case .list(let list) = field.type, case .field(let id) = list.end {
      steering.count = orZero(id)
    }
    if let id = field.tagField { steering.tag = (orZero(id), at(structure.fields[id].mark)) }
    let sort = field.isValue ? planner.property(field.name).sort : .value(field.type.valueType)
    func read() -> Expression {
      planner.read(field.type, as: sort.type, sort.holding, named: field.name, steering)
    }
    // An integer is always there to be looked at.
    guard let inspection = inspections[field.name], !field.type.isScalar else { return read() }
    return planner.compute(
      .inspect(inspection), as: field.name, sort.optional(false), yielding: read)
  }

  /// A union that looks at some bits of a byte has shown them already.
  private func isTagOfSharedByte(_ field: BinaryField) -> Bool {
    guard field.id == 0, let union = reference.type.parent?.layouts[reference.version]?.binaryUnion,
      case .sharedByte = union.selection
    else { return false }
    return true
  }

  private func imply(_ value: Expression, as field: BinaryField) {
    planner.note(.implied(key: field.name), [value])
    keep(value, as: field)
  }

  /// Conditions know values and flags by name.
  private func key(of field: BinaryField) -> String {
    if case .flag = field.role { field.name } else { field.isValue ? field.name : "#\(field.id)" }
  }

  private func keep(_ value: Expression, as field: BinaryField) {
    let key = key(of: field)
    var home = homes[key]
    if home == nil, field.isValue || field.condition != nil || field.isOptional {
      let isOptional = !field.isValue || !certain.contains(key)
      let sort = (field.isValue ? planner.property(key).sort : value.sort).optional(isOptional)
      home = field.isValue ? planner.property(key) : nil
      if home?.sort != sort { home = planner.about(key) { planner.slot(field.name, sort) } }
      homes[key] = home
    }
    guard let home else {
      planner.scope[key] = value
      return
    }
    let isSame = home.sort == value.sort
    let value = isSame ? value : planner.bind(value, as: field.name)
    planner.set(home, value)
    planner.scope[key] = isSame ? Expression(home) : value
    guard planner.isLoose, field.isValue else { return }
    guard structure.fields(named: key).count > 1 else {
      if inOrder.last?.name != key { inOrder.append((key, Expression(home))) }
      return
    }
    let twin = planner.slot(key, home.sort.optional())
    planner.set(twin, Expression(home))
    inOrder.append((key, Expression(twin)))
  }

  /// Makes a field that was read inside a branch known to all that follows.
  private func settle(_ field: BinaryField) {
    let key = key(of: field)
    guard let home = homes[key] else { return }
    var value = Expression(home)
    if field.condition != nil || field.isOptional { planner.scope[key] = value }
    guard field.isValue, structure.fields(named: key).last?.id == field.id else { return }
    if reference.layout.valueField(named: key)?.isOptional == false, home.sort.isOptional {
      value = planner.about(key) { planner.require(value, or: .missingKey(key), at: .offset) }
      planner.scope[key] = value
    }
    if !planner.isLoose, home != planner.property(key) { planner.set(planner.property(key), value) }
  }

  private func at(_ mark: Int) -> Expression { marks[mark] ?? .offset }

  private func orZero(_ id: Int) -> Expression {
    guard let value = planner.scope[key(of: structure.fields[id])] else { return .size(0) }
    return value.orElse(Expression(.integer(0), [], value.sort.optional(false)))
  }

  private func enter(_ region: Region) -> Expression {
    switch region.bound {
    case .measured(let id, let mark):
      return planner.narrow(.narrow, [orZero(id)] + (mark.map { [at($0)] } ?? []))
    case .trailer(let parts, let branch):
      let fixed = parts.filter { $0.condition == nil }.map(\.size).reduce(0, +)
      let sizes = parts.filter { $0.condition != nil }.map {
        Expression.choose(planner.test($0.condition), .size($0.size), .size(0))
      }
      let size = sizes.isEmpty ? .size(fixed) : Expression(.sum, [.size(fixed)] + sizes, .size)
      return planner.narrow(.narrowLeaving, [.choose(planner.test(branch), size, .remaining)])
    }
  }

  private func verify(_ field: BinaryField, _ stated: Expression) {
    let actual: Expression
    switch field.role {
    case .checksum(let covered, let checksum):
      let pieces = planner.about(field.name) {
        raws.bytes(of: covered, in: structure, planner, at: at)
      }
      planner.emit(
        .read(.verifyChecksum(checksum, field.storage)), [stated, at(field.mark)] + pieces)
      return planner.note(.clue(.checksum(bits: field.integer.kind.bits)))
    case .size(let span, _): actual = at(span.upperBound).minus(at(span.lowerBound))
    case .count(let id, _): actual = planner.count(of: structure.fields[id].name)
    case .value, .caseTag, .computed, .part, .reserved, .constant, .constantBytes, .echo, .tag,
      .flag, .padding:
      return
    }
    planner.check(actual.equals(stated), or: .lengthMismatch, [stated, actual], at: at(field.mark))
  }
}

extension BinaryStruct {
  fileprivate var inspections: [String: Inspection] {
    var conditions = fields.flatMap { $0.condition?.terms ?? [] } + fields.compactMap(\.lengthTest)
    var paths = fields.flatMap(\.type.paths)
    for step in steps {
      if case .rule(let rule, _) = step { conditions.append(rule.condition) }
      if case .verify(let field) = step, case .count(let id, _) = field.role {
        paths.append(ValuePath(names: [fields[id].name], type: fields[id].type.valueType))
      }
    }
    return Inspection.byField(conditions, paths: paths)
  }
}
