import WirejigCompiler
import WirejigCore
import WirejigEngine

extension Drafter: ValueMaker {
  struct Place {
    var spot: Spot
    /// The case that it must be, if any.
    var caseName: String?
  }

  func place(ofField name: String, in outer: Place, uses: FieldUses) -> Place {
    Place(spot: constraints.spot(.field(name), in: outer.spot))
  }

  func place(ofCase name: String, in outer: Place) -> Place {
    Place(spot: constraints.spot(.choice(name), in: outer.spot))
  }

  mutating func leaf(_ leaf: Leaf, size: Int?, at place: Place) throws -> JSONValue {
    if let name = place.caseName { return .string(name) }
    let spot = place.spot
    let value: JSONValue? =
      switch leaf {
      case .scalar(let scalar): value(of: scalar, at: spot)
      case .float(let float, let hasSpecials): value(of: float, hasSpecials: hasSpecials, at: spot)
      case .medicalFloat: pick(IntegerSet(0...2000))?.json
      case .text(let type): text(type, at: spot, exact: size)
      case .bytes(let length): JSONValue(hex: bytes(length, at: spot, exact: size))
      case .dataURI(let length):
        JSONValue(DataURI(mediaType: "image/png", data: bytes(length, at: spot)))
      case .uuid: .string(WireUUID(high: 0xA, low: pick(.everything)?.magnitude ?? 0).description)
      case .address:
        pick(IntegerSet(0...0xFFFF)).map {
          .string(DeviceAddress(truncating: $0.magnitude).description)
        }
      case .date: "2024-01-31T12:00:00.000Z"
      case .any: try anything(at: place)
      case .object: try self.value(of: .map(.any, length: anyLength, keys: nil), at: place)
      }
    guard let value else { throw NoValue() }
    return value
  }

  private mutating func anything(at place: Place) throws -> JSONValue? {
    let kinds: [JSONKind] = bulk > 0 ? [.string] : [.number] + JSONKind.allCases
    let all = IntegerSet(0...JSONKind.allCases.count - 1)
    let asked = place.spot.map { constraints.narrow(all, .kind, at: $0) } ?? all
    let open = kinds.filter {
      asked.contains(WideInteger(JSONKind.allCases.firstIndex(of: $0) ?? 0))
    }
    guard !open.isEmpty,
      let index = isRandom && depth < 5 ? pick(IntegerSet(0...open.count - 1)) : 0
    else { return nil }
    depth += 1
    defer { depth -= 1 }
    return try open[index.clamped] == .null
      ? .null : value(of: open[index.clamped].freeType, at: place)
  }

  mutating func entries(
    in length: ClosedRange<Int>, keys pattern: TextPattern?, at place: Place, _ make: Make
  )
    throws -> JSONObject
  {
    var keys: [String] = []
    for (variable, values) in constraints.all(at: place.spot) where values == IntegerSet(1) {
      if case .key(let key) = variable.aspect { keys.append(key) }
    }
    let range = min(max(keys.count, length.lowerBound), length.upperBound)...length.upperBound
    let values = try elements(in: range, count: nil, at: place) {
      try make(&$0, Place(spot: $1.spot))
    }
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
        throw NoValue()
      }
    }
    return JSONObject(zip(keys, values).map { .init(key: $0, value: $1) })
  }

  mutating func choice(in reference: TypeReference, at place: Place) throws -> (
    index: Int, tag: WideInteger?
  ) {
    let (layout, cases) = (reference.layout, reference.layout.shape.cases)
    // What the variable of the choice is for each case.
    let tags = layout.binaryUnion?.tags ?? { IntegerSet(WideInteger($0)) }
    let asked = (place.caseName ?? place.spot.flatMap(constraints.targetCase)).flatMap(layout.index)
    guard place.caseName == nil || asked != nil else { throw NoValue() }
    let known = (asked.map { [$0] } ?? Array(cases.indices)).filter {
      cases[$0].name != Shape.unknownKey
    }
    var options = IntegerSet(known.flatMap { tags($0).ranges })
    if let spot = place.spot { options = constraints.narrow(options, .choice, at: spot) }
    let open = known.filter { !tags($0).intersection(options).isEmpty }
    guard let index = isRandom || depth > 8 ? open.randomElement(using: &random) : open.first,
      let tag = pick(tags(index).intersection(options))
    else { throw NoValue() }
    return (index, tag)
  }

  mutating func includesField(at place: Place) -> Bool {
    isWanted(place.spot)
      ?? (bulk > 0 && depth < 8 || isRandom && depth < 5 && random.next() % 2 == 0)
  }

  func lastWanted(of fields: [BinaryField], at place: Place) -> Int? {
    fields.lastIndex { isWanted(constraints.spot(.field($0.name), in: place.spot)) == true }
  }

  /// Nil if the doubt leaves open whether a part is there.
  private func isWanted(_ spot: Spot) -> Bool? {
    spot.flatMap {
      constraints.flag(.presence, at: $0) ?? (constraints.target.starts(with: $0) ? true : nil)
    }
  }

  func includesUnknownKeys(at place: Place) -> Bool { false }

  func isNull(at place: Place) -> Bool {
    place.spot.flatMap { constraints.flag(.isNull, at: $0) } ?? (depth > 5)
  }

  func accept(length: Int, isConstant: Bool) throws {
    guard length <= (isConstant ? Self.mostBytes : isRandom ? 300 : 70_000) else { throw NoValue() }
  }

  func share(of room: Int, at place: Place) -> Int? { nil }
}
