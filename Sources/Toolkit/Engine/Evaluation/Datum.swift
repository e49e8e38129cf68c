import WirejigCompiler
import WirejigCore

/// What a slot holds. Any value may stand as JSON. The other forms spare a check the work of
/// making that, and most of them hold no references.
enum Datum {
  case absent
  /// A value that nobody will look at.
  case opaque
  case bool(Bool)
  case integer(Int64)
  /// An integer above those.
  case large(UInt64)
  case float(Double, bits: Int)
  case text(UnsafeRawBufferPointer)
  case bytes(UnsafeRawBufferPointer)
  case token(JSONString)
  case limit(ByteReader.Limit)
  /// A case, by its place among all that its type has in any version.
  case choice(Int)
  /// A list, with a bit for each case that it has, and for each that it has more than once.
  case tally(count: Int, seen: UInt64, repeated: UInt64)
  case data([UInt8])
  indirect case uri(DataURI)
  /// A struct that is being written.
  case fields([String: JSONValue])
  case json(JSONValue)

  init(_ value: UInt64) { self = value >> 63 == 0 ? .integer(Int64(value)) : .large(value) }

  init(_ value: WideInteger) {
    self = value.isNegative ? .integer(Int64(bitPattern: value.bitPattern)) : Datum(value.magnitude)
  }

  init(_ value: JSONValue?) { self = value.map(Datum.json) ?? .absent }

  static func size(_ value: Int) -> Self { .integer(Int64(value)) }

  @inline(__always) var isPresent: Bool { if case .absent = self { false } else { true } }

  @inline(__always) var isTrue: Bool {
    switch self {
    case .bool(let value), .json(.bool(let value)): value
    default: false
    }
  }

  @inline(__always) var size: Int {
    if case .integer(let value) = self { Int(truncatingIfNeeded: value) } else { 0 }
  }

  /// The low 64 bits of an integer that was read.
  @inline(__always) var bits: UInt64 {
    switch self {
    case .integer(let value): UInt64(bitPattern: value)
    case .large(let value): value
    default: 0
    }
  }

  var wide: WideInteger? {
    switch self {
    case .integer(let value): WideInteger(value)
    case .large(let value): WideInteger(value)
    case .json(let value): WideInteger(value)
    default: nil
    }
  }

  var checked: CheckedInteger {
    if case .integer(let value) = self { return CheckedInteger(value) }
    return CheckedInteger(wide?.exactly(Int64.self))
  }

  func double(of type: ValueType) -> Double? {
    switch self {
    case .float(let value, _): value
    case .json(let value): value.float(bits: type == .float32 ? 32 : 64)
    default: wide.map { Rational($0).double }
    }
  }

  /// False for what is no text.
  func text(passes test: (UnsafeRawBufferPointer) -> Bool) -> Bool {
    switch self {
    case .text(let utf8): test(utf8)
    case .json(.string(let text)): text.utf8.withRawBytes(test)
    default: false
    }
  }

  /// No bytes for what is none.
  func withBytes<Value>(_ body: (UnsafeRawBufferPointer) -> Value) -> Value {
    switch self {
    case .bytes(let bytes): body(bytes)
    case .data(let bytes): bytes.withUnsafeBytes(body)
    default: body(UnsafeRawBufferPointer(start: nil, count: 0))
    }
  }

  /// The same value, once the bytes that it points into are gone.
  var detached: Self {
    switch self {
    case .bytes(let bytes): .data(Array(bytes))
    case .text, .token: .json(json)
    default: self
    }
  }

  func count(of type: ValueType) -> Int? {
    switch (self, type) {
    case (.text(let bytes), _), (.bytes(let bytes), _): bytes.count
    case (.token(let token), _): token.count
    case (.tally(let count, _, _), _): count
    case (.data(let bytes), _): bytes.count
    case (.json(let value), .list): value.elementCount
    case (.json(let value), .dataURI): value["data"].flatMap { Datum.json($0).count(of: .bytes) }
    case (.json(.number), _): wide?.exactly(Int.self)
    case (.json(.object(let object)), _): object.members.count
    case (.json(.string(let text)), .bytes): Hex.bytes(text)?.count
    case (.json(.string(let text)), _): text.utf8.count
    default: nil
    }
  }

  var json: JSONValue { json(keeping: .max) }

  /// - Parameter most: Bytes beyond so many are given as their count.
  func json(keeping most: Int) -> JSONValue {
    switch self {
    case .json(let value): value
    case .bool(let value): .bool(value)
    case .integer(let value): .integer(value)
    case .large(let value): .integer(value)
    case .float(let value, let bits): JSONValue(float: value, bits: bits)
    case .text(let utf8): .string(String(decoding: utf8, as: UTF8.self))
    case .token(let token): .string(token.string)
    case .bytes(let bytes): bytes.count <= most ? JSONValue(hex: bytes) : .integer(bytes.count)
    case .data(let bytes): bytes.count <= most ? JSONValue(hex: bytes) : .integer(bytes.count)
    case .uri(let uri):
      JSONValue(uri.data.count <= most ? uri : DataURI(mediaType: uri.mediaType, data: []))
    case .absent, .opaque, .limit, .choice, .tally, .fields: .null
    }
  }
}

extension NamedType {
  /// What ``Datum/choice(_:)`` holds for a case.
  func number(ofCase name: String) -> Int { index(of: name) ?? shape.cases.count }

  func name(ofCase datum: Datum) -> String? {
    guard case .choice(let number) = datum else { return datum.json.caseName }
    return number < shape.cases.count ? shape.cases[number].name : Shape.unknownKey
  }

  /// A bit for each of some cases, as in ``Datum/tally(count:seen:repeated:)``.
  func bits(ofCases names: [String]) -> UInt64 { names.reduce(0) { $0 | 1 << number(ofCase: $1) } }
}
