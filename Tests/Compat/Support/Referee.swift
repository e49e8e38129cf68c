import WirejigCompiler
import WirejigCore
import WirejigEngine
import WirejigTestSupport

/// Judges messages of a ``SpecMaker``'s specs by their names alone, with no code of the prover's.
struct Referee {
  private let writer: Interpreter
  private let reader: Interpreter
  private let writerNames: Set<String>
  private let readerNames: Set<String>

  init?(writer: Schema, reader: Schema) {
    guard let written = writer.type(named: "M"), let read = reader.type(named: "M") else {
      return nil
    }
    (self.writer, self.reader) = (
      Interpreter(TypeReference(written, version: 0)), Interpreter(TypeReference(read, version: 0))
    )
    func names(in schema: Schema) -> Set<String> {
      let shapes = schema.types.flatMap { [$0] + $0.caseStructs }.map(\.shape)
      return Set(shapes.flatMap { $0.fields.map(\.name) + $0.cases.map(\.name) }.map(Self.original))
    }
    (writerNames, readerNames) = (names(in: writer), names(in: reader))
  }

  func isWritten(_ bytes: [UInt8]) -> Bool { writer.decode(bytes).value != nil }

  /// Whether the reader refuses the bytes, or gets another meaning.
  func breaks(_ bytes: [UInt8]) -> Bool {
    let (written, read) = (
      writer.decode(bytes, detail: .spans), reader.decode(bytes, detail: .spans)
    )
    guard let own = written.value, let other = read.value else { return written.value != nil }
    let unitsDiffer = written.spans.contains { span in
      span.kind == .value && span.unit != nil && span.value != .null
        && read.spans.contains {
          ($0.bytes, $0.bits, $0.kind, Self.original($0.path)) == (
            span.bytes, span.bits, .value, Self.original(span.path)
          ) && $0.unit ?? span.unit != span.unit
        }
    }
    return unitsDiffer || !agree(own, other)
  }

  /// Samples in every form that a writer may use, and each byte that is a message by itself.
  func messages(count: Int, seed: UInt64) -> [[UInt8]] {
    var (sampler, random) = (Sampler(writer, seed: seed), SeededGenerator(seed: seed))
    let root = writer.reference.binaryRoot
    var values: [JSONValue] = []
    for _ in 0..<count {
      guard let (value, _) = sampler.next() else { break }
      values.append(value)
    }
    if !writer.isText, root.extent.minimum <= 1 {
      values += (0...255).compactMap { writer.decode([$0]).value }
    }
    let spellings: [Spelling] = [.literal, [.literal, .wide, .paddedVarints, .otherCase]]
    return Set(values).filter { !$0.description.contains(Shape.unknownKey) }.sorted {
      $0.description < $1.description
    }.flatMap { value in
      let thinned = Self.thinned(value, &random)
      return Set(
        [
          try? writer.encode(value), try? writer.encode(value, spellings[1]),
          try? writer.encode(thinned, spellings[0]),
        ].compactMap { $0 })
    }
  }

  /// Without some members, which may have defaults.
  private static func thinned(_ value: JSONValue, _ random: inout SeededGenerator) -> JSONValue {
    switch value {
    case .array(let elements): return .array(elements.map { thinned($0, &random) })
    case .object(let object):
      let kept = object.members.filter { $0.key.hasPrefix("c") || random.next() % 4 != 0 }
      return .object(JSONObject(kept.map { .init(key: $0.key, value: thinned($0.value, &random)) }))
    default: return value
    }
  }

  private static func original(_ name: String) -> String { name.replacing("Now", with: "") }

  private func agree(_ written: JSONValue, _ read: JSONValue) -> Bool {
    func chosen(_ value: JSONValue, _ names: Set<String>) -> (name: String, body: JSONValue?)? {
      value.caseName.flatMap {
        $0.hasPrefix("c") && names.contains(Self.original($0))
          ? (Self.original($0), value[$0]) : nil
      }
    }
    let isUnknown = read.caseName == Shape.unknownKey
    switch (chosen(written, writerNames), chosen(read, readerNames), written, read) {
    case (let own?, let other?, _, _):
      guard own.name == other.name, let left = own.body, let right = other.body else {
        return own.name == other.name
      }
      return agree(left, right)
    case (let own?, nil, _, _) where isUnknown: return !readerNames.contains(own.name)
    case ((_, let body?)?, nil, _, _): return agree(body, read)
    case (nil, (_, let body?)?, _, _): return agree(written, body)
    case (_, _, .array(let left), .array(let right)):
      return left.count == right.count && zip(left, right).allSatisfy(agree)
    case (_, _, .object(let left), .object(let right)):
      let sides = [left, right].map {
        Dictionary($0.members.map { (Self.original($0.key), $0.value) }) { first, _ in first }
      }
      // What `any` holds has the keys of the wire, and no field's name.
      let isRaw = sides.joined().contains { $0.key.hasPrefix("M") || $0.key.hasPrefix("xM") }
      return Set(sides[0].keys).union(sides[1].keys).allSatisfy { key in
        if let own = sides[0][key], let other = sides[1][key] { return agree(own, other) }
        // Protobuf has no `any`, so a key that is no member's name is a map's, and must arrive.
        let isMember = key.hasPrefix("fM") || key == "oneof" || key == Shape.unknownKey
        if writer.reference.type.format == .protobuf, !isMember { return false }
        return isRaw || !writerNames.contains(key) || !readerNames.contains(key)
          || !key.hasPrefix("f")
      }
    default:
      return written == read
        || isUnknown
          && (written == read[Shape.unknownKey] || readerNames.contains(Shape.unknownKey))
    }
  }
}
