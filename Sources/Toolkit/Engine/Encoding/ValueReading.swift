import WirejigCompiler
import WirejigCore

/// Reading a value that someone typed, with an error for each way in which it can be wrong.
extension JSONValue {
  func mismatch(_ expected: String) -> EncodeError {
    EncodeError(.wrongType, expected: expected, found: phrase)
  }

  func asBool() throws(EncodeError) -> Bool {
    guard case .bool(let value) = self else { throw mismatch("true or false") }
    return value
  }

  func asObject() throws(EncodeError) -> JSONObject {
    guard case .object(let object) = self else { throw mismatch("an object") }
    return object
  }

  func asList(length: ClosedRange<Int>) throws(EncodeError) -> [JSONValue] {
    guard let elements else { throw mismatch("an array") }
    guard length.contains(elements.count) else {
      throw .wrongLength(elements.count, "element", length)
    }
    return elements
  }

  func asText(_ type: TextType) throws(EncodeError) -> String {
    guard let string else { throw mismatch("a string") }
    guard type.length.contains(string.utf8.count) else {
      throw .wrongLength(string.utf8.count, "byte", type.length)
    }
    try type.pattern?.verify(string)
    return string
  }

  func asBytes(length: ClosedRange<Int>) throws(EncodeError) -> [UInt8] {
    guard let bytes = string.flatMap(Hex.bytes) else { throw mismatch("a string of hex digits") }
    guard length.contains(bytes.count) else { throw .wrongLength(bytes.count, "byte", length) }
    return bytes
  }

  func asParsed<Value: LosslessStringConvertible>(_ type: Value.Type, like example: String)
    throws(EncodeError) -> Value
  {
    guard let value = string.flatMap(Value.init) else {
      throw mismatch("a string like \"\(example)\"")
    }
    return value
  }

  func asUUID() throws(EncodeError) -> WireUUID {
    try asParsed(WireUUID.self, like: "00002a37-0000-1000-8000-00805f9b34fb")
  }

  func asFloat(_ type: FloatType) throws(EncodeError) -> Double {
    guard let value = float(bits: type.bits) else {
      guard case .number(let number) = self else { throw mismatch("a number") }
      throw .outOfRange(number.abridged, allowed: "a number that fits an f\(type.bits)")
    }
    guard type.allows(value) else { throw .outOfRange(self, allowed: type.expectation) }
    return value
  }

  /// The bits of a medical float with the number's own places if they fit, else with any that do.
  func asMedicalFloat(bits: Int) throws(EncodeError) -> UInt32 {
    func pack(_ value: MedicalFloat) -> UInt32? {
      bits == 16
        ? (try? value.bits(as: UInt16.self)).map(UInt32.init) : try? value.bits(as: UInt32.self)
    }
    guard case .number(let number) = self else {
      let specials: [MedicalFloat] = [
        .infinity, .negativeInfinity, .notANumber, .notAtThisResolution, .reserved,
      ]
      guard let packed = specials.first(where: { $0.description == string }).flatMap(pack) else {
        throw mismatch("a number, \(Wording.list(specials.map { Wording.quote($0.description) }))")
      }
      return packed
    }
    let parts = number.description.lowercased().split(separator: "e")
    let places = parts[0].drop { $0 != "." }.dropFirst().count
    let own = (parts.count > 1 ? Int(Int16(parts[1]) ?? 0) : 0) - places
    let decimal = number.decimal
    for exponent in [own] + (0..<8).map({ decimal.exponent - $0 }) {
      var shifted = decimal
      if !shifted.digits.isEmpty { shifted.exponent -= exponent }
      if let mantissa = shifted.wholeMagnitude.flatMap({
        Int32(magnitude: $0, isNegative: decimal.isNegative)
      }),
        let packed = Int8(exactly: exponent).flatMap({
          pack(.number(mantissa: mantissa, exponent: $0))
        })
      {
        return packed
      }
    }
    throw .outOfRange(
      number.abridged, allowed: "a number that fits a \(bits)-bit medical float exactly")
  }

  /// A struct's members, each of which the version must have.
  func asFields(of reference: TypeReference) throws(EncodeError) -> [String: JSONValue] {
    var extras: [String] = []
    if case .structure(_, true) = reference.layout.shape { extras = [Shape.unknownKey] }
    var fields: [String: JSONValue] = [:]
    for member in try asObject().members {
      guard reference.layout.index(of: member.key) != nil || extras.contains(member.key) else {
        let names = reference.layout.shape.fields.map(\.name) + extras
        let derived =
          reference.layout.binaryStruct?.fields.map(\.name) ?? reference.layout.jsonStruct?.fields
          .map(\.name) ?? []
        let byKey = reference.layout.jsonStruct?.fields.first {
          $0.isValue && $0.keys.contains(member.key)
        }
        let hint =
          derived.contains(member.key)
          ? "it is derived, so leave it out"
          : byKey.map { "values go by field names, so write '\($0.name)'" }
            ?? Suggestion.text(for: member.key, among: names, ifNone: "it has none")
        throw reference.stranger(
          member.key, "field", .undeclaredKey, known: reference.type.shape.fields.map(\.name),
          hint: hint)
      }
      guard fields.updateValue(member.value, forKey: member.key) == nil else {
        throw EncodeError(.duplicateKey, expected: "each field once", found: "a repeat").within(
          key: member.key)
      }
    }
    return fields
  }

  /// The index of an enum's or union's case among the version's, and what stands under it.
  /// A case's name alone stands for one with no fields.
  func asCase(of reference: TypeReference) throws(EncodeError) -> (index: Int, payload: JSONValue) {
    guard let caseName, reference.layout.enumeration == nil || string != nil else {
      throw mismatch(
        reference.layout.enumeration == nil
          ? "an object with one key, the case" : "the name of a case")
    }
    guard let index = reference.layout.index(of: caseName) else {
      let names = reference.layout.shape.cases.map(\.name)
      let hint = Suggestion.text(for: caseName, among: names, ifNone: "")
      throw reference.stranger(
        caseName, "case", .unknownValue, known: reference.type.shape.cases.map(\.name), hint: hint)
    }
    return (index, self[caseName] ?? [:])
  }
}

extension TypeReference {
  /// The error for a name that this version does not have.
  fileprivate func stranger(
    _ name: String, _ noun: String, _ code: ErrorCode, known: [String], hint: String
  ) -> EncodeError {
    if known.contains(name) { return EncodeError.notInVersion(versionName).within(key: name) }
    return EncodeError(
      code, expected: "a \(noun) of \(type.name)", found: Wording.quote(name),
      message: "\(type.name) has no \(noun) \(Wording.quote(name)); \(hint)")
  }
}
