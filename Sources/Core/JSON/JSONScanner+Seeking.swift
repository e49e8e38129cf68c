extension JSONScanner {
  /// Goes on at a value that lies inside so many arrays and objects. The caller answers for the
  /// text that this passes over.
  @inlinable @inline(__always)
  package mutating func resume(at offset: Int, depth: Int) {
    position = offset
    self.depth = depth
  }
}
