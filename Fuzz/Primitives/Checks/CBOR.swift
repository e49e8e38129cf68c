import WirejigCore
import WirejigLean

let cborChecks = [
  Check(
    "item",
    hexWords(
      "a26161016162820203", "bf61239f01ff20f6ff", "5f42010243030405ff", "7f61616124ff",
      "c11a514b67b0", "f93c00",
      "fa47c35000", "fb3ff199999999999a", "3bffffffffffffffff", "f820", "f7", "f97e00")
  ) { material in
    var reference = ReferenceCBOR(rest: material.rest[...])
    let expected = (try? reference.item(depth: 0)).flatMap { reference.rest.isEmpty ? $0 : nil }
    let found = value(of: material.rest, in: .cbor)
    guard !reference.isNearDepthLimit else { return }
    try expect(found, expected?.value, plainHex(material.rest))
    guard let found else { return }
    try expect(bytes(of: found, in: .cbor), expected?.shortest, "writing \(found)")
  }
]

func value(of bytes: [UInt8], in syntax: TextSyntax) -> JSONValue? {
  bytes.withExactCopy { bytes in
    try? syntax.read(bytes, keepsValues: true, packsFloats: bytes.count % 2 == 0) {
      input throws(DecodeError) in
      try input.value()
    }
  }
}

func bytes(of value: JSONValue, in syntax: TextSyntax) -> [UInt8]? {
  written { try syntax.write(to: &$0) { json throws(EncodeError) in try json.jsonValue(value) } }
}

/// The JSON form of a float. One that an integer of 64 bits could be has its exact value.
func plainValue(of float: Double) -> JSONValue {
  if let whole = UInt64(exactly: float.magnitude) {
    return .number(JSONNumber(checkedLiteral: "\(float.sign == .minus ? "-" : "")\(whole).0"))
  }
  guard !float.isFinite else { return .number(JSONNumber(checkedLiteral: float.description)) }
  return ["$float": .string(float.isNaN ? "NaN" : float > 0 ? "Infinity" : "-Infinity")]
}

struct Malformed: Error {}

/// RFC 8949 read in the plainest way, into the JSON form of docs/language.md and the preferred spelling.
private struct ReferenceCBOR {
  var rest: ArraySlice<UInt8>
  var isNearDepthLimit = false

  mutating func item(depth: Int) throws -> (value: JSONValue, shortest: [UInt8]) {
    if depth > JSONScanner.maximumDepth - 2 { isNearDepthLimit = true }
    guard !isNearDepthLimit, let first = rest.popFirst() else { throw Malformed() }
    let (major, form) = (first / 32, first % 32)
    guard form < 28 || form == 31 && (2...5).contains(major) else { throw Malformed() }
    let argument =
      try form < 24 || form == 31
      ? UInt64(form) : take(1 << (form - 24)).reduce(0) { $0 * 256 + UInt64($1) }
    let head = Self.head(major, argument)
    switch major {
    case 0: return (.number(JSONNumber(checkedLiteral: "\(argument)")), head)
    case 1:
      let digits = argument == .max ? "18446744073709551616" : "\(argument + 1)"
      return (.number(JSONNumber(checkedLiteral: "-" + digits)), head)
    case 2, 3:
      let content = try form == 31 ? chunks(major, depth: depth) : take(argument)
      let text = validText(content).map(JSONValue.string)
      guard let value = major == 2 ? ["$bytes": .string(plainHex(content))] : text else {
        throw Malformed()
      }
      return (value, Self.head(major, UInt64(content.count)) + content)
    case 4, 5: return try container(major, count: form == 31 ? nil : argument, depth: depth)
    case 6:
      let (content, bytes) = try item(depth: depth + 1)
      return (["$tag": .number(JSONNumber(argument)), "value": content], head + bytes)
    default: return try simple(form, argument)
    }
  }

  private mutating func container(_ major: UInt8, count: UInt64?, depth: Int) throws -> (
    JSONValue, [UInt8]
  ) {
    var (members, bytes) = ([JSONObject.Member](), [UInt8]())
    while count.map({ members.count < $0 }) ?? !takeStop() {
      var key = ""
      if major == 5 {
        let (name, spelled) = try item(depth: depth + 1)
        switch (name, spelled[0] / 32) {
        case (.number(let number), 0...1): key = "#\(number)"
        case (.string(let text), _):
          key =
            String(decoding: text.utf8.prefix(1).filter("#$".utf8.contains), as: UTF8.self) + text
        default: throw Malformed()
        }
        bytes += spelled
      }
      let (value, spelled) = try item(depth: depth + 1)
      members.append(.init(key: key, value: value))
      bytes += spelled
    }
    return (
      major == 4 ? .array(members.map(\.value)) : .object(JSONObject(members)),
      Self.head(major, UInt64(members.count)) + bytes
    )
  }

  private mutating func chunks(_ major: UInt8, depth: Int) throws -> [UInt8] {
    var content: [UInt8] = []
    while !takeStop() {
      guard let first = rest.first, first / 32 == major, first % 32 < 28 else { throw Malformed() }
      let start = rest.dropFirst(first % 32 < 24 ? 1 : 1 + 1 << (first % 32 - 24))
      _ = try item(depth: depth)
      content += start[..<rest.startIndex]
    }
    return content
  }

  private func simple(_ form: UInt8, _ argument: UInt64) throws -> (JSONValue, [UInt8]) {
    let float: Double
    switch form {
    case 20...22: return ([false, true, .null][Int(form) - 20], [0xE0 + form])
    case 24 where argument < 32: throw Malformed()
    case 25: float = plainHalf(UInt16(argument))
    case 26: float = Double(Float(bitPattern: UInt32(argument)))
    case 27: float = Double(bitPattern: argument)
    default: return (["$simple": .number(JSONNumber(argument))], Self.head(7, argument))
    }
    let shortest: [UInt8] =
      if let half = nearestHalf(to: float), plainHalf(half) == float || float.isNaN {
        [0xF9] + Self.highFirst(UInt64(half), count: 2)
      } else if Double(Float(float)) == float {
        [0xFA] + Self.highFirst(UInt64(Float(float).bitPattern), count: 4)
      } else {
        [0xFB] + Self.highFirst(float.bitPattern, count: 8)
      }
    return (plainValue(of: float), shortest)
  }

  private mutating func take(_ count: UInt64) throws -> [UInt8] {
    guard count <= rest.count else { throw Malformed() }
    defer { rest = rest.dropFirst(Int(count)) }
    return Array(rest.prefix(Int(count)))
  }

  private mutating func takeStop() -> Bool { rest.first == 0xFF && rest.popFirst() != nil }

  private static func head(_ major: UInt8, _ argument: UInt64) -> [UInt8] {
    guard argument >= 24 else { return [major * 32 + UInt8(argument)] }
    let power: Int = (0...2).first(where: { argument >> (8 << $0) == 0 }) ?? 3
    return [major * 32 + 24 + UInt8(power)] + highFirst(argument, count: 1 << power)
  }

  private static func highFirst(_ number: UInt64, count: Int) -> [UInt8] {
    (0..<count).reversed().map { UInt8(number >> (8 * $0) & 255) }
  }
}
