import WirejigZlib

/// Unpacks a deflate stream piece by piece, so that neither side need fit in memory.
package final class Inflater {
  /// What is around the deflate data.
  package enum Wrapper: Int32 {
    case gzip = 31
    case zlib = 15
    case none = -15
  }

  package struct Step {
    package var consumed: Int
    package var produced: Int
    /// The stream ended and its checksum is right. ``Inflater/reset()`` starts another.
    package var isFinished: Bool
    /// What is wrong with the input that follows the bytes produced.
    package var damage: String?
  }

  // zlib keeps the stream's address, so it must not move.
  private let stream = UnsafeMutablePointer<z_stream>.allocate(capacity: 1)

  package init(_ wrapper: Wrapper = .gzip) {
    stream.initialize(to: z_stream())
    // A failure here shows as damage in the first step.
    inflateInit2_(stream, wrapper.rawValue, ZLIB_VERSION, Int32(MemoryLayout<z_stream>.size))
  }

  deinit {
    inflateEnd(stream)
    stream.deallocate()
  }

  package func reset() { inflateReset(stream) }

  /// Starts another stream, which may refer to the bytes of those before it.
  package func resume() { inflateResetKeep(stream) }

  /// Unpacks until the input is used up, the output is full or the stream ends.
  package func step(_ input: UnsafeRawBufferPointer, into output: UnsafeMutableRawBufferPointer)
    -> Step
  {
    let (status, consumed, produced) = stream.run(input, into: output) { inflate($0, Z_NO_FLUSH) }
    var step = Step(consumed: consumed, produced: produced, isFinished: status == Z_STREAM_END)
    if status != Z_OK && status != Z_STREAM_END && status != Z_BUF_ERROR {
      step.damage = stream.pointee.msg.map { String(cString: $0) } ?? "zlib error \(status)"
    }
    return step
  }
}

extension UnsafeMutablePointer<z_stream> {
  /// Lends both buffers to zlib for one call.
  func run(
    _ input: UnsafeRawBufferPointer, into output: UnsafeMutableRawBufferPointer,
    _ call: (Self) -> Int32
  ) -> (status: Int32, consumed: Int, produced: Int) {
    let (offered, room) = (uInt(clamping: input.count), uInt(clamping: output.count))
    pointee.next_in = .init(mutating: input.baseAddress?.assumingMemoryBound(to: Bytef.self))
    pointee.avail_in = offered
    pointee.next_out = output.baseAddress?.assumingMemoryBound(to: Bytef.self)
    pointee.avail_out = room
    let status = call(self)
    return (status, Int(offered - pointee.avail_in), Int(room - pointee.avail_out))
  }
}
