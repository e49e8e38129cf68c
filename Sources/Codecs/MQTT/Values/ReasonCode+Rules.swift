extension MQTT.ReasonCode {
  /// Whether a 5.0 packet of this type may carry the code.
  @usableFromInline
  func isDefined(for type: MQTT.PacketType) -> Bool {
    switch type {
    case .connectAck:
      switch rawValue {
      case 0x00, 0x80...0x8A, 0x8C, 0x90, 0x95, 0x97, 0x99...0x9D, 0x9F: true
      default: false
      }
    case .publishAck, .publishReceived:
      switch rawValue {
      case 0x00, 0x10, 0x80, 0x83, 0x87, 0x90, 0x91, 0x97, 0x99: true
      default: false
      }
    case .subscribeAck:
      switch rawValue {
      case 0x00...0x02, 0x80, 0x83, 0x87, 0x8F, 0x91, 0x97, 0x9E, 0xA1, 0xA2: true
      default: false
      }
    case .unsubscribeAck:
      switch rawValue {
      case 0x00, 0x11, 0x80, 0x83, 0x87, 0x8F, 0x91: true
      default: false
      }
    case .disconnect:
      switch rawValue {
      case 0x00, 0x04, 0x80...0x83, 0x87, 0x89, 0x8B...0x90, 0x93...0xA2: true
      default: false
      }
    case .publishRelease, .publishComplete: rawValue == 0x00 || rawValue == 0x92
    case .auth: rawValue == 0x00 || rawValue == 0x18 || rawValue == 0x19
    default: false
    }
  }

  /// The one side that the standard lists for this code, in a packet that both sides send.
  func onlySender(in type: MQTT.PacketType) -> MQTT.Sender? {
    switch (type, rawValue) {
    case (.disconnect, 0x04), (.auth, 0x19): .client
    case (.publishAck, 0x10), (.publishReceived, 0x10), (.auth, 0x00), (.disconnect, 0x87),
      (.disconnect, 0x89), (.disconnect, 0x8B), (.disconnect, 0x8D...0x8F),
      (.disconnect, 0x9A...0xA2):
      .server
    default: nil
    }
  }

  /// The meaning of a CONNACK return code of 3.1 or 3.1.1.
  package init?(returnCode: UInt8) {
    switch returnCode {
    case 0: self = .success
    case 1: self = .unsupportedProtocolVersion
    case 2: self = .invalidClientID
    case 3: self = .serverUnavailable
    case 4: self = .badUserNameOrPassword
    case 5: self = .notAuthorized
    default: return nil
    }
  }

  /// The CONNACK return code of 3.1 and 3.1.1 that has this meaning.
  package var returnCode: UInt8? { (0...5).first { Self(returnCode: $0) == self } }
}
