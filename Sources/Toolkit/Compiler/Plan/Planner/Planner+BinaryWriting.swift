import WirejigCore

extension Planner {
  /// - Parameter omitsTag: Whether an earlier field holds the tag, if this is a union.
  func write(_ value: Expression, as type: BinaryType, named name: String, omitsTag: Bool = false) {
    let value = refusingNull(value, unlessIn: type.valueType)
    switch type {
    case .scalar(let scalar, let storage):
      emit(.write(.integer(scalar.integer, storage)), [raw(for: value, scalar, named: name)])
    case .float(let float, let order):
      note(.admit(.float(float)), [value])
      check(value, isIn: float)
      emit(.write(.float(bits: float.bits, order)), [damaged(value, at: .float(float))])
    case .medicalFloat(let bits, let order): emit(.write(.medicalFloat(bits: bits, order)), [value])
    case .uuid(let order): emit(.write(.uuid(order)), [value])
    case .address(let order): emit(.write(.address(order)), [value])
    case .text(let text):
      check(value, isIn: text)
      noting(.damage(.text(text.length)), [value]) { emit(.write(.text), [value]) }
    case .bytes(let length):
      note(.admit(.bytes), [value])
      check(countOf: value, "byte", isIn: length)
      noting(.damage(.bytes(length)), [value]) { emit(.write(.bytes), [value]) }
    case .list(let list): write(elements(of: value, length: list.length), as: list)
    case .framed(let framing, let inner):
      write(in: framing, trimming: inner.trimsPadding, named: name) {
        write(value, as: inner, named: name, omitsTag: omitsTag)
      }
    case .json(let inner, let syntax):
      emit(.write(.document(syntax)), blocks: [block { write(value, as: inner, named: name) }])
    case .named(let reference, let arguments):
      limitingSize(to: omitsTag ? reference.layout.sizeLimit : nil) {
        emit(
          .call(callee(reference, omitsTag ? .writeBody : .write)),
          [value] + values(of: arguments, for: reference.type))
      }
    }
  }

  /// Checks a list that is about to be written.
  func elements(of value: Expression, length: ClosedRange<Int>) -> Expression {
    note(.admit(.list), [value])
    check(countOf: value, "element", isIn: length)
    return damaged(value, at: .list(length))
  }

  private func write(_ value: Expression, as list: BinaryList) {
    if !list.endingCases.isEmpty {
      check(value.test(.contains(list.endingCases, beforeLast: true)).negated, or: .onlyLastElement)
    }
    var sentinel: UInt8?
    switch list.end {
    case .counted(let operand):
      let count = length(operand, as: "count")
      check(
        value.count.equals(count), or: .wrongLength(noun: "element"), [value.count, count, count])
    case .prefixed(let prefix):
      emit(
        .write(.integer(prefix.integer, prefix.storage)),
        [raw(stating: value.count, Measure(), prefix.integer, as: "count")])
    case .sentinel(let byte): sentinel = byte
    case .limit, .field: break
    }
    let item = slot("item", .value(value.sort.type.element))
    emit(
      .write(.list(item, avoiding: sentinel ?? list.filler)), [value],
      blocks: [block { write(Expression(item), as: list.element, named: "item") }])
    if let sentinel { emit(.write(.constant([sentinel]))) }
  }

  private func write(in framing: Framing, trimming: Bool, named name: String, _ content: () -> Void)
  {
    if case .prefixed(let prefix) = framing { emit(.write(.zeros(prefix.storage.extent.minimum))) }
    let start = mark("\(name)Start")
    content()
    switch framing {
    case .sized(let size, let pad):
      if let pad, trimming { emit(.write(.expectSurvives(padding: pad)), [start]) }
      emit(.write(pad.map(Writing.pad) ?? .expectSize), [length(size, as: "\(name)Size"), start])
    case .prefixed(let prefix):
      let size = raw(
        stating: Expression.offset.minus(start), Measure(), prefix.integer, as: "\(name)Size")
      emit(
        .write(.patch(prefix.integer, prefix.storage, group: nil)),
        [size, start.minus(.size(prefix.storage.extent.minimum))])
    case .terminated(let terminator): emit(.write(.terminate(terminator)), [start])
    }
  }
}
