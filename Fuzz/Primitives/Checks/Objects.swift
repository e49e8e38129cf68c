import WirejigCore
import WirejigLean

let objectChecks = [
  Check("map", words(#"{"a":1,"b":[2], "\u0061":{}}"#)) {
    try checkObject($0.rest, declaring: ["a", "key"])
  },
  Check("keys") { material in
    let declared = Set((0..<material.number(in: 1...70)).map { _ in material.name() }).sorted()
    var members: [String] = []
    while !material.isEmpty, members.count < 80 {
      let key =
        material.flag() ? declared[material.number(in: 0...declared.count - 1)] : material.name()
      members.append(
        material.spelling(of: key) + [":", " :", ": ", ":\n"][material.number(in: 0...3)] + "0")
    }
    try checkObject(
      Array("{\(members.joined(separator: material.flag() ? "," : " , "))}".utf8),
      declaring: declared)
  },
  Check("names") { material in
    let (isOpen, ignoresCase) = (material.flag(), material.flag())
    func folded(_ name: String) -> [UInt8] {
      name.utf8.map { ignoresCase && (65...90).contains($0) ? $0 + 32 : $0 }
    }
    var seen: Set<[UInt8]> = []
    let names = (0..<material.number(in: 1...20)).map { _ in material.name() }.filter {
      seen.insert(folded($0)).inserted
    }
    let table = JSONNames(names.map { [.string($0)] }, open: isOpen, ignoringCase: ignoresCase)
    let name = material.name()
    let found = scan(material.spelling(of: name).utf8) { try table.index(of: $0.stringToken()) }
    try expect(
      found, names.map(folded).firstIndex(of: folded(name)) ?? (isOpen ? names.count : nil),
      "\(name) among \(names)")
  },
  Check("numbers", words("[1, -2.5,300 ,4e2,0.000001,12345678.9]")) { material in
    var expected: [Double]?
    if case .array(let elements)? = material.rest.withExactCopy(ReferenceJSON.parse) {
      let numbers = elements.compactMap {
        if case .number(let number) = $0 { Double(number.description) } else { nil }
      }
      if numbers.count == elements.count, numbers.count <= 20, numbers.allSatisfy(\.isFinite) {
        expected = numbers
      }
    }
    let found = scan(material.rest) {
      try $0.array(count: 0...20) { input throws(DecodeError) in try input.double() }
    }
    try expect(found?.map(\.bitPattern), expected?.map(\.bitPattern), material.text)
  },
  Check("unique") { material in
    let keys = material.rest.map { $0 == 0 ? nil : $0 }
    let repeated = keys.indices.first { keys[$0] != nil && keys[..<$0].contains(keys[$0]) }
    try expect(WireRule.firstRepeat(in: keys) { $0 }, repeated, "\(keys)")
    try expect(
      WireRule.test(keys.first ?? nil, keys.last ?? nil, ifAbsent: false, ==),
      material.rest.first ?? 0 != 0 && material.rest.first == material.rest.last, "\(keys)")
  },
]

/// As a map and as a struct, it must give the reference's keys, and be refused if one repeats.
private func checkObject(_ text: [UInt8], declaring declared: [String]) throws {
  var keys: [String]?
  if case .object(let object)? = text.withExactCopy(ReferenceJSON.parse),
    Set(object.members.map(\.key)).count == object.members.count
  {
    keys = object.members.map(\.key)
  }
  let shown = String(decoding: text, as: UTF8.self)
  let map = scan(text) { try $0.map { input, _ throws(DecodeError) in try input.value() } }
  try expect(map.map { Set($0.keys) }, keys.map(Set.init), "the map \(shown)")
  let table = JSONKeys(declared)
  let indices = scan(text) { input in
    var (cursor, found) = (try input.beginObject(), [Int]())
    while let index = try input.nextKey(in: table, &cursor) {
      found.append(index)
      try input.skipMember(cursor)
    }
    return found
  }
  try expect(
    indices, keys?.map { key in declared.firstIndex { $0.utf8.elementsEqual(key.utf8) } ?? -1 },
    "\(shown) with \(declared)")
}

extension Material {
  /// Names that differ in their length, or in one letter at any place.
  fileprivate mutating func name() -> String {
    var letters = Array(repeating: Character("a"), count: number(in: 1...34))
    letters[number(in: 0...letters.count - 1)] = Array("abABé")[number(in: 0...4)]
    return String(letters)
  }

  fileprivate mutating func spelling(of name: String) -> String {
    "\"" + (byte() % 8 == 1 && name.hasPrefix("a") ? #"\u0061"# + name.dropFirst() : name) + "\""
  }
}
