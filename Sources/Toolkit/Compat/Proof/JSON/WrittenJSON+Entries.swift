import WirejigCompiler
import WirejigCore
import WirejigEngine

/// What a side's conditions find in written JSON.
extension WrittenJSON {
  /// The fields of a struct that reads this one.
  func scope(of structure: JSONStruct, root: Variable, foldsKeys: Bool) -> Translator {
    Translator(
      lookUp: { self.entries(of: structure, at: $0[...], foldsKeys: foldsKeys) }, root: root)
  }

  /// - Parameter names: The way from here to the field, by the names of `own`.
  func entries(as own: JSONType, at names: ArraySlice<String> = [], foldsKeys: Bool = false)
    -> [Entry]
  {
    let own = own.resolved.type
    if let spellings {
      return spellings.compactMap { when, _, json in
        names.reduce(own.decode(json)) { $0?[$1] }.map { Entry(when: when, source: .constant($0)) }
      }
    }
    switch (type, own) {
    case (.nullable, _):
      let null = names.isEmpty && own.hasNull ? [Entry(when: isNull, source: .constant(.null))] : []
      return null + inner.entries(as: own, at: names).only(if: !isNull)
    case (_, .nullable(let other)): return entries(as: other, at: names)
    case (.quoted, .quoted(let other)), (.tagged, .tagged(let other, _)):
      return inner.entries(as: other, at: names)
    default: break
    }
    if let structure = own.structure, !names.isEmpty {
      return entries(of: structure, at: names, foldsKeys: foldsKeys)
    }
    if let union = own.union, names.isEmpty {
      let options =
        type.reference == own.reference ? cases.map { ($0.item, $0.when) } : selection(by: union)
      return options.map { Entry(when: $1, source: .constant(JSONValue(case: $0.name, [:]))) }
    }
    return [Entry(when: .always, source: names.isEmpty ? source(as: own) : .present)]
  }

  /// The writer's fields whose keys a reader's field answers to.
  func fields(readAs field: JSONField, foldsKeys: Bool) -> [JSONField] {
    let fields = type.structure?.fields ?? []
    return Set(field.keys.flatMap { keyIndex[$0.lowercased()] ?? [] }).sorted().map { fields[$0] }
      .filter { own in
        field.keys.contains {
          foldsKeys ? $0.lowercased() == own.key.lowercased() : $0.utf8.elementsEqual(own.key.utf8)
        }
      }
  }

  private func entries(of structure: JSONStruct, at names: ArraySlice<String>, foldsKeys: Bool)
    -> [Entry]
  {
    guard let field = structure.fields.first(where: { $0.name == names.first }) else { return [] }
    guard type.structure != nil else {
      return [
        Entry(when: anchor.aspect(.other(names.joined(separator: "."))).isSet, source: .present)
      ]
    }
    let members = fields(readAs: field, foldsKeys: foldsKeys).map(member)
    let stated = members.flatMap {
      $0.value.entries(as: field.type, at: names.dropFirst()).only(if: $0.presence)
    }
    guard let fallback = field.defaultValue, names.count == 1 else { return stated }
    return stated + [Entry(when: !.any(members.map(\.presence)), source: .constant(fallback))]
  }

  private func source(as own: JSONType) -> Entry.Source {
    switch (type, own) {
    case (.scalar, .scalar(let scalar)): return .integer(number, scalar)
    case (.scalar(let scalar), .float):
      return .integer(number, .integer(IntegerType(scalar.integer.kind)))
    case (.float(let written), .float(let read)) where written.bits == read.bits:
      return .float(number)
    case (.string, .string), (.base64, .base64), (.hex, .hex), (.dataURI, .dataURI),
      (.byteString, .byteString), (.object, .object):
      return run.map(Entry.Source.run) ?? .present
    case (.list, .list(let element, _)), (.map, .map(let element, _, _)):
      guard var run else { return .present }
      run.elements?.own = element.valueType
      return .run(run)
    default: return .present
    }
  }
}

extension [Entry] {
  func only(if condition: Formula) -> Self {
    map { Entry(when: condition && $0.when, source: $0.source) }
  }
}
