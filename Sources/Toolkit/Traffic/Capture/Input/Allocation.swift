#if canImport(Glibc)
  import Glibc
#else
  import Darwin
#endif

/// Memory that can grow. Unlike an array's, a large block grows without a second copy, and running
/// out is an answer and not a trap.
struct Allocation: ~Copyable {
  private(set) var buffer = UnsafeMutableRawBufferPointer(start: nil, count: 0)

  deinit { free(buffer.baseAddress) }

  /// Keeps the content, as far as it fits.
  mutating func resize(to count: Int) -> Bool {
    guard let moved = realloc(buffer.baseAddress, max(count, 1)) else { return false }
    buffer = UnsafeMutableRawBufferPointer(start: moved, count: count)
    return true
  }

  func space(from offset: Int) -> UnsafeMutableRawBufferPointer {
    UnsafeMutableRawBufferPointer(mutating: Bytes(buffer).from(offset))
  }

  /// Copies bytes, which may be part of this block, to an offset.
  func write(_ bytes: Bytes, at offset: Int) {
    let target = space(from: offset)
    precondition(bytes.count <= target.count, "the block is too small")
    target.copyMemory(from: bytes)
  }
}
