import WirejigCore
import WirejigHarness
import WirejigMQTT
import WirejigPrimitiveTargets

/// A value must survive the two ways in which apps hold it: `Codable`, and a push's `userInfo`.
func checkBridging(of value: JSONValue) throws {
  try checkCoding(of: value)
  guard case .object(let object) = value else { return }
  try checkCoding(of: object)
  guard let userInfo = value.native as? [String: Any] else { return }
  let pushed = try Pushed(push: userInfo, version: .v5)?.value
  try require(
    pushed == (object["aps"] == nil ? nil : value), "\(value) is pushed as \(pushed ?? .null)")
  let strange = Result { () throws(DecodeError) in
    try Pushed(push: ["aps": [userInfo, Pushed.self] as [Any]], version: .v5)
  }
  try require(strange.failure != nil, "a push may hold what is no JSON")
}

/// Any object that has the key `aps`.
private struct Pushed: JSONMessage {
  typealias Version = MQTT.Version

  let value: JSONValue

  init(parsing input: inout JSONScanner, version: Version) throws(DecodeError) {
    value = try input.value()
  }

  static func marks(version: Version) -> [(key: String, value: JSONValue?)] { [("aps", nil)] }

  func writeJSON(to output: inout ByteWriter, version: Version) throws(EncodeError) {
    try output.jsonValue(value)
  }
}

extension JSONValue {
  /// Known by its name alone, as Foundation's is.
  private struct NSNull {}

  /// As the system hands it over; nil if that would lose digits or a repeated key.
  fileprivate var native: Any? {
    switch self {
    case .null: return NSNull()
    case .bool(let flag): return flag
    case .string(let text): return text
    case .number(let number):
      if let whole = number.exactly(Int.self) { return whole }
      return JSONNumber(number.double) == number ? number.double : nil
    case .array(let elements):
      let parts = elements.compactMap(\.native)
      return parts.count == elements.count ? parts : nil
    case .object(let object):
      var parts: [String: Any] = [:]
      for member in object.members { parts[member.key] = member.value.native }
      return parts.count == object.members.count ? parts : nil
    }
  }
}
