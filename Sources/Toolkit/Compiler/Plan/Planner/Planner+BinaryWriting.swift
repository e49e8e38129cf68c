import WirejigCore

extension Planner {
  /// - Parameter omitsTag: Whether an earlier field holds the tag, if this is a union.
  func write(_ value: Expression, as type: BinaryType, named name: String, omitsTag: Bool = false) {
    let value = refusingNull(value, unlessIn: type.valueType)
    switch type {
    case .scalar(let scalar, let storage):
      put(
        raw(for: value, scalar, named: name), Prefix(integer: scalar.integer, storage: storage),
        named: name)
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
    case .list(let list):
      write(elements(of: value, length: list.length), as: list, omitsTag: omitsTag)
    case .framed(.missing(let marker), let inner):
      ifPresent(value.nonNull) { present in
        write(in: .missing(marker), trimming: false, named: name) {
          write(present, as: inner, named: name)
        }
      } else: {
        if !marker.bytes.isEmpty { emit(.write(.constant(marker.bytes))) }
      }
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

  private func write(_ value: Expression, as list: BinaryList, omitsTag: Bool) {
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
      put(
        raw(stating: value.count, prefix.measure, prefix.integer, as: "count"), prefix,
        named: "count")
    case .sentinel(let byte), .before(let byte): sentinel = byte
    case .limit, .field: break
    }
    let (item, start) = (slot("item", .value(value.sort.type.element)), mark())
    let element = block {
      if list.packedStruct != nil { emit(.isPacked) }
      write(Expression(item), as: list.element, named: "item", omitsTag: omitsTag)
    }
    if list.isContinued { emit(.continues) }
    emit(.write(.list(item, avoiding: sentinel ?? list.filler)), [value], blocks: [element])
    if case .sentinel(let byte) = list.end { emit(.write(.constant([byte]))) }
    if case .limit = list.end { checkEnd(of: list, count: value.count, since: start) }
  }

  /// Refuses elements that a reader who goes by the end of their bytes would miscount.
  private func checkEnd(of list: BinaryList, count: Expression, since start: Expression) {
    let isEmpty = count.equals(.size(0))
    if list.isSeparated, list.element.extent.minimum == 0 {
      check(
        .any([isEmpty, Expression.offset.test(.compare(.greater), start)]),
        or: .brokenRule("an only element is not empty"))
    }
    guard let operand = list.packedWidth, operand.constant ?? 0 < 8 else { return }
    let (width, eight) = (length(operand, as: "width").int64, Expression.int64(8))
    var packed = count.int64
    if case .scalar(_, .delta(_, _, .first)) = list.element {
      packed = packed.exactly("-", .int64(1))
    }
    let used = packed.exactly("%", eight).exactly("*", width.exactly("%", eight)).exactly(
      "%", eight)
    check(
      .any([isEmpty, eight.exactly("-", used).exactly("%", eight).test(.compare(.less), width)]),
      or: .brokenRule("the elements leave no room for another in their last byte"))
  }

  private func write(in framing: Framing, trimming: Bool, named name: String, _ content: () -> Void)
  {
    switch framing {
    case .prefixed(let prefix): emit(.write(.zeros(prefix.storage.extent.minimum)))
    case .led(let bytes): emit(.write(.constant(bytes)))
    case .separated(let bytes): emit(.write(.separator(bytes)))
    case .skipping(let byte, true): emit(.write(.constant([byte])))
    case .nested(_, true): emit(.descend)
    case .sized, .terminated, .upTo, .skipping, .coded, .missing, .nested: break
    }
    let start = mark("\(name)Start")
    content()
    switch framing {
    case .sized(let size, let pad):
      if let pad, trimming { emit(.write(.expectSurvives(padding: pad)), [start]) }
      emit(.write(pad.map(Writing.pad) ?? .expectSize), [length(size, as: "\(name)Size"), start])
    case .prefixed(let prefix):
      let size = raw(
        stating: Expression.offset.minus(start), prefix.measure, prefix.integer, as: "\(name)Size")
      _ = patch(size, prefix, at: start.minus(.size(prefix.storage.extent.minimum)))
    case .terminated(let terminator, let escape):
      emit(.write(.terminate(terminator, escape: escape)), [start])
    case .upTo(let stop, _): emit(.write(.expectNo(stop)), [start])
    case .skipping(let byte, _): emit(.write(.expectNoFiller(byte)), [start])
    case .coded(let coding): emit(.write(.code(coding)), [start])
    case .missing(let marker): emit(.write(.expectOther(than: marker)), [start])
    case .nested(_, true): emit(.ascend)
    case .led, .separated, .nested: break
    }
  }
}
