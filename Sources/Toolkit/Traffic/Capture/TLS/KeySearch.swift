/// Finds which key and number a record was sealed with. A tag matches only the right ones, so no
/// message that changes the keys need be read, or even be in the capture.
struct KeySearch {
  let handshake: TLSHandshake
  let sender: Role
  let log: KeyLog

  /// The one without which the sender's data cannot be read.
  var label: KeyLog.Label {
    handshake.suite?.isTLS13 == false
      ? .master : sender == .client ? .clientTraffic : .serverTraffic
  }

  /// The keys that may follow one, or come first.
  /// - Parameters:
  ///   - isResumed: TLS 1.2 took up an earlier session.
  ///   - isAfterLoss: Some records were missed.
  func successors(of key: RecordKey?, isResumed: Bool, isAfterLoss: Bool) -> [RecordKey] {
    guard let suite = handshake.suite, let random = handshake.clientRandom,
      let answer = handshake.answer
    else { return [] }
    guard suite.isTLS13 else {
      let masters =
        log.secret(.master, of: random).map { [$0] } ?? (isResumed ? log.provenMasters : [])
      return masters.compactMap {
        RecordKey(of: sender, master: $0, randoms: answer.random + random, suite)
      }
    }
    if let key, key.stage == .application { return key.updated.map { [$0] } ?? [] }
    var stages: [(RecordKey.Stage, KeyLog.Label)] = [(.application, label)]
    if key?.stage != .handshake {
      stages.insert((.handshake, sender == .client ? .clientHandshake : .serverHandshake), at: 0)
    }
    if key == nil, sender == .client, handshake.acceptsEarlyData {
      stages.insert((.early, .early), at: 0)
    }
    let keys = stages.compactMap { stage, label in
      log.secret(label, of: random).flatMap { RecordKey(stage, secret: $0, suite) }
    }
    // The first record under the last of them may have been a KeyUpdate.
    guard isAfterLoss, let last = keys.last, last.stage == .application, let next = last.updated
    else { return keys }
    return keys + [next]
  }

  /// Whether a KeyUpdate led to the key.
  func isUpdated(_ key: RecordKey) -> Bool {
    key.suite.isTLS13 && key.stage == .application
      && key.secret != handshake.clientRandom.flatMap { log.secret(label, of: $0) }
  }

  /// Why none of the sender's data opens, and whether the user gave a secret for this connection.
  var obstacle: (text: String, hasSecret: Bool) {
    guard let random = handshake.clientRandom, let answer = handshake.answer else {
      return ("the capture lacks its handshake", false)
    }
    let secret = log.secret(label, of: random)
    guard log.knows(random) else { return ("the key log has no secret for it", false) }
    guard handshake.suite != nil else {
      let digits = String(0x10000 + answer.suiteNumber, radix: 16, uppercase: true).dropFirst()
      return ("its cipher suite 0x\(digits) is not supported", true)
    }
    let state = secret == nil ? "is missing from the key log" : "in the key log is wrong"
    return ("its \(label.rawValue) \(state)", true)
  }
}
