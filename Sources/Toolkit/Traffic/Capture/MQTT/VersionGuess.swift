import WirejigMQTT

/// A connection's MQTT version: from its CONNECT, or else from which version its packets fit.
struct VersionGuess {
  /// A lead that settles it. Until then one odd packet must not condemn those after it.
  private static let decisiveLead = 6

  private(set) var version = MQTT.Version.v5
  private(set) var basis = MQTTContext.Basis.unknown
  /// Above zero for 5.0, below for 3.1.1.
  private var lead = 0

  mutating func learn(from packet: Bytes) {
    if let stated = MQTT.statedVersion(of: packet) {
      (version, basis) = (stated, .seen)
    } else if abs(lead) < Self.decisiveLead {
      switch (MQTT.Version.v3_1_1.view(of: packet), MQTT.Version.v5.view(of: packet)) {
      case (.some, nil): vote(for: .v3_1_1)
      case (nil, .some): vote(for: .v5)
      case (.publish(let old), .publish(let new)) where lead >= 0:
        // 3.1.1 takes properties for the start of the payload, and seldom has one that starts so.
        let isText = new.payload.upTo(16).allSatisfy { $0 >= 0x20 && $0 < 0x7F || $0.isJSONSpace }
        if old.payload.count - new.payload.count > 3 || isText && new.payload.count > 1 {
          vote(for: .v5)
        }
      default: break
      }
    }
  }

  private mutating func vote(for choice: MQTT.Version) {
    lead += choice == .v5 ? 1 : -1
    basis = .inferred
    version = abs(lead) < 3 ? choice : lead > 0 ? .v5 : .v3_1_1
  }
}
