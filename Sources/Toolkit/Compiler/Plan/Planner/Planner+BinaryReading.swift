import WirejigCore

extension Planner {
  /// What the struct or union around a value says of it.
  struct Steering {
    var count: Expression?
    /// A union's tag, if an earlier field holds it.
    var tag: (value: Expression, offset: Expression)?
    /// The tag of the case whose struct it is.
    var caseTag: Expression?
    var group: Group?
    /// Is shown the raw integer of a scalar.
    var watch: ((Expression) -> Void)?
  }

  /// - Parameter target: The type that holds it in all versions.
  func read(
    _ type: BinaryType, as target: ValueType, _ holding: Holding, named name: String,
    _ steering: Steering = Steering()
  ) -> Expression {
    let sort = Sort.value(target.withoutNull, holding)
    let own = type.valueType.isNullable ? target : target.withoutNull
    guard isLoose || Holding(type).asList == holding.asList else {
      return Expression(
        .copy, [read(type, as: own, Holding(type), named: name, steering)], .value(own, holding))
    }
    let start = mark("\(name)Start")
    switch type {
    case .scalar(let scalar, let storage):
      let raw = raw(scalar.integer, storage, as: "raw \(name)", in: steering.group)
      steering.watch?(raw.value)
      var value = value(of: raw, scalar, as: target, named: name)
      if isSurveying { value = bind(value, as: name) }
      if case .bool = scalar, steering.group == nil { note(.clue(.value(bits: 7))) }
      span(Remark.Span(bits: type.bits), value, from: raw.offset, in: steering.group)
      return value
    case .float(let float, let order):
      let value = compute(.read(.float(bits: float.bits, order)), as: name, sort)
      check(value, isIn: float, at: start)
      return leaf(value, from: start)
    case .medicalFloat(let bits, let order):
      return leaf(compute(.read(.medicalFloat(bits: bits, order)), as: name, sort), from: start)
    case .uuid(let order): return leaf(compute(.read(.uuid(order)), as: name, sort), from: start)
    case .address(let order):
      return leaf(compute(.read(.address(order)), as: name, sort), from: start)
    case .text(let text):
      if text.length != anyLength { emit(.read(.expectRest(text.length))) }
      let value = compute(.read(.text), as: name, sort)
      if let pattern = text.pattern { emit(.read(.verifyText(pattern)), [value, start]) }
      note(.clue(.text), [value])
      return leaf(value, from: start)
    case .bytes(let length):
      if length != anyLength { emit(.read(.expectRest(length))) }
      let value = compute(.read(.rest), as: name, sort)
      note(.clue(.catchAll), [start])
      span(Remark.Span(content: .free), value, from: start)
      return value
    case .list(let list):
      let value = read(list, sort, named: name, steering)
      if case .limit = list.end { note(.clue(.openEnd)) }
      check(countOf: value, "element", isIn: list.length, at: start)
      return value
    case .framed(.coded(let coding), let inner):
      let extent = type.extent
      let outer = extent.isFixed ? narrow(.narrow, [.size(extent.minimum)]) : nil
      defer { if let outer { emit(.read(.widen), [outer]) } }
      return compute(.read(.coded(coding)), as: name, .value(own)) {
        read(inner, as: own, .owned, named: name, steering)
      }
    case .framed(.missing(let marker), let inner):
      let result = slot(name, .value(target, holding))
      branch(on: compute(.read(.marker(marker)), as: "isMissing", .bool).negated) {
        set(result, read(inner, as: target.withoutNull, holding, named: name, steering))
      } else: { [self] in
        set(result, leaf(Expression(.constant(.null), [], result.sort), from: start))
      }
      return Expression(result)
    case .framed(.nested(_, let isCounted), let inner):
      if isCounted { emit(.descend) }
      defer { if isCounted { emit(.ascend) } }
      return read(inner, as: target, holding, named: name, steering)
    case .framed(let framing, let inner):
      return read(in: framing, trimming: inner.trimsPadding, named: name) {
        read(inner, as: target, holding, named: name, steering)
      }
    case .json(let inner, let syntax):
      return compute(.read(.document(syntax)), as: name, .value(target)) {
        read(inner, as: target, named: name)
      }
    case .named(let reference, let arguments):
      var operands = values(of: arguments, for: reference.type)
      guard let (tag, offset) = steering.tag else {
        if reference.type.takesCaseTag, let kind = reference.type.parent?.tagKind {
          operands.insert(steering.caseTag ?? Expression(.integer(0), [], .integer(kind)), at: 0)
        }
        return compute(.call(callee(reference, .read)), operands, as: name, sort)
      }
      operands = [tag.converted(to: .integer(reference.type.tagKind)), offset] + operands
      return limitingSize(to: reference.layout.sizeLimit) {
        compute(.call(callee(reference, .readBody)), operands, as: name, sort)
      }
    }
  }

  /// Reads a size or count that stands just before what it measures.
  private func length(_ prefix: Prefix, as name: String, label: String) -> Expression {
    let raw = raw(prefix.integer, prefix.storage, as: "raw \(name)")
    let length = length(statedBy: raw, prefix.integer, prefix.measure, as: name)
    span(Remark.Span(kind: .derived, content: .length, label: label), raw.value, from: raw.offset)
    note(.clue(.length(prefix.storage)))
    return length
  }

  func narrow(_ how: Reading, _ operands: [Expression] = [], blocks: [[Statement]] = [])
    -> Expression
  {
    compute(.read(how), operands, as: "outer", Sort(base: .limit), blocks: blocks)
  }

  /// Passes over the bytes after the last field.
  func ignoreRest() {
    let start = mark()
    emit(.read(.rest))
    note(.warn(.ignoredBytes), [start])
    passOver("(ignored)", from: start)
  }

  private func passOver(_ label: String, from start: Expression) {
    guard isSurveying else { return }
    branch(on: Expression.offset.test(.compare(.greater), start)) {
      ignored(label, from: start, content: .unknown)
      note(.clue(.catchAll), [start])
    }
  }

  private func read(
    in framing: Framing, trimming: Bool = false, named name: String, _ content: () -> Expression
  ) -> Expression {
    var pad: UInt8?
    let start = mark()
    let outer: Expression
    switch framing {
    case .led(let bytes):
      emit(.read(.expect(bytes)))
      ignored("(start)", from: start)
      return content()
    case .separated(let bytes):
      emit(.read(.separator(bytes)))
      ignored("(separator)", from: start, content: .separator)
      return content()
    case .skipping(let filler, _):
      emit(.read(.skipFiller(filler)))
      ignored("(filler)", from: start)
      return content()
    case .coded, .missing, .nested: return content()
    case .upTo(let stop, let isFollowed):
      outer = narrow(isFollowed ? .narrowBefore(stop, escape: nil) : .narrowUpTo(stop))
    case .sized(let size, let byte):
      (outer, pad) = (narrow(.narrow, [length(size, as: "\(name)Size")]), byte)
    case .prefixed(let prefix):
      outer = narrow(.narrow, [length(prefix, as: "\(name)Size", label: "(size)")])
    case .terminated(let terminator, let escape):
      outer = narrow(.narrowBefore(terminator, escape: escape))
    }
    let padded = trimming ? pad.map { narrow(.narrowTrimming($0)) } : nil
    let value = content()
    if let padded { emit(.read(.widen), [padded]) }
    let end = mark("end")
    if let pad {
      emit(.read(.rest))
      note(.warn(.filling([pad], what: "the padding")), [end])
    }
    emit(.read(.widen), [outer])
    if case .terminated(let terminator, _) = framing {
      emit(.read(.skip), [.size(terminator.count)])
    }
    ignored("(end)", from: end)
    return value
  }

  private func read(_ list: BinaryList, _ sort: Sort, named name: String, _ steering: Steering)
    -> Expression
  {
    var (count, bound) = ([Expression](), ListBound.count)
    switch list.end {
    case .limit:
      count = list.packedWidth.map { [length($0, as: "width")] } ?? []
      bound = count.isEmpty ? .limit : .bits
    case .sentinel(let byte): bound = .sentinel(byte)
    case .before(let byte): bound = .before(byte)
    case .counted(let operand): count = [length(operand, as: "count")]
    case .prefixed(let prefix): count = [length(prefix, as: "count", label: "(count)")]
    case .field: count = [steering.count ?? .size(0)]
    }
    if sort.holding == .numbers, !style.showsFields,
      let (integer, byteCount, order) = list.plainIntegers
    {
      return compute(.read(.numbers(integer, byteCount: byteCount, order)), count, as: name, sort)
    }
    func stepOver() {
      guard let prefix = list.sizedElement?.prefix else { return }
      emit(.read(.skip), [length(prefix, as: "size", label: "(size)")])
    }
    var outer: Expression?
    if list.tolerance == .mayBeCut {
      outer = narrow(
        .narrowToWholeElements(filler: list.filler), blocks: [quietly { block(stepOver) }])
    }
    let holding = isLoose || list.isContinued ? .owned : Holding(list.element).asList
    let element = block {
      if list.packedStruct != nil { emit(.isPacked) }
      guard list.tolerance == .lenient, let (prefix, content) = list.sizedElement else {
        return yield(
          read(
            list.element, as: sort.type.element, holding, named: "item", Steering(tag: steering.tag)
          ))
      }
      let value = read(in: .prefixed(prefix), named: "item") {
        defer { ignoreRest() }
        return read(content, as: sort.type.element, holding, named: "item")
      }
      yield(value)
    }
    if list.isContinued { emit(.continues) }
    let value = compute(
      .read(.list(bound, filler: list.filler)), count, as: name,
      .value(
        sort.type, isLoose || list.element.isNested || list.isContinued ? .owned : .list(holding)),
      blocks: [element] + (list.tolerance == .lenient ? [block(stepOver)] : []))
    if let outer {
      emit(.read(.widen), [outer])
      let start = mark()
      emit(.read(.rest))
      passOver("(cut)", from: start)
    }
    return value
  }
}
