import WirejigCapture
import WirejigCore
import WirejigEngine

/// One direction of one channel. The library's cutter finds its good messages, and this accounts for
/// every byte between them.
final class JoinedStream {
  struct Part {
    enum Kind {
      case message
      /// The start of a message.
      case unfinished(CaptureNotice.Cause)
      /// `isAtEdge` if it may be the rest of a message from before the capture or a gap.
      case junk(count: Int, isAtEdge: Bool)
    }

    let kind: Kind
    let bytes: UnsafeRawBufferPointer
    let place: InputPlace
    /// The numbers of the frames or lines that it came in.
    var frames: [Int] = []
  }

  /// What comes after some bytes.
  enum Sequel: Equatable {
    case message, more
    case end(CaptureNotice.Cause)
  }

  /// How well it is known that a message starts after the bytes that are settled.
  private enum Footing {
    case lost, assumed, sure
  }

  /// Where bytes need not be waited for, a length is believed for so many.
  private static let patience = 1 << 17
  private static let keptJunk = 1024

  private let judge: FrameJudge
  private let limit: Int
  private let isLive: Bool
  private var cutter: StreamCutter
  /// The pieces that hold bytes which are not settled, each with the offset of its end.
  private var pieces: ArraySlice<(end: Int, place: InputPlace)> = []
  /// Where offset 0 lies in a file of bytes.
  private var origin = 0
  /// All before this offset has been handed on, or is counted in `junk`.
  private var settled = 0 { didSet { pieces = pieces.drop { [settled] in $0.end <= settled } } }
  private var footing: Footing
  /// How many good messages in a row there have been.
  private var streak = 0
  private var junk: (bytes: [UInt8], count: Int, place: InputPlace, isAtEdge: Bool)?
  private var search: ChainSearch
  /// Reading a long message again for each piece would take quadratic time.
  private var nextTry = 0

  /// - Parameters:
  ///   - limit: The most bytes of one message.
  ///   - isFromStart: Its first byte is the first that was sent.
  init(_ judge: FrameJudge, limit: Int, isFromStart: Bool, isLive: Bool) {
    (self.judge, self.limit, self.isLive) = (judge, limit, isLive)
    cutter = StreamCutter(
      StreamBuffer(maximumSize: limit, syncWord: judge.lead), delimiter: judge.delimiter)
    (footing, search) = (isFromStart ? .sure : .assumed, ChainSearch(judge))
  }

  /// About how much memory its unfinished messages take.
  var cost: Int { cutter.stream.end - settled + 48 * pieces.count }

  func append(_ bytes: UnsafeRawBufferPointer, at place: InputPlace, _ take: (Part) -> Void) {
    guard !bytes.isEmpty else { return }
    cutter.append(bytes, keepingFrom: settled)
    judge.earn(by: bytes.count)
    origin = place.number - (cutter.stream.end - bytes.count)
    pieces.append((cutter.stream.end, place))
    if cutter.stream.end >= nextTry { cut(before: .more, take) }
  }

  /// Nothing has come for a while, so what waits behind a doubtful length is given.
  func pause(_ take: (Part) -> Void) {
    cutter.isIdle = true
    cut(before: .more, take)
    cutter.isIdle = false
  }

  /// Later bytes do not follow on from these.
  func interrupt(_ cause: CaptureNotice.Cause, _ take: (Part) -> Void) {
    cut(before: .more, take)
    cutter.finish()
    cut(before: .end(cause), take)
    closeJunk(take)
    cutter.reset()
    (pieces, settled, footing, streak, search, nextTry) = ([], 0, .lost, 0, ChainSearch(judge), 0)
  }

  private func cut(before sequel: Sequel, _ take: (Part) -> Void) {
    cutter.patience = !judge.hasSyncWord ? .max : isLive ? 0 : Self.patience
    let end = cutter.stream.end
    // Nil for bytes that only fill a gap.
    var found: Skim?
    func check(_ input: inout ByteReader, _ start: Int) throws(DecodeError) {
      try input.skip(judge.good(input.bytes(from: 0, to: .max)).size)
    }
    func read(_ input: inout ByteReader, _ start: Int) throws(DecodeError) {
      let bytes = input.bytes(from: 0, to: .max)
      let padding = judge.padding(of: bytes)
      do {
        found = padding > 0 ? nil : try message(at: start, bytes, isLast: sequel != .more)
      } catch {
        if error.needsMoreBytes, error.offset > 1 << 14 { nextTry = end + error.offset / 8 }
        throw error
      }
      try input.skip(found?.size ?? padding)
    }
    while let range = cutter.cutMessage(checking: check, taking: read) {
      guard let found else {
        if range.lowerBound == settled, junk == nil { settled = range.upperBound }
        if !judge.delimiter.isEmpty, settled == range.upperBound { footing = .sure }
        continue
      }
      let wasInStep = range.lowerBound == settled && footing != .lost
      if range.lowerBound > settled { streak = 0 }
      settle(upTo: range.lowerBound, before: .message, take)
      hand(range, as: .message, take) { judge.learn(from: $0, found) }
      streak += 1
      let isCertain =
        wasInStep || !judge.isUnmarked || found.checkedBits >= 16 || streak >= ChainSearch.length
      footing = isCertain ? .sure : .lost
    }
    settle(upTo: cutter.start, before: sequel, take)
  }

  private func message(at start: Int, _ bytes: UnsafeRawBufferPointer, isLast: Bool)
    throws(DecodeError) -> Skim
  {
    guard judge.isUnmarked else { return try judge.good(bytes) }
    search.isLast = isLast
    search.mayWait = !isLast && bytes.count < Self.patience
    search.waitsForRivals = search.mayWait && !isLive
    guard start == settled, footing != .lost else {
      return try search.message(afterJunk: bytes, at: start)
    }
    return try search.message(due: bytes, isSure: footing == .sure)
  }

  /// Accounts for bytes in which no good message starts.
  private func settle(upTo end: Int, before sequel: Sequel, _ take: (Part) -> Void) {
    while settled < end {
      let isDue = footing == .sure && (junk == nil || !judge.delimiter.isEmpty)
      let position: FrameJudge.Position =
        isDue ? .due : settled == 0 ? .edge : junk?.isAtEdge == true ? .afterEdge : .afterJunk
      let (padding, finding) = cutter.stream[settled..<end].withRawBytes { bytes in
        let padding = junk == nil ? judge.padding(of: bytes) : 0
        return (padding, padding > 0 ? nil : judge.examine(bytes, at: position, before: sequel))
      }
      switch (finding, sequel) {
      case (nil, _): settled += padding
      case (.message(let size), _):
        hand(settled..<settled + size, as: .message, take)
        footing = .sure
      case (.junk(let size, let isBeforeMessage), _):
        addJunk(size)
        footing = isBeforeMessage ? .sure : .lost
      case (.undecided, .end(let cause)):
        hand(settled..<end, as: .unfinished(end - settled >= limit ? .overLimit : cause), take)
      case (.undecided, _):
        guard end - settled >= limit else { return }
        if isDue {
          hand(settled..<end, as: .unfinished(.overLimit), take)
        } else {
          addJunk((end - settled + 1) / 2)
        }
        footing = .lost
      }
    }
  }

  private func addJunk(_ count: Int) {
    let isAtEdge = settled == 0 && footing != .sure
    var run = junk.take() ?? ([], 0, places(of: settled..<settled + 1).place, isAtEdge)
    run.bytes += cutter.stream[settled..<settled + count].prefix(Self.keptJunk - run.bytes.count)
    run.count += count
    (junk, settled) = (run, settled + count)
  }

  private func closeJunk(_ take: (Part) -> Void) {
    guard let run = junk.take() else { return }
    run.bytes.withUnsafeBytes {
      take(Part(kind: .junk(count: run.count, isAtEdge: run.isAtEdge), bytes: $0, place: run.place))
    }
  }

  private func hand(
    _ range: Range<Int>, as kind: Part.Kind, _ take: (Part) -> Void,
    _ look: (UnsafeRawBufferPointer) -> Void = { _ in }
  ) {
    closeJunk(take)
    let (place, frames) = places(of: range)
    cutter.stream[range].withRawBytes {
      look($0)
      take(Part(kind: kind, bytes: $0, place: place, frames: frames))
    }
    settled = range.upperBound
  }

  /// A part belongs to the piece that completes it, or in a file of bytes to its own offset.
  private func places(of range: Range<Int>) -> (place: InputPlace, frames: [Int]) {
    var (place, frames) = (InputPlace(number: 0), [Int]())
    for piece in pieces.drop(while: { $0.end <= range.lowerBound }) {
      place = piece.place
      guard place.unit != .byte else {
        return (InputPlace(number: origin + range.lowerBound, unit: .byte), [])
      }
      if frames.last != place.number { frames.append(place.number) }
      if piece.end >= range.upperBound { break }
    }
    return (place, frames)
  }
}
