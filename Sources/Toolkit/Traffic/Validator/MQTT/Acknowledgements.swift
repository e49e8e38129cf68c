import WirejigMQTT

/// The acknowledgements that one side of a connection still owes.
struct Acknowledgements {
  enum Settlement {
    case settled
    case unasked
    case miscounted(filters: Int, codes: Int)
  }

  private struct Debt {
    /// A packet that is sent twice may be answered twice.
    var times = 0
    var filters = 0

    mutating func add(filters: Int) { (times, self.filters) = (times + 1, filters) }
  }

  /// By the type of the answer and the packet identifier.
  private var debts: [Int: Debt] = [:]
  /// The identifier of this side's latest PUBREL.
  private var released: UInt16?
  /// The most debts that there were at once, as the table does not shrink.
  private var peak = 0

  /// The memory that this holds, in bytes.
  var cost: Int { peak * 64 }

  /// Notes a packet from the other side.
  mutating func expectAnswer(to view: MQTT.Packet.View, id: UInt16) {
    let answer: MQTT.PacketType
    var filters = 0
    switch view {
    case .publish(let publish):
      answer = publish.qos == .atLeastOnce ? .publishAck : .publishReceived
    case .publishReceived(let ack) where !ack.reason.isFailure: answer = .publishRelease
    case .publishRelease: answer = .publishComplete
    case .subscribe(let request): (answer, filters) = (.subscribeAck, request.subscriptions.length)
    case .unsubscribe(let request): (answer, filters) = (.unsubscribeAck, request.filters.length)
    default: return
    }
    let key = Self.key(answer, id)
    debts[key, default: Debt()].add(filters: filters)
    peak = max(peak, debts.count)
  }

  /// Notes a packet from this side.
  mutating func settle(_ view: MQTT.Packet.View, id: UInt16, version: MQTT.Version) -> Settlement {
    var codes: Int?
    switch view {
    case .publishAck, .publishReceived, .publishRelease, .publishComplete: break
    case .subscribeAck(let answer): codes = answer.reasons.length
    case .unsubscribeAck(let answer): if version == .v5 { codes = answer.reasons.length }
    default: return .settled
    }
    let key = Self.key(view.type, id)
    let isRelease = view.type == .publishRelease
    guard let debt = debts.removeValue(forKey: key) else {
      // A PUBREL that is sent again may cross its PUBCOMP on the way.
      return isRelease && released == id ? .settled : .unasked
    }
    if isRelease { released = id }
    if debt.times > 1 { debts[key] = Debt(times: debt.times - 1, filters: debt.filters) }
    guard let codes, codes != debt.filters else { return .settled }
    return .miscounted(filters: debt.filters, codes: codes)
  }

  /// Whether more than one PUBREL with this identifier awaits its PUBCOMP.
  func isRepeated(_ id: UInt16) -> Bool { debts[Self.key(.publishComplete, id)]?.times ?? 0 > 1 }

  private static func key(_ type: MQTT.PacketType, _ id: UInt16) -> Int {
    Int(type.rawValue) << 16 | Int(id)
  }
}

extension Sequence {
  fileprivate var length: Int { reduce(0) { count, _ in count + 1 } }
}
