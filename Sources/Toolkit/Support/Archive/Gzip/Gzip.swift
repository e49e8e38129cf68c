import WirejigCore
import WirejigZlib

/// Whole buffers to and from gzip (RFC 1952).
package enum Gzip {
  package enum Failure: Error, Equatable, CustomStringConvertible {
    case cutOff
    case damaged(String)
    case tooLarge(limit: Int)

    package var description: String {
      switch self {
      case .cutOff: "the compressed data ends early"
      case .damaged(let cause): "the compressed data is damaged (\(cause))"
      case .tooLarge(let limit): "the compressed data unpacks to more than \(limit) bytes"
      }
    }
  }

  package static let magic: [UInt8] = [0x1F, 0x8B]
  private static let pieceSize = 1 << 16

  /// Packs with no name, time or system in the header, so equal input gives equal output.
  package static func compress(_ bytes: some Collection<UInt8>) -> [UInt8] {
    let stream = UnsafeMutablePointer<z_stream>.allocate(capacity: 1)
    stream.initialize(to: z_stream())
    defer {
      deflateEnd(stream)
      stream.deallocate()
    }
    var status = deflateInit2_(
      stream, Z_BEST_COMPRESSION, Z_DEFLATED, Inflater.Wrapper.gzip.rawValue, 8, Z_DEFAULT_STRATEGY,
      ZLIB_VERSION, Int32(MemoryLayout<z_stream>.size))
    var packed: [UInt8] = []
    withPieces(of: bytes) { input, piece in
      while status == Z_OK {
        let flush = input.remaining <= uInt.max ? Z_FINISH : Z_NO_FLUSH
        let step = stream.run(input.unread, into: piece) { deflate($0, flush) }
        try? input.skip(step.consumed)
        packed += piece.prefix(step.produced)
        status = step.status
      }
    }
    precondition(status == Z_STREAM_END, "zlib is out of memory")
    let (systemOffset, unknownSystem) = (9, UInt8.max)
    packed[systemOffset] = unknownSystem
    return packed
  }

  /// Unpacks every member, and gives up as soon as the result passes `limit` bytes.
  package static func decompress(
    _ bytes: some Collection<UInt8>, wrapper: Inflater.Wrapper = .gzip, limit: Int
  ) throws(Failure) -> [UInt8] {
    let inflater = Inflater(wrapper)
    var unpacked: [UInt8] = []
    let failure: Failure? = withPieces(of: bytes) { input, piece in
      while true {
        let step = inflater.step(input.unread, into: piece)
        try? input.skip(step.consumed)
        if let damage = step.damage { return .damaged(damage) }
        guard step.produced <= limit - unpacked.count else { return .tooLarge(limit: limit) }
        unpacked += piece.prefix(step.produced)
        if step.isFinished {
          // Tape and block devices pad with zeros.
          if input.unread.allSatisfy({ $0 == 0 }) { return nil }
          inflater.reset()
        } else if step.consumed == 0 && step.produced == 0 {
          return .cutOff
        }
      }
    }
    if let failure { throw failure }
    return unpacked
  }

  private static func withPieces<Value>(
    of bytes: some Collection<UInt8>,
    _ body: (inout ByteReader, UnsafeMutableRawBufferPointer) -> Value
  ) -> Value {
    let piece = UnsafeMutableRawBufferPointer.allocate(byteCount: pieceSize, alignment: 1)
    defer { piece.deallocate() }
    return bytes.withRawBytes { buffer in
      var input = ByteReader(buffer)
      return body(&input, piece)
    }
  }
}

extension ByteReader {
  fileprivate var unread: UnsafeRawBufferPointer { bytes(from: offset, to: .max) }
}
