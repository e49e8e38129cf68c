/// The parts of long writes that a server has queued.
final class PreparedWrites {
  private let sink: EventSink
  /// The Prepare Write Requests, back to back.
  private let queue: HeldBytes
  private var ends: [Int] = []
  private var hasOverflowed = false

  init(sink: EventSink) {
    self.sink = sink
    queue = HeldBytes(sink: sink)
  }

  func prepare(_ pdu: Bytes) {
    guard pdu.count >= 5 else { return }
    guard ends.count < 1024, queue.append(pdu) else {
      hasOverflowed = true
      return
    }
    ends.append(queue.count)
  }

  /// The server answered the latest part with an error, so it is not in the queue.
  func refuseLatest() {
    guard ends.popLast() != nil else { return }
    let kept = Array(queue.bytes.upTo(ends.last ?? 0))
    queue.removeAll()
    _ = kept.withUnsafeBytes(queue.append)
  }

  /// Empties the queue, and lends the whole values in it unless the client cancelled them.
  func execute(
    _ isCommitted: Bool, on route: Route, at place: InputPlace,
    _ body: ([(handle: Int, bytes: Bytes)]) -> Void
  ) {
    var values: [(handle: Int, bytes: [UInt8], hasHole: Bool)] = []
    for (start, end) in zip([0] + ends, isCommitted ? ends : []) {
      let pdu = queue.bytes.upTo(end).from(start)
      guard let handle = pdu.uint16(1, .little), let offset = pdu.uint16(3, .little) else {
        continue
      }
      // A reliable write may hold one handle's value more than once.
      let index = (offset == 0 ? nil : values.lastIndex { $0.handle == handle }) ?? values.count
      if index == values.count { values.append((handle, [], hasOverflowed)) }
      let count = values[index].bytes.count
      values[index].hasHole = values[index].hasHole || offset > count
      values[index].bytes.replaceSubrange(
        min(offset, count)..<min(offset + pdu.count - 5, count), with: pdu.from(5))
    }
    queue.removeAll()
    (ends, hasOverflowed) = ([], false)

    if values.contains(where: \.hasHole) {
      let text = "a long write is incomplete, because the capture lacks a part of it"
      sink.lose(.gap, in: .att, text, at: place, on: route)
    }
    let whole = values.filter { !$0.hasHole }
    whole.flatMap(\.bytes).withUnsafeBytes { joined in
      var rest = joined
      body(
        whole.map { value in
          defer { rest = rest.from(value.bytes.count) }
          return (value.handle, rest.upTo(value.bytes.count))
        })
    }
  }
}
