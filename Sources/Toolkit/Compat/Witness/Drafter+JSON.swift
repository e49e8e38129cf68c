import WirejigCompiler
import WirejigCore
import WirejigEngine

extension Drafter {
  mutating func value(of type: JSONType, at spot: Spot, case name: String? = nil) -> JSONValue? {
    part(at: spot) { drafter in
      switch type {
      case .scalar(let scalar): name.map(JSONValue.string) ?? drafter.value(of: scalar, at: spot)
      case .spelledBool: drafter.value(of: Scalar.bool, at: spot)
      case .float(let float): drafter.value(of: float, hasSpecials: false, at: spot)
      case .string(let text): name.map(JSONValue.string) ?? drafter.text(text, at: spot)
      case .base64(let length), .hex(let length, _): JSONValue(hex: drafter.bytes(length, at: spot))
      case .dataURI(let length):
        JSONValue(DataURI(mediaType: "image/png", data: drafter.bytes(length, at: spot)))
      case .uuid: drafter.uuid()
      case .date: "2024-01-31T12:00:00.000Z"
      case .any: drafter.anything(at: spot)
      case .object: drafter.map(of: .any, anyLength, keys: nil, at: spot)
      case .list(let element, let length):
        drafter.elements(in: length, at: spot) { $0.value(of: element, at: $1, case: $2) }.map(
          JSONValue.array)
      case .map(let element, let length, let keys):
        drafter.map(of: element, length, keys: keys, at: spot)
      case .nullable(let inner):
        spot.flatMap { drafter.constraints.flag(.isNull, at: $0) } ?? (drafter.depth > 5)
          ? .null : drafter.value(of: inner, at: spot)
      case .quoted(let inner): drafter.value(of: inner, at: spot, case: name)
      case .named(let reference):
        drafter.named(.json(type, .json), reference, at: spot, Scope.empty) {
          $0.value(of: reference.layout, at: spot, case: name)
        }
      }
    }
  }

  private mutating func anything(at spot: Spot) -> JSONValue? {
    let kinds: [JSONKind] = bulk > 0 ? [.string] : [.number] + JSONKind.allCases
    let all = IntegerSet(0...JSONKind.allCases.count - 1)
    let asked = spot.map { constraints.narrow(all, .kind, at: $0) } ?? all
    let open = kinds.filter {
      asked.contains(WideInteger(JSONKind.allCases.firstIndex(of: $0) ?? 0))
    }
    guard !open.isEmpty,
      let index = isRandom && depth < 5 ? pick(IntegerSet(0...open.count - 1)) : 0
    else { return nil }
    depth += 1
    defer { depth -= 1 }
    return open[index.clamped] == .null ? .null : value(of: open[index.clamped].freeType, at: spot)
  }

  private mutating func map(
    of element: JSONType, _ length: ClosedRange<Int>, keys pattern: TextPattern?, at spot: Spot
  ) -> JSONValue? {
    var keys: [String] = []
    for (variable, values) in constraints.all(at: spot) where values == IntegerSet(1) {
      if case .key(let key) = variable.aspect { keys.append(key) }
    }
    let range = min(max(keys.count, length.lowerBound), length.upperBound)...length.upperBound
    guard
      let values = elements(
        in: range, at: spot, { drafter, spot, _ in drafter.value(of: element, at: spot) })
    else { return nil }
    while keys.count < values.count {
      let plain = "k\(keys.count)"
      let longer = IntegerSet(from: WideInteger((keys.last?.utf8.count ?? 0) + 1))
      if pattern?.matches(plain.utf8) ?? true {
        keys.append(plain)
      } else if case .found(let key) = TextSearch(TextType(pattern: pattern).demands).find(
        length: longer)
      {
        keys.append(key)
      } else {
        return nil
      }
    }
    return .object(JSONObject(zip(keys, values).map { .init(key: $0, value: $1) }))
  }

  private mutating func value(of layout: Layout, at spot: Spot, case name: String?) -> JSONValue? {
    switch layout.body {
    case .jsonAlias(let type): return value(of: type, at: spot, case: name)
    case .jsonStruct(let structure):
      var object = JSONObject()
      for field in structure.fields where field.isValue {
        let inner = constraints.spot(.field(field.name), in: spot)
        guard field.isRequired || includes(inner) else { continue }
        guard let value = value(of: field.type, at: inner) else { return nil }
        object.append(field.name, value)
      }
      return .object(object)
    default:
      guard
        let (index, _) = choose(
          in: layout, case: name, tags: { IntegerSet(WideInteger($0)) }, at: spot)
      else {
        return nil
      }
      let name = layout.shape.cases[index].name
      guard case .jsonUnion(let union) = layout.body else { return .string(name) }
      return value(of: union.cases[index].body, at: constraints.spot(.choice(name), in: spot)).map {
        JSONValue(case: name, $0)
      }
    }
  }
}
