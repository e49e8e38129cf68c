/// Delivers advertising data, and joins the parts of extended advertisements.
final class AdvertisingReader {
  private struct Chain {
    var set: Int
    var source: Endpoint?
    var bytes: [UInt8] = []
    var place: Place
  }

  enum Status {
    case complete, continued, truncated
  }

  private static let mostChains = 64
  /// The Core Specification allows 1650 bytes.
  private static let largestSize = 4096

  private let sink: EventSink
  private var chains: [Chain] = []

  init(sink: EventSink) { self.sink = sink }

  /// Reads an LE Advertising Report or LE Extended Advertising Report event.
  func read(event: Bytes, isCut: Bool, at place: Place) {
    let isExtended = event.uint8(2) == 0x0D
    let (addressAt, dataAt, trailer) = isExtended ? (3, 24, 0) : (2, 9, 1)
    var rest = event.from(4)
    for _ in 0..<(event.uint8(3) ?? 0) {
      guard let type = rest.uint8(0), let length = rest.uint8(dataAt - 1),
        let data = rest.exactly(length, at: dataAt)
      else { return lose(isCut ? .snapLength : .damaged, at: place) }
      let source = Endpoint(bluetooth: rest.from(addressAt))
      if isExtended, let set = rest.uint8(11) {
        let status: Status =
          type & 0x60 == 0 ? .complete : type & 0x60 == 0x20 ? .continued : .truncated
        add(
          data, status, set: set << 8 | type & 0x1F, from: source, isScanResponse: type & 8 != 0,
          at: place)
      } else {
        deliver(data, from: source, isScanResponse: type == 4, at: place)
      }
      rest = rest.from(dataAt + length + trailer)
    }
  }

  /// Reads a PDU of the common extended advertising format, as sent on the air.
  func read(extendedPDU payload: Bytes, at place: Place) {
    guard let size = payload.uint8(0).map({ $0 & 0x3F }), size < payload.count else { return }
    let flags = size == 0 ? 0 : payload.uint8(1) ?? 0
    let source = flags & 0x01 == 0 ? nil : Endpoint(bluetooth: payload.from(2))
    let setAt = 2 + 6 * (flags & 0x03).nonzeroBitCount + (flags >> 2 & 1)
    let set = flags & 0x08 == 0 ? 0 : payload.uint16(setAt, .little) ?? 0
    // Later parts do not name the advertiser, so one whose start was missed cannot be placed.
    guard let source = source ?? chains.last(where: { $0.set == set })?.source else { return }
    let data = payload.from(1 + size)
    if flags & 0x01 != 0 { chains.removeAll { $0.set == set && $0.source == source } }
    guard !data.isEmpty else { return }
    add(
      data, flags & 0x10 == 0 ? .complete : .continued, set: set, from: source,
      isScanResponse: false, at: place)
  }

  func deliver(_ data: Bytes, from source: Endpoint?, isScanResponse: Bool, at place: Place) {
    guard !data.isEmpty else { return sink.passOver("empty advertisement") }
    let route = Route(connection: 0, side: .second, source: source)
    sink.deliver(data, as: .advertising(isScanResponse: isScanResponse), at: place, on: route)
  }

  func lose(_ cause: CaptureNotice.Cause, at place: Place) {
    sink.lose(
      cause, in: .advertising, "an advertisement is incomplete, because \(cause.phrase)", at: place)
  }

  func finish() {
    for chain in chains { lose(.gap, at: chain.place) }
    chains = []
  }

  private func add(
    _ data: Bytes, _ status: Status, set: Int, from source: Endpoint?, isScanResponse: Bool,
    at place: Place
  ) {
    let index = chains.firstIndex { $0.set == set && $0.source == source }
    let bytes = (index.map { chains.remove(at: $0).bytes } ?? []) + data
    switch status {
    case .complete:
      bytes.withUnsafeBytes { deliver($0, from: source, isScanResponse: isScanResponse, at: place) }
    case .continued where bytes.count <= Self.largestSize:
      if chains.count == Self.mostChains { lose(.gap, at: chains.removeFirst().place) }
      chains.append(Chain(set: set, source: source, bytes: bytes, place: place))
    default: lose(.gap, at: place)
    }
  }
}
