import WirejigCapture
import WirejigCore
import WirejigMQTT

/// Follows one connection, for its topic aliases and for the rules that no single packet decides.
final class MQTTConnection {
  private struct Peer {
    var aliases = TopicAliases()
    /// The highest alias that it accepts; nil until it has said.
    var aliasMaximum: UInt16?
  }

  private static let mostPings = 16

  var context: MQTTContext?
  var version = MQTT.Version.v5
  var type: MessageType?
  /// Set when something is first forgotten for want of room, until that has been reported.
  var hasUnreportedLoss = false
  /// What a lost or invalid packet did to the session is unknown, so the rules end with it.
  var isDerailed = false

  let memory: MQTTMemory
  let limit: Int
  @exclusivity(unchecked) var debts = Sides { _ in Acknowledgements() }
  /// No identifier outside this range has been used.
  @exclusivity(unchecked) var usedIDs = Sides<ClosedRange<UInt16>?> { _ in nil }
  let terms = ConnectionTerms()
  /// The client's latest packet.
  @exclusivity(unchecked) private(set) var lastHeard = InputPlace(number: 0)
  /// Each side's DISCONNECT, or the server's refusal.
  @exclusivity(unchecked) private(set) var farewells = Sides<InputPlace?> { _ in nil }
  private(set) var pings: [InputPlace] = []
  private(set) var client: Side?
  private(set) var isAccepted = false

  /// It has been accepted, and neither side has left.
  private var isUnderWay = false
  private var hasLostAliases = false
  private var hasLostDebts = false
  private var connectPlace = InputPlace(number: 0)
  @exclusivity(unchecked) private var allowedSilence = Int64.max
  @exclusivity(unchecked) private var peers = Sides { _ in Peer() }
  @exclusivity(unchecked) private var hasOpened = Sides { _ in false }
  @exclusivity(unchecked) private var subscriptions = Subscriptions()

  var appliesRules: Bool { context?.isWhole == true && !isDerailed }

  init(_ options: ValidationOptions, sharing memory: MQTTMemory) {
    (self.memory, limit) = (memory, options.capture.limits.bufferedBytes)
  }

  deinit {
    for side in [Side.first, .second] { memory.used -= peers[side].aliases.cost + debts[side].cost }
  }

  /// Takes the next packet, or nil for an invalid one, and returns the gravest rule that it breaks.
  func follow(
    _ view: MQTT.Packet.View?, size: Int, from side: Side, as role: Role?, at place: InputPlace
  ) -> Problem? {
    guard let view else {
      isDerailed = true
      return nil
    }
    var aliasProblem: Problem?
    if version == .v5, case .publish(let publish) = view, !publish.properties.isEmpty {
      aliasProblem = followAlias(of: publish, from: side, as: role)
    }
    guard appliesRules, let role else { return aliasProblem }
    var late: ConnectionFault?
    if case .client = role {
      if place.microseconds(since: lastHeard) ?? 0 > allowedSilence {
        late = silence(until: place, longerThan: allowedSilence)
      }
      lastHeard = place
    }
    var fault: ConnectionFault?
    if case .publish(let publish) = view, isUnderWay {
      if let id = publish.packetID, !hasLostDebts {
        fault = followFlow(view, id: id, from: side, as: role, at: place)
      }
      if terms.limitsPublishing { fault = terms.check(view, size: size, from: role) ?? fault }
      if case .server = role, fault == nil, !subscriptions.isEmpty {
        fault = subscriptions.check(publish)
      }
    } else {
      fault = followOther(view, size: size, from: side, as: role, at: place)
    }
    guard fault != nil || late != nil else { return aliasProblem }
    return gravest(fault, aliasProblem, late)
  }

  @inline(never)
  private func gravest(
    _ fault: ConnectionFault?, _ aliasProblem: Problem?, _ late: ConnectionFault?
  ) -> Problem? {
    fault?.isWarning == false
      ? fault?.problem(in: version) : aliasProblem ?? (late ?? fault)?.problem(in: version)
  }

  func topic(aliasedBy publish: MQTT.Publish.View, from side: Side) -> [UInt8]? {
    publish.properties[.topicAlias].flatMap { peers[side].aliases[$0] }
  }

  func forgetDebts() {
    memory.used -= debts.cost
    (debts, hasLostDebts, hasUnreportedLoss) = (Sides { _ in Acknowledgements() }, true, true)
  }

  @inline(never)
  private func followOther(
    _ view: MQTT.Packet.View, size: Int, from side: Side, as role: Role, at place: InputPlace
  ) -> ConnectionFault? {
    if let fault = followOrder(of: view, from: side, as: role) {
      isDerailed = true
      return fault
    }
    var fault: ConnectionFault?
    switch view {
    case .connect(let connect):
      terms.take(connect, at: place)
      (client, connectPlace, peers[side].aliasMaximum) = (
        side, place, connect.properties[.topicAliasMaximum] ?? 0
      )
      memory.requests[Int(MQTT.PacketType.connectAck.rawValue)].count += 1
    case .connectAck(let answer):
      fault = terms.take(answer, version, at: place)
      (isAccepted, peers[side].aliasMaximum) = (
        !answer.reason.isFailure, answer.properties[.topicAliasMaximum] ?? 0
      )
      // The client may wait for this before it starts its timer.
      (allowedSilence, lastHeard) = (longestSilence, place)
      if !isAccepted { farewells[side] = place }
      if terms.mayResume { subscriptions.giveUp() }
      if client != nil {
        memory.requests[Int(view.type.rawValue)].addAnswer(
          after: place.microseconds(since: connectPlace))
      }
    case .disconnect: farewells[side] = place
    case .subscribe(let request): subscriptions.add(request)
    case .pingRequest:
      memory.requests[Int(MQTT.PacketType.pingResponse.rawValue)].count += 1
      if pings.count < Self.mostPings { pings.append(place) }
    case .pingResponse:
      // The latest is the one that a client still waits for.
      if let asked = pings.popLast() {
        memory.requests[Int(view.type.rawValue)].addAnswer(after: place.microseconds(since: asked))
      }
    default: break
    }
    isUnderWay = isAccepted && farewells[.first] == nil && farewells[.second] == nil
    if role == .client, !hasOpened[side.other], view.type != .connect, view.type != .auth {
      terms.isClientEager = true
    }
    if let id = view.packetID, !hasLostDebts {
      fault = followFlow(view, id: id, from: side, as: role, at: place)
    }
    return fault?.isWarning == false || version != .v5
      ? fault : terms.check(view, size: size, from: role) ?? fault
  }

  private func followOrder(of view: MQTT.Packet.View, from side: Side, as role: Role)
    -> ConnectionFault?
  {
    let opener: MQTT.PacketType = if case .client = role { .connect } else { .connectAck }
    let (type, hasOpened) = (view.type, self.hasOpened[side])
    if type == opener {
      self.hasOpened[side] = true
      guard hasOpened else { return nil }
      let clauses = role == .client ? ("3.1.0-2", "3.1.0-2") : ("§3.2", "3.2.0-2")
      return ConnectionFault(
        .outOfOrder, type.name, "a second \(type) on one connection", clauses.0, clauses.1)
    }
    if let farewell = farewells[side] {
      return role == .server && !isAccepted
        ? ConnectionFault(
          .outOfOrder, type.name, "the server refused the connection in \(farewell.phrase)",
          "3.2.2-5", "3.2.2-7", isWarning: type == .disconnect)
        : ConnectionFault(
          .outOfOrder, type.name, "the \(role.name) sent DISCONNECT in \(farewell.phrase)",
          "3.14.4-2", "3.14.4-1")
    }
    guard !hasOpened, role == .client || type != .auth else { return nil }
    return ConnectionFault(
      .outOfOrder, type.name, "expected \(opener) first, found \(type)",
      role == .client ? "3.1.0-1" : "3.2.0-1")
  }

  private func followAlias(of publish: MQTT.Publish.View, from side: Side, as role: Role?)
    -> Problem?
  {
    guard let alias = publish.properties[.topicAlias] else { return nil }
    let path = "publish.properties"
    if !publish.topic.isEmpty { remember(publish.topic.utf8, as: alias, from: side) }
    if appliesRules, let maximum = peers[side.other].aliasMaximum, alias > maximum {
      let text = "topic alias \(alias) is above the receiver's maximum of \(maximum)"
      return ConnectionFault(.outOfRange, path, text, role == .server ? "3.3.2-11" : "3.3.2-9")
        .problem(in: version)
    }
    guard publish.topic.isEmpty, peers[side].aliases[alias] == nil else { return nil }
    guard !hasLostAliases else {
      let text = "the topic of alias \(alias) was not kept, so the payload is unchecked"
      return Problem(code: ErrorCode(.overLimit), path: path, text: text)
    }
    guard appliesRules else {
      let text =
        "the capture does not show the topic of alias \(alias), so the payload is unchecked"
      return Problem(code: .unknownAlias, path: path, text: text)
    }
    return ConnectionFault(.unknownAlias, path, "topic alias \(alias) was never set", "§3.3.4")
      .problem(in: version)
  }

  private func remember(_ topic: UnsafeRawBufferPointer, as alias: UInt16, from side: Side) {
    let cost = peers[side].aliases.cost
    if !peers[side].aliases.set(alias, to: topic, room: limit - memory.used), !hasLostAliases {
      (hasLostAliases, hasUnreportedLoss) = (true, true)
    }
    memory.used += peers[side].aliases.cost - cost
  }
}

extension Sides<Acknowledgements> {
  fileprivate var cost: Int { self[.first].cost + self[.second].cost }
}
