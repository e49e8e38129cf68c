import WirejigMQTT
import WirejigTestSupport

/// Makes seeded packets that the standard allows in one version.
struct PacketMaker {
  var random: SeededGenerator
  let version: MQTT.Version

  init(seed: UInt64, version: MQTT.Version) {
    random = SeededGenerator(seed: seed)
    self.version = version
  }

  mutating func packet() -> MQTT.Packet {
    switch pick(MQTT.PacketType.allCases.filter { isV5 || $0 != .auth }) {
    case .connect: return .connect(connect())
    case .connectAck: return .connectAck(connectAck())
    case .publish: return .publish(publish())
    case .publishAck: return .publishAck(ack(or: .noMatchingSubscribers))
    case .publishReceived: return .publishReceived(ack(or: .quotaExceeded))
    case .publishRelease: return .publishRelease(ack(or: .packetIDNotFound))
    case .publishComplete: return .publishComplete(ack(or: .packetIDNotFound))
    case .subscribe:
      let id = MQTT.Property(.subscriptionID, pick([1, 127, 128, 16_384, 268_435_455]))
      return .subscribe(
        .init(
          packetID: packetID(), subscriptions: several { $0.subscription() },
          properties: properties([id])))
    case .subscribeAck:
      let failure: MQTT.ReasonCode = version == .v3_1 ? .grantedQoS1 : .unspecifiedError
      let reasons = several { $0.pick([.success, .grantedQoS2, failure]) }
      return .subscribeAck(.init(packetID: packetID(), reasons: reasons, properties: explanation()))
    case .unsubscribe:
      let filters = several { $0.filter() }
      return .unsubscribe(.init(packetID: packetID(), filters: filters, properties: properties([])))
    case .unsubscribeAck:
      let reasons = isV5 ? several { $0.pick([MQTT.ReasonCode.success, .notAuthorized]) } : []
      return .unsubscribeAck(
        .init(packetID: packetID(), reasons: reasons, properties: explanation()))
    case .pingRequest: return .pingRequest
    case .pingResponse: return .pingResponse
    case .disconnect:
      let extra = properties([.init(.sessionExpiryInterval, 9), .init(.serverReference, text())])
      return .disconnect(.init(reason: isV5 && flag() ? .serverMoved : .success, properties: extra))
    case .auth:
      let data = properties([.init(.authenticationData, bytes()), .init(.reasonString, text())])
      return .auth(
        .init(
          reason: pick([.success, .continueAuthentication, .reauthenticate]),
          properties: data + [.init(.authenticationMethod, text())]))
    }
  }

  private mutating func connect() -> MQTT.Connect {
    let will = MQTT.Will(
      topic: topic(), payload: bytes(), qos: qos(), isRetained: flag(),
      properties: properties(messageProperties() + [.init(.willDelayInterval, .max)]))
    let userName = flag() ? text() : nil
    return MQTT.Connect(
      clientID: topic(), isCleanStart: flag(), keepAlive: pick([0, 60, .max]),
      will: flag() ? will : nil, userName: userName,
      password: (isV5 || userName != nil) && flag() ? bytes() : nil,
      properties: properties(
        sessionProperties() + [
          .init(.requestProblemInformation, flag()), .init(.requestResponseInformation, flag()),
        ]), isBridge: !isV5 && flag())
  }

  private mutating func connectAck() -> MQTT.ConnectAck {
    let reason: MQTT.ReasonCode = pick([.success, .notAuthorized, .invalidClientID])
    let offers: [MQTT.Property] = [
      .init(.assignedClientID, text()), .init(.serverKeepAlive, 0), .init(.maximumQoS, 1),
      .init(.responseInformation, text()), .init(.serverReference, text()),
      .init(.reasonString, text()), .init(.retainAvailable, flag()),
      .init(.wildcardSubscriptionAvailable, flag()), .init(.subscriptionIDAvailable, flag()),
      .init(.sharedSubscriptionAvailable, flag()), .init(.authenticationData, bytes()),
    ]
    return MQTT.ConnectAck(
      reason: reason, isSessionPresent: reason == .success && version != .v3_1 && flag(),
      properties: properties(sessionProperties() + offers))
  }

  private mutating func publish() -> MQTT.Publish {
    let qos = qos()
    let routing: [MQTT.Property] = [
      .init(.topicAlias, packetID()), .init(.subscriptionID, 1), .init(.subscriptionID, 300),
    ]
    return MQTT.Publish(
      topic: topic(), payload: bytes(), qos: qos, packetID: qos == .atMostOnce ? nil : packetID(),
      isRetained: flag(), isDuplicate: qos != .atMostOnce && flag(),
      properties: properties(messageProperties() + routing))
  }

  private mutating func ack(or reason: MQTT.ReasonCode) -> MQTT.PublishAck {
    .init(
      packetID: packetID(), reason: isV5 && flag() ? reason : .success, properties: explanation())
  }

  private mutating func subscription() -> MQTT.Subscription {
    MQTT.Subscription(
      filter: filter(), qos: qos(), isNoLocal: isV5 && flag(), isRetainAsPublished: isV5 && flag(),
      retainHandling: isV5 ? pick(MQTT.RetainHandling.allCases) : .always)
  }

  private mutating func messageProperties() -> [MQTT.Property] {
    [
      .init(.payloadFormat, pick([0, 1])), .init(.messageExpiryInterval, pick([0, .max])),
      .init(.contentType, text()), .init(.responseTopic, topic()), .init(.correlationData, bytes()),
    ]
  }

  private mutating func sessionProperties() -> [MQTT.Property] {
    [
      .init(.sessionExpiryInterval, 0), .init(.authenticationMethod, text()),
      .init(.receiveMaximum, packetID()), .init(.topicAliasMaximum, 0),
      .init(.maximumPacketSize, 1),
    ]
  }

  private mutating func explanation() -> [MQTT.Property] {
    properties([.init(.reasonString, text())])
  }

  private mutating func properties(_ allowed: [MQTT.Property]) -> [MQTT.Property] {
    guard isV5 else { return [] }
    let all = allowed + [.user("k", text()), .user("k", text())]
    return Array(all.shuffled(using: &random).prefix(.random(in: 0...all.count, using: &random)))
  }

  private var isV5: Bool { version == .v5 }
  private mutating func flag() -> Bool { .random(using: &random) }
  private mutating func qos() -> MQTT.QoS { pick(MQTT.QoS.allCases) }
  private mutating func packetID() -> UInt16 { pick([1, 255, 256, 0x1234, .max]) }
  private mutating func bytes() -> [UInt8] { random.bytes(count: pick([0, 1, 9, 120])) }
  private mutating func text() -> String { flag() ? pick(["", "+#", "\u{1}"]) : topic() }
  private mutating func filter() -> String { pick(["", "+/"]) + topic() + pick(["", "/#", "/+"]) }

  private mutating func topic() -> String {
    several { $0.pick(["a", "temperature", "/", "°C", "😀", "\u{FEFF}", "$SYS"]) }.joined()
  }

  private mutating func several<Element>(_ make: (inout Self) -> Element) -> [Element] {
    (0..<pick([1, 2, 5])).map { _ in make(&self) }
  }

  private mutating func pick<Element>(_ options: [Element]) -> Element {
    options[.random(in: options.indices, using: &random)]
  }
}
