import WirejigArchive

/// The unpacked bytes of a gzip stream of any number of members.
final class GzipSource: ByteSource {
  static let magic = Gzip.magic
  /// Each line takes time to read, so the free allowance covers only one for this many bytes.
  private static let lineCost = 64

  let size: Int? = nil
  private let packed: InputBuffer
  private let sink: EventSink
  private let inflater = Inflater()
  private var produced = 0
  private var isBetweenMembers = false
  private var damage: Gzip.Failure?

  init(_ packed: InputBuffer, sink: EventSink) {
    self.packed = packed
    self.sink = sink
  }

  func read(into buffer: UnsafeMutableRawBufferPointer) throws(SourceError) -> Int? {
    while damage == nil {
      if isBetweenMembers {
        // Tapes and block devices pad a file with zeros.
        while packed.peek(1)?.first == 0 { packed.consume(1) }
        guard packed.peek(1) != nil else { return 0 }
        guard packed.starts(with: Self.magic) else {
          damage = .damaged("other data follows it")
          break
        }
        inflater.reset()
      }
      let step = inflater.step(packed.available, into: buffer)
      packed.consume(step.consumed)
      isBetweenMembers = step.isFinished
      damage = step.damage.map(Gzip.Failure.damaged)
      if step.produced > 0 {
        try count(step.produced)
        return step.produced
      }
      if damage == nil && !step.isFinished && !packed.fill() { damage = .cutOff }
    }
    if let damage, sink.damage == nil {
      sink.damage = (damage == .cutOff ? .cutOff : .damaged, damage.description)
    }
    return 0
  }

  /// Measured against the file's own bytes, so that nesting cannot multiply the ratio.
  private func count(_ more: Int) throws(SourceError) {
    produced += more
    sink.unpacked += more
    let limits = sink.limits
    let ratio = (sink.unpacked - limits.messageSize) / max(1, sink.progress.bytesRead)
    let used = max(1, sink.progress.bytesRead - packed.available.count)
    let hasManyLines =
      sink.summary.format == .text && sink.summary.records > limits.messageSize / Self.lineCost
    guard (hasManyLines ? produced / used : ratio) < limits.gzipExpansion else {
      throw SourceError(
        "the file unpacks to more than \(limits.gzipExpansion) times its size; unpack it first")
    }
  }
}
