/// How the JSON that stands for CBOR or protobuf spells what JSON lacks.
///
/// An integer key is `"#7"`. Bytes, tags and the like are objects with a key such as `"$bytes"`. A
/// text key that starts with one of the two signs has it twice. In a transcript such an object
/// follows ``mark``, so that no struct or map can take it for its own.
package enum ItemSpelling {
  /// JSON has no use for this byte outside strings.
  package static var mark: UInt8 { 0x7F }

  /// Nor for this one, which in a codec's transcript stands on both sides of a float's eight bytes.
  static var packedFloat: UInt8 { 0x7E }

  package static var bytesKey: String { "$bytes" }
  static var floatKey: String { "$float" }
  package static var tagKey: String { "$tag" }
  /// It follows ``tagKey``.
  package static var contentKey: String { "value" }
  static var simpleKey: String { "$simple" }
  /// A protobuf field whose wire type does not fit, in words.
  static var misfitKey: String { "$misfit" }

  package static func key(number: some CustomStringConvertible) -> String {
    "#\(number.description)"
  }

  package static func key(text: String) -> String {
    guard let first = text.utf8.first, isSign(first) else { return text }
    return String(Unicode.Scalar(first)) + text
  }

  /// The digits of an integer key; nil for any other.
  package static func digits(ofKey key: String) -> String? {
    guard key.utf8.first == .ascii("#"), key.utf8.dropFirst().first != .ascii("#") else {
      return nil
    }
    return String(decoding: key.utf8.dropFirst(), as: UTF8.self)
  }

  /// The text of a text key; nil for any other.
  package static func text(ofKey key: String) -> String? {
    guard let first = key.utf8.first, isSign(first) else { return key }
    guard key.utf8.dropFirst().first == first else { return nil }
    return String(decoding: key.utf8.dropFirst(), as: UTF8.self)
  }

  static func isSign(_ byte: UInt8) -> Bool { byte == .ascii("#") || byte == .ascii("$") }

  /// A float that no reader takes for an integer; nil unless it is finite.
  static func digits(of value: Double) -> String? {
    // The shortest digits of a large whole number would be read as another integer.
    if value.magnitude > 0x1p53, value.magnitude < 0x1p64 {
      return "\(value < 0 ? "-" : "")\(UInt64(value.magnitude)).0"
    }
    guard let digits = JSONNumber(value)?.description else { return nil }
    return isInteger(digits) ? digits + ".0" : digits
  }

  static func isInteger(_ literal: String) -> Bool {
    literal.utf8.allSatisfy { $0.isDigit || $0 == .ascii("-") }
  }

  static func name(ofSpecial value: Double) -> String {
    value.isNaN ? "NaN" : value < 0 ? "-Infinity" : "Infinity"
  }

  static func special(named name: String) -> Double? {
    [Double.nan, .infinity, -.infinity].first { self.name(ofSpecial: $0) == name }
  }
}

extension JSONValue {
  /// What stands under `key`, if this is an object with no other.
  func content(ofItem key: String) -> JSONValue? {
    guard case .object(let object) = self, object.members.count == 1 else { return nil }
    return object[key]
  }

  var itemBytes: [UInt8]? {
    if case .string(let hex)? = content(ofItem: ItemSpelling.bytesKey) {
      Hex.bytes(hex)
    } else {
      nil
    }
  }

  var itemFloat: Double? {
    if case .number(let number) = self { return number.double.isFinite ? number.double : nil }
    guard case .string(let name)? = content(ofItem: ItemSpelling.floatKey) else { return nil }
    return ItemSpelling.special(named: name)
  }

  func exactly<Value: FixedWidthInteger>(_ type: Value.Type) -> Value? {
    if case .number(let number) = self { number.exactly(type) } else { nil }
  }
}

extension ByteWriter {
  /// Writes an integer key and its colon.
  @inline(__always)
  mutating func itemKey(number: UInt64) {
    // The commonest has one digit: `"#7":`, with the first byte lowest.
    if number < 10 { return lowBytes(of: 0x3A_2230_2322 | number &<< 16, count: 5) }
    longItemKey(number)
  }

  @inline(never)
  private mutating func longItemKey(_ number: UInt64) {
    json("\"#")
    decimal(number)
    json("\":")
  }

  /// Writes a text key and its colon.
  mutating func itemKey(text: UnsafeRawBufferPointer) {
    byte(.ascii("\""))
    if let first = text.first, ItemSpelling.isSign(first) { byte(first) }
    escaped(text)
    integer(UInt16(0x223A), .big)
  }
}
