import WirejigCompiler
import WirejigCore

extension Sampler {
  mutating func value(of type: JSONType, at place: String, hints: [JSONValue] = []) throws
    -> JSONValue
  {
    switch type {
    case .scalar(let scalar): return value(of: scalar, at: place, hints: hints)
    case .spelledBool: return value(of: Scalar.bool, at: place)
    case .float(let float): return value(of: float, at: place, allowsSpecials: false)
    case .string(let type):
      return chooser.deal(
        [.string(try text(type, at: place))] + hints.filter { $0.string != nil }, at: place)
    case .base64(let range), .hex(let range, _):
      return JSONValue(hex: chooser.bytes(count: try length(in: range, at: place, usual: 8)))
    case .dataURI(let range):
      return JSONValue(
        DataURI(
          mediaType: "image/jpeg",
          data: chooser.bytes(count: try length(in: range, at: place, usual: 8))))
    case .uuid: return uuid()
    case .date:
      let recent = WireDate(
        seconds: Int64(chooser.number(in: 0...2_000_000_000)),
        nanoseconds: Int32(chooser.number(in: 0...999)) * 1_000_000)
      let ends = ["0000-01-01T00:00:00.000Z", "9999-12-31T23:59:59.999999999Z"]
      return .string(
        chooser.deal(ends + Array(repeating: recent?.description ?? ends[0], count: 4), at: place))
    case .any: return try anything(at: place)
    case .object: return .object(object(at: place))
    case .list(let element, let range):
      return .array(
        try (0..<length(in: range, at: place, usual: 3)).map { _ in
          try value(of: element, at: place + "[]")
        })
    case .map(let element, let range, let keys):
      var entries = JSONObject()
      for _ in try 0..<length(in: range, at: place, usual: 3) {
        let key = try text(TextType(length: 3...10, pattern: keys), at: place + "{}")
        entries[key] = try value(of: element, at: place + "[]")
      }
      return .object(entries)
    case .nullable(let inner):
      return isDeep || chooser.deal([true, false, false], at: place + "!")
        ? .null : try value(of: inner, at: place, hints: hints)
    case .quoted(let inner): return try value(of: inner, at: place, hints: hints)
    case .named(let reference):
      return try retry { sampler in
        try sampler.value(ofJSON: reference)
      } until: { value in
        (try? ByteWriter.collect { output throws(EncodeError) in
          try output.writeJSON(value, as: type)
        }) != nil
      }
    }
  }

  private mutating func value(ofJSON reference: TypeReference) throws -> JSONValue {
    let place = reference.type.qualifiedName
    switch reference.layout.body {
    case .jsonAlias(let type): return try value(of: type, at: place)
    case .enumeration(let enumeration):
      let unknown = enumeration.isOpen ? [JSONValue(case: Shape.unknownKey, "unlisted")] : []
      return chooser.deal(enumeration.cases.map { .string($0.name) } + unknown, at: place)
    case .jsonUnion(let union):
      let flat =
        isDeep ? union.cases.filter { !$0.body.holdsNamedType(outside: reference.type) } : []
      let match = chooser.deal(flat.isEmpty ? union.cases : flat, at: place)
      switch union.selection {
      case .tagKey(let key, _) where match.spellings.isEmpty:
        let isNumbered = union.cases.first?.spellings.first?.string == nil
        return JSONValue(case: match.name, JSONValue(case: key, isNumbered ? -1000 : "unlisted"))
      case .onlyKey where match.spellings.isEmpty:
        return JSONValue(case: match.name, ["unlisted": try anything(at: place)])
      default:
        return JSONValue(case: match.name, try value(of: match.body, at: "\(place).\(match.name)"))
      }
    case .jsonStruct(let structure):
      var object = JSONObject()
      for field in structure.fields where field.isValue {
        let place = "\(place).\(field.name)"
        guard field.isRequired || !isDeep && chooser.deal([true, true, false], at: place + "?")
        else {
          continue
        }
        object.append(
          field.name,
          try value(
            of: field.type, at: place,
            hints: structure.rules.flatMap { $0.condition.hints(for: field.name) }))
      }
      if case .kept = structure.undeclaredKeys, chooser.deal([true, false, false], at: place) {
        object.append(Shape.unknownKey, ["unlisted": "kept"])
      }
      return .object(object)
    default: throw Exhausted()
    }
  }
}

extension JSONType {
  /// Whether every value holds a struct or union other than a case of `union`, and so may recurse.
  fileprivate func holdsNamedType(outside union: NamedType) -> Bool {
    guard case .named(let reference) = self, reference.layout.enumeration == nil else {
      return false
    }
    guard reference.type.parent === union, let fields = reference.layout.jsonStruct?.fields else {
      return true
    }
    return fields.contains { $0.isRequired && $0.type.holdsNamedType(outside: union) }
  }
}
