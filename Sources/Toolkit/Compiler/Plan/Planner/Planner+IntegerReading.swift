import WirejigCore

/// From the bytes of an integer, however it is stored, to its raw value.
extension Planner {
  /// An integer that has just been read.
  struct Raw {
    let value: Expression
    let offset: Expression
    let possible: IntegerSet
  }

  /// The bytes that some fields share. Of a group wider than a word, those that one field touches.
  struct Group {
    let word: Expression
    let start: Expression
    let byteCount: Int
    /// How many bits of the whole group lie below these.
    var shift = 0

    func own(_ bits: Range<Int>) -> Range<Int> { bits.lowerBound - shift..<bits.upperBound - shift }
  }

  /// Reads an integer and undoes its code.
  func raw(
    _ integer: IntegerType, _ storage: IntegerStorage, as name: String, in group: Group? = nil
  ) -> Raw {
    let (kind, sort) = (integer.kind, Sort.integer(integer.kind))
    var possible = kind.range
    var offset = group?.start ?? Expression(.offset(back: storage.extent.minimum), [], .size)
    if group == nil, !storage.extent.isFixed || storage.inner != nil {
      offset = mark("\(name)Start")
    }
    var value: Expression
    switch storage {
    case .bits(let shift):
      let place = Expression.Kind.bitField(shift: shift - (group?.shift ?? 0), width: kind.bits)
      value = Expression(place, [group?.word ?? .size(0)], sort)
    case .bytes(let count, _):
      possible = IntegerKind(bits: 8 * count, isSigned: kind.isSigned).range
      value = compute(.read(.integer(kind, storage)), as: name, sort)
    case .varint: value = compute(.read(.integer(kind, storage)), as: name, sort)
    case .packed(let width, let order):
      value = compute(.read(.bits(kind, order)), [self.width(width, of: kind)], as: name, sort)
    case .digits(let digits):
      possible = kind.range.machineKind.range
      value = compute(.read(.digits(kind, digits, allowed: integer.expectation)), as: name, sort)
    case .longForm(let head, let forms):
      value = read(head, orIn: forms, into: slot(name, sort), in: group)
    case .delta(let step, let cell, let start):
      value = read(step, addingTo: cell, from: start, integer, as: name, at: offset, in: group)
    case .sticky(let inner, let cell, let flag):
      value = read(inner, orRecall: cell, flag, integer, into: slot(name, sort))
    }
    switch storage.inner == nil ? integer.code : .plain {
    case .plain: break
    case .bcd: value = compute(.convert(.fromBCD), [value, offset], as: name, sort)
    case .signMagnitude: value = Expression(.signMagnitude(width: kind.bits), [value], sort)
    }
    return Raw(value: bind(value, as: name), offset: offset, possible: IntegerSet([possible]))
  }

  /// The checked width of a packed element.
  func width(_ operand: Operand, of kind: IntegerKind) -> Expression {
    let width = bind(length(operand, as: "width"), as: "width")
    guard operand.constant == nil else { return width }
    check(
      width, isIn: IntegerSet([1...WideInteger(kind.bits)]), worded: "a width of 1...\(kind.bits)",
      at: isEncoding ? nil : .offset)
    return width
  }

  func carried(in cell: Int) -> Expression {
    Expression(.carried(cell), [], Sort.integer(.int64).optional())
  }

  /// What an element's difference is from.
  func base(in cell: Int, orElse start: Operand) -> Expression {
    let first = number(start, isWhole: true)
    guard first.integer == nil else { return carried(in: cell).orElse(first.int64) }
    return Expression(
      .orElse, [carried(in: cell), first.checked("+", .int64(0))], carried(in: cell).sort)
  }

  /// Whether a reader would take the byte at an offset for a `@sticky` integer, or wait for it.
  func startsInteger(_ integer: IntegerType, at offset: Expression) -> Expression {
    let byte = Expression(.byteAt, [offset], Sort.integer(integer.kind).optional())
    return given(byte, else: true) { $0.isIn(integer.allowed) }
  }

  private func checkedRaw(_ prefix: Prefix, as name: String, in group: Group? = nil) -> Expression {
    let raw = raw(prefix.integer, prefix.storage, as: name, in: group)
    check(
      raw.value, isIn: prefix.integer.allowed, possible: raw.possible,
      worded: prefix.integer.expectation, at: raw.offset)
    return raw.value
  }

  private func read(_ head: Prefix, orIn forms: [LongForm], into result: Slot, in group: Group?)
    -> Expression
  {
    let first = checkedRaw(head, as: "head", in: group)
    func read(_ forms: ArraySlice<LongForm>) {
      guard let form = forms.first else { return set(result, first.converted(to: result.sort)) }
      branch(on: first.isIn(IntegerSet(form.marker))) {
                let start = mark()
var number = checkedRaw(form.number, as: "long")
        if group != nil { span(Remark.Span(kind: .derived, label: "(long form)"), number, from: start) }
        if form.addend != 0 { number = number.int64.exactly("+", .int64(form.addend)) }
        set(result, number.converted(to: result.sort))
      } else: {
        read(forms.dropFirst())
      }
    }
    read(forms[...])
    return Expression(result)
  }

  private func read(
    _ step: Prefix, addingTo cell: Int, from start: DeltaStart, _ integer: IntegerType,
    as name: String, at offset: Expression, in group: Group?
  ) -> Expression {
    func add(to base: Expression) -> Expression {
      let difference = checkedRaw(step, as: "step", in: group)
      return require(
        base.checked("+", difference), as: "sum", or: .outOfRange(allowed: "a sum of 64 bits"),
        [difference], at: offset)
    }
    let sum: Expression
    switch start {
    case .value(let first): sum = add(to: base(in: cell, orElse: first))
    case .first(let first):
      let result = slot("sum", .integer(.int64))
      ifPresent(carried(in: cell)) {
        set(result, add(to: $0))
      } else: {
        let value = checkedRaw(first, as: "first")
        check(value, isIn: IntegerSet([IntegerKind.int64.range]), worded: "63 bits", at: offset)
        set(result, value.int64)
      }
      sum = Expression(result)
    }
    let kind = IntegerSet([integer.kind.range])
    check(sum, isIn: kind, worded: "a sum in \(kind)", at: offset)
    emit(.carry(cell), [sum])
    return sum.converted(to: .integer(integer.kind))
  }

  private func read(
    _ inner: Prefix, orRecall cell: Int, _ flag: IntegerStorage.Flag?, _ integer: IntegerType,
    into result: Slot
  ) -> Expression {
    let last = bind(carried(in: cell), as: "last")
    let isSent =
      flag.map(test) ?? .any([last.isPresent.negated, startsInteger(integer, at: .offset)])
    branch(on: isSent) {
      set(result, raw(inner.integer, inner.storage, as: result.name).value)
    } else: { [self] in
      let known =
        flag == nil
        ? last.orElse(.int64(0))
        : require(last, or: .brokenRule("the first element cannot leave it out"), at: .offset)
      set(result, known.converted(to: result.sort))
    }
    emit(.carry(cell), [Expression(result).int64])
    return Expression(result)
  }

  func test(_ flag: IntegerStorage.Flag) -> Expression {
    let value = test(Condition.isTrue(flag.path, ifAbsent: false))
    return flag.state ? value : value.negated
  }
}

extension BitGroup {
  /// The bytes that hold some of its bits and fit a word, and how many bits lie below those.
  func window(around bits: Range<Int>) -> (offset: Int, byteCount: Int, shift: Int) {
    guard byteCount > 8 else { return (0, byteCount, 0) }
    let (low, high) = (bits.lowerBound / 8, (bits.upperBound + 7) / 8)
    return (order == .little ? low : byteCount - high, high - low, 8 * low)
  }
}
