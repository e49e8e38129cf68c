import WirejigCore

extension ByteWriter {
  /// Writes a block of properties, or before 5.0 makes sure that there are none.
  @inlinable @inline(__always)
  mutating func properties(_ properties: [MQTT.Property], version: MQTT.Version) throws(EncodeError)
  {
    guard version == .v5 else {
      guard properties.isEmpty else { throw .notInVersion(version).within("properties") }
      return
    }
    if properties.isEmpty { byte(0) } else { try block(of: properties) }
  }

  @usableFromInline
  mutating func block(of properties: [MQTT.Property]) throws(EncodeError) {
    do throws(EncodeError) {
      let length = try openLength(atLeast: 0)
      for index in properties.indices {
        do { try property(properties[index]) } catch { throw error.within(index: index) }
      }
      try close(length)
    } catch {
      throw error.within("properties")
    }
  }

  private mutating func property(_ property: MQTT.Property) throws(EncodeError) {
    byte(property.id.rawValue)
    switch (property.id.definition?.type, property.value) {
    case (.flag, .integer(let number)) where number <= 0xFF,
      (.byte, .integer(let number)) where number <= 0xFF:
      byte(UInt8(truncatingIfNeeded: number))
    case (.twoBytes, .integer(let number)) where number <= 0xFFFF:
      integer(UInt16(truncatingIfNeeded: number), .big)
    case (.fourBytes, .integer(let number)):
      integer(number, .big)
    case (.variable, .integer(let number)) where number <= MQTT.VariableInteger.maximum:
      let spelling = MQTT.VariableInteger(Int(number))
      integer(spelling.bits, byteCount: spelling.byteCount, .little)
    case (.text, .text(let text)):
      try prefixed(text, "", version: .v5)
    case (.binary, .binary(let bytes)):
      try prefixed(bytes, "", version: .v5)
    case (.pair, .pair(let name, let value)):
      try prefixed(name, "name", version: .v5)
      try prefixed(value, "value", version: .v5)
    default:
      throw .unsuitable(property)
    }
  }
}

extension EncodeError {
  @inline(never)
  fileprivate static func unsuitable(_ property: MQTT.Property) -> Self {
    let name = property.id.description
    switch (property.id.definition?.type, property.value) {
    case (nil, _):
      return Self(.unknownValue, expected: "a known property", found: name, rule: "§2.2.2.2")
    case (.variable, .integer(let number)):
      return Self(
        .outOfRange, expected: "1 to \(MQTT.VariableInteger.maximum) for \(name)",
        found: "\(number)", rule: "§1.5.5")
    case (.flag, .integer(let number)), (.byte, .integer(let number)),
      (.twoBytes, .integer(let number)):
      return Self(
        .outOfRange, expected: "a number that fits \(name)", found: "\(number)", rule: "§2.2.2.2")
    default:
      return Self(.wrongType, expected: "the type of \(name)", found: "another", rule: "§2.2.2.2")
    }
  }
}
