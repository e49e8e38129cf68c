import WirejigCore

/// Tells a stream's own bytes from a log of them. Either may be text, or start with some.
struct StreamProbe {
  private static let mostBytes = 1 << 18
  /// So many values show a log, even if they hold no good message.
  private static let enoughValues = 3

  private let input: InputBuffer

  init(_ input: InputBuffer) { self.input = input }

  private var head: Bytes { input.available.upTo(Self.mostBytes) }

  private var controlCount: Int { head.count { $0 < 0x20 && !$0.isJSONSpace && $0 != 0x1B } }

  func findsLog() -> Bool {
    while input.isStored && head.count < Self.mostBytes && input.fill() {}
    var isAll = input.isStored
    while true {
      let isText = controlCount * 100 <= head.count
      // The rest of a line may change what it means.
      let lines = isAll ? head : head.upTo(head.lastIndex(of: .ascii("\n")).map { $0 + 1 } ?? 0)
      let (count, logged) = values(in: controlCount * 20 <= head.count ? lines : .empty)
      let (inLog, inBytes) = (
        logged.withUnsafeBytes(input.sink.countMessages), input.sink.countMessages(inStream: head)
      )
      if inLog + inBytes > 0 { return inLog >= inBytes }
      guard isText else { return UTF16Source(input) != nil }
      if count >= Self.enoughValues || isAll { return count > 0 }
      isAll = head.count == Self.mostBytes || !input.fill()
    }
  }

  /// For what was taken as text.
  func noteHiddenStream() {
    guard input.sink.options.expects == .binary, controlCount > 0,
      input.sink.countMessages(inStream: head) > 0
    else { return }
    input.sink.note(
      "the input was read as text, but its bytes hold messages; add --stream to check them",
      at: InputPlace(number: 1, unit: .line))
  }

  private func values(in text: Bytes) -> (count: Int, bytes: [UInt8]) {
    let collector = ValueCollector()
    let sink = EventSink(
      collector, options: input.sink.options, keys: KeyLog(), totalBytes: text.count)
    TextReader(sink: sink).read(InputBuffer(borrowing: text, sink: sink))
    return (sink.summary.messages, collector.bytes)
  }
}
