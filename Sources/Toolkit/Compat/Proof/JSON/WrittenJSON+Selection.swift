import WirejigCompiler
import WirejigCore

/// Which case of a union a reader takes written JSON for.
extension WrittenJSON {
  /// When each case is taken. Where none is, the reader refuses the value or the proof cannot tell.
  func selection(by union: JSONUnion) -> [(item: JSONUnion.Case, when: Formula)] {
    func select(_ options: [(when: Formula, object: JSONValue)]) -> [(JSONUnion.Case, Formula)] {
      var whens = [[Formula]](repeating: [], count: union.cases.count)
      let selector = union.caseSelection.build()
      for (when, object) in options {
        let index = object.description.utf8.withRawBytes {
          try? selector.select(JSONScanner($0, keepsValues: false))
        }
        if let index { whens[index].append(when) }
      }
      return zip(union.cases, whens.map(Formula.any)).filter { $1 != .never }
    }
    switch union.selection {
    case .tagKey(let key, _):
      return select(
        ([key] + union.otherTagKeys).flatMap(tags).map { ($0.when, JSONValue(case: key, $0.json)) })
    case .onlyKey:
      return select(
        cases.compactMap { item, when, _ in
          type.union?.wrappingKey(of: item).map { (when, JSONValue(case: $0, .null)) }
        })
    case .shape:
      var isOpen = Formula.always
      return union.cases.map { item in
        let fits = Formula.any(
          item.shape.kinds.map {
            isKind($0) && .all($0 == .object ? item.shape.keys.map(hasKey) : [])
              && .all(item.shape.constants.sorted { $0.key < $1.key }.map(hasElement))
          })
        defer { isOpen = isOpen && !fits }
        return (item, isOpen && fits)
      }
    }
  }

  /// The forms that stand in this very place, if it has several.
  private var alternatives: [(when: Formula, value: WrittenJSON)]? {
    guard constant == nil else { return nil }
    if case .any = type { return freeForms }
    if case .nullable = type { return [(!isNull, inner)] }
    if case .onlyKey? = type.union?.selection { return nil }
    return type.union.map { _ in cases.map { ($0.when, $0.body) } }
  }

  func isKind(_ kind: JSONKind) -> Formula {
    if let constant { return .given(constant.kind == kind) }
    if case .nullable = type, kind == .null { return isNull || inner.isKind(.null) }
    if let alternatives { return .any(alternatives.map { $0.when && $0.value.isKind(kind) }) }
    return switch type {
    case .scalar(.bool): .given(kind == .bool)
    case .scalar, .float: .given(kind == .number)
    case .list: .given(kind == .array)
    case .named where type.structure?.isArray == true: .given(kind == .array)
    case .map, .object, .tagged, .byteString, .embedded(_, .byteString): .given(kind == .object)
    case .named(let reference) where reference.layout.enumeration == nil: .given(kind == .object)
    default: .given(kind == .string)
    }
  }

  func hasKey(_ key: String) -> Formula {
    if let alternatives { return .any(alternatives.map { $0.when && $0.value.hasKey(key) }) }
    if let union = type.union {
      return .any(cases.filter { union.wrappingKey(of: $0.item) == key }.map(\.when))
    }
    if let fields = type.structure?.fields {
      return fields.first { $0.key == key }.map { member($0).presence } ?? hasOtherKey(key)
    }
    if case .map(_, _, let keys?) = type, !keys.matches(key.utf8) { return .never }
    guard isKind(.object) == .always, let run else { return .never }
    return anchor.aspect(.key(key)).isSet && !.member(run.length, IntegerSet(0))
  }

  private func hasElement(at index: Int, _ json: JSONValue) -> Formula {
    if let alternatives {
      return .any(alternatives.map { $0.when && $0.value.hasElement(at: index, json) })
    }
    guard let fields = type.structure?.fields else {
      return anchor.aspect(.other("\(json) at \(index)")).isSet
    }
    guard index < fields.count, case (let presence, let value) = member(fields[index]) else {
      return .never
    }
    if let spellings = value.spellings {
      return presence && .any(spellings.filter { $0.json == json }.map(\.when))
    }
    return presence && value.isKind(json.kind)
      && value.anchor.aspect(json.string.map(Variable.Aspect.equals) ?? .other("is \(json)")).isSet
  }

  /// The values under a key, as far as they can be listed.
  private func tags(under key: String) -> [(when: Formula, json: JSONValue)] {
    if let alternatives {
      return alternatives.flatMap { when, value in
        value.tags(under: key).map { (when && $0.when, $0.json) }
      }
    }
    guard let field = type.structure?.fields.first(where: { $0.key == key }) else { return [] }
    let (presence, value) = member(field)
    return value.spellings?.map { (presence && $0.when, $0.json) } ?? []
  }
}
