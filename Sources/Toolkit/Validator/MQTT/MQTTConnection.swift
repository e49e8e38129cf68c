import WirejigCapture
import WirejigCore
import WirejigMQTT

/// Follows one connection, for its topic aliases and for the rules that no single packet decides.
final class MQTTConnection {
  private struct Peer {
    var aliases: [UInt16: [UInt8]] = [:]
    /// The highest alias that it accepts; nil until it has said.
    var aliasMaximum: UInt16?
  }

  var context: MQTTContext?
  var version = MQTT.Version.v5
  var type: MessageType?

  @exclusivity(unchecked) private var peers = Sides { _ in Peer() }
  @exclusivity(unchecked) private var hasOpened = Sides { _ in false }
  @exclusivity(unchecked) private var debts = Sides { _ in Acknowledgements() }
  /// What an invalid packet did to the session is unknown, so the rules end with it.
  private var isDerailed = false
  private var mayResume = false
  private var hasSessionExpiry = false

  private var appliesRules: Bool { context?.isWhole == true && !isDerailed }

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
      mayResume = !connect.isCleanStart
      hasSessionExpiry = connect.properties[.sessionExpiryInterval] ?? 0 > 0
      peers[side].aliasMaximum = connect.properties[.topicAliasMaximum] ?? 0
    case .connectAck(let answer):
      // 3.1 has no flag that says whether the session was resumed.
      if version != .v3_1 { mayResume = answer.isSessionPresent }
      peers[side].aliasMaximum = answer.properties[.topicAliasMaximum] ?? 0
    case .disconnect(let status) where role == .client && !hasSessionExpiry:
      guard status.properties[.sessionExpiryInterval] ?? 0 > 0 else { break }
      return fault(
        .conflictingFields, "disconnect.properties",
        "a session expiry is set, although CONNECT had none", ("§3.14.2.2.2", "§3.14.2.2.2"))
    default: break
    }
    guard let id = view.packetID else { return nil }
    debts[side.other].expectAnswer(to: view, id: id)
    var name: String { view.type.name }
    let isSubscription = view.type.rawValue >= 8
    switch debts[side].settle(view, id: id, version: version) {
    case .settled: return nil
    case .unasked:
      // A PUBREL may be sent again for as long as its PUBCOMP is due.
      let isRepeat = view.type == .publishRelease && debts[side.other].isRepeated(id)
      guard isSubscription || !mayResume && !isRepeat else { return nil }
      return fault(
        .unknownPacketID, "\(name).packetID", "no packet \(id) awaits a \(view.type)",
        isSubscription ? ("2.3.1-7", "2.2.1-6") : ("2.3.1-6", "2.2.1-5"))
    case .miscounted(let filters, let codes):
      let clause = view.type == .subscribeAck ? "3.9.3-1" : "3.11.3-1"
      return fault(
        .lengthMismatch, "\(name).reasons",
        "expected \(Wording.count(filters, "code")), one for each filter, found \(codes)",
        (clause, clause))
    }
  }

  private func followAlias(of publish: MQTT.Publish.View, from side: Side, as role: Role?)
    -> Problem?
  {
    guard let alias = publish.properties[.topicAlias] else { return nil }
    let path = "publish.properties"
    if !publish.topic.isEmpty { peers[side].aliases[alias] = Array(publish.topic.utf8) }
    if appliesRules, let maximum = peers[side.other].aliasMaximum, alias > maximum {
      let clause = role == .server ? "3.3.2-11" : "3.3.2-9"
      let text = "topic alias \(alias) is above the receiver's maximum of \(maximum)"
      return fault(.outOfRange, path, text, (clause, clause))
    }
    guard peers[side].aliases[alias] == nil else { return nil }
    guard appliesRules else {
      let text =
        "the capture does not show the topic of alias \(alias), so the payload is unchecked"
      return Problem(code: .unknownAlias, path: path, text: text)
    }
    return fault(.unknownAlias, path, "topic alias \(alias) was never set", ("§3.3.4", "§3.3.4"))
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
