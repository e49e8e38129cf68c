import WirejigCapture
import WirejigCore
import WirejigEngine
import WirejigMQTT

extension Validator {
  func checkPacket(_ message: CapturedMessage, _ context: MQTTContext) {
    let connection = mqtt.connection(message.route?.connection ?? 0, options)
    if connection.context != context { settleVersion(of: connection, context) }
    guard let type = connection.type else { return }
    let (role, side) = (message.route?.sender, message.route?.side ?? .first)
    defer { if connection.hasUnreportedLoss { reportLoss(on: connection, at: message) } }
    guard skipsCleanRecords,
      let view = type.plainlyCleanView(of: message.bytes, from: role)
    else {
      let (verdict, view) = check(message.bytes, as: type, connection.version, from: role)
      let problem = connection.follow(
        view, size: message.bytes.count, from: side, as: role, at: message.place)
      return emit(verdict, adding: problem, view, for: message, on: connection)
    }
    // Most packets have nothing to report, and for those no verdict is even made.
    let problem = connection.follow(
      view, size: message.bytes.count, from: side, as: role, at: message.place)
    if problem == nil, countsAsClean(view, type) { return }
    emit(
      Verdict(type: type, bytes: message.bytes), adding: problem, view, for: message, on: connection
    )
  }

  func endPackets(on number: Int, at place: InputPlace?) {
    guard let connection = mqtt.remove(number), connection.context != nil else { return }
    if !connection.appliesRules {
      tally.conversations.unjudged["the rules of an MQTT connection", default: []].insert(
        connection.client == nil ? .lateStart : .loss)
    }
    guard let place, case let problems = connection.end(at: place), !problems.isEmpty else {
      return
    }
    remark(problems, about: "MQTT connection", at: place, on: Route(connection: number))
  }

  /// A server that lacks the version that CONNECT asked for says so in a version that it has.
  private func check(
    _ packet: UnsafeRawBufferPointer, as type: MessageType, _ version: MQTT.Version,
    from role: Role?
  ) -> (Verdict, MQTT.Packet.View?) {
    let result = type.check(packet: packet, version: version, from: role, options)
    let other: MQTT.Version = version == .v5 ? .v3_1_1 : .v5
    guard result.1 == nil, type.basis == .seen,
      case .connectAck(let answer)? = try? MQTT.Packet.View(
        decoding: packet, version: other, from: nil),
      answer.reason == .unsupportedProtocolVersion
    else { return result }
    return catalog.packetType(other, basis: .seen)
      .check(packet: packet, version: other, from: role, options)
  }

  private func reportLoss(on connection: MQTTConnection, at message: CapturedMessage) {
    connection.hasUnreportedLoss = false
    let text =
      "the connection's topic aliases or awaited acknowledgements are past the limit on buffered "
      + "bytes, so not all are followed"
    emit(
      Verdict(
        type: catalog.placeholder(MessageType.Layer.mqtt.rawValue), status: .incomplete,
        bytes: UnsafeRawBufferPointer(start: nil, count: 0),
        problems: [Problem(code: ErrorCode(.overLimit), text: text)]), for: message)
  }

  @inline(__always)
  private func countsAsClean(_ view: MQTT.Packet.View, _ type: MessageType) -> Bool {
    switch view {
    case .connect: return false
    case .connectAck(let answer) where answer.reason.isFailure: return false
    case .publish(let publish):
      guard !publish.topic.isEmpty, !publish.payload.isEmpty,
        let inner = binder.type(onTopic: publish.topic.utf8),
        inner.isPlainlyClean(payload: publish.payload, options), !mayMatter(inner, from: nil)
      else { return false }
      tally.addClean(type, carrying: inner)
    default: tally.addClean(type, carrying: nil)
    }
    return true
  }

  private func settleVersion(of connection: MQTTConnection, _ context: MQTTContext) {
    connection.context = context
    let assumed = context.basis == .seen ? nil : catalog.assumedPacketVersion
    let basis: MessageType.Basis =
      switch context.basis {
      case .seen: .seen
      case .inferred: .inferred
      case .unknown: .newest
      }
    connection.version = assumed ?? context.version
    connection.type = catalog.packetType(connection.version, basis: assumed == nil ? basis : .given)
  }

  private func emit(
    _ verdict: Verdict, adding problem: Problem?, _ view: MQTT.Packet.View?,
    for message: CapturedMessage, on connection: MQTTConnection
  ) {
    var verdict = verdict
    let (role, side) = (message.route?.sender, message.route?.side ?? .first)
    if let problem {
      // What the capture lacks is no fault, even with --strict.
      if problem.code == .unknownAlias || problem.code == ErrorCode(.overLimit),
        problem.severity == .warning
      {
        verdict.problems.append(problem)
      } else {
        verdict.add([problem], options)
      }
    }
    if case .connectAck(let answer) = view, answer.reason.isFailure {
      tally.refusals["\(answer.reason)", default: 0] += 1
    }
    guard case .publish(let publish) = view, publish.topic.isEmpty else {
      return emit(verdict, view, for: message, from: role)
    }
    guard let topic = connection.topic(aliasedBy: publish, from: side) else {
      return emit(verdict, for: message)
    }
    topic.withUnsafeBytes { emit(verdict, view, aliasedTopic: $0, for: message, from: role) }
  }

  /// Pasted packets have no connection, but a CONNECT among them still tells the version.
  func checkPastedPacket(_ message: CapturedMessage, as chosen: MessageType) {
    if chosen.isGuessed, let stated = MQTT.statedVersion(of: message.bytes) {
      mqtt.pastedVersion = stated
    }
    let type = mqtt.pastedVersion.map { catalog.packetType($0, basis: .seen) } ?? chosen
    let version = type.packetVersion ?? MQTT.Version(name: type.version) ?? .v5
    let role = chosen.arguments.role
    let (verdict, view) = check(message.bytes, as: type, version, from: role)
    emit(verdict, view, for: message, from: role)
  }

  private func emit(
    _ verdict: Verdict, _ view: MQTT.Packet.View?, aliasedTopic: UnsafeRawBufferPointer? = nil,
    for message: CapturedMessage, from role: Role?
  ) {
    let (topic, payload, isRetained): (UnsafeRawBufferPointer, UnsafeRawBufferPointer, Bool)
    if case .publish(let publish) = view, aliasedTopic != nil || !publish.topic.isEmpty {
      topic = aliasedTopic ?? publish.topic.utf8
      (payload, isRetained) = (publish.payload, publish.isRetained)
    } else if case .connect(let connect) = view, let will = connect.will {
      (topic, payload, isRetained) = (will.topic.utf8, will.payload, will.isRetained)
    } else {
      return emit(verdict, for: message, on: nil, payload: nil)
    }
    // An empty retained payload clears the topic. A broker forwards it without the flag.
    let clears = payload.isEmpty && (isRetained || role == .server)
    guard !clears else { return emit(verdict, for: message, on: .topic(topic), payload: nil) }
    emit(verdict, for: message, carrying: payload, on: .topic(topic), from: nil)
  }
}
