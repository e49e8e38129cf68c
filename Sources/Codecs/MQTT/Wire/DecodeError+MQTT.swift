import WirejigCore

// Errors are made out of line, so that the inlined parsers stay small.
extension DecodeError {
  @usableFromInline @inline(never)
  static func broken(
    _ rule: MQTT.Rule, _ field: StaticString, found: StaticString, at offset: Int,
    _ version: MQTT.Version
  ) -> Self {
    rule.error(at: offset, path: "\(field)", found: "\(found)", version: version)
  }

  /// The same error, with a citation if it had none.
  @usableFromInline @inline(never)
  func citing(_ fallback: MQTT.Rule, _ version: MQTT.Version) -> Self {
    guard rule == nil else { return self }
    return Self(
      code, at: offset, path: path, expected: expected, found: found, message: message,
      rule: fallback.citation(in: version))
  }

  /// The same error, as seen from the packet.
  @usableFromInline @inline(never)
  func within(_ type: MQTT.PacketType, _ version: MQTT.Version) -> Self {
    (code == .lengthMismatch ? citing(.remainingLength, version) : self).within(path: type.name)
  }

  @usableFromInline @inline(never)
  static func wrongFlags(
    _ flags: UInt8, for type: MQTT.PacketType, at offset: Int, _ version: MQTT.Version
  ) -> Self {
    MQTT.Rule.fixedFlags.error(
      at: offset, path: "flags", expected: "\(type.fixedFlags) in the low four bits",
      found: "\(flags)", version: version)
  }

  @usableFromInline @inline(never)
  static func wrongSender(
    _ sender: MQTT.Sender, of type: MQTT.PacketType, at offset: Int, _ version: MQTT.Version
  ) -> Self {
    MQTT.Rule.direction.error(
      at: offset, expected: "a packet that a \(sender.name) may send", found: type.description,
      version: version)
  }

  @usableFromInline @inline(never)
  static func authBeforeVersion5(at offset: Int, _ version: MQTT.Version) -> Self {
    notInVersion(version, at: offset).citing(.knownType, version)
  }

  @usableFromInline @inline(never)
  static func undefinedReason(
    _ code: UInt8, for type: MQTT.PacketType, at offset: Int, _ version: MQTT.Version
  ) -> Self {
    Self(
      .unknownValue, at: offset, expected: "a reason code of \(type.description)",
      found: Wording.hex(code), rule: type.reasonClause(in: version))
  }
}

extension EncodeError {
  @usableFromInline @inline(never)
  func within(_ type: MQTT.PacketType) -> Self { within(key: type.name) }

  @usableFromInline @inline(never)
  static func tooLong(_ count: Int, _ field: StaticString, _ version: MQTT.Version) -> Self {
    Self(MQTT.Rule.shortField.error(at: 0, path: "\(field)", found: "\(count)", version: version))
  }
}

extension MQTT.Sender {
  var name: String { self == .client ? "client" : "server" }
}

extension MQTT.PacketType {
  /// The clause that lists this type's reason codes.
  func reasonClause(in version: MQTT.Version) -> String? {
    switch self {
    case .connectAck: version.cite("§3.2.2.3", "3.2.2-8")
    case .subscribeAck: version.cite("3.9.3-2", "3.9.3-2")
    case .unsubscribeAck: version.cite(nil, "3.11.3-2")
    default: version.cite(nil, "3.\(rawValue).2-1")
    }
  }
}
