/// A whole input as one message, or as a stream.
struct RawReader {
  private let input: InputBuffer
  private let sink: EventSink

  init(_ input: InputBuffer, sink: EventSink) { (self.input, self.sink) = (input, sink) }

  func read() {
    let isForced = sink.options.input == .raw || sink.options.expects == .wholeText
    guard isForced || sink.options.expects != .anything else {
      return sink.fail(
        "this is neither text nor a pcap, pcapng, btsnoop or PacketLogger capture\(advice)")
    }
    while input.available.count <= sink.limits.messageSize && input.fill() {}
    guard input.available.count <= sink.limits.messageSize else {
      return sink.fail("the input is past the limit of \(sink.limits.messageSize) bytes a message")
    }
    let place = InputPlace(number: 1)
    sink.reachEnd(at: place)
    guard sink.isReading else { return }
    if !isForced { sink.note("the input is not text, so it was read as one message", at: place) }
    sink.summary.records = 1
    sink.deliver(input.available.from(sink.options.skippedBytes), as: .bytes, at: place)
  }

  /// Hands on the bytes as they arrive.
  func readStream() {
    var place = InputPlace(number: 0, unit: .byte)
    while input.peek(1) != nil {
      let piece = input.available
      sink.deliver(piece, as: .bytes, at: place)
      input.consume(piece.count)
      place.number += piece.count
    }
    sink.summary.records = place.number
    sink.reachEnd(at: place)
  }

  private var advice: String {
    let packings: [(magic: [UInt8], name: String)] = [
      ([0x28, 0xB5, 0x2F, 0xFD], "zstd"),
      ([0xFD, 0x37, 0x7A, 0x58], "xz"), ([0x42, 0x5A, 0x68], "bzip2"),
      ([0x04, 0x22, 0x4D, 0x18], "lz4"),
    ]
    return packings.first { input.starts(with: $0.magic) }
      .map { "; it is packed with \($0.name), so unpack it first" }
      ?? "; if it is one message, name its type with --as; if it is several, add --stream too"
  }
}
