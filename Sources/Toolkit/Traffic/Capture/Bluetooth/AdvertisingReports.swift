/// Reads the HCI events in which a controller reports the advertisements that it hears.
final class AdvertisingReports {
  private typealias Part = Advertisements.Part

  private static let mostTrains = 4096

  private let advertisements: Advertisements
  private let sink: EventSink
  /// Periodic reports name their advertiser only by a sync handle.
  private var trains: [LinkTable.Key: Endpoint] = [:]

  init(_ advertisements: Advertisements, sink: EventSink) {
    (self.advertisements, self.sink) = (advertisements, sink)
  }

  /// False if the event holds no reports.
  func read(_ event: Bytes, isCut: Bool, of controller: LinkTable.Key, at place: InputPlace) -> Bool
  {
    guard event.first == 0x3E else { return false }
    /// - Parameter head: The bytes before the data, of which the last is its length.
    func read(
      _ count: Int?, at start: Int, head: Int, trailer: Int = 0, _ part: (Bytes, Bytes) -> Part
    ) {
      let frame = Advertisements.Frame(at: place, sink: sink)
      var rest = event.from(start)
      for _ in 0..<(count ?? 1) {
        guard let length = rest.uint8(head - 1), let data = rest.exactly(length, at: head) else {
          return advertisements.lose(frame, to: isCut ? .snapLength : .damaged)
        }
        advertisements.add(part(rest, data), in: frame)
        rest = rest.from(head + length + trailer)
      }
    }
    switch event.uint8(2) {
    case 0x02:  // LE Advertising Report
      read(event.uint8(3), at: 4, head: 9, trailer: 1) { report, data in
        Part(
          data: data, source: Endpoint(bluetooth: report.from(2)), isScanResponse: report[0] == 4)
      }
    case 0x0D:  // LE Extended Advertising Report
      read(event.uint8(3), at: 4, head: 24) { report, data in
        let (type, set) = (Int(report[0]), Int(report[11]))
        return Part(
          data: data, status: Self.status(type >> 5 & 3), key: .set(set << 8 | type & 0x1F),
          source: Endpoint(bluetooth: report.from(3)), isScanResponse: type & 8 != 0)
      }
    case 0x0F, 0x25:  // LE Periodic Advertising Report, and its second version
      let head = event[2] == 0x0F ? 7 : 10
      let train = controller.withHandle(in: event.from(3)) ?? controller
      read(1, at: 3, head: head) { report, data in
        Part(
          data: data, status: Self.status(Int(report[head - 2])), key: .train(train),
          source: trains[train])
      }
    case 0x28:  // LE Periodic Advertising Response Report
      read(event.uint8(6), at: 7, head: 6) { report, data in
        let slot = (event.uint16(3, .big) ?? 0) << 8 | Int(report[3])
        return Part(data: data, status: Self.status(Int(report[4])), key: .response(slot: slot))
      }
    default:
      followTrains(event, of: controller)
      return false
    }
    return true
  }

  private func followTrains(_ event: Bytes, of controller: LinkTable.Key) {
    let start: Int
    switch (event.uint8(2), event.uint8(3)) {
    case (0x0E, 0), (0x24, 0): start = 4  // Sync Established
    case (0x18, 0), (0x26, 0): start = 8  // Sync Transfer Received
    default: return
    }
    guard let train = controller.withHandle(in: event.from(start)) else { return }
    advertisements.abandon(.train(train), from: trains[train])
    if trains.count == Self.mostTrains { trains = [:] }
    trains[train] = Endpoint(bluetooth: event.from(start + 4))
  }

  private static func status(_ number: Int) -> Part.Status {
    number == 0 ? .complete : number == 1 ? .continued : .truncated
  }
}
