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

  func asList() throws(EncodeError) -> [JSONValue] {
    guard let elements else { throw mismatch("an array") }
    return elements
  }

  func asMap() throws(EncodeError) -> [String: JSONValue] {
    var entries: [String: JSONValue] = [:]
    for member in try asObject().members
    where entries.updateValue(member.value, forKey: member.key) != nil {
      throw EncodeError(.duplicateKey, expected: "each key once", found: "a repeat").within(
        key: member.key)
    }
    return entries
  }

  func asText() throws(EncodeError) -> String {
    guard let string else { throw mismatch("a string") }
    return string
  }

  func asBytes() throws(EncodeError) -> [UInt8] {
    guard let bytes = string.flatMap(Hex.bytes) else { throw mismatch("a string of hex digits") }
    return bytes
  }

  func asDataURI() throws(EncodeError) -> DataURI {
    guard try asObject().members.count == 2, let mediaType = self["mediaType"]?.string,
      let data = self["data"]
    else { throw mismatch(#"an object with "mediaType" and "data""#) }
    return DataURI(mediaType: mediaType, data: try data.asBytes())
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

  func expect(_ admission: Remark.Admission) throws(EncodeError) {
    switch admission {
    case .bool: _ = try asBool()
    case .string: _ = try asText()
    case .bytes: _ = try asBytes()
    case .list: _ = try asList()
    case .map: _ = try asMap()
    case .dataURI: _ = try asDataURI()
    case .integer(let integer): _ = try integer.raw(for: self)
    case .fields(let reference): _ = try asFields(of: reference)
    case .float(let type):
      guard float(bits: type.bits) == nil else { return }
      guard case .number(let number) = self else { throw mismatch("a number") }
      throw .outOfRange(number.abridged, allowed: "a number that fits an f\(type.bits)")
    }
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

  /// An enum's or union's case, which the version must have, and what stands under it.
  /// A case's name alone stands for one with no fields.
  func asCase(of reference: TypeReference) throws(EncodeError) -> (name: String, payload: JSONValue)
  {
    if reference.layout.enumeration?.isOpen == true, caseName == Shape.unknownKey,
      let raw = self[Shape.unknownKey]
    {
      return (Shape.unknownKey, raw)
    }
    guard let caseName, reference.layout.enumeration == nil || string != nil else {
      throw mismatch(
        reference.layout.enumeration == nil
          ? "an object with one key, the case" : "the name of a case")
    }
    guard reference.layout.index(of: caseName) != nil else {
      let names = reference.layout.shape.cases.map(\.name)
      let hint = Suggestion.text(for: caseName, among: names, ifNone: "")
      throw reference.stranger(
        caseName, "case", .unknownValue, known: reference.type.shape.cases.map(\.name), hint: hint)
    }
    return (caseName, self[caseName] ?? [:])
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
