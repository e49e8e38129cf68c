import WirejigCompiler
import WirejigCore

/// The keys, patterns, codings and the like that one protocol's code builds once.
final class Tables {
  private let dialect: any Dialect
  private var known: [String: String] = [:]
  private let protobufTables = Cache<String>()
  /// The type whose routines are being printed.
  var owner: NamedType?

  init(_ dialect: any Dialect) { self.dialect = dialect }

  private func add(_ noun: String, value: String) -> String {
    if let name = known[value] { return name }
    guard let owner else { return value }
    known[value] = dialect.declare(table: noun, value, for: owner)
    return known[value] ?? value
  }

  private func add(_ noun: String, _ type: String, _ arguments: String...) -> String {
    add(noun, value: dialect.new(type, arguments))
  }

  private func long(_ value: Int64) -> String { dialect.literal(WideInteger(value), .long).text }
  private func word(_ value: UInt64) -> String {
    dialect.literal(WideInteger(value), .unsigned, inHex: true).text
  }
  private func isLittle(_ order: ByteOrder) -> String { dialect.bool(order == .little) }

  func bytes(_ bytes: [UInt8]) -> String { add("bytes", value: dialect.bytes(bytes)) }

  func versions(of schema: Schema) -> String {
    add("versions", value: dialect.strings(schema.versions))
  }

  /// - Parameter spellings: For each arm, its key and aliases; none if the version lacks it.
  func keys(
    _ spellings: [[String]], forbidden: [String] = [],
    _ undeclared: JSONStruct.UndeclaredKeys = .ignored
  ) -> String {
    let policy = undeclared == .ignored ? "ignored" : undeclared == .refused ? "refused" : "kept"
    return add(
      "keys", "Keys", dialect.list(spellings.map(dialect.strings)), dialect.strings(forbidden),
      dialect.string(policy))
  }

  func constant(_ value: JSONValue) -> String {
    add("constant", "Constant", dialect.string(value.description))
  }

  func names(_ names: CaseNames) -> String { add("names", value: spelled(names)) }

  private func spelled(_ names: CaseNames) -> String {
    let areNumbers = if case .number? = names.spellings.first?.first { true } else { false }
    let spellings = names.spellings.map { own in
      dialect.strings(own.map { if case .string(let text) = $0 { text } else { $0.description } })
    }
    return dialect.new(
      "Names",
      [dialect.list(spellings)] + [areNumbers, names.isOpen, names.ignoresCase].map(dialect.bool))
  }

  func selector(_ selection: CaseSelection) -> String {
    switch selection {
    case .tagKey(let key, let others, let names):
      return add("selector", "TagSelector", dialect.strings([key] + others), spelled(names))
    case .onlyKey(let names): return add("selector", "KeySelector", spelled(names))
    case .shapes(let shapes):
      let all = shapes.map { shape in
        let places = 0..<(shape.constants.keys.max() ?? -1) + 1
        let constants = places.map { shape.constants[$0]?.description ?? "" }
        return dialect.new(
          "Shape", [shape.kinds.map { "\($0)" }, shape.keys, constants].map(dialect.strings))
      }
      return add("selector", "ShapeSelector", dialect.list(all))
    }
  }

  func selector(_ selector: BinarySelector) -> String {
    let signs = selector.signs.map { sign in
      switch sign {
      case .prefix(let bytes): dialect.new("Sign", [dialect.bytes(bytes), dialect.words.nothing])
      case .size(let size): dialect.new("Sign", [dialect.bytes([]), dialect.literal(size).text])
      case .always: dialect.new("Sign", [dialect.bytes([]), dialect.words.nothing])
      }
    }
    return add("selector", "BinarySelector", dialect.list(signs), dialect.bool(selector.runsToEnd))
  }

  func pattern(_ pattern: TextPattern?) -> String {
    guard let pattern else { return dialect.words.nothing }
    // A string of the JVM holds at most 65,535 bytes.
    func pieces(_ digits: [String], by count: Int) -> String {
      dialect.strings(
        stride(from: 0, to: digits.count, by: count).map { digits[$0...].prefix(count).joined() })
    }
    let expected =
      pattern.keyType.map { "a key of the type \($0)" } ?? "text that matches \(pattern.source)"
    return add(
      "pattern", "Pattern", dialect.string(expected),
      pieces(pattern.columns.map { $0.hexDigits(2) }, by: 43),
      pieces(pattern.rows.map { $0.hexDigits(4) }, by: max(22, pattern.rows.count / 200)))
  }

  func checksum(_ checksum: Checksum) -> String {
    let common = ["\(checksum.width)", word(checksum.initial), word(checksum.finalXOR)]
    let (type, own): (String, [String]) =
      switch checksum.method {
      case .crc(let polynomial, let input, let output):
        ("Crc", [word(polynomial), dialect.bool(input), dialect.bool(output)])
      case .sum: ("Sum", [])
      case .carriedSum(let wordSize): ("CarriedSum", ["\(wordSize)"])
      case .xor: ("Xor", [])
      case .fletcher(let modulus): ("Fletcher", [word(modulus)])
      }
    return add("checksum", value: dialect.new(type, common + own))
  }

  func coding(_ coding: Coding) -> String {
    let (type, arguments): (String, [String]) =
      switch coding.kind {
      case .escaped(let escape, let bytes, let codes, let xor):
        (
          "Escaping",
          [dialect.byte(escape), dialect.bytes(bytes), dialect.bytes(codes), dialect.byte(xor)]
        )
      case .cobs: ("Cobs", [])
      case .base64: ("Base64Coding", [])
      case .hex(let isUpperCase): ("HexCoding", [dialect.bool(isUpperCase)])
      case .trimmedZeros(let size, let keeping, let areLeading):
        ("TrimmedZeros", ["\(size)", "\(keeping)", dialect.bool(areLeading)])
      case .trimmedSign(let size, let keeping): ("TrimmedSign", ["\(size)", "\(keeping)"])
      case .shuffled(let places): ("Shuffling", [dialect.bytes(places)])
      case .halfFloat(let order): ("HalfFloat", [isLittle(order)])
      }
    return add("coding", value: dialect.new(type, arguments))
  }

  func marker(_ marker: Marker) -> String {
    guard case .notANumber(let order) = marker.match else {
      return add(
        "marker", "Marker", dialect.bytes(marker.bytes), dialect.bool(marker.match == .whole))
    }
    return add("marker", "NanMarker", "\(marker.bytes.count)", isLittle(order))
  }

  func varint(_ format: Varint, isSigned: Bool) -> String {
    add(
      "varint", "Varint", "\(format.bits)", isLittle(format.order), dialect.bool(format.isMinimal),
      dialect.bool(isSigned))
  }

  func digits(_ digits: Digits, isSigned: Bool) -> String {
    add(
      "digits", "Digits", "\(digits.radix)", dialect.bool(digits.isUpperCase),
      dialect.bool(digits.isSignWritten),
      "\(digits.whole)", "\(digits.places.lowerBound)", "\(digits.places.upperBound)",
      digits.size.map { "\($0)" } ?? dialect.words.nothing, dialect.bool(isSigned))
  }

  func scale(_ scale: Scale) -> String {
    add("scale", "Scale", long(scale.multiplier), long(scale.addend), long(scale.divisor))
  }

  func measure(_ measure: Measure) -> String {
    add("measure", "Measure", long(measure.multiplier), long(measure.addend), long(measure.divisor))
  }

  func syntax(_ syntax: TextSyntax) -> String {
    switch syntax.kind {
    case .json: add("syntax", "JsonSyntax")
    case .word: add("syntax", "WordSyntax")
    case .cbor: add("syntax", "CborSyntax")
    case .form(let lists): add("syntax", "FormSyntax", dialect.strings(lists))
    case .envelope(let headers): add("syntax", "EnvelopeSyntax", dialect.strings(headers))
    case .protobuf(let table, let message):
      add("syntax", "ProtobufSyntax", messages(table), "\(message)")
    }
  }

  /// Each field is its number, its kind and its rule, with any detail after a colon.
  private func messages(_ table: ProtobufTable) -> String {
    func spelled(_ field: ProtobufField) -> String {
      let kind =
        if case .message(let index) = field.kind { "message:\(index)" } else { "\(field.kind)" }
      let rule =
        switch field.rule {
        case .map(let key): "map:\(key)"
        case .oneof(let index): "oneof:\(index)"
        default: "\(field.rule)"
        }
      return "\(field.number) \(kind) \(rule)"
    }
    return protobufTables.value(for: table) {
      add(
        "messages", "ProtobufTable",
        dialect.strings(table.messages.map { $0.map(spelled).joined(separator: ",") }))
    }
  }
}
