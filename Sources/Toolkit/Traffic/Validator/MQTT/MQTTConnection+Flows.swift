import WirejigCapture
import WirejigCore
import WirejigMQTT

/// The rules for packets with identifiers.
extension MQTTConnection {
  func followFlow(
    _ view: MQTT.Packet.View, id: UInt16, from side: Side, as role: Role, at place: InputPlace
  ) -> ConnectionFault? {
    let cost = debts[side.other].cost
    defer {
      memory.used += debts[side.other].cost - cost
      if memory.used > limit { forgetDebts() }
    }
    let (answer, filters): (MQTT.PacketType, Int)
    switch view {
    case .publish(let publish):
      (answer, filters) = (publish.qos == .atLeastOnce ? .publishAck : .publishReceived, 0)
    case .subscribe(let request): (answer, filters) = (.subscribeAck, request.subscriptions.length)
    case .unsubscribe(let request): (answer, filters) = (.unsubscribeAck, request.filters.length)
    default: return settle(view, id: id, from: side, as: role, at: place)
    }
    let fault = checkUse(of: id, by: view, awaiting: answer, from: side, as: role)
    let isRepeat =
      if case .publish(let publish) = view {
        publish.isDuplicate && usedIDs[side]?.contains(id) == true
      } else { false }
    usedIDs[side] =
      .spanning(usedIDs[side], id)
    // A repeat may have crossed its answer on the way.
    guard expect(answer, id, filters: filters, isSpare: isRepeat, from: side, at: place),
      fault == nil, filters == 0, terms.limitsFlights
    else { return fault }
    let theirs = debts[side.other]
    let count =
      theirs.count(of: .publishAck) + theirs.count(of: .publishReceived)
      + theirs.count(of: .publishComplete)
    return terms.check(inFlight: count + debts[side].count(of: .publishRelease), from: role)
  }

  @discardableResult
  private func expect(
    _ answer: MQTT.PacketType, _ id: UInt16, filters: Int = 0, isSpare: Bool, from side: Side,
    at place: InputPlace
  ) -> Bool {
    let isNew = debts[side.other].expect(answer, id, filters: filters, isSpare: isSpare, at: place)
    if isNew { memory.requests[Int(answer.rawValue)].count += 1 }
    return isNew
  }

  private func checkUse(
    of id: UInt16, by view: MQTT.Packet.View, awaiting answer: MQTT.PacketType, from side: Side,
    as role: Role
  ) -> ConnectionFault? {
    var holder: (answer: MQTT.PacketType, place: InputPlace)?
    func look(for type: MQTT.PacketType, from debtor: Side) {
      if let debt = debts[debtor].debt(type, id) { holder = (type, debt.place) }
    }
    look(for: .subscribeAck, from: side.other)
    look(for: .unsubscribeAck, from: side.other)
    look(for: .publishAck, from: side.other)
    look(for: .publishReceived, from: side.other)
    look(for: .publishRelease, from: side)
    look(for: .publishComplete, from: side.other)
    let isDuplicate = if case .publish(let publish) = view { publish.isDuplicate } else { false }
    guard let (awaited, place) = holder else {
      guard isDuplicate, !terms.mayResume, usedIDs[side]?.contains(id) != true,
        terms.isCleanStart || role == .server
      else { return nil }
      let clauses = answer == .publishAck ? ("4.3.2-1", "4.3.2-2") : ("4.3.3-1", "4.3.3-2")
      return ConnectionFault(
        .conflictingFields, "publish.isDuplicate",
        "DUP is set, but packet \(id) is new to this session", clauses.0, clauses.1, isWarning: true
      )
    }
    let (path, state) = (
      "\(view.type.name).packetID", "packet \(id) has awaited a \(awaited) since \(place.phrase)"
    )
    let isSameFlow = awaited == answer || answer == .publishReceived && awaited == .publishRelease
    if isDuplicate, answer == .publishReceived, awaited == .publishComplete {
      return ConnectionFault(
        .outOfOrder, path, "\(state), so it may not be sent again", "4.3.3-1", "4.3.3-6")
    }
    guard !isSameFlow || view.type == .publish && !isDuplicate else {
      guard version == .v5 else { return nil }
      return ConnectionFault(
        .outOfOrder, path, "\(state), and may be sent again only on a new connection", "4.4.0-1",
        isWarning: true)
    }
    let text = isSameFlow ? "\(state), and DUP is clear" : "\(state), so its identifier is in use"
    return role == .client
      ? ConnectionFault(.packetIDInUse, path, text, "2.3.1-2", "2.2.1-3")
      : ConnectionFault(.packetIDInUse, path, text, "2.3.1-4", "2.2.1-4")
  }

  private func settle(
    _ view: MQTT.Packet.View, id: UInt16, from side: Side, as role: Role, at place: InputPlace
  ) -> ConnectionFault? {
    let (type, settled) = (view.type, debts[side].settle(view.type, id))
    let isRepeat =
      type == .publishRelease
      && (debts[side].released?.contains(id) == true || role == .client && !terms.isCleanStart)
    let isSpare = settled?.debt.isSpare ?? true
    var codes: Int?
    switch view {
    case .publishReceived(let ack) where !ack.reason.isFailure:
      expect(.publishRelease, id, isSpare: isSpare, from: side, at: place)
    case .publishRelease:
      expect(.publishComplete, id, isSpare: isSpare, from: side, at: place)
      debts[side].released = .spanning(debts[side].released, id)
    case .subscribeAck(let answer): codes = answer.reasons.length
    case .unsubscribeAck(let answer) where version == .v5: codes = answer.reasons.length
    default: break
    }
    guard let (debt, isOvertaken) = settled else {
      // A PUBREL may be sent again while its PUBCOMP is due or on its way, and by a client that kept its session even if the server did not.
      let isSubscription = type == .subscribeAck || type == .unsubscribeAck
      guard
        isSubscription
          || !terms.mayResume && !isRepeat
            && !(type == .publishRelease && debts[side.other].debt(.publishComplete, id) != nil)
      else { return nil }
      let clauses =
        isSubscription
        ? ("2.3.1-7", "2.2.1-6") : (type == .publishComplete ? "4.3.3-2" : "2.3.1-6", "2.2.1-5")
      return ConnectionFault(
        .unknownPacketID, "\(type.name).packetID", "no packet \(id) awaits a \(type)", clauses.0,
        clauses.1)
    }
    if !isSpare {
      memory.requests[Int(type.rawValue)].addAnswer(after: place.microseconds(since: debt.place))
    }
    if let codes, codes != debt.filters {
      let text =
        "expected \(Wording.count(debt.filters, "code")), one for each filter, found \(codes)"
      return type == .subscribeAck
        ? ConnectionFault(.lengthMismatch, "\(type.name).reasons", text, "3.8.4-5", "3.8.4-6")
        : ConnectionFault(.lengthMismatch, "\(type.name).reasons", text, "§3.11", "3.11.3-2")
    }
    guard isOvertaken, role == .client, type != .publishComplete else { return nil }
    let clause = type == .publishAck ? "4.6.0-2" : type == .publishReceived ? "4.6.0-3" : "4.6.0-4"
    return ConnectionFault(
      .outOfOrder, "\(type.name).packetID",
      "a later packet than that in \(debt.place.phrase) was answered first", clause, isWarning: true
    )
  }
}

extension Sequence {
  fileprivate var length: Int { reduce(0) { count, _ in count + 1 } }
}

extension ClosedRange {
  fileprivate static func spanning(_ range: Self?, _ value: Bound) -> Self {
    Swift.min(range?.lowerBound ?? value, value)...Swift.max(range?.upperBound ?? value, value)
  }
}
