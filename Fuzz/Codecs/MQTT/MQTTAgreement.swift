import WirejigCore
import WirejigEngine
import WirejigHarness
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
        decoding.value == nil && result.failure != nil,
        "\(subject): the spec says \(decoding.errors.first?.description ?? "valid"), "
          + "but the codec \(result.failure.map { "\($0)" } ?? "valid")")
    }
    let copy = try MQTT.Packet(decoding: spec.encode(value), version: version)
    try require(copy == packet, "\(subject): the codec reads \(packet), but the spec \(copy)")
    let other = try spec.decode(packet.encoded(version: version, from: sender)).value
    try require(
      other?.withoutIdleFields == value.withoutIdleFields,
      "\(subject): the spec reads \(value), but the codec \(other ?? .null)")
  }
}

extension JSONValue {
  /// The codec does not tell an empty block of properties from none, and has no place for the QoS
  /// and retain flag of a will that a 3.1 CONNECT lacks.
  fileprivate var withoutIdleFields: JSONValue {
    guard case .object(var packet) = self, case .object(var fields)? = packet.members.first?.value
    else { return self }
    if fields["properties"] == [] { fields["properties"] = nil }
    if fields["willTopic"] == nil {
      fields["willQoS"] = nil
      fields["willRetain"] = nil
    }
    packet.members[0].value = .object(fields)
    return .object(packet)
  }
}
