import WirejigCore
import WirejigEngine
import WirejigHarness
import WirejigMQTT

/// What an app does with the handwritten codec besides decoding.
extension MQTTAgreement {
  func checkBuilding(like packet: MQTT.Packet, _ hash: InputHash) throws {
    let bytes = try packet.encoded(version: version)
    for size in [bytes.count, bytes.count - 1] {
      let buffer = UnsafeMutableRawBufferPointer.allocate(byteCount: size, alignment: 1)
      defer { buffer.deallocate() }
      let count = try? packet.encode(into: buffer, version: version)
      try require(
        count.map { Array(buffer[..<$0]) } == (size < bytes.count ? nil : bytes),
        "\(packet) is written wrongly into a buffer of \(size)")
    }
    let value = spec.decode(bytes).value
    let named = value?[value?.caseName ?? ""]?["properties"]?.elements ?? []
    switch packet {
    case .connect(let body): try check(body.properties, are: named)
    case .connectAck(let body): try check(body.properties, are: named)
    case .publish(let body):
      try check(body.properties, are: named)
      try checkChange(of: body, hash)
    default: break
    }
  }

  /// The typed keys must make and find the properties that the spec calls by their names.
  private func check(_ properties: [MQTT.Property], are named: [JSONValue]) throws {
    for (property, member) in zip(properties, named) {
      let (name, one) = (member.caseName ?? "", [property])
      func fits<Value>(
        _ keys: Keys<Value>, _ find: (MQTT.Property.Key<Value>) -> Value?,
        _ make: (MQTT.Property.Key<Value>, Value) -> MQTT.Property, _ json: (Value) -> JSONValue
      ) -> Bool {
        guard let key = keys[name], let found = find(key) else { return false }
        return make(key, found) == property && json(found) == member[name]
      }
      func fits<Number: UnsignedInteger & Sendable>(_ keys: Keys<Number>) -> Bool {
        fits(keys, { one[$0] }, MQTT.Property.init, { .number(JSONNumber($0)) })
      }
      let kinds: [Bool] = [
        fits(Self.flags, { one[$0] }, MQTT.Property.init, JSONValue.bool),
        fits(Self.texts, { one[$0] }, MQTT.Property.init, JSONValue.string),
        fits(Self.data, { one[$0] }, MQTT.Property.init, { .string(Hex.string($0)) }),
        fits(Self.bytes), fits(Self.words), fits(Self.longWords),
        one.userProperties.first.map(MQTT.Property.user) == property,
      ]
      try require(kinds.contains(true), "\(property) is not \(member)")
    }
  }

  /// The codec may refuse a changed packet. What it writes must be valid, and that packet.
  private func checkChange(of original: MQTT.Publish, _ hash: InputHash) throws {
    var (body, chooser) = (original, Chooser(seed: hash.number))
    let text = String(decoding: body.payload, as: UTF8.self)
    switch chooser.number(in: 0...5) {
    case 0: body.packetID = body.packetID == nil ? 1 : chooser.oneIn(2) ? 0 : nil
    case 1: body.topic = text
    case 2:
      body.properties +=
        chooser.pick(Self.texts.values.sorted { $0.id.rawValue < $1.id.rawValue }).map {
          [MQTT.Property($0, text)]
        } ?? []
    case 3: body.properties.append(MQTT.Property(.correlationData, body.payload))
    case 4:
      body.properties.append(
        MQTT.Property(.subscriptionID, UInt32(truncatingIfNeeded: 1 << chooser.number(in: 0...32))))
    default: body.properties.append(MQTT.Property(.payloadFormat, UInt8(chooser.number(in: 0...2))))
    }
    let packet = MQTT.Packet.publish(body)
    switch Result(catching: { () throws(EncodeError) in try packet.encoded(version: version) }) {
    case .failure(let error): try error.check()
    case .success(let bytes):
      try packet.checkReading(bytes, version)
      try check(bytes)
    }
  }

  private typealias Keys<Value> = [String: MQTT.Property.Key<Value>]

  private static let flags: Keys<Bool> = [
    "requestProblemInformation": .requestProblemInformation,
    "requestResponseInformation": .requestResponseInformation,
    "retainAvailable": .retainAvailable,
    "wildcardSubscriptionAvailable": .wildcardSubscriptionAvailable,
    "subscriptionIDAvailable": .subscriptionIDAvailable,
    "sharedSubscriptionAvailable": .sharedSubscriptionAvailable,
  ]
  private static let bytes: Keys<UInt8> = [
    "payloadFormat": .payloadFormat, "maximumQoS": .maximumQoS,
  ]
  private static let words: Keys<UInt16> = [
    "serverKeepAlive": .serverKeepAlive, "receiveMaximum": .receiveMaximum,
    "topicAliasMaximum": .topicAliasMaximum,
    "topicAlias": .topicAlias,
  ]
  private static let longWords: Keys<UInt32> = [
    "messageExpiryInterval": .messageExpiryInterval, "subscriptionID": .subscriptionID,
    "sessionExpiryInterval": .sessionExpiryInterval, "maximumPacketSize": .maximumPacketSize,
  ]
  private static let texts: Keys<String> = [
    "contentType": .contentType, "responseTopic": .responseTopic,
    "assignedClientID": .assignedClientID,
    "authenticationMethod": .authenticationMethod, "responseInformation": .responseInformation,
    "serverReference": .serverReference, "reasonString": .reasonString,
  ]
  private static let data: Keys<[UInt8]> = [
    "correlationData": .correlationData, "authenticationData": .authenticationData,
  ]
}
