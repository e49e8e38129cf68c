import WirejigCompiler
import WirejigCore

extension Sampler: ValueMaker {
  package struct Place {
    /// Names a place in the spec, each of which deals its own options.
    var name = ""
    /// Values that the struct's conditions and sizes make worth trying.
    var hints: [JSONValue] = []
  }

  package mutating func place(ofField name: String, in outer: Place, uses: FieldUses) -> Place {
    let sizes = (0..<(uses.isSizing ? 12 : 0)).map { _ in
      JSONValue.integer(chooser.number(in: 0...12))
    }
    return Place(
      name: "\(outer.name).\(name)", hints: uses.conditions.flatMap { $0.hints(for: name) } + sizes)
  }

  package func place(ofCase name: String, in outer: Place) -> Place {
    Place(name: "\(outer.name).\(name)")
  }

  package mutating func part(at place: Place, _ make: Make) throws -> JSONValue {
    try make(&self, place)
  }

  package mutating func named(
    _ reference: TypeReference, arguments: [String: JSONValue], at place: Place, _ make: Make
  ) throws -> JSONValue {
    try retry {
      try make(&$0, Place(name: reference.type.qualifiedName))
    } until: {
      // What goes by the last element of a list cannot be judged alone.
      reference.layout.carriers > 0
        || (try? Interpreter(reference, arguments: arguments).encode($0)) != nil
    }
  }

  package mutating func leaf(_ leaf: Leaf, size: Int?, at place: Place) throws -> JSONValue {
    let name = place.name
    switch leaf {
    case .scalar(let scalar): return value(of: scalar, at: name, hints: place.hints)
    case .float(let float, let hasSpecials):
      return value(of: float, at: name, allowsSpecials: hasSpecials)
    case .medicalFloat(let bits): return medicalFloat(bits: bits, at: name)
    case .text(let type):
      let own = JSONValue.string(try text(type, at: name, size: size))
      return chooser.deal([own] + place.hints.filter { $0.string != nil }, at: name)
    case .bytes(let range):
      return JSONValue(hex: chooser.bytes(count: try size ?? length(in: range, at: name, usual: 8)))
    case .dataURI(let range):
      let data = chooser.bytes(count: try length(in: range, at: name, usual: 8))
      return JSONValue(DataURI(mediaType: "image/jpeg", data: data))
    case .uuid: return .string(WireUUID(high: chooser.next(), low: chooser.next()).description)
    case .address: return .string(DeviceAddress(truncating: chooser.next()).description)
    case .date: return date(at: name)
    case .any: return try anything(at: name)
    case .object: return .object(object(at: name))
    }
  }

  package mutating func elements(
    in range: ClosedRange<Int>, count: Int?, at place: Place, _ make: Make
  )
    throws -> [JSONValue]
  {
    try (0..<(count ?? length(in: range, at: place.name, usual: 3))).map { _ in
      try make(&self, Place(name: place.name + "[]"))
    }
  }

  package mutating func entries(
    in range: ClosedRange<Int>, keys: TextPattern?, at place: Place, _ make: Make
  )
    throws -> JSONObject
  {
    var entries = JSONObject()
    for value in try elements(in: range, count: nil, at: place, make) {
      entries[try text(TextType(length: 3...10, pattern: keys), at: place.name + "{}")] = value
    }
    return entries
  }

  package mutating func choice(in reference: TypeReference, at place: Place) -> (
    index: Int, tag: WideInteger?
  ) {
    let layout = reference.layout
    var options = Array(0..<layout.shape.cases.count + (layout.enumeration?.isOpen == true ? 1 : 0))
    if isDeep, case .jsonUnion(let union) = layout.body {
      let flat = options.filter { !union.cases[$0].body.holdsNamedType(outside: reference.type) }
      if !flat.isEmpty { options = flat }
    }
    if isDeep, let union = layout.binaryUnion {
      let flat = options.filter { !union.cases[$0].body.mayRecurse }
      if !flat.isEmpty { options = flat }
    }
    return (chooser.deal(options, at: place.name), nil)
  }

  package func lastWanted(of fields: [BinaryField], at place: Place) -> Int? { nil }

  package mutating func includesField(at place: Place) -> Bool {
    !isDeep && chooser.deal([true, true, false], at: place.name + "?")
  }

  package mutating func includesUnknownKeys(at place: Place) -> Bool {
    chooser.deal([true, false, false], at: place.name)
  }

  package mutating func isNull(at place: Place) -> Bool {
    isDeep || chooser.deal([true, false, false], at: place.name + "!")
  }

  package mutating func accept(length: Int, isConstant: Bool) throws {
    guard length <= 1024 || isConstant else { throw NoValue() }
    try spend(length)
  }

  package mutating func share(of room: Int, at place: Place) throws -> Int? {
    try length(in: 0...room, at: place.name, usual: room)
  }
}

extension Condition {
  /// The constants that a field is compared with, and their neighbours.
  fileprivate func hints(for name: String) -> [JSONValue] {
    switch self {
    case .not(let inner): inner.hints(for: name)
    case .all(let parts), .any(let parts): parts.flatMap { $0.hints(for: name) }
    case .compare(let operand, _, .number(let value), _) where operand.paths.first?.names == [name],
      .compare(.number(let value), _, let operand, _) where operand.paths.first?.names == [name]:
      [value - 1, value, value + 1].map { .number($0.number) }
    case .equalsText(let path, let text, _) where path.names == [name]: [.string(text)]
    default: []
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

extension BinaryType {
  fileprivate var mayRecurse: Bool {
    guard isCaseStruct else { return isNested }
    return valueType.reference?.layout.binaryStruct?.fields.contains(where: \.type.isNested)
      ?? false
  }
}
