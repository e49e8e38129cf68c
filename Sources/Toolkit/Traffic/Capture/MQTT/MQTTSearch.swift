/// Where in some held bytes a segment started, and its frame.
struct SegmentMark {
  /// Past this, segments count as one, so that tiny ones cannot fill memory.
  static let most = 1024

  var offset: Int
  var place: InputPlace
}

/// Looks for the first packet of a stream: at its start, in mid-connection, or after a gap.
final class MQTTSearch {
  /// After this many bytes with no MQTT, only the starts of segments are worth a look.
  private static let patience = 1 << 16

  let held: HeldBytes
  private(set) var marks: [SegmentMark] = []
  /// The held bytes open with a packet.
  private(set) var hasFound = false
  /// The first byte of whole packets that wait for more evidence.
  private(set) var hint: UInt8?
  private(set) var skipped = 0
  /// Losses to report if the stream proves to be MQTT.
  var unreported: Gap?
  /// Nothing came before the held bytes.
  private var isAtStart: Bool

  private let session: MQTTSession
  /// A stream seen from its start that does not open as MQTT is something else.
  private var hasStart: Bool
  private var startsWithSegment = true

  init(_ session: MQTTSession, isAtStart: Bool) {
    self.session = session
    (self.isAtStart, hasStart) = (isAtStart, isAtStart)
    held = HeldBytes(sink: session.context.sink)
  }

  func add(_ bytes: Bytes, at place: InputPlace) {
    guard !bytes.isEmpty else { return }
    if held.isEmpty && isHopeless(bytes) {
      skipped += bytes.count
      return
    }
    if held.isEmpty { startsWithSegment = true }
    let mark = SegmentMark(offset: held.count, place: place)
    guard held.append(bytes) else {
      unreported = unreported ?? Gap(count: nil, cause: .overLimit)
      drop(held.count)
      skipped += bytes.count
      return
    }
    if marks.count == SegmentMark.most {
      marks[marks.count - 1].place = place
    } else {
      marks.append(mark)
    }
  }

  func interrupt() { (isAtStart, hasStart) = (false, false) }

  /// Drops bytes up to the first offset that is, or may yet prove, the start of a packet.
  func look(isFinal: Bool) {
    let bytes = held.bytes
    var nextMark = 0
    hint = nil
    guard !hasFound else { return }
    let marks = marks
    for offset in 0..<bytes.count {
      let isMarked = nextMark < marks.count && marks[nextMark].offset == offset
      if isMarked { nextMark += 1 }
      let isStart = isMarked && (offset > 0 || startsWithSegment)
      guard isStart || MQTTEvidence.standsOut(bytes.from(offset)) else { continue }
      let segmentEnd = nextMark < marks.count ? marks[nextMark].offset : bytes.count
      let verdict =
        isStart && isTrusted(bytes.upTo(segmentEnd).from(offset), isFirst: offset == 0)
        ? .enough
        : MQTTEvidence.weigh(bytes.from(offset), needing: needed(isStart), isLikelyStart: isStart)
      switch verdict {
      case .enough: hasFound = true
      case .tooEarly(let weight) where !isFinal: hint = weight > 0 && isStart ? bytes[offset] : nil
      default: continue
      }
      drop(offset)
      startsWithSegment = isStart
      return
    }
    drop(bytes.count)
  }

  private func needed(_ isStart: Bool) -> Int {
    switch (session.isExpected, isStart) {
    case (true, true): 1
    case (true, false), (false, true): MQTTEvidence.strong
    case (false, false): 2 * MQTTEvidence.strong
    }
  }

  /// Where MQTT is expected, a malformed packet is a finding and must not be searched past.
  private func isTrusted(_ segment: Bytes, isFirst: Bool) -> Bool {
    guard session.isExpected else { return false }
    if isFirst && isAtStart && (session.isIdentified || segment.first == 0x10) { return true }
    return segment.count > 2 && MQTTEvidence.isFramed(segment)
  }

  private func isHopeless(_ segment: Bytes) -> Bool {
    guard !session.isIdentified else { return false }
    // A proxy's header may come before CONNECT.
    if hasStart && !session.isExpected && skipped > 256 { return true }
    return skipped > Self.patience
      && MQTTEvidence.weigh(segment, needing: needed(true), isLikelyStart: true) == .refuted
  }

  private func drop(_ count: Int) {
    guard count > 0 else { return }
    skipped += count
    isAtStart = false
    held.removeFirst(count)
    marks.removeFirst(held.isEmpty ? marks.count : marks.lastIndex { $0.offset <= count } ?? 0)
    for index in marks.indices { marks[index].offset = max(0, marks[index].offset - count) }
  }
}
