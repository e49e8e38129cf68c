import WirejigCapture
import WirejigCore
import WirejigEngine
import WirejigMQTT

/// The rules of time.
extension MQTTConnection {
  /// In microseconds. A client's timer may fire a second late, and a server must allow half as much again.
  var longestSilence: Int64 {
    terms.keepAlive == 0
      ? .max : Int64(terms.keepAlive) * 1_000_000 + max(Int64(terms.keepAlive) * 500_000, 1_250_000)
  }

  func silence(until place: InputPlace, longerThan limit: Int64) -> ConnectionFault? {
    guard let gap = place.microseconds(since: lastHeard), gap > limit else { return nil }
    let text =
      "no packet from the client for \(Wording.duration(microseconds: gap)) after \(lastHeard.phrase), on a keep-alive of \(terms.keepAlive) s"
    return ConnectionFault(.silence, "", text, "3.1.2-23", "3.1.2-20", isWarning: true)
  }

  /// What is overdue when the connection was last seen open.
  func end(at place: InputPlace) -> [Problem] {
    guard appliesRules, isAccepted, let client else { return [] }
    guard
      farewells[client] == nil || !pings.isEmpty || debts[client].owesAny
        || debts[client.other].owesAny
    else { return [] }
    let last = farewells[client] ?? farewells[client.other] ?? place
    // A server that closes for want of a packet does so just at the limit.
    var faults =
      farewells[client] == nil
      ? [silence(until: last, longerThan: longestSilence - longestSilence / 30)] : []
    let owed =
      [client, client.other].flatMap { debts[$0].oldest.map { ($0.answer, $0.debt.place) } }
      + pings.prefix(1).map { (.pingResponse, $0) }
    // The standard sets no time, so this is one after which no client still waits.
    let patience = min(max(longestSilence, 10_000_000), 30_000_000)
    for (answer, asked) in owed {
      guard let wait = last.microseconds(since: asked), wait > patience else { continue }
      let clauses =
        switch answer {
        case .subscribeAck: ("3.8.4-1", "3.8.4-1")
        case .unsubscribeAck: ("3.10.4-4", "3.10.4-4")
        case .pingResponse: ("3.12.4-1", "3.12.4-1")
        case .publishRelease: ("4.3.3-1", "4.3.3-4")
        case .publishComplete: ("4.3.3-2", "4.3.3-11")
        default: ("3.3.4-1", "3.3.4-1")
        }
      let text = "no \(answer) in the \(Wording.duration(microseconds: wait)) since \(asked.phrase)"
      faults.append(ConnectionFault(.noReply, "", text, clauses.0, clauses.1, isWarning: true))
    }
    return faults.compactMap { $0?.problem(in: version) }
  }
}
