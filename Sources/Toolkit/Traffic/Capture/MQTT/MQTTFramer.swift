import WirejigCore
import WirejigMQTT

/// Cuts one direction's stream into packets by their lengths, valid or not. A packet that lies
/// within one segment is not copied.
final class MQTTFramer {
  /// Set while it is not known where a packet starts.
  @exclusivity(unchecked) private(set) var search: MQTTSearch?

  private let side: Side
  private let session: MQTTSession
  private let held: HeldBytes
  /// Segments within `held` that look like packets, in case its length proves wrong.
  @exclusivity(unchecked) private var swallowed: [SegmentMark] = []
  /// What is left of a packet that has been reported as incomplete.
  @exclusivity(unchecked) private var unwanted = 0
  private var latest = InputPlace(number: 0)
  /// The last frame that added to `held`.
  private var heldPlace = InputPlace(number: 0)

  init(_ side: Side, session: MQTTSession, hasStart: Bool) {
    self.side = side
    self.session = session
    held = HeldBytes(sink: session.context.sink)
    search = MQTTSearch(session, isAtStart: hasStart)
  }

  var unfinishedCount: Int { search?.held.count ?? held.count }

  @inline(__always)
  func receive(_ bytes: Bytes, at place: InputPlace) {
    if let search { search.add(bytes, at: place) } else { frame(bytes, at: place) }
    if search != nil { look(isFinal: false) }
    latest = place
  }

  /// Goes on with the search, and delivers what it has held once it succeeds.
  func look(isFinal: Bool) {
    while let search {
      search.look(isFinal: isFinal)
      guard search.hasFound, session.isIdentified, let first = search.marks.first else { return }
      self.search = nil
      report(search, at: first.place)
      replay(search.held.bytes, marks: search.marks)
    }
  }

  func lose(_ gap: Gap, at place: InputPlace) {
    if case .total(let size) = MQTT.packetLength(of: held.bytes) { unwanted = size - held.count }
    if !held.isEmpty { giveUp(gap.cause, at: place) }
    if let count = gap.count, count <= unwanted {
      unwanted -= count
      return
    }

    let beyond = Gap(count: gap.count.map { $0 - unwanted }, cause: gap.cause)
    unwanted = 0
    let search = search ?? MQTTSearch(session, isAtStart: false)
    self.search = search
    search.interrupt()
    if session.isIdentified {
      report(beyond, at: place)
    } else {
      search.unreported = Gap(count: search.unreported == nil ? gap.count : nil, cause: gap.cause)
    }
  }

  func end(isClosed: Bool, at place: InputPlace) {
    let cause: CaptureNotice.Cause = isClosed ? .closed : .gap
    if let first = swallowed.first {
      // The length was too large, so what followed it was never part of the packet.
      let (bytes, marks) = (Array(held.bytes), swallowed)
      session.loseStart(held.bytes.upTo(first.offset), to: cause, from: side, at: first.place)
      clear()
      bytes.withUnsafeBytes { replay($0, marks: marks) }
      look(isFinal: true)
    }
    if !held.isEmpty { giveUp(cause, at: heldPlace) }
    // A short snap length can leave too little to identify even a connection to a broker.
    if let search, session.isIdentified || session.isExpected && search.unreported != nil {
      report(search, at: latest.number > 0 ? latest : place)
    }
  }

  private func frame(_ bytes: Bytes, at place: InputPlace) {
    var rest = bytes
    if !held.isEmpty { noteStart(of: bytes, at: place) }
    while !rest.isEmpty {
      if unwanted > 0 {
        (rest, unwanted) = (rest.from(unwanted), max(0, unwanted - rest.count))
      } else if held.isEmpty, case .total(let size) = MQTT.packetLength(of: rest),
        size <= rest.count
      {
        session.deliver(rest.upTo(size), from: side, at: place)
        rest = rest.from(size)
      } else {
        rest = hold(rest, at: place)
        guard search == nil else { return }
      }
    }
  }

  /// Takes as many bytes as the unfinished packet needs, and returns the rest.
  private func hold(_ bytes: Bytes, at place: InputPlace) -> Bytes {
    var wanted = 1
    if case .total(let size) = MQTT.packetLength(of: held.bytes) { wanted = size - held.count }
    // A claim past the limit is refused at once, with enough of its start to name it.
    let fits = held.count + wanted <= session.context.sink.limits.messageSize
    let taken = bytes.upTo(fits ? wanted : min(wanted, 256))
    guard held.append(taken) else {
      giveUp(.overLimit, at: place)
      if wanted > 1 { unwanted = wanted } else { search = MQTTSearch(session, isAtStart: false) }
      return bytes
    }
    heldPlace = place
    switch MQTT.packetLength(of: held.bytes) {
    case .malformed:
      deliverHeld(at: place)
      search = MQTTSearch(session, isAtStart: false)
      search?.add(bytes.from(taken.count), at: place)
    case .total(held.count): deliverHeld(at: place)
    case .total where !fits:
      // The length may be nonsense, so the next packet is searched for and not counted to.
      giveUp(.overLimit, at: place)
      search = MQTTSearch(session, isAtStart: false)
      search?.add(bytes.from(taken.count), at: place)
    default: break
    }
    return bytes.from(taken.count)
  }

  /// Keeps a wrong length from hiding the packets after it.
  private func noteStart(of segment: Bytes, at place: InputPlace) {
    guard MQTTEvidence.isPlausible(segment), swallowed.count < SegmentMark.most else { return }
    let isNonsense = !MQTTEvidence.isPlausible(held.bytes)
    let needed = isNonsense || !swallowed.isEmpty ? 1 : MQTTEvidence.strong
    guard MQTTEvidence.weigh(segment, needing: needed, isLikelyStart: true) == .enough else {
      return
    }
    if isNonsense {
      deliverHeld(at: heldPlace)
    } else {
      swallowed.append(SegmentMark(offset: held.count, place: place))
    }
  }

  private func replay(_ bytes: Bytes, marks: [SegmentMark]) {
    for (index, mark) in marks.enumerated() {
      let end = index + 1 < marks.count ? marks[index + 1].offset : bytes.count
      let segment = bytes.upTo(end).from(mark.offset)
      if let search { search.add(segment, at: mark.place) } else { frame(segment, at: mark.place) }
    }
  }

  private func deliverHeld(at place: InputPlace) {
    session.deliver(held.bytes, from: side, at: place)
    clear()
  }

  private func giveUp(_ cause: CaptureNotice.Cause, at place: InputPlace) {
    session.loseStart(held.bytes, to: cause, from: side, at: place)
    clear()
  }

  private func clear() {
    held.removeAll()
    swallowed = []
  }

  private func report(_ search: MQTTSearch, at place: InputPlace) {
    if let gap = search.unreported { report(gap, at: place) }
    guard search.skipped > 0 else { return }
    let text = "passed over \(Wording.count(search.skipped, "byte")) in which no packet starts"
    session.lose(.gap, text, from: side, at: place)
  }

  private func report(_ gap: Gap, at place: InputPlace) {
    session.lose(gap.cause, gap.phrase, from: side, at: place)
  }
}
