extension Collection where Element == UInt8 {
  /// Lends the bytes as one buffer whose offsets start at 0, whatever the collection's indices.
  /// Arrays, `Data` and their slices are not copied.
  @inlinable @inline(__always)
  package func withRawBytes<Value, Failure: Error>(
    _ body: (UnsafeRawBufferPointer) throws(Failure) -> Value
  ) throws(Failure) -> Value {
    func run(_ buffer: UnsafeBufferPointer<UInt8>) -> Result<Value, Failure> {
      do { return .success(try body(UnsafeRawBufferPointer(buffer))) } catch {
        return .failure(error)
      }
    }
    return try (withContiguousStorageIfAvailable(run) ?? Array(self).withUnsafeBufferPointer(run))
      .get()
  }
}
