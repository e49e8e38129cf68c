/// Puts one direction's segments in order. Those that already are pass through without a copy.
final class TCPStream {
  private struct Early {
    var offset: Int
    var bytes: [UInt8]
    var missing: Int
    var place: InputPlace

    /// With its bookkeeping, so that tiny segments count for what they cost.
    var cost: Int { bytes.count + 128 }
  }

  private static let mostEarly = 8192
  /// How long to wait for a retransmission when no acknowledgements are in view.
  private static let patienceSeconds: Int64 = 10
  /// Windows cannot be larger than this.
  private static let window = 1 << 30

  /// The sequence number of offset 0.
  private(set) var origin: UInt32?
  var isClosed = false

  private let side: Side
  private let sink: EventSink
  /// Offsets count from the origin, and so do not wrap.
  private var next = 0
  private var acknowledged: Int?
  private var finOffset: Int?
  private var hasEnded = false
  /// By offset. Those before `firstEarly` are done with.
  private var early: [Early] = []
  private var firstEarly = 0
  /// Spares the in-order path a look at the array.
  private var isWaiting = false

  init(_ side: Side, sink: EventSink) { (self.side, self.sink) = (side, sink) }

  func begin(at sequence: UInt32) { origin = origin ?? sequence }

  @inline(__always)
  func acknowledge(_ sequence: UInt32) {
    if let offset = offset(of: sequence) { acknowledged = max(acknowledged ?? 0, offset) }
  }

  /// Whether the peer has acknowledged data that has not been read. One more may be a FIN.
  @inline(__always)
  var isBehind: Bool { (acknowledged ?? 0) - 1 > next }

  func hasRead(_ segment: TCPSegment) -> Bool {
    offset(of: segment.start).map { $0 >= -1 && $0 + segment.length <= next + 1 } ?? false
  }

  @inline(__always)
  func isFar(from segment: TCPSegment) -> Bool {
    offset(of: segment.start).map { $0 < -Self.window / 64 || $0 - next > Self.window } ?? false
  }

  @inline(__always)
  func receive(_ segment: TCPSegment, to reader: ProtocolSniffer, at place: InputPlace) {
    begin(at: segment.start)
    guard let offset = offset(of: segment.start), !hasEnded else { return }
    if segment.isFin { finOffset = offset + segment.length }
    if offset <= next {
      pass(segment.payload, missing: segment.missing, from: offset, to: reader, at: place)
      if isWaiting { passEarly(to: reader, notBefore: place) }
    } else {
      hold(segment, at: offset, to: reader, at: place)
    }
    giveUpOnLostBytes(to: reader, at: place)
  }

  /// Bytes that the peer has acknowledged will not be sent again, so there is no use in waiting.
  @inline(__always)
  func giveUpOnLostBytes(to reader: ProtocolSniffer, at place: InputPlace) {
    while isWaiting, isLost(before: early[firstEarly], now: place) { skipGap(to: reader) }
    if let finOffset, next >= finOffset {
      isClosed = true
      end(to: reader, at: place)
    }
  }

  func drain(to reader: ProtocolSniffer, at place: InputPlace) {
    while isWaiting { skipGap(to: reader) }
    if let acknowledged, isBehind, !hasEnded {
      reader.lose(Gap(count: acknowledged - next, cause: .gap), from: side, at: place)
    }
  }

  func end(to reader: ProtocolSniffer, at place: InputPlace) {
    guard !hasEnded else { return }
    hasEnded = true
    reader.end(side, isClosed: isClosed || finOffset != nil, at: place)
  }

  @inline(__always)
  private func offset(of sequence: UInt32) -> Int? {
    origin.map { next + Int(Int32(bitPattern: sequence &- $0 &- UInt32(truncatingIfNeeded: next))) }
  }

  /// Where segments overlap, the bytes that came first stand.
  @inline(__always)
  private func pass(
    _ bytes: Bytes, missing: Int, from offset: Int, to reader: ProtocolSniffer, at place: InputPlace
  ) {
    guard !hasEnded else { return }
    let fresh = bytes.from(next - offset)
    next += fresh.count
    if !fresh.isEmpty { reader.receive(fresh, from: side, at: place) }
    let cut = offset + bytes.count + missing - next
    guard cut > 0 else { return }
    next += cut
    reader.lose(Gap(count: cut, cause: .snapLength), from: side, at: place)
  }

  private func hold(
    _ segment: TCPSegment, at offset: Int, to reader: ProtocolSniffer, at place: InputPlace
  ) {
    let held = Early(
      offset: offset, bytes: Array(segment.payload), missing: segment.missing, place: place)
    var (low, high) = (firstEarly, early.count)
    while low < high {
      let middle = (low + high) / 2
      if early[middle].offset <= offset { low = middle + 1 } else { high = middle }
    }
    guard sink.reserve(held.cost) else {
      // With no room to wait in, everything before this segment counts as lost.
      while isWaiting && early[firstEarly].offset <= offset { skipGap(to: reader) }
      skip(to: held, reader: reader)
      pass(segment.payload, missing: segment.missing, from: offset, to: reader, at: place)
      return passEarly(to: reader, notBefore: place)
    }
    early.insert(held, at: low)
    isWaiting = true
  }

  private func isLost(before held: Early, now: InputPlace) -> Bool {
    if early.count - firstEarly > Self.mostEarly { return true }
    if let acknowledged { return acknowledged >= held.offset }
    return (now.time?.seconds ?? 0) - (held.place.time?.seconds ?? 0) > Self.patienceSeconds
  }

  private func skipGap(to reader: ProtocolSniffer) {
    let held = early[firstEarly]
    skip(to: held, reader: reader)
    passEarly(to: reader, notBefore: held.place)
  }

  private func skip(to held: Early, reader: ProtocolSniffer) {
    guard held.offset > next, !hasEnded else { return }
    reader.lose(Gap(count: held.offset - next, cause: .gap), from: side, at: held.place)
    next = held.offset
  }

  /// A message belongs to the last frame that it needed.
  private func passEarly(to reader: ProtocolSniffer, notBefore start: InputPlace) {
    var place = start
    while firstEarly < early.count, hasEnded || early[firstEarly].offset <= next {
      let held = early[firstEarly]
      early[firstEarly].bytes = []
      firstEarly += 1
      sink.release(held.cost)
      if held.place.number > place.number { place = held.place }
      held.bytes.withUnsafeBytes {
        pass($0, missing: held.missing, from: held.offset, to: reader, at: place)
      }
    }
    isWaiting = firstEarly < early.count
    guard 2 * firstEarly >= early.count else { return }
    early = Array(early[firstEarly...])
    firstEarly = 0
  }
}
