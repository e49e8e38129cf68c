/// Writes the CBOR that some JSON stands for, with definite lengths and each number in its shortest form.
extension ByteWriter {
  package mutating func cbor(_ value: JSONValue) throws(EncodeError) {
    switch value {
    case .null: byte(0xF6)
    case .bool(let value): byte(value ? 0xF5 : 0xF4)
    case .number(let number): try cbor(number)
    case .string(let string): cbor(text: string)
    case .array(let elements):
      head(.array, elements.count)
      for element in elements { try cbor(element) }
    case .object(let object):
      if try cbor(item: value, object) { return }
      head(.map, object.members.count)
      for member in object.members {
        try cbor(key: member.key)
        try cbor(member.value)
      }
    }
  }

  /// - Returns: False, with nothing written, if the object is a map.
  private mutating func cbor(item value: JSONValue, _ object: JSONObject) throws(EncodeError)
    -> Bool
  {
    if let content = value.itemBytes {
      head(.bytes, content.count)
      bytes(content)
    } else if let float = value.itemFloat {
      cbor(float: float)
    } else if let simple = value.content(ofItem: ItemSpelling.simpleKey)?.exactly(UInt8.self),
      simple < 20 || simple == 23 || simple >= 32
    {
      head(.simple, simple)
    } else if object.members.count == 2,
      let tag = object[ItemSpelling.tagKey]?.exactly(UInt64.self),
      let content = object[ItemSpelling.contentKey]
    {
      head(.tag, tag)
      try cbor(content)
    } else {
      return false
    }
    return true
  }

  private mutating func cbor(key: String) throws(EncodeError) {
    if let text = ItemSpelling.text(ofKey: key) { return cbor(text: text) }
    if let digits = ItemSpelling.digits(ofKey: key), cbor(integer: digits) { return }
    throw EncodeError(
      .invalidFormat,
      expected: "an integer key such as \"#7\", or text with its first # or $ twice",
      found: Wording.quote(key))
  }

  private mutating func cbor(text string: String) {
    head(.text, string.utf8.count)
    text(string)
  }

  private mutating func cbor(_ number: JSONNumber) throws(EncodeError) {
    if cbor(integer: number.description) { return }
    let isFloat = !ItemSpelling.isInteger(number.description) || number == 0
    guard isFloat, let nearest = JSONNumber(number.double) else {
      throw .outOfRange(number.abridged, allowed: "an integer of 64 bits and a sign, or an f64")
    }
    let spelled = ItemSpelling.digits(of: number.double).map(JSONNumber.init(checkedLiteral:))
    guard nearest == number || spelled == number else {
      throw .inexact(number.abridged, nearest: nearest.description)
    }
    cbor(float: number.double)
  }

  /// - Returns: False, with nothing written, unless these are the plain digits of an integer that fits.
  private mutating func cbor(integer digits: String) -> Bool {
    let isNegative = digits.utf8.first == .ascii("-")
    let magnitude = UInt64(
      String(decoding: digits.utf8.dropFirst(isNegative ? 1 : 0), as: UTF8.self))
    if digits == CBORHead.lowestInteger {
      head(.negative, UInt64.max)
    } else if let magnitude, digits == String(magnitude) {
      head(.unsigned, magnitude)
    } else if let magnitude, magnitude > 0, digits == "-\(magnitude)" {
      head(.negative, magnitude - 1)
    } else {
      return false
    }
    return true
  }

  private mutating func cbor(float value: Double) {
    if let bits = HalfFloat.bits(of: Float(value)),
      value.isNaN || Double(HalfFloat.value(of: bits)) == value
    {
      byte(0xF9)
      integer(bits, .big)
    } else if Double(Float(value)) == value {
      byte(0xFA)
      integer(Float(value).bitPattern, .big)
    } else {
      byte(0xFB)
      integer(value.bitPattern, .big)
    }
  }
}
