import WirejigCapture
import WirejigMQTT

/// The acknowledgements that one side of a connection still owes.
final class Acknowledgements {
  struct Debt {
    let place: InputPlace
    let filters: Int
    /// Counts up through the connection.
    let serial: Int
    /// A packet that is sent twice may be answered twice.
    var times = 1
    /// An answer may still come, but none is owed.
    var isSpare: Bool
  }

  /// The identifiers of this side's PUBRELs lie within this.
  @exclusivity(unchecked) var released: ClosedRange<UInt16>?
  /// By the type of the answer and the packet identifier.
  @exclusivity(unchecked) private var debts: [Int: Debt] = [:]
  /// By the type of the answer: how many are owed, and the serial of the latest that was given.
  @exclusivity(unchecked) private var owed = SIMD16<Int32>()
  @exclusivity(unchecked) private var latest = SIMD8<Int>()
  @exclusivity(unchecked) private var serial = 0
  /// The most debts that there were at once, as the table does not shrink.
  @exclusivity(unchecked) private var peak = 0

  /// The memory that this holds, in bytes.
  var cost: Int { peak * 128 }

  var owesAny: Bool { owed != .zero }

  func count(of answer: MQTT.PacketType) -> Int { Int(owed[Int(answer.rawValue)]) }

  /// Nil unless it is still owed.
  @inline(__always)
  func debt(_ answer: MQTT.PacketType, _ id: UInt16) -> Debt? {
    count(of: answer) == 0 ? nil : debts[Self.key(answer, id)].flatMap { $0.isSpare ? nil : $0 }
  }

  /// Of each type, the oldest that is owed.
  var oldest: [(answer: MQTT.PacketType, debt: Debt)] {
    var first: [Int: Debt] = [:]
    for (key, debt) in debts where !debt.isSpare && debt.serial < first[key >> 16]?.serial ?? .max {
      first[key >> 16] = debt
    }
    return MQTT.PacketType.allCases.compactMap { type in
      first[Int(type.rawValue)].map { (type, $0) }
    }
  }

  /// - Returns: Whether it was not owed before, and is now.
  func expect(
    _ answer: MQTT.PacketType, _ id: UInt16, filters: Int, isSpare: Bool, at place: InputPlace
  ) -> Bool {
    serial += 1
    var debt = Debt(place: place, filters: filters, serial: serial, isSpare: isSpare)
    let earlier = debts.updateValue(debt, forKey: Self.key(answer, id))
    if let earlier {
      if !earlier.isSpare {
        debt = Debt(place: earlier.place, filters: filters, serial: earlier.serial, isSpare: false)
      }
      debt.times = earlier.times + 1
      debts[Self.key(answer, id)] = debt
    }
    peak = max(peak, debts.count)
    guard !isSpare, earlier?.isSpare != false else { return false }
    owed[Int(answer.rawValue)] += 1
    return true
  }

  /// Nil if nothing asked for it.
  func settle(_ answer: MQTT.PacketType, _ id: UInt16) -> (debt: Debt, isOvertaken: Bool)? {
    guard let debt = debts.removeValue(forKey: Self.key(answer, id)) else { return nil }
    if debt.times > 1 {
      var rest = debt
      (rest.times, rest.isSpare) = (debt.times - 1, true)
      debts[Self.key(answer, id)] = rest
    }
    let index = Int(answer.rawValue)
    guard !debt.isSpare else { return (debt, false) }
    owed[index] -= 1
    guard index < latest.scalarCount, debt.times == 1 else { return (debt, false) }
    defer { latest[index] = max(latest[index], debt.serial) }
    return (debt, debt.serial < latest[index])
  }

  private static func key(_ type: MQTT.PacketType, _ id: UInt16) -> Int {
    Int(type.rawValue) << 16 | Int(id)
  }
}
