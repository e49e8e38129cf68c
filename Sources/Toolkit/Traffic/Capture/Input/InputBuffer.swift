/// A window on a source. It grows only as bytes arrive, never from a length that they claim.
final class InputBuffer {
  private static let pieceSize = 1 << 17
  private static let waitsOfLull = 5

  let sink: EventSink
  /// What has been read and not yet consumed. Filling may move it.
  private(set) var available = Bytes.empty

  private let source: (any ByteSource)?
  /// The source reads from another buffer, whose bytes are the ones that count as progress.
  private let isDerived: Bool
  private var borrowed = Bytes.empty
  private var memory = Allocation()
  private var end = 0
  private var isAtEnd = false

  init(_ source: any ByteSource, sink: EventSink, isDerived: Bool = false) {
    self.source = source
    self.sink = sink
    self.isDerived = isDerived
  }

  init(borrowing bytes: Bytes, sink: EventSink) {
    (source, borrowed, isDerived) = (nil, bytes, false)
    self.sink = sink
  }

  @inline(__always)
  func consume(_ count: Int) { available = available.from(count) }

  /// The next `count` bytes, once they have come; nil if the input ends first.
  @inline(__always)
  func peek(_ count: Int) -> Bytes? {
    while available.count < count {
      guard fill() else { return nil }
    }
    return available.upTo(count)
  }

  /// Waits for no more bytes than it takes to tell.
  func starts(with prefix: [UInt8]) -> Bool {
    prefix.indices.allSatisfy { peek($0 + 1)?.last == prefix[$0] }
  }

  /// Whether more bytes can be had without waiting for them to be sent.
  var isStored: Bool { sink.progress.totalBytes != nil }

  /// Waits for at least one more byte. False at the end, or once the reading has stopped.
  func fill() -> Bool {
    var waits = 0
    while !isAtEnd && sink.shouldContinue() {
      let kept = available.count
      sink.progress.isIdle = false
      guard let count = source.map(read) ?? min(Self.pieceSize, borrowed.count - end) else {
        waits += 1
        sink.progress.isIdle = waits == Self.waitsOfLull
        continue
      }
      end += count
      available = (source == nil ? borrowed : Bytes(memory.buffer)).upTo(end)
        .from(end - count - kept)
      if !isDerived { sink.progress.bytesRead += count }
      guard count == 0 else { return true }
      isAtEnd = true
    }
    return false
  }

  private func read(from source: any ByteSource) -> Int? {
    let kept = available.count
    if kept < end {
      memory.write(available, at: 0)
      end = kept
    }
    let isFull = memory.buffer.count - end < Self.pieceSize / 2
    let hasRoom = !isFull || memory.resize(to: end + end / 2 + Self.pieceSize)
    available = Bytes(memory.buffer).upTo(end)
    do throws(SourceError) {
      guard hasRoom else { throw SourceError("out of memory") }
      let space = Bytes(memory.space(from: end)).upTo(Self.pieceSize)
      return try source.read(into: UnsafeMutableRawBufferPointer(mutating: space))
    } catch {
      sink.fail(error.description)
      return 0
    }
  }
}
