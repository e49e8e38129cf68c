import WirejigCore
import WirejigHarness
import WirejigInterpreter
import WirejigMQTT

/// The spec and the handwritten codec are two readings of one standard, so each checks the other.
package struct MQTTAgreement {
  package let spec: Interpreter
  let version: MQTT.Version
  let sender: MQTT.Sender?

  /// With no sender, from a client and from a server.
  package static func all(in version: MQTT.Version) throws -> [Self] {
    let schema = try builtIn("MQTT")
    let packet = try schema.reference("Packet", version: version.description)
    let senders: [(JSONValue, MQTT.Sender?)] = [
      ("unknown", nil), ("client", .client), ("server", .server),
    ]
    return withExtendedLifetime(schema) {
      senders.map {
        Self(spec: Interpreter(packet, arguments: ["sender": $0]), version: version, sender: $1)
      }
    }
  }

  /// Both must give one verdict, and each must read what the other writes as it read the original.
  package func check(_ bytes: [UInt8]) throws {
    let decoding = spec.decode(bytes)
    let result = bytes.withExactCopy { bytes in
      Result { try MQTT.Packet(decoding: bytes, version: version, from: sender) }
    }
    var subject: String {
      "\(version) \(Hex.string(bytes)) from \(sender.map { "\($0)" } ?? "anyone")"
    }
    guard let value = decoding.value, case .success(let packet) = result else {
      return try require(
        decoding.value == nil ? result.failure != nil : flagsOnlyAMissingPassword(bytes),
        "\(subject): the spec says \(decoding.errors.first?.description ?? "valid"), "
          + "but the codec \(result.failure.map { "\($0)" } ?? "valid")")
    }
    let copy = try MQTT.Packet(decoding: spec.encode(value), version: version)
    try require(copy == packet, "\(subject): the codec reads \(packet), but the spec \(copy)")
    let other = try spec.decode(packet.encoded(version: version, from: sender)).value
    try require(
      other?.withoutEmptyProperties == value.withoutEmptyProperties,
      "\(subject): the spec reads \(value), but the codec \(other ?? .null)")
  }

  /// The one difference. A 3.1 CONNECT may end before a password that it flags. The codec still
  /// wants the user name's flag then, but a spec's rules see only the fields that are there.
  private func flagsOnlyAMissingPassword(_ bytes: [UInt8]) -> Bool {
    let body = bytes.dropFirst().drop { $0 >= 0x80 }.dropFirst()
    return version == .v3_1 && bytes[0] >> 4 == 1 && body[body.startIndex + 9] & 0xC0 == 0x40
      && spec.decode(bytes).value?["connect"]?["password"] == nil
  }
}

extension JSONValue {
  /// The codec does not tell an empty block of properties from none.
  fileprivate var withoutEmptyProperties: JSONValue {
    guard case .object(var packet) = self, case .object(var fields)? = packet.members.first?.value,
      fields["properties"] == []
    else { return self }
    fields["properties"] = nil
    packet.members[0].value = .object(fields)
    return .object(packet)
  }
}
