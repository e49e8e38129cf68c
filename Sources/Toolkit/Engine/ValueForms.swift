import WirejigCore

/// How values stand in JSON, where JSON has no type of its own for them.
extension JSONValue {
  package var string: String? { if case .string(let text) = self { text } else { nil } }

  package var elements: [JSONValue]? {
    if case .array(let elements) = self { elements } else { nil }
  }

  /// An enum's name, or the only key of a union's object.
  package var caseName: String? {
    if case .object(let object) = self, object.members.count == 1 {
      object.members[0].key
    } else {
      string
    }
  }

  package init(case name: String, _ payload: JSONValue) {
    self = .object(JSONObject([.init(key: name, value: payload)]))
  }

  package init(hex bytes: some Sequence<UInt8>) { self = .string(Hex.string(bytes)) }

  package init(_ uri: DataURI) {
    self = ["mediaType": .string(uri.mediaType), "data": JSONValue(hex: uri.data)]
  }

  /// A float in the fewest digits that give the same one of its width.
  package init(float value: Double, bits: Int) {
    if let number = bits == 32 ? JSONNumber(Float(value)) : JSONNumber(value) {
      self = .number(number)
    } else {
      self = value.isNaN ? "NaN" : value < 0 ? "-Infinity" : "Infinity"
    }
  }

  package init(_ value: MedicalFloat) {
    self =
      JSONNumber(literal: value.description).map(JSONValue.number) ?? .string(value.description)
  }

  /// Nil for what is no number, and for a number that overflows.
  package func float(bits: Int) -> Double? {
    guard case .number(let number) = self else {
      return ["NaN": .nan, "Infinity": .infinity, "-Infinity": -.infinity][string ?? ""]
    }
    let value = bits == 32 ? Float(number.description).map(Double.init) : Double(number.description)
    return value?.isFinite == true ? value : nil
  }
}
