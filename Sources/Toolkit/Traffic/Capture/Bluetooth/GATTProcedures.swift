import WirejigCore

/// Follows the exchanges with one server, to find whole values and whose they are.
final class GATTProcedures {
  private enum Request {
    case read(handle: Int)
    case readBlob(handle: Int, offset: Int)
    case readByType(WireUUID)
    case readSeveral(handles: [Int])
  }

  private static let declaration = WireUUID(assignedNumber: 0x2803)
  private static let signatureSize = 12
  /// In a Read By Type Response, whatever the MTU.
  private static let largestEntry = 255

  private let route: Route
  private let database: GATTDatabase
  private let sink: EventSink
  private var request: Request?
  private let reads: LongReads
  private let writes: PreparedWrites

  init(_ route: Route, _ database: GATTDatabase, sink: EventSink) {
    (self.route, self.database, self.sink) = (route, database, sink)
    reads = LongReads(route, database, sink: sink)
    writes = PreparedWrites(sink: sink)
  }

  /// Calls `deliver` once, with the values that this PDU completes.
  /// - Parameter isFull: The PDU is as large as the MTU allows.
  func read(_ pdu: Bytes, isFull: Bool, at place: InputPlace, deliver: ([GATTValue]) -> Void) {
    let handle = pdu.uint16(1, .little)
    followLongReads(pdu)
    switch pdu.first {
    case 0x0B, 0x0D: return readResponse(pdu, isFull: isFull, at: place, deliver: deliver)
    case 0x18:
      return writes.execute(pdu.uint8(1) == 1, on: route.from(route.side.other), at: place) {
        deliver($0.map { value(.write, $0.handle, $0.bytes) })
      }
    case 0x12 where handle != nil, 0x52 where handle != nil:
      return deliver([value(.write, handle, pdu.from(3))])
    case 0xD2 where pdu.count >= 3 + Self.signatureSize:
      return deliver([value(.write, handle, pdu.upTo(pdu.count - Self.signatureSize).from(3))])
    case 0x1B where handle != nil: return deliver([value(.notification, handle, pdu.from(3))])
    case 0x1D where handle != nil: return deliver([value(.indication, handle, pdu.from(3))])
    case 0x09: return deliver(valuesByType(pdu, isFull: isFull, at: place))
    case 0x21, 0x23: return deliver(severalValues(pdu, at: place))
    case 0x01:
      request = nil
      if pdu.uint8(1) == 0x16 { writes.refuseLatest() }
    case 0x05: database.learn(information: pdu)
    case 0x08: request = WireUUID(att: pdu.from(5)).map(Request.readByType)
    case 0x0A: request = handle.map(Request.read)
    case 0x0C:
      request = handle.flatMap { handle in
        pdu.uint16(3, .little).map { .readBlob(handle: handle, offset: $0) }
      }
    case 0x16: writes.prepare(pdu)
    case 0x20:
      request = .readSeveral(
        handles: pdu.from(1).entries(ofSize: 2).prefix(256).compactMap { $0.uint16(0, .little) })
    default: break
    }
    deliver([])
  }

  func end() { reads.release() }

  func interrupt() {
    if case .readBlob(let handle, _) = request { reads.drop(handle) }
    request = nil
  }

  private func value(_ operation: GATTAccess.Operation, _ handle: Int?, _ bytes: Bytes) -> GATTValue
  {
    GATTValue(bytes: bytes, access: database.access(operation, handle))
  }

  /// Commands, notifications and their like may fall between the parts of a read; requests not.
  private func followLongReads(_ pdu: Bytes) {
    switch (pdu.first, pdu.uint16(1, .little)) {
    case (0x0A, let handle?): reads.follow(readOf: handle, from: 0)
    case (0x0C, let handle?): reads.follow(readOf: handle, from: pdu.uint16(3, .little) ?? 0)
    case (0x0B, _), (0x0D, _), (0x1B, _), (0x1D, _), (0x1E, _), (0x23, _), (0x52, _), (0xD2, _):
      break
    default: reads.release()
    }
  }

  private func readResponse(
    _ pdu: Bytes, isFull: Bool, at place: InputPlace, deliver: ([GATTValue]) -> Void
  ) {
    defer { request = nil }
    let handle: Int
    switch (request, pdu.first) {
    case (.read(let asked), 0x0B), (.readBlob(let asked, 0), 0x0D):
      handle = asked
      reads.start(handle, isDirect: true, at: place)
    case (.readBlob(let asked, _), 0x0D) where reads.isWaiting(for: asked): handle = asked
    case (.readBlob, 0x0D):
      // A client may ask for more of a value that was whole.
      let text = "a long read is incomplete, because the capture lacks an earlier part"
      if pdu.count > 1 { sink.lose(.gap, in: .att, text, at: place, on: route) }
      return deliver([])
    default: return deliver(pdu.first == 0x0B && !isFull ? [value(.read, nil, pdu.from(1))] : [])
    }
    guard let held = reads.add(pdu.from(1), to: handle, mayGoOn: isFull, at: place) else {
      return deliver([])
    }
    withExtendedLifetime(held) {
      let whole = value(.read, handle, held.bytes)
      if whole.access.uuid == Self.declaration { database.learn(declaration: whole.bytes) }
      deliver([whole])
    }
  }

  private func valuesByType(_ pdu: Bytes, isFull: Bool, at place: InputPlace) -> [GATTValue] {
    defer { request = nil }
    let entries = pdu.from(2).entries(ofSize: pdu.uint8(1) ?? 0).filter { $0.count >= 2 }
    guard case .readByType(let type) = request else {
      // A capture of one direction has no requests, but a declaration names the handle after it.
      for entry in entries
      where entry.uint16(3, .little) == entry.uint16(0, .little).map({ $0 + 1 }) {
        database.learn(declaration: entry.from(2))
      }
      return []
    }
    for entry in entries { database.learn(entry.uint16(0, .little), is: type) }
    guard type != Self.declaration else {
      for entry in entries { database.learn(declaration: entry.from(2)) }
      return []
    }
    guard isFull && entries.count == 1 || pdu.uint8(1) == Self.largestEntry else {
      return entries.map { value(.read, $0.uint16(0, .little), $0.from(2)) }
    }
    for entry in entries {
      guard let handle = entry.uint16(0, .little) else { continue }
      reads.start(handle, isDirect: false, at: place)
      reads.add(entry.from(2), to: handle, mayGoOn: true, at: place)
    }
    return []
  }

  /// Reads the length and value pairs of a multiple read (0x21) or notification (0x23).
  private func severalValues(_ pdu: Bytes, at place: InputPlace) -> [GATTValue] {
    var asked: [Int] = []
    let isRead = pdu.first == 0x21
    if isRead, case .readSeveral(let handles) = request { asked = handles }
    var values: [GATTValue] = []
    var rest = pdu.from(1)
    let start = isRead ? 2 : 4
    while let length = rest.uint16(start - 2, .little), let bytes = rest.exactly(length, at: start)
    {
      let handle = isRead ? asked.dropFirst(values.count).first : rest.uint16(0, .little)
      values.append(value(isRead ? .read : .notification, handle, bytes))
      rest = rest.from(start + length)
    }
    if let handle = asked.dropFirst(values.count).first, let length = rest.uint16(0, .little) {
      reads.start(handle, length: length, isDirect: false, at: place)
      reads.add(rest.from(2), to: handle, mayGoOn: true, at: place)
    }
    return values
  }
}
