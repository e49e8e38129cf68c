import WirejigCompiler
import WirejigCore

extension Schema {
  /// The keys, spellings, constants and bounds that its messages can hold, for a dictionary.
  package var tokens: [[UInt8]] {
    let types = ([self] + everyImport).flatMap(\.types).flatMap { [$0] + $0.caseStructs }
    return types.flatMap { $0.layouts.flatMap { $0?.tokens ?? [] } }
  }
}

/// What every JSON format can hold.
package let jsonTokens = [
  "true", "false", "null", "[]", "{}", #""""#, #"\""#, #"\u0000"#, #"\u00e9"#, #"\ud83c\udf31"#,
  "é", "€", "🌱", "-0", ".5", "e-324", "E+308", "18446744073709551616", "9007199254740993",
].map { Array($0.utf8) }

extension Layout {
  fileprivate var tokens: [[UInt8]] {
    switch body {
    case .enumeration(let enumeration): return spelled(enumeration.cases.flatMap(\.spellings))
    case .jsonUnion(let union): return spelled(union.cases.flatMap(\.spellings))
    case .jsonAlias: return jsonTokens
    case .jsonStruct(let structure):
      let keys = structure.fields.flatMap(\.keys) + structure.forbiddenKeys
      guard syntax == .json else { return keys.map { Array($0.utf8) } }
      return jsonTokens + spelled(keys.map(JSONValue.string)).map { $0 + [.ascii(":")] }
    case .binaryAlias(let type): return type.tokens
    case .binaryUnion(let union):
      guard case .tag(let tag) = union.selection else { return [] }
      return union.cases.compactMap { $0.tags.bounds.map { tag.storage.bytes(of: $0.lowerBound) } }
    case .binaryStruct(let structure):
      return structure.fields.flatMap { field in
        switch field.role {
        case .constant(let raw): [field.storage.bytes(of: raw)]
        case .constantBytes(let bytes): [bytes]
        case .value, .caseTag, .computed, .part, .reserved, .size, .count, .checksum, .echo, .tag,
          .flag, .padding:
          field.type.tokens
        }
      }
    }
  }

  private func spelled(_ values: [JSONValue]) -> [[UInt8]] {
    values.map { Array($0.description.utf8) }
  }
}

extension BinaryType {
  fileprivate var tokens: [[UInt8]] {
    switch self {
    case .scalar(let scalar, let storage):
      var raws = scalar.integer.allowed.ranges.flatMap { [$0.lowerBound, $0.upperBound] }
      if case .enumeration(let reference, _) = scalar {
        raws += reference.layout.enumeration?.cases.map(\.raw) ?? []
      }
      return (raws + [scalar.integer.missing].compactMap { $0 }).map(storage.bytes)
    case .framed(.terminated(let bytes, _), let inner), .framed(.upTo(let bytes, _), let inner),
      .framed(.led(let bytes), let inner), .framed(.separated(let bytes), let inner):
      return [bytes] + inner.tokens
    case .framed(.missing(let marker), let inner): return [marker.bytes] + inner.tokens
    case .framed(_, let inner): return inner.tokens
    case .list(let list): return list.element.tokens
    case .text: return ["é", "€", "🌱"].map { Array($0.utf8) }
    default: return []
    }
  }
}

extension IntegerStorage {
  fileprivate func bytes(of raw: WideInteger) -> [UInt8] {
    ByteWriter.collect { output in
      switch self {
      case .bytes(let count, let order): output.integer(raw.bitPattern, byteCount: count, order)
      case .varint(let format): output.integer(raw.magnitude, format)
      case .digits(let digits): digits.write(raw.magnitude, isNegative: raw.isNegative, to: &output)
      case .bits, .packed, .longForm, .delta, .sticky: break
      }
    }
  }
}
