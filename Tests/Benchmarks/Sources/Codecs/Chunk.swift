import Foundation
import Peers

/// About 64 KiB of a workload's messages, which stay in the cache while the contestants take turns.
final class Chunk {
  private static let size = 64 << 10
  /// More of them no longer change the figures.
  private static let mostPerWorkload = 32

  private let storage: UnsafeMutableRawBufferPointer
  let ends: UnsafeMutableBufferPointer<UInt32>
  let bytes: UnsafeRawBufferPointer

  private init(_ content: [UInt8], ends: [UInt32]) {
    storage = .allocate(byteCount: content.count + 64, alignment: 64)
    storage.copyBytes(from: content + repeatElement(0, count: 64))
    bytes = UnsafeRawBufferPointer(rebasing: storage[..<content.count])
    self.ends = .allocate(capacity: ends.count)
    _ = self.ends.initialize(fromContentsOf: ends)
  }

  deinit {
    storage.deallocate()
    ends.deallocate()
  }

  /// Reads a file in which each message follows its size, as four bytes with the lowest first.
  static func read(_ path: String) throws -> [Chunk] {
    var rest = [UInt8](try Data(contentsOf: URL(fileURLWithPath: path)))[...]
    var chunks: [Chunk] = []
    while !rest.isEmpty, chunks.count < mostPerWorkload {
      var (content, ends) = ([UInt8](), [UInt32]())
      while !rest.isEmpty, content.count < size {
        let count = rest.prefix(4).reversed().reduce(0) { $0 << 8 | Int($1) }
        content += rest.dropFirst(4).prefix(count)
        ends.append(UInt32(content.count))
        rest = rest.dropFirst(4 + count)
      }
      chunks.append(Chunk(content, ends: ends))
    }
    return chunks
  }

  var messages: Messages {
    Messages(
      bytes: bytes.baseAddress?.assumingMemoryBound(to: UInt8.self), size: bytes.count,
      ends: ends.baseAddress, count: ends.count)
  }

  @inline(__always)
  func forEachMessage(_ body: (UnsafeRawBufferPointer) throws -> Void) rethrows {
    guard let base = bytes.baseAddress else { return }
    var start: UInt32 = 0
    for end in ends {
      try body(UnsafeRawBufferPointer(start: base + Int(start), count: Int(end &- start)))
      start = end
    }
  }

  func map<Value>(_ transform: (UnsafeRawBufferPointer) throws -> Value) rethrows -> [Value] {
    var values: [Value] = []
    try forEachMessage { values.append(try transform($0)) }
    return values
  }
}
