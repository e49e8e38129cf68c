import WirejigCore
import WirejigLean

let protobufChecks = [
  Check(
    "message",
    hexWords(
      "0801109601180120022803", "3501000000390200000000000000", "550000803f59000000000000f03f",
      "620268696a0100",
      "7202080172021002", "7a0301020378048201016182010162", "8a01050a016110018a01030a0161",
      "9001019801029001039a0600")
  ) { material in
    let syntax = TextSyntax.protobuf(ProtobufTable([fields]), message: 0)
    let expected: JSONValue?
    do { expected = try message(in: [material.rest[...]], depth: 0) } catch is Malformed {
      expected = nil
    } catch { return }
    let found = value(of: material.rest, in: syntax)
    try expect(found?.sorted, expected?.sorted, plainHex(material.rest))
    guard let found else { return }
    let again = bytes(of: found, in: syntax).flatMap { try? message(in: [$0[...]], depth: 0) }
    try expect(again?.sorted.withoutEmptyLists, found.sorted.withoutEmptyLists, "writing")
  }
]

/// Each field's number is its place, from 1.
private let fields: [ProtobufField] = {
  let single: [ProtobufField.Kind] = [
    .bool, .unsigned, .int32, .int64, .zigzag, .fixed32, .fixed64, .sfixed32, .sfixed64, .float,
    .double, .string,
    .bytes, .message(0),
  ]
  let all: [(ProtobufField.Kind, ProtobufField.Rule)] =
    single.map { ($0, .explicit) } + [
      (.zigzag, .packed), (.string, .repeated), (.int64, .map(key: .string)),
      (.unsigned, .oneof(0)), (.bool, .oneof(0)),
    ]
  return all.enumerated().map { ProtobufField($0 + 1, $1.0, $1.1) }
}()

/// Groups, wrong wire types and deep nesting are judged with a spec.
private struct NoOpinion: Error {}

private struct Record {
  let number: Int
  let wireType: UInt64
  var bits: UInt64 = 0
  var content: ArraySlice<UInt8> = []
  var whole: ArraySlice<UInt8> = []
}

/// By the page "Encoding" of Protocol Buffers' guide.
private func records(in bytes: ArraySlice<UInt8>) throws -> [Record] {
  var (rest, found) = (bytes, [Record]())
  while !rest.isEmpty {
    let (start, key) = (rest, try varint(from: &rest))
    guard (1..<1 << 29).contains(key / 8), key % 8 < 6 else { throw Malformed() }
    guard key % 8 != 3, key % 8 != 4 else { throw NoOpinion() }
    var record = Record(number: Int(key / 8), wireType: key % 8)
    if key % 8 == 0 {
      record.bits = try varint(from: &rest)
    } else {
      let count = try key % 8 == 2 ? varint(from: &rest) : key % 8 == 1 ? 8 : 4
      guard count <= rest.count else { throw Malformed() }
      (record.content, rest) = (rest.prefix(Int(count)), rest.dropFirst(Int(count)))
      record.bits = record.content.prefix(8).reversed().reduce(0) { $0 * 256 + UInt64($1) }
    }
    record.whole = start.dropLast(rest.count)
    found.append(record)
  }
  return found
}

private func varint(from rest: inout ArraySlice<UInt8>) throws -> UInt64 {
  guard let last = rest.prefix(10).firstIndex(where: { $0 < 128 }),
    rest[...last].count < 10 || rest[last] < 2
  else { throw Malformed() }
  defer { rest = rest[(last + 1)...] }
  return rest[...last].reversed().reduce(0) { $0 * 128 + UInt64($1 % 128) }
}

private func message(in parts: [ArraySlice<UInt8>], depth: Int) throws -> JSONValue {
  let all = try parts.flatMap(records)
  guard depth < 20, all.allSatisfy(fits) else { throw NoOpinion() }
  var object = JSONObject()
  let lastCase = all.last { $0.number == 18 || $0.number == 19 }?.number
  for (number, own) in Dictionary(grouping: all, by: \.number).sorted(by: { $0.key < $1.key }) {
    let (key, last) = ("#\(number)", own[own.count - 1])
    switch number {
    case 1...13: object[key] = try scalar(fields[number - 1].kind, last)
    case 14: object[key] = try message(in: own.map(\.content), depth: depth + 1)
    case 15: object[key] = .array(try own.flatMap(unpacked).map { try scalar(.zigzag, $0) })
    case 16: object[key] = .array(try own.map { try scalar(.string, $0) })
    case 17: object[key] = try map(own)
    case 18, 19:
      if number == lastCase { object["oneof 1"] = [key: try scalar(fields[number - 1].kind, last)] }
    default: object[key] = .string(plainHex(own.flatMap(\.whole)))
    }
  }
  return .object(object)
}

private func fits(_ record: Record) -> Bool {
  let wireTypes: [UInt64] = [0, 0, 0, 0, 0, 5, 1, 5, 1, 5, 1, 2, 2, 2, 2, 2, 2, 0, 0]
  return record.number > wireTypes.count || record.wireType == wireTypes[record.number - 1]
    || (record.number, record.wireType) == (15, 0)
}

private func unpacked(_ record: Record) throws -> [Record] {
  var (rest, elements) = (record.content, record.wireType == 0 ? [record] : [])
  while !rest.isEmpty {
    elements.append(Record(number: 0, wireType: 0, bits: try varint(from: &rest)))
  }
  return elements
}

private func map(_ entries: [Record]) throws -> JSONValue {
  var object = JSONObject()
  for entry in entries {
    let parts = try records(in: entry.content)
    guard
      !parts.contains(where: {
        $0.number == 1 && $0.wireType != 2 || $0.number == 2 && $0.wireType != 0
      })
    else { throw NoOpinion() }
    guard let key = validText(parts.last { $0.number == 1 }?.content ?? []) else {
      throw Malformed()
    }
    object[key] = try scalar(
      .int64, parts.last { $0.number == 2 } ?? Record(number: 2, wireType: 0))
  }
  return .object(object)
}

private func scalar(_ kind: ProtobufField.Kind, _ record: Record) throws -> JSONValue {
  let bits = record.bits
  switch kind {
  case .bool: return .bool(bits > 0)
  case .int32 where bits < 1 << 32, .sfixed32:
    return .number(JSONNumber(Int32(bitPattern: UInt32(bits))))
  case .int32, .int64, .sfixed64: return .number(JSONNumber(Int64(bitPattern: bits)))
  case .zigzag: return .number(JSONNumber(bits % 2 == 0 ? Int64(bits / 2) : -1 - Int64(bits / 2)))
  case .float: return plainValue(of: Double(Float(bitPattern: UInt32(bits))))
  case .double: return plainValue(of: Double(bitPattern: bits))
  case .bytes: return ["$bytes": .string(plainHex(record.content))]
  case .string:
    guard let text = validText(record.content) else { throw Malformed() }
    return .string(text)
  default: return .number(JSONNumber(bits))
  }
}

extension JSONValue {
  fileprivate var sorted: JSONValue {
    changingMembers { $0.sorted { $0.key.utf8.lexicographicallyPrecedes($1.key.utf8) } }
  }

  /// A writer leaves them out.
  fileprivate var withoutEmptyLists: JSONValue { changingMembers { $0.filter { $0.value != [] } } }

  private func changingMembers(_ change: ([JSONObject.Member]) -> [JSONObject.Member]) -> JSONValue
  {
    guard case .object(let object) = self else { return self }
    return .object(
      JSONObject(
        change(object.members).map { .init(key: $0.key, value: $0.value.changingMembers(change)) }))
  }
}
