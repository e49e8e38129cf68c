import WirejigArchive

/// Unpacks the messages of one direction of a WebSocket (RFC 7692). Each may refer to those before it.
final class MessageInflater {
  /// What a sender takes off the end of each message.
  static let tail: [UInt8] = [0, 0, 0xFF, 0xFF]
  /// zlib's window and tables.
  private static let cost = 40 << 10
  private static let pieceSize = 1 << 14

  private let sink: EventSink
  private let inflater = Inflater(.none)
  /// The message has had a final block, so what is left of it is padding.
  private var isPastEnd = false

  /// Nil if the limit on buffered bytes leaves no room.
  init?(sink: EventSink) {
    guard sink.reserve(Self.cost) else { return nil }
    self.sink = sink
  }

  deinit { sink.release(Self.cost) }

  /// - Returns: Why it could not, after which it is of no more use.
  func unpack(_ packed: Bytes, _ take: (Bytes) -> Void) -> CaptureNotice.Cause? {
    withUnsafeTemporaryAllocation(byteCount: Self.pieceSize, alignment: 1) { space in
      var rest = packed
      while !isPastEnd {
        let step = inflater.step(rest, into: space)
        guard step.damage == nil else { return .damaged }
        sink.expanded += step.produced
        guard sink.roomToExpand > 0 else { return .overLimit }
        if step.produced > 0 { take(Bytes(space).upTo(step.produced)) }
        (rest, isPastEnd) = (rest.from(step.consumed), step.isFinished)
        if rest.isEmpty && step.produced < space.count { break }
      }
      return nil
    }
  }

  func endMessage(_ take: (Bytes) -> Void) -> CaptureNotice.Cause? {
    defer {
      if isPastEnd { inflater.resume() }
      isPastEnd = false
    }
    return Self.tail.withUnsafeBytes { unpack($0, take) }
  }
}
