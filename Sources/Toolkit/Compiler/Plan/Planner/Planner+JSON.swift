import WirejigCore

extension Planner {
  func startOfValue() -> Expression { bind(Expression(.startOfValue, [], .size), as: "start") }

  /// - Parameter target: The type that holds it in all versions.
  func read(_ type: JSONType, as target: ValueType, named name: String) -> Expression {
    let (start, sort) = (startOfValue(), Sort.value(target.withoutNull))
    func scan(_ how: Scanning, worth bits: Int = 0) -> Expression {
      let value = compute(.scan(how), as: name, sort)
      if bits > 0 { note(.clue(.value(bits: bits))) }
      return leaf(value, from: start)
    }
    func element(_ type: JSONType) -> Expression {
      recovering(type, as: .value(target.element)) { read(type, as: target.element, named: "item") }
    }
    switch type {
    case .scalar(.bool): return scan(.bool)
    case .scalar(let scalar):
      let (integer, kind) = (scalar.integer, scalar.integer.kind.range.machineKind)
      let isAny = integer.allowed.ranges == [kind.range] && integer.scale == nil
      let number = compute(
        .scan(.integer(kind, allowed: isAny ? nil : integer.expectation)), as: "raw \(name)",
        .integer(kind))
      let raw = Raw(value: number, offset: start, possible: IntegerSet([kind.range]))
      return leaf(value(of: raw, scalar, as: target, named: name), from: start)
    case .spelledBool(let yes, let no): return scan(.spelledBool(true: yes, false: no))
    case .float(let float):
      let value = compute(.scan(.float(bits: float.bits)), as: name, sort)
      check(value, isIn: float, at: start)
      return leaf(value, from: start)
    case .string(let text):
      guard text.length != anyLength || text.pattern != nil else { return scan(.string) }
      let token = compute(.scan(.token), as: "token", Sort(base: .token))
      check(countOf: token, "byte", isIn: text.length, at: start)
      if let pattern = text.pattern {
        emit(.scan(.verifyText(pattern)), [token])
        note(.clue(.value(bits: 2)))
      }
      return leaf(bind(Expression(.copy, [token], sort), as: name), from: start)
    case .base64(let length): return scan(.base64(length))
    case .hex(let length, _): return scan(.hex(length))
    case .byteString(let length): return scan(.byteString(length))
    case .dataURI(let length): return scan(.dataURI(length))
    case .uuid: return scan(.uuid, worth: 4)
    case .date: return scan(.date, worth: 4)
    case .any, .object:
      let value = compute(.scan(type.valueType == .any ? .any : .object), as: name, sort)
      span(Remark.Span(content: .free), value, from: start)
      note(.clue(.catchAll), [start])
      return value
    case .list(let inner, let length):
      return compute(.scan(.array(length)), as: name, sort) { element(inner) }
    case .map(let inner, let length, let keys):
      return compute(.scan(.map(length, keys: keys)), as: name, sort) { element(inner) }
    case .nullable(let inner):
      let result = slot(name, .value(target))
      let value = block { set(result, read(inner, as: target.withoutNull, named: name)) }
      let null = block { set(result, leaf(.constant(.null, target), from: start)) }
      emit(.unlessNull, blocks: [value, null])
      return Expression(result)
    case .quoted(let inner):
      return compute(
        .scan(.quoted(allowsSpace: inner.allowsSpaceInString)), as: name, .value(target)
      ) { read(inner, as: target, named: name) }
    case .tagged(let inner, let number):
      return compute(.scan(.tagged(number)), as: name, .value(target)) {
        read(inner, as: target, named: name)
      }
    case .embedded(let reference, let spelling):
      return compute(.scan(.embedded(spelling)), as: name, .value(target)) {
        read(reference.whole, as: target, .owned, named: name)
      }
    case .named(let reference):
      return compute(.call(callee(reference, .read)), as: name, sort)
    }
  }

  /// Reads an element or a member, after an error in which a report goes on with the next.
  func recovering(_ type: JSONType, as sort: Sort, _ read: () -> Expression) -> Expression {
    guard let kind = statement(for: .recover(type.valueType)) else { return read() }
    return compute(kind, as: "value", sort, yielding: read)
  }

  func write(_ value: Expression, as type: JSONType, named name: String) {
    let value = refusingNull(value, unlessIn: type.valueType)
    noting(.damage(.json(type)), [value]) { writeSoundly(value, as: type, named: name) }
  }

  private func writeSoundly(_ value: Expression, as type: JSONType, named name: String) {
    func put(_ how: Writing, as admission: Remark.Admission? = nil) {
      if let admission { note(.admit(admission), [value]) }
      emit(.write(how), [value])
    }
    func putBytes(_ how: Writing, _ admission: Remark.Admission, _ length: ClosedRange<Int>) {
      note(.admit(admission), [value])
      check(countOf: value, "byte", isIn: length)
      put(how)
    }
    switch type {
    case .scalar(.bool): put(.jsonBool, as: .bool)
    case .scalar(let scalar): emit(.write(.jsonInteger), [raw(for: value, scalar, named: name)])
    case .spelledBool(let yes, let no):
      note(.admit(.bool), [value])
      let words = [yes, no].map { Expression.constant(.string($0), .string) }
      emit(.write(.jsonString), [.choose(value, words[0], words[1])])
    case .float(let float):
      note(.admit(.float(float)), [value])
      check(value, isIn: float)
      put(float.isItem ? .itemFloat(bits: float.bits) : .jsonFloat(bits: float.bits))
    case .string(let text):
      check(value, isIn: text)
      put(.jsonString)
    case .base64(let length): putBytes(.jsonBase64, .bytes, length)
    case .hex(let length, let isUpperCase):
      putBytes(.jsonHex(isUpperCase: isUpperCase), .bytes, length)
    case .byteString(let length): putBytes(.itemBytes, .bytes, length)
    case .dataURI(let length): putBytes(.jsonDataURI, .dataURI, length)
    case .uuid(let isUpperCase): put(.jsonUUID(isUpperCase: isUpperCase))
    case .date: put(.jsonDate)
    case .any: put(.jsonAny)
    case .object: put(.jsonObject)
    case .list(let element, let length):
      let (list, item) = (
        elements(of: value, length: length), slot("item", .value(value.sort.type.element))
      )
      emit(
        .write(.jsonArray(item)), [list],
        blocks: [block { write(Expression(item), as: element, named: "item") }])
    case .map(let element, let length, let keys):
      note(.admit(.map), [value])
      check(countOf: value, "key", isIn: length)
      let item = slot("item", .value(value.sort.type.element))
      emit(
        .write(.jsonMap(item, keys: keys)), [value],
        blocks: [block { write(Expression(item), as: element, named: "item") }])
    case .nullable(let inner):
      ifPresent(value.nonNull) {
        write($0, as: inner, named: name)
      } else: {
        emit(.write(.jsonConstant(.null)))
      }
    case .quoted(let inner):
      emit(.write(.quoted), blocks: [block { write(value, as: inner, named: name) }])
    case .tagged(let inner, let number):
      emit(.write(.tagged(number)), blocks: [block { write(value, as: inner, named: name) }])
    case .embedded(let reference, let spelling):
      emit(
        .write(.embedded(spelling)),
        blocks: [block { write(value, as: reference.whole, named: name) }])
    case .named(let reference): emit(.call(callee(reference, .write)), [value])
    }
  }

  func read(_ union: JSONUnion) {
    let start = startOfValue()
    let index = compute(.scan(.select(union.caseSelection)), as: "case index", .size)
    let arms = union.cases.enumerated().map { index, own in
      arm(.integers(IntegerSet(WideInteger(index)))) {
        if own.name == Shape.unknownKey { note(.warn(.unknownCase(found: "another")), [start]) }
        meet(own.name)
        show(.span(Remark.Span(kind: .tag)), [.constant(.string(own.name), .string), start, start])
        let width = own.spellings.isEmpty ? 0 : 16
        note(.clue(.choice(among: union.cases.count, width: width, tags: nil)))
        about(own.name) { read(own, under: union.wrappingKey(of: own), from: start) }
      }
    }
    emit(.select, [index], blocks: [arms])
  }

  private func read(_ own: JSONUnion.Case, under key: String?, from start: Expression) {
    guard let payload = reference?.type.valueCase(named: own.name)?.payload else { return }
    func body() -> Expression { read(own.body, as: payload, named: "value") }
    let part = Remark.Part(
      step: (own.label ?? key).map(FieldPath.step) ?? "", leadsErrors: false, notes: own.notes,
      caseName: own.name)
    let value = self.part(part, from: start) {
      key == nil
        ? body()
        : compute(
          .scan(.onlyMember(label: own.label)), as: "value", .value(payload), yielding: body)
    }
    yield(own.name, value)
  }

  func write(_ subject: Expression, as union: JSONUnion) {
    let start = mark()
    match(subject) { index, value in
      let own = union.cases[index]
      within(own.name) {
        if case let key? = union.wrappingKey(of: own) {
          emit(.write(.beginObject))
          let spelled = union.ignoresCase ? style.spelling.cased(.string(key)) : .string(key)
          if case .string(let key) = spelled {
            noting(.damage(.key)) { emit(.write(.member(key, nil))) }
          }
        }
        write(value, as: own.body, named: "value")
        if union.wrappingKey(of: own) != nil { emit(.write(.endObject)) }
        if own.mayBeMisread { emit(.write(.expectJSONCase(index, union.caseSelection)), [start]) }
      }
    }
  }
}
