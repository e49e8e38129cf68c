/// Opens the records of TLS 1.2 and 1.3, and reads their content as a connection in the clear.
final class TLSReader: StreamReader {
  private final class Direction {
    let framer: TLSFramer
    var key: RecordKey?
    var number: UInt64 = 0
    /// Records of the handshake are no longer in the clear.
    var hasChangedCipher = false

    /// How many records in a row did not open, and where the first was.
    var failures: (count: Int, place: InputPlace)?
    /// The latest loss, until a record opens.
    var loss: CaptureNotice.Cause?
    var isGivenUp = false

    init(sink: EventSink) { framer = TLSFramer(sink: sink) }

    var carriesData: Bool { key != nil && key?.stage != .handshake }
  }

  private static let mostFailures = 32
  private static let mostEarlyRecords = 256

  private let context: StreamContext
  private let directions: Sides<Direction>
  private var handshake = TLSHandshake()
  private var isResumed = false
  /// What the client sent before the server said whether it takes that. Nil once it has.
  private var early: [(record: HeldBytes, place: InputPlace)]? = []
  /// How many of those came before any answer. A server may pass over them all.
  private var unansweredCount = 0
  private var inner: ProtocolSniffer?
  private var hasComplained = false

  init(_ context: StreamContext) {
    self.context = context
    directions = Sides { _ in Direction(sink: context.sink) }
  }

  var unreadKind: String? {
    guard let inner else { return "TLS connection" }
    return inner.unreadKind
  }

  func unfinishedCount(from side: Side) -> Int { directions[side].framer.unfinishedCount }

  func receive(_ bytes: Bytes, from side: Side, at place: InputPlace) {
    let direction = directions[side]
    guard !direction.isGivenUp else { return }
    direction.framer.receive(bytes) {
      if !direction.isGivenUp { read($0, from: side, at: place) }
    } orLose: {
      interrupt(side, $0, at: place)
    }
  }

  func lose(_ gap: Gap, from side: Side, at place: InputPlace) {
    directions[side].framer.lose(gap)
    interrupt(side, gap.cause, at: place)
  }

  func end(_ side: Side, isClosed: Bool, at place: InputPlace) {
    let direction = directions[side]
    readEarlyRecords()
    if direction.framer.unfinishedCount > 0 {
      interrupt(side, isClosed ? .closed : .gap, at: place)
    }
    // With no keys at all, even a connection that shows only its handshake is named.
    if !context.sink.keys.isGiven || handshake.clientRandom == nil {
      direction.failures = direction.failures ?? (0, place)
    }
    if !direction.carriesData { giveUp(side) }
    inner?.end(side, isClosed: isClosed, at: place)
  }

  @inline(__always)
  private func read(_ record: TLSRecord, from side: Side, at place: InputPlace) {
    if record.type == TLSRecord.data, early == nil { return open(record, from: side, at: place) }
    readOther(record, from: side, at: place)
  }

  @inline(never)
  private func readOther(_ record: TLSRecord, from side: Side, at place: InputPlace) {
    let direction = directions[side]
    let isTLS13 = handshake.suite?.isTLS13 == true
    if record.type == TLSRecord.changeOfCipher, record.body.count == 1 {
      // Before an answer it only imitates TLS 1.2.
      guard handshake.answer != nil, !isTLS13 else { return }
      direction.hasChangedCipher = true
      if side != handshake.client, !directions[side.other].hasChangedCipher { isResumed = true }
    } else if record.type != TLSRecord.data, !direction.hasChangedCipher,
      isTLS13 || direction.key == nil
    {
      if record.type == TLSRecord.handshake { handshake.add(record.body, from: side) }
    } else if side == handshake.client, handshake.answer == nil || isTLS13,
      let count = early?.count,
      count < Self.mostEarlyRecords, case let copy = HeldBytes(sink: context.sink),
      copy.append(record.bytes)
    {
      early?.append((copy, place))
      if handshake.answer == nil { unansweredCount += 1 }
    } else {
      if side == handshake.client { readEarlyRecords() }
      open(record, from: side, at: place)
      readEarlyRecords()
    }
  }

  private func readEarlyRecords() {
    guard let records = early.take(), let client = handshake.client else { return }
    for (record, place) in records where !directions[client].isGivenUp {
      withExtendedLifetime(record) { open(TLSRecord(bytes: record.bytes), from: client, at: place) }
    }
  }

  private func open(_ record: TLSRecord, from side: Side, at place: InputPlace) {
    let direction = directions[side]
    context.sink.trialAllowance += 64 * record.bytes.count
    withUnsafeTemporaryAllocation(byteCount: record.bytes.count, alignment: 1) { space in
      guard
        let (type, content) = direction.key?.open(record, number: direction.number, into: space)
          ?? search(for: record, from: side, into: space, at: place)
      else { return fail(side, at: place) }
      direction.number += 1
      (direction.framer.missed, direction.failures, direction.loss) = (0, nil, nil)
      if type == TLSRecord.handshake { handshake.add(content, from: side) }
      if type == TLSRecord.data, !content.isEmpty {
        reader().receive(content, from: side, at: place)
      }
    }
  }

  @inline(never)
  private func search(
    for record: TLSRecord, from side: Side, into space: UnsafeMutableRawBufferPointer,
    at place: InputPlace
  ) -> (type: Int, content: Bytes)? {
    let (direction, sink) = (directions[side], context.sink)
    let finder = keys(of: side)
    let successors = finder.successors(
      of: direction.key, isResumed: isResumed, isAfterLoss: direction.framer.missed > 0)
    let starts =
      (direction.key.map { [($0, direction.number + 1)] } ?? [])
      + successors.reversed().map { ($0, UInt64(0)) }
    // A key seldom changes in a gap, so the one in use has the first claim on the allowance.
    let most = UInt64(direction.framer.missed)
    let rounds: [(starts: [(RecordKey, UInt64)], skips: Range<UInt64>)] =
      direction.carriesData
      ? [
        (starts, 0..<1), (Array(starts.prefix(1)), 1..<most + 1),
        (Array(starts.dropFirst()), 1..<most + 1),
      ]
      : [(starts, 0..<most + 1)]
    for (starts, skips) in rounds where !starts.isEmpty {
      for skipped in skips {
        guard skipped == 0 || sink.trialAllowance > 0 else { break }
        for (key, first) in starts {
          if skipped > 0 { sink.trialAllowance -= max(1024, record.bytes.count) }
          guard let opened = key.open(record, number: first + skipped, into: space) else {
            continue
          }
          // TLS 1.2 spends its first number on the handshake.
          let followsData = skipped > (key.suite.isTLS13 ? 0 : 1) || finder.isUpdated(key)
          adopt(key, number: first + skipped, followsData: followsData, for: side, at: place)
          return opened
        }
      }
    }
    return nil
  }

  /// - Parameter followsData: Records of data came before this one.
  private func adopt(
    _ key: RecordKey, number: UInt64, followsData: Bool, for side: Side, at place: InputPlace
  ) {
    let direction = directions[side]
    let (wasTold, isFirst) = (direction.carriesData, direction.key == nil)
    (direction.key, direction.number) = (key, number)
    if direction.carriesData { context.sink.keys.hasOpened = true }
    if !key.suite.isTLS13 { context.sink.keys.prove(master: key.secret) }
    if isFirst, side == handshake.client, handshake.acceptsEarlyData, key.stage != .early,
      let failed = direction.failures?.place
    {
      let text =
        "the early data of TLS from \(ends(side)) cannot be read: the key log lacks its \(KeyLog.Label.early.rawValue), or that is wrong"
      context.sink.skip(.tls, text, at: failed, on: context.route(from: side), isWanted: true)
    } else if wasTold || !direction.carriesData || !followsData {
      return
    }
    reader().lose(
      Gap(count: nil, cause: direction.loss == .damaged ? .gap : direction.loss ?? .gap),
      from: side, at: place)
  }

  private func fail(_ side: Side, at place: InputPlace) {
    let direction = directions[side]
    // A capture may hold the answer before the question.
    if handshake.clientRandom == nil, handshake.answer != nil,
      direction.framer.missed < Self.mostFailures
    {
      direction.framer.missed += 1
      return
    }
    let count = (direction.failures?.count ?? 0) + 1
    direction.failures = (count, direction.failures?.place ?? place)
    direction.framer.missed += 1
    interrupt(side, .damaged, at: place)
    // By its second record a client has logged all that it will.
    let isHopeless = handshake.clientRandom.map {
      side == handshake.client && count > 1 && !context.sink.keys.knows($0)
    }
    let excused = side == handshake.client && direction.key == nil ? unansweredCount : 0
    if count >= Self.mostFailures + excused { giveUp(side) }
    guard isHopeless ?? true, !direction.carriesData else { return }
    giveUp(side)
    directions[side.other].isGivenUp = true
  }

  private func interrupt(_ side: Side, _ cause: CaptureNotice.Cause, at place: InputPlace) {
    let direction = directions[side]
    handshake.interrupt(side)
    guard direction.loss == nil, !direction.isGivenUp else { return }
    direction.loss = cause
    if direction.carriesData { reader().lose(Gap(count: nil, cause: cause), from: side, at: place) }
    // What the other side sends may answer records that will never open.
    context.hasMissed = true
  }

  private func giveUp(_ side: Side) {
    let direction = directions[side]
    guard !direction.isGivenUp, let place = direction.failures?.place else { return }
    direction.isGivenUp = true
    let (reason, hasSecret) =
      direction.carriesData
      ? ("no later record opens with its keys", true) : keys(of: side).obstacle
    guard !hasComplained else { return }
    hasComplained = true
    let route = context.route(from: handshake.client ?? context.client ?? side)

    let text =
      context.sink.keys.isGiven
      ? "TLS from \(ends(side)) cannot be read: \(reason)"
      : "TLS is encrypted; give its secrets with --keylog"
    context.sink.skip(.tls, text, at: place, on: route, isWanted: hasSecret)
  }

  private func ends(_ side: Side) -> String {
    let route = context.route(from: handshake.client ?? context.client ?? side)
    return [route.source, route.destination].compactMap { $0?.description }.joined(
      separator: " to ")
  }

  private func keys(of side: Side) -> KeySearch {
    KeySearch(
      handshake: handshake, sender: side == handshake.client ? .client : .server,
      log: context.sink.keys)
  }

  @inline(__always)
  private func reader() -> ProtocolSniffer { inner ?? startReader() }

  private func startReader() -> ProtocolSniffer {
    context.client = context.client ?? handshake.client
    context.hasStart = Sides { _ in true }
    context.tunnels += 1
    let reader = ProtocolSniffer(context)
    inner = reader
    return reader
  }
}
