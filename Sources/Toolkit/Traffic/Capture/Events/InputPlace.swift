import WirejigCore

/// Where in the input something lies.
package struct InputPlace: Sendable, Equatable {
  package enum Unit: String, Sendable {
    case frame, line, entry, byte
  }

  package enum Clock: Sendable {
    case calendar
    /// Only differences mean anything.
    case relative
    /// The same, in whole seconds.
    case seconds
  }

  /// From 1: the frame that completes a message, the line it starts on, or the HAR entry. A byte counts from 0.
  package var number: Int
  package var unit = Unit.frame
  package var clock = Clock.calendar
  package var time: WireDate?

  package init(number: Int, unit: Unit = .frame, time: WireDate? = nil) {
    (self.number, self.unit, self.time) = (number, unit, time)
  }

  /// `frame 64`.
  package var phrase: String { "\(unit.rawValue) \(number)" }
  package var date: WireDate? { clock == .calendar ? time : nil }

  @inline(__always)
  package var microseconds: Int64? {
    time.map { $0.seconds &* 1_000_000 &+ Int64($0.nanoseconds / 1000) }
  }

  @inline(__always)
  package func microseconds(since earlier: Self) -> Int64? {
    guard let now = microseconds, let then = earlier.microseconds else { return nil }
    return now &- then
  }
}

extension WireDate {
  /// Nil if the moment is out of range. Some writers let the fraction pass a whole second.
  @inline(__always)
  init?(unixSeconds: Int, nanoseconds: Int) {
    let (carry, rest) = nanoseconds.quotientAndRemainder(dividingBy: 1_000_000_000)
    self.init(seconds: Int64(unixSeconds &+ carry), nanoseconds: Int32(rest))
  }

  /// Also reads a space for the `T`, and the offsets that mosquitto_sub writes, `+0100` and `Z+0100`.
  init?(logged spelling: String) {
    let text = Text(spelling.utf8.map { $0 == .ascii(" ") ? .ascii("T") : $0 }).string
    let zone = Text(text.utf8.suffix(5))
    guard zone.first?.isOne(of: "+-") == true, zone.dropFirst().number() != nil else {
      self.init(text)
      return
    }
    let local = Text(text.utf8.dropLast(5)).dropping(suffix: "Z")
    self.init("\(local.string)\(zone.prefix(3).string):\(zone.suffix(2).string)")
  }
}
