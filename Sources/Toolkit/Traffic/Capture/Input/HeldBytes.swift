/// The start of a message that waits for its rest, counted against the limits.
final class HeldBytes {
  /// A block up to this size is kept between messages, so that they need no allocation.
  private static let keptSize = 2048

  private let sink: EventSink
  @exclusivity(unchecked) private var memory = Allocation()
  @exclusivity(unchecked) private(set) var count = 0

  init(sink: EventSink) { self.sink = sink }

  deinit { sink.release(count) }

  var bytes: Bytes { Bytes(memory.buffer).upTo(count) }
  var isEmpty: Bool { count == 0 }

  /// False, with nothing added, if that would pass a limit.
  func append(_ more: Bytes) -> Bool {
    let total = count + more.count
    guard total <= sink.limits.messageSize, sink.reserve(more.count) else { return false }
    guard total <= memory.buffer.count || memory.resize(to: total + total / 2) else {
      sink.release(more.count)
      return false
    }
    memory.write(more, at: count)
    count = total
    return true
  }

  func removeFirst(_ dropped: Int) {
    guard dropped > 0 else { return }
    let rest = bytes.from(dropped)
    memory.write(rest, at: 0)
    sink.release(count - rest.count)
    count = rest.count
    if memory.buffer.count > max(Self.keptSize, 4 * count) { _ = memory.resize(to: count) }
  }

  func removeAll() { removeFirst(count) }
}
