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

  var context: MQTTContext?
  var version = MQTT.Version.v5
  var type: MessageType?
  /// Set when something is first forgotten for want of room, until that has been reported.
  var hasUnreportedLoss = false

  private let memory: MQTTMemory
  private let limit: Int
  private let isStrict: Bool
  private var hasLostAliases = false
  private var hasLostDebts = false

  @exclusivity(unchecked) private var peers = Sides { _ in Peer() }
  @exclusivity(unchecked) private var hasOpened = Sides { _ in false }
  @exclusivity(unchecked) private var debts = Sides { _ in Acknowledgements() }
  /// What an invalid packet did to the session is unknown, so the rules end with it.
  private var isDerailed = false
  private var isCleanStart = true
  private var mayResume = false
  /// A server is free to refuse the client's identifier.
  private var hasOptionalID = false
  private var hasSessionExpiry = false

  private var appliesRules: Bool { context?.isWhole == true && !isDerailed }

  init(_ options: ValidationOptions, sharing memory: MQTTMemory) {
    (self.memory, limit, isStrict) = (
      memory, options.capture.limits.bufferedBytes, options.isStrict
    )
  }

  deinit {
    for side in [Side.first, .second] { memory.used -= peers[side].aliases.cost + debts[side].cost }
  }

  /// Takes the next packet, or nil for an invalid one, and returns the first rule that it breaks.
  func follow(_ view: MQTT.Packet.View?, from side: Side, as role: Role?) -> Problem? {
    guard let view else {
      isDerailed = true
      return nil
    }
    var aliasProblem: Problem?
    if version == .v5, case .publish(let publish) = view, !publish.properties.isEmpty {
      aliasProblem = followAlias(of: publish, from: side, as: role)
    }
    guard appliesRules, let role else { return aliasProblem }
    if let problem = followOrder(of: view, from: side, as: role) {
      isDerailed = true
      return problem
    }
    return followExchange(view, from: side, as: role) ?? aliasProblem
  }

  func topic(aliasedBy publish: MQTT.Publish.View, from side: Side) -> [UInt8]? {
    publish.properties[.topicAlias].flatMap { peers[side].aliases[$0] }
  }

  private func followOrder(of view: MQTT.Packet.View, from side: Side, as role: Role) -> Problem? {
    let opener: MQTT.PacketType = if case .client = role { .connect } else { .connectAck }
    let (type, hasOpened) = (view.type, self.hasOpened[side])
    if type == opener {
      self.hasOpened[side] = true
      guard hasOpened else { return nil }
      let clauses = role == .client ? ("3.1.0-2", "3.1.0-2") : ("§3.2", "3.2.0-2")
      return fault(.outOfOrder, type.name, "a second \(type) on one connection", clauses)
    }
    guard !hasOpened, role == .client || type != .auth else { return nil }
    let clause = role == .client ? "3.1.0-1" : "3.2.0-1"
    return fault(
      .outOfOrder, type.name, "expected \(opener) first, found \(type)", (clause, clause))
  }

  private func followExchange(_ view: MQTT.Packet.View, from side: Side, as role: Role) -> Problem?
  {
    switch view {
    case .connect(let connect):
      (isCleanStart, mayResume) = (connect.isCleanStart, !connect.isCleanStart)
      let id = connect.clientID.utf8
      hasOptionalID = !(1...23).contains(id.count) || !id.allSatisfy { $0.isLetter || $0.isDigit }
      hasSessionExpiry = connect.properties[.sessionExpiryInterval] ?? 0 > 0
      peers[side].aliasMaximum = connect.properties[.topicAliasMaximum] ?? 0
    case .connectAck(let answer):
      // 3.1 has no flag that says whether the session was resumed.
      if version != .v3_1 { mayResume = answer.isSessionPresent }
      peers[side].aliasMaximum = answer.properties[.topicAliasMaximum] ?? 0
      guard answer.reason == .invalidClientID, hasOptionalID else { break }
      var problem = fault(
        .outOfRange, "connectAck.reason",
        "the client identifier was refused; a server need only take 1 to 23 letters and digits",
        ("3.1.3-5", "3.1.3-5"))
      if !isStrict { problem.severity = .warning }
      return problem
    case .disconnect(let status) where role == .client && !hasSessionExpiry:
      guard status.properties[.sessionExpiryInterval] ?? 0 > 0 else { break }
      return fault(
        .conflictingFields, "disconnect.properties",
        "a session expiry is set, although CONNECT had none", ("§3.14.2.2.2", "§3.14.2.2.2"))
    default: break
    }
    guard let id = view.packetID, !hasLostDebts else { return nil }
    let cost = debts[side.other].cost
    debts[side.other].expectAnswer(to: view, id: id)
    memory.used += debts[side.other].cost - cost
    guard memory.used <= limit else {
      memory.used -= debts[side].cost + debts[side.other].cost
      (debts, hasLostDebts, hasUnreportedLoss) = (Sides { _ in Acknowledgements() }, true, true)
      return nil
    }
    var name: String { view.type.name }
    let isSubscription = view.type.rawValue >= 8
    switch debts[side].settle(view, id: id, version: version) {
    case .settled: return nil
    case .unasked:
      // A PUBREL may be sent again for as long as its PUBCOMP is due, and by a client that kept its
      // session even if the server did not.
      let isRepeat = debts[side.other].isRepeated(id) || role == .client && !isCleanStart
      guard isSubscription || !mayResume && !(view.type == .publishRelease && isRepeat) else {
        return nil
      }
      let old = view.type == .publishComplete ? "4.3.3-2" : "2.3.1-6"
      return fault(
        .unknownPacketID, "\(name).packetID", "no packet \(id) awaits a \(view.type)",
        isSubscription ? ("2.3.1-7", "2.2.1-6") : (old, "2.2.1-5"))
    case .miscounted(let filters, let codes):
      return fault(
        .lengthMismatch, "\(name).reasons",
        "expected \(Wording.count(filters, "code")), one for each filter, found \(codes)",
        view.type == .subscribeAck ? ("3.8.4-5", "3.8.4-6") : ("§3.11", "3.11.3-2"))
    }
  }

  private func followAlias(of publish: MQTT.Publish.View, from side: Side, as role: Role?)
    -> Problem?
  {
    guard let alias = publish.properties[.topicAlias] else { return nil }
    let path = "publish.properties"
    if !publish.topic.isEmpty { remember(publish.topic.utf8, as: alias, from: side) }
    if appliesRules, let maximum = peers[side.other].aliasMaximum, alias > maximum {
      let clause = role == .server ? "3.3.2-11" : "3.3.2-9"
      let text = "topic alias \(alias) is above the receiver's maximum of \(maximum)"
      return fault(.outOfRange, path, text, (clause, clause))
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
    return fault(.unknownAlias, path, "topic alias \(alias) was never set", ("§3.3.4", "§3.3.4"))
  }

  private func remember(_ topic: UnsafeRawBufferPointer, as alias: UInt16, from side: Side) {
    let cost = peers[side].aliases.cost
    if !peers[side].aliases.set(alias, to: topic, room: limit - memory.used), !hasLostAliases {
      (hasLostAliases, hasUnreportedLoss) = (true, true)
    }
    memory.used += peers[side].aliases.cost - cost
  }

  /// - Parameter clauses: In 3.1.1 and in 5.0. Version 3.1 numbers none.
  private func fault(_ code: ErrorCode, _ path: String, _ text: String, _ clauses: (String, String))
    -> Problem
  {
    let clause = version == .v5 ? clauses.1 : clauses.0
    let rule = version == .v3_1 ? nil : clause.hasPrefix("§") ? clause : "MQTT-\(clause)"
    return Problem(code: code, severity: .error, path: path, offset: 0, text: text, rule: rule)
  }
}
